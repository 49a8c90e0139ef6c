"""Hands for tests, made without the code under test."""

import subprocess
import sys
from itertools import combinations, combinations_with_replacement

import numpy as np

from handrank import category, reference

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def names(ids):
    return [NAMES[card] for card in ids]


def ids(text):
    text = text.replace(" ", "")
    return [NAMES.index(text[at : at + 2]) for at in range(0, len(text), 2)]


def random_hands(count, size, seed=0, deck=range(52)):
    decks = np.tile(np.array(deck, np.uint8), (count, 1))
    return np.ascontiguousarray(np.random.default_rng(seed).permuted(decks, axis=1)[:, :size])


def reference_ranks(hands):
    return [reference.evaluate(names(hand)) for hand in hands]


def rank_patterns(size, ranks=range(13)):
    """One hand for every multiset of ranks. Dealing suits in rotation leaves no flush."""
    return [
        [rank * 4 + place % 4 for place, rank in enumerate(pattern)]
        for pattern in combinations_with_replacement(ranks, size)
        if max(map(pattern.count, pattern)) <= 4
    ]


def flush_patterns(size, ranks=range(13)):
    """One hand for every set of five or more ranks in a suit, filled up from other suits."""
    hands = []
    for suited in range(5, size + 1):
        for turn, pattern in enumerate(combinations(ranks, suited)):
            others = [
                ranks[(turn // 4 + 3 * extra) % len(ranks)] * 4 + (turn + 1 + extra) % 4
                for extra in range(size - suited)
            ]
            hands.append([rank * 4 + turn % 4 for rank in pattern] + others)
    return hands


def run_python(code, **options):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def interrupt(setup, endless_call):
    """Send Ctrl-C to a fresh process during a call; return how many threads outlive it."""
    return run_python(
        f"""
import signal, threading, time
import handrank as hr
{setup}
signal.signal(signal.SIGINT, signal.default_int_handler)
timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
timer.start()
try:
    {endless_call}
except KeyboardInterrupt:
    timer.join()
    for _ in range(100):  # A thread that the signal caught starting ends by itself.
        time.sleep(0.02 * (threading.active_count() > 1))
    print(threading.active_count() - 1)
"""
    )


def count_categories(hands_by_rank, game="holdem"):
    """From high card up to straight flush."""
    counts = [0] * 9
    for rank in np.flatnonzero(hands_by_rank):
        counts[category(rank, game=game)] += hands_by_rank[rank]
    return counts
