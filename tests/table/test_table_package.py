import pickle
from pathlib import Path

import pytest

from support.tables import play, table


def stored_hand():
    return play(
        table(extras={"_notes": [1.5, {"a": "b"}]}, rake_percentage=0.05), "p3 cbr 6", "p1 cc"
    )


def test_hands_and_what_they_give_are_values():
    hand = stored_hand()
    for value in (hand, hand.state, hand.state.legal_actions, hand.stats()):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy), repr(copy)) == (value, hash(value), repr(value))
    with pytest.raises(AttributeError):
        hand.seed = 1
    with pytest.raises(TypeError):
        hand.extras["_notes"] = 1


def test_a_stored_hand_still_opens():
    """This file stands for a user's own: never write it again."""
    path = Path(__file__).parents[1] / "stored/hand.pickle"
    assert pickle.loads(path.read_bytes()) == stored_hand()
