"""treys's ``Evaluator`` and ``PLOEvaluator``."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property

from handrank._errors import ArgumentError, CardCountError, quote

from ._compiled import TreysOmahaRanking, TreysRanking
from .lookup import LookupTable

_WORST_OF_CLASS = tuple(LookupTable.MAX_TO_RANK_CLASS)
_STREETS = {"FLOP": 3, "TURN": 4, "RIVER": 5}


def _heading(title: str) -> str:
    return f"========== {title} =========="


class Evaluator(TreysRanking):
    """Ranks hold'em hands, and describes their ranks."""

    HAND_LENGTH = 2
    BOARD_LENGTH = 5

    @cached_property
    def table(self) -> LookupTable:
        """A ``LookupTable``, which is made when it is first asked for."""
        return LookupTable()

    @cached_property
    def hand_size_map(self) -> dict[int, Callable[[Sequence[int]], int]]:
        """The function that ranks each number of cards. A subclass may add other numbers."""
        return {5: self._five, 6: self._six, 7: self._seven}

    def _five(self, cards: Sequence[int]) -> int:
        return TreysRanking.evaluate(self, cards, ())

    _six = _seven = _five

    def get_rank_class(self, hr: int) -> int:
        """Return the class of a rank, from 0 (royal flush) to 9 (high card)."""
        if not 0 <= hr <= LookupTable.MAX_HIGH_CARD:
            raise ArgumentError(f"ranks run from 1 to 7462, and {quote(hr)} is not one")
        return bisect_left(_WORST_OF_CLASS, hr)

    def class_to_string(self, class_int: int) -> str:
        """Return the name of a class, such as ``"Two Pair"``."""
        return LookupTable.RANK_CLASS_TO_STRING[class_int]

    def get_five_card_rank_percentage(self, hand_rank: int) -> float:
        """Return the rank as a fraction of the worst, 7462."""
        return float(hand_rank) / LookupTable.MAX_HIGH_CARD

    def hand_summary(self, board: Sequence[int], hands: Sequence[Sequence[int]]) -> None:
        """Print each player's hand and the leader on each street, and then the winner."""
        if len(board) != self.BOARD_LENGTH:
            raise CardCountError(f"the board needs {self.BOARD_LENGTH} cards, not {len(board)}")
        if not hands or any(len(hand) != self.HAND_LENGTH for hand in hands):
            raise CardCountError(f"give one or more hands, each of {self.HAND_LENGTH} cards")
        for street, shown in _STREETS.items():
            ranks = [self.evaluate(hand, board[:shown]) for hand in hands]
            print(_heading(street))
            for player, rank in enumerate(ranks, 1):
                beaten = 1 - self.get_five_card_rank_percentage(rank)
                print(
                    f"Player {player} hand = {self._name(rank)}, "
                    f"percentage rank among all hands = {beaten}"
                )
            print(self._standing(ranks, is_over=shown == self.BOARD_LENGTH), end="\n\n")

    def _name(self, rank: int) -> str:
        return self.class_to_string(self.get_rank_class(rank))

    def _standing(self, ranks: list[int], is_over: bool) -> str:
        best = min(ranks)
        leaders = [player for player, rank in enumerate(ranks, 1) if rank == best]
        if not is_over:
            if len(leaders) == 1:
                return f"Player {leaders[0]} hand is currently winning."
            return f"Players {leaders} are tied for the lead."
        result = f"Player {leaders[0]} is the winner"
        if len(leaders) > 1:
            result = f"Players {leaders} tied for the win"
        return f"\n{_heading('HAND OVER')}\n{result} with a {self._name(best)}"


class PLOEvaluator(TreysOmahaRanking, Evaluator):
    """Ranks Omaha hands, in which exactly two hole cards play."""

    HAND_LENGTH = 4
