"""Reads one hand's lines, in any room's dialect."""

from handrank._errors import HandrankError
from handrank.table import Hand
from handrank.table._interface import exact_arithmetic

from .._errors import FormatError
from .._text import Line
from .._transcript import Transcript, replay_transcript, settle_amounts
from ._dialects import POSTS
from ._header import read_header, unwrapped_header
from ._room_lines import RoomLines
from ._unknown_lines import pass_over
from ._words import STUD_MARKERS

_ROOM_LINES = RoomLines(POSTS, STUD_MARKERS, pass_over)


@exact_arithmetic
def read_hand(lines: list[Line], passed_over: list[int]) -> Hand:
    """Read a hand, and put in ``passed_over`` the numbers of the lines that told nothing."""
    transcript = scan(lines)
    hand = replay_transcript(transcript)
    passed_over[:] = transcript.passed_over
    return hand


def scan(lines: list[Line]) -> Transcript:
    """Sort the lines of one hand, or raise ``FormatError`` with the line at fault."""
    first_line, hand = lines[0][0], None
    try:
        first, length = unwrapped_header(lines)
        header, dialect = read_header(first)
        hand = Transcript(header, first_line)
        _ROOM_LINES.read(hand, dialect, lines[length:])
    except HandrankError as error:
        raise FormatError(str(error), hand.last_line if hand else first_line) from None
    if hand.total is None:
        raise FormatError("the hand is cut short: it has no total pot", lines[-1][0])
    settle_amounts(hand)
    return hand
