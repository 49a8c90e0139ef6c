"""Text around and within hands that belongs to no format, and hands that 0.2.0 read in part."""

import sqlite3
from contextlib import closing

import pytest

from handrank import formats
from handrank._stats import open_database, stored_hand, summary_of
from handrank._stats.groups import stake_of
from handrank._stats.results import big_blind
from handrank.formats import FormatError, pokerstars
from support.histories import steal

HAND = """PokerStars Hand #9: Hold'em No Limit ($1/$2 USD) - 2023/05/06 20:00:00 ET
Table 'T' 6-max Seat #3 is the button
Seat 1: al ($100 in chips)
Seat 2: bo ($100 in chips)
Seat 3: cy ($1,000 in chips)
al: posts small blind $1
bo: posts big blind $2
*** HOLE CARDS ***
Dealt to al [8d 3c]
cy: raises $4 to $6
al: folds
bo: folds
Uncalled bet ($4) returned to cy
cy collected $5 from pot
*** SUMMARY ***
Total pot $5 | Rake $0
Seat 3: cy (button) collected ($5)
"""
TETHER = HAND.replace(" USD", "").replace("$", "₮")


def with_line(line):
    return HAND.replace("*** SUMMARY", f"{line}\n*** SUMMARY")


def test_a_big_blind_who_also_straddles_leaves_the_stake_as_it_is():
    text = HAND.replace("PokerStars Hand #9", "Poker Hand #HD9").replace("$4 to $6", "$4 to $8")
    text = text.replace("*** HOLE", "bo: straddle $4\n*** HOLE").replace("$5", "$9")
    hand = pokerstars.loads(text)
    assert (big_blind(hand), stake_of(hand)) == (2, "1/2")


@pytest.mark.parametrize("fence", ["```", "~~~", "```text"])
@pytest.mark.parametrize("module", [formats.json, formats.phh])
def test_a_file_may_open_with_a_fence_that_names_no_format(tmp_path, module, fence):
    path = tmp_path / "pasted.txt"
    path.write_text(f"{fence}\n{module.dumps(steal())}\n{fence[:3]}\n", encoding="utf-8")
    assert list(formats.read(path)) == [steal()]


@pytest.mark.parametrize(
    "line", ["cy wins a jackpot of $50", "al: tips 2", "bo exposes [As Kd]", "Dealer pays 20"]
)
def test_an_unknown_line_with_money_or_cards_is_refused(line):
    with pytest.raises(FormatError, match="cannot be read"):
        pokerstars.loads(with_line(line))


def test_a_summary_cannot_pay_a_player_who_has_no_seat():
    with pytest.raises(FormatError, match="cannot be read"):
        pokerstars.loads(HAND + "Seat 4: di collected ($5)\n")


@pytest.mark.parametrize(
    "line", ["cy wins the $1 bounty for eliminating bo", "$5 bill leaves the table", "al: waves"]
)
def test_a_line_about_something_else_changes_nothing(line):
    assert pokerstars.loads(with_line(line)) == pokerstars.loads(HAND)


def test_cards_shown_without_a_colon_are_kept():
    told = pokerstars.loads(with_line("cy shows [As Kd] for High Card"))
    assert told == pokerstars.loads(with_line("cy: shows [As Kd]")) != pokerstars.loads(HAND)


# The fingerprints are those that release 0.2.0 gives.
@pytest.mark.parametrize(
    ("text", "stored"),
    [
        (TETHER, "032fb0dbc5e691d63543aef5f93cb941"),
        (
            TETHER.replace("PokerStars", "CoinPoker").replace(" ET", " EDT"),
            "6db04f0c6e6be61153528f97719ddb5d",
        ),
        (HAND.replace(" 20:00", "\n20:00"), "ca9db9d15c7e7c84874d70200585a29d"),
        (HAND.replace(" ET", "\nET"), "0bb31fa93d0d2e0fc0e23e5b620e26da"),
    ],
    ids=["sign", "zone", "wrapped time", "wrapped zone"],
)
def test_a_hand_stored_with_part_of_its_first_line_is_not_stored_again(tmp_path, text, stored):
    path, summary = (
        tmp_path / "hands.db",
        summary_of(pokerstars.loads(text), labelled=True, former=True),
    )
    with open_database(path, writing=True) as database:
        database.add([stored_hand(summary)])
    with closing(sqlite3.connect(path)) as connection, connection:
        as_then = "UPDATE hands SET fingerprint = ?, copy_fingerprint = NULL"
        connection.execute(as_then, (bytes.fromhex(stored),))
    with open_database(path, writing=True) as database:
        database.add([stored_hand(summary)])
        assert database.hand_count() == 1
