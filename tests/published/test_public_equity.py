"""Equities published by other projects."""

import csv
import json

import pytest

import handrank as hr


def test_every_class_against_a_random_hand(public_data):
    with (public_data / "equity/preflop_vs_random.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 169
    classes = hr.combo_equity("random", "random").classes
    for row in rows:
        wins, losses, ties = (int(row[name]) for name in ("wins", "losses", "ties"))
        total = wins + losses + ties
        result = hr.equity([next(iter(hr.Range(row["hand"]))), "random"])
        assert (result.deals, result.win) == (total, (wins / total, losses / total))
        assert classes[row["hand"]] == pytest.approx((wins + ties / 2) / total, abs=1e-14)


def test_pokerstove(public_data):
    for case in json.loads((public_data / "equity/pokerstove_ranges.json").read_text()):
        ranges = [hr.Range(text, plus="kicker") for text in case["ranges"]]
        result = hr.equity(ranges, case["board"], case["dead"], method="exact")
        assert result.deals == case["games"], case
        assert [100 * share for share in result.equity] == pytest.approx(
            case["equity_pct"], abs=0.00101
        )


def test_ompeval(public_data):
    for case in json.loads((public_data / "equity/ompeval_equity.json").read_text()):
        result = hr.equity(case["ranges"], case["board"], case["dead"], method="exact")
        counts = case["wins_by_player_mask"]
        assert result.deals == sum(counts)
        for player in range(len(case["ranges"])):
            won = {mask: count for mask, count in enumerate(counts) if mask >> player & 1}
            share = sum(count / mask.bit_count() for mask, count in won.items())
            assert result.win[player] == won[1 << player] / result.deals
            assert result.tie[player] == (sum(won.values()) - won[1 << player]) / result.deals
            assert result.equity[player] == pytest.approx(share / result.deals, abs=1e-14)
