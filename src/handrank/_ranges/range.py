"""``Range``: reads, combines and spells weighted sets of starting hands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import comb
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, final

from handrank._core import Card, Game, game_named, parse_cards, salvage_cards
from handrank._core.ranges import ComboStore, pack, unpack
from handrank._errors import ArgumentError, CardCountError, GameError, RangeError, quote, warn
from handrank._ranking import Cards
from handrank._support import counted, public

from .arrays import rows_of, store_from_rows, store_from_weights, two_card_weights
from .combos import (
    HandClass,
    Weights,
    cards_of,
    class_fractions,
    mask_of,
)
from .holdem import by_weight, read_holdem, read_plain, spell_holdem
from .html import html_grid
from .omaha import (
    MIN_CARDS,
    Ordering,
    checked_recipe,
    combine_recipes,
    omaha_size,
    read_omaha,
    recipe_of,
    spell_omaha,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_REPR_LENGTH = 200
_MAX_COMBOS_PICKLED_SINGLY = 256


@public("handrank")
@final
class Range:
    """An immutable set of starting hands, each with a weight above 0 and up to 1.

    ``game`` chooses the notation: hold'em, short deck or Omaha.
    ``plus`` settles what ``T9s+`` means: ``"kicker"`` (T9s alone) or ``"connectors"``.
    Raises ``RangeError``, quoting the token, for any text that it does not understand, and warns
    of Omaha text that other tools read differently.
    """

    __slots__ = ("_notation", "_recipe", "_store", "_syntax")
    _recipe: str
    """Omaha text that may spell it."""
    _store: ComboStore
    _syntax: str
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
        ordering: Ordering | None = None,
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
        if ordering is not None and not rules.two_must_play:
            raise ArgumentError("ordering= is for Omaha's slices")
        held_so_far = not rules.board_cards
        if held_so_far and syntax != "generic":
            raise GameError(
                f"{game} has no ranges but in syntax='generic': give cards, or 'random'"
            )
        notation = "omaha" if rules.two_must_play else "short-deck" if rules.lowest_id else "holdem"
        notation = rules.name if held_so_far else notation
        if syntax == "generic" and isinstance(text, str):
            from .generic import read_generic

            return cls._of_store(read_generic(text, rules, hole_cards, ordering), notation, syntax)
        if isinstance(text, Range):
            if text and hole_cards not in (None, size := text._store.hand_size):
                raise CardCountError(f"the range has hands of {size} cards, not {hole_cards}")
            # Hold'em is the default, so asks for no change.
            return text if notation in ("holdem", text._notation) else text._as(notation)
        if rules.two_must_play:
            return omaha_range(
                text, hole_cards or omaha_hand_size(text), ordering=ordering, game=game
            )
        if notation == "holdem" and (weights := read_plain(text)):
            return cls._of_store(ComboStore(weights, 2), notation)
        with _hinting(text, game):
            return cls._of(read_holdem(text, plus, short_deck=notation != "holdem"), notation, 2)

    @classmethod
    def _of(cls, weights: Weights, notation: str = "", size: int = 0) -> Range:
        """Make a range of these weights. Stored pickles call this, some with the weights alone."""
        size = size or next(iter(weights), 0).bit_count() or 2
        return cls._of_store(ComboStore(weights, size), notation)

    @classmethod
    def _unpacked(cls, notation: str, packed: tuple[int, bytes, bytes, bytes]) -> Range:
        """Stored pickles call this."""
        return cls._of_store(unpack(*packed), notation)

    @classmethod
    def _of_store(
        cls, store: ComboStore, notation: str = "", syntax: str = "standard", recipe: str = ""
    ) -> Range:
        made = object.__new__(cls)
        object.__setattr__(made, "_syntax", syntax)
        object.__setattr__(made, "_recipe", recipe)
        object.__setattr__(made, "_store", store)
        notation = notation or ("omaha" if store.hand_size > 2 else "holdem")
        object.__setattr__(made, "_notation", notation)
        return made

    def _derived(self, store: ComboStore, notation: str, recipe: str = "") -> Range:
        """Make a range that reads text in the same syntax as this one."""
        return self._of_store(store, notation, self._syntax, recipe)

    @property
    def _is_held_so_far(self) -> bool:
        """Whether it is of a stud or draw game, which only the generic syntax can spell."""
        return not game_named(self._notation).board_cards

    def _as(self, notation: str) -> Range:
        """Return the same combos in another game, which must be able to deal them."""
        if not self:
            return Range(game=notation)
        if "omaha" in (notation, self._notation):
            raise GameError(
                f"a range of {self._store.hand_size}-card hands is not one of {notation}"
            )
        game_named(notation).check_cards({card for combo in self for card in combo})
        return self._derived(self._store, notation)

    def _alike(self, other: Range | str) -> Range:
        """Return the other operand as a range, reading text as the same kind as this one."""
        size = self._store.hand_size
        if isinstance(other, str):
            if self._syntax == "generic" or self._is_held_so_far:
                return Range(other, game=self._notation, syntax="generic", hole_cards=size)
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
        return cls._of_store(store_from_weights(weights))

    @classmethod
    def from_hands(cls, hands: Any, weights: Any = None, *, game: str = "holdem") -> Range:
        """Build a range from an ``(n, k)`` array or a list of hands, as ``card_ids`` reads them.

        Each hand may have a weight from 0 to 1. Where a hand comes twice, its later weight stands.
        """
        from handrank._ranking.arrays import card_ids

        notation, rules, ids = cls(game=game)._notation, game_named(game), card_ids(hands)
        if len(ids) or ids.shape[1]:
            _checked_hole_cards(ids.shape[1], rules)
        return cls._of_store(store_from_rows(ids, weights, rules), notation)

    def to_hands(self) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
        """Return the ``(n, k)`` card ids and the ``n`` weights, in the order of iteration."""
        return rows_of(self._store)

    def to_weights(self) -> NDArray[np.float64]:
        """The 1326 weights in the order of ``from_weights``, which is also that of iteration."""
        if self._store.hand_size > 2:
            raise GameError("only a two-card range has 1326 weights")
        return two_card_weights(self._store)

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
        recipe = self._recipe and combine_recipes(
            self._recipe, "-", ",".join(map(str, cards_of(blocked)))
        )
        return self._derived(self._store.without(blocked), self._notation, recipe)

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
        if self._syntax == "generic":
            return bool(faults or unknown) or "," in text or len(cards) < self._store.hand_size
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
        recipe = combine_recipes(self._recipe, "|", other._recipe)
        return self._derived(self._store.union(other._store), notation, recipe)

    def __and__(self, other: Range | str) -> Range:
        """The combos of both, each at the lesser weight."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        recipe = combine_recipes(self._recipe, "&", other._recipe)
        return self._derived(self._store.intersection(other._store), self._notation, recipe)

    def __sub__(self, other: Range | str) -> Range:
        """Take the other's weights away; a combo left with none is dropped."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        recipe = combine_recipes(self._recipe, "-", other._recipe)
        return self._derived(self._store.difference(other._store), self._notation, recipe)

    def __mul__(self, factor: float) -> Range:
        """Scale the weights. Raises ``RangeError`` if one would pass 1."""
        if not isinstance(factor, Real):
            return NotImplemented
        heaviest = (
            1 if factor <= 1 else self._store.uniform_weight or max(self._store.values(), default=0)
        )
        if not (factor >= 0 and heaviest * factor <= 1):
            raise RangeError(
                f"a weight runs from 0 to 1, so these cannot be scaled by {quote(factor)}"
            )
        return self._derived(self._store.scaled(float(factor)), self._notation)

    __rmul__ = __mul__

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
        if len(self) > _MAX_COMBOS_PICKLED_SINGLY:
            return Range._unpacked, (self._notation, pack(self._store))
        return Range._of, (self._store.listed(), self._notation, self._store.hand_size)

    def __str__(self) -> str:
        if self._is_held_so_far:
            return ",".join(
                "".join(map(str, cards_of(combo)))
                + (f"@{100 * weight:.15g}%" if weight < 1 else "")
                for combo, weight in self._store.items()
            )
        if self._store.hand_size > 2:
            return checked_recipe(self._recipe, self._store) or spell_omaha(self._store) or ""
        return ",".join(
            term + suffix
            for combos, suffix in by_weight(self._store.listed())
            for term in spell_holdem(combos)
        )

    def __repr__(self) -> str:
        text: str | None
        if self._store.hand_size > 2:
            text = checked_recipe(self._recipe, self._store) or spell_omaha(self._store, brief=True)
        else:
            text = str(self)
        if text is None:
            return f"<Range of {len(self):,} combos>"
        if len(text) <= _MAX_REPR_LENGTH:
            game = "" if self._notation == "holdem" else f", game={self._notation!r}"
            game += ", syntax='generic'" * self._is_held_so_far
            return f"Range({text!r}{game})"
        return f"<Range of {len(self):,} combos: {text[:_MAX_REPR_LENGTH].rpartition(',')[0]},...>"

    def _repr_html_(self) -> str | None:
        if self._store.hand_size > 2 or self._is_held_so_far:
            return None
        fractions = class_fractions(self._store.listed())

        def cell(hand_class: HandClass) -> tuple[str, str]:
            filled = f"{fractions[hand_class]:.0%}"
            return f"linear-gradient(to top,#7cc47f {filled},#eee {filled})", ""

        share = self.total_weight / comb(52 - game_named(self._notation).lowest_id, 2)
        return html_grid(f"{counted(len(self), 'combo')}, {share:.1%} of hands by weight", cell)


@contextmanager
def _hinting(text: str, game: str, hand_size: int | None = None) -> Iterator[None]:
    """Add to an error about text that the generic syntax would read it, if it would."""
    try:
        yield
    except RangeError as error:
        from .generic import generic_hint

        error.args = (f"{error}{generic_hint(text, game_named(game), hand_size)}",)
        raise


def omaha_hand_size(text: str) -> int:
    """Return how many cards the hands of an Omaha range in our own syntax have."""
    with _hinting(text, "omaha"):
        return omaha_size(text)


def is_held_so_far(hands: Range) -> bool:
    """Say whether a range is of a stud or draw game, whose other cards are still to be dealt."""
    return hands._is_held_so_far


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
    ordering: Ordering | None = None,
    game: str = "omaha",
) -> Range:
    """Read Omaha text as hands of a given size. ``on_doubt`` hears of what tools disagree on."""
    with _hinting(text, game, hand_size):
        store, doubt = read_omaha(text, hand_size, ordering, game)
    if doubt:
        on_doubt(doubt)
    return Range._of_store(store, "omaha", recipe=recipe_of(text))
