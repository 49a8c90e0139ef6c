"""Reconciles what a room says that it paid with the hand that was replayed."""

from collections.abc import Mapping

from handrank._errors import quote
from handrank.table import Hand
from handrank.table._interface import HandBuilder, Money, check_payouts, money_text, with_payouts

from .._errors import FormatError
from .transcript import Transcript


def with_recorded_result(builder: HandBuilder, transcript: Transcript, author: str | None) -> Hand:
    """The complete hand with the room's result, which must fit the rules."""
    total, rake = transcript.total or (0, 0)
    collected, cashed_out = transcript.collected, transcript.cashed_out
    # A pot is not "collected" when its winner has cashed out, but the summary still gives it.
    due: Mapping[str, Money] = transcript.summary_wins if cashed_out or not collected else collected
    if sum(due.values()) + rake != total:
        raise FormatError(
            f"{money_text(sum(due.values()))} is won and {money_text(rake)} raked, "
            f"but the total pot is {money_text(total)}"
        )
    due = _without_own_chips(builder, dict(due), total)
    hand = builder.hand(author)
    check_payouts(hand, [due.get(name, 0) for name in hand.players], rake)
    if cashed_out:
        _check_summary(transcript)
    paid = collected if cashed_out else due
    return with_payouts(hand, [paid.get(name, 0) for name in hand.players], cashed_out)


def _without_own_chips(
    builder: HandBuilder, due: dict[str, Money], total: Money
) -> dict[str, Money]:
    """What is won from the pot alone.

    Converters count an uncalled bet as won, or all of an unopposed blind as returned.
    """
    extra = total - builder.pot
    if not extra:
        return due
    for seat in builder.in_hand:
        name = builder.names[seat]
        unopposed = len(builder.in_hand) == 1 and extra == -builder.matched(seat)
        if name in due and (extra == builder.refunded(seat) or unopposed):
            return due | {name: due[name] - extra}
    raise FormatError(
        f"the total pot is {money_text(total)}, but {money_text(builder.pot)} was bet"
    )


def _check_summary(transcript: Transcript) -> None:
    """Refuse a hand in which a player who did not cash out collects other than the summary says."""
    for name in transcript.seats:
        collected, summed = transcript.collected.get(name, 0), transcript.summary_wins.get(name, 0)
        if collected != summed and name not in transcript.cashed_out:
            raise FormatError(
                f"{quote(name)} collects {money_text(collected)}, "
                f"but in the summary {money_text(summed)}"
            )
