"""Betting by the published rules, on their own examples, and the house rules that differ."""

import pickle
import re

import pytest

from handrank import formats
from handrank.table import ActionError
from support.tables import dealt, play, table

FULL, NO_CAP = "full-bet-rule", "no-cap-heads-up"
TO_THE_FLOP = ("p3 cc", "p4 cc", "p1 cc", "p2 cc")
THREE_RAISES = ("p3 cbr 4", "p1 cbr 6", "p2 cbr 8")
STUD_CARDS = "AsKs2d AhKh2c AdKd9c"  # p2 brings it in.


def raises(hand):
    return [a.maximum for a in hand.state.legal_actions if a.kind in ("bet", "raise")]


def limit_flop(behind, *actions, bet=10, rules=()):
    """Four players on the flop, with these stacks left."""
    stakes = {"small_bet": bet, "big_bet": 2 * bet, "blinds_or_straddles": [bet // 2, bet, 0, 0]}
    hand = table([bet + stack for stack in behind], variant="FT", house_rules=rules, **stakes)
    return play(hand, *TO_THE_FLOP, *actions)


def stud(stacks, *actions, rules=(), **fields):
    stakes = {"variant": "F7S", "bring_in": 3, "small_bet": 10, "big_bet": 20} | fields
    return dealt(stacks, STUD_CARDS, *actions, house_rules=rules, **stakes)


@pytest.mark.parametrize(
    ("behind", "actions", "by_full_bets", "usual"),
    [
        ([99, 19, 99, 99], ["p1 cbr 10", "p2 cbr 19", "p3 cc", "p4 cc"], [], [29]),
        ([99, 15, 99, 99], ["p1 cbr 10", "p2 cbr 15", "p3 cc", "p4 cc"], [], [25]),
        ([99, 14, 99, 99], ["p1 cbr 10", "p2 cbr 14", "p3 cc", "p4 cc"], [], []),
        ([99, 14, 99, 99], ["p1 cbr 10", "p2 cbr 14"], [24], [20]),
        ([2, 99, 99, 99], ["p1 cbr 2"], [12], [10]),
        ([99, 2, 99, 99], ["p1 cc", "p2 cbr 2", "p3 cc", "p4 cc"], [], []),
        # Two short all-ins add up to half a bet.
        ([99, 13, 16, 99], ["p1 cbr 10", "p2 cbr 13", "p3 cbr 16", "p4 cc"], [], [26]),
    ],
)
def test_the_half_bet_rule(behind, actions, by_full_bets, usual):
    assert raises(limit_flop(behind, *actions)) == usual
    assert raises(limit_flop(behind, *actions, rules=[FULL])) == by_full_bets


def test_short_all_ins_in_a_round_of_20():
    assert raises(limit_flop([15, 99, 99, 99], "p1 cbr 15", bet=20)) == [35]
    checked = ("p1 cc", "p2 cbr 15", "p3 cc", "p4 f")
    assert raises(limit_flop([99, 15, 99, 99], *checked, bet=20)) == [35]
    assert raises(limit_flop([2, 99, 99, 99], "p1 cbr 2", bet=20)) == [20]


def bets_in_a_round(hand):
    """How many bets the round comes to if everyone raises, giving up at ten."""
    while raises(hand) and max(hand.state.bets) < 10 * hand.small_bet:
        hand = hand.apply_action(hand.state.legal_actions[-1].text)
    return max(hand.state.bets) // hand.small_bet


@pytest.mark.parametrize(
    ("players", "rules", "before_the_flop", "on_it"),
    [
        (3, [], 4, 4),
        (2, [], 10, 10),
        (2, ["cap-heads-up"], 4, 4),
        (3, ["five-bet-cap"], 5, 5),
        (3, ["blind-is-not-a-bet"], 5, 4),
        (3, ["blind-counts-as-bet", "half-bet-rule"], 4, 4),
    ],
)
def test_the_limit_cap(players, rules, before_the_flop, on_it):
    hand = table([99] * players, variant="FT", house_rules=rules).advance()
    assert bets_in_a_round(hand) == before_the_flop
    while hand.state.street == "preflop":
        hand = play(hand, hand.state.legal_actions[1].text)
    assert bets_in_a_round(hand) == on_it


def test_two_who_are_left_at_a_larger_table_are_capped():
    assert bets_in_a_round(play(table(variant="FT"), "p3 f")) == 4
    assert bets_in_a_round(table(variant="FT", inactive=[0, 0, 1]).advance()) == 10


def test_the_least_raise_over_a_straddle():
    def least(*actions, rules=()):
        hand = table([99] * 4, blinds_or_straddles=[1, 2, 4, 0], house_rules=rules)
        return play(hand, *actions).state.legal_actions[2].minimum

    doubling, calls = ["straddle-is-the-big-blind"], ("p4 cc", "p1 cc", "p2 cc", "p3 cc")
    assert (least(), least(rules=doubling)) == (6, 8)
    assert (least("p4 cbr 8", rules=doubling), least(*calls, rules=doubling)) == (12, 2)


def test_less_than_half_a_bet_does_not_count_toward_the_cap():
    actions = ("p1 cbr 2", "p2 cbr 10", "p3 cbr 20", "p4 cbr 30")
    hand = limit_flop([2, 99, 99, 99], *actions)
    assert (raises(hand), raises(hand.apply_action("p2 cbr 40"))) == ([40], [])


def test_half_bets_in_stud_and_not_in_no_limit():
    assert raises(stud([50, 50, 4], "p2 pb", "p3 cbr 4")) == [10]
    assert raises(stud([50, 50, 6], "p2 pb", "p3 cbr 6")) == [16]
    no_limit = table([17, 100, 100])
    assert raises(play(no_limit, "p3 cbr 10", "p1 cbr 17", "p2 cc")) == []


@pytest.mark.parametrize(
    ("stacks", "actions", "expected"),
    [
        ([99, 99], [f"p{1 + n % 2} cbr {4 + 2 * n}" for n in range(9)], [22]),
        ([99] * 3, ["p3 cbr 4", "p1 f", "p2 cbr 6", "p3 cbr 8", "p2 cbr 10"], [12]),
        ([4, 99, 99], ["p3 cbr 4", "p1 cc", "p2 cbr 6", "p3 cbr 8", "p2 cbr 10"], [12]),
        ([99] * 3, THREE_RAISES, []),
        ([99] * 3, [*THREE_RAISES, "p3 f"], []),  # A fold does not lift a cap.
    ],
)
def test_no_cap_heads_up(stacks, actions, expected):
    assert raises(play(table(stacks, variant="FT", house_rules=[NO_CAP]), *actions)) == expected


def short_of_the_ante(rules=(), antes=(0, 10, 0)):
    stakes = {"blinds_or_straddles": [5, 10, 0], "antes": antes, "min_bet": 10}
    hand = dealt([100, 10, 100], "7c2d AsAh 8c3d", "p3 cc", "p1 cc", house_rules=rules, **stakes)
    for board in ("KsQh4d", "9s", "Jh"):
        hand = hand.apply_action(f"d db {board}").apply_action("p1 cc").apply_action("p3 cc")
    return hand.advance()


def test_the_blind_is_paid_before_the_ante():
    assert short_of_the_ante(["ante-before-blind"]).winnings[1] == 10
    hand = short_of_the_ante()
    assert hand.winnings == (0, 30, 0)
    assert [(e.kind, e.amount) for e in hand.events()[:2]] == [("blind", 5), ("blind", 10)]


def test_an_ante_that_everyone_pays_comes_first():
    assert short_of_the_ante(antes=[4] * 3).winnings[1] == 3 * 4 + 3 * 6
    assert short_of_the_ante(["blind-before-ante"], antes=[4] * 3).winnings[1] == 2 * 4 + 3 * 10


def short_in_pot_limit(**fields):
    stakes = {"blinds_or_straddles": [100, 200, 0], "min_bet": 200}
    return play(table([9000, 100, 9000], variant="PO", **stakes | fields))


def test_a_short_blind_counts_in_full_toward_the_pot_limit():
    hand = short_in_pot_limit()
    assert (raises(hand), raises(play(hand, "p3 cbr 700"))) == ([700], [2300])
    assert raises(play(hand, "p3 cc", "p1 cc")) == [500]  # Later rounds count the real pot.


def test_a_dead_small_blind_counts_toward_the_pot_limit():
    stakes = {"blinds_or_straddles": [100, 200, 0, 0], "min_bet": 200}
    first = table([9000] * 4, variant="PO", **stakes).advance().quit("bo")
    hand = play(first, "p3 f", "p4 f", "p1 f").next().advance()
    assert (sorted(hand.blinds_or_straddles), raises(hand)) == ([0, 0, 200], [700])
    assert raises(short_in_pot_limit(blinds_or_straddles=[200, 0, 0]).apply_action("p2 f")) == [700]


def test_a_raise_of_the_pot_as_posted_need_not_be_a_multiple_of_the_chip():
    hand = play(table([900, 13, 900], variant="PO", blinds_or_straddles=[10, 20, 0], chip=10))
    assert [hand.can_apply_action(f"p3 cbr {to}") for to in (60, 63, 65, 70)] == [1, 1, 0, 1]


def test_others_owe_the_full_bring_in():
    assert stud([50, 1, 50], "p2 pb", rules=["short-bring-in-is-the-bet"]).state.to_call == 1
    hand = stud([50, 1, 50])
    assert [action.kind for action in hand.state.legal_actions] == ["bring-in"]
    hand = hand.apply_action("p2 pb")
    assert (hand.state.to_call, raises(hand)) == (3, [10])
    assert play(hand, "p3 cc", "p1 cc").state.pots == ((3, (0, 1, 2)), (4, (0, 2)))
    assert play(hand, "p3 f").state.to_call == 1  # Nobody is left to match more.


def razz_with_an_open_pair(*actions, rules):
    third = ("p3 pb", "p1 cc", "p2 cc", "d dh p1 2h", "d dh p2 3c", "d dh p3 Qc")
    return stud([50] * 3, *third, *actions, variant="FR", rules=rules)


def test_an_open_pair_does_not_double_the_bet_in_razz():
    hand = razz_with_an_open_pair(rules=["open-pair-double-bet"])
    assert raises(hand) == [10]
    with pytest.raises(ActionError, match="may bet or raise to 10"):
        hand.apply_action("p2 cbr 20")


def unversioned(form, hand):
    return re.sub(r', "_handrankVersion": 2|_handrank_version = 2', "", form.dumps(hand))


@pytest.mark.parametrize("form", [formats.json, formats.phh])
def test_a_stored_double_bet_in_razz_still_opens(form):
    hand = razz_with_an_open_pair("p2 cbr 20", rules=["razz-double-bet"])
    opened = form.loads(unversioned(form, hand).replace("razz-double-bet", "open-pair-double-bet"))
    assert (opened.actions, raises(opened)) == (hand.actions, [40])
    assert {"open-pair-double-bet", "razz-double-bet"} <= {*opened.house_rules}


def to_the_end(hand):
    while not hand.is_complete():
        hand = play(hand, hand.state.legal_actions[1].text)
    return hand


BY_THE_BOOK = {
    "half a bet": lambda: limit_flop([2, 99, 99, 99], "p1 cbr 2", "p2 cbr 10"),
    "no cap": lambda: play(
        table([99, 99], variant="FT"), *[f"p{1 + n % 2} cbr {4 + 2 * n}" for n in range(6)]
    ),
    "blind first": short_of_the_ante,
    "full blinds": lambda: play(short_in_pot_limit(), "p3 cbr 700"),
    "full bring-in": lambda: stud([99, 1, 99], "p2 pb"),
}


@pytest.mark.parametrize("case", BY_THE_BOOK)
def test_a_hand_by_the_book_is_stored_as_one(case):
    for hand in (BY_THE_BOOK[case](), to_the_end(BY_THE_BOOK[case]())):
        for form in (formats.json, formats.phh, pickle):
            assert form.loads(form.dumps(hand)) == hand


@pytest.mark.parametrize("case", BY_THE_BOOK)
def test_phh_that_names_no_rule_is_given_those_it_needs(case):
    hand = to_the_end(BY_THE_BOOK[case]())
    opened = formats.phh.loads(formats.phh.dumps(hand).partition("_handrank_")[0])
    assert sorted(opened.state.stacks) == sorted(hand.state.stacks)  # PHH has its own order.
    assert "any-bet-size" not in opened.house_rules


@pytest.mark.parametrize("case", BY_THE_BOOK)
def test_a_rooms_text_is_read_under_the_rules_it_needs(case):
    hand = to_the_end(BY_THE_BOOK[case]())
    opened = formats.pokerstars.loads(formats.pokerstars.dumps(hand))
    assert opened.state.stacks == hand.state.stacks
    assert "any-bet-size" not in opened.house_rules


@pytest.mark.parametrize("form", [formats.json, formats.phh])
def test_a_record_with_no_version_keeps_the_rules_of_its_day(form):
    hand = form.loads(unversioned(form, stud([99, 1, 99], "p2 pb")))
    assert (hand.state.to_call, "short-bring-in-is-the-bet" in hand.house_rules) == (1, True)
    hand = form.loads(unversioned(form, table(variant="FT").advance()))
    assert bets_in_a_round(hand) == 5


@pytest.mark.parametrize("form", [formats.json, formats.phh])
def test_a_later_version_is_refused(form):
    text = re.sub(r"(?i)(version\W+)2", r"\g<1>3", form.dumps(table(variant="FT")))
    with pytest.raises(formats.FormatError, match="version 3 needs a later release"):
        form.loads(text)


@pytest.mark.parametrize("total", [2, 101])
def test_a_refusal_under_any_bet_size_names_only_totals_that_are_allowed(total):
    with pytest.raises(ActionError, match="may bet or raise to more than 2, up to 100"):
        play(table(house_rules=["any-bet-size"]), f"p3 cbr {total}")
