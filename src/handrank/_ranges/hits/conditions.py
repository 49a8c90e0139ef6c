"""``Condition``: what a hand must have on a board, as in ``"top pair+ or flush draw"``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import Literal

from handrank._cards import Card, Game, game_named
from handrank._errors import CardCountError, DealError, GameError, HandrankError, RangeError, quote
from handrank._ranges.store import ComboStore

from ..combos import mask_of
from ..range import Range, store_of
from ..with_clause import Conditioned, split_condition
from .names import INSTEAD, SHORT_FORMS, vocabulary_of
from .sorter import TEXTURES, HandSorter
from .words import Glossary, Steps, key_of, read_steps

_MAX_LENGTH_SEARCHED = 200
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

    def met_by(self, hands: Range, board: Sequence[Card]) -> Range:
        """Return the combos of a range that a board leaves and that meet it there, if any do."""
        if not board:
            raise RangeError(f"the condition {quote(self.text)} needs a board to be judged on")
        if len(board) < 3:
            raise CardCountError(
                f"the condition {quote(self.text)} needs a board of 3 to 5 cards, not {len(board)}"
            )
        not_in_deck = (1 << game_named(self.game).lowest_id) - 1
        live = store_of(hands).without(mask_of(board) | not_in_deck)
        return hands._derived(self.select(live, board))

    def narrow(self, hands: Range, board: Sequence[Card]) -> Range:
        """As ``met_by``, but raise ``DealError`` if none does."""
        if chosen := self.met_by(hands, board):
            return chosen
        why = ", where there are no draws" if len(board) == 5 and self._names_a_draw() else ""
        raise DealError(
            f"no hand meets the condition {quote(self.text)} on {''.join(map(str, board))}{why}"
        )

    def _names_a_draw(self) -> bool:
        bits = _glossary(self.game).bits
        draws = [bits[name] for name in vocabulary_of(self.game).tables["draws"]]
        return "draw" in self.text or any(step[0] & draw for step in self.steps for draw in draws)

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
    for word, spelling in INSTEAD.items():
        if key.removesuffix("s") == key_of(word):
            return f"is not a known name: write {spelling}"
    return ""


def has_word_of_a_condition(text: str) -> bool:
    """Say whether any word is, or is nearly, one of a condition's in some game."""
    words = re.findall("[a-z0-9]+", text[:_MAX_LENGTH_SEARCHED].lower())
    if not _known_words().isdisjoint(words):
        return True
    from difflib import get_close_matches

    spelt = (word for word in words if word.isalpha() and len(word) > 3)
    return any(get_close_matches(word, _known_words(), 1, 0.85) for word in spelt)


@cache
def _known_words() -> frozenset[str]:
    names = [name for game in _GAMES for name in _glossary(game).bits]
    words = {word for name in names for word in re.findall("[a-z]{3,}", name)} - {"and", "hand"}
    keys = {key for game in _GAMES for key in _glossary(game).names}
    return frozenset(words | keys | set(map(key_of, TEXTURES)))


def read_conditioned(
    hands: str | Range | Conditioned, rules: Game, syntax: Literal["standard", "generic"]
) -> tuple[Range, Condition | None]:
    """Read a range that may have a ``with``."""
    text = None
    if isinstance(hands, str):
        hands, text = split_condition(hands)
    elif isinstance(hands, Conditioned):
        text, hands = hands.condition, hands.hands
    condition = None if text is None else Condition(text, rules.name)
    return Range(hands, game=rules.spelling, syntax=syntax), condition


def range_on_board(hands: str, board: Sequence[Card], rules: Game) -> Range:
    """Read a range, and judge any ``with`` on a board."""
    whole, condition = read_conditioned(hands, rules, "standard")
    return condition.narrow(whole, board) if condition else whole
