"""Contests in ranking columns of text and lists, on one thread."""

from functools import cache, partial
from importlib import import_module

import numpy as np

import handrank as hr
from contest import Contest, check
from hands import card_names, random_hands

ROWS = 200_000


def _column(title: str, column: object, hands: list[str] | list[list[int]]) -> Contest:
    ours = partial(hr.evaluate_many, column, threads=1)
    check(np.array_equal(ours(), [hr.evaluate(hand) for hand in hands]), "evaluate")
    return Contest(title, ours, items=ROWS)


@cache
def _texts() -> list[str]:
    return ["".join(cards) for cards in card_names(random_hands(ROWS, 7))]


def list_of_strings() -> Contest:
    texts = _texts()
    return _column("A list of strings", texts, texts)


def list_of_lists() -> Contest:
    hands = random_hands(ROWS, 7).tolist()
    return _column("A list of lists of ids", hands, hands)


def numpy_strings() -> Contest:
    texts = _texts()
    return _column("A NumPy array of strings", np.array(texts), texts)


def arrow_strings() -> Contest:
    texts = _texts()
    return _column("An Arrow column of strings", import_module("pyarrow").array(texts), texts)


def polars_strings() -> Contest:
    texts = _texts()
    return _column("A polars column of strings", import_module("polars").Series(texts), texts)


def arrow_lists() -> Contest:
    hands = random_hands(ROWS, 7).tolist()
    return _column("An Arrow column of lists of ids", import_module("pyarrow").array(hands), hands)


CONTESTS = [
    list_of_strings,
    list_of_lists,
    numpy_strings,
    arrow_strings,
    polars_strings,
    arrow_lists,
]
