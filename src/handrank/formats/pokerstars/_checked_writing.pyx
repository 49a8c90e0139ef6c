# optimise: -O2
"""Writes a hand as PokerStars text only if it reads back the same."""

from libc.stdint cimport uint64_t

from handrank.table._rules.action_text cimport Written, ids_of, read_action
from handrank.table._rules.money cimport AS_INT, money_of
from handrank.table._rules.play cimport HandPlay, invested_by
from handrank.table._rules.state cimport BET_OR_RAISE, DISCARD, FOLD, UNKNOWN_CARD, Action, Cards

from handrank._errors import HandrankError
from handrank.formats._errors import FormatError
from handrank.formats.pokerstars._splitting import only_pokerstars_hand
from handrank.formats.pokerstars._writer import hand_text
from handrank.table._interface import currency_of, exact_arithmetic


@exact_arithmetic
def write_pokerstars(hand, index=0):
    text = hand_text(hand)
    # Reading it back catches every name that would forge a line, and every rule left unsaid.
    try:
        same = play_and_money(only_pokerstars_hand(text)) == play_and_money(hand.finish())
    except HandrankError as error:
        raise FormatError(f"PokerStars text cannot express this hand ({error})") from None
    if not same:
        raise FormatError("PokerStars text cannot express this hand: it would read back changed")
    return f"\n\n{text}" if index else text


cdef tuple play_and_money(hand):
    cdef HandPlay play = hand._play
    cdef list names = play.setup.labels, decisions = []
    cdef tuple starting = hand.starting_stacks, finishing = hand.finishing_stacks
    cdef Written written
    cdef const Action* move = &written.action
    cdef int seat
    for text in hand.actions:
        read_action(text, &written)
        if FOLD <= move.verb <= DISCARD:
            size = money_of(move.amount, AS_INT) if move.verb == BET_OR_RAISE else None
            decisions.append((names[move.seat], <int>move.verb, size, ids_of(&move.cards)))
    players = {
        names[seat]: (
            starting[seat],
            finishing[seat],
            play.money(invested_by(&play.state, seat)),
            in_any_order(&play.state.holes[seat]),
        )
        for seat in range(len(names))
    }
    return decisions, play.boards, players, currency_of(hand.currency, hand.extras)


cdef uint64_t in_any_order(const Cards* cards) noexcept:
    """A bit for each card, and the last bit for any that are unknown."""
    cdef uint64_t bits = 0
    cdef int at
    for at in range(cards.count):
        bits |= <uint64_t>1 << (63 if cards.ids[at] == UNKNOWN_CARD else cards.ids[at])
    return bits
