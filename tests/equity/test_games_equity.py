"""Equity and ranges in the games other than hold'em."""

import json
import pickle
import random
import re
from math import comb

import pytest

import handrank as hr
from handrank import Range
from handrank._cards.games import GAMES
from handrank._equity.engines import find_live_combos
from handrank._equity.engines.exact.every_deal import EveryDeal
from handrank._equity.engines.exact.rank_walk import RankWalk
from handrank._equity.question import read_situation
from handrank._ranking.simd.kernels import USABLE_KERNELS
from support import NAMES
from support.brute_force import assert_close, assert_matches, brute_force


def omaha(text):
    return Range(text, game="omaha")


def padded(player, hole):
    looks_whole = isinstance(player, str) and len(player) >= 8
    return player.ljust(2 * hole, "?") if looks_whole else player


def small_case(game, seed):
    """A few cards missing and most of the deck dead, so that it can be walked slowly."""
    rng, rules = random.Random(f"{game} {seed}"), GAMES[game]
    hole = rng.randint(rules.hole_cards, rules.max_hole_cards)
    count = rng.choice([2, 3]) if hole < 6 else 2
    deck = NAMES[rules.lowest_id :]
    pool = rng.choice([deck, deck[::2], deck[:24] + deck[-4:]])
    live = rng.sample(pool, min(len(pool), count * hole + rules.board_cards + 3))
    board = [live.pop() for _ in range(rng.choice([0, 3, 4, 5]) if rules.board_cards else 0)]
    hands = [live[seat * hole : (seat + 1) * hole] for seat in range(count)]
    players = ["".join(hand) for hand in hands]
    if seed % 3 == 1 or not rules.board_cards:
        players = [
            "".join(hand[rng.randint(0, 2 if hole > 2 else 1) :]) or "random" for hand in hands
        ]
        players[0] = "".join(hands[0])
    elif seed % 3 == 2:
        for seat, hand in enumerate(hands):
            others = ["".join(rng.sample(hand + live[-3:], hole)) for _ in range(2)]
            players[seat] = Range(f"{others[0]}:0.3,{others[1]},{players[seat]}", game=game)
    return players, board, [card for card in deck if card not in live + board], hole


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("game", [game for game in GAMES if game != "holdem"])
def test_small_cases_against_brute_force(game, seed):
    *case, hole = small_case(game, seed)
    expected = brute_force(*case, game=game, hole=hole)
    if GAMES[game].two_must_play:
        case[0] = [padded(player, hole) for player in case[0]]
    assert_matches(hr.equity(*case, game=game, method="exact"), expected)
    sampled = hr.equity(*case, game=game, method="sample", trials=20_000, seed=seed)
    assert_close(sampled, expected["equity"])
    if sampled.low:
        assert sampled.low == pytest.approx(list(map(float, expected["low"])), abs=0.02)


def test_omaha_before_the_flop():
    result = hr.equity(["AsAhKsKh", "QdJdTc9c"], game="omaha")
    assert (f"{result.equity[0]:.8f}", result.deals, result.low) == (
        "0.61627723",
        comb(44, 5),
        None,
    )


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
@pytest.mark.parametrize(
    ("players", "board"),
    [(["As2s3dKd", "5s4s8d8h"], "9s"), (["AsAd2s3d4h", "KsQsJsTs9d", "6c6d5c4c3h"], "7c7s")],
)
def test_the_omaha_walk_agrees_with_visiting_every_deal(game, players, board):
    deal = find_live_combos(read_situation(players, board, "Jh", game)).deal()
    walked, visited = (
        job.run(0, job.size) for job in (RankWalk(deal, None), EveryDeal(deal, None))
    )
    assert (walked.figures(), walked.halves()) == (visited.figures(), visited.halves())


def test_a_job_can_be_cut_anywhere():
    players = [omaha("AsAhKsKh,AsAdQsQd:0.5"), omaha("AsJdTc9c,8s8d7c6c"), "2c2d3h"]
    job = EveryDeal(find_live_combos(read_situation(players, "4h5h9d9h", "", "omaha")).deal(), None)
    total = job.run(0, 0)
    for start in range(0, job.size, 37):
        total.add(job.run(start, min(start + 37, job.size)))
    whole = job.run(0, job.size)
    assert (total.deals, total.figures()) == (whole.deals, whole.figures())


def test_a_one_card_draw():
    # Of 43 cards, any three, six, eight or nine wins, and three of each are left.
    result = hr.equity(["7s5d4c2h", "9s8d6c3h2c"], game="deuce-to-seven")
    assert (result.win[0], result.deals) == (12 / 43, 43)


def test_six_handed_split_pots_and_every_kernel(monkeypatch):
    results = set()
    for kernel in USABLE_KERNELS:
        monkeypatch.setenv("HANDRANK_KERNEL", kernel)
        results.add(hr.equity(["random"] * 6, game="stud-hilo", trials=30_000, seed=0))
    (result,) = results
    assert_close(result, [1 / 6] * 6)
    assert sum(result.high) == pytest.approx(1)
    assert 0.5 < sum(result.low) < 1


