"""PHH and JSON as other programs write them, and the time zones that we write for those."""

import tomllib
import zoneinfo
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest

from handrank import formats
from handrank.formats import FormatError, json, phh
from handrank.table._interface import zone_named
from support.tables import table

DEAL = ("d dh p1 ????", "d dh p2 ????", "d dh p3 ????")
STEAL = (*DEAL, "p3 cbr 6", "p1 f", "p2 f")  # The pot is 5, and 4 comes back.
WALK = (*DEAL, "p3 f", "p1 f")  # The pot is 2, and 1 comes back.
FLOP_BET = (*DEAL, "p3 cbr 10", "p1 f", "p2 cc", "d db 2c7d9h", "p2 cbr 15", "p3 f")
DIFFERS = "_handrank_result_differs = true\n"
BOARD = ("d db 2c7d9h", "d db Js", "d db 3s")
# With these stacks p3 gets 60 back, and loses a pot of 81.
SHORT = [100, 40, 100]
SHOVE = (*DEAL, "p3 cbr 100", "p1 f", "p2 cc", "p3 sm KcKd", "p2 sm AcAd", *BOARD)
# p2 wins 120, p1 wins a side pot of 60, and p3 gets 30 back.
UNEVEN = [70, 40, 100]
SIDE_POT = (*DEAL, "p3 cbr 100", "p1 cc", "p2 cc", "p3 sm QcQd", "p1 sm KcKd", "p2 sm AcAd", *BOARD)


def text_of(actions, stacks=(100, 100, 100), **fields):
    given = {
        "variant": "'NT'",
        "antes": [0] * len(stacks),
        "blinds_or_straddles": [1, 2, 0, 0][: len(stacks)],
        "min_bet": 2,
        "starting_stacks": list(stacks),
        "actions": str(list(actions)).replace("'", '"'),
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in given.items())


def nets(hand):
    pairs = zip(hand.starting_stacks, hand.finish().finishing_stacks, strict=True)
    return [end - start for start, end in pairs]


COUNTED = [
    (STEAL, [100] * 3, [0, 0, 9], [-1, -2, 3]),
    (STEAL, [100] * 3, [0, 0, 7], [-1, -2, 3]),
    (STEAL, [100] * 3, [0, 0, 8.75], [-1, -2, 2.75]),
    (WALK, [100] * 3, [0, 3, 0], [-1, 1, 0]),
    (FLOP_BET, [100] * 3, [0, 35, 0], [-1, 10, -10]),
    (SHOVE, SHORT, [0, 78, 60], [-1, 38, -40]),
    (SIDE_POT, UNEVEN, [59, 118, 30], [-11, 78, -70]),
]


@pytest.mark.parametrize(
    ("actions", "stacks", "winnings", "expected"),
    [
        *COUNTED,
        (STEAL, [100] * 3, [0, 0.0, 0], [-1, -2, 3]),
        (SHOVE, SHORT, [0] * 3, [-1, 41, -40]),
    ],
)
def test_ways_of_counting_winnings(actions, stacks, winnings, expected):
    hand = phh.loads(text_of(actions, stacks, winnings=winnings))
    assert nets(hand) == expected
    assert "differs" not in phh.dumps(hand)
    assert phh.loads(phh.dumps(hand)) == hand == json.loads(json.dumps(hand))
    ends = [stack + net for stack, net in zip(stacks, expected, strict=True)]
    both = phh.loads(text_of(actions, stacks, winnings=winnings, finishing_stacks=ends))
    assert nets(both) == expected
    assert both.finish().rake == -sum(expected)


@pytest.mark.parametrize(("actions", "stacks", "winnings", "expected"), COUNTED)
def test_winnings_moved_to_another_player_are_refused(actions, stacks, winnings, expected):
    wrong = set(permutations(winnings)) - {tuple(winnings)}
    for seat in range(3):
        wrong.add(tuple(sum(winnings) * (seat == other) for other in range(3)))
    for moved in wrong - {tuple(winnings)}:
        with pytest.raises(FormatError, match="winnings"):
            phh.loads(text_of(actions, stacks, winnings=list(moved)))


