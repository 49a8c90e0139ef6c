"""``stats`` divided into groups, and on hands in memory."""

import csv
import json
import pickle
from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from itertools import combinations

import pytest

from handrank import ArgumentError, Card, Range, formats
from handrank._stats.groups import GROUPINGS, starting_hand_class
from handrank.cli import main
from handrank.table import Hand
from support.histories import elaborate, random_hands, steal, three_way_all_in

NAMES = ["al", "bo", "Hero"]


def groups(hands, by, player):
    rows = formats.stats(hands, by=by).players
    return [(row.group, row.hands, row.net) for row in rows if row.player == player]


def folded(blinds, stacks=(1000,) * 3, **fields):
    """Everyone folds to the last blind."""
    hand = Hand(starting_stacks=stacks, blinds_or_straddles=blinds, seed=1, **fields).advance()
    while not hand.is_complete():
        hand = hand.apply_action(hand.state.legal_actions[0].text).advance()
    return hand


def test_positions_come_in_the_order_of_play():
    hands = [steal(players=NAMES[turn:] + NAMES[:turn]) for turn in (1, 2, 0)]
    assert groups(hands, "position", "Hero") == [("BTN", 1, 3), ("SB", 1, -1), ("BB", 1, -2)]
    assert groups(hands, "starting-hand", "Hero") == [("AKs", 1, 3), ("54o", 1, -2), ("32o", 1, -1)]


def test_the_venue_tells_apart_players_of_one_name():
    hands = [
        steal(players=NAMES, venue=venue, hand=n) for n, venue in enumerate(["B", None, *"AB"])
    ]
    assert groups(hands, "venue", "Hero") == [("A", 1, 3), ("B", 2, 6), ("", 1, 3)]


@pytest.mark.parametrize(
    ("fields", "month"),
    [
        ({"time": "2024-03-01T02:00:00+00:00", "time_zone": "America/New_York"}, "2024-02"),
        ({"time": "2024-03-01T02:00:00"}, "2024-03"),
        ({"timestamp": 1709258400000}, "2024-03"),
        ({"timestamp": 1709258400000, "time_zone": "America/New_York"}, "2024-02"),
        ({"time": "20:15:00"}, ""),
    ],
)
def test_a_month_goes_by_the_hands_own_clock(fields, month):
    assert groups(steal(players=NAMES, **fields), "month", "Hero") == [(month, 1, 3)]


def test_stakes_are_named_alike_however_written_and_come_in_order():
    hands = [
        folded([5, 10, 0], min_bet=10),
        folded([1, 2, 0], min_bet=2),
        folded([Decimal("1.0"), Decimal("2.00"), 4], min_bet=2, antes=[1, 1, 1]),
        folded([1, 2, 0], (1000, 1, 1000), min_bet=2),
        folded([0.05, 0.1, 0], min_bet=0.1),
        folded([0.005, 0.01, 0], min_bet=0.01),
        folded([1, 2, 0], variant="FT", small_bet=2, big_bet=4),
    ]
    found = [row[:2] for row in groups(hands, "stake", "p1")]
    assert found == [("0.005/0.01", 1), ("0.05/0.10", 1), ("1/2", 3), ("2/4", 1), ("5/10", 1)]


@pytest.mark.parametrize(("posts", "stake"), [([1, 4, 0], "1/2"), ([4, 0, 2], "2")])
def test_a_straddle_in_a_blinds_seat_is_no_part_of_the_stake(posts, stake):
    assert groups(folded(posts, min_bet=2, button=2), "stake", "p1")[0][0] == stake


@pytest.mark.parametrize("blinds", [[1, 2], [2, 1]])
def test_heads_up_a_bet_the_size_of_the_small_blind_does_not_halve_the_stake(blinds):
    rows = formats.stats(folded(blinds, (100, 100), min_bet=1), by="stake").players
    assert sorted((row.group, row.bb_per_100) for row in rows) == [("1/2", -50), ("1/2", 50)]


