"""Reads and checks the arguments of the bulk functions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handrank._cards import GAMES, Card, Game, check_game_is_clear, game_named
from handrank._equity.deals import PLAYER_LIMIT, Deal
from handrank._equity.engines.bulk import RowPotentials
from handrank._errors import (
    ArgumentError,
    CardCountError,
    CardError,
    DealError,
    GameError,
    RangeError,
    TooLargeError,
    blamed,
    naming,
    quote,
)
from handrank._ranges import ALL_COMBOS, Condition, Range, Weights, hands_holding, mask_of, store_of
from handrank._ranking.arrays import checked_rows, read_columns
from handrank._support import refuse_masked

from ..engines import BulkEngine, Opponent, bulk_engine
from ..question import Given, check_enough_cards, check_syntax, fitted, game_played, read_player

_MAX_HISTOGRAM_CELLS = 1 << 32
_ROWS_OF_A_RANGE = "To give each combo of a range a row, pass Range(...).without(board)"
_FORMS_OF_AGAINST = (
    "A list has a known hand for each row; pass a range as one string, and several opponents as "
    "an array of shape (rows, opponents, cards)"
)


@dataclass(frozen=True)
class Question:
    """What all rows have in common. A row is the known hands, the board, then dead cards."""

    game: str
    hands: int
    hole: int
    board: int
    dead: int
    opposing_range: Opponent | None
    bins: int
    potential: bool = False
    condition: Condition | None = None
    """What the opposing ``Range`` must have on each row's board, which ``on_board`` judges."""

    def on_board(self, ids: list[int]) -> Question | None:
        """Return the question for the rows of one board, or None if no hand meets the condition."""
        assert self.condition
        assert isinstance(self.opposing_range, Range)
        hands = self.condition.met_by(self.opposing_range, [*map(Card, ids)])
        opponent = store_of(hands).listed() if self.hole == 2 else hands
        return replace(self, opposing_range=opponent, condition=None) if hands else None

    def engine(self) -> BulkEngine | RowPotentials:
        if self.potential:
            assert isinstance(self.opposing_range, dict)
            deal = Deal(game_named(self.game), [(self.opposing_range, 0)], (), (), 5)
            return RowPotentials(deal, self.board, self.dead)
        sizes = self.hands, self.hole, self.board, self.dead
        return bulk_engine(game_named(self.game), *sizes, self.opposing_range, self.bins)


def read_question(
    hands: object,
    board: object,
    against: object,
    dead: object,
    game: str | None,
    bins: int,
    syntax: str,
) -> tuple[Question, NDArray[np.uint8]]:
    check_syntax(syntax)
    try:
        return _read_question(hands, board, against, dead, game, bins, syntax)
    except (CardError, CardCountError, TypeError) as error:
        argument, row = blamed(error)
        if isinstance(against, list | tuple) and argument == "against" and not bins:
            error.args = (f"{error}. {_FORMS_OF_AGAINST}",)
        elif isinstance(error, CardError) and (
            isinstance(hands, Range) or (argument == "hands" and row is None)
        ):
            error.args = (f"{error}. {_ROWS_OF_A_RANGE}",)
        raise


def _read_question(
    hands: object,
    board: object,
    against: object,
    dead: object,
    game: str | None,
    bins: int,
    syntax: str,
) -> tuple[Question, NDArray[np.uint8]]:
    rules = game_played(game, [hands, against])
    with naming("against"):
        given = _read_against(against, rules, syntax, as_range=bool(bins))
        text = given.condition if given else None
        condition = None if text is None else Condition(text, rules.name)
        opposing_range = _opposing_range(given, rules, as_range=bool(bins)) if given else None
    known = {} if opposing_range is not None else _known_opponents(against)
    *held, boards, out_of_play = columns = read_columns(
        hands, {**known, "board": board, "dead": dead}
    )
    count, hole = held[0].shape
    shown, gone = boards.shape[1], out_of_play.shape[1]
    sizes = len(held), hole, shown, gone
    if not count:
        return Question(rules.name, *sizes, None, bins), np.empty((0, 0), np.uint8)

    if not isinstance(hands, Range) and not isinstance(against, Range):
        check_game_is_clear(game, hole, shown)
    rules.check_board(shown)
    board_size, hole_size = rules.sizes_at_showdown(shown, hole)
    for name, array in zip(["hands", *known], held, strict=True):
        if array.shape[1] != hole_size:
            with naming(name):
                raise CardCountError(
                    f"a hand of {rules.spelling} here has {hole_size} cards, not {array.shape[1]}"
                )
    check_enough_cards(rules, max(len(held), 2), hole_size, board_size, gone)
    if count * bins > _MAX_HISTOGRAM_CELLS:
        raise TooLargeError(
            f"{count:,} histograms of {bins:,} bins are over {_MAX_HISTOGRAM_CELLS:,} numbers: "
            "pass the rows in slices"
        )
    with naming("against"):
        opponent = (
            _omaha_opponent(opposing_range, hole, shown, rules, syntax)
            if isinstance(opposing_range, Given)
            else opposing_range
        )
        if condition:
            opponent = _to_be_narrowed(opponent, condition, hole, shown)
    question = Question(rules.name, *sizes, opponent, bins, condition=condition)
    return question, checked_rows(columns, rules)


