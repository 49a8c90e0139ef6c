"""The groups into which totals can be divided, and what each is called."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from handrank._errors import ArgumentError, quote
from handrank.table import Hand
from handrank.table._interface import (
    CARD_TEXTS,
    FIXED_LIMIT,
    UNKNOWN,
    Money,
    Verb,
    card_ids,
    lineup_of,
    local_time,
    parse_action,
    plain_text,
    stakes_of,
    zone_named,
)

from .results import big_blind

GROUPINGS = ("position", "stake", "variant", "starting-hand", "month", "venue")
_POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 8)), "LJ", "HJ", "CO", "BTN", "SB", "BB")
_RANKS = "AKQJT98765432"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Scope(NamedTuple):
    """What totals are divided by, and whose they are. ``None`` is no division, and everyone."""

    by: str | None = None
    players: tuple[str, ...] | None = None

    @classmethod
    def checked(cls, by: Any, player: Any) -> "Scope":
        if by is not None and by not in GROUPINGS:
            error = ArgumentError if isinstance(by, str) else TypeError
            raise error(f"by must be one of {', '.join(GROUPINGS)}, not {quote(by)}")
        if player is None:
            return cls(by)
        is_one = isinstance(player, str | bytes) or not isinstance(player, Iterable)
        names = [player] if is_one else list(player)
        for name in names:
            if not isinstance(name, str):
                raise TypeError(f"player must be a name or several names, not {quote(name)}")
        return cls(by, tuple(sorted(set(map(str, names)))))


def group_order(by: str | None, group: str) -> tuple[object, ...]:
    """A key that puts the groups in their usual order, with the unknown one last."""
    place: object = ()
    if by == "position":
        place = _POSITIONS.index(group) if group in _POSITIONS else len(_POSITIONS)
    elif by == "stake":
        # Someone may have renamed a stake in their database.
        amounts = reversed(group.split("/"))
        place = [float(amount) for amount in amounts if amount.replace(".", "", 1).isdecimal()]
    elif by == "starting-hand":
        place = sorted(_RANKS.index(rank) for rank in group if rank in _RANKS), "o" in group
    return not group, place, group


def stake_of(hand: Hand) -> str:
    """The blinds, such as ``"0.05/0.10"``, or in fixed limit the small and big bet."""
    amounts: tuple[Money, ...]
    if hand.variant[0] == FIXED_LIMIT:
        amounts = hand.small_bet or 0, hand.big_bet or 0
    else:
        (small, big), full = stakes_of(hand)[:2], big_blind(hand)
        # The second post is over the big blind if its player also straddled.
        has_both = 0 < small <= big == full or 0 < small < full <= big / 2
        amounts = (small, full) if has_both else (full,)
    return _stake_text(amounts)


@lru_cache(maxsize=1024)
def _stake_text(amounts: tuple[Money, ...]) -> str:
    form = ".0f" if all(amount % 1 == 0 for amount in amounts) else ".2f"
    return "/".join(
        format(amount, form) if amount * 100 % 1 == 0 else plain_text(amount).rstrip("0")
        for amount in amounts
    )


def clock_time(hand: Hand) -> datetime | None:
    """When a hand began, on the clocks of its time zone."""
    moment = local_time(hand.time, hand.time_zone) if hand.time else None
    if moment is None and hand.timestamp is not None:
        try:
            moment = _EPOCH + timedelta(milliseconds=hand.timestamp)
            moment = moment.astimezone(zone_named(hand.time_zone) or UTC)
        except OverflowError:
            return None
    return moment and moment.replace(tzinfo=None)


def month_of(moment: datetime | None) -> str:
    return f"{moment.year:04}-{moment.month:02}" if moment else ""


def starting_cards(hand: Hand) -> list[tuple[int, ...]]:
    """The ids of the cards that each player dealt in had for the first round of betting."""
    lineup = lineup_of(hand)
    seats = sorted(lineup.order)
    if lineup.variant.has_board:  # They never change, so a showdown reveals them too.
        holes = card_ids(hand)[0]
        return [holes[seat] for seat in seats]
    dealt: dict[int, list[int]] = {seat: [] for seat in seats}
    first = lineup.variant.streets[0]
    count = first.down + first.up
    for action in map(parse_action, hand.actions):
        if action.verb is Verb.DEAL_HOLE:
            dealt[action.seat] += action.cards or ()
            if min(map(len, dealt.values())) >= count:
                break
    return [tuple(cards[:count]) for cards in dealt.values()]


@lru_cache(maxsize=4096)
def starting_hand_class(cards: tuple[int, ...]) -> str:
    """``"AKs"`` for two cards. More are written as ``"(AK)(AQ)"``, with each suit in brackets."""
    if not cards or UNKNOWN in cards:
        return ""
    texts = [CARD_TEXTS[card] for card in sorted(cards, reverse=True)]
    if len(texts) == 2:
        (high, suit), (low, other) = tuple(texts[0]), tuple(texts[1])
        return high + low + ("" if high == low else "s" if suit == other else "o")
    suits: dict[str, str] = {}
    for text in texts:
        suits[text[1]] = suits.get(text[1], "") + text[0]
    runs = sorted(suits.values(), key=lambda run: [*map(_RANKS.index, run), len(_RANKS)])
    return "".join(f"({run})" if len(run) > 1 else run for run in runs)