def test_starting_hands_are_the_classes_that_differ_by_more_than_suits():
    pairs = Counter(map(starting_hand_class, combinations(range(52), 2)))
    assert Counter(pairs.values()) == {6: 13, 4: 78, 12: 78}
    assert all(len(Range(name)) == count for name, count in pairs.items())
    assert len(set(map(starting_hand_class, combinations(range(52), 3)))) == 1755
    omaha = Counter(map(starting_hand_class, combinations(range(40, 52), 4)))
    assert (omaha["(AK)(AQ)"], omaha["AAAA"], omaha["(AKQ)K"]) == (12, 1, 12)


@pytest.mark.parametrize(("variant", "count"), [("F7S", 3), ("F2L3D", 5)])
def test_a_starting_hand_leaves_out_later_cards(variant, count):
    for hand in list(random_hands(variant, 3))[1::2]:
        dealt = "".join(text.split()[3] for text in hand.actions if text.startswith("d dh p1 "))
        ids = [Card(dealt[at : at + 2]).id for at in range(0, 2 * count, 2)]
        (row,) = groups(hand, "starting-hand", hand.players[0] or "p1")
        assert row[0] == starting_hand_class(tuple(ids))


@pytest.mark.parametrize("by", GROUPINGS)
def test_groups_add_up_to_the_whole(by):
    hands = [steal(), three_way_all_in(), elaborate(), *list(random_hands("PO", 3))[1::2]]
    parts = formats.stats(hands, by=by).players
    assert pickle.loads(pickle.dumps(parts)) == parts
    for whole in formats.stats(hands).players:
        own = [row for row in parts if (row.player, row.unit) == (whole.player, whole.unit)]
        assert list(asdict(own[0])) == [*asdict(whole), "group"]
        for name in ("hands", "net", "adjusted_net", "rake", "all_ins", "vpip_chances"):
            assert sum(getattr(row, name) for row in own) == getattr(whole, name)


def test_hands_give_what_their_file_gives(tmp_path):
    hands = [steal(), three_way_all_in(), steal(), Hand(starting_stacks=[9, 9], min_bet=2)]
    (path := tmp_path / "hands.jsonl").write_text(formats.json.dumps(hands))
    errors, fractions = [], []
    found = formats.stats(iter(hands), on_error=errors.append, progress=fractions.append)
    assert found == formats.stats(path, on_error=lambda error: None)
    assert (found.read, found.refused, found.repeated, fractions[-1]) == (3, 1, 1, 1)
    assert list(map(str, errors)) == ["the hand at index 3: the hand is not complete"]


def test_an_unknown_grouping_is_refused():
    with pytest.raises(ArgumentError, match=r"by must be one of position, .*not 'seat'"):
        formats.stats(steal(), by="seat")
    with pytest.raises(TypeError, match="by must be one of"):
        formats.stats(steal(), by=["stake", "month"])


def test_the_command(tmp_path, capsys):
    hands = [steal(players=NAMES, venue=venue) for venue in ("=A", None)]
    (path := tmp_path / "hands.jsonl").write_text(formats.json.dumps(hands))
    command = ["stats", str(path), "--player", "Hero"]
    main([*command, "--by", "venue", "--csv", str(tmp_path / "out.csv")])
    title, heading, _, first, second = capsys.readouterr().out.splitlines()[:5]
    assert (title, heading.split()[:3]) == ("In chips: 1 player", ["Player", "Venue", "Hands"])
    assert first.split()[:2] == ["Hero", "=A"]
    assert second.split()[:4] == ["Hero", "-", "1", "+3"]
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["group"] for row in rows] == ["'=A", ""]

    for by in GROUPINGS:
        main([*command, "--by", by, "--json"])
        report = json.loads(capsys.readouterr().out)
        assert report["by"] == by
        assert [row["group"] for row in report["players"]] == [
            row[0] for row in groups(hands, by, "Hero")
        ]
    main([*command, "--json"])
    report = json.loads(capsys.readouterr().out)
    assert "by" not in report
    assert "group" not in report["players"][0]
