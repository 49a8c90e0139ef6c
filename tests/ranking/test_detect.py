from itertools import pairwise

import pytest

import handrank as hr
from handrank import detect
from support import flush_patterns, random_hands, rank_patterns, reference_ranks

BEST_FIRST = [
    detect.royal_flush,
    detect.straight_flush,
    detect.four_of_a_kind,
    detect.full_house,
    detect.flush,
    detect.straight,
    detect.three_of_a_kind,
    detect.two_pair,
    detect.pair,
    detect.high_card,
]


def classify(cards):
    """The first detector that fires, numbered like the categories, and its score."""
    return next((9 - i, score) for i, found in enumerate(BEST_FIRST) if (score := found(cards)))


@pytest.mark.parametrize(
    ("detector", "cards", "score"),
    [
        (detect.royal_flush, "AsKsQsJsTs2c", 1),
        (detect.royal_flush, "AdKsQsJsTs9s", 0),
        (detect.straight_flush, "As2s3s4s5s6d", 5),
        (detect.straight_flush, "9cThJhQhKh2h3h", 0),
        (detect.four_of_a_kind, "8c8d8h8sQc2d2h", 812),
        (detect.full_house, "JcJdJh8c8d8hAs", 1108),
        (detect.flush, "As4sQs7sTs2s", 14 * 20**4 + 12 * 20**3 + 10 * 20**2 + 7 * 20 + 4),
        (detect.straight, "Tc9d8h7s6c5d", 10),
        (detect.straight, "QcKdAh2s3c", 0),
        (detect.three_of_a_kind, "9c9d9hAsQc2d", 9 * 20**2 + 14 * 20 + 12),
        (detect.two_pair, "9c9d5h5s3c3d2h", 9 * 20**2 + 5 * 20 + 3),
        (detect.two_pair, "9c9d9h9s3c", 0),
        (detect.pair, "KcKd8h2s7c", 13 * 20**3 + 8 * 20**2 + 7 * 20 + 2),
        (detect.pair, "KcQd8h2s7c", 0),
        (detect.high_card, "KcQd8h2s7c3d", 13 * 20**4 + 12 * 20**3 + 8 * 20**2 + 7 * 20 + 3),
    ],
)
def test_scores(detector, cards, score):
    assert detector(cards) == score


def test_category_and_score_order_hands_as_ranks_do():
    hands = rank_patterns(5) + flush_patterns(5)
    for size in (6, 7):
        for deck in (range(52), range(0, 52, 2), range(32, 52)):
            hands += random_hands(500, size, deck=deck).tolist()
    found = sorted(set(zip(reference_ranks(hands), map(classify, hands), strict=True)))
    assert [rank for rank, _ in found] == list(range(1, 7463))
    assert all(better > worse for (_, better), (_, worse) in pairwise(found))
    assert all(min(kind, 8) == hr.category(rank) for rank, (kind, _) in found)


def test_counting_and_sorting():
    assert list(detect.count_ranks("2cAsKd2dAh").items()) == [(14, 2), (13, 1), (2, 2)]
    assert detect.sort_cards("2cAsKd2dAh") == hr.parse_cards("AsAhKd2c2d")


@pytest.mark.parametrize("detector", BEST_FIRST)
@pytest.mark.parametrize("cards", [range(4), range(8), "AsAsKsQsJs"])
def test_bad_hands(detector, cards):
    with pytest.raises(hr.HandrankError):
        detector(cards)
