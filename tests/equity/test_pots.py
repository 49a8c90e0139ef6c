"""Side pots, second boards and folded hands, against brute force on the reference."""

import pickle
from collections import Counter
from concurrent.futures import Executor, Future
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from math import inf, nan, prod

import pytest

import handrank as hr
from handrank._equity.engines import choice as engines
from handrank._equity.engines import pot_counts
from support import NAMES
from support.brute_force import rank_of, shares_of, weighted_combos


def names(cards):
    return tuple(map(str, hr.parse_cards(cards)))


def every_deal(players, folded, board, second_board, dead, game, hole):
    """Yield the hands, the boards and the weight of each deal."""
    boards = [names(cards) for cards in (board, second_board) if cards is not None]
    gone = {*names(dead), *(card for cards in boards for card in cards)}
    deck = [card for card in NAMES[16 if "short" in game else 0 :] if card not in gone]
    size = 5 if game.startswith(("holdem", "omaha", "short")) else 0
    for choice in product(*(weighted_combos(each, deck, hole) for each in (*players, *folded))):
        held = [card for combo, _ in choice for card in combo]
        if len(set(held).intersection(deck)) < len(held):
            continue
        left = [card for card in deck if card not in held]
        for ends in product(*(combinations(left, size - len(cards)) for cards in boards)):
            if len(ends) == 1 or not set(ends[0]) & set(ends[1]):
                whole = [cards + end for cards, end in zip(boards, ends, strict=True)]
                hands = [combo for combo, _ in choice[: len(players)]]
                yield hands, whole, prod(weight for _, weight in choice)


def payouts_of(ranks_by_board, invested, pot):
    """Pay the pots from the main one up, as a dealer would."""
    paid, left = [Fraction(0)] * len(invested), list(map(Fraction, invested))
    seats = list(range(len(invested)))
    while seats:
        layer = min(left[seat] for seat in seats)
        chips, pot = layer * len(seats) + pot, 0
        for halves in ranks_by_board:
            won = [shares_of([ranks[seat] for seat in seats]) for ranks in halves]
            won = [shares for shares in won if any(shares)] if seats[1:] else [[1]]
            for shares in won:
                for seat, share in zip(seats, shares, strict=True):
                    paid[seat] += chips * share / len(won) / len(ranks_by_board)
        left = [amount - layer for amount in left]
        seats = [seat for seat in seats if left[seat] > 0]
    return tuple(map(float, paid))


def brute_force(
    players, invested, board="", dead="", pot=0, folded=(), second_board=None, game="holdem", hole=2
):
    halves = (False, True) if game.endswith("hilo") else (False,)
    by_ranks, outcomes = Counter(), Counter()
    for hands, boards, weight in every_deal(players, folded, board, second_board, dead, game, hole):
        ranks = tuple(
            tuple(tuple(rank_of(h, cards, game=game, low=low) for h in hands) for low in halves)
            for cards in boards
        )
        by_ranks[ranks] += weight
    total = by_ranks.total()
    for ranks, weight in by_ranks.items():
        outcomes[payouts_of(ranks, invested, pot)] += float(weight / total)
    return dict(outcomes)


def mean(outcomes):
    return [
        sum(chance * payouts[player] for payouts, chance in outcomes.items())
        for player in range(len(next(iter(outcomes))))
    ]


def all_but(kept):
    """Dead cards that leave a small deck, for a quick brute force."""
    return " ".join(card for card in NAMES if card not in names(kept))


