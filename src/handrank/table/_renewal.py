"""What the next hand starts afresh: its actions, number, seed and time."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from ._clock import Moment, milliseconds, zone_named
from ._deck import following_seed
from ._extras import for_next_hand
from ._validation import Fields

if TYPE_CHECKING:
    from ._hand import Hand


def renewed(hand: Hand, now: Moment | None) -> Fields:
    fields: Fields = {"actions": (), "rake": None, "total_pot": None, "run_outs": 1}
    fields["hand"] = _following_number(1 if hand.hand is None else hand.hand)
    if hand.seed is not None:
        fields["seed"] = following_seed(hand.seed)
    if isinstance(hand.game_id, str) and not hand.is_tournament():  # It names this hand alone.
        fields["game_id"] = f"{following_seed(f'game {hand.game_id}'):032x}"
    timed = now is not None or bool(hand.time_limit or hand.time) or hand.timestamp is not None
    fields["extras"] = for_next_hand(hand.extras, new_time=timed)
    return fields | _time_fields(milliseconds(now), hand.time_zone) if timed else fields


def _time_fields(stamp: int, zone_name: str | None) -> Fields:
    zone = zone_named(zone_name)
    return {
        "timestamp": stamp,
        "time": datetime.fromtimestamp(stamp // 1000, zone or UTC).isoformat(),
        # UTC must not pass for the time in a zone whose clocks we do not know.
        "time_zone": "UTC" if zone_name and zone is None else zone_name,
    }


def _following_number(number: int | str) -> int | str:
    if isinstance(number, int):
        return number + 1
    stem = number.rstrip("0123456789")
    return f"{stem}{int(number[len(stem) :] or 1) + 1:0{len(number) - len(stem)}}"
