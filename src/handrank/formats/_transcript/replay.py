"""Plays a room's transcript through the rules, to make a hand of it."""

from handrank._errors import HandrankError
from handrank.table import Hand
from handrank.table._interface import UNKNOWN, rules_to_try, undealt_in_a_room

from .._errors import FormatError
from .opening import opening_fields
from .payouts import with_recorded_result
from .playing import Replay
from .transcript import Transcript, bracketed


def replay_transcript(transcript: Transcript) -> Hand:
    """The hand, under the first house rules that explain it.

    If none do, the first error is raised, since the later attempts only make allowances.
    """
    failures: list[FormatError] = []
    for fields in rules_to_try(opening_fields(transcript)):
        replay = None
        try:
            replay = Replay(undealt_in_a_room(fields), transcript)
            hand = with_recorded_result(replay.run(), replay, transcript)
        except HandrankError as error:
            cause = error.cause if isinstance(error, FormatError) else str(error)
            cause = replay.play.without_advice(cause) if replay else cause
            failures.append(FormatError(cause, replay.line if replay else transcript.first_line))
        else:
            if transcript.summary_boards:
                _check_boards(transcript, replay.play.boards)
            return hand
    raise failures[0]


def _check_boards(transcript: Transcript, boards: tuple[tuple[int, ...], ...]) -> None:
    """Refuse a summary that contradicts a board. It may list less, as of a second run-out."""
    for summary, board in zip(transcript.summary_boards, boards, strict=False):
        if summary.cards == board:
            continue
        stated, dealt = set(summary.cards) - {UNKNOWN}, set(board) - {UNKNOWN}
        if stated - dealt and dealt - stated:
            raise FormatError(
                f"the summary's board is {bracketed(summary.cards)}, "
                f"but {bracketed(board)} was dealt",
                summary.line,
            )
