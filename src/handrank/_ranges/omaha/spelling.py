"""Writes an Omaha range as patterns, where it can."""

from collections import defaultdict
from math import comb

from handrank._ranking import RANK_LETTERS

from ..combos import cards_of, combo_text
from .patterns import Pattern, shape_of


def spell_omaha(combos: set[int]) -> list[str]:
    """A term for each pattern of ranks, or shape of one, that is whole; else the cards."""
    size = next(iter(combos)).bit_count()
    if len(combos) == comb(52, size):
        return ["*" * size]
    by_ranks = defaultdict(set)
    for combo in combos:
        by_ranks[tuple(card.rank - 2 for card in cards_of(combo))].add(combo)
    terms = []
    for ranks in sorted(by_ranks, reverse=True):
        name, held = "".join(RANK_LETTERS[rank] for rank in ranks), by_ranks[ranks]
        whole = Pattern(ranks, size).combos()
        if len(held) == len(whole):
            terms.append(name)
            continue
        for shape in ("ds", "ss", "r"):
            alike = {combo for combo in whole if shape_of(combo) == shape}
            if alike and alike <= held:
                terms.append(name + shape)
                held -= alike
        terms += map(combo_text, sorted(held, reverse=True))
    return terms
