"""GGPoker, CoinPoker and converters' text, and what the scanner checks in any room's."""

import random
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from handrank.formats import FormatError, pokerstars
from support.scanning import check_text
from support.tables import dealt, play

SEATS = """Table 'T' 6-max Seat #3 is the button
Seat 1: al ($100 in chips)
Seat 2: bo ($100 in chips)
Seat 3: cy ($1,000 in chips)
al: posts small blind $1
bo: posts big blind $2
"""
STARS_HEADER = "PokerStars Hand #9: Hold'em No Limit ($1/$2 USD) - 2023/05/06 20:00:00 ET"
STARS = f"""{STARS_HEADER}
{SEATS}*** HOLE CARDS ***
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
GG_HEADER = "Poker Hand #HD12: Hold'em No Limit ($1/$2) - 2023/05/06 20:00:00"
BOARD = """*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3c]
"""
GG = f"""{GG_HEADER}
{SEATS}cy: straddle $4
*** HOLE CARDS ***
Dealt to al [As Ad]
Dealt to bo
Dealt to cy
al: raises $96 to $100 and is all-in
bo: folds
cy: calls $96
al: shows [As Ad]
cy: shows [Ks Kd]
{BOARD}*** SHOWDOWN ***
al collected $196.5 from pot
*** SUMMARY ***
Total pot $202 | Rake $3 | Jackpot $2 | Bingo $0 | Fortune $0.5 | Tax $0
Board [2c 7d 9h Js 3c]
Seat 1: al (small blind) showed [As Ad] and won ($196.5) with Pair of Aces
"""
COIN = f"""CoinPoker Hand #7: NLH ($1/$2) 2026/07/11 08:00:00 EDT
{SEATS}*** HOLE CARDS ***
Dealt to al [As Ad]
cy: ALLIN $1,000
al: ALLIN $99
bo: folds
cy: RETURN $900
{BOARD}*** SHOWDOWN ***
al: shows [As Ad] (One Pair)
al collected $198 from pot
cy: shows [Ks Kd] (One Pair)
*** SUMMARY ***
Total pot $202 | Rake $3 | Splash Fee $1
Hand was run once
Board [ 2c 7d 9h Js 3c ]
Game ended: 2026/07/11 08:01:00 EDT
""".replace("$", "₮")
ANTE = f"""PokerStars Hand #9: Tournament #5, Hold'em No Limit - Level V (50/100)
Table '5 1' 9-max Seat #3 is the button
Seat 1: al (1000 in chips)
Seat 2: bo (6 in chips)
Seat 3: cy (1000 in chips)
al: posts the ante 10
bo: posts the ante 6 and is all-in
cy: posts the ante 10
al: posts small blind 50
*** HOLE CARDS ***
cy: calls 100
al: raises 890 to 990 and is all-in
cy: folds
{BOARD}al: shows [Qs Qh]
bo: shows [As Ah]
al collected 208 from side pot
bo collected 18 from main pot
*** SUMMARY ***
Total pot 226 Main pot 18. Side pot 208. | Rake 0
"""


def edited(text, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def nets(text):
    hand = pokerstars.loads(text)
    assert check_text(text) == hand
    return [b - a for a, b in zip(hand.starting_stacks, hand.finishing_stacks, strict=True)]


def with_line(line):
    return edited(GG, "*** SHOWDOWN", f"{line}\n*** SHOWDOWN")


def test_ggpoker_has_straddles_fees_and_lettered_ids():
    hand = pokerstars.loads(GG)
    assert (hand.venue, hand.hand, hand.rake) == ("GGPoker", "HD12", Decimal("5.5"))
    assert hand.blinds_or_straddles == (1, 2, 4)
    assert nets(GG) == [Decimal("96.5"), -2, -100]


def test_a_cash_out_is_paid_back_by_a_winner_and_received_by_a_loser():
    text = with_line("al: Pays Cashout Risk ($20)\ncy: Receives Cashout ($35)")
    assert nets(text) == [Decimal("76.5"), -2, -65]
    assert pokerstars.loads(text).cash_outs == (Decimal("176.5"), None, 35)


def test_three_run_outs():
    second = BOARD.replace("2c 7d 9h", "Kh 7c 9d").replace("Js", "Jd").replace("3c", "4d")
    third = BOARD.replace("2c 7d 9h", "2h 7s 9c").replace("Js", "Jh").replace("3c", "4h")
    boards = {"FIRST": BOARD, "SECOND": second, "THIRD": third}
    runs = "".join(re.sub(r"(?m)^\*\*\*", f"*** {n}", board) for n, board in boards.items())
    wins = "\n".join(f"{name} collected $65.5 from pot" for name in ("al", "cy", "al"))
    text = edited(GG, BOARD, runs, "al collected $196.5 from pot", wins)
    assert nets(text.partition("Board")[0]) == [31, -2, Decimal("-34.5")]


def test_a_missed_blind_is_dead():
    text = edited(STARS, STARS_HEADER, GG_HEADER, "$5", "$6")
    assert nets(edited(text, "*** HOLE", "cy: posts missed blind $1\n*** HOLE")) == [-1, -2, 3]


@pytest.mark.parametrize(
    "ending",
    [
        "al: calls $2\nbo: Bet & Muck folds\nal: shows [8d 3d]\nal collected $8 from pot",
        "al: raises $2 to $4\nbo: Bet & Muck folds\nal collected $8 from pot",
    ],
)
def test_bet_and_muck(ending):
    checked = BOARD.replace("]\n", "]\nal: checks\nbo: checks\n")
    play = "cy: folds\nal: calls $1\nbo: checks\n" + checked.removesuffix("bo: checks\n")
    text = f"{GG_HEADER}\n{SEATS}{play}bo: Bet & Muck $2\n{ending}\n*** SUMMARY ***\nTotal pot $8"
    assert nets(text) == [4, -4, 0]


def test_coinpoker():
    hand = pokerstars.loads(COIN)
    assert (hand.venue, hand.currency, hand.rake) == ("CoinPoker", "USDT", 4)
    assert hand.timestamp == datetime(2026, 7, 11, 12, tzinfo=UTC).timestamp() * 1000
    assert nets(COIN) == nets(pokerstars.dumps(hand)) == [98, -2, -100]
    tournament = edited(COIN, "₮", "", "Table 'T'", "Tournament 'Daily' '55'")
    assert pokerstars.loads(tournament).game_id == 55


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("No Limit Hold'em", "NT"),
        ("no-limit texas holdem", "NT"),
        ("HOLD'EM NO LIMIT", "NT"),
        ("NLHE", "NT"),
        ("PLO", "PO"),
        ("PLO-5", "PO5"),
        ("PLO 6", "PO6"),
        ("Pot Limit Omaha Hi/Lo", "PO/8"),
        ("Omaha (NL postflop)", "NO"),
        ("ShortDeck No Limit", "NS"),
        ("Tournament #1, Irish PLO Fans Hold'em No Limit - Level1", "NT"),
    ],
)
def test_names_of_games(name, variant):
    header = GG_HEADER.replace("Hold'em No Limit", name)
    text = edited(STARS, STARS_HEADER, header, "Dealt to al [8d 3c]\n", "")
    assert pokerstars.loads(text).variant == variant


@pytest.mark.parametrize(
    "changes",
    [
        ("Total pot $5 | Rake $0", "Total pot: $5.00 | Rake 0"),
        ("Total pot", "Total Pot", "folds", "Folds", "posts big blind", "Posts Big Blind"),
        ("HOLE CARDS", "Hole Cards", "SUMMARY", "Summary", "collected", "Collected"),
        ("raises $4 to", "raises to"),
        ("raises $4 to", "raises $6 to"),
        ("al:", "a: folds:", "al (", "a: folds (", "al [", "a: folds ["),
    ],
)
def test_what_converters_write(changes):
    assert nets(edited(STARS, *changes)) == [-1, -2, 3]


def test_a_big_blind_who_is_all_in_for_the_ante_must_still_be_called():
    assert nets(ANTE) == [98, 12, -110]


def test_a_wrapped_header_gives_the_same_hand_or_an_error():
    header = STARS_HEADER.replace("ET", "CET [2023/05/06 14:00:00 ET]")
    whole = pokerstars.loads(edited(STARS, STARS_HEADER, header))
    for at in range(len("PokerStars"), len(header)):
        hand = check_text(edited(STARS, STARS_HEADER, f"{header[:at]}\n{header[at:]}"))
        assert hand == whole or (hand is None and at <= header.index("$"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (edited(STARS, "*** HOLE", "bo: posts big blind $2\n*** HOLE"), "line 8.*big blind twice"),
        (edited(ANTE, "*** HOLE", "cy: posts the ante 10\n*** HOLE"), "an ante twice"),
        (edited(GG, "*** HOLE", "cy: straddle $4\n*** HOLE"), "no more than before"),
        (edited(STARS, "raises $4", "raises $3"), "line 10: 'cy' raises 3 to 6, but the bet was 2"),
        (edited(GG, "al collected", "cy collected"), "by the rules"),
        (edited(COIN, "al collected", "cy collected"), "by the rules"),
        (edited(with_line("cy: Pays Cashout Risk ($9)"), "al coll", "cy coll"), "by the rules"),
        (edited(ANTE, "bo collected", "al collected"), "by the rules"),
        (edited(GG, "Jackpot $2", "Jackpot $1"), "but the total pot is 202"),
        (edited(COIN, "ALLIN ₮99", "ALLIN ₮98"), "owes 99"),
        (with_line("cy: Pays Cashout Risk ($9)"), "more for a cash-out than they won"),
        (with_line("bo: Receives Cashout ($9)"), "no all-in to cash out"),
        (with_line("cy: Receives Cashout ($9)\ncy: Receives Cashout ($9)"), "twice"),
        (with_line("al: Pays All-in Insurance premium ($9)"), "cannot be read"),
        (edited(GG, "of Aces", "of Aces, Cashout Risk ($9)"), "only the summary"),
        (with_line("Cash Drop to Pot : total $5"), "the house added money"),
        (edited(COIN, "*** HOLE", "SPLASH dropped ₮2\n*** HOLE"), "the house added money"),
        (edited(COIN, "*** FLOP", "al cashed out the hand for ₮9\n*** FLOP"), "CoinPoker cash-out"),
        (edited(STARS, "$5 | Rake $0", "$5"), "no total pot"),
    ],
    ids=lambda value: value[-30:] if "\n" not in value else "",
)
def test_refusals(text, cause):
    with pytest.raises(FormatError, match=cause):
        pokerstars.loads(text)


def test_damaged_text_is_refused_or_adds_up():
    rng, read = random.Random(1), 0
    pieces = [*' :[](),.$09*"é', "", ": ", " [", "***", "al", "\n"]
    for _ in range(400):
        text = rng.choice((STARS, GG, COIN, ANTE))
        at = rng.randrange(len(text))
        damaged = text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :]
        read += check_text(damaged) is not None
    assert 0 < read < 400


def test_a_straddler_whom_the_ante_puts_all_in():
    fields = {"antes": [1, 1, 1], "blinds_or_straddles": [1, 2, 4]}
    hand = play(dealt([20, 7, 1], "9sKs 7c2d AsAh", **fields), "p1 f")
    text = pokerstars.dumps(hand)
    assert "cy: posts straddle 0 and is all-in" in text
    assert pokerstars.loads(text).finishing_stacks == hand.finishing_stacks
