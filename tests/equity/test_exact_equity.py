import random
import struct
from itertools import permutations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import handrank as hr
from handrank import Range
from handrank._equity.calculator import solve
from handrank._equity.engines import find_live_combos
from handrank._equity.engines.exact.preflop import Preflop, compute_entries, stored_table
from handrank._equity.engines.exact.rank_walk import RankWalk
from handrank._equity.engines.exact.sweep import Sweep
from handrank._equity.question import read_situation
from handrank._equity.settings import Settings
from handrank._support import Progress
from support import NAMES, interrupt, names, random_hands
from support.brute_force import assert_matches, brute_force

WIDE = "22+,A2s+,KTs+,ATo+,KQo"


@pytest.mark.parametrize(
    ("players", "board", "dead", "shares"),
    [
        (["AsKs", "QhQd"], "", "", "0.46214457"),
        (["AsKs", "QhQd", "7c6c"], "", "", "0.37794309 0.39572090 0.22633602"),
        (["AhKh", "QsQd"], "2h7h9c", "", "0.541414"),
        (["QQ+,AKs", WIDE], "", "", "0.72049577"),
        (["QQ+,AKs", WIDE], "Ks7h2d", "", "0.80913958"),
        (["QQ+", "TT+"], "", "", "0.650483"),
        (["AA", "QQ:0.01,22"], "", "", "0.822101"),
        (["KsKh", "0.01(AA),22"], "3c7d9hTs4c", "", "0.990099"),
        (["AA", "QQ", "AKo"], "", "AsTs", "0.734955 0.210303 0.054743"),
    ],
)
def test_cases_that_other_libraries_got_wrong(players, board, dead, shares):
    result = hr.equity(players, board, dead)
    assert result.exact
    for ours, known in zip(result.equity, shares.split(), strict=False):
        assert f"{ours:.{len(known) - 2}f}" == known


@pytest.mark.parametrize(
    ("players", "board", "wins", "ties", "deals"),
    [
        (["AsKs", "QhQd"], "", 787_966, 6_732, 1_712_304),
        (["AdAh", "AcAs"], "", 37_210, 1_637_884, 1_712_304),
        (["Kd8d", "random"], "2d9s4hKsJh", 847, 6, 990),
    ],
)
def test_counts_are_whole(players, board, wins, ties, deals):
    result = hr.equity(players, board)
    assert (result.win[0], result.tie[0], result.deals) == (wins / deals, ties / deals, deals)


