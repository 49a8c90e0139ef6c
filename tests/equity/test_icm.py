"""Prize money by the Independent Chip Model, for stacks and for all-ins."""

import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import count

import numpy as np
import pytest

import handrank as hr

PRIZES = (50, 30, 20)
# Of 42 rivers, two kings and two queens beat the aces.
PAIRS, TURN = ["AhAd", "KhKd", "QhQd"], "2c3c7s8s"


def by_definition(stacks, prizes):
    """Hand out the places one at a time, in exact fractions. Equal stacks are taken together."""
    sizes = sorted(set(stacks))

    @cache
    def money(left, place):
        totals = [Fraction(0)] * len(sizes)
        if place < len(prizes):
            chips = [Fraction(size) * players for size, players in zip(sizes, left, strict=True)]
            for winner in np.flatnonzero(left):
                chance = chips[winner] / sum(chips)
                rest = tuple(players - int(at == winner) for at, players in enumerate(left))
                totals[winner] += chance * Fraction(prizes[place])
                for at, later in enumerate(money(rest, place + 1)):
                    totals[at] += chance * later
        return totals

    totals = money(tuple(map(stacks.count, sizes)), 0)
    return [float(totals[sizes.index(stack)] / stacks.count(stack)) for stack in stacks]


def near(expected, pool=1):
    return pytest.approx(expected, rel=0, abs=1e-10 * pool)


def test_three_players_by_hand():
    # With half the chips: first 1/2, second 2 * 1/4 * 2/3, and third otherwise.
    leader = 50 / 2 + 30 / 3 + 20 / 6
    found = hr.icm([2, 1, 1], PRIZES)
    assert found.dtype == np.float64
    assert found == near([leader, 50 - leader / 2, 50 - leader / 2])


@pytest.mark.parametrize(("players", "paid"), [(1, 1), (2, 2), (7, 7), (12, 3), (13, 3), (40, 2)])
def test_pokerkit_agrees(players, paid):
    pokerkit = pytest.importorskip("pokerkit")
    rng = np.random.default_rng(players)
    stacks, prizes = rng.integers(1, 5000, players).tolist(), rng.random(paid).tolist()
    assert hr.icm(stacks, prizes) == near(pokerkit.calculate_icm(prizes, stacks))


@pytest.mark.parametrize(
    "stacks",
    [
        [10**18, 10**9, 7, 1, 1],
        [1e300, 1, 1e-300],
        [1, 2, 3] * 4,
        [1, 2, 3] * 4 + [50],
        [10**12] * 5 + [10**6] * 4 + [1] * 5,
        [2**900] * 13 + [2**-900, 1],
        [1] * 60 + [3] * 2,
    ],
)
def test_every_place_agrees_with_exact_fractions(stacks):
    prizes = np.random.default_rng(1).integers(0, 10, len(stacks)).tolist()
    assert hr.icm(stacks, prizes) == near(by_definition(stacks, prizes), sum(prizes))


@pytest.mark.parametrize(("stack", "place"), [(0.001, 1500), (1, 750), (40, 20), (1e9, 1)])
def test_one_stack_among_many_equals_has_a_closed_form(stack, place):
    equals = np.arange(1499, 1499 - place, -1)
    chance = np.prod(equals[:-1] / (equals[:-1] + stack)) * stack / (equals[-1] + stack)
    found = hr.icm([stack] + [1] * 1499, [0] * (place - 1) + [1])
    assert found[0] == near(chance)
    assert set(found[1:]) == {found[1]}
    assert found.sum() == near(1)


def test_with_one_prize_the_largest_field_is_paid_by_its_chips():
    stacks = np.random.default_rng(1).lognormal(0, 3, 10_000)
    assert hr.icm(stacks, [1]) == pytest.approx(stacks / stacks.sum(), rel=1e-9)


def test_a_wide_field_keeps_the_prizes_and_the_order_of_the_stacks():
    stacks, prizes = np.geomspace(1, 1e12, 1_100), 1 / np.arange(1, 1_001)
    found = hr.icm(stacks, prizes, threads=1)
    assert found.sum() == near(prizes.sum())
    assert found.min() >= 0
    assert np.diff(found).min() > -1e-13
    assert (hr.icm(stacks, prizes, threads=3) == found).all()


