"""Recognises text that is plainly written in the generic syntax, for errors to suggest it."""

from handrank._cards import Game
from handrank._errors import RangeError
from handrank._support import lazy_pattern

from ..letters import RANK
from .matcher import Planner

_MAX_LENGTH = 2_000
_MACRO = lazy_pattern(r"\$[0-9a-z]+")
# What the standard syntax lacks: macros, brackets, intersections, variables and spans of cards.
_ONLY_GENERIC = lazy_pattern(
    rf"[$|]|\[(?![\d./%]+\])|:(?![\d. ]+(?:[,;!]|$))|(?:{RANK}|x)[wyz]|x{RANK}|rr|ron"
    rf"|{RANK}{{3}}[-+]|(?<![0-9a-z])[cdhs]{{2}}"
)
# What it would read as something else: classes, shapes, a wild x, gaps, and words.
_NOT_GENERIC = lazy_pattern(
    rf"(?<![0-9a-z])(?:(?:{RANK}|\*){{2,}}(?:s\**|o|ds|ss|r|x{{2,}})|{RANK}x[so]?)(?![0-9a-z])"
    r"|[befgilmpuv]|[0-9a-z+*] +[0-9a-z*]"
)


def generic_hint(text: str, rules: Game, hand_size: int | None = None) -> str:
    """Return what to add to an error about text, if the generic syntax would read it as meant."""
    lower = text.lower()
    if len(text) > _MAX_LENGTH or _NOT_GENERIC.search(_MACRO.sub("$", lower)):
        return ""
    # Stud and draw games have no other syntax of ranges.
    if rules.board_cards and not _ONLY_GENERIC.search(lower):
        return ""
    try:
        Planner(text, rules, hand_size, None)
    except RangeError:
        return ""
    return '. If this is ProPokerTools\' generic syntax, pass syntax="generic"'
