"""Cuts a stream of JSON into the texts of its hands, holding only one at a time."""

import re
from collections.abc import Iterator

from handrank._errors import quote
from handrank.table._interface import MAX_NESTING

from .._errors import FormatError
from .._saved_forms import fence_language
from .._text import MAX_HAND_LENGTH, TOO_DEEP, TOO_LONG, Lines

_Found = Iterator[tuple[int, str] | FormatError]
# Everything up to the next bracket, or up to a string that does not end.
_FILLING = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\]++|\\.)*+")*+')
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_CUT_SHORT = "the hand's JSON is cut short"


def objects(lines: Lines) -> _Found:
    """Each object with its first line: alone, one after another, or in an array."""
    cutter = _Cutter()
    for number, piece in lines:
        if number == cutter.line or fence_language(piece) is None:
            yield from cutter.take(number, piece)
    if cutter.depth:
        yield FormatError(_CUT_SHORT, cutter.first_line)
    elif cutter.in_array:
        yield FormatError("the array of hands is cut short", cutter.line)


class _Cutter:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.depth = self.size = self.line = self.first_line = self.bad_line = 0
        self.in_array = False
        self.fault = ""
        # A long line comes in pieces, which may end within a string.
        self.open_string = ""

    def take(self, number: int, text: str) -> _Found:
        if number != self.line and self.depth:
            if self._begins_another(text):
                self.depth, self.open_string = 0, ""
                yield FormatError(_CUT_SHORT, self.first_line)
            else:
                self._keep(self.open_string + "\n" * (number - self.line))
        elif self.depth:
            text = self.open_string + text
        self.line, self.open_string, at = number, "", 0
        while at < len(text) and number != self.bad_line:
            if self.depth:
                at = self._within(text, at)
                if not self.depth:
                    yield self._finished()
            elif (at := _end(_GAP, text, at)) < len(text):
                if text[at] == "{":
                    self.parts, self.size, self.fault = ["{"], 1, ""
                    self.depth, self.first_line = 1, number
                elif text[at] == "[]"[self.in_array]:
                    self.in_array = not self.in_array
                else:
                    self.bad_line = number
                    yield FormatError(f"a hand is a JSON object, not {quote(text[at:])}", number)
                at += 1

    def _begins_another(self, line: str) -> bool:
        """After a broken hand, reading goes on from the next that starts a line."""
        if not line.startswith("{"):
            return False
        last = next((part.rstrip()[-1] for part in reversed(self.parts) if part.strip()), "")
        return last not in ("[", ",", ":") or '"startingStacks"' in line

    def _within(self, text: str, start: int) -> int:
        at = start
        while self.depth and (at := _end(_FILLING, text, at)) < len(text):
            if text[at] == '"':
                self._keep(text[start:at])
                self.open_string = text[at:]
                if len(self.open_string) > MAX_HAND_LENGTH:
                    escaping = (len(text) - len(text.rstrip("\\"))) % 2
                    self.fault, self.open_string = TOO_LONG, '"' + "\\" * escaping
                return len(text)
            self.depth += 1 if text[at] in "{[" else -1
            # The hand itself and "_extras" are two levels that Hand.extras does not count.
            if self.depth > MAX_NESTING + 2:
                self.fault = TOO_DEEP
            at += 1
        self._keep(text[start:at])
        return at

    def _keep(self, text: str) -> None:
        self.size += len(text)
        if self.size > MAX_HAND_LENGTH:
            self.fault, self.parts = TOO_LONG, []
        self.parts.append(text)

    def _finished(self) -> tuple[int, str] | FormatError:
        if self.fault:
            return FormatError(self.fault, self.first_line)
        return self.first_line, "".join(self.parts)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
