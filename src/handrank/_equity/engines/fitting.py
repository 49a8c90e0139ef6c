"""Checks that a question's ranges can all be dealt together, and names those that cannot."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

from handrank._equity.deals import Deal, can_be_dealt
from handrank._errors import DealError
from handrank._ranges.store import ComboStore

from ..question import LiveCombos, Situation, seat_name, unblocked_combos
from .stream_plan import StreamPlan

# Most ranges are seen to fit from a glance: a search of so many combos of each, for so many steps.
_GLANCES = (12, 2_000), (300, 200_000)
_SHORT_SEARCH_STEPS, _SEARCH_STEPS = 2_000_000, 40_000_000
# How many of a wide range's combos a search tries.
_COMBOS_TRIED = 20_000


def find_live_combos(situation: Situation, board_size: int | None = None) -> LiveCombos:
    """Return what each player can still hold. Raise, naming the cause, if no deal is possible."""
    live = unblocked_combos(situation, board_size)
    players = live.ranged_players
    if len(players) < 2:
        return live
    for combos, steps in _GLANCES:
        if can_be_dealt(_thinned(live, players, combos), players, steps):
            return live
    _narrow_wide_ranges(live)
    # A search of whole ranges can prove that there is no deal, but the sampler finds more.
    fits = None if live.wide else can_be_dealt(live.deal(), players, _SHORT_SEARCH_STEPS)
    if fits is None:
        plain = replace(live.situation, conditions=())
        with suppress(DealError):
            fits = bool(StreamPlan(replace(live, situation=plain, flops=None)))
    if not fits:
        _refuse_unless_a_search_fits(live)
    return live


def _narrow_wide_ranges(live: LiveCombos) -> None:
    """Block, in each wide range, the cards that another always holds, to help the search."""
    for player in live.wide:
        for other, combos in enumerate(live.combos):
            own = live.combos[player]
            if other != player and isinstance(combos, ComboStore) and isinstance(own, ComboStore):
                # If nothing is left, the search says so.
                narrowed = own.without(combos.common_cards())
                live.combos[player] = narrowed if len(narrowed) > 1 else own


def _thinned(live: LiveCombos, players: Container[int], count: int) -> Deal:
    """Return the deal with only about ``count`` combos of these players' ranges."""
    return live.deal(
        [
            combos.thinned(count) if at in players and isinstance(combos, ComboStore) else combos
            for at, combos in enumerate(live.combos)
        ]
    )


def _refuse_unless_a_search_fits(live: LiveCombos) -> None:
    players = live.ranged_players
    deal = _thinned(live, live.wide, _COMBOS_TRIED)
    fits = can_be_dealt(deal, players, _SEARCH_STEPS)
    if fits:
        return
    for player in list(players):
        others = [other for other in players if other != player]
        if can_be_dealt(deal, others, _SHORT_SEARCH_STEPS) is False:
            players, fits = others, False
    who = f"the ranges of players {', '.join(str(player + 1) for player in players)}"
    if max(players) >= (contenders := len(live.situation.holdings)):
        who = f"the ranges of {', '.join(seat_name(player, contenders) for player in players)}"
    if fits is False and not live.wide.keys() & players:
        raise DealError(f"{who} need the same cards, so they cannot all be dealt")
    raise DealError(f"{who} need the same cards: a long search found no way to deal them all")
