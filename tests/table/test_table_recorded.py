"""The engine against what 0.3.0 said of random play, move by move, refusals included."""

import json
import lzma
import re
from functools import cache
from pathlib import Path

import pytest

from handrank.table import Hand
from handrank.table._rules import VARIANTS, Event, house_rules
from handrank.table._stored import unnamed_rules, with_rules
from support.awkward_play import moved
from support.recorded_input import action_outcomes, field_outcomes
from support.recorded_play import after_a_move, at_the_end, read_recording

RECORDED = Path(__file__).parent / "recorded"


@cache
def recorded_hands():
    return read_recording(RECORDED / "play.jsonl.xz")


def as_recorded(fields):
    """The hand, with the defaults of 0.3.0 named as house rules."""
    rules = unnamed_rules(Hand(**fields))
    return Hand(**with_rules(fields, *rules, house_rules.ODD_CHIPS_TO_FIRST))


def comparable(end, hand):
    """Leave out what 0.3.0 could get wrong in the posts of a player who owes a dead blind."""
    events = [dict(zip(Event._fields, each, strict=True)) for each in end["events"]]
    for event in events:
        if event["kind"] in ("ante", "dead blind") and hand.dead_blinds[int(event["player"])]:
            del event["all_in"]
            if hand.ante_trimming:
                del event["kind"]
    return end | {"events": events}


@pytest.mark.parametrize("variant", VARIANTS)
def test_play_goes_as_recorded(variant):
    hands = [each for each in recorded_hands() if each["fields"]["variant"] == variant]
    assert hands
    for recorded in hands:
        hand = as_recorded(recorded["fields"])
        for move, expected in recorded["moves"]:
            hand, refusal = moved(hand, move)
            if "so cannot discard" in (refusal or ""):  # 0.3.0 named some card of the surplus.
                assert expected.startswith("ActionError")
                continue
            refusal = refusal and re.sub(r"more than (\S+), up to", r"\1 to", refusal)
            assert after_a_move(hand, refusal) == expected, (hand, move)
        assert comparable(at_the_end(hand), hand) == comparable(recorded["end"], hand), hand


@pytest.mark.parametrize(
    ("kind", "outcomes"), [("fields", field_outcomes), ("actions", action_outcomes)]
)
def test_odd_input_is_taken_or_refused_as_recorded(kind, outcomes):
    recorded = json.loads(lzma.decompress((RECORDED / "input.json.xz").read_bytes()))
    assert dict(outcomes()) == recorded[kind]
