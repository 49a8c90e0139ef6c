"""Reconciles what a room says that it paid with the hand that was replayed."""

from collections.abc import Mapping
from itertools import repeat

from handrank._errors import quote
from handrank.table import Hand
from handrank.table._interface import (
    FIXED_LIMIT,
    Money,
    Variant,
    check_payouts,
    money_text,
    with_odd_chips_to_first,
    with_payouts,
)

from .._errors import FormatError
from .playing import Replay
from .transcript import Transcript


def with_recorded_result(hand: Hand, replay: Replay, transcript: Transcript) -> Hand:
    """The complete hand with the room's result, which must fit the rules."""
    total, rake = transcript.total or (0, 0)
    collected = transcript.collected
    cashed_out: Mapping[str, Money] = transcript.cashed_out
    # A pot is not "collected" when its winner has cashed out, but the summary still gives it.
    due: Mapping[str, Money] = transcript.summary_wins if cashed_out or not collected else collected
    if sum(due.values()) + rake != total:
        raise FormatError(
            f"{money_text(sum(due.values()))} is won and {money_text(rake)} raked, "
            f"but the total pot is {money_text(total)}"
        )
    if total != replay.play.pot:
        due = _without_own_chips(replay, transcript, due, total)
    payouts = tuple(map(due.get, hand.players, repeat(0)))
    hand = with_odd_chips_to_first(hand, payouts)
    check_payouts(hand, payouts, rake)
    if not (cashed_out or transcript.cash_out_balances):
        return with_payouts(hand, payouts, cashed_out)
    if cashed_out:
        _check_summary(transcript)
    paid: Mapping[str, Money] = collected if cashed_out else due
    if transcript.cash_out_balances:
        paid, cashed_out = _after_balances(transcript, paid)
    return with_payouts(hand, [paid.get(name, 0) for name in hand.players], cashed_out)


def _after_balances(
    transcript: Transcript, paid: Mapping[str, Money]
) -> tuple[Mapping[str, Money], Mapping[str, Money]]:
    """What is paid from the pot and what for cash-outs, which take the place of a player's pots."""
    cashed_out = dict(transcript.cashed_out)
    for name, balance in transcript.cash_out_balances.items():
        if name in cashed_out or not transcript.shown.get(name):
            raise FormatError(f"{quote(name)} has no all-in to cash out")
        cashed_out[name] = paid.get(name, 0) + balance
        if cashed_out[name] < 0:
            raise FormatError(f"{quote(name)} pays more for a cash-out than they won")
    return {n: won for n, won in paid.items() if n not in transcript.cash_out_balances}, cashed_out


def _without_own_chips(
    replay: Replay, transcript: Transcript, due: Mapping[str, Money], total: Money
) -> Mapping[str, Money]:
    """What is won from the pot alone.

    Converters count an uncalled bet as won, or all of an unopposed blind as returned. A wrong
    or missing post can leave just the same gap, so the rest of the text must bear this out.
    """
    play = replay.play
    extra = total - play.pot
    for seat in play.live if _has_usual_posts(transcript, play.setup.variant) else ():
        name = play.setup.names[seat]
        refund, stated = replay.refunded(name), transcript.returned.get(name)
        counted_as_won = extra == refund and stated in (None, refund)
        unopposed = len(play.live) == 1 and extra == -replay.matched(name)
        if name in due and (counted_as_won or (unopposed and stated == refund - extra)):
            return {**due, name: due[name] - extra}
    raise FormatError(f"the total pot is {money_text(total)}, but {money_text(play.pot)} was bet")


def _has_usual_posts(transcript: Transcript, variant: Variant) -> bool:
    """Whether the blinds are those of the first line, and nobody lacks an ante that others pay."""
    posts, (_, lower, upper) = transcript.posts, transcript.header
    antes = {post.name for post in posts if post.kind == "the ante"}
    if len(antes) > 1 and any(e.name not in antes for e in transcript.entries if e.kind == "folds"):
        return False
    big = [post for post in posts if post.kind in ("big blind", "button blind")]
    small = [post for post in posts if post.kind == "small blind"]
    if variant.is_stud:
        return True
    if not big or not (big[0].all_in or big[0].amount in (lower, upper)):
        return False
    # In a limit game the first line gives the bets, and the small blind is not among them.
    is_stated = variant.structure != FIXED_LIMIT
    return not (small and is_stated) or small[0].all_in or small[0].amount == lower


def _check_summary(transcript: Transcript) -> None:
    """Refuse a hand in which a player who did not cash out collects other than the summary says."""
    for name in transcript.seats:
        collected, summed = transcript.collected.get(name, 0), transcript.summary_wins.get(name, 0)
        if collected != summed and name not in transcript.cashed_out:
            raise FormatError(
                f"{quote(name)} collects {money_text(collected)}, "
                f"but in the summary {money_text(summed)}"
            )
