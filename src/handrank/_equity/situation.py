"""An equity question: who may hold what, on which board."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeAlias

from .._core.cards import Card, parse_cards, salvage_cards
from .._core.deal import Deal
from .._core.fitting import can_be_dealt
from .._core.games import game_named
from .._errors import ArgumentError, CardCountError, DealError, DuplicateCardError, naming, quote
from .._ranges.combos import ALL_COMBOS, Weights, mask_of
from .._ranges.range import Range
from .._types import PartlyKnownCards

Player: TypeAlias = PartlyKnownCards | Range
Holding: TypeAlias = tuple[Card, ...] | Range
"""The cards that a player is known to hold, the rest being random; or a range."""

MOST_PLAYERS = 10
_SEARCH_STEPS = 40_000_000


@dataclass(frozen=True)
class Situation:
    game: str
    holdings: tuple[Holding, ...]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]


def read_situation(
    players: Iterable[Player], board: PartlyKnownCards, dead: PartlyKnownCards, game: str
) -> Situation:
    rules = game_named(game)
    if isinstance(players, str | Range | set | frozenset) or hasattr(players, "keys"):
        raise TypeError(f"players must be a list of hands or ranges, not {quote(players)}")
    given = list(islice(players, MOST_PLAYERS + 1))
    if not 2 <= len(given) <= MOST_PLAYERS:
        count = len(given) if len(given) < 2 else "more"
        raise ArgumentError(f"equity takes 2 to {MOST_PLAYERS} players, not {count}")
    holdings = []
    for number, player in enumerate(given, start=1):
        with naming(f"player {number}"):
            holdings.append(_read_holding(player, rules.hole_cards))
    shared, out_of_play = read_cards(board, "board"), read_cards(dead, "dead cards")
    if len(shared) > rules.board_cards:
        raise CardCountError(f"the board has at most {rules.board_cards} cards, not {len(shared)}")
    return Situation(rules.name, tuple(holdings), shared, out_of_play)


def read_cards(cards: PartlyKnownCards, name: str) -> tuple[Card, ...]:
    if cards is None or (type(cards) is str and not cards):
        return ()
    with naming(name):
        return parse_cards(cards)  # type: ignore[arg-type]


def _read_holding(player: Player, hole_cards: int) -> Holding:
    if isinstance(player, Range):
        return _unless_random(player)
    if player is None:
        raise TypeError("None is not a hand: write 'random' for one that is not known")
    if isinstance(player, str) and player == "random":
        return ()
    if isinstance(player, Iterator):
        player = tuple(islice(player, 53))
    cards, faults, unknown = salvage_cards(player)
    if isinstance(player, str) and (faults or (len(cards) > hole_cards and not unknown)):
        return _unless_random(Range(player))
    if faults:  # Read it again strictly, for the right kind of error.
        parse_cards(card for card in player if card is not None)  # type: ignore[union-attr]
        parse_cards(player)  # type: ignore[arg-type]
    if not cards and not unknown:
        raise DealError("the range is empty: write 'random' for any hand")
    if len(cards) + unknown > hole_cards:
        raise CardCountError(f"a hand has {hole_cards} cards, not {len(cards) + unknown}")
    return parse_cards(cards)


def _unless_random(hands: Range) -> Holding:
    if not hands:
        raise DealError("the range is empty")
    if len(hands) == len(ALL_COMBOS) and len(set(hands._weights.values())) == 1:
        return ()
    return hands


@dataclass
class Seating:
    """A situation that has been checked, with each player's combos that remain possible."""

    situation: Situation
    board_size: int
    combos: list[Weights] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    """How many random cards each player gets besides a combo."""
    taken: int = 0
    """The cards that are certainly held, on the board or dead."""

    @property
    def ranged_players(self) -> list[int]:
        return [player for player, combos in enumerate(self.combos) if len(combos) > 1]

    def deal(self) -> Deal:
        situation = self.situation
        holdings = list(zip(self.combos, self.unknown, strict=True))
        rules = game_named(situation.game)
        return Deal(rules, holdings, situation.board, situation.dead, self.board_size)

    def deal_of_whole_combos(self) -> Deal:
        deal = self.deal()
        deal.spell_out_holdem_hands()
        return deal


def seat_players(situation: Situation, board_size: int | None = None) -> Seating:
    """Raise, naming the cause, unless the situation can be dealt."""
    rules = game_named(situation.game)
    seating = Seating(situation, rules.board_cards if board_size is None else board_size)
    seating.taken = _known_cards(situation)
    needed = len(situation.holdings) * rules.hole_cards + seating.board_size
    if needed + len(situation.dead) > 52:
        raise DealError(
            f"the deal needs {needed} cards, but only {52 - len(situation.dead)} are live"
        )

    for holding in situation.holdings:
        known = not isinstance(holding, Range)
        seating.combos.append(
            holding._weights if isinstance(holding, Range) else {mask_of(holding): 1.0}
        )
        seating.unknown.append(rules.hole_cards - len(holding) if known else 0)
    _remove_blocked_combos(seating)
    if len(seating.ranged_players) > 1:
        _check_that_ranges_fit(seating)
    return seating


def _known_cards(situation: Situation) -> int:
    places = [("the board", situation.board), ("the dead cards", situation.dead)]
    for number, holding in enumerate(situation.holdings, start=1):
        if not isinstance(holding, Range):
            places.append((f"player {number}'s hand", holding))
    taken = 0
    for place, cards in places:
        for card in cards:
            if taken >> card.id & 1:
                first = next(other for other, held in places if card in held)
                raise DuplicateCardError(f"{card} appears twice: in {first} and in {place}")
            taken |= 1 << card.id
    return taken


def _remove_blocked_combos(seating: Seating) -> None:
    """A range that comes down to one combo blocks the others in turn."""
    holdings = seating.situation.holdings
    unsettled = [player for player, holding in enumerate(holdings) if isinstance(holding, Range)]
    checked_against = None
    while checked_against != seating.taken:
        checked_against = seating.taken
        for player in list(unsettled):
            taken = seating.taken
            live = {c: weight for c, weight in seating.combos[player].items() if not c & taken}
            if not live:
                raise DealError(
                    f"player {player + 1}: every combo of {quote(str(holdings[player]))} is "
                    "blocked by the board, the dead cards or another hand"
                )
            seating.combos[player] = live
            if len(live) == 1:
                seating.taken |= next(iter(live))
                unsettled.remove(player)


def _check_that_ranges_fit(seating: Seating) -> None:
    deal, players = seating.deal(), seating.ranged_players
    fits = can_be_dealt(deal, players, _SEARCH_STEPS)
    if fits:
        return
    for player in list(players):
        others = [other for other in players if other != player]
        if can_be_dealt(deal, others, _SEARCH_STEPS // 20) is False:
            players, fits = others, False
    who = f"the ranges of players {', '.join(str(player + 1) for player in players)}"
    if fits is False:
        raise DealError(f"{who} need the same cards, so they cannot all be dealt")
    raise DealError(f"{who} need the same cards: a long search found no way to deal them all")
