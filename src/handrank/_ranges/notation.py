"""Reads a range's text: its separators, weights, weighted groups and removals."""

import re
from collections.abc import Callable, Iterable
from math import comb
from typing import NoReturn

from handrank._core.ranges import ComboStore, Draft, Pattern
from handrank._errors import RangeError, quote
from handrank._ranking import RANK_LETTERS, SUIT_LETTERS

from .combos import Weights
from .doubts import Doubts

MAX_TEXT_LENGTH = 5_000_000
# Bounds the time that repeating a wide term can cost: the greater of these two.
_MAX_COMBOS_NAMED, _MAX_TIMES_EVERY_HAND = 10_000_000, 50

# The parts that every game's terms are made of, in lower case.
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
RANK = rf"(?:10|[{RANK_LETTERS.lower()}])"
CARD = rf"{RANK}[{SUIT_LETTERS}]"
RANK_OF = {"10": 8} | {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS)}

# Each replaces one character, so that positions in messages stay true.
_PLAIN_SPELLING = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("♣♧♦♢♥♡❤♠♤‐‑‒–—−‘’“”×", "ccddhhhss------''\"\"x"),
}
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"

_WEIGHT = rf"[-+]?(?:{NUMBER}|inf(?:inity)?|nan)"
_SEPARATORS = re.compile(r"[\s,;'\"{}]*")
_GROUP_START = re.compile(rf"\[(?P<percent>{_WEIGHT})%?\]|(?P<weight>{_WEIGHT})(?P<sign>%?) *\(")
_TAGGED_END = re.compile(rf"\[/({_WEIGHT})%?\]")
_SUFFIX = re.compile(rf"[ \t]*(?P<mark>[:@])[ \t]*(?P<weight>{_WEIGHT})(?P<sign> ?%)?")
_DECIMAL_COMMA = re.compile(r",\d+(?:%|(?=[\s,;'\"})]|$))")
_PERCENT_APART = re.compile(rf"[ \t]+({NUMBER} ?%)(?! *[(-])")
_TERM_END = re.compile(r"[\s,;'\"{}!)\[]|$")
_JOINED_REMOVAL = re.compile(r"[ \t]*!")
_WORD = re.compile(r"[^\s,;]*")

Expand = Callable[[re.Match[str]], Iterable[int] | Pattern]


def read_range(text: str, term: re.Pattern[str], expand: Expand, forms: str) -> Weights:
    """As ``read_store``, for hands of two cards."""
    return read_store(text, term, expand, forms, 2).listed()


