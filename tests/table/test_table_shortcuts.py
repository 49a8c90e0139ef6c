"""The compiled shortcuts give what the full code gives, or decline."""

import inspect
import pickle
import random
import warnings
from decimal import Decimal, localcontext
from hashlib import shake_256

import pytest

from handrank._core.record import normalise_if_plain, sorted_by_keys
from handrank.table import Hand, State
from handrank.table._record import FIELD_DEFAULTS, PER_PLAYER
from handrank.table._record.validation import normalise, normalise_in_full
from handrank.table._rules import VARIANTS, actions, replay, shuffled
from handrank.table._rules.either import as_twin
from handrank.table._rules.setup import Setup
from support.awkward_play import Mover, awkward_fields

CENTS = [Decimal(text) for text in ("0", "0.00", "0.05", "1.5", "200.00", "0.000000001")]
ODD = [
    *(None, True, -1, 0, 1, 2, 3, 4, 101, 10**13, 10**15, 10**15 + 1, 2**64, 2**300, -(2**63), 0.5),
    *map(Decimal, ("-1", "NaN", "Infinity", "1E+3", "1E-10", "0.1234567891", "1" + "0" * 16)),
    *CENTS,
    *("", "a", "a\n", "é", "x" * 1001, "NT", "FR", b"a", (), [], {}, {"a": 1.5}, ["any-opener"]),
]
TABLES = [
    {"starting_stacks": (200, 100, 50), "blinds_or_straddles": [1, 2, 0], "min_bet": 2},
    {"variant": "FR", "starting_stacks": [9] * 3, "small_bet": 2, "big_bet": 4, "bring_in": 1},
    {
        "variant": "PO",
        "players": ["a", "b", ""],
        "starting_stacks": CENTS[2:5],
        "finishing_stacks": CENTS[2:5],
        "inactive": [0, 0, 1],
        "min_bet": CENTS[2],
        "seats": [1, 2, 4],
        "seat_count": 4,
        "button": 1,
        "venue_ids": [1, "b", None],
    },
]


def outcome(function, *arguments):
    try:
        return repr((function(*arguments), arguments))
    except (TypeError, ValueError) as error:
        return repr(error)


@pytest.mark.parametrize("table", TABLES)
def test_fields_are_checked_as_the_full_check_does(table):
    plain = FIELD_DEFAULTS | table
    assert normalise_if_plain(dict(plain), VARIANTS)
    for name in FIELD_DEFAULTS:
        values = list(ODD)
        if name in PER_PLAYER or name == "stakes":
            start = list(plain[name] or [0, 0, 0])[:2]
            values += [[*start, odd] for odd in ODD] + [[1] * count for count in (2, 5, 11)]
        for value in values:
            quick, full = plain | {name: value}, plain | {name: value}
            assert outcome(normalise, quick) == outcome(normalise_in_full, full), (name, value)


def test_a_wrong_argument_is_refused_as_a_dataclass_refuses_it():
    with pytest.raises(TypeError, match="unexpected keyword argument 'stacks'"):
        Hand(stacks=[1, 2])
    with pytest.raises(TypeError, match="takes 1 positional argument but 2 were given"):
        Hand("NT")


def test_actions_are_read_as_the_full_reader_does():
    rng, read = random.Random(1), 0
    texts = ["d dh p10 As??", "d db 2c3dTh", "p1 f", "p2 cc", "p3 pb", "p4 sd", "p9 sm KsQs"]
    texts += ["p1 cbr 60", "p1 cbr 0.250", "p1 cbr 999999999999999", "p1 cbr 1.000000001"]
    for _ in range(6000):
        text = rng.choice(texts) + rng.choice(["", " #1700000000000"])
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(text) + 1)
            added = rng.choice([*" #.019?-aAsSpdf\0é", "", "", "Ks"])
            text = text[:at] + added + text[at + rng.randrange(2) :]
        if action := actions._plain_action(text):
            read += 1
            assert repr(action) == repr(actions._parsed(text)), text
    assert read > 2000
    assert all(map(actions._plain_action, texts))


def test_the_deck_is_in_the_order_of_its_keys():
    for seed in range(50):
        keys = shake_256(f"handrank deck number {seed}".encode()).digest(8 * 52)
        assert list(shuffled(seed)) == sorted(range(52), key=lambda card: keys[8 * card :][:8])
    assert list(sorted_by_keys(bytes(8 * 52))) == list(range(52))


def said(call, *arguments):
    """A call's result, and as text all that it made, raised or warned of."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = call(*arguments)
        except ValueError as error:
            return None, repr(error)
    return result, repr((result, [str(each.message) for each in caught]))


@pytest.mark.parametrize("variant", ["NT", "PO/8", "FT", "NS", "F7S", "N2L1D", "FB"])
def test_hands_play_and_answer_as_they_do_without_the_shortcuts(variant):
    rng = random.Random(variant)
    for _ in range(15):
        hand, mover = Hand(**awkward_fields(variant, rng)), Mover(rng)
        setup = object.__new__(Setup)
        Setup.__init__.__wrapped__(setup, hand)
        assert repr(sorted(vars(hand._play.setup).items())) == repr(sorted(vars(setup).items()))
        for _ in range(60):
            move = mover.move(hand)
            call, given = (Hand.advance, ()) if move is None else (Hand.apply_action, (move,))
            with localcontext(prec=2):
                later, quick = said(call, hand, *given)
                assert quick == said(call.__wrapped__, hand, *given)[1], (hand, move)
                hand = later or hand
                for question in (State.legal_actions, State.actor, State.stacks, State.to_call):
                    ask = question.fget
                    assert repr(ask(hand.state)) == repr(ask.__wrapped__(State(hand)))
            if hand.is_complete() and rng.random() < 0.5:
                break
        plain = tuple(text.partition(" #")[0] for text in hand.actions if " m " not in text)
        plain = tuple(text.strip() for text in plain if text[0] != "#")
        with localcontext(prec=2):
            plays = replay(hand, plain), replay.__wrapped__(hand, plain)
        quick, full = (repr(vars(as_twin(play)) | {"setup": None}) for play in plays)
        assert quick == full


@pytest.mark.parametrize("seats", [2, 10])
def test_a_raise_is_written_for_any_seat_and_amount(seats):
    blinds = [0] * seats
    blinds[seats - 3], blinds[seats - 2] = 1, 2
    hand = Hand(starting_stacks=[900] * seats, blinds_or_straddles=blinds, min_bet=2, seed=1)
    *_, raising = hand.advance().state.legal_actions
    assert raising.text == f"p{seats} cbr 4"
    for amount in (0, 9, 10, 10**15, 4.5, Decimal("4.50")):
        assert raising.to(amount) == f"p{seats} cbr {amount}"
    for amount in (-1, 10**18):
        with pytest.raises(ValueError, match="must be from 0 to"):
            raising.to(amount)


def test_a_shortcut_looks_like_the_method_that_it_stands_for():
    hand = Hand(**TABLES[0], seed=1)
    assert list(inspect.signature(hand.apply_action).parameters) == ["action", "now"]
    assert Hand.advance.__doc__.startswith("Do all that needs no decision")
    assert pickle.loads(pickle.dumps(Hand.advance)) is Hand.advance
    assert pickle.loads(pickle.dumps(hand.advance))() == hand.advance()
    assert hand.advance().apply_action(action="p3 f").actions[-1] == "p3 f"
