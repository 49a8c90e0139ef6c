"""The columns of the three tables, and the rows that one hand adds to each."""

from math import inf, nan
from typing import Any

from handrank._stats import COUNTS, clock_time, labels_of, results_of
from handrank.table import Hand
from handrank.table._interface import as_ids, cards_text, lineup_of, room_rake

Row = tuple[Any, ...]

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
_NOT_ACTIONS = ("deal", "message")


def rows_of(
    hand: Hand, index: int, file: str | None, line: int
) -> tuple[list[Row], list[Row], list[Row]]:
    """A complete hand's rows, in the order of ``TABLES``. Raises as ``results_of`` does."""
    hand = hand.finish()
    results, labels = results_of(hand), labels_of(hand)
    lineup, state = lineup_of(hand), hand.state
    blind, invested, holes = results[0].big_blind, state.invested, state.hole_cards
    about = (
        index,
        *("" if value is None else str(value) for value in (hand.venue, hand.table, hand.hand)),
        clock_time(hand),
        hand.time_zone or "",
        labels.month,
        hand.variant,
        results[0].unit,
        labels.stake,
        blind,
        len(results),
        " ".join(cards_text(as_ids(board)) for board in state.boards),
        state.pot,
        room_rake(hand),
        file or "",
        line,
        1,
    )
    players = [
        (
            index,
            result.player,
            result.position,
            cards_text(as_ids(holes[seat])) if holes[seat].count(None) < len(holes[seat]) else "",
            starting_hand,
            nan if (stack := float(hand.starting_stacks[seat])) == inf else stack,
            invested[seat],
            result.net + invested[seat],
            result.rake,
            result.net,
            result.net / blind,
            result.adjusted,
            result.adjusted / blind,
            *result.counts,
        )
        for seat, result, starting_hand in zip(
            sorted(lineup.order), results, labels.starting_hands, strict=True
        )
    ]
    return [about], players, _action_rows(hand, index, lineup.names)


def _action_rows(hand: Hand, index: int, names: list[str]) -> list[Row]:
    rows: list[Row] = []
    for event in hand.events():
        if event.player is not None and event.kind not in _NOT_ACTIONS:
            rows.append(
                (
                    index,
                    len(rows),
                    names[event.player],
                    event.street,
                    event.kind,
                    event.amount,
                    event.total,
                    event.to_call or 0,
                    event.pot,
                    event.all_in,
                )
            )
    return rows
