"""How a hold'em range hits a board: its made hands and its draws."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from handrank._core import Card, game_named
from handrank._core.evaluate import evaluate
from handrank._errors import ArgumentError, CardCountError, DealError, GameError, naming, quote
from handrank._ranking import Cards, Category, best_hand, read_cards
from handrank._support import public

from .combos import Weights, cards_of
from .range import Range, store_of

_ACE = 14
_MADE = (
    *("straight flush", "four of a kind", "full house", "flush", "straight", "set", "trips"),
    *("two pair", "overpair", "top pair", "pocket pair below top pair", "middle pair"),
    *("weak pair", "ace high", "no made hand", "board plays"),
)
_DRAWS = (
    *("combo draw", "flush draw", "nut flush draw", "open-ended straight draw", "gutshot"),
    *("overcards", "backdoor flush draw"),
)
_STRAIGHTS = [{_ACE if v == 1 else v for v in range(top - 4, top + 1)} for top in range(5, 15)]


@public("handrank")
@dataclass(frozen=True, repr=False)
class Hits:
    """A range's combos, sorted by what they make and draw to on a board.

    Index it with a name, such as ``hits["top pair"]``, for those combos as a ``Range``.
    ``in`` asks whether any combo goes by a name, and iteration gives the names that some do.
    """

    live: Range
    """The combos that the board and dead cards do not block."""
    _parts: tuple[tuple[str, Range], ...]

    @property
    def made(self) -> dict[str, float]:
        """The share of the range with each made hand, best first. They sum to one."""
        return self._shares(_MADE)

    @property
    def draws(self) -> dict[str, float]:
        """The share of the range with each draw. A combo may have several, or none."""
        return self._shares(_DRAWS)

    def _shares(self, names: tuple[str, ...]) -> dict[str, float]:
        return {name: self[name].total_weight / self.live.total_weight for name in names}

    def __getitem__(self, name: str) -> Range:
        if name not in _MADE + _DRAWS:
            raise ArgumentError(f"{quote(name)} is not one of: {', '.join(_MADE + _DRAWS)}")
        return dict(self._parts).get(name, Range())

    def __contains__(self, name: str) -> bool:
        return bool(self[name])

    def __iter__(self) -> Iterator[str]:
        return (name for name in _MADE + _DRAWS if name in self)

    def __repr__(self) -> str:
        shares = (self.made | self.draws).items()
        return f"<Hits {', '.join(f'{name} {share:.1%}' for name, share in shares if share)}>"


@public("handrank")
def board_hits(hands: str | Range, board: Cards, dead: Cards | None = "") -> Hits:
    """Sort a hold'em range's combos by what they make and draw to on a flop, turn or river."""
    rules = game_named("holdem")
    shared = read_cards(board, "board", rules)
    if not 3 <= len(shared) <= 5:
        raise CardCountError(f"the board must have 3 to 5 cards, not {len(shared)}")
    out_of_play = read_cards(dead, "dead cards", rules)
    whole = Range(hands)
    if store_of(whole).hand_size > 2:
        raise GameError("board hits are for two-card ranges")
    with naming("board and dead cards"):
        live = whole.without(shared + out_of_play)
    if not live:
        raise DealError("every combo of the range is blocked" if whole else "the range is empty")
    parts: dict[str, Weights] = {}
    for combo, weight in store_of(live).listed().items():
        hole = cards_of(combo)
        made = _made_hand(hole, shared)
        for name in (made, *(_draws(hole, shared, made) if len(shared) < 5 else ())):
            parts.setdefault(name, {})[combo] = weight
    return Hits(live, tuple((name, Range._of(weights)) for name, weights in parts.items()))


def _made_hand(hole: tuple[Card, ...], board: tuple[Card, ...]) -> str:
    """Name the made hand by what the hole cards add: a pair on the board is nobody's pair."""
    best = best_hand(hole, board)
    kind, held = best.category, [card.rank for card in hole]
    if kind >= Category.STRAIGHT and len(board) == 5 and evaluate(board) == best.rank:
        return "board plays"
    paired_ranks = best.tiebreak[: 2 if kind is Category.TWO_PAIR else 1]
    own = [rank for rank in paired_ranks if rank in held and kind is not Category.HIGH_CARD]
    if kind >= Category.STRAIGHT and (own or kind is not Category.FOUR_OF_A_KIND):
        return str(kind).lower()
    if not own:
        return "ace high" if _ACE in held else "no made hand"
    if kind is Category.THREE_OF_A_KIND:
        return "set" if held[0] == held[1] else "trips"
    if len(own) == 2:
        return "two pair"
    above = len({card.rank for card in board if card.rank > own[0]})
    if held[0] == held[1]:
        return {0: "overpair", 1: "pocket pair below top pair"}.get(above, "weak pair")
    return {0: "top pair", 1: "middle pair"}.get(above, "weak pair")


def _draws(hole: tuple[Card, ...], board: tuple[Card, ...], made: str) -> Iterator[str]:
    strength = _MADE.index(made)
    flush_draws = list(_flush_draws(hole, board)) if strength > _MADE.index("flush") else []
    yield from flush_draws
    if strength > _MADE.index("straight") and (filling := _ranks_that_fill(hole, board)):
        yield "gutshot" if filling == 1 else "open-ended straight draw"
        if "flush draw" in flush_draws:
            yield "combo draw"
    unpaired = made in ("ace high", "no made hand")
    if unpaired and min(card.rank for card in hole) > max(card.rank for card in board):
        yield "overcards"


def _flush_draws(hole: tuple[Card, ...], board: tuple[Card, ...]) -> Iterator[str]:
    held_by_suit = {
        card.suit: [other.rank for other in hole if other.suit == card.suit] for card in hole
    }
    backdoor = False
    for suit, held in held_by_suit.items():
        shown = [card.rank for card in board if card.suit == suit]
        if len(held) + len(shown) == 4:
            yield "flush draw"
            if max(set(range(2, _ACE + 1)).difference(shown)) in held:
                yield "nut flush draw"
            return
        backdoor |= len(board) == 3 and len(held) + len(shown) == 3
    if backdoor:
        yield "backdoor flush draw"


def _ranks_that_fill(hole: tuple[Card, ...], board: tuple[Card, ...]) -> int:
    """How many ranks would give a straight better than any that the board would then make."""

    def best_straight(ranks: set[int]) -> int:
        return max((place for place, run in enumerate(_STRAIGHTS) if run <= ranks), default=-1)

    shown = {card.rank for card in board}
    known = shown | {card.rank for card in hole}
    missing = {next(iter(run - known)) for run in _STRAIGHTS if len(run - known) == 1}
    return sum(best_straight(known | {rank}) > best_straight(shown | {rank}) for rank in missing)
