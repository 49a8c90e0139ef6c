"""The best hand among some cards: which cards make it, and what it is called."""

from dataclasses import dataclass
from functools import total_ordering

from . import _naming
from ._categories import Category, category
from ._core.cards import Card
from ._core.games import game_named
from ._core.single import choose_cards
from ._types import Cards

_STRAIGHTS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)


@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class BestHand:
    """A ranked hand. The better hand is the greater, and hands that tie are equal."""

    rank: int
    category: Category
    cards: tuple[Card, ...]
    """The cards that play, in the order that one reads them."""
    tiebreak: tuple[int, ...]
    """The card ranks (2 to 14) that order hands within the category, most telling first."""

    @property
    def description(self) -> str:
        """For example ``Two pair, aces and eights``."""
        return _naming.call(self.category, self.tiebreak).capitalize()

    @property
    def phrase(self) -> str:
        """The description as it follows "wins with", for example ``a pair of kings``."""
        return _naming.with_article(self.category, _naming.call(self.category, self.tiebreak))

    def __eq__(self, other: object) -> bool:
        return self.rank == other.rank if isinstance(other, BestHand) else NotImplemented

    def __lt__(self, other: "BestHand") -> bool:
        return self.rank > other.rank if isinstance(other, BestHand) else NotImplemented

    def __hash__(self) -> int:
        return self.rank

    def __str__(self) -> str:
        return self.description

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        cards = " ".join(map(str, self.cards))
        return f"<BestHand {cards}: {self.description} (rank {self.rank})>"


def best_hand(
    cards: Cards, board: Cards | None = None, *, game: str = "holdem", low: bool = False
) -> BestHand:
    """Return the best hand in ``cards`` and ``board``. The errors are those of ``evaluate``."""
    rank, chosen = choose_cards(cards, board, game_named(game), low)
    kind = category(rank, game=game)
    ranks = [card.rank for card in chosen]
    ordered = sorted(chosen, key=lambda card: (-ranks.count(card.rank), -card.rank))
    if kind not in _STRAIGHTS:
        tiebreak = tuple(dict.fromkeys(card.rank for card in ordered))
        return BestHand(rank, kind, tuple(ordered), tiebreak)
    if ordered[0].rank - ordered[1].rank > 1:  # The ace plays low.
        ordered.append(ordered.pop(0))
    return BestHand(rank, kind, tuple(ordered), (ordered[0].rank,))
