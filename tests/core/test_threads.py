"""Calls from many threads at once. They matter most on free-threaded Python."""

import sys
import sysconfig
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest

import handrank as hr
from handrank import formats
from handrank.table import Hand
from support import NAMES, ids, names, random_hands, reference_ranks, run_python

THREADS = 8


@pytest.fixture(autouse=True)
def _switch_often():
    """So that threads interleave under the GIL too."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def at_once(work):
    """The results of ``work(0)``, ``work(1)`` and so on, started together."""
    start = Barrier(THREADS, timeout=60)

    def run(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


@pytest.mark.parametrize(
    "spell", [list, tuple, names, hr.parse_cards, np.array, lambda hand: " ".join(names(hand))],
    ids=["list", "tuple", "names", "cards", "array", "text"],
)  # fmt: skip
def test_evaluate_on_shared_hands(spell):
    hands = random_hands(100, 7).tolist()
    shared, ranks = list(map(spell, hands)), reference_ranks(hands)
    assert all(at_once(lambda _: all(list(map(hr.evaluate, shared)) == ranks for _ in range(50))))


@pytest.mark.parametrize("spell", [ids, lambda text: names(ids(text))], ids=["ids", "names"])
def test_evaluate_sees_a_changing_list_whole(spell):
    """One thread swaps the contents, and their length; a mixture would have another rank."""
    royal, worst = spell("AsKsQsJsTs2c3d"), spell("7h5d4c3h2d")
    shared = list(royal)

    def work(number):
        ranks = set()
        for turn in range(20_000):
            if number == 0:
                shared[:] = worst if turn % 2 else royal
            else:
                ranks.add(hr.evaluate(shared))
        return ranks

    assert set().union(*at_once(work)) <= {1, 7462}


@pytest.mark.parametrize("game", ["holdem", "razz"])
def test_evaluate_many_into_parts_of_one_array(kernel, game):
    few = random_hands(100, 7)
    ranks = np.tile([hr.reference.evaluate(names(hand), game=game) for hand in few], 2000)
    hands, out = np.tile(few, (2000, 1)), np.zeros((THREADS, len(ranks)), np.uint16)
    at_once(lambda n: hr.evaluate_many(hands, game=game, out=out[n], threads=1 + n % 2))
    assert (out == ranks).all()


def test_exact_equity_from_shared_ranges():
    tight, wide = hr.Range("QQ+,AKs"), hr.Range("22+,A2s+,KTs+,ATo+,KQo")
    # Published figures, as in test_exact_equity.py. Each is another engine's work.
    questions = [
        (["AsKs", "QhQd"], "", 0.46214457),
        (["AsKs", "QhQd", "7c6c"], "", 0.37794309),
        ([tight, wide], "", 0.72049577),
        ([tight, wide], "Ks7h2d", 0.80913958),
    ]

    def work(number):
        for turn in range(8):
            players, board, share = questions[(number + turn) % len(questions)]
            result = hr.equity(players, board, threads=1 + number % 2)
            assert result.equity[0] == pytest.approx(share, abs=1e-8)

    at_once(work)


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (["QQ+,AKs", "random", "22+"], {"method": "sample", "trials": 50_000, "seed": 1}),
        (["AsKsQdJd", "9c9d8c7d"], {"game": "omaha", "board": "2s7s9h"}),
        (["As2s3d4d5h", "KsKdQhJh9c9d"], {"game": "stud-hilo", "method": "exact"}),
    ],
    ids=["sampled", "omaha", "stud"],
)
def test_other_calls_do_not_change_an_equity(players, options):
    results = at_once(lambda n: hr.equity(players, threads=1 + n % 2, **options))
    assert results == [hr.equity(players, threads=1, **options)] * THREADS


def test_a_shared_range():
    pairs = hr.Range("22+")

    def work(_):
        for _ in range(5):
            assert (len(pairs | "AK"), len(pairs & "TT+,AK"), len(pairs - "AA")) == (94, 30, 72)
            assert len(list(pairs)) == 13 * 6
            assert hr.Range(str(pairs)) == pairs
        return hash(pairs)

    assert len(set(at_once(work))) == 1


def test_a_shared_deck_deals_each_card_once():
    decks = [hr.Deck(seed) for seed in range(300)]

    def work(_):
        dealt = []
        for number, deck in enumerate(decks):
            for _ in range(3):
                deck.shuffle()
                dealt += [(number, str(card)) for card in deck.deal(2)]
        return dealt

    dealt = Counter(card for cards in at_once(work) for card in cards)
    dealt.update((number, str(card)) for number, deck in enumerate(decks) for card in deck)
    assert dealt == Counter((number, name) for number in range(len(decks)) for name in NAMES)


def test_a_shared_hand_is_played_on_in_different_ways():
    fields = {"starting_stacks": [100] * 3, "blinds_or_straddles": [1, 2, 0], "min_bet": 2}
    shared = Hand(**fields, seed=1).advance()

    def work(number):
        for _ in range(20):
            hand = shared
            for action in (f"p3 cbr {10 + number}", "p1 cc", "p2 f"):
                hand = hand.apply_action(action).advance()
            assert hand.state.pot == 2 * (10 + number) + 2
            assert formats.json.loads(formats.json.dumps(hand)) == hand
            assert shared.state.stacks == (99, 98, 100)

    at_once(work)
    assert shared == Hand(**fields, seed=1).advance()


FIRST_USES = [
    "round(hr.equity(['QQ+', 'TT+']).equity[0], 6) == 0.650483",
    "hr.evaluate_many([[51, 47, 43, 39, 35]])[0] == 1",
    "hr.best_hand('AsAhAdKsKh').rank == 167",
    "hr.category(1) is hr.Category.STRAIGHT_FLUSH",
    "hr.showdown('Ah7h2d9c3s', ['AsKd', 'AcQd']).winners == (0,)",
    "len(hr.Range('100%')) == 1326",
    "len(hr.Range('AAKK', game='omaha')) == 6 * 6",
    "len(hr.Deck()) == 52",
    "hr.reference.evaluate('AsKsQsJsTs') == 1",
    "hr.table.Hand(min_bet=2).variant == 'NT'",
    "hr.formats.json.loads(hr.formats.json.dumps(hr.table.Hand(min_bet=2))).min_bet == 2",
]


@pytest.mark.subprocess
@pytest.mark.parametrize("stagger", [0, 1], ids=["in step", "each its own"])
def test_first_uses_at_once(stagger):
    """Modules load, and tables are built, on first use: so this needs a fresh process."""
    code = f"""
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
import handrank as hr

sys.setswitchinterval(1e-5)
uses = {FIRST_USES}
together = Barrier(len(uses), timeout=60)

def work(number):
    for turn in range(len(uses)):
        use = uses[(turn + number * {stagger}) % len(uses)]
        together.wait()
        try:
            assert eval(use)
        except Exception as error:
            print(use, repr(error))

with ThreadPoolExecutor(len(uses)) as pool:
    list(pool.map(work, range(len(uses))))
"""
    assert run_python(code) == ""


@pytest.mark.subprocess
@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python is not free-threaded"
)
def test_no_module_turns_the_gil_on():
    code = """
import importlib, pkgutil, sys, handrank
for module in pkgutil.walk_packages(handrank.__path__, "handrank."):
    if module.name not in ("handrank.__main__", "handrank.capi"):
        importlib.import_module(module.name)
print(sys._is_gil_enabled())
"""
    assert run_python(code) == "False"