@pytest.mark.parametrize(
    ("actions", "stacks", "result"),
    [
        (STEAL, [100] * 3, {"winnings": [0, 0, 10]}),
        (STEAL, [100] * 3, {"winnings": [0] * 3, "finishing_stacks": [104, 98, 98]}),
        (STEAL, [100] * 3, {"winnings": [0, 0, 9], "finishing_stacks": [104, 98, 98]}),
        (SHOVE, SHORT, {"winnings": [0, 0, 60]}),
        (SIDE_POT, UNEVEN, {"winnings": [0, 120, 30]}),
        (STEAL[:-1], [100] * 3, {"winnings": [0, 0, 5]}),
        (STEAL[:-1], [100] * 3, {"finishing_stacks": [99, 98, 103]}),
    ],
)
def test_results_that_no_way_of_counting_gives(actions, stacks, result):
    with pytest.raises(FormatError, match=r"the rules|before the hand ends"):
        phh.loads(text_of(actions, stacks, **result))


def test_an_unfinished_hand_may_say_how_things_stand():
    hand = phh.loads(text_of(STEAL[:-1], winnings=[0] * 3, finishing_stacks=[99, 98, 94]))
    assert nets(hand.apply_action("p2 f")) == [-1, -2, 3]


@pytest.mark.parametrize("posted", [-1, -2])
def test_a_dead_blind_that_only_the_finishing_stacks_show(posted):
    actions = (*DEAL, "d dh p4 ????", "p3 cc", "p4 cbr 8", "p1 f", "p2 f", "p3 f")
    fields = {"blinds_or_straddles": [1, 2, posted, 0], "winnings": [0, 0, 0, 8]}
    hand = phh.loads(text_of(actions, [100] * 4, finishing_stacks=[99, 98, 97, 106], **fields))
    assert (hand.state.invested, hand.finish().rake) == ((1, 2, 3, 2), 0)
    with pytest.raises(FormatError, match="the rules"):
        phh.loads(text_of(actions, [100] * 4, finishing_stacks=[99, 98, 105, 98], **fields))


def test_what_the_standard_allows():
    actions = (*DEAL, "p3 cbr\n6 # a long\r\nstory", "p1 f", "p2 f")
    hand = phh.loads(text_of(actions, time_limit="inf", players=["Al", "Al", "Al (2)"]))
    assert (hand.time_limit, hand.players) == (None, ("Al", "Al (3)", "Al (2)"))
    assert (hand.actions[3], nets(hand)) == ("p3 cbr 6 # a long story", [-1, -2, 3])
    assert phh.loads(phh.dumps(hand)) == hand


def test_the_rounding_errors_of_floats():
    actions = (*DEAL, f"p3 cbr {6.1 + 0.1} # {0.1 + 0.2}", "p1 f", "p2 f")
    ends = [99.30000000000001, 98, 102.99999999999999]
    hand = phh.loads(text_of(actions, [100.30000000000001, 100, 100]))
    assert hand.starting_stacks[0] == Decimal("100.3")
    assert hand.actions[3] == "p3 cbr 6.2 # 0.30000000000000004"
    assert nets(phh.loads(text_of(actions, [100.3, 100, 100], finishing_stacks=ends))) == [
        -1,
        -2,
        3,
    ]
    with pytest.raises(FormatError, match="over 9 decimal places"):
        phh.loads(text_of(DEAL, [100, 100, 1.0000000001]))


def test_a_pot_split_in_thirds_keeps_its_total():
    shows = ("p3 sm 2c3d", "p1 sm 2d3h", "p2 sm 2h3c", "d db AsKsQs", "d db Js", "d db Ts")
    actions = (*DEAL, "p3 cbr 10", "p1 cc", "p2 cc", *shows)
    text = text_of(actions, [12.0, 10, 10], antes=[2, 0, 0], finishing_stacks=[32 / 3] * 3)
    stacks = phh.loads(text).finishing_stacks
    assert sum(stacks) == 32
    assert list(map(float, stacks)) == pytest.approx([32 / 3] * 3, abs=1e-9)


def test_whole_numbers_saved_as_floats():
    whole = {"seats": [1, 2, 6], "seat_count": 6, "hand": 77, "year": 2009, "month": 7, "day": 1}
    floats = {name: float(value) for name, value in whole.items() if name != "seats"}
    hand = phh.loads(text_of(STEAL, **whole))
    assert repr(phh.loads(text_of(STEAL, seats=[1.0, 2.0, 6.0], **floats))) == repr(hand)
    saved = json.dumps(hand).replace("[1, 2, 6]", "[1.0, 2.0, 6.0]").replace(": 77", ": 77.0")
    assert repr(json.loads(saved)) == repr(hand)
    for number in ("2.5", "3.42429e9", "9007199254740993.0", "1e999999999"):
        with pytest.raises(FormatError, match="hand must be an integer"):
            phh.loads(text_of(STEAL, hand=number))


