"""What the next hand starts afresh: its actions, number, seed and time."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from ._clock import Moment, milliseconds
from ._deck import following_seed
from ._validation import Fields

if TYPE_CHECKING:
    from ._hand import Hand


def renewed(hand: Hand, now: Moment | None) -> Fields:
    fields: Fields = {"actions": (), "rake": None, "total_pot": None, "run_outs": 1}
    fields["hand"] = _following_number(1 if hand.hand is None else hand.hand)
    if hand.seed is not None:
        fields["seed"] = following_seed(hand.seed)
    if hand.game_id is not None:
        fields["game_id"] = f"{following_seed(f'game {hand.game_id}'):032x}"
    if now is not None or hand.time_limit or hand.time or hand.timestamp is not None:
        fields["timestamp"] = stamp = milliseconds(now)
        fields["time"] = datetime.fromtimestamp(stamp // 1000, UTC).isoformat()
    return fields


def _following_number(number: int | str) -> int | str:
    if isinstance(number, int):
        return number + 1
    stem = number.rstrip("0123456789")
    return f"{stem}{int(number[len(stem) :] or 1) + 1:0{len(number) - len(stem)}}"
