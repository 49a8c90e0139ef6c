"""Ranks published by other projects."""

import csv
import json
from itertools import combinations

import numpy as np
import pytest

import handrank as hr
from handrank import reference
from support import count_categories, random_hands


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
    assert count_categories(by_rank) == list(published["counts"].values())


@pytest.mark.parametrize("hole", [4, 5, 6])
def test_phevaluators_omaha_hands(public_data, hole):
    listed = rows(public_data / f"ranks/phe_plo{hole}.csv")
    holes, boards = [row[5:-1] for row in listed], [row[:5] for row in listed]
    expected = [int(row[-1]) for row in listed]
    assert hr.evaluate_many(holes, boards, game="omaha").tolist() == expected
    assert [
        hr.best_hand(*h, game="omaha").rank for h in zip(holes, boards, strict=True)
    ] == expected


def test_ojpokers_low_hands(public_data):
    for text, _, deuce_to_seven, ace_to_five, badugi in rows(public_data / "ranks/lowball.csv"):
        assert hr.evaluate(text, game="deuce-to-seven") == int(deuce_to_seven)
        assert hr.evaluate(text, game="razz") == int(ace_to_five)
        fours = combinations(hr.parse_cards(text), 4)
        assert min(hr.evaluate(four, game="badugi") for four in fours) == int(badugi)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("key", "game"),
    [
        ("5", "short-deck"),
        ("7_straight_beats_trips", "short-deck"),
        ("7_trips_beat_straight", "short-deck-trips"),
    ],
)
def test_short_deck_counts(public_data, key, game, kernel):
    published = json.loads((public_data / "ranks/counts.json").read_text())["short_deck"][key]
    ranks = hr.evaluate_many(hr.combinations(range(16, 52), int(key[0])), game=game)
    assert count_categories(np.bincount(ranks), game) == list(published["counts"].values())
    assert len(np.unique(ranks)) == published["distinct_ranks"]


def test_omaha_frequencies(public_data):
    published = json.loads((public_data / "ranks/counts.json").read_text())
    deals = random_hands(400_000, 9)
    highs, lows = (
        hr.evaluate_many(deals[:, :4], deals[:, 4:], game="omaha-hilo", low=low) for low in (0, 1)
    )
    seen = [*count_categories(np.bincount(highs)), np.count_nonzero(lows != hr.NO_LOW)]
    counts = [
        *published["omaha4_high"]["counts"].values(),
        published["omaha4_low8"]["deals_with_low"],
    ]
    expected = np.array(counts) / published["omaha4_high"]["total"] * len(deals)
    assert (abs(seen - expected) < 4 * np.sqrt(expected)).all()
