"""The events of a hand: their order, their amounts, and that they account for every chip."""

import random
from collections import Counter

import pytest

import handrank as hr
from handrank.table import Hand, RecordError
from handrank.table._interface import VARIANTS, fields_named_in
from support.tables import dealt, play, random_play, random_table, table

PAID_IN = ("ante", "dead blind", "blind", "bring-in", "call", "bet", "raise")


def told(hand, *fields):
    events = [event for event in hand.events() if event.kind != "deal"]
    return [tuple(getattr(event, name) for name in fields) for event in events]


def test_a_steal():
    hand = play(table(antes=[1, 1, 1]), "p3 cbr 6", "p1 f", "p2 m too much", "p2 f")
    assert told(hand, "kind", "player", "amount", "pot") == [
        ("ante", 0, 1, 1),
        ("ante", 1, 1, 2),
        ("ante", 2, 1, 3),
        ("blind", 0, 1, 4),
        ("blind", 1, 2, 6),
        ("raise", 2, 6, 12),
        ("fold", 0, 0, 12),
        ("message", 1, 0, 12),
        ("fold", 1, 0, 12),
        ("refund", 2, 4, 8),
        ("pot", None, 8, 8),
        ("win", 2, 8, 8),
    ]
    assert {event.street for event in hand.events()} == {"preflop"}


def test_a_decision_says_what_was_on_offer():
    hand = play(table([100, 100, 5]), "p3 cc", "p1 cbr 10", "p2 cc", "p3 cc")
    fields = "kind", "amount", "total", "raise_by", "to_call", "could_raise", "all_in"
    assert told(hand, *fields)[2:6] == [
        ("call", 2, 2, 0, 2, True, False),
        ("raise", 9, 10, 8, 1, True, False),
        ("call", 8, 10, 0, 8, True, False),
        ("call", 3, 5, 0, 3, False, True),
    ]


def test_side_pots_run_twice():
    boards = ("d db 2c7d9c", "d db 3s", "d db 4h", "d db Kd8d2d", "d db 3h", "d db 5s")
    betting = ("p3 cbr 100", "p1 cc", "p2 cc")
    hand = play(dealt([20, 50, 100], "AsAh KsKh QsQh", *betting, *boards, run_outs=2))
    pots = [(e.kind, e.amount, e.contenders) for e in hand.events() if e.contenders]
    assert pots == [
        (kind, *pot) for kind in ("all-in pot", "pot") for pot in ((60, (0, 1, 2)), (60, (1, 2)))
    ]
    boards = [(e.street, e.run_out, e.cards) for e in hand.events() if e.kind == "board"]
    assert boards[3] == ("flop", 2, hr.parse_cards("Kd8d2d"))
    assert told(hand, "kind", "player", "street", "amount")[-2:] == [
        ("win", 0, "showdown", 30),
        ("win", 1, "showdown", 90),
    ]


def test_blinds_that_leave_nobody_to_act_are_refunded_at_the_deal():
    events = told(table([1, 100]).advance(), "kind", "player", "amount")
    assert events[2:4] == [("refund", 1, 1), ("all-in pot", None, 2)]


def test_a_view_hides_cards_in_its_events():
    view = dealt([9, 9], "AsKs 2c2d").personalize("al")
    cards = [event.cards for event in view.events() if event.kind == "deal"]
    assert cards == [hr.parse_cards("AsKs"), (None, None)]


def test_an_empty_table_has_no_events():
    assert Hand(min_bet=2).events() == ()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_events_account_for_every_chip(variant):
    rng = random.Random(variant)
    for _ in range(3):
        *_, hand = random_play(random_table(variant, rng), rng)
        net, pot = Counter(), 0
        for event in hand.events():
            sign = (event.kind in PAID_IN) - (event.kind == "refund")
            pot += sign * event.amount
            assert event.pot == pot
            net[event.player] += event.amount if event.kind == "win" else -sign * event.amount
        stacks = [start + net[seat] for seat, start in enumerate(hand.starting_stacks)]
        assert tuple(stacks) == hand.finishing_stacks
        paid_out = sum(e.amount for e in hand.events() if e.kind in ("win", "rake"))
        assert paid_out == pot == sum(e.amount for e in hand.events() if e.kind == "pot")


def test_an_error_carries_the_fields_that_it_names():
    with pytest.raises(RecordError) as raised:
        table(antes=[1])
    assert fields_named_in(raised.value) == ("antes", "starting_stacks")


def test_a_dead_blind_is_not_taken_for_an_ante_that_was_trimmed_away():
    hand = table(antes=[0, 2, 0], ante_trimming=True, dead_blinds=[0, 1, 0])
    assert told(hand, "kind", "amount") == [("dead blind", 1), ("blind", 1), ("blind", 2)]


def test_only_a_players_last_post_is_all_in():
    hand = table([100, 100, 2], antes=[1, 1, 1], dead_blinds=[0, 0, 1])
    assert told(hand, "kind", "player", "all_in")[2:4] == [
        ("ante", 2, False),
        ("dead blind", 2, True),
    ]