R = hr.Range
OMAHA = ["As2s3dKd", "Ah2hQcQd", "JsTs9d4c"]
CASES = {
    "side pots": (["AhKh", "QsQd", "AcKc", "9s8s"], [10, 50, 200, 120], "Kd7h6h2s", {"pot": 7}),
    "equal stakes": (["AhKh", "AsKs", "AcKc", "9s8s"], [30, 10, 30, 10], "Kd7h6h2s", {}),
    "nothing invested": (["AhKh", "QsQd", "9s8s"], [0, 5, 5], "Kd7h6h2s", {"pot": 3}),
    "heads-up": ([R("AKs, 77:0.5"), "AdKd"], [30, 10], "Kc7h6h2s", {"pot": 1}),
    "ranges": ([R("AKs:0.25, 77"), R("AQs"), "9s8s"], [3, 2, 1], "Kd7h6h2s", {}),
    "folded": (["AhKh", "QsQd"], [5, 5], "Kd7h6h2s", {"folded": [R("QcJc, 9h8h:0.5"), "3h4h"]}),
    "twice": (["AhKh", "7s7d", "9s8s"], [9, 5, 7], "Kd7h6h2s", {"second_board": "Kd7h6h2s"}),
    "bomb pot": ([R("AKs"), "9s8s"], [9, 5], "Kd7h6h2s3c", {"second_board": "Ts7s4d4c"}),
    "short deck": (["AhKh", "QsQd", "9s8s"], [1, 2, 3], "Kd7h6hTs", {"game": "short-deck"}),
    "omaha": (OMAHA, [4, 9, 6], "Ks8d5hTc", {"game": "omaha"}),
    "hi-lo on two boards": (
        OMAHA,
        [8, 9, 3],
        "Ks8d5hTc",
        {"game": "omaha-hilo", "second_board": "3c6c7dQhJh"},
    ),
    "stud hi-lo": (
        ["As2s3d4d8hKc", "Ah2h3c4c8sKd9d", "QsQdJcJd5h5s"],
        [5, 5, 2],
        "",
        {
            "game": "stud-hilo",
            "dead": all_but("As2s3d4d8hKc Ah2h3c4c8sKd9d QsQdJcJd5h5s 5c6c7cQc9sKh"),
        },
    ),
    "razz": (["As2s3d4dKhKc", "Ah2h3c4c9sKd9d", "5s6d7c8dQhQsJs"], [1, 2, 3], "", {"game": "razz"}),
    "badugi": (["As2h3d", "Ah2s4d5c", "Ad3h4s8c"], [3, 2, 1], "", {"game": "badugi"}),
}
HOLE = {"omaha": 4, "omaha-hilo": 4, "stud-hilo": 7, "razz": 7, "badugi": 4}


@pytest.mark.parametrize("case", CASES)
def test_against_brute_force(case):
    *question, options = CASES[case]
    truth = brute_force(*question, **options, hole=HOLE.get(options.get("game"), 2))
    exact = hr.all_in(*question, **options)
    assert (exact.exact, max(exact.stderr)) == (True, 0)
    assert exact.outcomes == pytest.approx(truth, abs=1e-12)
    assert exact.chips == pytest.approx(mean(truth), abs=1e-10)

    sampled = hr.all_in(*question, **options, method="sample", trials=50_001, seed=1)
    assert (sampled.exact, sampled.deals) == (False, 50_001)
    assert sampled.outcomes == pytest.approx(truth, abs=0.01)
    assert sampled.chips == pytest.approx(mean(sampled.outcomes))
    for chips, error, expected in zip(sampled.chips, sampled.stderr, exact.chips, strict=True):
        assert abs(chips - expected) < 4.5 * error


@pytest.mark.parametrize("case", ["folded", "bomb pot", "hi-lo on two boards"])
def test_equity_against_brute_force(case):
    players, _, board, options = CASES[case]
    hole = HOLE.get(options.get("game"), 2)
    truth = brute_force(players, [0] * len(players), board, pot=1, **options, hole=hole)
    result = pickle.loads(pickle.dumps(hr.equity(players, board, **options)))
    assert result.equity == pytest.approx(mean(truth))
    for player in range(len(players)):
        scoops = sum(chance for paid, chance in truth.items() if paid[player] == 1)
        parts = sum(chance for paid, chance in truth.items() if 0 < paid[player] < 1)
        assert (result.win[player], result.tie[player]) == pytest.approx((scoops, parts))
        assert sum(result.categories[player].values()) == pytest.approx(1)


@pytest.mark.parametrize("game", ["holdem", "short-deck", "short-deck-trips"])
@pytest.mark.parametrize("board", ["", "Th", "Th7h6h", "Th7h6hJh9h"])
def test_known_hands_get_the_same_from_both_exact_engines(game, board, monkeypatch):
    question = ["AhKd", "QhQs", "8h8s", "AsKs"], [4, 1, 3, 3], board, "2c3c4c5c2d3d4d5d2s3s4s"
    question = question if game == "holdem" else question[:3]
    walked = hr.all_in(*question, game=game)
    monkeypatch.setattr(engines, "RankWalk", engines.EveryDeal)
    dealt = hr.all_in(*question, game=game)
    assert (walked.deals, walked.outcomes) == (dealt.deals, dealt.outcomes)


