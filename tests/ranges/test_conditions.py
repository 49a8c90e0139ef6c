"""Conditions and classes of flops: their language, and ``board_hits`` over many flops."""

import pickle
from functools import partial
from itertools import combinations
from math import comb

import pytest

import handrank as hr
from handrank._cards import game_named
from handrank._ranges import Condition, cards_of, read_flops
from handrank._ranges.hits import over_flops

HOLDEM = hr.board_hits("random", "Kh9h8c")
OMAHA = hr.board_hits("AK,JT", "Kh9h8c", game="omaha")


def flops_of(text, game="holdem"):
    return [cards_of(flop) for flop in read_flops(text, game_named(game))]


def test_not_binds_tightest_then_and_then_or():
    top, draw, made_set = HOLDEM["top pair+"], HOLDEM["flush draw"], HOLDEM["set"]
    assert HOLDEM["top pair+ or flush draw and not set"] == top | (draw - made_set)
    assert HOLDEM["(top pair+ or flush draw) and not set"] == (top | draw) - made_set
    assert HOLDEM["not set and top pair+"] == top - made_set
    assert HOLDEM["not (set or not flush draw)"] == draw
    assert HOLDEM["not not set"] == made_set


def test_the_share_of_an_expression_counts_each_combo_once():
    either = HOLDEM["flush draw"] | HOLDEM["middle pair"] | HOLDEM["gutshot"]
    assert HOLDEM.share("fd or mp or gutshot") == len(either) / comb(49, 2)
    assert "fd and gutshot" in HOLDEM
    assert "set and fd" not in HOLDEM


@pytest.mark.parametrize(
    ("hits", "spelling", "name"),
    [
        (HOLDEM, "TP", "top pair"),
        (HOLDEM, " Top  Pairs + ", "top pair+"),
        (HOLDEM, "top pair or better", "top pair+"),
        (HOLDEM, "sets", "set"),
        (HOLDEM, "a set or the nut flush draw or an overpair", "set or nfd or op"),
        (HOLDEM, "tptk", "top pair top kicker"),
        (HOLDEM, "OESDs", "open-ended straight draw"),
        (HOLDEM, "open ended straight draw", "open-ended straight draw"),
        (HOLDEM, "nfd", "nut flush draw"),
        (HOLDEM, "over pair", "overpair"),
        (HOLDEM, "flushes or overcard", "overcards"),
        (OMAHA, "13 out wraps+", "13-out wrap+"),
    ],
)
def test_spellings(hits, spelling, name):
    assert hits[spelling] == hits[name]


def test_a_name_may_hold_the_word_and():
    both = OMAHA["top and bottom pair"] & OMAHA["flush draw"]
    assert both
    assert OMAHA["top and bottom pair and fd"] == OMAHA["fd and top and bottom pair"] == both


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("top pear", r"did you mean 'top pair'[^,]*\?$"),
        ("no flush draw", "write 'not flush draw'"),
        ("a pair or better", r"write 'weak pair\+'"),
        ("bottom pair", "write 'weak pair',"),
        ("Underpairs", "write 'pocket pair below top pair'"),
        ("xyzzy", "names are such as"),
        ("wrap", "is a name in Omaha, and not in holdem"),
        ("monotone", "describes a flop"),
        ("overcards+", "leave out the"),
        ("", "is empty"),
        ("set or", "a name should come last"),
        ("(set", "never closed"),
        ("set)", "should come before '\\)'"),
        ("set, fd", "in place of ','"),
        ("set fd", "between 'set' and 'flush draw'"),
        ("set with fd", "one 'with'"),
        ("(" * 40 + "set" + ")" * 40, "nest only 32"),
        ("not " * 900 + "set", "nest only 32"),
        (" or ".join(["set"] * 65), "64 names"),
        ("set" + " " * 5000, "4,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_conditions_that_cannot_be_read(text, message):
    with pytest.raises(hr.ArgumentError, match=message):
        HOLDEM[text]
    with pytest.raises(hr.RangeError, match=message):
        Condition(text, "holdem")


def test_a_condition_is_pickled_as_its_text():
    condition = Condition("tp or fd", "holdem")
    again = pickle.loads(pickle.dumps(condition))
    assert (again, again.steps, hash(again)) == (condition, condition.steps, hash(condition))


@pytest.mark.parametrize("options", [{}, {"syntax": "generic"}, {"game": "omaha"}])
@pytest.mark.parametrize("text", ["30% with set", "flush draw"])
def test_a_range_has_no_board_to_judge_a_condition_on(text, options):
    with pytest.raises(hr.RangeError, match="no board to judge it on"):
        hr.Range(text, **options)


def test_a_forgotten_with_is_suggested():
    with pytest.raises(hr.RangeError, match="follows the word 'with'"):
        hr.board_hits("QQ+ set", "Qs7h2d")


@pytest.mark.parametrize(
    ("text", "game", "count"),
    [
        ("***", "holdem", comb(52, 3)),
        ("***", "short-deck", comb(36, 3)),
        ("Monotone", "omaha", 4 * comb(13, 3)),
        ("rainbow", "holdem", 4 * 13**3),
        ("two tone", "holdem", 4 * comb(13, 2) * 39),
        ("paired or trips", "holdem", 13 * 6 * 48 + 52),
        ("A**", "holdem", comb(52, 3) - comb(48, 3)),
        ("ace-high", "holdem", comb(52, 3) - comb(48, 3)),
        ("K high", "holdem", comb(48, 3) - comb(44, 3)),
        ("not T-high+", "holdem", comb(32, 3)),
        ("A** with rainbow and unpaired", "holdem", comb(12, 2) * 24),
        ("As Kd 2c", "holdem", 1),
        # Each straight has six sets of three ranks with its lowest, and the highest has four more.
        ("straight possible", "holdem", (10 * 6 + 4) * 4**3),
        ("straight possible", "short-deck", (6 * 6 + 4) * 4**3),
    ],
)
def test_the_number_of_flops_in_a_class(text, game, count):
    assert len(read_flops(text, game_named(game))) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("A high with unpaired", comb(12, 2) * 4**3),
        ("A-high or K-high with monotone", (comb(12, 2) + comb(11, 2)) * 4),
        ("10 high", comb(36, 3) - comb(32, 3)),
        ("10-high or lower", comb(36, 3)),
        ("random with trips", 13 * 4),
        ("Axx* with monotone", comb(12, 2) * 4),
    ],
)
def test_words_for_a_flop_are_not_read_as_cards(text, count):
    assert len(flops_of(text)) == count


