import pickle
import random
from itertools import permutations, product

import pytest

import handrank as hr

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def generic(text, game="omaha", **options):
    return hr.Range(text, game=game, syntax="generic", **options)


def slow_match(plain, brackets, hand):
    """Try every item of each bracket, and every way to give the term's cards to the hand's."""
    named_ranks = {rank for rank, _ in plain}
    named_suits = {suit for _, suit in plain + [c for b in brackets for item in b for c in item]}

    def fits(pairs, variables, named):
        bound = {(want, got) for want, got in pairs if want in variables}
        names, values = {name for name, _ in bound}, {value for _, value in bound}
        fixed = all(want in ("", "*", got, *variables) for want, got in pairs)
        return fixed and len(bound) == len(names) == len(values) and not values & named

    for items in product(*brackets):
        cards = plain + [card for item in items for card in item]
        for held in permutations(hand, len(cards)):
            ranks, suits = (
                [(a[i], b[i]) for a, b in zip(cards, held, strict=True)] for i in (0, 1)
            )
            if fits(ranks, ("R", "O"), named_ranks) and fits(suits, ("x", "y"), named_suits):
                return True
    return False


@pytest.mark.parametrize("size", range(1, 7))
def test_generated_terms_match_the_definition(size):
    rng = random.Random(size)

    def cards(count):
        return [(rng.choice("AKRRO**"), rng.choice([*"sxxy", "", "", ""])) for _ in range(count)]

    def spelled(item):
        return "".join(map("".join, item))

    for _ in range(15):
        count = rng.randint(0, min(size - 1, 2))
        plain = cards(rng.randint(1, min(size - count, 4)))
        brackets = [[cards(1), cards(rng.randint(1, 2))] for _ in range(count)]
        text = spelled(plain) + "".join(f"[{','.join(map(spelled, b))}]" for b in brackets)
        hands = generic(text, "stud", hole_cards=size)
        for _ in range(12):
            hand = rng.sample(DECK[rng.choice([0, 36]) :], size)
            assert (hands.weight(hand) > 0) == slow_match(plain, brackets, hand), (text, hand)


def test_counts_and_weights():
    assert len(generic("RONPUV", hole_cards=6)) == 1716 * 4**6
    assert len(generic("$L$L$L$L$L$L", hole_cards=6)) == 906_192  # 32 choose 6
    assert len(generic("*", "short-deck")) == 630
    assert generic("(QQ+@50,KK)!QQ", "holdem") == hr.Range("AA:0.5,KK")
    assert generic("15%", "holdem") == hr.Range("15%")
    assert generic("10%-5%") == hr.Range("5%-10%", game="omaha")
    assert "AxAyxy" in generic("AA") - "AAA"
    razz = generic("A2", "razz")
    assert pickle.loads(pickle.dumps(razz)) == generic(str(razz), "razz") == razz


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA,(KK", "position 4: this \\( is never closed"),
        ("AAKKds", "5 cards"),
        ("AA\nKK", "line 2"),
        ("(" * 99, "nest"),
        ("[22+]" * 6, "multiply"),
    ],
)
def test_errors_say_where_and_why(text, message):
    with pytest.raises(hr.RangeError, match=message):
        generic(text)


def test_our_own_syntax_points_to_this_one():
    with pytest.raises(hr.RangeError, match='syntax="generic"'):
        hr.Range("AA:xxyy", game="omaha")


def test_equity_reads_it():
    board = "2c7d9hJs3s"
    assert hr.equity(["xx", "RR"], board, syntax="generic").equity == pytest.approx(
        hr.equity([generic("xx", "holdem"), "22+"], board).equity
    )
    options = {"game": "razz", "trials": 40_000, "seed": 1}
    ranged = hr.equity(["A23", "KsQsJd"], syntax="generic", **options)
    assert ranged.equity == pytest.approx(
        hr.equity(["As2d3h", "KsQsJd"], **options).equity, abs=0.01
    )