FEW = all_but("AsAhAdAc KsKhKdKc QsQhQd 9s8s7h6h5h 2s2h3d3c4c 7s7d8d")
LISTED = {
    "random": (["AhAd", R("KK:0.3, 98s"), "random"], "Kd7h6h", {"dead": FEW}),
    "part-hands": (["Ah??", "Ks??", R("QQ, 77:1e-9, 22")], "Kd7h6h2s", {"dead": FEW}),
    "before the flop": (["AhAd", R("KK"), "9s8s"], "", {"dead": FEW + " 2s2h3d3c4c"}),
    "wide fold": (["AhAd", R("KK"), "9s8s"], "Kd7h6h", {"folded": [R("22+, A2s+:0.5")]}),
    "narrow fold": (["AhAd", "random", "9s8s"], "Kd7h6h2s", {"folded": [R("QQ")]}),
    "hi-lo": (
        [*OMAHA[:2], R("A3K*, 2345:0.5", game="omaha")],
        "Ks8d5hTc",
        {"game": "omaha-hilo"},
    ),
    "twice": (
        ["AhAd", R("KK, 98s:0.5"), "5h??"],
        "Kd7h6h",
        {"second_board": "Kd7h6h", "dead": FEW},
    ),
    "uneven boards": (
        ["AhAd", "KsKc", "9s8s"],
        "Kd7h6h2s3c",
        {"second_board": "Ts7s4d", "folded": [R("QQ, JJ:0.1")]},
    ),
    "hi-lo twice": (OMAHA, "Ks8d5h", {"game": "omaha-hilo", "second_board": "Kh8c5dTc"}),
}


@pytest.mark.parametrize("case", LISTED)
def test_the_engines_that_group_deals_agree_with_dealing_each(case, monkeypatch):
    players, board, options = LISTED[case]

    def answers(engine):
        monkeypatch.setattr(engines, "min", lambda offered, key: offered[engine], raising=False)
        chips = hr.all_in(players, [9, 5, 7], board, **options, method="exact")
        shares = hr.equity(players, board, **{"folded": [R("QQ")]} | options, method="exact")
        categories = [chance for each in shares.categories for chance in each.values()]
        return chips.deals, chips.outcomes, [*shares.win, *shares.tie, *categories]

    if options.get("game"):
        options = options | {"folded": [R("2h3h4h6h, 6s7s2c3c", game="omaha")]}
    for dealt, grouped in zip(answers(0), answers(1), strict=True):
        assert grouped == pytest.approx(dealt, rel=1e-10, abs=1e-18)


def test_running_it_twice_changes_no_expectation():
    once = hr.equity(OMAHA, "Ks8d5h", game="omaha-hilo")
    twice = hr.equity(OMAHA, "Ks8d5h", game="omaha-hilo", second_board="5h 8d Ks")
    for name in ("equity", "high", "low"):
        assert getattr(twice, name) == pytest.approx(getattr(once, name))
    assert twice.deals == 666 * 595
    sampled = hr.equity(
        OMAHA, "Ks8d5h", game="omaha-hilo", second_board="Ks8d5h", method="sample", trials=10**5
    )
    assert twice.categories[0] == pytest.approx(once.categories[0])
    assert sampled.categories[0] == pytest.approx(once.categories[0], abs=0.015)


def test_each_side_pot_is_an_equity_with_the_short_stacks_folded():
    players, board = ["QQ+", "AKs, 76s", "JJ, 98s"], "Kd7h6h2s"
    main = hr.equity(players, board).equity
    side = (0, *hr.equity(players[1:], board, folded=players[:1]).equity)
    expected = [30 * a + 40 * b + c for a, b, c in zip(main, side, (0, 0, 15), strict=True)]
    assert hr.all_in(players, [10, 30, 45], board).chips == pytest.approx(expected)


def test_known_folded_cards_are_dead_and_random_ones_change_nothing():
    players = ["AhKh", "QQ"]
    folded = hr.equity(players, "Kd7h6h", folded=["2h3h", "Qc", "random"])
    assert folded == hr.equity(players, "Kd7h6h", "2h3hQc")


