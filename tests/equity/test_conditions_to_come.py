"""Conditions on a flop that is still to be dealt, against sums over every flop."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

import handrank as hr
from handrank._equity.engines import SamplingPlan, find_live_combos, total_weight
from handrank._equity.question import read_situation
from support.brute_force import assert_close

# With these dead, 19 cards are left, so every flop can be visited.
LIVE = list(map(str, hr.parse_cards("AsAhAd KsKhKd QsQh JsJh TsTh 7s7h7d7c 2s2h2d")))
DEAD = [card for card in map(hr.Card, range(52)) if str(card) not in LIVE]
QUESTIONS = {
    "a class of flops": (["AK", "QQ,77:0.3"], "A**", "holdem"),
    "a known hand": (["7s7h with set+", "AK,KK"], None, "holdem"),
    "two conditions": (
        ["AK,77:0.5 with top pair+", "QJs,JTs:0.2,22 with fd or set"],
        None,
        "holdem",
    ),
    "both kinds": (["As with top pair", "77", "QJs,22:0.1"], "two-tone", "holdem"),
    "omaha": (["AAKK,AKQJ:0.4 with set or wrap", "7s7h2s2d"], "unpaired", "omaha"),
    "the heaviest hand blocked": (["7s7h2s2d", "AsAhKsKh,AKQJ:0.1"], "A**", "omaha"),
}
is_of_class = {
    None: lambda flop: True,
    "A**": lambda flop: any(card[0] == "A" for card in flop),
    "two-tone": lambda flop: len({card[1] for card in flop}) == 2,
    "unpaired": lambda flop: len({card[0] for card in flop}) == 3,
}


def combos_of(hands):
    return [(frozenset(map(str, cards)), weight) for cards, weight in hands.items()]


def weigh(ranges):
    """The weight of the deals of these ranges, by the first player's hand."""
    found = Counter()
    for deal in product(*map(combos_of, ranges)):
        hands, weights = zip(*deal, strict=True)
        if len(frozenset().union(*hands)) == sum(map(len, hands)):
            found[hands[0]] += prod(weights)
    return found


@cache
def summed_over_flops(name):
    """Return the equities, the chance of the conditions, and each flop's weight and equity."""
    players, kind, game = QUESTIONS[name]
    parts = [player.partition(" with ") for player in players]
    ranges = [
        hr.Range(
            "As*" if text == "As" else text,
            game=game,
            syntax="generic" if text == "As" else "standard",
        ).without(DEAD)
        for text, _, _ in parts
    ]
    rows = {}
    for flop in filter(is_of_class[kind], combinations(LIVE, 3)):
        with suppress(hr.DealError):
            held = [
                hr.board_hits(hands, flop)[condition] if condition else hands.without(flop)
                for hands, (_, _, condition) in zip(ranges, parts, strict=True)
            ]
            if weight := weigh(held).total():
                rows[frozenset(flop)] = weight, hr.equity(held, flop, DEAD, game=game).equity
    weights, equities = map(np.array, zip(*rows.values(), strict=True))
    cards_held = len(players) * (4 if game == "omaha" else 2)
    every = weigh(ranges).total() * comb(len(LIVE) - cards_held, 3)
    return weights @ equities / weights.sum(), weights.sum() / every, rows


def ask(name, **options):
    players, kind, game = QUESTIONS[name]
    return hr.equity(players, dead=DEAD, flop=kind, game=game, **options)


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_count_is_the_sum_over_the_flops(name):
    equities, chance, _ = summed_over_flops(name)
    result = ask(name)
    assert result.exact
    assert result.equity == pytest.approx(equities, abs=1e-12)
    assert result.chance == pytest.approx(chance, rel=1e-9)
    assert sum(result.categories[0].values()) == pytest.approx(1)


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_sample_agrees(name):
    equities, _, _ = summed_over_flops(name)
    assert_close(ask(name, method="sample", trials=300_000, seed=1), equities)


@pytest.mark.parametrize("name", QUESTIONS)
def test_an_estimated_chance_agrees(name, monkeypatch):
    monkeypatch.setattr(
        total_weight, "nanoseconds_to_weigh", lambda live: np.inf if live.drawn else 0
    )
    monkeypatch.setattr(total_weight, "_MAX_DEALS", 100_000)
    assert ask(name).chance == pytest.approx(summed_over_flops(name)[1], rel=0.03)


@pytest.mark.parametrize("name", ["a class of flops", "a known hand", "two conditions"])
def test_equity_by_flop_has_a_row_for_each_flop_that_qualifies(name):
    players, kind, _ = QUESTIONS[name]
    found, rows = hr.equity_by_flop(players, DEAD, flop=kind), summed_over_flops(name)[2]
    flops = [frozenset(str(hr.Card(card)) for card in flop) for flop in found.flops]
    assert set(flops) == set(rows)
    weights = np.array([rows[flop][0] for flop in flops])
    assert found.chances == pytest.approx(weights / weights.sum())
    assert found.equity == pytest.approx(np.array([rows[flop][1] for flop in flops]))


