"""Products of ranges, normalized weights, and orders for hold'em's slices."""

import pickle

import numpy as np
import pytest

from handrank import GameError, Range, RangeError


def test_a_product_multiplies_each_weight():
    rng = np.random.default_rng(1)
    one, other = rng.random((2, 1326)) * (rng.random((2, 1326)) < 0.6)
    product = Range.from_weights(one) * Range.from_weights(other)
    assert np.array_equal(product.to_weights(), one * other)
    assert product == list(other) * Range.from_weights(one)
    assert Range("QQ+:0.5") * "KK-:0.5" == "KK-:0.5" * Range("QQ+:0.5") == Range("KK-QQ:0.25")
    assert Range("AA") * Range() == Range() * Range("AA") == Range()


def test_a_product_keeps_to_its_game():
    aces = Range("AA**:0.5", game="omaha")
    assert aces * "KK**:0.5" == Range("AAKK:0.25", game="omaha")
    with pytest.raises(RangeError, match="4 cards"):
        aces * Range("AA")
    with pytest.raises(GameError, match="1326"):
        aces * np.ones(1326)


@pytest.mark.parametrize("factor", [np.nan, np.inf, -0.5])
def test_a_bad_factor_is_named_even_outside_the_range(factor):
    with pytest.raises(RangeError, match=f"2d2c is {factor}"):
        Range("AA") * ([factor] + [1] * 1325)


@pytest.mark.parametrize("greatest", [1, 0.41, 0.09, 1e-310])
def test_the_greatest_weight_becomes_exactly_one(greatest):
    weights = np.linspace(0, 1, 1326) * greatest
    expected = [weight / greatest for weight in weights.tolist()]
    assert Range.from_weights(weights).normalized().to_weights().tolist() == expected
    assert (Range("AA") * greatest).normalized() == Range("AA")
    assert (Range("AA") * 0).normalized() == Range()


@pytest.mark.parametrize(
    ("percent", "published"),
    [
        (5, "99+,AJs+,KQs,AKo"),
        (10, "88+,A9s+,KTs+,QTs+,AJo+,KQo"),
        (15, "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        (20, "66+,A4s+,K8s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+,JTo"),
        (30, "55+,A2s+,K5s+,Q7s+,J8s+,T8s+,98s,A7o+,A5o,K9o+,Q9o+,J9o+,T9o"),
        (40, "44+,A2s+,K2s+,Q4s+,J7s+,T7s+,97s+,87s,A3o+,K7o+,Q8o+,J8o+,T9o"),
    ],
)
def test_pokerstoves_slices(percent, published):
    for syntax in "standard", "generic":
        assert Range(f"{percent}%", ordering="pokerstove", syntax=syntax) == Range(published)


def test_an_order_of_ones_own(tmp_path):
    names = ["27o", "ak", "22"]
    (path := tmp_path / "order.txt").write_text("\n".join(names))
    for ordering in names, iter(names), np.array(names), " ".join(names), path:
        hands = Range("1.2%", ordering=ordering)
        assert hands == Range("72o,AKs")
        assert pickle.loads(pickle.dumps(hands * 1)) | "2.56%" == Range("72o,AK,22")


@pytest.mark.parametrize("syntax", ["standard", "generic"])
@pytest.mark.parametrize(
    ("ordering", "said"),
    [
        (["AA"], r"only the first 0\.45%"),
        (["AK", "KAo"], "entry 2 .* earlier"),
        (["AA", "KKs"], "entry 2 .*KKs"),
        ("equilab", "pokerstove"),
    ],
)
def test_a_faulty_ordering_is_named(ordering, said, syntax):
    with pytest.raises(RangeError, match=said):
        Range("5%", ordering=ordering, syntax=syntax)


def test_text_may_stand_on_the_left_of_an_operator():
    assert "JJ+" - Range("KK+") == Range("QQ,JJ")
    assert "JJ" | Range("QQ+") == Range("JJ+")
    assert "KK**" & Range("AA**", game="omaha") == Range("AAKK", game="omaha")
    with pytest.raises(TypeError, match="unsupported operand"):
        1 - Range("AA")
