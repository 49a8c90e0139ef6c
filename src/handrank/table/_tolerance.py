"""How far a recorded result may stand from what the rules pay.

Rooms differ in where odd chips go and in which pot bears the rake, so small gaps are allowed.
"""

from collections.abc import Iterator, Sequence

from handrank._errors import quote, warn

from ._errors import RecordError, wrong_value
from ._events import play_events
from ._record import AnyRecord, Record, finished
from ._rules import CENT, UNKNOWN, UNKNOWN_STACK, Money, money_text, pots_of

# Two boards, each with a high and a low half.
_ODD_CHIPS_A_PLAYER = 4
_MOST_PREFLOP_RAKE = 10  # One part in this many.


def reconciled(hand: AnyRecord) -> AnyRecord:
    """The hand, if only rake and odd chips part its result from the replay; else ``RecordError``.

    A result that was counted in another way is restated in ours.
    A pot that was paid before the last cards were shown, as 0.2.0 did, stands with a warning.
    """
    try:
        _check(hand, hand._play.winnings)
    except RecordError as error:
        first_award = hand._play.first_award
        if first_award is None or not _fits(hand, first_award):
            for reading in _other_readings(hand):
                if _fits(reading, hand._play.winnings):
                    return reading
            raise
        _warn_that_it_stands(
            hand, f"{error}. The recorded result ignores cards that were shown late"
        )
    else:
        if hand.winnings and hand.rake is None and not _pays_the_same_players(hand):
            _warn_that_it_stands(hand, "the recorded result pays other players than the rules do")
    return hand


def _warn_that_it_stands(hand: Record, fault: str) -> None:
    which = "" if hand.hand is None else f"hand #{hand.hand}: "
    warn(
        f"{which}{fault}, and stands; "
        "remove finishing_stacks and winnings to have the best hand paid"
    )


def result_differs(hand: Record) -> bool:
    """Whether a file must say that its result stands apart from the rules, as a cash-out does."""
    return not _fits(hand, hand._play.winnings)


def check_finishing_stacks(hand: Record, tolerance: Money) -> None:
    """Raise ``RecordError`` unless each recorded stack is within ``tolerance`` of the replay's."""
    recorded, replayed = finished(hand).finishing_stacks or (), hand._play.whole_stacks
    for seat, (one, other) in enumerate(zip(recorded, replayed, strict=True)):
        if one != other and not -tolerance <= one - other <= tolerance:
            raise wrong_value(
                "finishing_stacks",
                f"gives {hand._play.setup.name(seat)} {money_text(one)}, "
                f"but the rules give {money_text(other)}",
            )


def check_payouts(hand: Record, payouts: Sequence[Money], rake: Money) -> None:
    """Raise ``RecordError`` unless a room's payouts, after its stated rake, fit the rules."""
    play = hand._play
    if tuple(payouts) == play.winnings:
        return
    chip = play.setup.chips.step_for(play.pot)
    slack = chip * _ODD_CHIPS_A_PLAYER * len(payouts)
    slack += rake if len(pots_of(play)) > 1 or len(play.boards) > 1 else 0
    for seat, (recorded, replayed) in enumerate(zip(payouts, play.winnings, strict=True)):
        # A small pot fits within the slack, which must not hand it to a loser.
        allowed = slack if replayed else chip if seat in play.live else 0
        if max(recorded - replayed, replayed - recorded) > allowed:
            raise RecordError(
                f"{quote(hand.players[seat])} wins {money_text(recorded)}, "
                f"but by the rules {money_text(replayed)}"
            )


def paid_on_hidden_cards(hand: Record, contenders: Sequence[int]) -> list[int]:
    """Whom a recorded result pays from a pot, if the room saw cards that the record lacks."""
    play, recorded = hand._play, hand.winnings or ()
    hidden = any(UNKNOWN in play.shown[seat] for seat in contenders)
    if hidden and any(bool(recorded[seat]) != bool(play.winnings[seat]) for seat in contenders):
        return [seat for seat in contenders if recorded[seat]]
    return []


