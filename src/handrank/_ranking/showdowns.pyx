# optimise: -O2
"""Ranks players against a board, and says what decided it or what is missing."""

cimport cython

from handrank._cards.cards cimport Card, CardList
from handrank._cards.encoding cimport CARD_BIT, CardSet
from handrank._cards.games cimport Game, game_named
from handrank._ranking.choosing cimport choose_hand
from handrank._ranking.records cimport record
from handrank._ranking.single cimport read_hand

from collections import Counter
from contextlib import suppress

from handrank._cards import check_game_is_clear, salvage_cards
from handrank._errors import ArgumentError, CardCountError, CardError, quote
from handrank._support import counted

from .showdown_reasons import why_won
from .showdown_results import Showdown, ShowdownPlayer

cdef enum:
    MAX_PLAYERS = 1000

cdef str NOBODY_SHOWED = "nobody showed enough cards to make a hand"


@cython.final
@cython.internal
cdef class Holding:
    """What could be read of one player's cards, or of the board, and the hands that they make."""

    cdef object id, hand, low_hand, place, low_place
    cdef tuple cards, faults
    cdef Py_ssize_t slots
    cdef CardSet seen
    cdef bint has_repeat
    cdef int rank, low_rank

    cdef str problem(self, Py_ssize_t wanted, Game rules, bint is_hand):
        """Why the cards cannot be ranked, worded to follow their owner's name."""
        if self.faults:
            return f": {self.faults[0]}"
        if self.seen & ~rules.deck:
            try:
                rules.check_deck(self.seen)
            except CardError as error:
                return f": {error}"
        if self.slots > wanted:
            if is_hand and rules.hole_cards < rules.max_hole_cards:
                return f" has {self.slots} cards, not {rules.hole_cards} to {rules.max_hole_cards}"
            return f" has {self.slots} cards, not {wanted}"
        if len(self.cards) == wanted:
            return None
        if not self.cards:
            return " has no known cards"
        return f" has {counted(len(self.cards), 'known card')}, not {wanted}"

    cdef int make_hands(self, tuple board, Game rules) except -1:
        cdef CardList cards
        cdef int hole = read_hand(self.cards, board, rules.name, &cards)
        rules.check_counts(hole, cards.count - hole)
        rules.check_deck(cards.seen)
        self.hand = choose_hand(&cards, hole, rules, False)
        self.rank = self.hand.rank
        if rules.low_ranking is not None:
            self.low_hand = choose_hand(&cards, hole, rules, True)
        if self.low_hand is not None:
            self.low_rank = self.low_hand.rank
        return 0


cdef Holding holding_of(player, given):
    cdef Holding holding = Holding.__new__(Holding)
    cdef Card card
    holding.id = player
    holding.cards, holding.faults, unknown = salvage_cards(given)
    holding.slots = len(holding.cards) + <Py_ssize_t>unknown
    for card in holding.cards:
        holding.has_repeat |= holding.seen & CARD_BIT[card._id] != 0
        holding.seen |= CARD_BIT[card._id]
    return holding


def showdown(board, players, *, game=None):
    """Return who wins a showdown, and why.

    >>> showdown("Ah7h2d9c3s", {"al": "AsKd", "bo": "AcQd"}).winners
    ('al',)

    ``players`` is ``{id: cards}``, or a list whose indexes are the ids. ``??`` or ``None`` is a
    card that is not known. Missing, unreadable and repeated cards raise no error: the result
    reports them, and names no winner. Hands that could be Omaha's need ``game``.
    """
    cdef Game rules = game_named(game)
    cdef Holding shared = holding_of(None, board), holding
    cdef list held = holdings_of(players)
    check_game_is_clear(game, shortest_hand(held), shared.slots)
    board_size, hole_size = rules.sizes_at_showdown(shared.slots, longest_hand(held, rules))

    cdef list problems = []
    if problem := shared.problem(board_size, rules, False):
        no_board = rules.max_board_cards == 0
        problems.append(f"{rules.name} has no board" if no_board else f"the board{problem}")
    cdef bint board_complete = not problems, duplicated = shared.has_repeat, clashes
    cdef CardSet seen = shared.seen
    for holding in held:
        clashes = shared.has_repeat or holding.has_repeat or holding.seen & shared.seen != 0
        duplicated |= holding.has_repeat or holding.seen & seen != 0
        seen |= holding.seen
        if problem := holding.problem(hole_size, rules, True):
            problems.append(f"player {quote(holding.id)}{problem}")
        elif board_complete and not clashes:
            holding.make_hands(shared.cards, rules)
    if duplicated:
        counts = Counter([card for holding in [shared, *held] for card in holding.cards])
        problems += [f"{card} appears more than once" for card in counts if counts[card] > 1]
    if not held:
        problems.append("there are no players")

    highs, lows = give_places(held)
    reason = "; ".join(problems) if problems else why_won(highs, lows, shared.cards, rules)
    return result_of(held, board_complete, duplicated, not problems, reason)


