"""``Range``: an immutable weighted set of starting hands, and its algebra."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, TypeVar, final

from handrank._cards import GAMES, Card, Cards, game_named, parse_cards, salvage_cards
from handrank._errors import CardCountError, GameError, RangeError, naming, quote
from handrank._ranges.store import ComboStore, pack, unpack
from handrank._support import public

from .arrays import rows_of, scaled_by_combo, store_from_rows, store_from_weights, two_card_weights
from .combos import Weights, cards_of, mask_of
from .omaha import MIN_CARDS, Ordering, combine_recipes, recipe_of
from .printing import range_grid, range_repr, range_text
from .reading import Reading, checked_hole_cards, checked_reading, omaha_hand_size, read_source
from .saved import source_of_file, source_of_text, table_of_mapping

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_MAX_COMBOS_PICKLED_SINGLY = 256

Prepared = TypeVar("Prepared")


@public("handrank")
@final
class Range:
    """An immutable set of starting hands, each with a weight above 0 and up to 1.

    >>> hands = Range("QQ+, AKs:0.5")
    >>> len(hands), hands.weight("AsKs")
    (22, 0.5)

    ``len``, ``in`` and iteration see the combos. ``|``, ``&`` and ``-`` combine ranges, ``*``
    multiplies the weights, and ``str`` gives the range as text.

    In place of text it takes a dict of weights by hand, or the ``Path`` of a file of text, CSV,
    JSON or MonkerSolver's ``.rng``.

    - ``game`` chooses the notation: hold'em, short deck or Omaha.
    - ``plus`` settles what ``T9s+`` means: ``"kicker"`` (T9s alone) or ``"connectors"``.
    - ``syntax="generic"`` reads ProPokerTools' language, which also serves stud and draw games.
    - ``hole_cards`` is the size of a hand, where the game allows several.
    - ``ordering`` lists classes, best first, or names a file of them. Slices such as ``15%`` then
      follow it in place of the built-in order. In hold'em it may also be ``"pokerstove"``.

    Raises ``RangeError``, quoting the token, for any text that it does not understand or that
    could mean two things.
    """

    __slots__ = ("_prepared", "_reading", "_recipe", "_store")
    _prepared: Any
    """What the sampler made from the store. It is unset until then, and is never pickled."""
    _reading: Reading
    _recipe: str
    """Omaha text that may spell it."""
    _store: ComboStore

    # So that an array or a Series times a range comes to __rmul__ whole.
    __array_ufunc__ = None
    __pandas_priority__ = 5000

    def __new__(
        cls,
        text: str | Range | os.PathLike[str] | Mapping[Any, Any] = "",
        *,
        game: str = "holdem",
        plus: Literal["kicker", "connectors"] | None = None,
        syntax: Literal["standard", "generic"] = "standard",
        hole_cards: int | None = None,
        ordering: Ordering | None = None,
    ) -> Range:
        rules = game_named(game)
        reading = checked_reading(rules, syntax, plus, ordering)
        if hole_cards is not None:
            hole_cards = checked_hole_cards(hole_cards, rules)
        elif rules.two_must_play and rules.hole_cards == rules.max_hole_cards:  # as in plo5
            hole_cards = rules.hole_cards
        if isinstance(text, str):
            store = read_source(source_of_text(text), rules, reading, hole_cards)
            has_recipe = rules.two_must_play and syntax == "standard"
            return cls._of_store(store, reading, recipe_of(text) if has_recipe else "")
        if isinstance(text, Range):
            if text and hole_cards not in (None, size := text._store.hand_size):
                raise CardCountError(f"the range has hands of {size} cards, not {hole_cards}")
            # Hold'em is the default, so asks for no change.
            return text if rules.name in ("holdem", text._game) else text._as(reading)
        if isinstance(text, os.PathLike):
            with naming(path := os.path.expanduser(os.fsdecode(text))):
                store = read_source(source_of_file(path), rules, reading, hole_cards)
        elif hasattr(text, "items"):
            store = read_source(table_of_mapping(text), rules, reading, hole_cards)
        else:
            raise TypeError(
                f"a range is text such as 'QQ+,AKs', a dict or a Path, not {quote(text)}"
            )
        return cls._of_store(store, reading)

    @classmethod
    def _of(cls, weights: Weights, game: str = "", size: int = 0) -> Range:
        """Make a range of these weights. Stored pickles call this, some with the weights alone."""
        size = size or next(iter(weights), 0).bit_count() or 2
        game = game or ("omaha" if size > 2 else "holdem")
        return cls._of_store(ComboStore(weights, size), Reading(game))

    @classmethod
    def _unpacked(cls, game: str, packed: tuple[int, bytes, bytes, bytes]) -> Range:
        """Stored pickles call this."""
        return cls._of_store(unpack(*packed), Reading(game))

    @classmethod
    def _in_syntax(
        cls,
        hands: Range,
        syntax: str,
        plus: str | None = None,
        ordering: tuple[str, ...] | None = None,
        recipe: str = "",
    ) -> Range:
        """Stored pickles call this."""
        return cls._of_store(hands._store, Reading(hands._game, syntax, plus, ordering), recipe)

    @classmethod
    def _of_store(cls, store: ComboStore, reading: Reading, recipe: str = "") -> Range:
        made = object.__new__(cls)
        object.__setattr__(made, "_reading", reading)
        object.__setattr__(made, "_recipe", recipe)
        object.__setattr__(made, "_store", store)
        return made

    def _derived(self, store: ComboStore, recipe: str = "", game: str = "") -> Range:
        """Make a range that reads text as this one does."""
        reading = self._reading if game in ("", self._game) else self._reading._replace(game=game)
        return self._of_store(store, reading, recipe)

    @property
    def _game(self) -> str:
        return self._reading.game

    @property
    def _is_held_so_far(self) -> bool:
        """Whether it is of a stud or draw game, which only the generic syntax can spell."""
        return not game_named(self._game).board_cards

    @property
    def _is_omaha(self) -> bool:
        return game_named(self._game).two_must_play

    def _as(self, reading: Reading) -> Range:
        """Return the same combos in another game, which must be able to deal them."""
        rules = game_named(reading.game)
        if not self:
            return self._of_store(read_source("", rules, reading, None), reading)
        if rules.name not in games_of(self):
            raise GameError(
                f"a range of {self._store.hand_size}-card hands of {self._game} "
                f"is not one of {rules.name}"
            )
        if rules.lowest_id:
            rules.check_cards({card for combo in self for card in combo})
        return self._derived(self._store, self._recipe, rules.name)

    def _alike(self, other: Range | str) -> Range:
        """Return the other operand as a range, reading text as the same kind as this one."""
        size = self._store.hand_size
        if isinstance(other, str):
            game, syntax, plus, ordering = self._reading
            syntax = "generic" if self._is_held_so_far else syntax
            if not self and self._is_omaha and syntax == "standard":
                size = max(size, omaha_hand_size(other))
            options: Any = {"syntax": syntax, "plus": plus, "ordering": ordering}
            return Range(other, game=game, hole_cards=size, **options)
        if self and other and size != other._store.hand_size:
            raise RangeError(
                f"one range has hands of {size} cards, the other {other._store.hand_size}"
            )
        return other

    def _game_shared_with(self, other: Range) -> str:
        for one, another in (self, other), (other, self):
            if one._game in games_of(another):
                return one._game
        raise GameError(f"one range is of {self._game}, and the other of {other._game}")

    @classmethod
    def from_weights(cls, weights: Iterable[float]) -> Range:
        """Build a range from 1326 weights in PioSOLVER's order: 2d2c, 2h2c, 2h2d, 2s2c, ..."""
        return cls._of_store(store_from_weights(weights), Reading("holdem"))

    @classmethod
    def from_hands(cls, hands: Any, weights: Any = None, *, game: str = "holdem") -> Range:
        """Build a range from an ``(n, k)`` array or a list of hands, as ``card_ids`` reads them.

        Each hand may have a weight from 0 to 1. Where a hand comes twice, its later weight stands.
        """
        from handrank._cards.columns import card_ids

        reading, rules, ids = cls(game=game)._reading, game_named(game), card_ids(hands)
        if len(ids) or ids.shape[1]:
            checked_hole_cards(ids.shape[1], rules)
        return cls._of_store(store_from_rows(ids, weights, rules), reading)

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
        """Return the range without the combos that hold any of these cards."""
        blocked = mask_of(parse_cards(cards))
        recipe = self._recipe and combine_recipes(
            self._recipe, "-", ",".join(map(str, cards_of(blocked)))
        )
        return self._derived(self._store.without(blocked), recipe)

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
        if self._reading.syntax == "generic":
            return bool(faults or unknown) or "," in text or len(cards) < self._store.hand_size
        part_hand = unknown > 0 or 0 < len(cards) < MIN_CARDS
        return bool(faults) or (part_hand and self._is_omaha)

    def __or__(self, other: Range | str) -> Range:
        """The combos of either, each at the greater weight."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        if not other:
            return self
        if not self:
            return other
        game = self._game_shared_with(other)
        if self._game != other._game and game_named(game).lowest_id:
            game_named(game).check_cards({card for combo in (*self, *other) for card in combo})
        recipe = combine_recipes(self._recipe, "|", other._recipe)
        return self._derived(self._store.union(other._store), recipe, game)

    def __and__(self, other: Range | str) -> Range:
        """The combos of both, each at the lesser weight."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        recipe = combine_recipes(self._recipe, "&", other._recipe)
        game = self._game_shared_with(other) if self and other else self._game
        return self._derived(self._store.intersection(other._store), recipe, game)

    def __sub__(self, other: Range | str) -> Range:
        """Take the other's weights away; a combo left with none is dropped."""
        if not isinstance(other, Range | str):
            return NotImplemented
        other = self._alike(other)
        recipe = combine_recipes(self._recipe, "-", other._recipe)
        return self._derived(self._store.difference(other._store), recipe)

    def __ror__(self, other: str) -> Range:
        return self._alike(other) | self if isinstance(other, str) else NotImplemented

    def __rand__(self, other: str) -> Range:
        return self._alike(other) & self if isinstance(other, str) else NotImplemented

    def __rsub__(self, other: str) -> Range:
        return self._alike(other) - self if isinstance(other, str) else NotImplemented

    def __mul__(self, factor: float | ArrayLike | Range) -> Range:
        """Multiply the weights by a number, by another range's, or each by its own factor.

        Factors are 1326 numbers in ``to_weights``'s order. Raises ``RangeError`` if a weight would
        pass 1.
        """
        if isinstance(factor, Range | str):
            other = self._alike(factor)
            game = self._game_shared_with(other) if self and other else self._game
            return self._derived(self._store.product(other._store), game=game)
        if isinstance(factor, Real):
            return self._scaled(factor)
        if isinstance(factor, list | tuple) or hasattr(factor, "__array__"):
            return self._derived(scaled_by_combo(self._store, factor))
        return NotImplemented

    __rmul__ = __mul__

    def _scaled(self, factor: Any) -> Range:
        heaviest = 1 if factor <= 1 else self._store.heaviest
        if not (factor >= 0 and heaviest * factor <= 1):
            raise RangeError(
                f"a weight runs from 0 to 1, so these cannot be scaled by {quote(factor)}"
            )
        return self._derived(self._store.scaled(float(factor)))

    def normalized(self) -> Range:
        """Return the range with its weights scaled so that the greatest is 1.

        >>> Range("AA:0.5, KK:0.25").normalized()
        Range('AA,KK:0.5')
        """
        return self._derived(self._store.normalized())

    def __eq__(self, other: object) -> bool:
        return self._store == other._store if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._store)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Range is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Range is immutable")

    def __copy__(self) -> Range:
        return self

    def __deepcopy__(self, memo: object) -> Range:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        plain = Reading(self._game)
        if self._reading != plain or self._recipe:
            hands = self._of_store(self._store, plain)
            return Range._in_syntax, (hands, *self._reading[1:], self._recipe)
        if len(self) > _MAX_COMBOS_PICKLED_SINGLY:
            return Range._unpacked, (self._game, pack(self._store))
        return Range._of, (self._store.listed(), self._game, self._store.hand_size)

    def __str__(self) -> str:
        return range_text(self._store, self._game, self._recipe)

    def __repr__(self) -> str:
        return range_repr(self._store, self._game, self._recipe)

    def _repr_html_(self) -> str | None:
        return range_grid(self._store, self._game)


