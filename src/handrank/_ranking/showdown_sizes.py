"""How many cards a showdown has, where a game allows a choice."""

from collections.abc import Iterable

from handrank._core import Game


def sizes_at_showdown(rules: Game, board: int, hands: Iterable[int]) -> tuple[int, int]:
    """The size of the full board and of every hand, from the cards given so far.

    In Omaha the longest hand sets the size. In stud, a shared card replaces one of a hand's own.
    """
    board_size = min(max(board, rules.board_cards), rules.max_board_cards)
    hole_size = min(max(rules.hole_cards, *hands, 0), rules.max_hole_cards)
    return board_size, hole_size - (board_size - rules.board_cards)