def small_case(seed):
    """Most of the deck is dead, so that even a deal before the flop can be walked slowly."""
    rng = random.Random(seed)
    count, shown = rng.choice([2, 2, 2, 3, 3, 4, 5, 6]), seed % 6
    pool = rng.choice(
        [NAMES, NAMES[::2], NAMES[28:], NAMES[:16] + NAMES[44:], NAMES[:40:4] + NAMES[40:]]
    )
    live = rng.sample(pool, 2 * count + 5 + rng.randint(1, 3))
    board, cards = live[:shown], live[shown:]
    players = []
    for seat in range(count):
        own, kind = cards[2 * seat : 2 * seat + 2], rng.randrange(5)
        if kind == 0:
            players.append("".join(own))
        elif kind == 1 and count < 4:
            players.append(own[0] if seat else "random")
        else:
            combos = [own] + [rng.sample(cards, 2) for _ in range(rng.randint(1, 12 // count))]
            weights = [rng.choice([1, 0.5, 0.03]) if seed % 2 else 1 for _ in combos]
            players.append(
                Range(" ".join(f"{a}{b}:{w}" for (a, b), w in zip(combos, weights, strict=True)))
            )
    return players, board, [card for card in NAMES if card not in live]


@pytest.mark.parametrize("seed", range(120))
def test_small_cases_against_brute_force(seed):
    case = small_case(seed)
    assert_matches(hr.equity(*case, method="exact"), brute_force(*case))


@pytest.mark.parametrize(
    ("players", "board"),
    [
        ([Range("AA,KQs"), Range("JJ:0.3,AKs")], "KhJh2h7c"),
        (["As", Range("T9s,QQ")], "8s7s2d2c"),
        ([Range("AKs"), Range("QQ"), Range("JTs")], "Ts9s8s2d"),
        ([Range(text) for text in ("AKs", "QJs", "T9s", "87s", "65s")], "4h3h2hAdKc"),
        (
            ["2c3c", "4c5c", "6c7c", "8c9c", "2d3d", "4d5d", "6d7d", "8d9d", "AhKh", "AsKs"],
            "TcTdQh",
        ),
    ],
)
def test_full_deck_cases_against_brute_force(players, board):
    assert_matches(hr.equity(players, board), brute_force(players, board))


def deal_of(*question):
    return find_live_combos(read_situation(*question, "holdem")).deal_of_whole_combos()


def assert_same_tally(one, other):
    assert one.deals == other.deals
    for ours, theirs in zip(one.figures(), other.figures(), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-12)


@pytest.mark.parametrize("board", ["Ks7h2d", "9h8h7h", "AsAdAh2s", "KhQhJhTh2c", "5c5d"])
def test_the_sweep_agrees_with_the_walk(board):
    deal = deal_of([f"{WIDE},T9s:0.4", "QQ+:0.25,65s,AsKd,Kx"], board, "3s")
    sweep, walk = Sweep(deal), RankWalk(deal, None)
    assert_same_tally(sweep.run(0, sweep.size).overall(deal), walk.run(0, walk.size))


@pytest.mark.parametrize("seed", range(10))
def test_the_preflop_table_agrees_with_the_walk(seed):
    rng = random.Random(seed)
    cards = NAMES[-16:] if seed % 2 else NAMES
    players = [
        " ".join(f"{''.join(rng.sample(cards, 2))}:{w}" for w in (1, 1, 1, 0.5, 0.1)) for _ in "ab"
    ]
    deal = deal_of(players, "", "")
    table, walk = Preflop(deal), RankWalk(deal, None)
    assert_same_tally(table.run(0, table.size).overall(deal), walk.run(0, walk.size))


def test_a_sample_of_the_preflop_table_is_recomputed():
    rank_pairs = [(high, low) for high in range(13) for low in range(high + 1)]
    for block in random.Random(0).sample(range(91 * 91), 100):
        one, other = rank_pairs[block // 91], rank_pairs[block % 91]
        stored = struct.unpack_from("<16i", stored_table(), 64 * block)
        assert list(stored) == compute_entries(*one, *other)


def test_random_hands_are_even():
    result = hr.equity(["random", "any"])
    assert (result.equity, result.deals) == ((0.5, 0.5), 1326 * 1225 * comb(48, 5))


combos = st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True).map("".join)
range_texts = st.lists(
    st.tuples(combos, st.sampled_from(["", ":0.3"])).map("".join), min_size=1, max_size=5
).map(";".join)


@settings(max_examples=60)
@given(
    st.lists(range_texts, min_size=2, max_size=4),
    st.lists(st.sampled_from(NAMES), max_size=5, unique=True).map("".join),
    st.sampled_from(list(permutations("cdhs"))),
)
def test_suit_names_and_seat_order_change_nothing(texts, board, suits):
    relabel = str.maketrans("cdhs", "".join(suits))
    try:
        result = hr.equity(map(Range, texts), board, method="exact")
    except hr.DealError:
        return
    swapped = [Range(text.translate(relabel)) for text in reversed(texts)]
    other = hr.equity(swapped, board.translate(relabel), method="exact")
    assert sum(result.equity) == pytest.approx(1)
    assert other.equity[::-1] == pytest.approx(result.equity, abs=1e-12)
    assert other.deals == result.deals


def test_threads_change_nothing():
    for question in (([f"{WIDE},76s:0.3", "random"], "Ks7h2d"), (["QQ+:0.7", "AK", "TT,99"], "")):
        assert hr.equity(*question, threads=1) == hr.equity(*question, threads=3)


def test_a_tiny_weight_counts_when_it_is_all_that_fits():
    result = hr.equity(["AsAh,AsAd", "AsKs,2c2d:1e-40"], "Ks7h3d")
    assert result.equity == pytest.approx(hr.equity(["AsAh,AsAd", "2c2d"], "Ks7h3d").equity)


@pytest.mark.exhaustive
def test_auto_goes_by_the_size_of_the_job():
    assert hr.equity(["AA", "KK", "QQ"], trials=100).exact
    sampled = hr.equity(["AsKs", "random", "random", "random"])
    assert not sampled.exact
    assert 0.9e-4 < max(sampled.stderr) <= 1e-4
    with pytest.raises(hr.TooLargeError, match=r"e\+\d+ deals"):
        hr.equity(["random"] * 6, method="exact")


@pytest.mark.parametrize("method", ["exact", "sample"])
@pytest.mark.parametrize(
    ("players", "options", "error", "said"),
    [
        (["AsAh", "AsKs"], {}, hr.DuplicateCardError, "As .* player 1.* player 2"),
        (["AsAh", "KK"], {"dead": "Ah"}, hr.DuplicateCardError, "Ah .* dead"),
        (["AsAs", "KK"], {}, hr.DuplicateCardError, "player 1: As"),
        (["AA", "KK", "AA", "AA"], {}, hr.DealError, "players 1, 3, 4 need"),
        (["Ax"] * 5, {}, hr.DealError, "same cards"),
        (["KK", "AA"], {"board": "AsAhAd"}, hr.DealError, "player 2: .*'AA'. is blocked"),
        (["KK", ""], {}, hr.DealError, "player 2: .*empty"),
        (["KK", Range("AA:0")], {}, hr.DealError, "player 2: .*empty"),
        (["AA foo", "KK"], {}, hr.RangeError, "player 1: .*'foo'"),
        (["AA:-1", "KK"], {}, hr.RangeError, "-1"),
        (["AsKsQs", "KK"], {}, hr.HandrankError, "player 1"),
        ([["As", "Ks", "Qs"], "KK"], {}, hr.CardCountError, "not 3"),
        ([[1, 99], "KK"], {}, hr.CardError, "99"),
        ([None, "KK"], {}, TypeError, "random"),
        ([5, "KK"], {}, TypeError, "player 1"),
        (["AA"], {}, hr.ArgumentError, "2 to 10"),
        (["random"] * 11, {}, hr.ArgumentError, "2 to 10"),
        ("AsKs", {}, TypeError, "list"),
        (["AA", "KK"], {"board": "2c3c4c5c6c7c"}, hr.CardCountError, "not 6"),
        (["AA", "KK"], {"board": "2c3x"}, hr.CardError, "board: '3x'"),
        (["random"] * 10, {"dead": range(30)}, hr.DealError, "needs 25 cards"),
        (["AA", "KK"], {"trials": 0}, hr.ArgumentError, "trials"),
        (["AA", "KK"], {"trials": -5}, hr.ArgumentError, "-5"),
        (["AA", "KK"], {"stderr": 0}, hr.ArgumentError, "stderr"),
        (["AA", "KK"], {"stderr": float("nan")}, hr.ArgumentError, "stderr"),
        (["AA", "KK"], {"seed": "x"}, TypeError, "seed"),
        (["AA", "KK"], {"progress": 1}, TypeError, "progress"),
        (["AA", "KK"], {"method": "guess"}, hr.ArgumentError, "guess"),
    ],
)
def test_bad_input_names_its_cause(players, options, error, said, method):
    with pytest.raises(error, match=said):
        hr.equity(players, **{"method": method, **options})


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_progress_rises_to_one_and_can_cancel(method):
    seen = []
    question = {"players": ["QQ+", "AK", "TT,99"], "method": method, "trials": 200_000}
    hr.equity(**question, progress=seen.append)
    assert (seen[0], seen[-1], seen.count(1)) == (0, 1, 1)
    assert seen == sorted(seen)
    with pytest.raises(ZeroDivisionError):
        hr.equity(**question, progress=lambda done: 1 / (done - 1))


@pytest.mark.subprocess
@pytest.mark.parametrize("options", ["method='exact'", "method='sample', stderr=1e-6"])
def test_ctrl_c(options):
    call = f"equity(['30%', '40%', 'random'], threads=2, {options})"
    assert interrupt("from handrank import equity", call) == "0"


@pytest.mark.parametrize("game", ["holdem", "short-deck-trips"])
@pytest.mark.parametrize("opponent", [None, "77+:0.5,A8s+,KQo", "AsKs,AsKd", "AcKc:1", "random"])
def test_small_questions_get_the_answers_of_the_general_engines(game, opponent):
    def in_general(*question, game):
        live = find_live_combos(read_situation(*question, game))
        return solve(live, Settings("exact", None, None, None, 1), Progress(None))

    def answer(call, *question):
        try:
            result = call(*question, game=game)
        except hr.HandrankError as error:
            return str(error)
        return [*result.equity, *result.win, *result.tie, result.deals]

    for number, cards in enumerate(random_hands(60, 13, deck=range(15, 52)).tolist()):
        players = [cards[0:2], "".join(names(cards[2:4])), tuple(cards[4:6])][: 2 + number % 2]
        if opponent:
            players[number % len(players)] = opponent
        question = players, cards[6 : 9 + number % 3], cards[11 : 11 + number % 3]
        assert answer(hr.equity, *question) == answer(in_general, *question)
