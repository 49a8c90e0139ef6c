"""How finely money divides, and that nothing but the hand decides it."""

import copy
import decimal
import pickle
from dataclasses import replace
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest

from handrank import formats
from handrank.table import ActionError
from support.tables import dealt, play, table

STORED = Path(__file__).parents[1] / "stored"
TIE = ("p3 cbr 5", "p1 cc", "p2 cc", "d db 2c7d9h", "d db Js", "d db 3d")


def three_way_tie(stacks=(5, 5, 5), **fields):
    """Fifteen chips, for the first two players to share."""
    return dealt(stacks, "AsKs AhKh 4s5h", *TIE, **fields).advance()


def copies(hand):
    yield pickle.loads(pickle.dumps(hand))
    yield copy.deepcopy(hand)
    yield formats.json.loads(formats.json.dumps(hand))
    yield formats.phh.loads(formats.phh.dumps(hand))


def test_whole_chips_and_cents_are_different_tables():
    whole, cents = three_way_tie(), three_way_tie([5.0, 5, 5])
    assert (whole.winnings, cents.winnings) == ((8, 7, 0), (Decimal("7.5"), Decimal("7.5"), 0))
    assert table([100] * 3) != table([100.0] * 3) == table([100, Decimal("100.00"), 100])
    assert table([100] * 3, chip=1) == table([100.0] * 3, chip=1)


def test_equal_hands_pay_the_same():
    paid = {}
    for stack, dead, cap, rake, rake_cap, chip in product(
        (5, 5.0), (0, 0.0), (30, 30.0), (None, 2, 2.0), (2, 2.0), (None, 1, 1.0, 0.01)
    ):
        fields = {"dead_blinds": [0, 0, dead], "betting_cap": cap, "rake": rake, "chip": chip}
        hand = table([stack, 5, 5], rake_percentage=0.5, rake_cap=rake_cap, **fields)
        done = three_way_tie([stack, 5, 5], rake_percentage=0.5, rake_cap=rake_cap, **fields)
        result = done.winnings, [row.rake for row in done.stats()]
        assert paid.setdefault(hand, result) == result
    assert len(paid) == 8  # Four kinds of chip, with and without a stated rake.


@pytest.mark.parametrize(
    ("stack", "bet", "small_blind"), [(50, 5, 2), (50.0, 5, 2.5), (50, 5.0, 2.5)]
)
def test_half_a_bet_follows_the_chip(stack, bet, small_blind):
    hand = table([stack, 50, 50], blinds_or_straddles=[], min_bet=bet).start()
    assert hand.blinds_or_straddles == (small_blind, 5, 0)


def test_only_players_dealt_in_decide_the_chip():
    hand = play(table(rake_percentage=0.05), "p3 cbr 15", "p1 cc", "p2 f").join("di", 100.0)
    assert not hand.can_apply_action("p1 cbr 4.5")
    assert play(hand, "p1 cbr 4", "p3 f").rake == 1  # 5% of 32, in whole chips
    assert play(hand, "p1 cbr 4", "p3 f").next().advance().can_apply_action("p3 cbr 4.5")


@pytest.mark.parametrize(
    "fields", [{"antes": [0.0, 0.0]}, {"blinds_or_straddles": [0.0, 0.0], "antes": [1, 1]}]
)
def test_a_decimal_zero_survives_every_copy(fields):
    hand = table([50, 50], **fields).advance()
    hand = hand.apply_action(hand.state.legal_actions[-1].to(4.5))
    assert list(copies(hand)) == [hand] * 4


def test_the_largest_win_survives_every_copy():
    hand = play(table([10**15] * 2), f"p1 cbr {10**15}", "p2 cc")
    assert sorted(hand.finishing_stacks) == [0, 2 * 10**15]
    assert list(copies(hand)) == [hand] * 4


@pytest.mark.parametrize("name", ["spectator-cents.pickle", "zero-antes.pickle"])
def test_fractional_bets_that_0_2_0_pickled_still_open(name):
    hand = pickle.loads((STORED / name).read_bytes())
    assert hand.state.bets[:2] == (Decimal("4.5"), 2)


@pytest.mark.parametrize("name", ["spectator-cents.json", "spectator-cents.phh"])
def test_fractional_bets_that_0_2_0_wrote_still_open(name):
    (hand,) = formats.read(STORED / name)
    assert (hand.state.bets, hand.house_rules) == ((Decimal("4.5"), 2, 0), ())
    with pytest.raises(ActionError, match="multiples of 1"):
        replace(hand, min_bet=2)


def everything_about(start, actions):
    hand, states = start.advance(), []
    for action in actions:
        state = hand.state
        states += state.pot, state.pots, state.stacks, state.to_call, state.legal_actions
        hand = hand.apply_action(action).advance()
    hand.check_result()
    following = hand.join("di", 123456789012.25).pause("al").next()
    return states, hand, hand.stats(), following, hand.personalize(0), pickle.dumps(hand)


def test_play_is_exact_at_any_precision():
    start = table([123456789012.25, 223456789012.25, 50.75], variant="PO", rake_percentage=0.05)
    start = replace(start, blinds_or_straddles=[1234567890.25, 2469135780.5, 0])
    actions = ["p3 cc", "p1 cbr 7407407341.5", "p2 cc", "p1 cbr 7407407341.75", "p2 f"]
    expected = everything_about(start, actions)
    with decimal.localcontext(prec=10):
        found = everything_about(replace(start), actions)
    assert found == expected


def test_the_callers_decimal_context_changes_nothing(tmp_path):
    big = play(table([123456789012.25] * 3), "p3 cbr 123456789012.25", "p1 cc", "p2 f")

    def through_files():
        (tmp_path / "a.phh").write_text(formats.phh.dumps(big))
        (tmp_path / "b.txt").write_text(formats.pokerstars.dumps(big))
        return list(formats.read(tmp_path)), formats.stats(tmp_path), big.state.pot

    expected = through_files()
    for context in (decimal.Context(10), decimal.Context(3, traps=[decimal.Inexact])):
        with decimal.localcontext(context):
            found = through_files()
            assert decimal.getcontext().prec == context.prec
        assert found == expected
    assert expected[2] == Decimal("246913578026.5")


@pytest.mark.parametrize("rake", [Decimal("2.0"), 2])
def test_a_rake_that_takes_the_whole_pot_leaves_whole_chips(rake):
    hand = play(table([100, 100], rake=rake), "p1 f")
    assert repr(hand.next().starting_stacks) == "(99, 99)"


def test_unknown_stacks_may_bet_the_most_on_every_street():
    most = 10**16
    calls = [f"p{seat} cc" for seat in range(2, 11)]
    street = [f"p1 cbr {most}", *calls]
    hand = play(table([Decimal("Infinity")] * 10), *calls[1:], *street)
    hand = play(hand, *street * 3)
    assert hand.total_pot == sum(hand.winnings) == 40 * most
    assert formats.json.loads(formats.json.dumps(hand)) == hand
