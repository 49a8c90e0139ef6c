"""The rules that card rooms publish, on the examples in Robert's Rules and the TDA's rules."""

import pytest

from handrank import formats
from handrank.table import ActionError
from support.tables import dealt, play, table

HALF, NO_CAP = "half-bet-rule", "no-cap-heads-up"
TO_THE_FLOP = ("p3 cc", "p4 cc", "p1 cc", "p2 cc")
FOUR_RAISES = ("p3 cbr 4", "p1 cbr 6", "p2 cbr 8", "p3 cbr 10")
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
    ("behind", "actions", "usual", "by_half_bets"),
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
def test_the_half_bet_rule(behind, actions, usual, by_half_bets):
    assert raises(limit_flop(behind, *actions)) == usual
    assert raises(limit_flop(behind, *actions, rules=[HALF])) == by_half_bets


def test_a_full_raise_of_an_all_in_for_15_in_a_round_of_20_is_to_35():
    assert raises(limit_flop([15, 99, 99, 99], "p1 cbr 15", bet=20, rules=[HALF])) == [35]


def test_less_than_half_a_bet_does_not_count_toward_the_cap():
    actions = ("p1 cbr 2", "p2 cbr 10", "p3 cbr 20", "p4 cbr 30")
    hand = limit_flop([2, 99, 99, 99], *actions, rules=[HALF])
    assert (raises(hand), raises(hand.apply_action("p2 cbr 40"))) == ([40], [])


def test_half_bets_in_stud_and_not_in_no_limit():
    assert raises(stud([50, 50, 4], "p2 pb", "p3 cbr 4", rules=[HALF])) == [10]
    assert raises(stud([50, 50, 6], "p2 pb", "p3 cbr 6", rules=[HALF])) == [16]
    no_limit = table([17, 100, 100], house_rules=[HALF])
    assert raises(play(no_limit, "p3 cbr 10", "p1 cbr 17", "p2 cc")) == []


@pytest.mark.parametrize(
    ("stacks", "actions", "expected"),
    [
        ([99, 99], [f"p{1 + n % 2} cbr {4 + 2 * n}" for n in range(9)], [22]),
        ([99] * 3, ["p3 cbr 4", "p1 f", "p2 cbr 6", "p3 cbr 8", "p2 cbr 10"], [12]),
        ([4, 99, 99], ["p3 cbr 4", "p1 cc", "p2 cbr 6", "p3 cbr 8", "p2 cbr 10"], [12]),
        ([99] * 3, FOUR_RAISES, []),
        ([99] * 3, [*FOUR_RAISES, "p1 f"], []),  # A fold does not lift a cap.
    ],
)
def test_no_cap_heads_up(stacks, actions, expected):
    assert raises(play(table(stacks, variant="FT", house_rules=[NO_CAP]), *actions)) == expected


def short_of_the_ante(rules):
    stakes = {"blinds_or_straddles": [5, 10, 0], "antes": [0, 10, 0], "min_bet": 10}
    hand = dealt([100, 10, 100], "7c2d AsAh 8c3d", "p3 cc", "p1 cc", house_rules=rules, **stakes)
    for board in ("KsQh4d", "9s", "Jh"):
        hand = hand.apply_action(f"d db {board}").apply_action("p1 cc").apply_action("p3 cc")
    return hand.advance()


def test_the_blind_is_paid_before_the_ante():
    assert short_of_the_ante([]).winnings[1] == 10
    hand = short_of_the_ante(["blind-before-ante"])
    assert hand.winnings == (0, 30, 0)
    assert [(e.kind, e.amount) for e in hand.events()[:2]] == [("blind", 5), ("blind", 10)]


def short_in_pot_limit(rules):
    stakes = {"blinds_or_straddles": [100, 200, 0], "min_bet": 200}
    return play(table([9000, 100, 9000], variant="PO", house_rules=rules, **stakes))


def test_a_short_blind_counts_in_full_toward_the_pot_limit():
    assert raises(short_in_pot_limit([])) == [600]
    hand = short_in_pot_limit(["full-blinds-in-pot-limit"])
    assert (raises(hand), raises(play(hand, "p3 cbr 700"))) == ([700], [2300])
    assert raises(play(hand, "p3 cc", "p1 cc")) == [500]  # Later rounds count the real pot.


def test_others_owe_the_full_bring_in():
    assert stud([50, 1, 50], "p2 pb").state.to_call == 1
    hand = stud([50, 1, 50], rules=["full-bring-in"])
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


@pytest.mark.parametrize("form", [formats.json, formats.phh])
def test_a_stored_double_bet_in_razz_still_opens(form):
    hand = razz_with_an_open_pair("p2 cbr 20", rules=["razz-double-bet"])
    opened = form.loads(form.dumps(hand).replace("razz-double-bet", "open-pair-double-bet"))
    assert (opened.actions, raises(opened)) == (hand.actions, [40])
    assert opened.house_rules == ("open-pair-double-bet", "razz-double-bet")


def to_the_end(hand):
    while not hand.is_complete():
        hand = play(hand, hand.state.legal_actions[1].text)
    return hand


NEEDING = {
    HALF: lambda: limit_flop([2, 99, 99, 99], "p1 cbr 2", "p2 cbr 10", rules=[HALF]),
    NO_CAP: lambda: play(
        table([99, 99], variant="FT", house_rules=[NO_CAP]),
        *[f"p{1 + n % 2} cbr {4 + 2 * n}" for n in range(6)],
    ),
    "blind-before-ante": lambda: short_of_the_ante(["blind-before-ante"]),
    "full-blinds-in-pot-limit": lambda: play(
        short_in_pot_limit(["full-blinds-in-pot-limit"]), "p3 cbr 700"
    ),
    "full-bring-in": lambda: stud([99, 1, 99], "p2 pb", rules=["full-bring-in"]),
}


@pytest.mark.parametrize("rule", NEEDING)
def test_phh_that_names_no_rule_is_given_the_one_it_needs(rule):
    hand = to_the_end(NEEDING[rule]())
    opened = formats.phh.loads(formats.phh.dumps(hand).partition("_handrank_")[0])
    assert opened.house_rules == (rule,)
    assert sorted(opened.state.stacks) == sorted(hand.state.stacks)  # PHH has its own order.


@pytest.mark.parametrize("rule", NEEDING)
def test_a_rooms_text_is_read_under_its_rule(rule):
    hand = to_the_end(NEEDING[rule]())
    opened = formats.pokerstars.loads(formats.pokerstars.dumps(hand))
    assert opened.state.stacks == hand.state.stacks
    # The text gives the ante that was paid, so it needs no rule to say what came first.
    assert rule in opened.house_rules or rule == "blind-before-ante"
    assert "any-bet-size" not in opened.house_rules
