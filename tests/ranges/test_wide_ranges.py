"""Ranges of any size: their storage, spelling, arrays and sampling."""

import pickle
import random
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

import handrank as hr
from handrank import Range


def omaha(text):
    return Range(text, game="omaha")


@pytest.mark.parametrize("size", [4, 5, 6])
def test_wide_patterns_are_counted(size):
    wild = "*" * (size - 1)
    hands = omaha(f"A{wild},K{wild},Q{wild}")
    assert len(hands) == comb(52, size) - comb(40, size)
    assert len(hands.without("As2c")) == comb(50, size) - comb(39, size)
    shapes = ("ds", "ss", "r") if size == 4 else ("ds", "ss")
    assert sum(len(omaha(f"*{wild}{shape}")) for shape in shapes) == comb(52, size)
    assert str(hands) == f"A{wild},K{wild},Q{wild}"
    mixed = hands * 0.5 | f"AA{wild[1:]}"
    copy = pickle.loads(pickle.dumps(mixed))
    assert (copy, hash(copy)) == (mixed, hash(mixed))


@pytest.mark.parametrize(("shape", "doubled"), [("ss", {1}), ("ds", {2}), ("", {0, 1, 2})])
def test_a_pattern_holds_what_its_definition_says(shape, doubled):
    king = hr.Card("Kh").id
    expected = {
        (king, *rest)
        for rest in combinations(set(range(52)) - {king}, 3)
        if any(card // 4 == 11 for card in rest)
        and sum(n > 1 for n in Counter(card % 4 for card in (king, *rest)).values()) in doubled
    }
    assert omaha(f"KhK**{shape}") == Range.from_hands(np.array(list(expected)), game="omaha")


@pytest.mark.parametrize(
    "text",
    [
        "AA**",
        "AA**ds,KK**",
        "A***,!K***",
        "AA**,!As***",
        "AsAh**,KK**:0.5",
        "KK**:0.5,AA**",
        "****,!AA**",
        "A****,!AA***",
    ],
)
def test_spellings_are_brief(text):
    hands = omaha(text)
    assert omaha(str(hands)) == hands
    assert len(str(hands)) <= len(text)


@pytest.mark.parametrize("levels", [1, 3, 1000])
def test_algebra_agrees_with_dicts(levels):
    rng = random.Random(levels)
    pool = list(omaha("AAK*"))

    def some():
        weights = {hand: rng.randint(1, levels) / levels for hand in rng.sample(pool, 600)}
        return weights, Range.from_hands(list(weights), list(weights.values()), game="omaha")

    (a, first), (b, second) = some(), some()
    assert dict((first | second).items()) == {h: max(a.get(h, 0), b.get(h, 0)) for h in a | b}
    assert dict((first & second).items()) == {h: min(a[h], b[h]) for h in a if h in b}
    left = {h: round(a[h] - b[h], 15) if h in b else a[h] for h in a}
    assert dict((first - second).items()) == {h: w for h, w in left.items() if w > 0}
    assert dict((0.5 * first).items()) == {h: w / 2 for h, w in a.items()}
    assert omaha(str(first)) == pickle.loads(pickle.dumps(first)) == first
    assert Range.from_hands(*first.to_hands(), game="omaha") == first
    assert first.to_hands()[0].tolist() == [[card.id for card in hand] for hand in first]


def test_bad_hands_and_factors():
    with pytest.raises(hr.RangeError, match="row 1"):
        Range.from_hands(["AsKs", "AhKh"], [1, float("nan")])
    with pytest.raises(hr.CardCountError, match="not 3"):
        Range.from_hands(["AsKsQs"])
    with pytest.raises(hr.CardError, match="2s"):
        Range.from_hands(["As2s"], game="short-deck")
    for factor in (2, -1, float("nan")):
        with pytest.raises(hr.RangeError, match="scaled"):
            Range("AA") * factor
    assert Range("AA:0.5") * 2 == Range("AA")
    assert Range("AA") * 0 == Range.from_hands([]) == Range()


@pytest.mark.parametrize("text", ["A****,K****,Q****", "*****:0.05,2****:0.5,As****"])
def test_sampling_a_range_too_wide_to_list(text):
    question = {"players": [text, "JsJhTd9c8c"], "board": "Qd7c2h3sKs", "game": "omaha"}
    exact = hr.equity(**question, method="exact")
    sampled = hr.equity(**question, method="sample", trials=400_000, seed=1)
    assert sampled.equity[0] == pytest.approx(exact.equity[0], abs=4 * sampled.stderr[0])


def test_like_wide_ranges_share_the_pot():
    result = hr.equity(["A*****"] * 3, game="omaha", trials=30_000, seed=1)
    assert result.equity == pytest.approx([1 / 3] * 3, abs=0.012)


def test_slices_and_their_combinations_print_briefly():
    top = omaha("15%")
    five = Range("15%", game="omaha", hole_cards=5)
    for hands in (top, five, top | "KK**", top - "AA**", top & "K***", top.without("AsKd")):
        assert len(str(hands)) < 30
        assert omaha(str(hands)) == hands
