"""Times, in milliseconds since 1970."""

import time
from datetime import datetime
from typing import TypeAlias

from .._errors import ArgumentError, quote

Moment: TypeAlias = int | float | datetime
LATEST = 10**13 - 1


def milliseconds(now: Moment | None) -> int:
    if now is None:
        return time.time_ns() // 1_000_000
    if isinstance(now, datetime):
        now = now.timestamp() * 1000
    if isinstance(now, bool) or not isinstance(now, int | float):
        raise TypeError(f"now must be milliseconds since 1970 or a datetime, not {quote(now)}")
    if not 0 <= now <= LATEST:
        raise ArgumentError(f"now must be milliseconds since 1970, not {quote(now)}")
    return round(now)
