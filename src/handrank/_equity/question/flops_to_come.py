"""Conditions on a flop that is still to be dealt: the flops allowed, and each one's deal."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from handrank._cards import game_named
from handrank._errors import DealError, quote
from handrank._ranges import Range, cards_of, hands_holding, store_of
from handrank._ranges.store import ComboStore

from .situation import Holding, Situation, seat_name
from .suits import ALL_TWINS

if TYPE_CHECKING:
    from .live_combos import LiveCombos

NO_DEAL_MEETS = "no deal meets all the conditions: the hands and the flop need the same cards"
# The flops that a range cannot hit are left out if that takes at most this many looks at a hand.
_MAX_LOOKS, _KINDS_OF_FLOP = 3_000_000, 1755


def with_ranges_to_judge(asked: Situation) -> Situation:
    """Make a range of each hand that has a condition, unless it is a player's whole hand."""
    seats = [*asked.holdings, *asked.folded]
    for seat, (held, condition) in enumerate(zip(seats, asked.conditions, strict=True)):
        is_player = seat < len(asked.holdings)
        if (
            condition
            and isinstance(held, tuple)
            and not (is_player and len(held) == asked.hole_size)
        ):
            seats[seat] = hands_holding(held, asked.game, asked.hole_size)
    return _with_seats(asked, seats)


def possible_flops(live: LiveCombos) -> ComboStore:
    """Return the flops that were asked for, but for those that are blocked or cannot be hit."""
    from handrank._ranges import read_flops

    from .flop_filter import flops_met

    asked, rules = live.situation, game_named(live.situation.game)
    flops = (read_flops("***", rules) if asked.flops is None else asked.flops).without(live.taken)
    if not flops:
        raise DealError("every flop of that class is blocked by the hands or the dead cards")
    seats = zip((*asked.holdings, *asked.folded), live.combos, asked.conditions, strict=False)
    for seat, (held, combos, condition) in enumerate(seats):
        if condition is None or len(combos) * _KINDS_OF_FLOP > _MAX_LOOKS:
            continue
        whole = store_of(held) if isinstance(held, Range) and len(combos) > 1 else None
        if whole is not None and live.deal_of(whole).twin_suits() == ALL_TWINS:
            flops = flops_met(flops, whole, rules, condition.steps, True)
        elif len(combos) * len(flops) <= _MAX_LOOKS:
            flops = flops_met(flops, combos, rules, condition.steps, False)
        if not flops:
            raise DealError(
                f"{seat_name(seat, len(asked.holdings))}: no hand meets the condition "
                f"{quote(condition.text)} on any flop that can come"
            )
    return flops


def on_flop(live: LiveCombos, flop: int) -> Situation:
    """Ask the question on one of its flops. Raise if no hand of a range meets its condition."""
    asked, board = live.situation, cards_of(flop)
    seats = [*asked.holdings, *asked.folded]
    for seat, condition in live.conditions.items():
        held = seats[seat]
        assert isinstance(held, Range)
        seats[seat] = condition.narrow(held, board)
    return _with_seats(asked, seats, board=board, flops=None, conditions=())


def stores_on_flop(live: LiveCombos, flop: int) -> list[ComboStore]:
    """Return the combos that each range can hold on one of the flops."""
    drawn, conditions, board = live.drawn, live.conditions, cards_of(flop)
    stores = {seat: drawn[seat].without(flop) for seat in live.ranged_players}
    for seat, condition in conditions.items():
        stores[seat] = condition.select(stores[seat], board)
    return list(stores.values())


def without_conditions(asked: Situation) -> Situation:
    """Return the question with no conditions, and with a range wherever the conditions made one."""
    seats = [*asked.holdings, *asked.folded]
    for seat, held in enumerate(asked.unconditioned):
        if isinstance(held, tuple) and isinstance(seats[seat], Range):
            seats[seat] = hands_holding(held, asked.game, asked.hole_size)
        else:
            seats[seat] = held
    return _with_seats(asked, seats, flops=None, conditions=(), unconditioned=())


def _with_seats(asked: Situation, seats: list[Holding], **changes: Any) -> Situation:
    players = len(asked.holdings)
    return replace(asked, holdings=tuple(seats[:players]), folded=tuple(seats[players:]), **changes)