def read_store(
    text: str,
    term: re.Pattern[str],
    expand: Expand,
    forms: str,
    hand_size: int,
    doubts: Doubts | None = None,
) -> ComboStore:
    """``term`` matches one term in lower case, and ``expand`` gives its combos.

    ``forms`` says what a term may be, for the error when there is none. ``doubts`` is told of
    the forms that have a second meaning in Omaha.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise RangeError(f"a range's text is limited to {MAX_TEXT_LENGTH:,} characters")
    return _Reader(text, term, expand, forms, hand_size, doubts).read()


class _Reader:
    def __init__(
        self,
        text: str,
        term: re.Pattern[str],
        expand: Expand,
        forms: str,
        hand_size: int,
        doubts: Doubts | None,
    ) -> None:
        self.original, self.term, self.expand, self.forms = text, term, expand, forms
        self.text, self.places = _without_list_brackets(text)
        self.at = self.named = 0
        self.draft = Draft(hand_size)
        self.every_hand = comb(52, hand_size)
        self.max_named = max(_MAX_COMBOS_NAMED, _MAX_TIMES_EVERY_HAND * self.every_hand)
        self.doubts, self.removal_is_joined = doubts, False
        # An error must not advise a spelling that warns.
        self.percent_mark = "@" if doubts else ":"

    def read(self) -> ComboStore:
        while self.skip_separators():
            if opening := self.group_start():
                self.read_group(opening)
            else:
                self.read_term(None)
        return self.draft.to_store()

    def group_start(self) -> re.Match[str] | None:
        """Match the opening of a weighted group, which MonkerSolver's ``98(76)`` is not."""
        opening = _GROUP_START.match(self.text, self.at)
        term = opening and self.term.match(self.text, self.at)
        return None if term and term.lastgroup == "monker" else opening

    def skip_separators(self) -> bool:
        self.at = _end_of(_SEPARATORS, self.text, self.at)
        return self.at < len(self.text)

    def read_group(self, opening: re.Match[str]) -> None:
        tagged = opening["percent"]
        number = tagged or opening["weight"]
        weight = self.weight(number, bool(tagged or opening["sign"]), self.at, f"{number}%(...)")
        self.at = opening.end()
        while self.skip_separators():
            if not tagged and self.text[self.at] == ")":
                self.at += 1
                return
            if tagged and (closing := _TAGGED_END.match(self.text, self.at)):
                if float(closing[1]) != float(tagged):
                    self.fail(self.at, f"it should be [/{tagged}]")
                self.at = closing.end()
                return
            if self.group_start():
                self.fail(self.at, "one weighted group cannot hold another")
            self.read_term(weight)
        self.fail(opening.start(), "the group is never closed")

    def read_term(self, group_weight: float | None) -> None:
        start = self.at
        removing = self.text[start] == "!"
        term = self.term.match(self.text, _end_of(_SEPARATORS, self.text, start + removing))
        if not term:
            self.fail(start, f"it is not {self.forms}")
        suffix = _SUFFIX.match(self.text, term.end())
        self.at = (suffix or term).end()
        if not _TERM_END.match(self.text, self.at):
            self.fail(start, f"it is not {self.forms}")

        weight = 1.0 if group_weight is None else group_weight
        if suffix and (removing or group_weight is not None):
            self.fail(start, "a removal or a term in a weighted group cannot have its own weight")
        self.refuse_stray_numbers(term, suffix)
        if suffix:
            weight = self.suffix_weight(term, suffix)
        if removing and not self.named:
            self.fail(start, "there is nothing before it to remove it from; start with 'random'")
        try:
            combos = self.expand(term)
        except RangeError as error:
            self.fail(start, str(error))
        if self.doubts:
            self.note_removals(self.doubts, start, combos, removing, weight)
        self.named += self.draft.put(combos, 0.0 if removing else weight)
        if self.named > self.max_named:
            self.fail(start, f"the text names over {self.max_named:,} combos, with repeats")

    def note_removals(
        self,
        doubts: Doubts,
        start: int,
        combos: Iterable[int] | Pattern,
        removing: bool,
        weight: float,
    ) -> None:
        joined = removing and self.removal_is_joined
        followed = bool(_JOINED_REMOVAL.match(self.text, self.at))
        if joined or followed:  # These go through every hand's bit several times.
            self.named += self.every_hand // 8
        if joined:
            doubts.joined_removal(self.as_written(start, self.at), combos, self.draft)
        elif removing or not weight:
            doubts.plain_removal(combos)
        if followed and not removing:
            doubts.term_before_removal(self.as_written(start, self.at), combos, self.draft)
        self.removal_is_joined = followed and (joined or not removing)

    def suffix_weight(self, term: re.Match[str], suffix: re.Match[str]) -> float:
        number, hand = suffix["weight"], self.as_written(term.start(), term.end())
        as_percent = f"{hand}{self.percent_mark}{number}%"
        if suffix["mark"] == "@" and not suffix["sign"] and 0 < float(number) < 1:
            self.fail(term.start(), f"@ takes a percentage. Write {hand}:{number} or {as_percent}")
        percent = bool(suffix["sign"]) or suffix["mark"] == "@"
        weight = self.weight(number, percent, term.start(), as_percent)
        if self.doubts and suffix["sign"] and suffix["mark"] == ":":
            self.doubts.percent_weight(hand, number, weight)
        return weight

    def refuse_stray_numbers(self, term: re.Match[str], suffix: re.Match[str] | None) -> None:
        """A decimal comma, or a percentage with no colon, would read as a term of its own."""
        decimals = _DECIMAL_COMMA.match(self.text, self.at)
        last = suffix["weight"] if suffix else term[0]
        if decimals and last.isdigit() and self.text[self.at - 1].isdigit():
            could_go_on = suffix and (last == "0" or suffix["mark"] == "@")
            if could_go_on or decimals[0].endswith("%"):
                spelled = f"{self.as_written(term.start(), self.at)}.{decimals[0][1:]}"
                self.fail(term.start(), f"write {spelled}, or put a space after the comma")
        apart = _PERCENT_APART.match(self.text, self.at)
        if apart and not suffix and not term[0].endswith("%"):
            hand = self.as_written(term.start(), term.end())
            weighted = f"{hand}{self.percent_mark}{apart[1]}"
            self.fail(term.start(), f"write {weighted} for a weight, or put a comma between")

    def weight(self, number: str, percent: bool, start: int, as_percent: str) -> float:
        value = float(number)
        if not 0 <= value <= 100:
            self.fail(start, f"a weight runs from 0 to 1, or 0% to 100%, so cannot be {number}")
        if value <= 1 and not percent:
            return value
        # Moving the decimal point is exact, where dividing by 100 would round.
        mantissa, _, exponent = f"{value!r}".partition("e")
        hundredth = float(f"{mantissa}e{int(exponent or 0) - 2}")
        if not percent:
            as_fraction = as_percent.replace(f"{number}%", repr(hundredth)).replace("@", ":")
            self.fail(start, f"a weight runs from 0 to 1. Write {as_percent} or {as_fraction}")
        return hundredth

    def as_written(self, start: int, stop: int) -> str:
        return self.original[self.places[start] : self.places[max(start, stop - 1)] + 1]

    def fail(self, start: int, why: str) -> NoReturn:
        word = self.as_written(start, max(self.at, _end_of(_WORD, self.text, start)))
        place = self.places[start]
        line = self.original.count("\n", 0, place)
        column = place - self.original.rfind("\n", 0, place)
        position = f"line {line + 1}, position {column}" if line else f"position {column}"
        raise RangeError(f"cannot read {quote(word)} at {position}: {why}") from None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def simplified(text: str) -> tuple[str, range | list[int]]:
    """The text in lower-case ASCII where it can be, and each character's place in the original."""
    places: range | list[int] = range(len(text))
    if not text.isascii():
        places = [place for place in places if text[place] not in _INVISIBLE]
        letters = (text[place].translate(_PLAIN_SPELLING) for place in places)
        text = "".join(c if c.isascii() else " " if c.isspace() else "~" for c in letters)
    return text.lower(), places


def _without_list_brackets(text: str) -> tuple[str, range | list[int]]:
    text, places = simplified(text)
    trimmed = text.strip()
    # A pasted list, but not a [50]weighted[/50] group.
    if trimmed[:1] + trimmed[-1:] == "[]" and "[" not in trimmed[1:]:
        text = text.replace("[", " ").replace("]", " ")
    return text, places
