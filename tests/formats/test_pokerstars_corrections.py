"""Times and short deck in PokerStars text, and that hands stored under 0.2.0 count once."""

import json
import shutil
from datetime import UTC, datetime
from math import inf
from pathlib import Path

import pytest

from handrank import formats
from handrank.formats import FormatError, pokerstars
from support.tables import play, table

STORED = Path(__file__).parents[1] / "stored"


def history(game="Hold'em", when="2021/07/01 12:00:00 ET", bo="Kd Qd", winner="al", number=1):
    """al has a straight; with two sevens, bo has trips."""
    return f"""PokerStars Hand #{number}:  {game} No Limit (1/2) - {when}
Table 'T' 6-max Seat #1 is the button
Seat 1: al (20 in chips)
Seat 2: bo (20 in chips)
al: posts small blind 1
bo: posts big blind 2
*** HOLE CARDS ***
al: raises 18 to 20 and is all-in
bo: calls 18 and is all-in
*** FLOP *** [7c 8d 9h]
*** TURN *** [7c 8d 9h] [As]
*** RIVER *** [7c 8d 9h As] [Kc]
*** SHOW DOWN ***
al: shows [Ts Jh]
bo: shows [{bo}]
{winner} collected 40 from pot
*** SUMMARY ***
Total pot 40 | Rake 0

"""


SUMMER = "2019/07/05 15:55:00 UTC [2019/07/05 16:55:00 CET]"
REPEATED_HOUR = "2021/11/07 07:30:00 CET [2021/11/07 01:30:00 ET]"


def corrected_hands():
    """What 0.2.0 read into ``corrected-v1.sqlite`` and ``corrected.jsonl``."""
    times = [history(when=when, number=n) for n, when in enumerate((SUMMER, REPEATED_HOUR))]
    return "".join([*times, history("6+ Hold'em", number=2)])


@pytest.mark.parametrize(
    ("when", "utc"),
    [
        (SUMMER, "2019-07-05 15:55"),
        ("2019/07/05 16:55:00 CET [2019/07/05 15:55:00 UTC]", "2019-07-05 15:55"),
        ("2019/07/05 11:55:00 ET [2019/07/05 16:55:00 CET]", "2019-07-05 15:55"),
        ("2019/07/06 00:55:00 JST [2019/07/05 16:55:00 CET]", "2019-07-05 15:55"),
        (REPEATED_HOUR, "2021-11-07 06:30"),
        ("2021/11/07 06:30:00 CET [2021/11/07 01:30:00 ET]", "2021-11-07 05:30"),
        ("2021/10/31 02:30:00 CET [2021/10/30 21:30:00 ET]", "2021-10-31 01:30"),
        ("2021/11/07 01:30:00 CT [2021/11/07 01:30:00 ET]", "2021-11-07 06:30"),
        ("2021/11/07 01:30:00 ET", "2021-11-07 05:30"),
    ],
)
def test_the_unambiguous_zone_decides(when, utc):
    expected = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp() * 1000
    assert pokerstars.loads(history(when=when)).timestamp == expected


@pytest.mark.parametrize(
    ("bo", "winner", "variant"),
    [("7d 7h", "al", "NS"), ("7d 7h", "bo", "NST"), ("Kd Qd", "al", "NS")],
)
def test_short_deck_takes_the_ranking_that_explains_the_result(bo, winner, variant):
    hand = pokerstars.loads(history("6+ Hold'em", bo=bo, winner=winner))
    assert (hand.variant, hand.winnings[hand.player_index(winner)]) == (variant, 40)
    assert pokerstars.loads(pokerstars.dumps(hand)).variant == variant


def test_short_deck_that_neither_ranking_explains_is_refused():
    with pytest.raises(FormatError, match="by the rules"):
        pokerstars.loads(history("6+ Hold'em", winner="bo"))


def test_corrected_hands_are_not_counted_again(command, tmp_path):
    text, database = tmp_path / "hands.txt", tmp_path / "old.sqlite"
    text.write_text(corrected_hands())
    shutil.copy(STORED / "corrected-v1.sqlite", database)
    assert json.loads(command("stats", text, "--db", database, "--json")[1])["stored"] == 0
    assert json.loads(command("stats", "--db", database, "--json")[1])["read"] == 3
    for paths in ([text, STORED / "corrected.jsonl"], [STORED / "corrected.jsonl", text]):
        assert (formats.stats(paths).read, formats.stats(paths).repeated) == (6, 3)


def test_an_unknown_stack_is_refused_by_name():
    with pytest.raises(FormatError, match="cannot express an unknown stack"):
        pokerstars.dumps(play(table([inf, 50]), "p1 cbr 6", "p2 f"))