def test_equal_stacks_agree_to_the_last_digit():
    found = hr.icm([0.1, 7, 0.1, 0.3, 7, 0.1], [0.7, 0.2, 0.1])
    assert len(set(found)) == 3


@pytest.mark.parametrize(
    ("stacks", "prizes", "expected"),
    [
        ([5, 0, 0], PRIZES, [50, 25, 25]),
        ([0, 1, 1, 0], PRIZES, [10, 40, 40, 10]),
        ([3, 1], PRIZES, [45, 35]),
        ([0] + [1] * 20, [2] * 20 + [1], [1] + [2] * 20),
        ([1] * 20, [0], [0] * 20),
    ],
)
def test_the_busted_share_the_last_places_and_spare_prizes_are_left_out(stacks, prizes, expected):
    assert hr.icm(stacks, prizes) == near(expected)


@pytest.mark.parametrize("shape", [(0, 3), (1, 3), (700, 9), (60, 16)])
def test_rows_have_the_digits_that_they_have_alone(shape):
    rows, reports = np.random.default_rng(1).integers(0, 5, shape) + np.eye(1, shape[1]), []
    found = hr.icm(np.asfortranarray(rows), PRIZES, threads=2, progress=reports.append)
    assert found.shape == shape
    assert found.tolist() == [hr.icm(row, PRIZES).tolist() for row in rows]
    assert (reports[0], reports[-1], reports) == (0, 1, sorted(reports))


def test_one_large_field_can_be_stopped_part_of_the_way(monkeypatch):
    def interrupt(fraction):
        if 0 < fraction < 1:
            raise KeyboardInterrupt

    monkeypatch.setattr("handrank._support.progress.monotonic", count().__next__)
    with pytest.raises(KeyboardInterrupt):
        hr.icm(range(1, 3000), PRIZES, progress=interrupt)


@pytest.mark.parametrize(
    "kind",
    [
        iter,
        lambda amounts: pytest.importorskip("pandas").Series(amounts),
        np.ma.array,
        lambda amounts: pytest.importorskip("pandas").Series(amounts, dtype="Int64"),
        lambda amounts: np.array(amounts, ">f4"),
        lambda amounts: dict(enumerate(amounts)).values(),
        lambda amounts: [*map(Decimal, amounts)],
        lambda amounts: [*map(Fraction, amounts)],
    ],
)
def test_amounts_may_be_of_any_kind(kind):
    assert hr.icm(kind([3, 1]), kind([50, 30])).tolist() == [45, 35]


@pytest.mark.parametrize(
    ("stacks", "prizes", "error", "said"),
    [
        ([5, -1], PRIZES, hr.ArgumentError, r"stacks\[1\] is -1: it cannot be negative"),
        ([[1, 1], [np.nan, 1]], PRIZES, hr.ArgumentError, r"stacks\[1\]\[0\] is nan"),
        ([1, 1], [5, -0.5], hr.ArgumentError, r"prizes\[1\] is -0.5"),
        ([1, 1], [Decimal("sNaN")], hr.ArgumentError, "must be a number"),
        ([1, np.inf], PRIZES, hr.ArgumentError, "or from 1e-300 to"),
        ([1, 10**400], PRIZES, hr.ArgumentError, "or from 1e-300 to"),
        ([1, Decimal("1e-400")], PRIZES, hr.ArgumentError, "or from 1e-300 to"),
        ([0, 0], PRIZES, hr.ArgumentError, "every stack is 0"),
        ([[1, 0], [0, 0]], PRIZES, hr.ArgumentError, "every stack in row 1 is 0"),
        ([], PRIZES, hr.ArgumentError, "stacks is empty"),
        ([1, 1], [], hr.ArgumentError, "prizes is empty"),
        ([[1, 1], [1]], PRIZES, hr.ArgumentError, "differ in length"),
        ([[[1, 1]]], PRIZES, hr.ArgumentError, r"shape \(1, 1, 2\)"),
        ([1, 1], [PRIZES], hr.ArgumentError, "prizes must be one list"),
        (np.ma.array([1, 2], mask=[0, 1]), PRIZES, hr.ArgumentError, "stacks has masked"),
        ([1] * 10_001, PRIZES, hr.TooLargeError, "at most 10,000 players, not 10,001"),
        (count(1), PRIZES, hr.TooLargeError, "yields more than"),
        ([1, "2"], PRIZES, TypeError, r"stacks\[1\] must be a number, not '2'"),
        ([1, None], PRIZES, TypeError, "not None"),
        ([True, False], PRIZES, TypeError, "not True"),
        ({1, 2}, PRIZES, TypeError, "must be a list"),
        ([1, 1], 100, TypeError, "prizes must be a list"),
    ],
)
def test_errors_name_the_cause(stacks, prizes, error, said):
    with pytest.raises(error, match=said):
        hr.icm(stacks, prizes)


