"""Hands as PHH."""

import random
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from handrank.formats import FormatError, json, phh
from handrank.formats.phh._fields import CODES
from handrank.table import Hand
from handrank.table._rules import VARIANTS
from support.histories import (
    ELABORATE_STACKS,
    HOSTILE,
    elaborate,
    fuzz,
    random_hands,
    rotated,
    simple,
)
from support.tables import dealt, play, random_play, table

DEAL = ("d dh p1 AsKs", "d dh p2 AdKd", "d dh p3 7c2h")
FOLDS = (*DEAL, "p3 cbr 6", "p1 f", "p2 f")


def text_of(*actions, **fields):
    given = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": list(actions),
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in given.items() if value is not None)


def pokerkit_stacks(text):
    *_, state = pytest.importorskip("pokerkit").HandHistory.loads(text)
    assert not state.status
    return state.stacks


@pytest.mark.parametrize("variant", CODES)
def test_random_play_round_trips(variant):
    for hand in random_hands(variant, 12, betting_cap=None, run_outs=1):
        assert phh.loads(phh.dumps(hand)) == hand


# pokerkit plays FO/8 pot-limit.
@pytest.mark.parametrize("variant", [code for code in CODES if code != "FO/8"])
@pytest.mark.filterwarnings("ignore:.*(no reason|not recommended|reserved)")
def test_pokerkit_replays_what_we_write(variant):
    rng = random.Random(variant)
    for seed, count in enumerate([2, 2, 3, 4, 5]):
        stacks = [Decimal(400 + ante) for ante in range(count)]
        start = table(stacks, variant=variant, seed=seed, antes=range(count))
        *_, hand = random_play(rotated(start, seed % count), rng, folding=0)
        text = phh.dumps(hand)
        assert phh.loads(text) == hand
        recorded = tomllib.loads(text)["finishing_stacks"]
        assert list(map(float, pokerkit_stacks(text))) == pytest.approx(recorded, abs=0.05)


def test_a_hand_with_all_that_phh_lacks():
    hand = elaborate()
    text = phh.dumps(hand)
    assert phh.loads(text) == hand
    fields = tomllib.loads(text)
    assert (fields["players"], fields["seats"]) == (["di", "Zoë", "cy"], [6, 1, 4])
    assert (fields["year"], str(fields["time"]), fields["event"]) == (2024, "20:15:00", "Friday")
    assert fields["actions"][3:7] == [
        *("# bo: back in 5 # maybe", "p3 cbr 3 # 1709234101000", "p1 f", "p2 cc")
    ]
    assert pokerkit_stacks(text) == [59.5, 103.5, 77.25]
    with pytest.raises(FormatError, match="actions disagrees"):
        phh.loads(text.replace("p2 cbr 4.5", "p2 cbr 5"))


def test_the_stored_file_still_opens():
    """It stands for users' own files: never write it again."""
    text = (Path(__file__).parents[1] / "stored/hand.phh").read_text(encoding="utf-8")
    assert phh.loads(text) == elaborate()


@pytest.mark.parametrize("blinds", [[1, 2], [2, 2]])
def test_heads_up_blinds_and_antes_are_reversed(blinds):
    fields = {"starting_stacks": [50, 60], "blinds_or_straddles": blinds, "antes": [0, 3]}
    hand = phh.loads(text_of(*DEAL[:2], **fields))
    assert (hand.state.invested, hand.state.button, hand.state.actor) == ((5, blinds[0]), 1, 1)
    assert "_handrank" not in phh.dumps(hand)


def test_amounts_dates_and_other_fields():
    described = {"year": 2009, "month": 11, "day": 21, "time": "20:15:00", "author": "'me'"}
    hand = phh.loads(text_of(starting_stacks="[0.1, inf, 7]", other=1, _mine="[0.3]", **described))
    assert hand.starting_stacks == (Decimal("0.1"), Decimal("inf"), 7)
    assert (hand.time, hand.author) == ("2009-11-21T20:15:00", None)
    assert hand.extras == {"other": 1, "_mine": (Decimal("0.3"),), "author": "me"}
    assert phh.loads(phh.dumps(hand)) == hand == json.loads(json.dumps(hand))
    assert phh.loads(text_of(year=2009)).extras == {"year": 2009}


@pytest.mark.parametrize("time", ["2020-01-02", "10:11:12", "2020-01-02T03:04:05.678Z", "noon", ""])
def test_any_time_round_trips(time):
    hand = table(time=time, extras={"year": 1, "time": 2})
    assert phh.loads(phh.dumps(hand)) == hand


@pytest.mark.parametrize(
    ("actions", "stacks", "rules"),
    [
        (["p3 cbr 4"], [100] * 3, ()),
        (["p3 cbr 3"], [100] * 3, ("any-bet-size",)),
        (["p1 cc"], [100] * 3, ("any-opener",)),
        (["p1 cbr 3"], [100] * 3, ("any-bet-size", "any-opener")),
        (["p3 cc"], [100, 1.5, 100], ("short-blind-is-the-bet",)),
        (["p3 cbr 3.5"], [100, 1.5, 100], ("short-blind-is-the-bet",)),
        (["p3 f", "p1 f"], [100, 1.5, 100], ()),
    ],
)
def test_house_rules_are_added_only_when_needed(actions, stacks, rules):
    hand = phh.loads(text_of(*DEAL, *actions, starting_stacks=stacks))
    assert hand.house_rules == rules
    assert phh.loads(phh.dumps(hand)) == hand


