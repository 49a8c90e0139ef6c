"""Checks a recorded result against the rules."""

from handrank._errors import warn
from handrank.table import Hand, RecordError
from handrank.table._actions import UNKNOWN
from handrank.table._money import CENT, UNKNOWN_STACK, Money, money_text
from handrank.table._pots import pots


def reconcile(hand: Hand) -> None:
    """Raise ``RecordError`` unless only rake and odd chips part the record from the replay.

    A pot that was paid before the last cards were shown, as 0.2.0 did, stands with a warning.
    """
    try:
        _check(hand, hand._play.winnings)
    except RecordError as error:
        first_award = hand._play.first_award
        if first_award is None or not _fits(hand, first_award):
            raise
        which = "" if hand.hand is None else f"hand #{hand.hand}: "
        warn(
            f"{which}{error}. The recorded result ignores cards that were shown late, and stands; "
            "remove finishing_stacks and winnings to have the best hand paid"
        )


def differs(hand: Hand) -> bool:
    """Whether a file must say that its result stands apart from the rules, as a cash-out does."""
    return not _fits(hand, hand._play.winnings)


def _fits(hand: Hand, award: tuple[Money, ...]) -> bool:
    try:
        _check(hand, award)
    except RecordError:
        return False
    return True


def _check(hand: Hand, award: tuple[Money, ...]) -> None:
    if hand.finishing_stacks is None and hand.winnings is None:
        return
    if not hand.is_complete():
        raise RecordError("a result is recorded, but the actions stop before the hand ends")
    play = hand._play
    if hand.winnings is not None:
        _compare(hand, "winnings", list(hand.winnings), award)
    if hand.finishing_stacks is not None:
        parts = zip(hand.finishing_stacks, hand.state.stacks, play.winnings, strict=True)
        won = [
            share if UNKNOWN_STACK in (recorded, replayed) else recorded - replayed + share
            for recorded, replayed, share in parts
        ]
        _compare(hand, "finishing_stacks", won, award)


def _compare(hand: Hand, field: str, won: list[Money], award: tuple[Money, ...]) -> None:
    play = hand._play
    if tuple(won) == award:
        return
    rake = play.pot - sum(won)
    unstated = hand.rake is None and hand.rake_percentage is None
    # PHH has no field for the rake, so what is missing is taken for it, within reason.
    if rake < 0 or (rake * 2 > play.pot if unstated else hand.rake not in (None, rake)):
        raise RecordError(
            f"{field} pays out {money_text(sum(won))}, but the rules pay {money_text(sum(award))}"
        )
    chip = play.setup.chips.pay_step or CENT
    winners = len([share for share in award if share])
    slack = chip * max(winners - 1, hand.rake_percentage is not None) * len(pots(play))
    if unstated or len(pots(play)) > 1:
        slack += rake
    hidden = len(play.live) > 1 and any(UNKNOWN in play.shown[seat] for seat in play.live)
    for seat, (recorded, replayed) in enumerate(zip(won, award, strict=True)):
        if hidden and seat in play.live and recorded >= 0:
            continue
        if recorded < 0 or max(recorded - replayed, replayed - recorded) > (
            slack if replayed else 0
        ):
            raise RecordError(
                f"{field} has {play.setup.name(seat)} win {money_text(recorded)}, "
                f"but the rules give {money_text(replayed)}"
            )
