"""A hand as a stream of events, which is how everything outside this package follows one."""

from collections.abc import Iterator

from ._record import Record, room_rake
from ._rules import Event, Money, told


def play_events(hand: Record) -> list[Event]:
    """The forced bets, and then what each action leads to."""
    return told(hand._play, hand.actions)


def result_events(hand: Record) -> Iterator[Event]:
    """The pots of a complete hand, and who is paid. A recorded result stands."""
    if not hand.is_complete():
        return
    hand, play = hand.finish(), hand._play
    place = last_street(hand), len(play.boards), play.pot
    for amount, players in play.pots():
        yield Event("pot", None, *place, amount, contenders=players)
    for kind, seat, amount in payments(hand):
        yield Event(kind, seat, *place, amount)
    if rake := room_rake(hand):
        yield Event("rake", None, *place, rake)


def last_street(hand: Record) -> str:
    return "showdown" if len(hand._play.unfolded) > 1 else hand._play.street.name


def payments(hand: Record) -> list[tuple[str, int, Money]]:
    """The kind, player and amount of each event that pays a player in a finished hand."""
    paid: list[tuple[str, int, Money]] = []
    for seat, (received, sold) in enumerate(zip(hand.winnings or (), hand.cash_outs, strict=True)):
        if won := received - sold if sold else received:
            paid.append(("win", seat, won))
        if sold is not None:
            paid.append(("cash out", seat, sold))
    return paid
