"""PokerStars hand histories, read and written."""

import re
from collections.abc import Iterable
from functools import partial

from handrank._errors import HandrankError
from handrank.table._actions import parse_action
from handrank.table._hand import Hand
from handrank.table._money import exact_arithmetic

from ._errors import FormatError
from ._excerpts import Excerpt, Excerpts
from ._limits import Line, Lines, lines_of
from ._stars_header import header_start
from ._stars_replay import hand_from
from ._stars_scan import Scan
from ._stars_writer import Writer
from ._writing import join_hands

__all__ = ["dumps", "loads"]

_LONGEST_LINE = 2_000
_MAX_LINES = 2_000
_PART_OF_A_HAND = re.compile(r"Seat \d+: |\*\*\* [A-Z0-9]|Total pot |Table '")
_OPENING = re.compile(r"Table (?:ID )?'|Seat \d+: .* in chips[,)]|\*\*\* (?!SUMMARY)[A-Z0-9]")
_BROKEN_HEADER = re.compile(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #", re.I)


def loads(text: str) -> Hand:
    """Read exactly one hand. Raises ``FormatError``, naming the line and the cause."""
    found = _cut(lines_of(text))
    first = next(found, FormatError("the text holds no PokerStars hand"))
    if isinstance(first, FormatError):
        raise first
    hand = first.hand()
    if next(found, None) is not None:
        raise FormatError("the text holds more than one hand: use formats.read")
    return hand


def dumps(hands: Hand | Iterable[Hand]) -> str:
    """Write complete hands. Raises ``FormatError`` for one that would not read back the same."""
    return join_hands(hands, _write)


def _looks_like(line: str) -> bool:
    return header_start(_trimmed(line)[:_LONGEST_LINE]) is not None


def _trimmed(line: str) -> str:
    return (
        line.strip() if line.isascii() else line.replace("\ufeff", "").replace("\xa0", " ").strip()
    )


def _cut(lines: Lines) -> Excerpts:
    block: list[Line] = []
    # A fault that has been reported: the lines up to the next hand belong to it.
    skipping = False
    # Once a summary has begun, the opening lines of a hand can only be another hand's.
    summarised = False
    for number, raw in lines:
        line = _trimmed(raw)
        if not line:
            continue
        start = header_start(line) if len(line) <= _LONGEST_LINE else None
        if start is not None:
            if start and summarised and block and line.startswith(("Seat ", "Total pot ")):
                block.append((number, line[:start].rstrip()))  # Files joined with no line end.
            if block:
                yield _excerpt(block)
            if start and _BROKEN_HEADER.match(line):
                yield FormatError("the first line of this hand cannot be read", number)
            block, skipping, summarised = [(number, line[start:])], False, False
        elif (summarised or not (block or skipping)) and (cause := _stray_opening(line)):
            if block:
                yield _excerpt(block)
            yield FormatError(cause, number)
            block, skipping, summarised = [], True, False
        elif block and len(line) <= _LONGEST_LINE and len(block) < _MAX_LINES:
            block.append((number, line))
        elif block:
            limit = f"{_MAX_LINES:,} lines of {_LONGEST_LINE:,} characters"
            yield FormatError(f"a hand is limited to {limit}", number)
            block, skipping = [], True
        elif not skipping and _PART_OF_A_HAND.match(line):
            yield FormatError("this hand has lost its first line", number)
            skipping = True
        summarised = summarised or line.startswith("*** SUMMARY ***")
    if block:
        yield _excerpt(block)


def _stray_opening(line: str) -> str | None:
    """What is wrong, if the line begins a hand but is no header."""
    if _BROKEN_HEADER.match(line):
        return "the first line of this hand cannot be read"
    return "this hand has lost its first line" if _OPENING.match(line) else None


def _excerpt(block: list[Line]) -> Excerpt:
    return Excerpt(block[0][0], sum([len(text) for _, text in block]), partial(_parsed, block))


@exact_arithmetic
def _parsed(block: list[Line]) -> Hand:
    return hand_from(Scan(block))


@exact_arithmetic
def _write(hand: Hand, index: int) -> str:
    text = Writer(hand).text()
    # Reading it back catches every name that would forge a line, and every rule left unsaid.
    try:
        same = _play_and_money(loads(text)) == _play_and_money(hand.finish())
    except HandrankError as error:
        raise FormatError(f"PokerStars text cannot express this hand ({error})") from None
    if not same:
        raise FormatError("PokerStars text cannot express this hand: it would read back changed")
    return f"\n\n{text}" if index else text


def _play_and_money(hand: Hand) -> tuple[object, ...]:
    names, state = hand._play.setup.labels, hand.state
    decisions = [
        (names[action.seat], action.verb, action.amount if action.verb == "cbr" else action.cards)
        for action in map(parse_action, hand.actions)
        if action.verb in ("f", "cc", "cbr", "pb", "sd")
    ]
    money = zip(hand.starting_stacks, hand.finishing_stacks or (), state.invested, strict=True)
    cards = [set(held) for held in state.hole_cards]
    players = dict(zip(names, zip(money, cards, strict=True), strict=True))
    return decisions, state.boards, players, hand.currency or None