def _other_readings(hand: AnyRecord) -> Iterator[AnyRecord]:
    """The hand with its result taken in each of the other ways that sources count one."""
    play, recorded = hand._play, hand.winnings
    if not hand.is_complete():
        # PHH lets an unfinished hand state how things stand, which its actions already say.
        if not any(recorded or ()) and hand.finishing_stacks in (None, play.whole_stacks):
            yield hand._changed(winnings=None, finishing_stacks=None)
    elif recorded is not None and not any(recorded):
        yield hand._changed(winnings=None)
    elif recorded is not None:
        stacks_decide = hand.finishing_stacks and UNKNOWN_STACK not in hand.finishing_stacks
        for won in _without_returned_chips(hand, recorded):
            reading = hand._changed(winnings=won)
            if _pays_the_same_players(reading) and _fits(reading, play.winnings):
                yield hand._changed(winnings=None) if stacks_decide else reading


def _without_returned_chips(hand: Record, recorded: Sequence[Money]) -> Iterator[tuple[Money, ...]]:
    """Winnings less the bets that came back uncalled, if they count all of those or a part."""
    play = hand._play
    returned: list[Money] = [0] * len(recorded)
    for event in play_events(hand):
        if event.kind == "refund" and event.player is not None:
            returned[event.player] += event.amount
    # A source may list only those who won a pot, and so leave out a loser's returned chips.
    won = tuple([own and own - back for own, back in zip(recorded, returned, strict=True)])
    # Rooms take little or nothing before the flop, so a large gap there is not rake.
    if any(play.boards) or (play.pot - sum(won)) * _MOST_PREFLOP_RAKE <= play.pot:
        yield won
    parts = zip(recorded, play.winnings, returned, strict=True)
    if all(share <= own <= share + back for own, share, back in parts):
        yield play.winnings


def _pays_the_same_players(hand: Record) -> bool:
    """Whether those paid are the winners by the rules, as far as the cards shown can tell."""
    play, hidden = hand._play, _has_hidden_cards(hand)
    for own, share, shown in zip(hand.winnings or (), play.winnings, play.shown, strict=True):
        # Hidden cards may beat a hand that seems to win, but cannot help one shown to lose.
        in_doubt = hidden and (share or UNKNOWN in shown)
        if bool(own) != bool(share) and not in_doubt:
            return False
    return True


def _has_hidden_cards(hand: Record) -> bool:
    play = hand._play
    return len(play.live) > 1 and any(UNKNOWN in play.shown[seat] for seat in play.live)


def _fits(hand: Record, award: tuple[Money, ...]) -> bool:
    try:
        _check(hand, award)
    except RecordError:
        return False
    return True


def _check(hand: Record, award: tuple[Money, ...]) -> None:
    if hand.finishing_stacks is None and hand.winnings is None:
        return
    if not hand.is_complete():
        raise RecordError("a result is recorded, but the actions stop before the hand ends")
    play = hand._play
    if hand.winnings is not None:
        _compare(hand, "winnings", list(hand.winnings), award)
    if hand.finishing_stacks is not None:
        if award == play.winnings and hand.finishing_stacks == play.whole_stacks:
            return
        parts = zip(hand.finishing_stacks, play.whole_stacks, play.winnings, strict=True)
        won = [
            share if UNKNOWN_STACK in (recorded, replayed) else recorded - replayed + share
            for recorded, replayed, share in parts
        ]
        _compare(hand, "finishing_stacks", won, award)


def _compare(hand: Record, field: str, won: list[Money], award: tuple[Money, ...]) -> None:
    play = hand._play
    if tuple(won) == award:
        return
    rake = play.pot - sum(won)
    unstated = hand.rake is None and hand.rake_percentage is None
    # PHH has no field for the rake, so what is missing is taken for it, within reason.
    if rake < 0 or (rake * 2 > play.pot if unstated else hand.rake not in (None, rake)):
        raise wrong_value(
            field, f"pays out {money_text(sum(won))}, but the rules pay {money_text(sum(award))}"
        )
    chip = play.setup.chips.pay_step or CENT
    winners = len([share for share in award if share])
    slack = chip * max(winners - 1, hand.rake_percentage is not None) * len(pots_of(play))
    if unstated or len(pots_of(play)) > 1:
        slack += rake
    hidden = _has_hidden_cards(hand)
    for seat, (recorded, replayed) in enumerate(zip(won, award, strict=True)):
        if hidden and seat in play.live and recorded >= 0:
            continue
        if recorded < 0 or max(recorded - replayed, replayed - recorded) > (
            slack if replayed else 0
        ):
            raise wrong_value(
                field,
                f"has {play.setup.name(seat)} win {money_text(recorded)}, "
                f"but the rules give {money_text(replayed)}",
            )