@pytest.mark.parametrize(
    ("module", "language"), [(json, "json"), (phh, "toml"), (phh, ""), (json, "")]
)
@pytest.mark.parametrize("fence", ["```", "~~~~"])
def test_markdown_fences(module, language, fence, tmp_path):
    hand = phh.loads(text_of(STEAL, event='"""\n```\n"""'))
    text = f"\n{fence}{language}\r\n{module.dumps(hand)}{fence}\n"
    assert module.loads(text) == hand
    if language:
        (tmp_path / "pasted.txt").write_text(text * 2, encoding="utf-8", newline="")
        assert list(formats.read(tmp_path / "pasted.txt")) == [hand, hand]


@pytest.mark.parametrize(
    ("time", "zone", "abbreviation"),
    [
        ("2020-01-01T03:04:05+05:30", None, None),
        ("2020-07-01T03:04:05Z", "America/New_York", None),
        ("2020-11-01T01:30:00-05:00", "America/New_York", "EST"),
        ("2020-11-01T01:30:00-04:00", "America/New_York", "EDT"),
    ],
)
def test_other_readers_get_the_same_moment(time, zone, abbreviation):
    hand = table(time=time, time_zone=zone)
    fields = tomllib.loads(phh.dumps(hand))
    day = datetime(fields["year"], fields["month"], fields["day"])
    moment = datetime.combine(day, fields["time"], ZoneInfo(fields["time_zone"]))
    assert fields.get("time_zone_abbreviation") == abbreviation
    moment = moment.replace(fold=abbreviation == "EST")
    assert moment.timestamp() == datetime.fromisoformat(time).timestamp()
    assert phh.loads(phh.dumps(hand)) == hand


@pytest.mark.parametrize("time", [None, "2020-11-01T01:30:00-05:00"])
@pytest.mark.parametrize("zone", [None, "America/New_York"])
def test_an_abbreviation_is_a_standard_field(time, zone):
    hand = table(time=time, time_zone=zone, extras={"time_zone_abbreviation": "EST"})
    assert tomllib.loads(phh.dumps(hand))["time_zone_abbreviation"] == "EST"
    assert phh.loads(phh.dumps(hand)) == hand


@pytest.mark.parametrize("module", [json, phh])
def test_no_break_spaces(module):
    hand = phh.loads(text_of(STEAL))
    assert module.loads(module.dumps(hand).replace(" ", "\xa0")) == hand
    named = table(venue="a\xa0b")
    assert module.loads(module.dumps(named)) == named


def test_hidden_cards_do_not_let_a_beaten_hand_be_paid():
    actions = [action.replace("QcQd", "????") for action in SIDE_POT]
    assert nets(phh.loads(text_of(actions, UNEVEN, winnings=[0, 0, 210]))) == [-70, -40, 110]
    with pytest.raises(FormatError, match="winnings"):
        phh.loads(text_of(actions, [40, 40, 100], winnings=[120, 0, 60]))


@pytest.mark.parametrize(
    ("hidden", "result"),
    [
        ("none", {"winnings": [0, 120, 0]}),
        ("none", {"finishing_stacks": [0, 120, 30]}),
        ("none", {"winnings": [0, 120, 0], "_handrank_rake": 60}),
        ("KcKd", {"winnings": [0, 0, 180], "starting_stacks": [70, 70, 100]}),
    ],
)
def test_a_result_that_leaves_out_a_winner_or_pays_a_loser_is_refused(hidden, result):
    actions = [action.replace(hidden, "????") for action in SIDE_POT]
    with pytest.raises(FormatError, match="but the rules give"):
        phh.loads(text_of(actions, UNEVEN, **result))


@pytest.mark.parametrize(("module", "mark"), [(json, ', "_resultDiffers": true'), (phh, DIFFERS)])
def test_such_a_result_stands_in_a_file_that_handrank_wrote(module, mark):
    hand = replace(phh.loads(text_of(SIDE_POT, UNEVEN)), winnings=[0, 120, 0])
    text = module.dumps(hand)
    assert mark in text
    assert module.loads(text) == module.loads(text.replace(mark, "")) == hand  # as 0.3.0 wrote it


DAY = {"year": 2020, "month": 11, "day": 1, "time": "01:30:00"}
PLACE = {"city": "'Reno'", "region": "'Nevada'", "country": "'United States'"}


