"""Building ranges from text and from weights."""

from functools import partial
from math import comb

import eval7
import numpy as np
from xiapl.range import Range as XiaplRange

import handrank as hr
from contest import Contest, check


def holdem_text() -> Contest:
    text = "22+,A2s+,KTs+,ATo+,KQo"
    rivals = {
        "eval7": partial(eval7.HandRange, text),
        "xiapl": partial(XiaplRange.from_string, text),
    }
    sizes = len(hr.Range(text)), len(rivals["eval7"]()), rivals["xiapl"]().size()
    check(set(sizes) == {13 * 6 + 15 * 4 + 5 * 12}, "a reader of ranges")
    return Contest(f"Reading `{text}`", partial(hr.Range, text), rivals)


def range_from_weights() -> Contest:
    weights = np.random.default_rng(0).random(1326)
    ours = partial(hr.Range.from_weights, weights)
    check(np.array_equal(ours().to_weights(), weights), "from_weights")
    return Contest("`Range.from_weights`", ours)


def _omaha(text: str, hole_cards: int, hands: int, syntax: str = "generic") -> Contest:
    ours = partial(hr.Range, text, game="omaha", syntax=syntax, hole_cards=hole_cards)
    check(len(ours()) == hands, "the known count")
    return Contest(f"Building `{text}` with {hole_cards} cards", ours)


def every_omaha_hand() -> Contest:
    return _omaha("****", 4, comb(52, 4), "standard")


def a_four_card_expression() -> Contest:
    return _omaha("AA:xxyy,JJ!JJJ,KK", 4, 14_545)


def six_cards_without_a_pair() -> Contest:
    return _omaha("$np", 6, comb(13, 6) * 4**6)


CONTESTS = [
    holdem_text,
    range_from_weights,
    every_omaha_hand,
    a_four_card_expression,
    six_cards_without_a_pair,
]