def test_flops_have_the_texture_that_a_board_gives_them():
    words = {"two-tone", "straight possible"}
    with_ace = flops_of("A**", "short-deck")
    expected = [flop for flop in with_ace if words <= hr.Board(flop, game="short-deck").texture]
    assert flops_of("A** with two-tone and straight possible", "short-deck") == expected


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"flop": "rainbw"}, hr.RangeError, "did you mean 'rainbow'"),
        ({"flop": "A72r"}, hr.RangeError, "A flop is three cards"),
        ({"flop": "dry"}, hr.RangeError, "'dry' is a name"),
        ({"flop": "K72,A high"}, hr.RangeError, "'high' is a name"),
        ({"flop": "Axx"}, hr.RangeError, r"write 'A\*\*' or 'Axx\*'"),
        ({"flop": "A**, kxx with paired"}, hr.RangeError, r"write 'K\*\*' or"),
        ({"flop": "Ks, 7h, 2d"}, hr.RangeError, r"write 'Ks7h2d' or 'Ks\*\*,7h\*\*,2d\*\*'"),
        ({"flop": "K,7,2"}, hr.RangeError, "write 'K72' or"),
        ({"flop": "10%"}, hr.RangeError, "no percentages"),
        ({"flop": ""}, hr.RangeError, "is empty"),
        ({"flop": "monotone and paired"}, hr.DealError, "no flop is"),
        ({"flop": "AAA", "dead": "AsAh"}, hr.DealError, "block every flop"),
        ({"flop": "KKK"}, hr.DealError, "no hand of the range can be held"),
        ({"flop": "***", "board": "2c3d4h"}, hr.ArgumentError, "given twice"),
        ({"flop": ["As", "Kd", "2c"]}, TypeError, "must be text"),
        ({"flop": "***", "stderr": 0}, hr.ArgumentError, "stderr must be"),
        ({}, hr.CardCountError, r'flop="\*\*\*"'),
    ],
)
def test_flops_that_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        hr.board_hits("KK", **options)


def test_a_pocket_pair_over_every_flop():
    hits = hr.board_hits("77", flop="***")
    sets = 2 * comb(12, 2) * 16 / comb(50, 3)
    assert hits.exact
    assert hits.made["set"] == pytest.approx(sets)
    assert hits.made["four of a kind"] == pytest.approx(48 / comb(50, 3))
    assert [weight for _, weight in hits["set"].items()] == pytest.approx([sets] * 6)


