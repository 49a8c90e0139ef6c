"""Times, in milliseconds since 1970."""

import time
from datetime import datetime, tzinfo
from numbers import Real
from typing import TypeAlias

from handrank._errors import ArgumentError, quote

Moment: TypeAlias = int | float | datetime
MAX_TIMESTAMP = 10**13 - 1


def milliseconds(now: Moment | None) -> int:
    if now is None:
        return time.time_ns() // 1_000_000
    if isinstance(now, datetime):
        now = now.timestamp() * 1000
    if isinstance(now, bool) or not isinstance(now, int | float | Real):
        raise TypeError(f"now must be milliseconds since 1970 or a datetime, not {quote(now)}")
    if not isinstance(now, int):
        now = float(now)  # NumPy's narrow types cannot hold the limit.
    if not 0 <= now <= MAX_TIMESTAMP:
        raise ArgumentError(f"now must be milliseconds since 1970, not {quote(now)}")
    return round(now)


def zone_named(name: str | None) -> tzinfo | None:
    """The time zone with this IANA name; ``None`` if this machine does not know it."""
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name) if name else None
    except (LookupError, ValueError, OSError):
        return None


def local_time(text: str | None, zone_name: str | None) -> datetime | None:
    """A hand's ``time`` as the clocks of its ``time_zone`` showed it; ``None`` if it is no date."""
    try:
        moment = datetime.fromisoformat(text or "")
        zone = moment.tzinfo and zone_named(zone_name)
        return moment.astimezone(zone) if zone else moment
    except (ValueError, OverflowError):
        return None


def is_repeated(moment: datetime) -> bool:
    """Whether the clocks of its zone show this time twice, as they do when summer time ends."""
    return moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset()
