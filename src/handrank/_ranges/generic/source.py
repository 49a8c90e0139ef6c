"""An expression's text without its case, spaces and macros, and errors that point back into it."""

from typing import NoReturn

from handrank._errors import RangeError, quote
from handrank._support import lazy_pattern

from ..letters import RANK, position_in, simplified

MAX_LENGTH = 1_000_000

MACROS = {
    "ds": ":xxyy",
    "ss": ":xxyz",
    "np": "!rr",
    "op": ":rron",
    "tp": ":rroo",
    "nt": "!rrr",
    "0g": "akqj-",
    "1g": "(akqt-,akjt-,aqjt-)",
    "2g": "(akq9-,akt9-,ajt9-)",
    "s": ":xx",
    "o": ":xy",
    "b": "[a-j]",
    "m": "[t-7]",
    "z": "[6-2]",
    "l": "[a,2,3,4,5,6,7,8]",
    "n": "[k-9]",
    "f": "[k-j]",
    "r": "[a-t]",
    "w": "[a,2,3,4,5]",
}
# The longer names come first, so that $ss is not $s and a spade.
_PIECE = lazy_pattern(rf"\$({'|'.join(MACROS)})?|[^\s$]+")
_EXCERPT_LENGTH = 40
# Their letters would pass for ranks, suits and variables.
_NAME_OF_HANDS = lazy_pattern(
    r"(?<![0-9a-z$])(?:(?:(?:nut|top|two|over|under|mid)? ?(?:set|pair|flush|straight|low|draw"
    r"|card)|trip|quad|boat|wrap|gutshot|gutter|nut|air|ace|king|queen|jack|ten|broadway|wheel"
    r"|rundown|suited|offsuit|rainbow|blocker|combo|value|bluff|(?:bd)?n?fd|bdsd|oesd|gsd?"
    r"|tp(?:[tgw]k)?|2p(?:air)?|fh|full|high|dry|any|all|none|random)(?:e?s)?)(?![0-9a-z])"
)
_OFFSUIT_CLASS = lazy_pattern(rf"(?<![0-9a-z$\]])({RANK})({RANK})o(?![0-9a-z*\[$])")


class Source:
    """``text`` is what the parser reads. Each of its characters has a place in the original."""

    def __init__(self, original: str) -> None:
        if len(original) > MAX_LENGTH:
            raise RangeError(f"text in the generic syntax is limited to {MAX_LENGTH:,} characters")
        self.original = original
        self.places: list[int] = []
        self.text = ""
        plain, places = simplified(original)
        if name := _NAME_OF_HANDS.search(plain):
            why = "is a name, and this syntax has only cards: write those, with * for any"
            self._fail_at(places[name.start()], f"{quote(name[0])} {why}")
        if name := _OFFSUIT_CLASS.search(plain):
            one, other = name[1].upper(), name[2].upper()
            why = f"write {one}x{other}y for offsuit, or {one}{other}R for a card of a third rank"
            self._fail_at(places[name.start()], why)
        pieces: list[str] = []
        end = 0
        for piece in _PIECE.finditer(plain):
            start, text = piece.start(), piece[0]
            if text == "$":
                names = ", ".join(f"${name if name[1:] else name.upper()}" for name in MACROS)
                self._fail_at(places[start], f"there is no such macro. There are {names}")
            if piece[1]:
                text = MACROS[piece[1]]
            # Lines that lack a comma would otherwise run together, as AA and KK into AAKK.
            on_new_line = pieces and not {"\n", "\r"}.isdisjoint(plain[end:start])
            if on_new_line and pieces[-1][-1] not in ",:!|([{" and text[0] not in ",:!|)]}":
                self._fail_at(places[start], "put a comma between two lines")
            self.places += [places[start]] * len(text) if piece[1] else places[start : piece.end()]
            pieces.append(text)
            end = piece.end()
        self.text = "".join(pieces)

    def is_from_macro(self, at: int) -> bool:
        return self.original[self.places[at]] in "$＄"

    def fail(self, at: int, why: str) -> NoReturn:
        """Raise an error about the character of ``text`` at this index, or about its end."""
        self._fail_at(self.places[at] if at < len(self.places) else len(self.original), why)

    def _fail_at(self, place: int, why: str) -> NoReturn:
        position = position_in(self.original, place)
        start = max(place - _EXCERPT_LENGTH // 2, 0) if len(self.original) > _EXCERPT_LENGTH else 0
        stop = start + _EXCERPT_LENGTH
        excerpt = "..." * (start > 0) + self.original[start:stop]
        excerpt += "..." * (stop < len(self.original))
        raise RangeError(f"cannot read {quote(excerpt)} at {position}: {why}") from None