def test_a_full_table_that_uses_the_whole_deck_conserves_chips(monkeypatch):
    question = ["random"] * 9, range(1, 10), "Ks8d5h"
    options = {"game": "omaha-hilo", "hole_cards": 5, "second_board": "Ks8d5h", "seed": 1}
    result = hr.all_in(*question, **options, trials=5000)
    assert len(result.outcomes) > 2048
    assert all(sum(payouts) == pytest.approx(45) for payouts in result.outcomes)
    assert result.chips == pytest.approx(mean(result.outcomes))
    assert result.chips == pytest.approx(range(1, 10), abs=5 * max(result.stderr))

    monkeypatch.setattr(pot_counts, "MAX_OUTCOMES", 1000)
    too_many = hr.all_in(*question, **options, trials=5000)
    assert too_many.chips == result.chips
    with pytest.raises(hr.TooLargeError, match="too many to list"):
        _ = too_many.outcomes


def test_decimal_stakes_pay_decimal_amounts():
    invested = [0.1, Decimal("0.2"), Fraction(7, 10)]
    assert hr.all_in(["AhAd", "KhKd", "QhQd"], invested, "2c3c7s8sJd").outcomes == {
        (0.3, 0.2, 0.5): 1
    }


class PicklingExecutor(Executor):
    def submit(self, work, *args):
        work, args = pickle.loads(pickle.dumps((work, args)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(work(*args))))
        return future


@pytest.mark.parametrize("options", [{}, {"method": "sample", "trials": 200_000, "seed": 3}])
def test_workers_do_not_change_a_result(options):
    question = ["QQ+:0.3, JJ", "AKs", "98s"], [10, 30, 45], "Kd7h6h"
    done = []
    alone = hr.all_in(*question, **options, threads=1, progress=done.append)
    assert (done[0], done[-1]) == (0, 1)
    for workers in ({"threads": 3}, {"executor": PicklingExecutor()}):
        spread = hr.all_in(*question, **options, **workers)
        assert (spread, spread.outcomes) == (alone, alone.outcomes)
    assert pickle.loads(pickle.dumps(alone)).outcomes == alone.outcomes


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"invested": [1]}, hr.ArgumentError, "each of the 2 players, not 1"),
        ({"invested": [1, 2, 3]}, hr.ArgumentError, "each of the 2 players, not more"),
        ({"invested": 5}, TypeError, "invested must be a list"),
        ({"invested": [1, "2"]}, TypeError, "player 2 invested must be a number"),
        ({"invested": [-1, 2]}, hr.ArgumentError, "player 1 invested must be 0, or from"),
        ({"invested": [1, nan]}, hr.ArgumentError, "player 2 invested .* not nan"),
        ({"invested": [0, 2]}, hr.ArgumentError, "nothing to win"),
        ({"pot": inf}, hr.ArgumentError, "pot must be"),
        ({"pot": 10**400}, hr.ArgumentError, "pot must be"),
        ({"second_board": "Kd2c3c"}, hr.DuplicateCardError, "Kd .* the board and in the second"),
        ({"second_board": "Ah2c3c"}, hr.DuplicateCardError, "player 1's hand and in the second"),
        ({"second_board": "2c3c4c5c6c7c"}, hr.CardCountError, "second board"),
        ({"second_board": "", "game": "razz", "board": ""}, hr.ArgumentError, "has no board"),
        ({"folded": "JJ"}, TypeError, "folded must be a list"),
        ({"folded": ["JJ", "Ah2c"]}, hr.DuplicateCardError, "in folded hand 2"),
        ({"folded": ["JJ+zz"]}, hr.RangeError, "folded hand 1"),
        ({"folded": ["JJ"] * 3}, hr.DealError, "folded hand 1, folded hand 2, folded hand 3"),
        ({"folded": ["22+"] * 9}, hr.ArgumentError, "10 together, not 11"),
        ({"folded": ["random"] * 22}, hr.DealError, "folded hands, the deal needs 53 cards"),
        ({"folded": ["22+"] * 8, "method": "exact"}, hr.TooLargeError, "method 'sample'"),
    ],
)
def test_errors_name_the_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        hr.all_in(["AhKh", "QsQd"], **{"invested": [1, 2], "board": "Kd7h6h", **options})
