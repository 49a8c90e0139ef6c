"""What importing costs, value objects and the manual's examples."""

import doctest
import pickle
from pathlib import Path

import pytest

import handrank as hr
from support import run_python

ROOT = Path(__file__).parent.parent


def values():
    return {
        "card": (hr.Card("As"), "id"),
        "category": (hr.Category.FLUSH, "value"),
        "best_hand": (hr.best_hand("AsKd9h9c2c3d"), "rank"),
        "showdown": (hr.showdown("Ah7h2d9c3s", {"al": "AsKd", "bo": "AcQd"}), "winners"),
        "range": (hr.Range("QQ+,AKs:0.5"), "_weights"),
        "equity": (hr.equity(["AsKs", "QQ+"], "Kd7h2d"), "equity"),
        "combo_equity": (hr.combo_equity("AKs", "QQ", "Ks7h2d"), "equity"),
        "next_cards": (hr.next_card_equity(["AhKh", "QsQd"], "2h7h9c3s"), "outs"),
        "hits": (hr.board_hits("QQ+", "Ks7h2d"), "live"),
        "omaha_range": (hr.Range("AAKKds:0.5", game="omaha"), "_weights"),
        "split_equity": (hr.equity(["As2s3d4d", "KsKdQhJh"], "5c6c9h", game="omaha-hilo"), "low"),
    }


@pytest.mark.subprocess
def test_ranking_a_hand_imports_nothing_else():
    loaded = run_python(
        "import sys; before = set(sys.modules); import handrank; handrank.evaluate('AsKsQsJsTs');"
        "print(*(name for name in set(sys.modules) - before if 'cython' not in name))"
    )
    assert all(name.startswith("handrank") for name in loaded.split()), loaded


@pytest.mark.parametrize("name", values())
def test_values_are_immutable_hashable_and_picklable(name):
    value, field = values()[name]
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, hash(copy), repr(copy)) == (value, hash(value), repr(value))
    with pytest.raises(AttributeError):
        setattr(value, field, 0)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/pickles").iterdir()), ids=lambda p: p.stem)
def test_stored_pickles_still_open(path):
    """These files stand for users' own: add to them, and never write them again."""
    stored, (value, _) = pickle.loads(path.read_bytes()), values()[path.stem]
    assert (stored, repr(stored)) == (value, repr(value))


def test_a_pickled_deck_carries_on():
    deck = hr.Deck(5)
    deck.deal(9)
    copy = pickle.loads(pickle.dumps(deck))
    deck.shuffle()
    copy.shuffle()
    assert list(copy) == list(deck)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda p: p.name
)
def test_examples_in_the_manual(page):
    text = page.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