@pytest.mark.parametrize(
    ("hands", "game", "flop", "dead", "required"),
    [
        ("AK:0.5,QQ+,T9s", "holdem", "AK*", "", None),
        ("AhKh,QQ,T9s:0.25", "holdem", "AT*", "", None),
        ("AK,JTs,99", "holdem", "KQ* with not paired", "Qs2h", "tp+ or oesd"),
        ("AK,76s,66", "short-deck", "A8*", "", None),
        ("AA23,KQJTds:0.5", "omaha-hilo", "A4[K,9,5]", "", None),
    ],
)
def test_hits_over_flops_are_sums_over_each_flop(hands, game, flop, dead, required):
    asked = "tp+ or (straight draw and not fd)"
    whole = hr.Range(hands, game=game)
    total, by_name, hit, seen = 0.0, {}, {}, {}
    for cards in flops_of(flop, game):
        if set(cards) & set(hr.parse_cards(dead)):
            continue
        one = hr.board_hits(whole, cards, dead)
        if required:
            if required not in one:
                continue
            one = hr.board_hits(one[required], cards)
        total += one.live.total_weight
        for name, share in (one.made | one.draws | one.lows | {asked: one.share(asked)}).items():
            by_name[name] = by_name.get(name, 0) + share * one.live.total_weight
        for counts, combos in (hit, one[asked]), (seen, one.live):
            for combo in combos:
                counts[combo] = counts.get(combo, 0) + 1

    text = f"{hands} with {required}" if required else hands
    hits = hr.board_hits(text, dead=dead, game=game, flop=flop)
    assert {name: hits.share(name) * total for name in by_name} == pytest.approx(by_name)
    chances = {combo: whole.weight(combo) * count / seen[combo] for combo, count in hit.items()}
    assert dict(hits[asked].items()) == pytest.approx(chances)


@pytest.mark.parametrize("hands", ["AAKK,JT98:0.2", "AAKK,JT98 with top pair+"])
def test_sampled_hits_are_within_their_error_and_repeat(hands, monkeypatch):
    options = {"game": "omaha", "flop": "Ks[Q,7]*", "stderr": 0.004}
    exact = hr.board_hits(hands, **options)
    monkeypatch.setattr(over_flops, "_MAX_QUICK_PAIRS", 0)
    monkeypatch.setattr(over_flops, "_PAIRS_PER_DRAW", 0)
    reports = []
    sampled = hr.board_hits(hands, **options, threads=2, progress=reports.append)
    assert exact.exact
    assert not sampled.exact
    assert 0.002 < sampled.stderr < 0.0045
    assert sampled.made | sampled.draws == pytest.approx(
        exact.made | exact.draws, abs=4 * sampled.stderr
    )
    assert sampled.share("set or fd") == pytest.approx(exact.share("set or fd"), abs=0.016)
    assert sampled == hr.board_hits(hands, **options, threads=1)
    assert (reports[0], reports[-1]) == (0, 1)


def test_hits_over_flops_are_pickled_as_their_question():
    hits = hr.board_hits("AK with tp+", dead="2c", flop="monotone")
    stored = pickle.dumps(hits)
    assert b"handrank._" not in stored
    assert pickle.loads(stored) == hits != hr.board_hits("AK", dead="2c", flop="monotone")


def test_a_river_has_exactly_one_pairing():
    cards = hr.parse_cards("AsAhAdAcKsKhKdQs2c3d")
    names = {(): "unpaired", (2,): "paired", (2, 2): "two pair", (3,): "trips"}
    names |= {(2, 3): "full house", (4,): "quads"}
    for board in combinations(cards, 5):
        ranks = [card.id // 4 for card in board]
        repeats = tuple(sorted(n for n in map(ranks.count, set(ranks)) if n > 1))
        assert hr.Board(board).texture & set(names.values()) == {names[repeats]}


@pytest.mark.parametrize("board", ["Kh", "Kh9h"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda board: hr.equity(["AA", "30% with fd"], board),
        lambda board: hr.equity(["AA**", "QhJh with fd"], board, game="omaha"),
        lambda board: hr.equity(["AA", "QQ"], board, folded=["30% with fd"]),
        lambda board: hr.all_in(["AA", "30% with fd"], [1, 1], board),
        lambda board: hr.combo_equity("AA", "30% with fd", board),
        lambda board: hr.next_card_equity(["AA", "30% with fd"], board),
        lambda board: hr.equity_many(["AsAd"], [board], against="30% with fd"),
        lambda board: hr.equity_histograms(["AsAd"], [board], against="30% with fd"),
    ],
)
def test_a_condition_is_not_judged_on_part_of_a_flop(ask, board):
    with pytest.raises(hr.CardCountError, match="needs a board of 3 to 5 cards"):
        ask(board)


@pytest.mark.parametrize("ask", [partial(hr.equity, ["AK", "QQ"]), partial(hr.board_hits, "AK")])
def test_a_class_of_flops_given_as_the_board_is_named(ask):
    for text in "monotone", "A**", "ace high with rainbow":
        with pytest.raises(hr.CardError, match="give it as the flop"):
            ask(text)
    for text in "Ks7h2x", "AKQ", "fish":
        with pytest.raises(hr.CardError) as raised:
            ask(text)
        assert "class of flops" not in str(raised.value)
