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


def weighted_combos(player, deck, hole):
    if isinstance(player, hr.Range):
        return [(tuple(map(str, combo)), Fraction(weight)) for combo, weight in player.items()]
    known = () if player == "random" else tuple(map(str, hr.parse_cards(player)))
    rest = [card for card in deck if card not in known]
    return [((*known, *more), 1) for more in combinations(rest, hole - len(known))]


def brute_force(players, board="", dead="", game="holdem", hole=2):
    board = tuple(map(str, hr.parse_cards(board)))
    gone = {*board, *map(str, hr.parse_cards(dead))}
    deck = [card for card in NAMES[16 if "short" in game else 0 :] if card not in gone]
    to_come = 5 - len(board) if game.startswith(("holdem", "omaha", "short")) else 0
    halves = (False, True) if game.endswith("hilo") else (False,)
    outcomes, deals = Counter(), 0
    for choice in product(*(weighted_combos(player, deck, hole) for player in players)):
        held = [card for combo, _ in choice for card in combo]
        if len(set(held).intersection(deck)) < len(held):
            continue
        for run_out in combinations([card for card in deck if card not in held], to_come):
            ranks = tuple(
                tuple(rank_of(combo, board + run_out, game=game, low=low) for combo, _ in choice)
                for low in halves
            )
            outcomes[ranks] += prod(weight for _, weight in choice)
            deals += 1
    return summarise(outcomes, len(players), deals, game)


def shares_of(ranks):
    best = min(ranks)
    return [Fraction(rank == best != hr.NO_LOW, ranks.count(best)) for rank in ranks]


def summarise(outcomes, players, deals, game):
    total = outcomes.total()
    figures = {name: [0] * players for name in ("equity", "win", "tie", "high", "low")}
    categories = [Counter() for _ in range(players)]
    for (highs, *lows), weight in outcomes.items():
        chance = Fraction(weight) / total
        high, low = shares_of(highs), shares_of(lows[0]) if lows else [0] * players
        for player in range(players):
            share = (high[player] + low[player]) / 2 if any(low) else high[player]
            own = (share, share == 1, 0 < share < 1, high[player], low[player])
            for sums, value in zip(figures.values(), own, strict=True):
                sums[player] += chance * value
            categories[player][hr.category(highs[player], game=game)] += chance
    return {**figures, "deals": deals, "categories": categories}


def assert_matches(result, expected):
    assert (result.exact, result.deals, max(result.stderr)) == (True, expected["deals"], 0)
    for name in ("equity", "win", "tie", *(("high", "low") if result.low else ())):
        assert getattr(result, name) == pytest.approx(list(map(float, expected[name])), abs=1e-12)
    for ours, theirs in zip(result.categories, expected["categories"], strict=True):
        assert ours == pytest.approx({kind: float(theirs[kind]) for kind in ours}, abs=1e-12)


def assert_close(sampled, shares):
    """Four and a half standard errors: a seeded test that passes once keeps passing."""
    assert not sampled.exact
    for estimate, error, truth in zip(sampled.equity, sampled.stderr, shares, strict=True):
        assert abs(estimate - truth) < 4.5 * error
