"""Equity by visiting every deal with the reference evaluator."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod

import pytest

import handrank as hr
from handrank import reference
from support import NAMES

rank_of = cache(reference.evaluate)


def weighted_combos(player, deck):
    if isinstance(player, hr.Range):
        return [(tuple(map(str, combo)), Fraction(weight)) for combo, weight in player.items()]
    known = () if player == "random" else tuple(map(str, hr.parse_cards(player)))
    rest = [card for card in deck if card not in known]
    return [((*known, *more), 1) for more in combinations(rest, 2 - len(known))]


def brute_force(players, board="", dead=""):
    board = tuple(map(str, hr.parse_cards(board)))
    deck = [
        card for card in NAMES if card not in board and hr.Card(card) not in hr.parse_cards(dead)
    ]
    outcomes, deals = Counter(), 0
    for choice in product(*(weighted_combos(player, deck) for player in players)):
        held = [card for combo, _ in choice for card in combo]
        if len(set(held).intersection(deck)) < len(held):
            continue
        for run_out in combinations([card for card in deck if card not in held], 5 - len(board)):
            ranks = tuple(rank_of(frozenset(combo + board + run_out)) for combo, _ in choice)
            outcomes[ranks] += prod(weight for _, weight in choice)
            deals += 1
    return summarise(outcomes, len(players), deals) if deals else None


def summarise(outcomes, players, deals):
    total = outcomes.total()
    figures = {name: [0] * players for name in ("equity", "win", "tie")}
    categories = [Counter() for _ in range(players)]
    for ranks, weight in outcomes.items():
        chance = Fraction(weight) / total
        winners = [player for player, rank in enumerate(ranks) if rank == min(ranks)]
        for player in winners:
            figures["equity"][player] += chance / len(winners)
            figures["win" if len(winners) == 1 else "tie"][player] += chance
        for player, rank in enumerate(ranks):
            categories[player][hr.category(rank)] += chance
    return {**figures, "deals": deals, "categories": categories}


def assert_matches(result, expected):
    assert (result.exact, result.deals, max(result.stderr)) == (True, expected["deals"], 0)
    for name in ("equity", "win", "tie"):
        assert getattr(result, name) == pytest.approx(list(map(float, expected[name])), abs=1e-12)
    for ours, theirs in zip(result.categories, expected["categories"], strict=True):
        assert ours == pytest.approx({kind: float(theirs[kind]) for kind in ours}, abs=1e-12)


def assert_close(sampled, shares):
    """Four and a half standard errors: a seeded test that passes once keeps passing."""
    assert not sampled.exact
    for estimate, error, truth in zip(sampled.equity, sampled.stderr, shares, strict=True):
        assert abs(estimate - truth) < 4.5 * error
