"""The columns of the three tables, and their NumPy types."""

from handrank._stats import COUNTS

_TEXT, _AMOUNT, _FLAG, _COUNT, _INDEX = "O", "f8", "?", "i4", "i8"
# The other counts are at most one a hand.
_REPEATABLE = ("donk_bet", "check_raise", "postflop")

# Only the keys are named alike, so that joining tables renames nothing.
TABLES = {
    "hands": [
        ("hand_index", _INDEX),
        *((name, _TEXT) for name in ("venue", "table", "hand")),
        ("time", "M8[ms]"),
        *((name, _TEXT) for name in ("time_zone", "month", "variant", "unit", "stake")),
        ("big_blind", _AMOUNT),
        ("player_count", _COUNT),
        ("board", _TEXT),
        ("total_pot", _AMOUNT),
        ("total_rake", _AMOUNT),
        ("file", _TEXT),
        ("line", _INDEX),
        ("copies", _COUNT),
    ],
    "players": [
        ("hand_index", _INDEX),
        *((name, _TEXT) for name in ("player", "position", "cards", "starting_hand")),
        *((name, _AMOUNT) for name in ("starting_stack", "invested", "won", "rake")),
        *((name, _AMOUNT) for name in ("net", "net_bb", "adjusted_net", "adjusted_net_bb")),
        *((name, _COUNT if name.startswith(_REPEATABLE) else _FLAG) for name in COUNTS),
    ],
    "actions": [
        ("hand_index", _INDEX),
        ("action_index", _COUNT),
        *((name, _TEXT) for name in ("player", "street", "kind")),
        *((name, _AMOUNT) for name in ("amount", "total", "to_call", "pot")),
        ("all_in", _FLAG),
    ],
}