def games_of(hands: Range) -> tuple[str, ...]:
    """Return the names of the games in which a range may be played, its own first."""
    return _games_like(hands._game, hands._store.hand_size)


@cache
def _games_like(game: str, hand_size: int) -> tuple[str, ...]:
    # Hold'em is the default, so its ranges also serve a short deck, which lacks some of the hands.
    own = game_named(game)
    return game, *(
        other.name
        for other in GAMES.values()
        if other is not own
        and (other.board_cards, other.two_must_play) == (own.board_cards, own.two_must_play)
        and other.lowest_id >= own.lowest_id
        and other.max_hole_cards >= hand_size
    )


def hands_holding(cards: Iterable[Card], game: str, hand_size: int) -> Range:
    """Return the range of all the hands that hold these cards."""
    text = "".join(map(str, cards)) or "*"
    every = Range(text, game=game, syntax="generic", hole_cards=hand_size)
    return Range._of_store(every._store, Reading(every._game))


def store_of(hands: Range) -> ComboStore:
    """Return a range's combos, for the parts of handrank that compute with them."""
    return hands._store


def prepared_from(hands: Range, prepare: Callable[[ComboStore], Prepared]) -> Prepared:
    """Return what the sampler prepares from a range's combos, which the range then keeps."""
    if not hasattr(hands, "_prepared"):
        object.__setattr__(hands, "_prepared", prepare(hands._store))
    prepared: Prepared = hands._prepared
    return prepared
