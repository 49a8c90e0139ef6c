"""Lines of rooms' text that say less than usual, or that contradict the rest of their hand."""

from datetime import datetime
from decimal import Decimal

import pytest

from handrank import formats
from handrank.cli import main
from handrank.formats import FormatError, pokerstars
from support.tables import dealt, play, table

HEADER = "PokerStars Hand #3: Hold'em No Limit ($1/$2 USD) - 2022/02/03 04:05:06 ET"
TABLE = "Table 'Elm' 6-max Seat #3 is the button"
OPENING = f"""{TABLE}
Seat 1: al (30 in chips)
Seat 2: bo (100 in chips)
Seat 3: cy (100 in chips)
al: posts small blind 1
bo: posts big blind 2
*** HOLE CARDS ***
"""
WALK = f"""{HEADER}
{OPENING}cy: folds
al: folds
Uncalled bet (1) returned to bo
bo collected 2 from pot
*** SUMMARY ***
Total pot 2 | Rake 0
"""
SHOVE = f"""CoinPoker Hand #3: Hold'em No Limit (1/2 ) 2022/02/03 04:05:06 GMT
{OPENING}cy: raises 4 to 6
al: raises AMOUNT
bo: folds
cy: folds
al collected 14 from pot
*** SUMMARY ***
Total pot 14 | Rake 0
"""


def nets(text):
    hand = pokerstars.loads(text)
    return [b - a for a, b in zip(hand.starting_stacks, hand.finishing_stacks, strict=True)]


@pytest.mark.parametrize("amount", [30, 29, 24])
def test_an_all_in_raise_with_one_amount_is_for_the_whole_stack(amount):
    text = SHOVE.replace("AMOUNT", f"{amount} and is all-in")
    hand = pokerstars.loads(text)
    assert ("p1 cbr 30" in hand.actions, hand.currency, nets(text)) == (True, "USDT", [8, -2, -6])


@pytest.mark.parametrize(
    ("said", "cause"), [("20 and is all-in", "but has 29"), ("20", "by that much or to it")]
)
def test_any_other_raise_with_one_amount_is_refused(said, cause):
    with pytest.raises(FormatError, match=f"line 10: .*{cause}"):
        pokerstars.loads(SHOVE.replace("AMOUNT", said))


@pytest.mark.parametrize(("won", "net"), [("1.7", "0.7"), ("1.65", "0.65")])
def test_a_tax_may_or_may_not_come_from_the_pot(won, net):
    text = WALK.replace("PokerStars Hand #", "Poker Hand #RC").replace("ted 2", f"ted {won}")
    text = text.replace("Rake 0", "Rake $0.2 | Jackpot $0.1 | Bingo $0 | Tax $0.05")
    assert nets(text) == [-1, Decimal(net), 0]
    with pytest.raises(FormatError, match="the total pot is 2"):
        pokerstars.loads(text.replace(f"ted {won}", "ted 1.6"))


@pytest.mark.parametrize("post", ["al: posts small blind 2\n", ""])
def test_a_wrong_post_is_not_taken_for_another_way_to_count_the_pot(post):
    with pytest.raises(FormatError, match="the total pot is 2, but"):
        pokerstars.loads(WALK.replace("al: posts small blind 1\n", post))


def test_a_forum_s_colour_codes_hide_no_line():
    coloured = WALK.replace(TABLE, f"[color=#00f][b]{TABLE}[/b][/color]")
    assert pokerstars.loads(coloured) == pokerstars.loads(WALK)


def test_unknown_lines_within_a_hand_are_counted(tmp_path, capsys):
    path, skipped = tmp_path / "hand.txt", []
    path.write_text(WALK.replace("al: folds", "cy leaves the table\nal: waves\nal: folds"))
    assert list(formats.read(path, on_skip=skipped.append)) == [pokerstars.loads(WALK)]
    assert [(each.line, each.cause[:6]) for each in skipped] == [(11, "1 line")]
    assert main(["convert", str(path), str(tmp_path / "hand.json")]) == 0
    assert capsys.readouterr().err.endswith("1 line of other text skipped\n")


