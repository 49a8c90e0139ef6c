"""Ranks players against a board, and says what decided it or what is missing."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from ._best_hand import BestHand, best_hand
from ._core.cards import Card, salvage_cards
from ._core.games import Game, game_named
from ._core.single import evaluate
from ._errors import ArgumentError, CardError, quote
from ._reasons import why_better
from ._sizes import sizes_at_showdown
from ._types import PartlyKnownCards

_MOST_PLAYERS = 1000


@dataclass(frozen=True)
class ShowdownPlayer:
    """One player's row. ``hand`` and ``place`` are ``None`` when the cards cannot be ranked."""

    id: Any
    cards: tuple[Card, ...]
    hand: BestHand | None
    place: int | None
    """1 for the best hand. Players who tie share a place, and the next place is skipped."""
    low_hand: BestHand | None = None
    """In a split game, the low, if the player has one. ``hand`` and ``place`` are for the high."""
    low_place: int | None = None


@dataclass(frozen=True)
class Showdown:
    """Who won and why. Unless ``complete``, nobody wins and ``reason`` says what is amiss."""

    players: tuple[ShowdownPlayer, ...]
    winners: tuple[Any, ...]
    """The ids of all who take any of the pot."""
    unknown: tuple[Any, ...]
    """The ids of the players who could not be ranked."""
    board_complete: bool
    duplicated: bool
    complete: bool
    reason: str

    @property
    def high_winners(self) -> tuple[Any, ...]:
        """Who has the best hand; in a split game, the best high hand."""
        return tuple(row.id for row in self.players if self.complete and row.place == 1)

    @property
    def low_winners(self) -> tuple[Any, ...]:
        """Who has the best low of a split game. Empty if nobody qualifies."""
        return tuple(row.id for row in self.players if self.complete and row.low_place == 1)

    @property
    def scoop(self) -> bool:
        """Whether one player takes the whole pot."""
        return len(self.winners) == 1

    @property
    def shares(self) -> dict[Any, Fraction]:
        """Each player's part of the pot, by id. Empty unless ``complete``."""
        halves = [half for half in (self.high_winners, self.low_winners) if half]
        shares = {row.id: Fraction(0) for row in self.players if halves}
        for half in halves:
            for player in half:
                shares[player] += Fraction(1, len(halves) * len(half))
        return shares


@dataclass(frozen=True)
class _Reading:
    """What could be read of one player's cards, or of the board."""

    cards: tuple[Card, ...]
    faults: tuple[str, ...]
    unknown: int

    @property
    def slots(self) -> int:
        return len(self.cards) + self.unknown

    def problem(self, owner: str, wanted: int, rules: Game, allowed: str = "") -> str | None:
        if self.faults:
            return f"{owner}: {self.faults[0]}"
        try:
            rules.check_cards(set(self.cards))
        except CardError as error:
            return f"{owner}: {error}"
        if self.slots > wanted:
            return f"{owner} has {self.slots} cards, not {allowed or wanted}"
        if len(self.cards) == wanted:
            return None
        if not self.cards:
            return f"{owner} has no known cards"
        known = "1 known card" if len(self.cards) == 1 else f"{len(self.cards)} known cards"
        return f"{owner} has {known}, not {wanted}"


def showdown(
    board: PartlyKnownCards,
    players: Mapping[Any, PartlyKnownCards] | Iterable[PartlyKnownCards],
    *,
    game: str = "holdem",
) -> Showdown:
    """Rank the players, given as ``{id: cards}`` or as a list, against the board.

    Missing, unreadable and repeated cards are reported in the result, not raised.
    """
    rules = game_named(game)
    shared = _Reading(*salvage_cards(board))
    held = {player: _Reading(*salvage_cards(cards)) for player, cards in _by_id(players)}

    # A hand that is too long for the game must not make the others look short.
    sizes = [reading.slots for reading in held.values() if reading.slots <= rules.most_hole_cards]
    board_size, hole_size = sizes_at_showdown(rules, shared.slots, sizes)
    allowed = f"{rules.hole_cards} to {rules.most_hole_cards}" if rules.two_must_play else ""

    board_problem = shared.problem("the board", board_size, rules)
    if board_problem and not rules.most_board_cards:
        board_problem = f"{rules.name} has no board"
    problems = [board_problem]
    highs: dict[Hashable, BestHand] = {}
    lows: dict[Hashable, BestHand] = {}
    for player, reading in held.items():
        problem = reading.problem(f"player {quote(player)}", hole_size, rules, allowed)
        problems.append(problem)
        if problem or board_problem or _repeats(reading.cards + shared.cards):
            continue
        highs[player] = best_hand(reading.cards, shared.cards, game=game)
        if rules.low_ranking and (
            low := best_hand(reading.cards, shared.cards, game=game, low=True)
        ):
            lows[player] = low
    repeats = _repeats(card for reading in (shared, *held.values()) for card in reading.cards)
    problems += [f"{card} appears more than once" for card in repeats]
    if not held:
        problems.append("there are no players")

    rows = tuple(
        ShowdownPlayer(
            player, reading.cards, *_hand_and_place(player, highs), *_hand_and_place(player, lows)
        )
        for player, reading in held.items()
    )
    complete = not any(problems)
    reason = "; ".join(filter(None, problems)) or _decider(highs.values(), shared.cards, rules)
    if complete and rules.low_ranking:
        for_low = _decider(lows.values(), shared.cards, rules) if lows else "nobody qualifies"
        reason = f"high: {reason}; low: {for_low}"
    return Showdown(
        players=rows,
        winners=tuple(row.id for row in rows if complete and 1 in (row.place, row.low_place)),
        unknown=tuple(row.id for row in rows if row.hand is None),
        board_complete=board_problem is None,
        duplicated=bool(repeats),
        complete=complete,
        reason=reason,
    )


def _by_id(players: object) -> list[tuple[Hashable, object]]:
    if isinstance(players, str | bytes | set | frozenset) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a dict or a list of hands, not {quote(players)}")
    if hasattr(players, "keys") and getattr(players, "ndim", 1) != 1:
        raise TypeError(f"players must be a dict or a list, not a {type(players).__name__}")
    # Not only mappings: a pandas Series has its ids in its index.
    pairs = players.items() if hasattr(players, "items") else enumerate(players)
    listed = list(islice(pairs, _MOST_PLAYERS + 1))
    if len(listed) > _MOST_PLAYERS:
        raise ArgumentError(f"a showdown takes at most {_MOST_PLAYERS:,} players")
    return listed


def _repeats(cards: Iterable[Card]) -> list[Card]:
    return [card for card, count in Counter(cards).items() if count > 1]


def _hand_and_place(
    player: Hashable, hands: Mapping[Hashable, BestHand]
) -> tuple[BestHand | None, int | None]:
    if player not in hands:
        return None, None
    return hands[player], 1 + sum(other.rank < hands[player].rank for other in hands.values())


def _decider(hands: Iterable[BestHand], board: tuple[Card, ...], rules: Game) -> str:
    best, *others = sorted(hands, reverse=True)
    if not others:
        return "the only hand"
    if best > others[0]:
        return why_better(best, others[0])
    if (
        len(board) == 5
        and not rules.two_must_play
        and evaluate(board, game=rules.name) == best.rank
    ):
        return "the board plays"
    return "the cards that play are of equal rank"