showdown.__module__ = "handrank"


def showdown_of_shown_cards(tuple board not None, shown, Game rules not None):
    """Decide as a table does: only the cards shown play, and too few to rank lose to any hand."""
    cdef list held = [holding_of(player, cards) for player, cards in shown.items()]
    cdef Holding holding
    for holding in held:
        with suppress(CardCountError):
            holding.make_hands(board, game_named(rules.name))
    highs, lows = give_places(held)
    if not highs:
        for holding in held:
            holding.place = 1
    reason = why_won(highs, lows, board, rules) if highs else NOBODY_SHOWED
    return result_of(held, len(board) >= rules.board_cards, False, True, reason)


cdef list holdings_of(players):
    if isinstance(players, (str, bytes, set, frozenset)) or not hasattr(players, "__iter__"):
        raise TypeError(f"players must be a dict or a list of hands, not {quote(players)}")
    if hasattr(players, "keys") and getattr(players, "ndim", 1) != 1:
        raise TypeError(f"players must be a dict or a list, not a {type(players).__name__}")
    # Not only mappings: a pandas Series has its ids in its index.
    pairs = players.items() if hasattr(players, "items") else enumerate(players)
    cdef dict held = {}
    cdef Py_ssize_t count
    for count, (player, cards) in enumerate(pairs):
        if count == MAX_PLAYERS:
            raise ArgumentError(f"a showdown takes at most {count:,} players")
        held[player] = holding_of(player, cards)
    return [holding for holding in held.values()]


cdef Py_ssize_t shortest_hand(list held) except -1:
    """The size of the shortest hand that has a known card, or 0 if none has."""
    cdef Holding holding
    cdef Py_ssize_t shortest = 0
    for holding in held:
        if holding.cards and (shortest == 0 or holding.slots < shortest):
            shortest = holding.slots
    return shortest


cdef Py_ssize_t longest_hand(list held, Game rules) except -1:
    """A hand that is too long for the game must not make the others look short."""
    cdef Holding holding
    cdef Py_ssize_t longest = 0
    for holding in held:
        if longest < holding.slots <= rules.max_hole_cards:
            longest = holding.slots
    return longest


cdef tuple give_places(list held):
    """Place everyone who has a hand, and return all the high hands and all the lows."""
    cdef Holding holding, other
    cdef list highs = [], lows = []
    cdef int place, low_place
    for holding in held:
        place = low_place = 1
        for other in held:
            place += other.hand is not None and other.rank < holding.rank
            low_place += other.low_hand is not None and other.low_rank < holding.low_rank
        if holding.hand is not None:
            holding.place = place
            highs.append(holding.hand)
        if holding.low_hand is not None:
            holding.low_place = low_place
            lows.append(holding.low_hand)
    return highs, lows


cdef object result_of(list held, bint board_complete, bint duplicated, bint complete, str reason):
    cdef Holding holding
    cdef list rows = [], winners = [], unknown = []
    for holding in held:
        rows.append(record(ShowdownPlayer, (
            holding.id, holding.cards, holding.hand, holding.place, holding.low_hand,
            holding.low_place,
        )))
        if complete and 1 in (holding.place, holding.low_place):
            winners.append(holding.id)
        if holding.hand is None:
            unknown.append(holding.id)
    return record(Showdown, (
        tuple(rows), tuple(winners), tuple(unknown), board_complete, duplicated, complete, reason
    ))
