"""Weighs all the deals of a question together, to say how often its conditions hold."""

from math import comb, exp, fsum, inf, log, prod

from handrank._equity.deals import weigh_deals

from ..question import (
    LiveCombos,
    Situation,
    alike_in_suits,
    estimate_groups,
    stores_on_flop,
    without_conditions,
)
from .choice import DEFAULT_NANOSECONDS
from .fitting import find_live_combos
from .prices import nanoseconds_for
from .stream_plan import StreamPlan

# Weighing takes at most about this long. An estimate takes from so few deals to so many.
_NANOSECONDS, _MIN_DEALS, _MAX_DEALS = DEFAULT_NANOSECONDS / 2, 1_000, 1_000_000
_FLOP = 3


def chance_of_conditions(asked: Situation, seed: int) -> float:
    """Return how often the conditions hold, among the deals of the question without them."""
    if asked.flops is None and not asked.conditions and not asked.unconditioned:
        return 1.0
    narrow, whole = find_live_combos(asked), find_live_combos(without_conditions(asked))
    ratio = log_total_weight(narrow, seed) - log_total_weight(whole, seed)
    if narrow.flops is not None:
        gone = whole.taken.bit_count() + len(whole.ranged_players) * asked.hole_size
        ratio -= log(comb(52 - gone, _FLOP))
    return min(exp(ratio), 1.0)


def nanoseconds_to_weigh(live: LiveCombos) -> float:
    """Estimate the time to weigh every deal exactly."""
    if not live.ranged_players:
        return 0
    each = nanoseconds_for("flop_by_flop", weighed_deals=prod(map(len, live.combos)))
    if live.flops is None or live.wide:
        return inf if live.flops is not None else each
    judged = sum(len(live.combos[seat]) for seat in live.conditions)
    each += nanoseconds_for("flop_by_flop", weighed_flops=1, judged_hands=judged)
    return each * estimate_groups(live.flops, live.twin_suits())


def log_total_weight(live: LiveCombos, seed: int, nanoseconds: float = _NANOSECONDS) -> float:
    """Return the logarithm of the summed weight of the ways to deal the ranges and chosen flops.

    It is exact if that takes no longer than ``nanoseconds``, and otherwise an estimate.
    """
    units = [live.heaviest(seat) for seat in range(len(live.combos))]
    if nanoseconds_to_weigh(live) <= nanoseconds:
        weight = _exact_weight(live, [units[seat] for seat in live.ranged_players])
    else:
        plan = StreamPlan(live)
        deals = min(max(_MIN_DEALS, int(nanoseconds / plan.nanoseconds)), _MAX_DEALS)
        weight = plan.total_weight(deals, seed)
    return fsum(map(log, units)) + log(weight) if weight else -inf


def _exact_weight(live: LiveCombos, units: list[float]) -> float:
    if live.flops is None:
        return weigh_deals(list(live.drawn.values()), units)
    if not live.ranged_players:
        return len(live.flops)
    return fsum(
        len(flops) * weigh_deals(stores_on_flop(live, flops[0]), units)
        for flops in alike_in_suits(live.flops, live.twin_suits())
    )
