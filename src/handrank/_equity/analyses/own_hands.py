"""The first player's hands, and the question that each of them would ask alone."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import and_

from handrank._ranges import Range, Weights, cards_of

from ..engines import MAX_HANDS_ON_DEALS, SamplingPlan, find_live_combos
from ..question import LiveCombos, alike_in_suits

# Neighbouring deals may repeat a hand, so a sample of hands takes one deal in this many.
_STRIDE = 64
_CHUNKS, _FIRST_CHUNK = 50, 1 << 40


def listed_hands(live: LiveCombos) -> Weights | None:
    """Return relative weights, with a part-hand completed in every way; None if too many."""
    own = live.combos[0]
    if isinstance(live.situation.holdings[0], Range):
        return live.relative_weights(0) if len(own) <= MAX_HANDS_ON_DEALS else None
    if live.count_hands(0) > MAX_HANDS_ON_DEALS:
        return None
    (known,) = own
    deck = [1 << card for card in range(52) if not live.taken >> card & 1]
    return {known + sum(rest): 1.0 for rest in combinations(deck, live.unknown[0])}


def dealt_hands(live: LiveCombos, seed: int, count: int, stride: int = _STRIDE) -> Counter[int]:
    """Count the first player's hands in about ``count`` deals of the whole question."""
    plan = SamplingPlan(replace(live, unknown=[live.unknown[0] - to_come(live), *live.unknown[1:]]))
    step, found = stride * (len(live.combos) + 2), Counter[int]()
    for chunk in range(_CHUNKS):
        # These chunks are numbered apart from those that the hands are played on.
        deals = plan.deals(seed, _FIRST_CHUNK + chunk, stride * (count // _CHUNKS))
        found.update(memoryview(deals).cast("Q")[::step])
    return found


def to_come(live: LiveCombos) -> int:
    """Count the cards that follow a hand of the player's range, as in stud."""
    return live.unknown[0] if isinstance(live.situation.holdings[0], Range) else 0


def holding(live: LiveCombos, cards: int) -> LiveCombos:
    """Ask the question again, with these cards known to be the first player's."""
    asked = live.situation
    return find_live_combos(replace(asked, holdings=(cards_of(cards), *asked.holdings[1:])))


class OwnHands:
    """Some hands of the first player, grouped where they differ only in suits that play alike."""

    def __init__(self, live: LiveCombos, hands: Collection[int]) -> None:
        self.common = reduce(and_, hands)
        """The cards that every hand holds."""
        asked = live.situation
        self.condition = asked.conditions[0] if asked.conditions else None
        conditions = (None, *asked.conditions[1:]) if asked.conditions else ()
        unjudged = replace(asked, flops=live.flops, conditions=conditions)
        self.others = holding(replace(live, situation=unjudged), self.common)
        """The deal without the cards in which the hands differ, and without their condition."""
        self.others.unknown[0] = to_come(live)
        self.groups = {group[0]: group for group in alike_in_suits(hands, self.others.twin_suits())}
        """Each group, by the hand that stands for it."""