@pytest.mark.parametrize(
    ("fields", "utc"),
    [
        ({}, "01:30"),
        ({"city": "'Reno'"}, "01:30"),
        ({"time_zone_abbreviation": "'ET'"}, "05:30"),
        ({"time_zone_abbreviation": "'PST'"} | PLACE, "09:30"),
        ({"time_zone": "'America/New_York'"}, "05:30"),
        ({"time_zone": "'America/New_York'", "time_zone_abbreviation": "'EST'"}, "06:30"),
        ({"time_zone_abbreviation": "'CST'"}, None),
        ({"time_zone": "'../zones'"}, None),
        (PLACE, None),
    ],
)
def test_a_time_is_in_its_zone_or_else_in_utc(fields, utc):
    hand = phh.loads(text_of(STEAL, **DAY, **fields))
    moment = utc and datetime.fromisoformat(f"2020-11-01T{utc}Z").timestamp() * 1000
    assert (hand.time, hand.timestamp) == ("2020-11-01T01:30:00", moment)
    assert phh.loads(phh.dumps(hand)) == hand


def test_a_time_with_no_zone_gains_none_by_being_written():
    hand = table(time="2020-11-01T01:30:00")
    text = phh.dumps(hand)
    assert phh.loads(text.replace('"', "'")) == hand
    assert phh.loads(text.replace("_handrank_timestamp = false\n", "")) == hand  # as 0.3.0 wrote it


def test_zones_do_not_come_from_the_system():
    zoneinfo.reset_tzpath([])
    zone_named.cache_clear()
    try:
        assert zone_named("Asia/Tokyo").utcoffset(datetime(2020, 1, 1)).seconds == 9 * 3600
    finally:
        zoneinfo.reset_tzpath()


def test_a_time_in_json_must_start_with_its_year():
    text = json.dumps(phh.loads(text_of(STEAL))).replace("{", '{"time": "TIME", ')
    for time in ("2024/01/31 10:00:00", "2024.1.31 9:00", "2024/01/31"):
        totals = formats.stats(json.loads(text.replace("TIME", time)), by="month")
        assert {row.group for row in totals.players} == {"2024-01"}
    with pytest.raises(FormatError, match="time must be valid and year first"):
        json.loads(text.replace("TIME", "01/02/2024 10:00"))
    assert json.loads(json.dumps(table(time="noon"))).time == "noon"


def test_a_user_s_field_may_hold_nan():
    hand = phh.loads(text_of(STEAL, _equity="[nan, 0.5]"))
    assert hand.extras["_equity"][0].is_nan()
    assert phh.loads(phh.dumps(hand)) == hand


def test_a_table_may_have_any_name(tmp_path):
    names = ['"hand 1"', "'hand [2]'", '"\\u00e9"', "four"]
    body = text_of(STEAL, _rows='[\n["a b"]\n]')
    (tmp_path / "a.phhs").write_text("".join(f"[{name}]\n{body}" for name in names))
    assert list(formats.read(tmp_path)) == [phh.loads(body)] * 4


def test_a_currency_with_no_code_is_no_standard_field():
    hand = table(currency="USDT")
    text = phh.dumps(hand)
    assert "currency" not in tomllib.loads(text)
    assert phh.loads(text) == phh.loads(text.replace("_handrank_currency", "currency")) == hand


@pytest.mark.parametrize(
    ("actions", "antes", "stacks"),
    [
        (("p3 cbr 8", "p4 f", "p1 f", "p2 f"), [0, 0, 0, 2], (99, 98, 105, 98)),
        (("p3 f", "p4 f", "p1 f"), [0, 0, 0, 2], (99, 103, 100, 98)),
        (("p3 f", "p4 cc", "p1 cbr 8", "p2 f", "p4 f"), [0] * 4, (104, 98, 100, 98)),
    ],
)
def test_a_live_post_is_written_with_no_negative_blind(actions, antes, stacks):
    hand = table([100] * 4, *DEAL, "d dh p4 ????", *actions, blinds_or_straddles=[1, 2, 0, -2])
    text = phh.dumps(hand)
    fields = tomllib.loads(text)
    assert (fields["blinds_or_straddles"], fields["antes"]) == ([1, 2, 0, 0], antes)
    assert phh.loads(text) == hand
    for read in (hand, phh.loads(text.partition("_handrank")[0])):
        assert read.finish().finishing_stacks == stacks