def _to_be_narrowed(
    opponent: Opponent | None, condition: Condition, hole: int, board: int
) -> Range:
    if not board:
        raise RangeError(
            f"the condition {quote(condition.text)} needs a board to be judged on: "
            "for one on the flop that is to be dealt, use equity"
        )
    if isinstance(opponent, dict):
        return Range._of(opponent, condition.game)
    if isinstance(opponent, Range):
        return opponent
    return hands_holding(opponent or (), condition.game, hole)


def _omaha_opponent(given: Given, hole: int, board: int, rules: Game, syntax: str) -> Opponent:
    if not board:
        raise GameError(
            f"in {rules.name}, a random hand or a range needs a flop: "
            "before it, give equity_many known hands, or use equity"
        )
    return fitted(given, hole, rules, syntax)


def _read_against(against: object, rules: Game, syntax: str, *, as_range: bool) -> Given | None:
    """Read text or a range. Anything else is cards for each row, unless wanted ``as_range``."""
    if against is None or (as_range and not isinstance(against, str | Range)):
        raise TypeError(f"give 'random' or a range, not {quote(against)}")
    return read_player(against, rules, syntax, None) if isinstance(against, str | Range) else None


def _opposing_range(given: Given, rules: Game, *, as_range: bool) -> Weights | Given | None:
    """The combos that the opponent may hold; None for a known hand, unless wanted ``as_range``.

    An Omaha opponent is left as given, until the size of hands is known.
    """
    holding, size = given.holding, given.size
    whole = rules.hole_cards if rules.two_must_play else 2
    is_known = isinstance(holding, tuple) and len(holding) == size >= whole
    if is_known and not as_range and given.condition is None:
        return None
    if rules.two_must_play and not as_range:
        return given
    if rules.hole_cards != 2 or isinstance(holding, str):
        games = ", ".join(name for name, game in GAMES.items() if game.hole_cards == 2)
        raise GameError(
            f"histograms are for {games}, and random hands and ranges in bulk for those and Omaha: "
            f"in {rules.name}, give equity_many known hands, or use equity"
        )
    if size > 2:
        raise CardCountError(f"a hand of {rules.name} has 2 cards, not {size}")
    not_in_deck = (1 << rules.lowest_id) - 1
    if isinstance(holding, Range):
        weights = store_of(holding).listed(blocked=not_in_deck)
        if not weights:
            raise DealError(f"the range has no hand of {rules.name}")
        return weights
    return _combos_holding(mask_of(holding), not_in_deck)


@cache
def _combos_holding(known: int, not_in_deck: int) -> Weights:
    """Listing these would outlast a call of a few rows. Nothing changes the result."""
    combos = [combo for combo in ALL_COMBOS if combo & (known | not_in_deck) == known]
    return dict.fromkeys(combos, 1.0)


def _known_opponents(against: object) -> dict[str, object]:
    if getattr(against, "ndim", None) != 3:
        return {"against": against}
    hands = np.asarray(refuse_masked(against, "against"))
    if not 1 <= hands.shape[1] < PLAYER_LIMIT:
        raise ArgumentError(
            f"against must have 1 to {PLAYER_LIMIT - 1} opponents a row, not {hands.shape[1]}"
        )
    return {f"against[:, {seat}]": hands[:, seat] for seat in range(hands.shape[1])}