def test_an_all_in_with_side_pots_by_hand():
    aces = by_definition([300, 200, 100], PRIZES)
    kings = (20, 30 + 20 * 5 / 6, 30 + 20 / 6)
    queens = (20, 30, 50)
    result = pickle.loads(pickle.dumps(hr.all_in(PAIRS, [100, 200, 300], TURN)))
    assert result.icm([0, 0, 0], PRIZES) == near(np.dot([38, 2, 2], [aces, kings, queens]) / 42)


@pytest.mark.parametrize(
    ("invested", "behind", "others", "expected"),
    [
        ([9, 5, 7], [0, 0, 0], [], [50, 20, 30]),
        ([9, 7, 5], [0, 0, 0], [], [50, 30, 20]),
        ([9, 5, 5], [0, 0, 0], [], [50, 25, 25]),
        ([5, 5, 5], [0, 0, 0], [0], [50, 25, 25, 0]),
        ([5, 5, 5], [0, 0, 0], [15], [40, 10, 10, 40]),
        ([5, 5, 5], [0, 0, 5], [], [45, 20, 35]),
    ],
)
def test_those_who_bust_are_placed_by_the_chips_they_began_with(invested, behind, others, expected):
    assert hr.all_in(PAIRS, invested, TURN + "9d").icm(behind, PRIZES, others) == near(expected)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (PAIRS, {"board": TURN, "second_board": TURN}),
        (["AA", "KK", "22+"], {"method": "sample", "trials": 2000, "seed": 1}),
        (["AsAh2s3h", "KsKhQsQh", "Ad4d5c6c"], {"board": "7s8hKd", "game": "plo8"}),
        (PAIRS, {"board": TURN, "folded": ["KQs"]}),
    ],
)
def test_every_kind_of_all_in_keeps_the_prizes_and_pays_one_prize_by_chips(players, options):
    result = hr.all_in(players, [20, 50, 50], pot=10, **options)
    behind, others = [0, 0, 30], [15, 25]
    assert result.icm(behind, [9, 7, 5, 3, 1], others).sum() == near(25)
    assert result.icm(behind, [200], others) == near([*np.add(result.chips, behind), *others])


def test_outcomes_may_be_valued_in_several_blocks(monkeypatch):
    result = hr.all_in(PAIRS, [100, 200, 300], TURN)
    whole = result.icm([0, 0, 0], PRIZES, [70] * 20)
    monkeypatch.setattr("handrank._equity.icm.prize_money._MAX_STACKS_AT_ONCE", 50)
    assert result.icm([0, 0, 0], PRIZES, [70] * 20) == near(whole)


def test_an_all_in_names_what_it_cannot_value():
    result = hr.all_in(PAIRS, [1, 2, 3], TURN)
    with pytest.raises(hr.ArgumentError, match="each of the 3 players, not 4"):
        result.icm([0, 0, 0, 5], PRIZES)
    with pytest.raises(hr.ArgumentError, match=r"others\[0\] is -5"):
        result.icm([0, 0, 0], PRIZES, [-5])
    with pytest.raises(hr.TooLargeError, match="not 10,001"):
        result.icm([0, 0, 0], PRIZES, [1] * 9_998)
    with pytest.raises(hr.TooLargeError, match="100,000 outcomes"):
        replace(result, _outcomes=None).icm([0, 0, 0], PRIZES)
    with pytest.raises(hr.ArgumentError, match="call all_in again"):
        replace(result, _invested=()).icm([0, 0, 0], PRIZES)