def test_a_recorded_result_stands_within_odd_chips_and_rake():
    betting = ("p3 cc", "p1 cc", "p2 cc", "d db QhJhTc", "p1 cc", "p2 cc", "p3 f")
    rest = ("d db 3c", "p1 cc", "p2 cc", "d db 4c", "p1 cc", "p2 cc", "p1 sm -", "p2 sm -")
    actions = (*DEAL, *betting, *rest)
    hand = phh.loads(text_of(*actions, antes=[1, 1, 1], finishing_stacks=[101.5, 101.5, 97]))
    assert (hand.finishing_stacks, hand.state.stacks) == ((101.5, 101.5, 97), (102, 101, 97))
    assert phh.loads(text_of(*FOLDS, winnings=[0, 0, 4.75])).finish().rake == 0.25
    with pytest.raises(FormatError, match="but the rules give"):
        phh.loads(text_of(*actions, finishing_stacks=[104, 98, 98]))
    cashed_out = replace(simple(), finishing_stacks=[101, 98, 101], winnings=None)
    assert phh.loads(phh.dumps(cashed_out)) == cashed_out


def test_user_text_stays_text():
    extras = {"_note": '"""\n[2]\nvariant = "FT"', "_handrank_seed": 1, "2": {"3": {}}}
    hand = table([9] * 7, *(f"p1 m {text}" for text in HOSTILE), players=HOSTILE, extras=extras)
    assert phh.loads(phh.dumps(hand)) == phh.loads(phh.dumps([hand])) == hand
    for quotes in ('"""', "'''"):
        text = "[1]\n" + text_of(event=f"{quotes}a\n[2]\nb{quotes} # {quotes}", _x="[\n  [2]\n]")
        assert phh.loads(text).extras == {"event": "a\n[2]\nb", "_x": ((2,),)}


def test_only_the_hands_own_actions_are_played():
    forged = "\nactions = ['p9 f']\n"
    assert phh.loads(f'event = """{forged}"""\n' + text_of(*DEAL)).actions == DEAL
    assert phh.loads(text_of(*DEAL).replace(" = ", "=") + f"[_other]{forged}").actions == DEAL
    assert phh.loads(text_of(actions='["p1 m \\u00e9"]')).actions == ("p1 m é",)


def test_what_phh_cannot_express():
    twice = dealt([9, 9], "AsKs QdQc", "p1 cbr 9", "p2 cc").run_it(2).advance()
    refused = {
        "more than once": twice,
        "betting cap": play(table(betting_cap=10), "p3 cbr 10", "p1 cc", "p2 f"),
        "two active players": Hand(min_bet=2),
        "null": table(extras={"a": [None]}),
    } | {f"variant '{code}'": table(variant=code) for code in VARIANTS if code not in CODES}
    for message, hand in refused.items():
        with pytest.raises(FormatError, match=message):
            phh.dumps(hand)


def test_a_cap_or_dead_blind_that_phh_can_carry():
    hand = play(table(betting_cap=50, dead_blinds=[0, 0, 1]), "p3 cbr 6", "p1 cbr 20", "p2 f")
    hand = play(hand, "p3 f")
    assert phh.loads(phh.dumps(hand)) == hand
    assert pokerkit_stacks(phh.dumps(hand)) == list(hand.finishing_stacks)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "no hand"),
        (phh.dumps([simple(), simple()]), "formats.read"),
        (text_of(antes=None), "antes is missing"),
        (text_of(variant="'XX'"), "line 1: variant 'XX' is unknown"),
        (text_of(min_bet="'2'"), "line 4: min_bet must be a number"),
        (text_of(min_bet="2 2"), "line 4: this is not valid TOML"),
        (text_of() + "antes = []", "line 7: this is not valid TOML"),
        (text_of(actions="[\n'd dh p1 AsKs',\n'd dh p2 AsKd']"), "line 8: .*As has already been"),
        (text_of(*DEAL, "p3 cbr 3", "p1 cbr 500"), r"actions\[4\]"),
        (text_of(*FOLDS, finishing_stacks=[103, 98, 99]), "line 7: finishing_stacks has p1 win 4"),
        (text_of(*FOLDS, winnings=[0, 0, 1]), "pays out 1, but the rules pay 5"),
        (text_of(*DEAL, finishing_stacks=[100] * 3), "stop before the hand ends"),
        (text_of(min_bet="nan"), "line 4: min_bet"),
        (text_of(year=2001, month=2, day=29), "do not make a date"),
        (text_of(_x="[" * 5000 + "]" * 5000), "nested over 20"),
        (text_of() + "a." * 40_000 + "a = 1", "line 7: the hand is nested over 20"),
        (text_of(event=f"'{'a' * 100_000}'"), "line 7: the line is over 100,000"),
        (text_of() + f"#{'a' * 90_000}\n" * 23, "over 2,000,000"),
    ],
    ids=lambda value: value if len(value) < 45 else "",
)
def test_bad_text(text, message):
    with pytest.raises(FormatError, match=message):
        phh.loads(text)


def test_fuzz():
    plain = text_of(*FOLDS, winnings=[0, 0, 5], year=2000)
    fuzz(phh, {phh.dumps([elaborate()]): ELABORATE_STACKS, plain: (99, 98, 103)}, 1500)


@pytest.mark.parametrize("ending", ["\x1a", "```\n"])
@pytest.mark.parametrize("padding", [0, 3000])
def test_short_and_long_text_may_end_alike(ending, padding):
    text = text_of(*FOLDS) + "\n" * padding
    assert phh.loads(text + ending) == phh.loads(text)
