"""Equity after each possible next card, and outs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import SupportsIndex

from handrank._cards import GAMES, Card, Cards, game_named
from handrank._errors import CardCountError, DealError, GameError
from handrank._support import Progress, ProgressCallback, part_of, public

from ..calculator import solve, solve_if_small
from ..engines import Method, find_live_combos
from ..equity_result import Equity
from ..question import Player, Situation, read_situation
from ..settings import Settings

_BEHIND, _LEVEL, _AHEAD = range(3)
_STANDING_STDERR = 0.002
# For progress: the present, each card, and the finish.
_PARTS = 54
_HIGHEST_FIRST = tuple(map(Card, reversed(range(52))))


@public("handrank")
@dataclass(frozen=True, repr=False)
class NextCards(Mapping[Card, Equity]):
    """Maps each card that can come next to the equities that follow."""

    now: Equity
    """The equities on the board as it stands."""
    outs: tuple[tuple[Card, ...], ...]
    """For each player, the cards that would put them alone in the lead; none if they are there."""
    tying_outs: tuple[tuple[Card, ...], ...]
    """For each player who is now behind, the cards that would bring them level."""
    _after: tuple[tuple[Card, Equity], ...]

    def __getitem__(self, card: str | SupportsIndex) -> Equity:
        return dict(self._after)[Card(card)]

    def __iter__(self) -> Iterator[Card]:
        return (card for card, _ in self._after)

    def __len__(self) -> int:
        return len(self._after)

    def __repr__(self) -> str:
        outs = [" ".join(map(str, cards)) for cards in self.outs]
        return f"<NextCards of {len(self)} cards, outs {outs}>"


@public("handrank")
def next_card_equity(
    players: Iterable[Player],
    board: Cards,
    dead: Cards | None = "",
    *,
    game: str | None = None,
    syntax: str = "standard",
    hole_cards: int | None = None,
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> NextCards:
    """Return the equities after each possible turn or river card, and each player's outs.

    The options are those of ``equity``. For the outs, a player leads if they would win a showdown
    on the board as it stands; with ranges, in more than half of the deals. In a split game, to lead
    is to scoop, and to be level is to take any part of the pot. Raises ``GameError`` for a game
    with no flop.
    """
    settings = Settings(method, trials, stderr, seed, threads)
    if not game_named(game).board_cards:
        with_flop = ", ".join(name for name, other in GAMES.items() if other.board_cards)
        raise GameError(f"{game} has no flop: outs and next-card equity are for {with_flop}")
    situation = read_situation(players, board, dead, game, syntax, hole_cards)
    if len(situation.board) not in (3, 4):
        raise CardCountError(
            f"the board must be a flop or a turn, not {len(situation.board)} cards"
        )
    overall, silent = Progress(progress), Progress(None)
    # A standing is only compared with one half.
    roughly = replace(settings, trials=None, stderr=_STANDING_STDERR, favours_exact=True)

    def standing(at: Situation) -> Equity:
        return solve(find_live_combos(at, board_size=len(at.board)), roughly, silent)

    live_now = find_live_combos(situation)
    overall.report(0)
    now = solve_if_small(situation, settings)
    if now is None:
        now = solve(live_now, settings, part_of(overall, 0, _PARTS))
    standing_now = standing(situation)
    after, standings = {}, {}
    for part, card in enumerate(_HIGHEST_FIRST, start=1):
        if live_now.taken >> card.id & 1:
            continue
        board_then = (*situation.board, card)
        following = Situation(
            situation.game, situation.holdings, board_then, situation.dead, situation.hole_size
        )
        result = solve_if_small(following, settings)
        if result is None:
            try:
                live = find_live_combos(following)
            except DealError:  # A range needs this card.
                continue
            result = solve(live, settings, part_of(overall, part, _PARTS))
        after[card] = result
        is_showdown = result.exact and len(board_then) == following.board_size
        standings[card] = result if is_showdown else standing(following)
    overall.report(1)

    outs, tying_outs = [], []
    for player in range(len(situation.holdings)):
        present = _position(standing_now, player)
        lifting: dict[int, list[Card]] = {_LEVEL: [], _AHEAD: []}
        for card, then in standings.items() if present != _AHEAD else ():
            if (position := _position(then, player)) > present:
                lifting[position].append(card)
        outs.append(tuple(lifting[_AHEAD]))
        tying_outs.append(tuple(lifting[_LEVEL]))
    return NextCards(now, tuple(outs), tuple(tying_outs), tuple(after.items()))


def _position(standing: Equity, player: int) -> int:
    win, tie = standing.win[player], standing.tie[player]
    return _AHEAD if win > 0.5 else _LEVEL if win + tie > 0.5 else _BEHIND
