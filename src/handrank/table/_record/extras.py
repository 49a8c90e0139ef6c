"""The facts that released files keep in ``extras``. No other module knows their keys."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from .._errors import RecordError
from .._rules import UNKNOWN_STACK, Money, as_money

Extras = Mapping[str, Any]

# The currency that card rooms mean by each sign.
CURRENCY_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "Rs.": "INR"}
CURRENCY_SIGNS["₮"] = "USDT"

_CASH_OUTS, _ROOM_RAKE = "_cashedOut", "_siteRake"
_FORMER_RESULT, _INTENTS_HAD = "_recordedResult", "_intentsHad"
_TOURNAMENT_KEYS = {"event", "level"}
# What describes one hand, and not its table.
_OF_THE_RESULT = {_CASH_OUTS, _ROOM_RAKE, _FORMER_RESULT, _INTENTS_HAD, "time_banks"}
_OF_THE_TIME = {"year", "month", "day", "time_zone_abbreviation"}


def recording_cash_outs(paid_by_name: Mapping[str, Money], room_rake: Money) -> Extras:
    return {_CASH_OUTS: dict(paid_by_name), _ROOM_RAKE: room_rake}


def recording_former_result(extras: Extras, finishing_stacks: Any, winnings: Any) -> Extras:
    """Keep the figures that a file had before they were corrected. An unknown stack is false."""
    stacks = [stack != UNKNOWN_STACK and stack for stack in finishing_stacks]
    return {**extras, _FORMER_RESULT: {"finishingStacks": stacks, "winnings": winnings}}


def cash_outs(extras: Extras, players: Sequence[str]) -> tuple[Money | None, ...]:
    """What the room paid each player who sold their all-in."""
    if not (paid := extras.get(_CASH_OUTS)) or not isinstance(paid, Mapping):
        return (None,) * len(players)
    return tuple([_amount(paid.get(player)) for player in players])


def intents_had(extras: Extras) -> set[int]:
    """The intents that a view's author has had since the server last spoke. The default is 0."""
    had = extras.get(_INTENTS_HAD)
    return {intent for intent in range(4) if intent in had} if isinstance(had, tuple) else {0}


def recording_intents_had(extras: Extras, had: set[int]) -> Extras:
    others = {key: value for key, value in extras.items() if key != _INTENTS_HAD}
    return others if had == {0} else others | {_INTENTS_HAD: tuple(sorted(had))}


def stated_rake(extras: Extras) -> Money | None:
    """The rake that the room announced, where its gain on a cash-out has joined ``Hand.rake``."""
    return _amount(extras.get(_ROOM_RAKE))


def currency_symbol(extras: Extras) -> str | None:
    return str(symbol) if (symbol := extras.get("currency_symbol")) else None


def currency_of(code: str | None, extras: Extras) -> str | None:
    """A hand's currency, or else the one that card rooms mean by its ``currency_symbol``."""
    return code or CURRENCY_SIGNS.get(currency_symbol(extras) or "")


def name_a_tournament(extras: Extras) -> bool:
    return not _TOURNAMENT_KEYS.isdisjoint(extras)


def for_next_hand(extras: Extras, *, new_time: bool) -> Extras:
    """The extras that describe the table, without those that describe the hand just played."""
    stale = _OF_THE_RESULT | _OF_THE_TIME if new_time else _OF_THE_RESULT
    return {key: value for key, value in extras.items() if key not in stale}


def _amount(value: object) -> Money | None:
    """Any other value is only an extra of the user's, which happens to have one of our keys."""
    try:
        return as_money(value, "a cash-out") if type(value) in (int, Decimal) else None
    except RecordError:
        return None
