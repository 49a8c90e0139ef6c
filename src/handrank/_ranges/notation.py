"""The reader of the standard syntax: separators, weights, weighted groups and removals."""

import re
from collections.abc import Callable, Iterable
from math import comb
from typing import NamedTuple, NoReturn

from handrank._errors import RangeError, quote
from handrank._ranges.store import ComboStore, Draft, Pattern, put_plain_terms
from handrank._support import lazy_pattern

from .letters import NUMBER, hundredth, position_in, simplified
from .saved import Table

MAX_TEXT_LENGTH = 10_000_000
# Bounds the time that repeating a wide term can cost: the greater of these two.
_MAX_COMBOS_NAMED, _MAX_TIMES_EVERY_HAND = 10_000_000, 50
_MAX_NAMED = [max(_MAX_COMBOS_NAMED, _MAX_TIMES_EVERY_HAND * comb(52, size)) for size in range(7)]

_WEIGHT = rf"[-+]?(?:{NUMBER}|inf(?:inity)?|nan)"
_SEPARATORS = lazy_pattern(r"[\s,;'\"{}]*")
_GROUP_START = lazy_pattern(rf"\[(?P<percent>{_WEIGHT})%?\]|(?P<weight>{_WEIGHT})(?P<sign>%?) *\(")
_TAGGED_END = lazy_pattern(rf"\[/({_WEIGHT})%?\]")
_PREFIX = lazy_pattern(rf"({NUMBER})(%?)[ \t]*:[ \t]*")
_SUFFIX = lazy_pattern(rf"['\"]?[ \t]*(?P<mark>[:@])[ \t]*(?P<weight>{_WEIGHT})(?P<sign> ?%)?")
_DECIMAL_COMMA = lazy_pattern(r",\d+(?:%|(?=[\s,;'\"})]|$))")
_PERCENT_APART = lazy_pattern(rf"[ \t]+({NUMBER} ?%)(?! *[(-])")
_TERM_END = lazy_pattern(r"[\s,;'\"{}!)\[]|$")
_JOINED_REMOVAL = lazy_pattern(r"[ \t]*!")
_WORD = lazy_pattern(r"[^\s,;]*")

Combos = Iterable[int] | Pattern
PlainCombos = tuple[int, ...] | ComboStore


class Notation(NamedTuple):
    """The terms of one game."""

    term: re.Pattern[str]
    """Matches one term, in lower case."""
    expand: Callable[[re.Match[str]], Combos]
    look_up: Callable[[str], PlainCombos]
    """Gives the combos of a word as written, if it is a common term that needs no context."""
    forms: str
    """What a term may be, for the error when there is none."""
    hand_size: int
    """It is 1 while Omaha text is only being measured."""
    is_omaha: bool = False


def read_store(source: str | Table, notation: Notation) -> ComboStore:
    """Return the hands that a text or a table names. Of two weights, the later stands."""
    draft = Draft(notation.hand_size)
    if isinstance(source, Table):
        _put_rows(source, notation, draft)
    elif len(source) > MAX_TEXT_LENGTH:
        raise RangeError(f"a range's text is limited to {MAX_TEXT_LENGTH:,} characters")
    else:
        at, named = put_plain_terms(draft, source, notation.look_up, _MAX_COMBOS_NAMED)
        if at < len(source):
            _Reader(source, notation, draft, named).read(at)
    return draft.to_store()


def _put_rows(table: Table, notation: Notation, draft: Draft) -> None:
    look_up, limit, named = notation.look_up, _MAX_NAMED[notation.hand_size], 0
    for row, (hands, weight) in enumerate(zip(table.hands, table.weights, strict=True)):
        try:
            if named < limit and (combos := look_up(hands)):
                named += draft.put(combos, weight)
            else:
                named = _Reader(hands, notation, draft, named).read_cell(weight)
        except RangeError as error:
            raise RangeError(f"{table.place(row)}: {error}") from None


