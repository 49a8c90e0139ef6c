"""``Condition``: what a hand must have on a board, as in ``"top pair+ or flush draw"``."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from handrank._cards import Card, game_named
from handrank._errors import DealError, GameError, HandrankError, RangeError, quote
from handrank._ranges.store import ComboStore

from ..combos import mask_of
from ..range import Range, store_of
from .names import SHORT_FORMS, vocabulary_of
from .sorter import TEXTURES, HandSorter
from .words import Glossary, Steps, key_of, read_steps

_GAMES = {"holdem": "hold'em and short deck", "omaha": "Omaha", "omaha-hilo": "Omaha hi-lo"}


@dataclass(frozen=True)
class Condition:
    """An expression in the names of ``board_hits``. Raises ``RangeError`` if it cannot be read."""

    text: str
    game: str
    steps: Steps = field(init=False, repr=False, compare=False)
    """What ``read_test`` takes."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", steps_of(self.text, self.game, RangeError))

    def select(self, combos: ComboStore, board: Sequence[Card]) -> ComboStore:
        """Return the combos that meet it on a board, which must block none of them."""
        sorter = HandSorter(game_named(self.game), bytes([card.id for card in board]))
        return sorter.select(combos, self.steps)

    def narrow(self, hands: Range, board: Sequence[Card]) -> Range:
        """Return the combos that meet it on a board of three to five cards. There must be some."""
        rules = game_named(self.game)
        live = store_of(hands).without(mask_of(board) | (1 << rules.lowest_id) - 1)
        if chosen := self.select(live, board):
            return hands._derived(chosen)
        why = ", where there are no draws" if len(board) == 5 and "draw" in self.text else ""
        raise DealError(
            f"no hand meets the condition {quote(self.text)} on {''.join(map(str, board))}{why}"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Condition, (self.text, self.game)


@lru_cache(256)
def steps_of(text: str, game: str, error: type[HandrankError]) -> Steps:
    if not game_named(game).board_cards:
        raise GameError(f"{game} has no board to judge a condition on")
    return read_steps(text, _glossary(game), error)


@cache
def _glossary(game: str) -> Glossary:
    places = vocabulary_of(game).places
    bits = {name: sum(1 << place for place in own) for name, own in places.items()}
    return Glossary(bits, SHORT_FORMS, partial(_where_it_belongs, game))


def _where_it_belongs(game: str, key: str) -> str:
    for other, label in _GAMES.items():
        if key in _glossary(other).names:
            return f"is a name in {label}, and not in {game}"
    if key in map(key_of, TEXTURES):
        return "describes a flop, and not a hand: give it as the flop"
    return ""


@cache
def words_of_conditions() -> frozenset[str]:
    """Return the words by which a condition in any game is told from a range."""
    names = [name for game in _GAMES for name in _glossary(game).bits]
    words = {word for name in names for word in name.rstrip("+").replace("-", " ").split()}
    keys = {key for game in _GAMES for key in _glossary(game).names}
    plain = {word for word in words if len(word) > 3} | {"not"}
    return frozenset(plain | {f"{word}s" for word in plain} | keys | set(map(key_of, TEXTURES)))
