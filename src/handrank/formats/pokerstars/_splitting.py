"""Cuts PokerStars text into its hands."""

import re
from functools import partial

from handrank.table import Hand
from handrank.table._interface import exact_arithmetic

from .._errors import FormatError
from .._text import HandText, HandTexts, Line, Lines, lines_of
from .._transcript import replay_transcript
from ._header import header_start
from ._scanner import scan

_MAX_LINE_LENGTH = 2_000
_MAX_LINES = 11_000  # The most actions that a hand can have, with its seats and summary.
_PART_OF_A_HAND = re.compile(r"Seat \d+: |\*\*\* [A-Z0-9]|Total pot |Table '")
_OPENING = re.compile(r"Table (?:ID )?'|Seat \d+: .* in chips[,)]|\*\*\* (?!SUMMARY)[A-Z0-9]")
_BROKEN_HEADER = re.compile(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #", re.I)


def is_header(line: str) -> bool:
    return header_start(_trimmed(line)[:_MAX_LINE_LENGTH]) is not None


def _trimmed(line: str) -> str:
    return (
        line.strip() if line.isascii() else line.replace("\ufeff", "").replace("\xa0", " ").strip()
    )


def split_pokerstars(lines: Lines) -> HandTexts:
    block: list[Line] = []
    # A fault that has been reported: the lines up to the next hand belong to it.
    skipping = False
    # Once a summary has begun, the opening lines of a hand can only be another hand's.
    summarised = False
    for number, raw in lines:
        line = _trimmed(raw)
        if not line:
            continue
        start = header_start(line) if len(line) <= _MAX_LINE_LENGTH else None
        if start is not None:
            if start and summarised and block and line.startswith(("Seat ", "Total pot ")):
                block.append((number, line[:start].rstrip()))  # Files joined with no line end.
            if block:
                yield _hand_text(block)
            if start and _BROKEN_HEADER.match(line):
                yield FormatError("the first line of this hand cannot be read", number)
            block, skipping, summarised = [(number, line[start:])], False, False
        elif (summarised or not (block or skipping)) and (cause := _stray_opening(line)):
            if block:
                yield _hand_text(block)
            yield FormatError(cause, number)
            block, skipping, summarised = [], True, False
        elif block and len(line) <= _MAX_LINE_LENGTH and len(block) < _MAX_LINES:
            block.append((number, line))
        elif block:
            limit = f"{_MAX_LINES:,} lines of {_MAX_LINE_LENGTH:,} characters"
            yield FormatError(f"a hand is limited to {limit}", number)
            block, skipping = [], True
        elif not skipping and _PART_OF_A_HAND.match(line):
            yield FormatError("this hand has lost its first line", number)
            skipping = True
        summarised = summarised or line.startswith("*** SUMMARY ***")
    if block:
        yield _hand_text(block)


def _stray_opening(line: str) -> str | None:
    """What is wrong, if the line begins a hand but is no header."""
    if _BROKEN_HEADER.match(line):
        return "the first line of this hand cannot be read"
    return "this hand has lost its first line" if _OPENING.match(line) else None


def _hand_text(block: list[Line]) -> HandText:
    return HandText(block[0][0], sum([len(text) for _, text in block]), partial(_parsed, block))


@exact_arithmetic
def _parsed(block: list[Line]) -> Hand:
    return replay_transcript(scan(block))


def only_pokerstars_hand(text: str) -> Hand:
    found = split_pokerstars(lines_of(text))
    first = next(found, FormatError("the text holds no PokerStars hand"))
    if isinstance(first, FormatError):
        raise first
    hand = first.hand()
    if next(found, None) is not None:
        raise FormatError("the text holds more than one hand: use formats.read")
    return hand