class _Reader:
    def __init__(self, text: str, notation: Notation, draft: Draft, named: int) -> None:
        self.original, self.notation, self.draft, self.named = text, notation, draft, named
        self.text, self.places = _without_list_brackets(text)
        self.at = 0
        self.prefixed: float | None = None
        # In Omaha, the term that removals are joined to, and the hands that came before it.
        self.joined_to: tuple[str, ComboStore] | None = None
        self.percent_mark = "@" if notation.is_omaha else ":"

    def read(self, start: int) -> None:
        self.at = start  # What comes before it is ASCII, so it has not moved.
        while self.skip_separators():
            if prefix := self.prefix():
                self.read_prefix(prefix)
            elif opening := self.group_start():
                self.read_group(opening)
            else:
                self.read_term(self.prefixed)

    def read_cell(self, weight: float) -> int:
        """Read terms that all have one weight. Return how many combos have been named by now."""
        if not self.skip_separators():
            raise RangeError("a weight has no hand")
        while self.skip_separators():
            self.read_term(weight)
        return self.named

    def skip_separators(self) -> bool:
        start, self.at = self.at, _end_of(_SEPARATORS, self.text, self.at)
        if self.prefixed is not None and "}" in self.text[start : self.at]:
            self.prefixed = None
        return self.at < len(self.text)

    def prefix(self) -> re.Match[str] | None:
        """Match Equilab's ``50:`` before a term, which the class and weight ``22:0.5`` is not."""
        prefix = None if self.notation.is_omaha else _PREFIX.match(self.text, self.at)
        term = prefix and self.notation.term.match(self.text, prefix.end())
        if not term or term["stop"] or not _TERM_END.match(self.text, term.end()):
            return None
        # 99:75 could also be a pair at 75%, except among weights such as Equilab writes.
        is_equilab = self.prefixed is not None or self.text[: self.at].strip() == "{"
        return prefix if not term[0].isdigit() or is_equilab else None

    def read_prefix(self, prefix: re.Match[str]) -> None:
        number = prefix[1]
        if self.prefixed is None and not prefix[2] and 0 < float(number) <= 1:
            spellings = f"{number}%: or {100 * float(number):g}%:"
            self.fail(self.at, f"a weight before a colon is a percentage. Write {spellings}")
        self.prefixed = self.weight(number, True, self.at, "")
        self.at = prefix.end()
        self.read_term(self.prefixed)

    def group_start(self) -> re.Match[str] | None:
        """Match the opening of a weighted group, which MonkerSolver's ``98(76)`` is not."""
        opening = _GROUP_START.match(self.text, self.at)
        term = opening and self.notation.term.match(self.text, self.at)
        return None if term and term.lastgroup == "monker" else opening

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
        term = self.notation.term.match(
            self.text, _end_of(_SEPARATORS, self.text, start + removing)
        )
        if not term:
            self.fail(start, f"it is not {self.notation.forms}")
        suffix = _SUFFIX.match(self.text, term.end())
        self.at = (suffix or term).end()
        if not _TERM_END.match(self.text, self.at):
            self.fail(start, f"it is not {self.notation.forms}")

        weight = 1.0 if group_weight is None else group_weight
        if suffix and (removing or group_weight is not None):
            self.fail(start, "a removal or a term in a weighted group cannot have its own weight")
        self.refuse_stray_numbers(term, suffix)
        if suffix:
            weight = self.suffix_weight(term, suffix)
        if removing and not self.named:
            self.fail(start, "there is nothing before it to remove it from; start with 'random'")
        try:
            combos = self.notation.expand(term)
        except RangeError as error:
            self.fail(start, str(error))
        if self.notation.hand_size > 2:
            self.check_joined_removal(start, combos, removing)
            if suffix and suffix["sign"] and suffix["mark"] == ":" and 0 < weight < 1:
                self.check_percent_after_colon(term, suffix, combos, weight)
        self.named += self.draft.put(combos, 0.0 if removing else weight)
        if self.named > (limit := _MAX_NAMED[self.notation.hand_size]):
            self.fail(start, f"the text names over {limit:,} combos, with repeats")

    def check_joined_removal(self, start: int, combos: Combos, removing: bool) -> None:
        """In ProPokerTools, a removal with no comma before it takes only from one term."""
        if removing and self.joined_to:
            self.named += comb(52, self.notation.hand_size) // 8  # It visits every hand's bit.
            term, earlier = self.joined_to
            removed = Draft(self.notation.hand_size)
            removed.put(combos)
            if removed.to_store().intersection(earlier):
                removal = self.as_written(start, self.at)
                self.fail(
                    start,
                    f"it could remove hands from every term before it, or only from {term}. "
                    f"For every term, write {term},{removal}; for that one alone, start the range "
                    f"with {term}{removal}",
                )
        if not _JOINED_REMOVAL.match(self.text, self.at):
            self.joined_to = None
        elif not removing:
            self.joined_to = self.as_written(start, self.at), self.draft.to_store(False)

    def check_percent_after_colon(
        self, term: re.Match[str], suffix: re.Match[str], combos: Combos, weight: float
    ) -> None:
        """In ProPokerTools it is a slice, though nobody asks for a slice of a single hand."""
        if not (isinstance(combos, list) and len(combos) == 1):
            hand, percent = self.as_written(term.start(), term.end()), suffix["weight"]
            self.fail(
                term.start(),
                f"it could be a weight, or those hands that are among the best {percent}%. "
                f"Write {hand}:{weight!r} for the weight, or {hand},!{percent}%-100% for the hands",
            )

    def suffix_weight(self, term: re.Match[str], suffix: re.Match[str]) -> float:
        number, hand = suffix["weight"], self.as_written(term.start(), term.end())
        as_percent = f"{hand}{self.percent_mark}{number}%"
        if suffix["mark"] == "@" and not suffix["sign"] and 0 < float(number) < 1:
            self.fail(term.start(), f"@ takes a percentage. Write {hand}:{number} or {as_percent}")
        percent = bool(suffix["sign"]) or suffix["mark"] == "@"
        return self.weight(number, percent, term.start(), as_percent)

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
        part = hundredth(value)
        if not percent:
            as_fraction = as_percent.replace(f"{number}%", repr(part)).replace("@", ":")
            self.fail(start, f"a weight runs from 0 to 1. Write {as_percent} or {as_fraction}")
        return part

    def as_written(self, start: int, stop: int) -> str:
        return self.original[self.places[start] : self.places[max(start, stop - 1)] + 1]

    def fail(self, start: int, why: str) -> NoReturn:
        word = self.as_written(start, max(self.at, _end_of(_WORD, self.text, start)))
        position = position_in(self.original, self.places[start])
        raise RangeError(f"cannot read {quote(word)} at {position}: {why}") from None


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _without_list_brackets(text: str) -> tuple[str, range | list[int]]:
    text, places = simplified(text)
    trimmed = text.strip()
    # A pasted list, but not a [50]weighted[/50] group.
    if trimmed[:1] + trimmed[-1:] == "[]" and "[" not in trimmed[1:]:
        text = text.replace("[", " ").replace("]", " ")
    return text, places