def test_short_deck_s_name_is_no_buy_in():
    fields = {"variant": "NS", "game_id": 77, "hand": 1, "time": "2022-02-03T04:05:06Z"}
    hand = play(table(**fields), "p3 f", "p1 f")
    assert pokerstars.loads(pokerstars.dumps(hand)).variant == "NS"


def test_a_currency_s_sign_is_written_and_whole_units_may_be_split():
    board = ("d db AsKsQs", "d db Js", "d db Ts")
    actions = ("p3 cbr 10", "p1 f", "p2 cc", "p3 sm -", "p2 sm -", *board)
    hand = dealt([10] * 3, "2c2d 3c3d 4c4d", *actions, extras={"currency_symbol": "€"})
    back = pokerstars.loads(pokerstars.dumps(hand))
    assert (back.currency, back.winnings) == ("EUR", (0, 11, 10))


def test_money_is_written_with_two_places_or_none():
    fields = {"blinds_or_straddles": [0.5, 1], "min_bet": 1, "currency": "USD"}
    text = pokerstars.dumps(dealt([99.9, 100.0], "???? ????", "p1 cbr 2.5", "p2 f", **fields))
    for part in ("($0.50/$1.00 USD)", "($99.90 in", "($100 in", "blind $1\n", "$1.50 to $2.50"):
        assert part in text


def test_the_end_of_a_longer_number_is_no_year():
    assert pokerstars.loads(WALK.replace("2022/", "12022/")).time is None


def test_a_refund_may_be_in_any_case():
    text = WALK.replace("Uncalled bet (1) returned to", "UNCALLED BET (1) RETURNED TO")
    assert pokerstars.loads(text) == pokerstars.loads(WALK)


def test_a_refusal_advises_no_call():
    # bo is all-in for the blind, and folds when only the flop is due.
    lines = "cy: calls 2\nal: calls 1\nbo: folds\n"
    text = WALK.replace("bo (100", "bo (2").replace("cy: folds\nal: folds\n", lines)
    with pytest.raises(FormatError, match=r"it is the dealer's turn$"):
        pokerstars.loads(text)


@pytest.mark.parametrize(
    ("clock", "utc"),
    [
        ("2022/03/13 1:59:59 ET", "2022-03-13T06:59:59"),
        ("2022/03/13 3:00:00 ET", "2022-03-13T07:00:00"),
        ("2022/03/14 0:00:00 ET", "2022-03-14T04:00:00"),
        ("2022/11/06 1:30:00 ET", "2022-11-06T05:30:00"),
        ("2022/11/06 7:30:00 CET [2022/11/06 1:30:00 ET]", "2022-11-06T06:30:00"),
        ("2022/11/06 23:59:59 ET", "2022-11-07T04:59:59"),
    ],
)
def test_times_around_a_change_of_the_clocks(clock, utc):
    hand = pokerstars.loads(WALK.replace("2022/02/03 04:05:06 ET", clock))
    assert hand.timestamp == datetime.fromisoformat(f"{utc}Z").timestamp() * 1000


@pytest.mark.parametrize(
    ("posts", "dead"),
    [(["small blind 1"], 1), (["small & big blinds 3"], 1), (["big blind 2"], 0), ([], 0)],
)
def test_an_all_in_after_a_straddle_leaves_out_only_dead_money(posts, dead):
    lines = "".join(f"cy: posts {post}\n" for post in [*posts, "straddle 4"])
    text = f"""{SHOVE.splitlines()[0]}
{OPENING.replace("*** HOLE", lines + "*** HOLE")}al: calls 3
bo: folds
cy: raises {96 - dead} and is all-in
al: folds
cy collected {10 + dead} from pot
*** SUMMARY ***
Total pot {10 + dead} | Rake 0
"""
    assert f"p3 cbr {100 - dead}" in pokerstars.loads(text).actions
    assert nets(text) == [-4, -2, 6]
