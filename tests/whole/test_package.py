"""What importing costs, value objects and the manual's examples."""

import doctest
import pickle
import re
from pathlib import Path

import pytest

import handrank as hr
from support import run_python

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
PAGES_WITH_EXAMPLES = [
    "README.md",
    "arrays.md",
    "bulk.md",
    "equity.md",
    "executors.md",
    "hand-histories.md",
    "hits.md",
    "many-tables.md",
    "migrating.md",
    "pots.md",
    "ranges.md",
    "ranking.md",
    "sessions.md",
    "statistics.md",
    "table.md",
]
# Python blocks that have no prompts, by their page and a piece of their text, with the reason.
NOT_DOCTESTS = {
    ("arrays.md", "def best_river"): "test_capi_numba.py runs it, where Numba is installed",
    ("executors.md", "with Client()"): "it starts a cluster for a job over every flop",
    ("hand-histories.md", 'formats.read("histories"'): "it needs the reader's own histories",
}


def values():
    return {
        "card": (hr.Card("As"), "id"),
        "category": (hr.Category.FLUSH, "value"),
        "best_hand": (hr.best_hand("AsKd9h9c2c3d"), "rank"),
        "showdown": (hr.showdown("Ah7h2d9c3s", {"al": "AsKd", "bo": "AcQd"}), "winners"),
        "range": (hr.Range("QQ+,AKs:0.5"), "_store"),
        "equity": (hr.equity(["AsKs", "QQ+"], "Kd7h2d"), "equity"),
        "combo_equity": (hr.combo_equity("AKs", "QQ", "Ks7h2d"), "equity"),
        "next_cards": (hr.next_card_equity(["AhKh", "QsQd"], "2h7h9c3s"), "outs"),
        "hits": (hr.board_hits("QQ+", "Ks7h2d"), "live"),
        "omaha_range": (hr.Range("AAKKds:0.5", game="omaha"), "_store"),
        "split_equity": (hr.equity(["As2s3d4d", "KsKdQhJh"], "5c6c9h", game="omaha-hilo"), "low"),
    }


@pytest.mark.subprocess
def test_ranking_a_hand_imports_nothing_else():
    loaded = run_python(
        "import sys; before = set(sys.modules); import handrank; handrank.evaluate('AsKsQsJsTs');"
        "print(*(name for name in set(sys.modules) - before if 'cython' not in name))"
    )
    assert all(name.startswith("handrank") for name in loaded.split()), loaded


@pytest.mark.subprocess
def test_best_hand_range_and_deck_import_nothing_heavy():
    loaded = run_python(
        "import sys; before = set(sys.modules); import handrank as hr;"
        "hr.best_hand('AsKsQsJsTs'); hr.Range('QQ+'); hr.Deck(1).deal(2);"
        "print(*set(sys.modules) - before)"
    )
    heavy = {"numpy", "threading", "concurrent", "fractions", "handrank._support.threads"}
    assert heavy.isdisjoint(loaded.split())


@pytest.mark.subprocess
def test_a_command_loads_only_its_own_part():
    script = "import sys, handrank.cli; handrank.cli.main(['rank', 'AsKsQsJsTs', '--json']);"
    loaded = run_python(script + "print(*sys.modules)").split()
    assert {"handrank._equity", "handrank._ranges", "handrank.table"}.isdisjoint(loaded)


@pytest.mark.subprocess
def test_equity_does_not_import_numpy():
    script = "import sys, handrank as hr; hr.all_in(['AK', 'QQ', '77'], [1, 2, 3], trials=100);"
    assert "numpy" not in run_python(script + "print(*sys.modules)").split()


@pytest.mark.parametrize("name", values())
def test_values_are_immutable_hashable_and_picklable(name):
    value, field = values()[name]
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, hash(copy), repr(copy)) == (value, hash(value), repr(value))
    with pytest.raises(AttributeError):
        setattr(value, field, 0)


@pytest.mark.parametrize("name", values())
def test_stored_pickles_still_open(name):
    """These files stand for users' own: add to them, and never write them again."""
    stored = pickle.loads((ROOT / f"tests/pickles/{name}.pickle").read_bytes())
    value, _ = values()[name]
    assert (stored, repr(stored)) == (value, repr(value))


def test_a_pickled_deck_carries_on():
    deck = hr.Deck(5)
    deck.deal(9)
    copy = pickle.loads(pickle.dumps(deck))
    deck.shuffle()
    copy.shuffle()
    assert list(copy) == list(deck)


@pytest.mark.parametrize("name", PAGES_WITH_EXAMPLES)
def test_examples_in_the_manual(name):
    text = PAGES[name].read_text(encoding="utf-8").replace("```", "")
    for library in re.findall(r">>> (?:import|from) (matplotlib|pandas)", text):
        pytest.importorskip(library)
    page = doctest.DocTestParser().get_doctest(text, {}, name, str(PAGES[name]), 0)
    assert page.examples
    assert not any(example.options.get(doctest.SKIP) for example in page.examples)
    result = doctest.DocTestRunner().run(page)
    assert (result.failed, result.attempted) == (0, len(page.examples))


def test_every_page_with_examples_is_run():
    prompted = {name for name, path in PAGES.items() if ">>>" in path.read_text(encoding="utf-8")}
    assert prompted == set(PAGES_WITH_EXAMPLES)


def test_every_python_block_is_run_or_has_a_reason():
    unprompted = []
    for name, path in PAGES.items():
        text = path.read_text(encoding="utf-8")
        for block in re.findall(r"```py\w*\n\s*(.*?)```", text, re.DOTALL | re.IGNORECASE):
            if not block.startswith(">>> "):
                excused = (key for key in NOT_DOCTESTS if key[0] == name and key[1] in block)
                unprompted.append(next(excused, (name, block)))
    assert sorted(unprompted) == sorted(NOT_DOCTESTS)
