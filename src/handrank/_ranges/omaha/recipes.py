"""Follows the text that a range was made from, to spell it again.

No pattern spells a slice such as ``15%``, and with over four cards patterns are slow to find.
A recipe is only a guess, and is empty if there is none. It is printed only if it reads back equal.
"""

from handrank._errors import HandrankError
from handrank._ranges.store import ComboStore
from handrank._support import lazy_pattern

from ..saved import source_of_text
from .terms import omaha_size, read_omaha

_MAX_LENGTH = 1000
_SLICE = lazy_pattern(r"(?:([\d.]+)%-)?([\d.]+)%(6h)?")


def recipe_of(text: str) -> str:
    return " ".join(text.split()) if len(text) <= _MAX_LENGTH else ""


def combine_recipes(first: str, operator: str, second: str) -> str:
    """Guess the text of two ranges that are joined by ``|``, ``-`` or ``&``."""
    if not (first and second):
        return ""
    if operator == "|":
        return recipe_of(f"{first},{second}")
    if operator == "-":
        return recipe_of(",!".join([first, *map(str.strip, second.split(","))]))
    for kept, other in (first, second), (second, first):
        if ends := _SLICE.fullmatch(other):
            low, high, table = ends.groups("")
            above = f",!{low}%{table}" if low else ""
            return recipe_of(f"{kept}{above},!{high}%-100%{table}")
    return ""


def checked_recipe(recipe: str, hands: ComboStore, game: str) -> str:
    """Return the recipe if it spells exactly these hands, and a search would be slow or fail."""
    if not (_SLICE.search(recipe) or (recipe and hands.hand_size > 4)):
        return ""
    try:
        if omaha_size(recipe) != hands.hand_size:  # A term of no weight gives the size.
            recipe = f"{'*' * hands.hand_size}:0, {recipe}"
        read = read_omaha(source_of_text(recipe), hands.hand_size, None, game)
    except HandrankError:
        return ""
    return recipe if read == hands else ""
