"""The class ``Board``."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrank._cards import Card, Cards, game_named, read_cards
from handrank._equity.engines.exact import BoardValues
from handrank._errors import CardCountError, DealError, GameError, naming
from handrank._ranges import ALL_COMBOS, Range, range_on_board, texture_of
from handrank._ranking import evaluate
from handrank._support import public

from ..question import game_played
from .nuts import possible_ranks
from .weights import Values, values_of


@public("handrank")
class Board:
    """A board of 0, 3, 4 or 5 cards, prepared once for the questions that solvers repeat.

    ``game`` is hold'em or short deck; ``texture`` and ``nut_rank`` serve Omaha too. No player can
    hold a ``dead`` card, and none can come. A board never changes, so threads may share one.

    >>> sorted(Board("Kh7h6s").texture)
    ['two-tone', 'unpaired']
    """

    __slots__ = ("__weakref__", "_cards", "_dead", "_possible_ranks", "_prepared", "_rules")

    def __init__(self, cards: Cards | None, dead: Cards | None = "", *, game: str = "holdem"):
        rules = self._rules = game_named(game)
        if rules.board_cards != 5:
            raise GameError(f"{game} has no flop: a Board is for hold'em, short deck and Omaha")
        self._cards = read_cards(cards, "board", rules)
        if len(self._cards) not in (0, 3, 4, 5):
            raise CardCountError(f"the board must have 0, 3, 4 or 5 cards, not {len(self._cards)}")
        self._dead = tuple(sorted(read_cards(dead, "dead cards", rules), key=_id_of, reverse=True))
        with naming("board and dead cards"):
            rules.check_cards(self._cards + self._dead)
        left = 52 - rules.lowest_id - len(self._cards) - len(self._dead)
        needed = 2 * rules.hole_cards + 5 - len(self._cards)
        if left < needed:
            raise DealError(
                f"too many cards are dead: two hands and the rest of the board need {needed} "
                f"cards, and the deck has {left} left"
            )
        self._possible_ranks: dict[int, list[int]] = {}
        self._prepared: dict[bool, BoardValues] = {}

    @property
    def cards(self) -> tuple[Card, ...]:
        """The board's cards, in the order given."""
        return self._cards

    @property
    def dead(self) -> tuple[Card, ...]:
        """The cards that are out of play, highest first."""
        return self._dead

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._rules.name

    @property
    def texture(self) -> frozenset[str]:
        """Words for the board's suits, pairs and straights, such as ``"two-tone"``."""
        return texture_of(_ids(self._cards), self._rules)

    def showdown_values(self, weights: ArrayLike | Range, *, out: Values | None = None) -> Values:
        """Return, for each combo, the opposing weight that it beats less the weight that beats it.

        Opposing combos that share a card with it are left out, and before the river the result is
        the mean over run-outs. ``weights`` has shape ``(1326,)`` or ``(rows, 1326)``, in the order
        of ``Range.to_weights``. The result has that shape, and is ``float32`` if the weights are
        and otherwise ``float64``. Combos that the board or dead cards block count as 0, and get 0.
        """
        if isinstance(weights, (str, Range)):
            weights = self._range(weights)
        return values_of(self._prepared.get(True) or self._prepare(True), weights, out, True)

    def unblocked_weight(self, weights: ArrayLike | Range, *, out: Values | None = None) -> Values:
        """Return, for each combo, the opposing weight that shares no card with it.

        This is what a fold is worth. The arguments are those of ``showdown_values``.
        """
        if isinstance(weights, (str, Range)):
            weights = self._range(weights)
        return values_of(self._prepared.get(False) or self._prepare(False), weights, out, False)

    def equity_matrix(self) -> NDArray[np.float32]:
        """Return a new array of shape ``(1326, 1326)``: the row's equity against the column.

        It holds NaN where the two combos cannot both be dealt.
        """
        board = self._prepared.get(True) or self._prepare(True)
        equities = np.empty((len(ALL_COMBOS), len(ALL_COMBOS)), np.float32)
        board.write_equities(equities)
        return equities

    def _range(self, hands: str | Range) -> Range:
        game_played(self.game, [hands])
        return range_on_board(hands, self._cards, self._rules) if isinstance(hands, str) else hands

    def _prepare(self, showdowns: bool) -> BoardValues:
        """Prepare on first use, so that ``texture`` and ``nut_rank`` do not pay for it."""
        if self._rules.two_must_play:
            raise GameError(
                f"values and equities of the 1326 combos are for hold'em and short deck: in "
                f"{self.game}, a Board has texture and nut_rank, and combo_equity takes ranges"
            )
        board = BoardValues(self._rules, _ids(self._cards), self._unseen(), showdowns)
        return self._prepared.setdefault(showdowns, board)

    def nut_rank(self, hand: Cards) -> int:
        """Return 1 for the best hand that anyone could hold on these cards, 2 for the next, ...

        Hands that tie share a place. In Omaha hi-lo this is the place of the high hand.

        >>> Board("Kh7h6s").nut_rank("7c7d")
        2
        """
        rules = self._rules
        if not self._cards:
            raise CardCountError("nut_rank needs a board of 3 to 5 cards, and this one has none")
        held = read_cards(hand, "hand", rules)
        size, fewest, most = len(held), rules.hole_cards, rules.max_hole_cards
        if not fewest <= size <= most:
            sizes = fewest if fewest == most else f"{fewest} to {most}"
            raise CardCountError(f"a hand in {rules.spelling} has {sizes} cards, not {size}")
        with naming("hand, board and dead cards"):
            rules.check_cards(held + self._cards + self._dead)
        if size not in self._possible_ranks:
            ranks = possible_ranks(_ids(self._cards), self._unseen(), rules, size)
            self._possible_ranks[size] = ranks
        return self._possible_ranks[size].index(evaluate(held, self._cards, game=rules.name)) + 1

    def _unseen(self) -> bytes:
        deck = bytes(range(self._rules.lowest_id, 52))
        return deck.translate(None, delete=_ids(self._cards + self._dead))

    def __getstate__(self) -> tuple[str, str, str]:
        return "".join(map(str, self._cards)), "".join(map(str, self._dead)), self._rules.spelling

    def __setstate__(self, state: tuple[str, str, str]) -> None:
        cards, dead, game = state
        Board.__init__(self, cards, dead, game=game)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        cards, dead, game = self.__getstate__()
        options = f", dead={dead!r}" * bool(dead) + f", game={game!r}" * (game != "holdem")
        return f"Board({cards!r}{options})"


def _id_of(card: Card) -> int:
    return card.id


def _ids(cards: tuple[Card, ...]) -> bytes:
    return bytes([card.id for card in cards])