def test_omaha_outs():
    result = hr.next_card_equity(["AhKh4c3d", "QsQd9s9d"], "Qh7h2c8s", game="omaha")
    # The hearts that do not pair the board.
    assert set(result.outs[0]) == set(hr.parse_cards("3h4h5h6h9hThJh"))


@pytest.mark.parametrize(
    ("text", "combos"),
    {
        "AA**": 6961, "AAxx": 6961, "aa": 6961, "AAKK": 36, "AAKKds": 6, "AAKKss": 24, "AAKKr": 6,
        "AsAh": comb(50, 2), "AsAh**": comb(50, 2), "As Ah Ks Kh": 1, "A♠A♥K♠K♥,QdJd10c9c": 2,
        "AsKsQdJds": 1, "AsAKK": 18, "AKQJ": 256, "AKQJr": 24, "AAKK,!AAKKr": 30, "AAKKQ": 144,
        "AAKK:0.5;QQJJ@20": 72, "AAA*": 193,
    }.items(),
    ids=ascii,
)  # fmt: skip
def test_omaha_ranges(text, combos):
    hands = omaha(text)
    assert len(hands) == combos
    assert omaha(str(hands)) == pickle.loads(pickle.dumps(hands)) == hands


def test_omaha_ranges_combine_and_play():
    assert omaha("AAKK") - "AAKKr,AAKKss" == omaha("AAKKds")
    assert "AsAhKdKc" in omaha("AA**") & "KK**"
    as_text = hr.equity(["AAKKds:0.5,QQJJds", "8s7s6d5d"], "9c4h2s", game="omaha")
    assert_matches(
        as_text, brute_force([omaha("AAKKds:0.5,QQJJds"), "8s7s6d5d"], "9c4h2s", "", "omaha", 4)
    )
    part_hand, pattern = (
        hr.equity([h, "8s7s6d5d"], "9c4h2sKdKh", game="omaha") for h in ("AsAh", "AsAh**")
    )
    assert part_hand == pattern


@pytest.mark.parametrize(
    ("players", "options", "error", "said"),
    [
        (["random"] * 8, {"game": "stud"}, hr.DealError, "7 players of stud"),
        (["AsKsQsJsTs9s"] + ["random"] * 7, {"game": "omaha"}, hr.DealError, "7 players"),
        (["AsKsQsJsTs9s8s", "random"], {"game": "omaha"}, hr.CardCountError, "not 7"),
        (
            ["AsAhKsKh", "QdJdTc9c8c"],
            {"game": "omaha"},
            hr.CardCountError,
            r"player 1: .* add \?\?",
        ),
        (
            ["AsAhKsKh", "QdJdTc9c8c7c6c"],
            {"game": "omaha"},
            hr.CardCountError,
            "player 2: .*4 to 6",
        ),
        (["As Ah K K", "random"], {"game": "omaha"}, hr.RangeError, "one hand or several"),
        (["AAKK", "QQJJT"], {"game": "omaha"}, hr.RangeError, "4 cards"),
        (["AAAAA", "random"], {"game": "omaha"}, hr.RangeError, "no hand"),
        (["As*****", "As*****"], {"game": "omaha"}, hr.DealError, "same cards"),
        (["AKs+", "random"], {"game": "omaha"}, hr.RangeError, "AKs"),
        ([Range("AA"), "random"], {"game": "omaha"}, hr.GameError, "range of holdem"),
        (["22+", "AA"], {"game": "short-deck"}, hr.RangeError, "6 to A"),
        (["As2s", "KK"], {"game": "short-deck"}, hr.CardError, "2s"),
        (["AA", "random"], {"game": "stud"}, hr.CardError, "'AA'"),
        (["As", "Ks"], {"game": "razz", "board": "2c3c"}, hr.CardCountError, "board"),
    ],
)
def test_bad_input(players, options, error, said):
    with pytest.raises(error, match=said):
        hr.equity(players, **options)


def test_short_deck_ranges_leave_out_the_missing_cards():
    assert [len(Range(text, game="short-deck")) for text in ("random", "Ax", "88-")] == [
        630,
        128,
        18,
    ]
    assert hr.equity(["AA", "random"], game="short-deck").deals == 6 * comb(34, 2) * comb(32, 5)


@pytest.mark.parametrize(
    ("text", "said"),
    {
        "AsAh **": "AsAh**", "As Ah x x": "AsAh**", "A A K K": "AsAh**", "As Ah K K": "AsAh**",
        "As Ah ?? ??": "AsAh**", "As,Ah,Ks,Kh": "As***,Ah***", "AsAh KsKh": "AsAh**,KsKh**",
        "AAKK QQ": "or several", "AKQJs": "AKQJss or AKQJds", "AKs": "KsA**", "AxKx": "AK**",
        "AAKK,AxKxQx": "AKQ*", "AK-KQ": "QQ+ or AAKKds", "hello": "QQ+ or AAKKds",
    }.items(),
)  # fmt: skip
def test_doubtful_omaha_text_shows_the_way_out(text, said):
    for read in (omaha, omaha("AAKK").__or__):
        with pytest.raises(hr.RangeError, match=re.escape(said)):
            read(text)