@pytest.mark.parametrize("name", ["a class of flops", "two conditions", "omaha"])
@pytest.mark.parametrize("player", [0, 1])
def test_the_combos_add_up_to_the_whole(name, player, monkeypatch):
    result = ask(name)
    counted = result.by_combo(player, stderr=1e-5)
    assert counted.exact
    assert np.nansum(counted.combos * counted.chances) == pytest.approx(result.equity[player])
    monkeypatch.setattr("handrank._equity.analyses.by_combo.count_combos", lambda *_: None)
    sampled = result.by_combo(player, stderr=0.005)
    assert list(sampled) == list(counted)
    assert sampled.combos == pytest.approx(counted.combos, abs=0.025, nan_ok=True)
    assert sampled.chances == pytest.approx(counted.chances, abs=0.02)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_side_pots_and_folded_hands_keep_the_conditions(method):
    players, kind, _ = QUESTIONS["both kinds"]
    equities, chance, _ = summed_over_flops("both kinds")
    options = {"dead": DEAD, "method": method, "trials": 200_000, "seed": 1}
    result = hr.all_in(players, [10, 10, 10], flop=kind, **options)
    assert result.chips == pytest.approx(30 * equities, abs=4 * max(result.stderr) + 1e-9)
    assert result.chance == pytest.approx(chance)
    # A seven on the flop is what gives the folded hand a set or better.
    folded = hr.equity(["AK", "QQ"], folded=["7s7h with set+"], **options)
    others = {**options, "dead": [*DEAD, "7s", "7h"], "method": "exact"}
    truth = hr.equity(["AK", "QQ"], flop="7**,RRR", **others).equity
    assert folded.equity == pytest.approx(truth, abs=4 * max(folded.stderr) + 1e-12)


def test_well_known_chances():
    """A pair needs one of 2 cards for a set or better, and a flush needs three of 11."""
    pair = hr.equity(
        ["77 with set or quads or full house", "random"], flop="*** with not trips", trials=1
    )
    assert pair.chance == pytest.approx((comb(50, 3) - comb(48, 3)) / comb(50, 3))
    suited = hr.equity(["As2s with flush+ and not full house and not quads", "random"], trials=1)
    assert suited.chance == pytest.approx(comb(11, 3) / comb(50, 3))
    assert hr.equity(["AK", "QQ"]).chance == 1


def test_the_chance_on_a_board_is_the_share_of_the_deals():
    result = hr.equity(["AK,77 with set", "AsQs"], "Kd7h2d")
    assert result.chance == pytest.approx(3 / (3 + 9))
    assert hr.equity(["set", "AsQs"], "Kd7h2d").chance == pytest.approx(9 / comb(47, 2))


def test_a_rare_condition_is_sampled_from_the_flops_that_allow_it():
    live = find_live_combos(read_situation(["straight flush", "20%", "30%"], "", "", None))
    assert len(live.flops) == 256
    rows = np.frombuffer(SamplingPlan(live).deals(1, 0, 50), np.uint64).reshape(-1, 5)
    for hand, *_, flop, _ in rows.tolist():
        cards = [card for card in range(52) if (hand | flop) >> card & 1]
        assert hr.evaluate(cards) <= 10


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_threads_and_executors_change_nothing(method):
    same = partial(ask, "two conditions", method=method, trials=100_000, seed=2)
    with ThreadPoolExecutor(2) as pool:
        assert same(threads=1) == same(threads=3) == same(executor=pool)
    stored = pickle.loads(pickle.dumps(same()))
    assert stored.chance == same().chance


@pytest.mark.parametrize(
    ("players", "flop", "cause"),
    [
        (["AsKd with flush", "QQ"], None, "player 1: no hand meets the condition 'flush' on any"),
        (["AsAh", "AdAc"], "A**", "every flop of that class is blocked"),
        (["AA", "AA"], "A**", "no deal meets all the conditions"),
        (["AKs with flush", "QJs with set"], None, "player 2: no hand meets"),
    ],
)
def test_conditions_that_nothing_meets(players, flop, cause):
    with pytest.raises(hr.DealError, match=cause):
        hr.equity(players, flop=flop)


def test_known_hands_on_every_flop_have_their_equity_before_it():
    players = ["AsKs", "QsQh", "7s6s"]
    on_flops, before = hr.equity(players, flop="***"), hr.equity(players)
    assert (on_flops.exact, on_flops.chance) == (True, pytest.approx(1))
    assert on_flops.equity == pytest.approx(before.equity, abs=1e-12)
    assert on_flops.deals == comb(5, 3) * before.deals
