"""``board_hits``: reads and checks its arguments."""

from __future__ import annotations

from numbers import Real
from typing import Literal

from handrank._cards import Cards, game_named, read_cards
from handrank._errors import (
    ArgumentError,
    CardCountError,
    CardError,
    DealError,
    GameError,
    naming,
    quote,
)
from handrank._support import Progress, ProgressCallback, public, thread_count

from ..combos import mask_of
from ..range import Range, games_of
from ..with_clause import Conditioned
from .conditions import read_conditioned
from .flop_text import check_flop_is_to_come, hint_at_flops, read_flops
from .result import Hits

_MIN_STDERR = 1e-9


@public("handrank")
def board_hits(
    hands: str | Range,
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    game: str | None = None,
    syntax: Literal["standard", "generic"] = "standard",
    flop: str | None = None,
    stderr: float = 0.0005,
    threads: int | None = None,
    progress: ProgressCallback | None = None,
) -> Hits:
    """Sort a range's combos by what they make and draw to on a flop, turn or river.

    ``game`` is hold'em, short deck or Omaha, high or hi-lo. It is by default the game of a
    ``Range``, and hold'em for text.

    In place of a board, ``flop`` describes a class of flops, such as ``"monotone"``, and the shares
    are over all of them. They are exact when that takes about a second or less, and are otherwise
    sampled to a standard error of ``stderr``. ``threads`` and ``progress`` are as in ``equity``.
    """
    given = hands.hands if isinstance(hands, Conditioned) else hands
    games = games_of(given) if isinstance(given, Range) else ("holdem",)
    rules = game_named(games[0] if game is None else game)
    game = rules.name
    if isinstance(given, Range) and given and game not in games:
        raise GameError(f"a range of {games[0]} is not one of {game}: leave out game=")
    if rules.board_cards != 5:
        raise GameError(f"{game} has no flop: board hits are for hold'em, short deck and Omaha")
    try:
        shared = read_cards(board, "board", rules)
    except CardError as error:
        hint_at_flops(error, board, rules)
        raise
    if flop is not None:
        read_flops(flop, rules)
        check_flop_is_to_come(flop, shared)
        _check_stderr(stderr)
    elif not 3 <= len(shared) <= 5:
        advice = "" if shared else '. For the shares over every flop, pass flop="***"'
        raise CardCountError(f"the board must have 3 to 5 cards, not {len(shared)}{advice}")
    if threads is not None:
        threads = thread_count(threads)
    out_of_play = read_cards(dead, "dead cards", rules)
    whole, condition = read_conditioned(hands, rules, syntax)
    with naming("board and dead cards"):
        live = whole.without(shared + out_of_play)
    if not live:
        raise DealError("every combo of the range is blocked" if whole else "the range is empty")
    if flop is not None:
        asked = (
            flop,
            mask_of(out_of_play),
            condition.text if condition else None,
            float(stderr),
            threads,
        )
        return Hits._over_flops(live, game, asked, progress)
    if condition:
        live = condition.narrow(live, shared)
    hits = Hits._of(live, game, bytes(sorted(card.id for card in shared)))
    if progress is not None:
        Progress(progress).report(1)
    return hits


def _check_stderr(stderr: float) -> None:
    if isinstance(stderr, bool) or not isinstance(stderr, Real):
        raise TypeError(f"stderr must be a number, not {quote(stderr)}")
    if not _MIN_STDERR <= stderr <= 1:
        raise ArgumentError(f"stderr must be from {_MIN_STDERR:g} to 1, not {quote(stderr)}")