def test_plain_omaha_text_still_reads():
    assert omaha("AAKK QQJJ") == omaha("AAKK,QQJJ")
    assert omaha("AAA\nKKK") == omaha("AAA, KKK") == omaha("AAA* KKK*")
    assert omaha("AAA !AAAK") == omaha("AAAx") - "AAAK"
    assert len(omaha("JsAKQ")) == 64


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        ("AsAh KsKh", "AsAhKsKh", "QdJdTc9c"),
        ("As,Ah,Ks,Kh", "AsAhKsKh", "QdJdTc9c"),
        ("As Ah ?? ??", "AsAh", "QdJdTc9c"),
        ("AsAhKsKh??", "AsAhKsKh*", "QdJdTc9c8c"),
        ("AsAhKs", "AsAhKs????", "QdJdTc9c8c"),
    ],
)
def test_cards_as_an_omaha_player_are_one_hand(text, same, other):
    one, two = (hr.equity([hand, other], "9d4h2s3c7d", game="omaha") for hand in (text, same))
    assert one == two


def test_a_range_keeps_its_game():
    short = Range("AA", game="short-deck")
    assert "Ax" in Range("Ax", game="short-deck")
    assert len(short | "Ax") == len(Range(Range("AA"), game="short-deck") | "Ax") == 134
    assert repr(short.without("2c") - "KK") == "Range('AA', game='short-deck')"
    assert repr(Range("KK") | short) == "Range('KK+', game='short-deck')"
    assert (omaha("AAKK") & "QQJJ") | "AAKK" == Range() | omaha("AAKK") == omaha("AAKK")
    assert omaha("") | "AA" == omaha("AA**")
    assert "AsAh" in omaha("AA**")
    assert "AsKh" not in omaha("AA**")
    for hands in (short, omaha(""), omaha("AAKKQ") - "AAKKQ"):
        copy = pickle.loads(pickle.dumps(hands))
        assert (repr(copy), copy | "AsAh") == (repr(hands), hands | "AsAh")
    assert len(copy | "AsAh") == comb(50, 3)
    for game in ("nope", "stud", "omaha"):
        with pytest.raises(hr.GameError, match=game):
            Range(Range("AA"), game=game)
    with pytest.raises(hr.CardError, match="not in the deck"):
        Range(Range("22"), game="short-deck")


@pytest.mark.parametrize("game", ["stud", "badugi"])
def test_next_cards_need_a_flop(game):
    with pytest.raises(hr.GameError, match=r"no flop.*holdem, omaha, omaha-hilo, short-deck"):
        hr.next_card_equity(["As", "Ks"], "2c3c4c", game=game)


def test_outs_in_a_split_game(command):
    words = "equity", "As2sKdKh", "Ad2dQcJc", "--board", "Kc8d7s3c", "--outs", "--game"
    assert re.search("To scoop +To share", command(*words, "omaha-hilo")[1])
    assert re.search("To lead +To tie", command(*words, "omaha")[1])


def test_a_dead_card_must_be_in_the_deck(command):
    status, _, error = command("range", "AA", "--game", "short-deck", "--dead", "2c")
    assert status == 2
    assert "2c is not in the deck" in error


def test_one_of_a_thing_is_singular(command):
    assert "1 combo," in command("range", "AsKs")[1]
    assert "1 combo," in Range("AsKs")._repr_html_()
    assert "1 deal." in command("equity", "AsKs", "QdQh", "--board", "2c3d7h8s9c")[1]


def test_the_command_line(command):
    hand = ["As2sKdKh", "--board", "Kc8d7s3cTh", "--game", "omaha-hilo"]
    assert "(Kd Kh play) / Eight-seven low (2s As play)" in command("rank", *hand)[1]
    assert json.loads(command("rank", *hand, "--json")[1])["low"]["tiebreak"] == [8, 7, 3, 2, 1]
    out = command("showdown", "Ad2dQcJc", *hand)[1]
    assert all(said in out for said in ("3/4", "p2 wins the high; p1 and p2 split the low"))
    assert json.loads(command("showdown", "Ad2dQcJc", *hand, "--json")[1])["low_winners"] == [
        "p1",
        "p2",
    ]
    result = json.loads(command("equity", "Ad2dQcJc", *hand, "--json")[1])
    assert [result[key] for key in ("equity", "high", "low")] == [[0.25, 0.75], [0, 1], [0.5, 0.5]]
    assert "Scoop" in command("equity", "Ad2dQcJc", *hand)[1]
    assert "6 combos" in command("range", "AAKKds", "--game", "omaha")[1]
    assert "Three-card badugi" in command("rank", "As2s3hKc", "--game", "badugi")[1]
    assert command("rank", "AsKsQsJsTs", "--game", "plo")[0] == 2
