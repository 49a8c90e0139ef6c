"""``handrank equity`` by flop, and with side pots, two boards or folded hands."""

import json
from math import comb

import pytest


def answer(command, *words):
    status, out, errors = command("equity", *words, "--json")
    assert (status, errors) == (0, "")
    return json.loads(out)


def test_textures_have_their_chances_and_average_to_the_equity(command):
    found = answer(command, "AsAh", "KsKh", "--game", "short-deck", "--by-flop")
    textures, flops = found["textures"], comb(32, 3)
    assert len(found["flops"]) == flops
    assert textures["monotone"]["chance"] == pytest.approx(2 * (comb(9, 3) + comb(7, 3)) / flops)
    assert textures["trips"]["chance"] == pytest.approx(7 * 4 / flops)
    assert textures["A high"]["chance"] == pytest.approx(1 - comb(30, 3) / flops)
    # Each of the four groups divides all the flops among its textures.
    total = sum(texture["chance"] * texture["equity"][0] for texture in textures.values())
    assert total == pytest.approx(4 * found["equity"][0])


def test_by_flop_for_people(command):
    out = command("equity", "AA", "KK", "--game", "short-deck", "--by-flop")[1]
    assert all(said in out for said in ("Two-tone", "9 high or lower", "worst flops for AA"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("AA KK QQ --by-flop", "exactly two players"),
        ("AA** KK** --by-flop --game plo", "hold'em or short deck"),
        ("AA KK --by-flop --board 2c3d4h", "leave out --board"),
    ],
)
def test_questions_that_do_not_fit_are_refused(command, words, said):
    status, out, errors = command("equity", *words.split())
    assert (status, out, said in errors) == (2, "", True), errors
