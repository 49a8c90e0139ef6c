"""Adds ``with`` and ``flop=`` to a question that has otherwise been read."""

from dataclasses import replace

from handrank._cards import Card, game_named
from handrank._errors import ArgumentError, naming
from handrank._ranges import Condition, Range, check_flop_is_to_come, hands_holding, read_flops

from .situation import Holding, Situation, seat_name


def with_conditions(asked: Situation, texts: list[str | None], flop: str | None) -> Situation:
    """Judge each seat's condition on the board, or keep it for the flop that is to be dealt."""
    if flop is not None:
        asked = replace(asked, flops=read_flops(flop, game_named(asked.game)))
        check_flop_is_to_come(flop, asked.board)
        if asked.second_board is not None:
            raise ArgumentError("a class of flops is for one board, and there is a second board")
    if all(text is None for text in texts):
        return asked
    players, seats = len(asked.holdings), asked.holdings + asked.folded
    conditions, narrowed = [], []
    for seat, (holding, text) in enumerate(zip(seats, texts, strict=True)):
        with naming(seat_name(seat, players)):
            condition = None if text is None else Condition(text, asked.game)
            if condition:
                _check_for_one_board(asked)
            if condition and asked.board:
                holding = _meeting(condition, holding, asked.board, asked.hole_size)
        conditions.append(condition)
        narrowed.append(holding)
    if not asked.board:
        return replace(asked, conditions=tuple(conditions))
    held, folded = tuple(narrowed[:players]), tuple(narrowed[players:])
    return replace(asked, holdings=held, folded=folded, unconditioned=seats)


def _meeting(
    condition: Condition, holding: Holding, board: tuple[Card, ...], hole_size: int
) -> Holding:
    """Return the hands of a holding that meet a condition on a board. Raise if there are none."""
    if isinstance(holding, Range):
        return condition.narrow(holding, board)
    hands = condition.narrow(hands_holding(holding, condition.game, hole_size), board)
    return holding if len(holding) == hole_size else hands


def _check_for_one_board(asked: Situation) -> None:
    if asked.second_board is None or (asked.board and set(asked.second_board) == set(asked.board)):
        return
    raise ArgumentError(
        "a condition could be judged on either of the two boards: take the combos that you mean "
        "from board_hits, and give them as a Range"
    )
