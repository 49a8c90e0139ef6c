"""What one hand adds to the statistics: each player's result, and in what money."""

from typing import NamedTuple

from ._cash_outs import cash_outs, pot_rows, room_rake
from ._extras import currency_symbol
from ._hand import Hand
from ._money import Money
from ._odds import all_in_shares

# Each has a count of chances beside it.
RATES = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "four_bet", "limp", "steal", "squeeze"),
    *("cbet", "fold_to_cbet", "donk_bet", "check_raise"),
)
_FROM_THE_HAND = (
    *(name + ending for name in RATES for ending in ("", "_chances")),
    *("saw_flop", "went_to_showdown", "won_at_showdown"),
)
COUNTS = (*_FROM_THE_HAND, "postflop_bets", "postflop_calls", "all_ins")
TOURNAMENT_CHIPS = "tournament chips"
_ADJUSTED_PLACES = 6


class Result(NamedTuple):
    player: str
    position: str
    unit: str
    big_blind: Money
    net: Money
    adjusted: Money
    rake: Money
    counts: tuple[int, ...]
    """In the order of ``COUNTS``."""


def unit(hand: Hand) -> str:
    """Amounts may be added only within one of these."""
    if hand.is_tournament():
        return TOURNAMENT_CHIPS
    return hand.currency or currency_symbol(hand.extras) or "chips"


def big_blind(hand: Hand) -> Money:
    """Straddles aside. Where it is missing, as in stud, the smallest bet stands in."""
    least = hand.min_bet or hand.small_bet or 1
    posted = [hand.blinds_or_straddles[seat] for seat in hand._play.setup.blinds[:2]]
    return least if least in posted or len(posted) < 2 else max(posted)


def results(hand: Hand) -> list[Result]:
    """Raises ``ActionError`` for a hand that is not complete."""
    hand = hand.finish()
    rows, sold, shares = pot_rows(hand), cash_outs(hand), all_in_shares(hand) or {}
    paid_out = hand.state.pot - room_rake(hand)
    money, blind = unit(hand), big_blind(hand)
    found = []
    for seat, row in rows.items():
        adjusted = net = row.net + sold.get(seat, 0)
        # Whoever cashed out took no chance on the cards.
        gambled = seat in shares and seat not in sold
        if gambled:
            adjusted = round(shares[seat] * paid_out, _ADJUSTED_PLACES) - row.invested
        counts = (
            *(getattr(row, name) for name in _FROM_THE_HAND),
            *(sum(row.bets[1:] + row.raises[1:]), sum(row.calls[1:]), int(gambled)),
        )
        found.append(
            Result(row.player, row.position, money, blind, net, adjusted, row.rake, counts)
        )
    return found
