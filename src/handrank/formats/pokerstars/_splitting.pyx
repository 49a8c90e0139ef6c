# optimise: -O2
"""Cuts PokerStars text into its hands."""

cimport cython
from cpython.unicode cimport PyUnicode_1BYTE_KIND, PyUnicode_DATA, PyUnicode_KIND
from libc.string cimport memchr

import re
from functools import partial

from handrank.formats._errors import FormatError
from handrank.formats._text import HandText, foreign_cause, lines_of, misplaced_cause, only_hand
from handrank.formats.pokerstars._header import header_start
from handrank.formats.pokerstars._scanner import read_hand

cdef Py_ssize_t _MAX_LINE_LENGTH = 2_000
# The most actions that a hand can have, with its seats and summary.
cdef Py_ssize_t _MAX_LINES = 11_000
_PART_OF_A_HAND = re.compile(r"Seat \d+: |\*\*\* [A-Z0-9]|Total pot |Table '")
_OPENING = re.compile(r"Table (?:ID )?'|Seat \d+: .* in chips[,)]|\*\*\* (?!SUMMARY)[A-Z0-9]")
_BROKEN_HEADER = re.compile(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #", re.I)
cdef tuple _SUMMARY_STARTS = (
    "Seat ", "Total pot ", "Board [", "Hand was run ", "Hand ended ", "Game ended"
)
_BOARD = re.compile(r"[A-Z]+ Board \[")
_HAND_NUMBER = re.compile(r"(?i:hand|game|stage|#)\D{0,15}\d{5}")
_PLAY = re.compile(r"\b(?:posts?\b.*\b(?:blind|ante)|folds$)", re.I)

_BAD_FIRST_LINE = "the first line of this hand cannot be read"
_NO_FIRST_LINE = "this hand has lost its first line"
_UNKNOWN_SITE = "this hand is from a site that handrank does not read, or its first line is damaged"
_LIMITS = f"a hand is limited to {_MAX_LINES:,} lines of {_MAX_LINE_LENGTH:,} characters"
_LONG_LINE = f"the line is over {_MAX_LINE_LENGTH:,} characters"


def is_header(str line):
    return header_start(trimmed(line)[:_MAX_LINE_LENGTH]) is not None


def only_pokerstars_hand(text):
    return only_hand(split_pokerstars(lines_of(text)), "PokerStars hand")


def split_pokerstars(lines):
    """Yield the text of each hand in these numbered lines, or an error in its place."""
    cdef Cutter cutter = Cutter()
    cdef str line
    for number, text in lines:
        if line := trimmed(text):
            cutter.take(number, line)
        if cutter.found:
            yield from cutter.found
            cutter.found.clear()
    cutter.end_hand()
    yield from cutter.found


@cython.final
@cython.internal
cdef class Cutter:
    """Gives each line to a hand, to a refusal, or to the count of other text."""

    cdef list found, block
    # Once a summary has begun, the opening lines of a hand can only be another hand's.
    cdef bint summarised
    # The fault last reported: the lines up to the next hand belong to it.
    cdef str fault
    cdef bint in_foreign_text
    cdef Py_ssize_t other_lines
    # Where other text last looked like the start of a hand from an unknown site.
    cdef Py_ssize_t unknown_start

    def __cinit__(self):
        self.found, self.block = [], []

    cdef take(self, number, str line):
        cdef bint belongs = self.block and (not self.summarised or is_summary(line))
        cdef bint is_plain = belongs and not may_start_something(line)
        start = None if is_plain or len(line) > _MAX_LINE_LENGTH else header_start(line)
        if start is not None and (line.startswith("Poker") or not foreign_cause(line)):
            self.begin(number, line, start)
        elif belongs and not self.summarised:
            self.take_in_play(number, line, is_plain)
        elif belongs:
            self.keep(number, line)
        elif cause := foreign_cause(line) or misplaced_cause(line):
            self.refuse_foreign(number, line, cause)
        elif _BROKEN_HEADER.match(line):
            self.refuse(number, _BAD_FIRST_LINE)
        elif not self.in_foreign_text:
            self.take_between_hands(number, line)

    cdef end_hand(self):
        cdef Py_ssize_t size = 0
        cdef tuple numbered
        if block := self.block:
            for numbered in block:
                size += len(<str>numbered[1])
            passed_over = []
            parse = partial(read_hand, block, passed_over)
            self.found.append(
                HandText(block[0][0], size, parse, None, self.other_lines, passed_over)
            )
            self.block, self.other_lines = [], 0
        self.summarised = self.in_foreign_text = False
        self.fault, self.unknown_start = None, 0

    cdef begin(self, number, str line, start):
        if start and self.summarised and self.block and line.startswith(("Seat ", "Total pot ")):
            self.block.append((number, line[:start].rstrip()))  # Files joined with no line end.
        self.end_hand()
        if start and _BROKEN_HEADER.match(line):
            self.found.append(FormatError(_BAD_FIRST_LINE, number))
        self.block = [(number, line[start:])]

    cdef take_in_play(self, number, str line, bint is_plain):
        if line.startswith("*** SUMMARY ***"):
            self.summarised = True
        # Chat ends with a quote.
        elif not (is_plain or line.endswith('"')) and (cause := foreign_cause(line)):
            self.refuse_foreign(number, line, cause)
            return
        self.keep(number, line)

    cdef take_between_hands(self, number, str line):
        if self.fault:
            if self.summarised and _OPENING.match(line):
                self.refuse(number, _NO_FIRST_LINE)
        elif self.unknown_start and (_OPENING.match(line) or _PLAY.search(line, 0, 200)):
            self.refuse_foreign(self.unknown_start, "", _UNKNOWN_SITE)
        elif (_OPENING if self.block else _PART_OF_A_HAND).match(line):
            self.refuse(number, _NO_FIRST_LINE)
        elif len(line) > _MAX_LINE_LENGTH:
            self.refuse(number, _LONG_LINE)
            self.summarised = True  # It may have swallowed the first line of a hand.
        else:
            self.other_lines += not _BOARD.match(line)
            if not self.unknown_start and _HAND_NUMBER.search(line):
                self.unknown_start = number
            # A summary may have lines that are new to us.
            if 0 < len(self.block) < _MAX_LINES // 2:
                self.block.append((number, line))
        self.summarised = self.summarised or line.startswith("*** SUMMARY ***")

    cdef keep(self, number, str line):
        if len(line) <= _MAX_LINE_LENGTH and len(self.block) < _MAX_LINES:
            self.block.append((number, line))
        else:
            self.block, summarised = [], self.summarised
            self.refuse(number, _LIMITS)
            self.summarised = summarised

    cdef refuse(self, number, str cause):
        self.end_hand()
        self.found.append(FormatError(cause, number))
        self.fault = cause

    cdef refuse_foreign(self, number, str line, str cause):
        """Report a run of text of one kind once, since its hands cannot be told apart."""
        if self.block and line.startswith(_SUMMARY_STARTS):  # Files joined with no line end.
            self.block.append((number, line[:_MAX_LINE_LENGTH]))
        if cause != self.fault:
            self.refuse(number, cause)
        self.in_foreign_text = True


cdef str trimmed(str line):
    if holds(line, 0xA0) or holds(line, 0xFEFF):
        line = line.replace("\ufeff", "").replace("\xa0", " ")
    if line and (line[0].isspace() or line[len(line) - 1].isspace()):
        return line.strip()
    return line


cdef bint may_start_something(str line) except -1:
    """Whether a line within a hand is worth searching for a header, ours or another site's."""
    if holds(line, "#") and not line.endswith(" is the button"):
        return True
    return len(line) > _MAX_LINE_LENGTH or (holds(line, "*") and "*****" in line)


cdef inline bint holds(str line, Py_UCS4 letter) except -1:
    if PyUnicode_KIND(line) != PyUnicode_1BYTE_KIND:
        return letter in line
    return <int>letter < 256 and memchr(PyUnicode_DATA(line), <int>letter, len(line)) != NULL


cdef bint is_summary(str line) except -1:
    """Whether a line belongs in a summary, and has no other kind of text joined to its end."""
    if not line.startswith(_SUMMARY_STARTS):
        return False
    return " in chips" not in line and "\0" not in line and not line.endswith("}")
