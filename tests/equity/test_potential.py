from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from itertools import combinations

import numpy as np
import pytest

import handrank as hr
from handrank import reference
from support import NAMES, random_hands


def by_definition(hand, board, against, deck, game):
    """Follow Billings' definitions over every opposing combo and run-out."""

    def share(other, cards):
        own, theirs = (reference.evaluate(each + cards, game=game) for each in (hand, other))
        return (own < theirs) + (own == theirs) / 2

    deals = [
        (run_out, weight, share(other, board), share(other, board + "".join(run_out)))
        for run_out in combinations(deck, 5 - len(board) // 2)
        for other, weight in against.items()
        if {other[:2], other[2:]} <= set(deck) - set(run_out)
    ]
    run_outs, weights, now, later = zip(*deals, strict=True)
    weights, now, later = np.array([weights, now, later])
    groups = np.unique(["".join(cards) for cards in run_outs], return_inverse=True)[1]
    faced = np.bincount(groups, weights)
    rivers = np.bincount(groups, weights * later) / faced
    return (
        np.average(now, weights=weights),
        weights @ np.maximum(later - now, 0) / (weights @ (1 - now)),
        weights @ np.maximum(now - later, 0) / (weights @ now),
        np.average(rivers, weights=faced),
        np.average(rivers**2, weights=faced),
    )


def test_the_published_example():
    """From Billings and others, "The challenge of poker" (2002)."""
    found = astuple(hr.hand_potential("AdQc", "3h4cJh"))
    assert np.round(found[:3], 3).ravel().tolist() == [0.585, 0.208, 0.274]


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
@pytest.mark.parametrize("board", ["Jh9h6c", "Jh9h6c7h", "Jh9h6c7h7d"])
def test_against_the_reference(board, game):
    hand, live = "AhJd", "As Ad Js Jc Kh Qh Th 8h 8s 9s 9d 6h 6d Ts"
    against = {"AsJs": 1, "AdJc": 0.5, "KhQh": 0.25, "9s9d": 0.75, "Ts8s": 1, "8h6h": 0.1}
    against |= {"AhKh": 1, "KhTs": 0.3, "QsQd": 1}
    text = ",".join(f"{combo}:{weight}" for combo, weight in against.items())
    names = NAMES[16:] if game == "short-deck" else NAMES
    dead = "".join(name for name in names if name not in live + hand + board)
    found = hr.hand_potential(hand, board, against=text, dead=dead, game=game)
    expected = by_definition(hand, board, against, live.split(), game)
    assert np.ravel(astuple(found)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("against", ["random", "22+,A2s+:0.5,KQ"])
@pytest.mark.parametrize("board", [3, 4, 5])
def test_the_mean_is_the_equity_and_follows_from_the_potentials(board, against):
    cards = random_hands(30, 2 + board)
    rows = cards[:, :2], cards[:, 2:]
    found = hr.hand_potential(*rows, against=against)
    assert found.mean == pytest.approx(hr.equity_many(*rows, against=against).equity)
    ahead = found.strength
    assert found.mean == pytest.approx(ahead * (1 - found.negative) + (1 - ahead) * found.positive)
    with ThreadPoolExecutor(2) as pool:
        spread = hr.hand_potential(*rows, against=against, executor=pool)
    assert np.array_equal(astuple(spread), astuple(found))


def test_the_nuts_a_blocked_range_and_no_rows():
    nuts, blocked = np.transpose(
        astuple(hr.hand_potential(["AsKs", "2h2d"], "QsJsTs", against="2h2c"))
    )
    assert nuts.tolist() == [1, 0, 0, 1, 1]
    assert np.isnan(blocked).all()
    assert hr.hand_potential(np.empty((0, 2), int), "QsJsTs").mean.shape == (0,)


@pytest.mark.parametrize(
    ("hand", "board", "options", "error", "message"),
    [
        ("AsKs", "", {}, hr.CardCountError, "3 to 5 cards, not 0"),
        ("AsKs", "2c", {}, hr.CardCountError, "3 to 5 cards, not 1"),
        ("AsKs", "2c3d", {}, hr.CardCountError, "3 to 5 cards, not 2"),
        ("AsKs", "As2c3d", {}, hr.DuplicateCardError, "As"),
        ("AsKsQsJs", "2c3d4h", {"game": "omaha"}, hr.GameError, "not omaha"),
        ("AsKs", "2c3d4h", {"against": ["QhQd"]}, TypeError, "'random' or a range"),
    ],
)
def test_bad_input(hand, board, options, error, message):
    with pytest.raises(error, match=message):
        hr.hand_potential(hand, board, **options)
