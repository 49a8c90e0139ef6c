"""What the Cython and the Numba side of handrank.capi are both held to."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

import handrank as hr
from handrank import reference
from support import NAMES, flush_patterns, random_hands, rank_patterns, reference_ranks

ROOT = Path(__file__).parents[2]
PUBLIC = """
    PartialHand River
    add_card add_cards empty_hand evaluate5 evaluate6 evaluate7 evaluate_hand
    evaluate_omaha evaluate_omaha_low evaluate_short_deck join_hands
    prepare_river showdown_values
""".split()  # noqa: SIM905
RIVERS = ["Kh7h6s2d9h", "AsKsQsJsTs", "2c2d2h2s3c"]

# The hero's wins and half the ties, over the deals.
KNOWN_EQUITIES = {
    ("AsKs", "QhQd", ""): (787_966 + 6_732 / 2) / 1_712_304,
    ("AdAh", "AcAs", ""): 1 / 2,
    # Nine hearts, three aces and three kings: none of them gives the queens a better hand.
    ("AhKh", "QsQd", "2h7h9c3s"): 15 / 44,
    ("AsAd", "KsKd", "2c3h7d8sKh"): 0,
}


@cache
def hands_and_ranks(size):
    """Every pattern of ranks and of flushes, and random hands ranked by the reference.

    Other tests hold ``evaluate`` to the reference on those patterns.
    """
    patterns, others = rank_patterns(size) + flush_patterns(size), random_hands(300, size).tolist()
    ranks = [hr.evaluate(hand) for hand in patterns] + reference_ranks(others)
    return np.array(patterns + others, np.uint8), ranks


@cache
def omaha_cases():
    """Holes, boards, and their high and low ranks. Small decks make flushes, quads and lows."""
    rng, cases = np.random.default_rng(4), []
    decks = np.arange(52), np.r_[0:52:4, 1:52:16], np.r_[0:28, 48:52], np.arange(36, 52)
    for held, shown, deck in product((4, 5, 6), (3, 4, 5), decks):
        for number in range(100):
            cards = rng.permutation(deck).astype(np.uint8)
            hole, board = cards[:held], cards[held : held + shown]
            rank = hr.evaluate if number else reference.evaluate
            given = [NAMES[card] for card in hole], [NAMES[card] for card in board]
            high, low = (rank(*given, game="omaha-hilo", low=low) for low in (False, True))
            cases.append((hole, board, (high, low)))
    return cases


@cache
def short_deck_cases():
    rng, cases = np.random.default_rng(5), []
    for size, deck in product((5, 6, 7), (np.arange(16, 52), np.r_[16:52:4, 17:20])):
        for number in range(300):
            cards = rng.permutation(deck).astype(np.uint8)[:size]
            rank = hr.evaluate if number > 10 else reference.evaluate
            cases.append((cards, rank([NAMES[card] for card in cards], game="short-deck")))
    return cases


def wrong_hands(size):
    """Any bytes at all, repeated cards, and every byte many times over."""
    rng = np.random.default_rng(size)
    rows = [rng.integers(top, size=(300, size)) for top in (256, 52, 8)]
    return np.vstack([*rows, np.arange(256).repeat(size).reshape(-1, size)]).astype(np.uint8)


def code_in_the_manual(language):
    page = (ROOT / "docs/arrays.md").read_text(encoding="utf-8")
    section = page.partition("## Cython and Numba")[2]
    return re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]


def weights_and_values(river):
    """Other tests hold ``Board`` to the reference."""
    weights = np.random.default_rng(1).normal(size=1326)
    return weights, hr.Board(river).showdown_values(weights)
