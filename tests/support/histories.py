"""Hands for the tests of hand histories."""

import random
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from handrank.formats import FormatError
from handrank.table import Hand
from support.tables import dealt, play, random_play, random_table, table

HOSTILE = ['a"b\\', "'''\"\"\"", "[2]", "x = 1 # y", '}{"', "Zoë €", "null"]
SHOWS = ("p1 sm -", "p2 sm -")


def simple(number=1):
    return play(table(players=["Zoë", "bo", "cy"], hand=number), "p3 cbr 6", "p1 f", "p2 f")


def steal(**fields):
    """cy wins the blinds."""
    return dealt((100, 100, 100), "2c3d 4c5d AsKs", "p3 cbr 6", "p1 f", "p2 f", **fields).finish()


def three_way_all_in(**fields):
    """A main pot of 42 and a side pot of 84, with 42 cards unseen. cy hits one of two queens."""
    actions = ["p3 cc", "p1 cc", "p2 cc", "d db 2c7d9c", "p1 cc", "p2 cc", "p3 cc", "d db 3d"]
    actions += ["p1 cbr 12", "p2 cbr 54", "p3 cc", *SHOWS, "p3 sm -", "d db Qd"]
    return dealt((14, 56, 56), "AsAh KsKh QsQh", *actions, **fields).finish()


def all_in_on_the_turn(holes, board, *rivers, **fields):
    actions = ["p1 cc", "p2 cc", f"d db {board[:6]}", "p2 cc", "p1 cc", f"d db {board[6:]}"]
    actions += ["p2 cbr 108", "p1 cc", *SHOWS, *(f"d db {river}" for river in rivers)]
    return dealt((110, 110), holes, *actions, run_outs=len(rivers), **fields).finish()


# Zoë wins 3 from cy and di's small blind, less a rake of 0.32: 5% of the pot of 6.50.
ELABORATE_STACKS = (Decimal("103.18"), 50, Decimal("77.25"), Decimal("59.5"))


def elaborate():
    """Starts away from the button, and has an absent player, a message and most fields."""
    hand = Hand(
        players=["Zoë", "bo", "cy", "di"],
        starting_stacks=[Decimal("100"), 50, Decimal("80.25"), 60],
        blinds_or_straddles=[1, 0, 0, Decimal("0.5")],
        min_bet=1,
        inactive=[0, 1, 0, 0],
        intents=[0, 2, 0, 3],
        dead_blinds=[0, 1, 0, 0],
        seats=[1, 2, 4, 6],
        seat_count=6,
        venue_ids=["a", None, 7, "d"],
        rake_percentage=0.05,
        rake_cap=3,
        game_id="g1",
        table="Vega",
        hand=12,
        venue="Home",
        currency="EUR",
        time="2024-02-29T20:15:00+01:00",
        time_zone="Europe/Paris",
        timestamp=1709234100000,
        seed=2**100,
        extras={"event": "Friday", "_note": {"tags": ["a", 1.5]}, "rake": "low", "odd key": True},
    )
    actions = ("p2 m back in 5 # maybe", "p3 cbr 3 #1709234101000", "p4 f", "p1 cc 2")
    return play(hand, *actions, "p1 cbr 4.5", "p3 f")


def random_hands(variant, count, **changes):
    """Each to its end, and at some point on the way."""
    rng = random.Random(variant)
    for _ in range(count):
        steps = list(random_play(replace(random_table(variant, rng), **changes), rng))
        yield from (rng.choice(steps), steps[-1])


def rotated(hand, by):
    """The same table, not yet dealt, with its arrays starting at another seat."""
    names = ("players", "starting_stacks", "blinds_or_straddles", "antes")
    turned = {name: getattr(hand, name)[by:] + getattr(hand, name)[:by] for name in names}
    return replace(hand, **turned, button=(hand.state.button - by) % len(hand.players))


def harmless_edits(text):
    """Other spellings of the same JSON or PHH."""
    yield from (f"\n{text}\n\n", text.replace("\n", "\r\n"))
    for array in re.finditer(r'(?:=|":) \[', text):
        yield f"{text[: array.end()]}\n\t {text[array.end() :]}"


def harmful_edits(text):
    """JSON or PHH that no reader should accept, from a hand that p3 opens with a raise."""
    yield text.replace("p3 cbr", "p1 cbr")
    yield re.sub(r"p3 cbr \d+", "p3 cbr 999", text)
    yield re.sub(r"(d dh p\d) \w{4}", r"\1 AhKh", text)
    # The winnings move one seat along, to a player who did not win.
    yield re.sub(r'(winnings(?: =|":) \[)([^,]+),([^\]]+)\]', r"\1\3,\2]", text)
    for bracket in re.finditer(r"\]", text):
        yield text[: bracket.start()] + text[bracket.end() :]


def assert_pays_the_last_player_in(hand):
    """Of a hand that all but one player folded: that player has the pot, and no chip is lost."""
    hand = hand.finish()
    words = [action.split("#")[0].split() for action in hand.actions]
    dealt_in = {action[2] for action in words if action[:2] == ["d", "dh"]}
    (winner,) = dealt_in - {action[0] for action in words if action[1:] == ["f"]}
    paid = {f"p{seat}" for seat, won in enumerate(hand.winnings, 1) if won}
    assert paid == {winner}
    assert sum(hand.finishing_stacks) + hand.rake == sum(hand.starting_stacks)


def fuzz(module, originals, rounds, seed=0):
    """Edits that mean nothing change nothing, and those that break the hand are refused. Random
    damage gives a FormatError, or a hand that pays rightly and survives a round trip.

    ``originals`` maps each text to its finishing stacks.
    """
    for text, stacks in originals.items():
        hand = module.loads(text)
        assert hand.finish().finishing_stacks == stacks
        for edited in harmless_edits(text):
            assert module.loads(edited) == hand, edited
        for edited in harmful_edits(text):
            with pytest.raises(FormatError):
                module.loads(edited)

    texts, accepted = list(originals), 0
    rng = random.Random(seed)
    scraps = [*"[]{}\"',.=:#\\\n -09e", "null", "false", "inf", "nan", "1e999", "[]", '"""', "p9"]
    for _ in range(rounds):
        text = rng.choice(texts)
        for _ in range(rng.choice([1, 1, 2, 4])):
            at, other = rng.randrange(len(text)), rng.randrange(len(text))
            scrap = rng.choice([rng.choice(scraps), text[other : other + rng.randint(0, 30)], ""])
            text = text[:at] + scrap + text[at + rng.choice([0, 1, 1, 2, 3, 20]) :]
        try:
            hand = module.loads(text)
        except FormatError:
            continue
        accepted += 1
        if hand.is_complete():
            assert_pays_the_last_player_in(hand)
        assert module.loads(module.dumps(hand)) == hand, text
    # Most damage breaks the syntax, but some lands in a name or a space.
    assert rounds / 20 < accepted < rounds / 2


def shrink_tasks(monkeypatch, size):
    """Make a few hands enough for several passages, and for several tasks."""
    for module in ("_files.passages", "_batches"):
        monkeypatch.setattr(f"handrank.formats.{module}.PASSAGE_SIZE", size)
