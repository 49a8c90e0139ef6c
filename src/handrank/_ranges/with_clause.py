"""Divides a player's text at ``with``, into the hands and the condition on them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .range import Range

_WITH = re.compile(r"(?<![a-z])with(?![a-z])", re.IGNORECASE)
_WORDS = re.compile(r"[\w\s()+,&|!/-]+")
# Every name has one of these letters, and no card has.
_LETTER_OF_A_NAME = re.compile("[befgilpuv]", re.IGNORECASE)
_HAND_FIRST = re.compile(r"[\s(]*(?:[2-9TJQKA][cdhsox]?){2,}\b", re.IGNORECASE)
_HAND_ON_A_LINE = re.compile(r"[\r\n]\W*(?:[2-9TJQKA][cdhs]?){2}", re.IGNORECASE)


class Conditioned:
    """A range that has been read already, and the text after its ``with``."""

    def __init__(self, hands: Range, condition: str) -> None:
        self.hands, self.condition = hands, condition


def split_at_with(text: str) -> tuple[str, str | None]:
    """Return the text before ``with`` and the text after it, which is None if there is none."""
    # Quoted text is a label in a range's JSON or CSV.
    found = _WITH.search(text, max(text.rfind('"'), 0)) if "with" in text.lower() else None
    if not found or _HAND_ON_A_LINE.search(text, found.end()):
        return text, None
    return text[: found.start()].strip(), text[found.end() :].strip()


def split_condition(text: str) -> tuple[str, str | None]:
    """Return a player's hands and condition. A condition alone is one on a random hand."""
    hands, condition = split_at_with(text)
    if condition is not None:
        return hands or "random", condition
    if _WORDS.fullmatch(text) and not _HAND_FIRST.match(text) and _has_names(text):
        return "random", text.strip()
    return text, None


def condition_hint(text: str) -> str:
    """Return what to add to an error about a range, if its text has names of classes in it."""
    if not _has_names(text):
        return ""
    return ". A condition follows the word 'with', as in 'QQ+ with set', where there is a board"


def _has_names(text: str) -> bool:
    """Say whether it has words of a condition, other than in a table's heading."""
    if not _LETTER_OF_A_NAME.search(text) or _HAND_ON_A_LINE.search(text):
        return False
    from .hits import has_word_of_a_condition

    return has_word_of_a_condition(text)
