"""The treatment of suits and the policy on precision, which all the sweeps share."""

from array import array

import pytest

from handrank._equity.deals import weight_bands
from handrank._equity.engines import find_live_combos
from handrank._equity.question import read_situation


@pytest.mark.parametrize(
    ("players", "board", "dead", "game", "twins"),
    [
        (["AA", "KQs"], "", "", "holdem", (0, 0, 1, 2)),
        (["AsKs", "random"], "", "", "holdem", (0, 0, 1, 3)),
        (["AsAd", "random"], "", "", "holdem", (0, 1, 0, 1)),
        (["AA", "KK"], "7c7h2s", "", "holdem", (0, 1, 0, 3)),
        (["AA", "KK"], "", "2d", "holdem", (0, 1, 0, 2)),
        (["AA", "KcQc:0.5, KdQd:0.5, KhQh, KsQs"], "", "", "holdem", (0, 0, 2, 2)),
        (["AsAh", "KK**"], "", "", "omaha", (0, 0, 2, 2)),
    ],
)
def test_twin_suits_can_be_exchanged(players, board, dead, game, twins):
    deal = find_live_combos(read_situation(players, board, dead, game)).deal()
    assert deal.twin_suits() == twins


@pytest.mark.parametrize("hands", [1, 1326, 270_725])
def test_each_weight_keeps_35_bits_and_no_sum_overflows(hands):
    weights = array("d", (0.7**power for power in range(190)))
    bands, units = weight_bands(weights, hands)
    for weight, band in zip(weights, bands, strict=True):
        assert 2**35 <= weight / units[band] < 2**62 / hands
