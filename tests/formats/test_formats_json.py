"""Hands as JSON."""

import json as standard
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from handrank.formats import FormatError, json
from handrank.table import Hand
from handrank.table._rules import VARIANTS
from support.histories import ELABORATE_STACKS, HOSTILE, elaborate, fuzz, random_hands, simple
from support.tables import table

START = '{"startingStacks": [100, 100], "blindsOrStraddles": [1, 2], "minBet": 2'


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_play_round_trips(variant):
    for hand in random_hands(variant, 4):
        assert json.loads(json.dumps(hand)) == hand


def test_every_field_keeps_its_value_and_type():
    hand = elaborate()
    text = json.dumps(hand)
    assert repr(json.loads(text)) == repr(hand).replace("Decimal('100')", "Decimal('100.0')")
    assert '"startingStacks": [100.0, 50, 80.25, 60]' in text
    keys = {"_intents", "_inactive", "_deadBlinds", "_venueIds", "gameId", "timeZone", "totalPot"}
    assert keys <= standard.loads(text).keys()


def test_the_stored_file_still_opens():
    """It stands for users' own files: never write it again."""
    text = (Path(__file__).parents[1] / "stored/hand.json").read_text(encoding="utf-8")
    assert json.loads(text) == elaborate()


def test_defaults_nulls_and_unknown_fields():
    hand = json.loads(START + ', "venue": null, "mine": {"a": [null, 0.1]}}')
    assert (hand.variant, hand.antes, hand.venue) == ("NT", (0, 0), None)
    assert hand.extras == {"mine": {"a": (None, Decimal("0.1"))}}
    assert json.loads(json.dumps(hand)) == hand


def test_unknown_stacks_and_empty_tables():
    for hand in (table([float("inf"), 10]), Hand(min_bet=2), Hand(min_bet=2).join("al", 5)):
        assert json.loads(json.dumps(hand)) == hand


def test_user_text_stays_text():
    extras = {"_extras": 1, "min_bet": 2, "minBet": 3, "_resultDiffers": 4, "x": "\n\u2028\ud800"}
    hand = table([9] * 7, *(f"p1 m {text}" for text in HOSTILE), players=HOSTILE, extras=extras)
    text = json.dumps(hand)
    assert len(text.splitlines()) == 1
    assert json.loads(text) == hand


def test_a_result_that_the_rules_do_not_give_must_say_so():
    cashed_out = replace(simple(), finishing_stacks=[101, 98, 101], winnings=None)
    text = json.dumps(cashed_out)
    assert json.loads(text) == cashed_out
    with pytest.raises(FormatError, match=r"finishingStacks has p1 \(Zoë\) win 2, but the rules"):
        json.loads(text.replace(', "_resultDiffers": true', ""))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no hand"),
        ("[]", "no hand"),
        ("7", "a hand is a JSON object"),
        ("{}", "no startingStacks"),
        (START, "cut short"),
        (f"[{START}}}", "cut short"),
        (f"{START}}}\n{START}}}", "formats.read"),
        (START + ',\n"minBet": 3}', "'minBet' appears twice"),
        (START + ",\n\n?}", "line 3: this is not valid JSON"),
        (START + ', "small_bet": 3}', "is written smallBet"),
        (START + ',\n"smallBet": 3}', "line 2: smallBet does not belong"),
        (START + ', "rake": NaN}', "no NaN"),
        (START + ', "rake": "1"}', "rake must be a number"),
        (START + ', "rake": 1e99999999999999999999999}', "out of range"),
        (START + ', "actions": [\n"d dh p1 AsKs",\n"p1 f"]}', r"line 3: actions\[1\]"),
        (START + ', "winnings": [1, 2]}', "stop before the hand ends"),
        pytest.param(START + f', "x": {"[" * 5000}{"]" * 5000}}}', "nested over 20", id="deep"),
        pytest.param(START + f', "x": "{"a" * 2_000_000}"}}', "over 2,000,000", id="long"),
    ],
)
def test_bad_text(text, message):
    with pytest.raises(FormatError, match=message):
        json.loads(text)


def test_what_cannot_be_written():
    with pytest.raises(FormatError, match="JSON cannot express"):
        json.dumps(table(extras={"when": date(2020, 1, 1)}))
    with pytest.raises(TypeError):
        json.dumps(["hand"])
    with pytest.raises(TypeError):
        json.loads(b"{}")


def test_fuzz():
    line = json.dumps(elaborate())
    indented = standard.dumps([standard.loads(line)], indent=1)
    fuzz(json, {line: ELABORATE_STACKS, indented: ELABORATE_STACKS}, 1500)


def test_a_missing_rake_follows_from_the_recorded_stacks():
    """These winnings leave out the chip of the ante that nobody matched."""
    hand = json.loads(
        '{"variant": "FO", "players": ["al", "bo"], "startingStacks": [88, 3], "antes": [0, 3],'
        '"blindsOrStraddles": [1, 2], "smallBet": 2, "bigBet": 4, "_handrankVersion": 2,'
        '"actions": ["d dh p2 2d9s8c6s", "d dh p1 Ts5cKdKs", "p1 f"],'
        '"finishingStacks": [87, 4], "winnings": [0, 2]}'
    )
    assert hand.finish().rake == 0
