"""deal_many: what it deals, how evenly, and what a seed fixes."""

import numpy as np
import pytest

import handrank as hr
from support import ids

MASK = (1 << 64) - 1


def scramble(bits):
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


def xoshiro(a, b, c, d):
    def rotated(bits, left):
        return (bits << left | bits >> 64 - left) & MASK

    while True:
        yield rotated(a + d & MASK, 23) + a & MASK
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, (a ^ c ^ b << 17) & MASK, rotated(b ^ d, 45)


def modelled_rows(seed, block, width, deck):
    """A block's first 256 rows, by taking cards out of lists."""
    start = scramble(scramble(seed) + block & MASK)
    words = [scramble(start + n * 0x9E3779B97F4A7C15 & MASK) for n in range(1, 33)]
    streams = [xoshiro(*words[stream::8]) for stream in range(8)]
    decks, columns = [list(deck) for _ in range(256)], []
    while len(columns) < width:
        left = len(decks[0])
        drawn = [next(stream) for _ in range(8) for stream in streams]
        scaled = [(word >> shift & 0xFFFF) * left for word in drawn for shift in (0, 16, 32, 48)]
        if all(value & 0xFFFF >= 0x10000 % left for value in scaled):
            columns.append([own.pop(value >> 16) for own, value in zip(decks, scaled, strict=True)])
    return np.transpose(columns)


def assert_even(counts):
    """Pearson's statistic lies within five standard deviations of its mean."""
    freedom = len(counts) - 1
    statistic = ((counts - counts.mean()) ** 2).sum() / counts.mean()
    assert abs(statistic - freedom) < 5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(
    ("width", "dead", "game"),
    [(1, "", "holdem"), (7, "", "stud"), (8, "As2c7h", "holdem"), (17, "", "holdem"),
     (52, "", "holdem"), (34, "Td6c", "short-deck")],
)  # fmt: skip
def test_a_seed_deals_what_the_method_says(kernel, width, dead, game):
    deck = [card for card in range(16 * (game == "short-deck"), 52) if card not in ids(dead)]
    rows = hr.deal_many(8192 + 256, width, dead=dead, game=game, seed=5)
    assert rows.dtype == np.uint8
    assert np.array_equal(rows[:256], modelled_rows(5, 0, width, deck))
    assert np.array_equal(rows[8192:], modelled_rows(5, 1, width, deck))


def test_the_first_rows_depend_on_neither_the_count_nor_the_threads(kernel):
    rows = hr.deal_many(300_000, 9, seed=1, threads=3)
    for count in (*range(260), 8193, 300_000):
        assert np.array_equal(hr.deal_many(count, 9, seed=1, threads=1), rows[:count])
    assert len(np.unique(rows.view("S9"))) == len(rows)


def test_seeds_differ():
    deals = {hr.deal_many(2, 20, seed=seed).tobytes() for seed in (0, 1, -1, 1 << 70, None, None)}
    assert len(deals) == 6


def test_places_pairs_and_neighbouring_rows_are_even():
    rows = hr.deal_many(200_000, 52, seed=2)
    assert (np.sort(rows[:999], axis=1) == np.arange(52)).all()
    for column in rows.T:
        assert_even(np.bincount(column, minlength=52))
    for first, second in ((0, 1), (0, 51), (5, 6), (50, 51)):
        pairs = np.bincount(
            rows[:, first].astype(np.intp) * 52 + rows[:, second], minlength=52 * 52
        )
        assert_even(pairs[~np.eye(52, dtype=bool).ravel()])
    for lag in (1, 4, 32, 256, 8192):
        assert_even(np.bincount(rows[lag:, 0].astype(np.intp) * 52 + rows[:-lag, 0]))


def test_every_order_of_a_small_deck_is_as_likely():
    live = [0, 9, 10, 30, 44, 51]
    rows = hr.deal_many(100_000, 6, dead=sorted({*range(52)} - {*live}), seed=3)
    counts = np.unique(rows @ 52 ** np.arange(6, dtype=np.int64), return_counts=True)[1]
    assert (len(counts), np.unique(rows).tolist()) == (720, live)
    assert_even(counts)


def test_progress_rises_to_one_and_can_stop_the_call():
    seen = []
    assert hr.deal_many(300_000, 2, progress=seen.append).shape == (300_000, 2)
    assert (seen[0], seen[-1], seen) == (0, 1, sorted(seen))
    with pytest.raises(ZeroDivisionError):
        hr.deal_many(300_000, 2, progress=lambda done: 1 / (1 - done))
    assert hr.deal_many(3, 0).shape == (3, 0)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        ((-1, 5), {}, hr.ArgumentError, "n must be"),
        ((1.5, 5), {}, TypeError, "n must be an integer"),
        ((1, "AsKs"), {}, TypeError, "cards must be an integer"),
        ((1, 53), {}, hr.CardCountError, "the deck has 52"),
        ((1, 36), {"game": "short-deck", "dead": "As"}, hr.CardCountError, "35 without the dead"),
        ((1, 5), {"game": "short-deck", "dead": "2s"}, hr.CardError, "dead: 2s is not in the deck"),
        ((1, 5), {"dead": "AsAs"}, hr.DuplicateCardError, "dead"),
        ((1, 5), {"seed": "x"}, TypeError, "seed"),
        ((1, 5), {"threads": 0}, hr.ArgumentError, "threads"),
    ],
)
def test_bad_arguments(arguments, options, error, message):
    with pytest.raises(error, match=message):
        hr.deal_many(*arguments, **options)
