"""Ranks published by other projects."""

import csv
import json

import numpy as np
import pytest

import handrank as hr
from handrank import reference


def rows(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))[1:]


def test_cactus_kevs_list(public_data):
    listed = rows(public_data / "ranks/kev_7462.csv")
    assert len(listed) == 7462
    for rank, values, flush in listed:
        suits = "sssss" if flush == "1" else "cdhsc"
        hand = [value + suit for value, suit in zip(sorted(values), suits, strict=True)]
        assert hr.evaluate(hand) == hr.best_hand(hand).rank == reference.evaluate(hand) == int(rank)


@pytest.mark.parametrize("size", ["six", "seven", "eight", "nine"])
def test_phevaluators_hands(public_data, size, kernel):
    listed = rows(public_data / f"ranks/phe_{size}.csv")
    hands, expected = [row[:-1] for row in listed], [int(row[-1]) for row in listed]
    assert [hr.evaluate(hand) for hand in hands] == expected
    assert hr.evaluate_many(hands).tolist() == expected


def test_ojpokers_high_hands(public_data):
    listed = rows(public_data / "ranks/lowball.csv")
    assert [hr.evaluate(row[0]) for row in listed] == [int(row[1]) for row in listed]


@pytest.mark.exhaustive
@pytest.mark.parametrize("size", [5, 6])
def test_category_counts(public_data, size, kernel):
    published = json.loads((public_data / "ranks/counts.json").read_text())["standard"][str(size)]
    by_rank = np.bincount(hr.evaluate_many(hr.combinations(range(52), size)))
    counts = [0] * 9
    for rank in np.flatnonzero(by_rank):
        counts[hr.category(rank)] += by_rank[rank]
    assert counts == list(published["counts"].values())
