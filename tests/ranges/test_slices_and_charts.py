"""Omaha slices and their orders, push/fold charts, and MonkerSolver's hands and files."""

import random
from array import array
from collections import Counter
from itertools import permutations
from math import comb

import numpy as np
import pytest

import handrank as hr
from handrank import Range, RangeError
from handrank._ranges.omaha import slice_store
from handrank._ranges.store import class_count, class_number, hands_between

RNG = "AAAA\n1.0;-1000.0\nAA(2A)\n0.5;250.0\n"


def omaha(text, **options):
    return Range(text, **{"game": "omaha", **options})


def test_classes_cover_every_hand_once():
    assert [class_count(size) for size in (2, 4, 5, 6)] == [169, 16_432, 134_459, 962_988]
    numbers = Counter(map(class_number, hands_between(4, array("H", [0]) * 16_432, 0, 1)))
    assert sorted(numbers) == list(range(16_432))
    assert numbers.total() == comb(52, 4)


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_class_that_has_a_place_brings_just_its_own_hands(size):
    rng = random.Random(size)
    decks = range(52), range(8), range(44, 52), [*range(4), *range(48, 52)], range(0, 52, 4)
    hands = [sum(1 << card for card in rng.sample(deck, size)) for deck in decks * 40]
    places = array("H", [0]) * class_count(size)
    for hand in hands:
        places[class_number(hand)] = 1
    assert set(hands_between(size, places, 1, 2)) == {
        sum(1 << card - card % 4 + suits[card % 4] for card in range(52) if hand >> card & 1)
        for hand in hands
        for suits in permutations(range(4))
    }


@pytest.mark.parametrize(
    ("game", "size"),
    [("omaha", 4), ("omaha-hilo", 4), ("omaha", 5), ("omaha-hilo", 5), ("omaha", 6)],
)
def test_adjacent_slices_hold_their_share_and_do_not_overlap(game, size):
    top, rest, both = (omaha(t, game=game, hole_cards=size) for t in ("5%", "15%-5%", "15%"))
    assert len(both) / comb(52, size) == pytest.approx(0.15, abs=1e-4)
    assert not top & rest
    assert top | rest == both


def test_the_game_and_the_table_choose_the_order():
    assert "As2s3h4h" in omaha("10%", game="omaha-hilo")
    assert "As2s3h4h" not in omaha("10%")
    assert omaha("15%6h") != omaha("15%")
    with pytest.raises(RangeError, match="six-card hi-lo has no"):
        omaha("15%", game="omaha-hilo", hole_cards=6)


def test_a_slice_takes_its_size_and_game_from_the_question():
    game, hand, board = "omaha-hilo", "AsAhKsKh5d", "2c7d9hTc3s"
    given = omaha("1%", game=game, hole_cards=5)
    first, second = (hr.equity([hand, r], board, game=game, seed=1) for r in ("1%", given))
    assert first.equity == second.equity


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
def test_hands_at_the_edge_of_the_good_ones_win_back_their_chip(game):
    """Replays the method through the public calls. About 23% of hands are good."""

    def within(low, high, hands):
        bits = np.frombuffer(slice_store(game, 4, low, high, True).bits(), np.uint8)
        choose = np.array([[comb(card, k + 1) for k in range(4)] for card in range(52)])
        index = choose[np.sort(hands), np.arange(4)].sum(axis=-1)
        return np.unpackbits(bits, bitorder="little")[index] > 0

    deals = hr.deal_many(400_000, 29, seed=1)
    hands = deals[:, 5:].reshape(-1, 6, 4)
    playing = within(0, 22.5, hands).T
    playing[:2] = True

    def share(low):
        seats = [hr.evaluate_many(hands[:, s], deals[:, :5], game=game, low=low) for s in range(6)]
        ranks = np.where(playing, seats, 0xFFFF)
        winners = ranks == ranks.min(axis=0)
        return winners[0] / winners.sum(axis=0), ranks.min(axis=0)

    won = share(False)[0]
    if game == "omaha-hilo":
        of_low, best_low = share(True)
        won = np.where(best_low == 0xFFFF, won, (won + of_low) / 2)
    chips = won * playing.sum(axis=0)
    bands = [(0, 5), (5, 18), (18, 28), (28, 60), (60, 100)]
    means = [chips[within(*band, hands[:, 0])].mean() for band in bands]
    assert means == sorted(means, reverse=True)
    assert means[2] == pytest.approx(1, abs=0.025)


def test_a_users_own_order(tmp_path):
    names = ["2222", "(72)(83)", "AKQJ", "(AK)QJ"]
    (path := tmp_path / "order.txt").write_text("\r\n".join(names), "utf-16")
    for ordering in (names, iter(names), ", ".join(names), path, str(path)):
        found = omaha("0.01%, 0.01%-0.02%", ordering=ordering)
        assert len(found) == 1 + 12 + 24 + 24
    with pytest.raises(RangeError, match="lists only"):
        omaha("5%", ordering=names)
    with pytest.raises(RangeError, match=r"entry 2 .* listed earlier"):
        omaha("5%", ordering=["(AK)QJ", "JQ(KA)"])


@pytest.mark.parametrize(
    ("text", "combos"),
    [("AA(2A)", 12), ("(AK)(QJ)", 12), ("98(76)", 24), ("(AKQJT)", 4), ("(AK)(AK)(AK)", 4)],
)
def test_monker_hands(text, combos):
    assert len(omaha(text)) == len(omaha(f"0.5({text})")) == combos


@pytest.mark.parametrize(
    "text", ["(AA)KK", "(AK)Q", "(AK)QJT9", "101%", RNG + "KKKK", RNG + "K\n1;0"]
)
def test_bad_omaha_text_is_refused(text):
    with pytest.raises(RangeError):
        omaha(text)


def test_rng_files():
    assert omaha(RNG) == omaha("\ufeff" + RNG.replace("\n", "\r\n")) == omaha("AAAA,AA(2A):0.5")
    assert (len(omaha(RNG)), omaha(RNG).total_weight) == (13, 7)
    assert len(omaha("AKQJ\n1.0;0")) == 24
    assert Range("AA\n1.0;5\nAKs\n0.25;-3\n72o\n0.0;0") == Range("AA,AKs:0.25")


def test_charts():
    assert Range("Kx+") == Range("A2+,K2+")
    assert Range("Qxs+") == Range("A2s+,K2s+,Q2s+")
    assert Range("Any two") == Range("random")
    chart = "22+ ATs+ AJo+ KTs+ KQo QJs"
    assert len(Range(f"11.9%, {chart}")) == 158
    assert Range(f"20.5%, {chart}") == Range("20.5%") | chart
