"""``Range``: reads, combines and spells weighted sets of starting hands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import comb
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, final

from handrank._core import Card, Game, game_named, parse_cards, salvage_cards
from handrank._core.ranges import ComboStore
from handrank._errors import ArgumentError, CardCountError, GameError, RangeError, quote, warn
from handrank._ranking import Cards
from handrank._support import counted, public

from .combos import (
    ALL_COMBOS,
    HandClass,
    Weights,
    cards_of,
    class_fractions,
    combo_text,
    mask_of,
)
from .holdem import by_weight, read_holdem, read_plain, spell_holdem
from .html import html_grid
from .omaha import MIN_CARDS, omaha_size, read_omaha, spell_omaha

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_REPR_LENGTH = 200
_MAX_COMBOS_IN_REPR = 10_000


@public("handrank")
@final
class Range:
    """An immutable set of starting hands, each with a weight above 0 and up to 1.

    ``game`` chooses the notation: hold'em, short deck or Omaha.
    ``plus`` settles what ``T9s+`` means: ``"kicker"`` (T9s alone) or ``"connectors"``.
    Raises ``RangeError``, quoting the token, for any text that it does not understand, and warns
    of Omaha text that other tools read differently.
    """

    __slots__ = ("_notation", "_store")
    _store: ComboStore
    _notation: str
    """The game in which text is read: ``holdem``, ``short-deck`` or ``omaha``."""

    def __new__(
        cls,
        text: str | Range = "",
        *,
        game: str = "holdem",
        plus: Literal["kicker", "connectors"] | None = None,
        syntax: Literal["standard", "generic"] = "standard",
        hole_cards: int | None = None,
        ordering: Iterable[str] | None = None,
    ) -> Range:
        if not isinstance(text, (str, Range)):
            raise TypeError(f"a range is text such as 'QQ+,AKs', not {quote(text)}")
        if plus not in (None, "kicker", "connectors"):
            raise ArgumentError(f"plus must be 'kicker' or 'connectors', not {quote(plus)}")
        if syntax not in ("standard", "generic"):
            raise ArgumentError(f"syntax must be 'standard' or 'generic', not {quote(syntax)}")
        rules = game_named(game)
        if hole_cards is not None:
            hole_cards = _checked_hole_cards(hole_cards, rules)
        if not rules.two_must_play and rules.hole_cards != 2:
            raise GameError(f"{game} has no ranges: give cards, or 'random'")
        notation = "omaha" if rules.two_must_play else "short-deck" if rules.lowest_id else "holdem"
        if isinstance(text, Range):
            if text and hole_cards not in (None, size := text._store.hand_size):
                raise CardCountError(f"the range has hands of {size} cards, not {hole_cards}")
            # Hold'em is the default, so asks for no change.
            return text if notation in ("holdem", text._notation) else text._as(notation)
        if rules.two_must_play:
            return omaha_range(text, hole_cards or omaha_size(text), ordering=ordering)
        if notation == "holdem" and (weights := read_plain(text)):
            return cls._of_store(ComboStore(weights, 2), notation)
        return cls._of(read_holdem(text, plus, short_deck=notation != "holdem"), notation, 2)

    @classmethod
    def _of(cls, weights: Weights, notation: str = "", size: int = 0) -> Range:
        """Make a range of these weights. Stored pickles call this, some with the weights alone."""
        size = size or next(iter(weights), 0).bit_count() or 2
        return cls._of_store(ComboStore(weights, size), notation)

    @classmethod
    def _of_store(cls, store: ComboStore, notation: str = "") -> Range:
        made = object.__new__(cls)
        object.__setattr__(made, "_store", store)
        notation = notation or ("omaha" if store.hand_size > 2 else "holdem")
        object.__setattr__(made, "_notation", notation)
        return made

    def _as(self, notation: str) -> Range:
        """Return the same combos in another game, which must be able to deal them."""
        if not self:
            return Range(game=notation)
        if "omaha" in (notation, self._notation):
            raise GameError(
                f"a range of {self._store.hand_size}-card hands is not one of {notation}"
            )
        game_named(notation).check_cards({card for combo in self for card in combo})
        return self._of_store(self._store, notation)

    def _alike(self, other: Range | str) -> Range:
        """Return the other operand as a range, reading text as the same kind as this one."""
        size = self._store.hand_size
        if isinstance(other, str):
            if self._notation != "omaha":
                return Range(other, game=self._notation)
            return omaha_range(other, size if self else max(size, omaha_size(other)))
        if self and other and size != other._store.hand_size:
            raise RangeError(
                f"one range has hands of {size} cards, the other {other._store.hand_size}"
            )
        return other

    @classmethod
    def from_weights(cls, weights: Iterable[float]) -> Range:
        """Build a range from 1326 weights in PioSOLVER's order: 2d2c, 2h2c, 2h2d, 2s2c, ..."""
        if hasattr(weights, "keys") and getattr(weights, "ndim", None) != 1:
            raise TypeError(f"weights must be a sequence, not a {type(weights).__name__}")
        given: list[Any] = list(islice(weights, len(ALL_COMBOS) + 1))
        if len(given) != len(ALL_COMBOS):
            count = len(given) if len(given) < len(ALL_COMBOS) else "more"
            raise RangeError(f"a range has {len(ALL_COMBOS)} weights, not {count}")
        kept = {}
        for combo, weight in zip(ALL_COMBOS, given, strict=True):
            weight = weight.item() if getattr(weight, "ndim", None) == 0 else weight
            if not isinstance(weight, Real):
                raise TypeError(
                    f"the weight of {combo_text(combo)} is {quote(weight)}: not a number"
                )
            if weight != weight or weight < 0 or not weight <= 1:
                raise RangeError(
                    f"the weight of {combo_text(combo)} is {quote(weight)}: it must be from 0 to 1"
                )
            if float(weight):
                kept[combo] = float(weight)
        return cls._of(kept)

    def to_weights(self) -> NDArray[np.float64]:
        """The 1326 weights in the order of ``from_weights``, which is also that of iteration."""
        import numpy as np

        if self._store.hand_size > 2:
            raise GameError("only a two-card range has 1326 weights")
        return np.array([self._store.weight(combo) for combo in ALL_COMBOS])

    @property
    def total_weight(self) -> float:
        """The number of combos, each counted by its weight."""
        return self._store.total_weight()

    def weight(self, cards: Cards) -> float:
        """One combo's weight; 0 if it is not in the range."""
        combo = parse_cards(cards)
        if self and len(combo) != self._store.hand_size:
            raise CardCountError(f"a combo has {self._store.hand_size} cards, not {len(combo)}")
        return self._store.weight(mask_of(combo))

    def items(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        """Each combo with its weight."""
        return zip(self, self._store.values(), strict=True)

    def without(self, cards: Cards) -> Range:
        """Drop the combos that these cards block."""
        blocked = mask_of(parse_cards(cards))
        return self._of_store(self._store.without(blocked), self._notation)

    def __len__(self) -> int:
        return len(self._store)

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return map(cards_of, self._store)

    def __contains__(self, hands: Cards | Range) -> bool:
        """Whether it holds a combo, or every combo of a class or range such as ``"AKs"``."""
        if isinstance(hands, Range) or (isinstance(hands, str) and self._is_notation(hands)):
            return self._alike(hands)._store.is_subset(self._store)
        return self.weight(hands) > 0

    def _is_notation(self, text: str) -> bool:
        cards, faults, unknown = salvage_cards(text)
        part_hand = unknown > 0 or 0 < len(cards) < MIN_CARDS
        return bool(faults) or (part_hand and self._notation == "omaha")

    def __or__(self, other: Range | str) -> Range:
        """The combos of either, each at the greater weight."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        if not other:
            return self
        if not self:
            return other
        # Joined with a full-deck range, a short-deck one may gain cards that it cannot spell.
        notation = self._notation if self._notation == other._notation else ""
        return self._of_store(self._store.union(other._store), notation)

    def __and__(self, other: Range | str) -> Range:
        """The combos of both, each at the lesser weight."""
        if not isinstance(other, Range | str):
            return NotImplemented
        return self._of_store(self._store.intersection(self._alike(other)._store), self._notation)

    def __sub__(self, other: Range | str) -> Range:
        """Take the other's weights away; a combo left with none is dropped."""
        if not isinstance(other, Range | str):
            return NotImplemented
        return self._of_store(self._store.difference(self._alike(other)._store), self._notation)

    def __eq__(self, other: object) -> bool:
        return self._store == other._store if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._store)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Range is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Range is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        if self._notation == "holdem":
            return Range, (str(self),)
        # Spelling out an Omaha range can be slow, and longer than text may be.
        return Range._of, (self._store.listed(), self._notation, self._store.hand_size)

    def __str__(self) -> str:
        spell = spell_omaha if self._store.hand_size > 2 else spell_holdem
        return ",".join(
            term + suffix
            for combos, suffix in by_weight(self._store.listed())
            for term in spell(combos)
        )

    def __repr__(self) -> str:
        if len(self) > _MAX_COMBOS_IN_REPR:
            return f"<Range of {len(self):,} combos>"
        text = str(self)
        if len(text) <= _MAX_REPR_LENGTH:
            game = "" if self._notation == "holdem" else f", game={self._notation!r}"
            return f"Range({text!r}{game})"
        return f"<Range of {len(self):,} combos: {text[:_MAX_REPR_LENGTH].rpartition(',')[0]},...>"

    def _repr_html_(self) -> str | None:
        if self._store.hand_size > 2:
            return None
        fractions = class_fractions(self._store.listed())

        def cell(hand_class: HandClass) -> tuple[str, str]:
            filled = f"{fractions[hand_class]:.0%}"
            return f"linear-gradient(to top,#7cc47f {filled},#eee {filled})", ""

        share = self.total_weight / comb(52 - game_named(self._notation).lowest_id, 2)
        return html_grid(f"{counted(len(self), 'combo')}, {share:.1%} of hands by weight", cell)


def store_of(hands: Range) -> ComboStore:
    """Return a range's combos, for the parts of handrank that compute with them."""
    return hands._store


def _checked_hole_cards(hole_cards: int, rules: Game) -> int:
    if isinstance(hole_cards, bool) or not hasattr(hole_cards, "__index__"):
        raise TypeError(f"hole_cards must be a whole number, not {quote(hole_cards)}")
    # In stud and draw games, a range may describe only the cards that are held so far.
    least = rules.hole_cards if rules.board_cards else 1
    most = rules.max_hole_cards if rules.two_must_play else rules.hole_cards
    if not least <= hole_cards <= most:
        sizes = f"{least} to {most}" if least < most else most
        raise CardCountError(f"a hand of {rules.name} has {sizes} cards, not {hole_cards}")
    return int(hole_cards)


def omaha_range(
    text: str,
    hand_size: int,
    on_doubt: Callable[[str], None] = warn,
    ordering: Iterable[str] | None = None,
) -> Range:
    """Read Omaha text as hands of a given size. ``on_doubt`` hears of what tools disagree on."""
    weights, doubt = read_omaha(text, hand_size, ordering)
    if doubt:
        on_doubt(doubt)
    return Range._of(weights, "omaha", hand_size)
