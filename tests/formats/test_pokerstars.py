"""PokerStars text. Every fixture here is our own."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from handrank import formats
from handrank._stats import unit_of as unit
from handrank.formats import FormatError, pokerstars
from handrank.table._rules import VARIANTS
from support.histories import all_in_on_the_turn, steal
from support.tables import play, random_play, random_table, table

CASH = """\
PokerStars Zoom Hand #4242:  Hold'em No Limit ($0.50/$1.00 USD) - \
2021/07/01 18:00:00 CET [2021/07/01 12:00:00 ET]
Table 'Kim's (3)' 6-max Seat #6 is the button
Seat 1: al: folds ($100 in chips)
Seat 2: [bo] ($1,000.50 in chips)
Seat 4: away ($40 in chips) is sitting out
Seat 6: Seat 9 ($20 in chips)
al: folds: posts small blind $0.50
[bo]: posts big blind $1
*** HOLE CARDS ***
Dealt to [bo] [Ks Kh]
Seat 9: raises $19 to $20 and is all-in
[bo] said, "al: folds: calls $19.50"
al: folds: folds
[bo]: calls $19
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3d]
*** SHOW DOWN ***
[bo]: shows [Ks Kh] (a pair of Kings)
Seat 9: shows [Qs Qh] (a pair of Queens)
[bo] collected $38.50 from pot
*** SUMMARY ***
Total pot $40.50 | Rake $2
Board [2c 7d 9h Js 3d]
Seat 2: [bo] (big blind) showed [Ks Kh] and won ($38.50) with a pair of Kings
"""


def history(header, stacks, *lines, total, rake=0):
    seats = [
        f"Seat {n}: {name} ({stack} in chips)" for n, (name, stack) in enumerate(stacks.items(), 1)
    ]
    opening = [
        f"PokerStars Hand #1: {header}",
        f"Table 'T' 9-max Seat #{len(stacks)} is the button",
    ]
    return "\n".join(
        [*opening, *seats, *lines, "*** SUMMARY ***", f"Total pot {total} | Rake {rake}"]
    )


def test_a_cash_hand_with_awkward_names():
    hand = pokerstars.loads(CASH)
    assert (hand.players, hand.seats, hand.inactive) == (
        ("al: folds", "[bo]", "away", "Seat 9"), (1, 2, 4, 6), (0, 0, 1, 0)
    )  # fmt: skip
    assert hand.finishing_stacks == (Decimal("99.5"), 1019, 40, 0)
    assert (hand.hand, hand.table, hand.seat_count, hand.currency) == (4242, "Kim's (3)", 6, "USD")
    assert (hand.rake, hand.winnings[1], hand.author) == (2, Decimal("38.5"), "[bo]")
    assert (hand.time, hand.time_zone) == ("2021-07-01T18:00:00", "Europe/Paris")
    assert hand.timestamp == (18809 * 24 + 16) * 3600 * 1000
    assert "p2 m al: folds: calls $19.50" in hand.actions
    assert formats.json.loads(formats.json.dumps(hand)) == hand


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_the_file_was_saved(tmp_path, encoding, ending):
    text = CASH.replace("$", "€").replace("USD", "EUR")
    (tmp_path / "hands.txt").write_bytes((text * 2).replace("\n", ending).encode(encoding))
    assert list(formats.read(tmp_path)) == [pokerstars.loads(text)] * 2


@pytest.mark.parametrize(("sign", "code"), [("£", "GBP"), ("¥", "CNY"), ("Rs.", "INR"), ("", None)])
def test_currencies(sign, code):
    hand = pokerstars.loads(CASH.replace("$", sign).replace(" USD", ""))
    assert (hand.currency, hand.finishing_stacks[1]) == (code, 1019)


FOUR = {"a": 100, "b": 100, "c": 100, "d": 100}
NO_LIMIT = "Hold'em No Limit (5/10)"
BLINDS = ("a: posts small blind 5", "b: posts big blind 10")


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        # Dead and partly live posts; no line says that the raise came back.
        (
            history(NO_LIMIT, FOUR, *BLINDS, "c: posts small & big blinds 15",
                    "d: posts small blind 5", "c: checks", "d: raises 20 to 30", "a: folds",
                    "b: folds", "c: folds", "d collected 45 from pot", total=45),
            (95, 90, 85, 130),
        ),
        # A converter counts the uncalled blind as won.
        (
            history(NO_LIMIT, FOUR, *BLINDS, "c: folds", "d: folds", "a: folds",
                    "b collected 15 from pot", total=15),
            (95, 105, 100, 100),
        ),
        # An absent player is dealt in, all-in for the blind, and folded.
        (
            history("Tournament #7, $1+$0.10 USD Hold'em No Limit - Level I (5/10)",
                    {**FOUR, "b": 4}, BLINDS[0], "b: posts big blind 4 and is all-in",
                    "c: raises 10 to 20", "d: folds", "a: folds", "b: folds",
                    "c collected 14 from pot", total=14),
            (95, 0, 109, 100),
        ),
        # A draw with no street marker.
        (
            history("5 Card Draw Pot Limit (5/10)", FOUR, *BLINDS, "Dealt to b [2c 3c 4c 5c Kd]",
                    "c: folds", "d: folds", "a: calls 5", "b: checks", "a: discards 2 cards",
                    "b: discards 1 card [Kd]", "Dealt to b [2c 3c 4c 5c] [9c]", "a: checks",
                    "b: checks", "a: mucks hand", "b: shows [2c 3c 4c 5c 9c]",
                    "b collected 20 from pot", total=20),
            (90, 110, 100, 100),
        ),
        # A double bet on an open pair.
        (
            history("7 Card Stud Limit (4/8)", {"a": 50, "b": 50}, "*** 3rd STREET ***",
                    "Dealt to a [2c]", "Dealt to b [9d]", "a: brings in for 1", "b: calls 1",
                    "*** 4th STREET ***", "Dealt to a [2c] [2d]", "Dealt to b [9d] [Kd]",
                    "a: bets 8", "b: folds", "a collected 2 from pot", total=2),
            (51, 49),
        ),
    ],
    ids=["dead blinds", "converted", "absent", "draw", "stud"],
)  # fmt: skip
def test_what_real_files_contain(text, stacks):
    hand = pokerstars.loads(text)
    assert hand.finishing_stacks == stacks
    assert "any-bet-size" not in hand.house_rules


@pytest.mark.parametrize(("paid", "rake"), [("30", "10.50"), ("41", "-0.50")])
def test_a_cash_out(paid, rake):
    cashed = f"[bo] cashed out the hand for ${paid} | Cash Out Fee $0.30"
    hand = pokerstars.loads(CASH.replace("[bo] collected $38.50 from pot", cashed))
    assert (hand.winnings[1], hand.rake, hand.extras["_siteRake"]) == (int(paid), Decimal(rake), 2)
    assert sum(hand.finishing_stacks) + hand.rake == sum(hand.starting_stacks)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Hold'em", "Courchevel", "line 1: Courchevel"),
        ("Hold'em", "Snap", "line 1: 'Snap No Limit'"),
        ("calls $19\n", "calls $18\n", "line 14: .* owes 19"),
        ("calls $19\n", "calls nineteen\n", "line 14: .* cannot be read"),
        ("[Js]\n", "[Jx]\n", "line 16: 'jx'"),
        ("[Qs Qh]", "[Ks Qh]", "Ks has already been dealt"),
        ("[Qs Qh]", "[As Ah]", "by the rules"),
        ("pot $40.50 | Rake $2", "pot $41.50 | Rake $3", "40.50 was bet"),
        ("Js 3d]", "Js 4d]", "line 24: the summary's board is .*4d.*3d"),
        ("Rake $2", "Rake $1", "raked"),
        ("$0.50/$1.00", "$0/$0", "no stakes"),
        ("al: folds: folds", "zed: folds", "'zed' has no seat"),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled"),
        ("*** SUMMARY ***", "x" * 3000, "2,000 characters"),
        ("to [bo] [Ks Kh]", "to [bo] [Ks K", "line 10: .* cannot be read"),
        (
            "collected $38.50 from pot",
            "cashed out the hand for $30,5",
            "line 21: .* cannot be read",
        ),
        (
            "[bo] collected $38.50 from pot",
            "Seat 9 cashed out the hand for $3",
            "in the summary 38.50",
        ),
    ],
    ids=range(17),
)
def test_a_bad_hand_is_refused_with_its_cause(old, new, said):
    with pytest.raises(FormatError, match=said):
        pokerstars.loads(CASH.replace(old, new))


def test_each_run_out_is_checked_against_the_summary():
    text = pokerstars.dumps(all_in_on_the_turn("AsAh KsKh", "2c7d9c3d", "Kd", "4s"))
    second = "SECOND Board [2c 7d 9c 3d 4s]"
    assert pokerstars.loads(text.replace(second, "SECOND Board [4s]")) == pokerstars.loads(text)
    with pytest.raises(FormatError, match="summary's board"):
        pokerstars.loads(text.replace(second, "SECOND Board [2c 7d 9c 3d Kd]"))


def test_reading_goes_on_after_a_hand_cut_off_mid_line(tmp_path):
    path, errors = tmp_path / "hands.txt", []
    path.write_text(CASH[: CASH.index("7d 9h]")] + CASH)
    assert list(formats.read(path, on_error=errors.append)) == [pokerstars.loads(CASH)]
    assert [(error.line, "cut short" in error.cause) for error in errors] == [(14, True)]


HEADLESS = CASH.replace("Hand #", "Hnd #")


@pytest.mark.parametrize(
    ("between", "lines"),
    [(HEADLESS, [27]), (HEADLESS * 2, [27, 52]), (CASH[:35] + "\n", [26]), (CASH[:25], [26])],
    ids=["damaged", "two damaged", "cut off", "cut off mid-line"],
)
def test_a_damaged_header_is_reported_and_spares_its_neighbours(tmp_path, between, lines):
    path, errors = tmp_path / "hands.txt", []
    path.write_text(CASH + between + CASH)
    assert list(formats.read(path, on_error=errors.append)) == [pokerstars.loads(CASH)] * 2
    assert [error.line for error in errors] == lines


def test_files_joined_with_no_line_end(tmp_path):
    text = CASH.replace("[bo] collected $38.50 from pot", "[bo] cashed out the hand for $30")
    (tmp_path / "hands.txt").write_text(text.rstrip() * 2)
    assert list(formats.read(tmp_path)) == [pokerstars.loads(text)] * 2


def test_a_name_that_ends_in_brackets_keeps_its_cards():
    hand = pokerstars.loads(CASH.replace("[bo]", "away [x]"))
    assert (hand.author, "d dh p2 KsKh" in hand.actions) == ("away [x]", True)


def test_any_currency_code_is_kept_or_refused():
    hand = pokerstars.loads(CASH.replace("USD", "MXN"))
    assert hand.currency == pokerstars.loads(pokerstars.dumps(hand)).currency == "MXN"
    with pytest.raises(FormatError, match="cannot express"):
        pokerstars.dumps(replace(hand, currency="gold"))


def test_a_small_pot_cannot_go_to_the_loser():
    streets = ("*** FLOP *** [2c 7d 9h]", "*** TURN *** [Js]", "*** RIVER *** [3d]")
    text = history(
        "Hold'em No Limit (1/2)", {"a": 2, "b": 2}, "b: posts small blind 1",
        "a: posts big blind 2", "b: calls 1", *streets, "a: shows [As Ah]", "b: shows [Ks Kh]",
        "b collected 4 from pot", total=4,
    )  # fmt: skip
    with pytest.raises(FormatError, match="by the rules"):
        pokerstars.loads(text)
    assert pokerstars.loads(text.replace("b collected", "a collected")).winnings == (4, 0)


@pytest.mark.parametrize("variant", [code for code in VARIANTS if code[1:] != "S"])
def test_play_and_money_survive_a_round_trip(variant):
    rng = random.Random(variant)
    for _ in range(8):
        *_, hand = random_play(random_table(variant, rng), rng)
        for original in (hand, hand.personalize(0)):
            copy = pokerstars.loads(pokerstars.dumps(original))
            assert (copy.finishing_stacks, copy.rake) == (hand.finishing_stacks, hand.rake)
            assert copy.stats()[0].calls == hand.stats()[0].calls


AWKWARD_NAMES = [
    "bo: raises 9 to 10", 'x said, "y"', "cy collected 3 from pot", "Dealt to bo [As Ah]"
]  # fmt: skip
IMPOSSIBLE_NAMES = [
    "*** SUMMARY ***", " al", "Seat 1: q (5 in chips)", "PokerStars Hand #1: Hold'em No Limit (1/2)"
]  # fmt: skip


@pytest.mark.parametrize("text", AWKWARD_NAMES + IMPOSSIBLE_NAMES)
def test_no_name_or_message_forges_a_line(text):
    hand = play(table(), f"p1 m {text}", "p3 cbr 6", "p1 f", "p2 f")
    assert pokerstars.loads(pokerstars.dumps(hand)).finishing_stacks == hand.finishing_stacks
    renamed = replace(hand, players=[text, "bo", "cy"])
    if text in IMPOSSIBLE_NAMES:
        with pytest.raises(FormatError, match="cannot express"):
            pokerstars.dumps(renamed)
    else:
        copy = pokerstars.loads(pokerstars.dumps(renamed))
        assert (copy.players, copy.finishing_stacks) == (renamed.players, hand.finishing_stacks)


def test_what_the_format_cannot_express():
    with pytest.raises(FormatError, match="complete"):
        pokerstars.dumps(table())
    with pytest.raises(FormatError, match="cash-out"):
        pokerstars.dumps(play(table(extras={"_cashedOut": {"bo": 1}}), "p3 f", "p1 f"))


LINES = CASH.splitlines()
# Without one of these, a player, a bet, a card of the board or the total is missing.
NEEDED = (
    "PokerStars", "Seat 1:", "Seat 2: [bo] ($", "Seat 6:", "al: folds:", "[bo]: posts",
    "Seat 9: raises", "[bo]: calls", "*** FLOP", "*** TURN", "*** RIVER", "*** SUMMARY", "Total",
)  # fmt: skip
# These say nothing that the other lines do not.
REDUNDANT = ("*** HOLE", "*** SHOW", "[bo]: shows", "[bo] collected", "Board", "Seat 2: [bo] (big")


def assert_the_kings_win(hand):
    """[bo] wins 20 and the small blind, less a rake of 2, whatever the stacks were."""
    stacks = zip(hand.players, hand.starting_stacks, hand.finishing_stacks, strict=True)
    nets = {name: end - start for name, start, end in stacks if end != start}
    assert nets == {"al: folds": Decimal("-0.5"), "[bo]": Decimal("18.5"), "Seat 9": -20}
    assert hand.rake == 2


def test_a_missing_line_is_refused_unless_the_result_is_clear_without_it():
    whole = pokerstars.loads(CASH)
    for line in LINES:
        text = CASH.replace(f"{line}\n", "")
        if line.startswith(NEEDED):
            with pytest.raises(FormatError):
                pokerstars.loads(text)
        else:
            hand = pokerstars.loads(text)
            assert_the_kings_win(hand)
            assert hand == whole or not line.startswith(REDUNDANT), line


def test_damaged_text_gives_the_right_result_or_an_error():
    rng, accepted = random.Random(0), 0
    for _ in range(600):
        at = rng.randrange(len(LINES))
        line, cut = LINES[at], rng.randrange(len(LINES[at]))
        other = rng.choice([other for other in LINES if other != line])
        damaged = rng.choice([other, line[:cut] + rng.choice("0.9[]$ :") + line[cut + 1 :]])
        try:
            hand = pokerstars.loads("\n".join([*LINES[:at], damaged, *LINES[at + 1 :]]))
        except FormatError:
            assert damaged != line
            continue
        accepted += 1
        assert not (damaged == other and line.startswith(NEEDED)), (line, damaged)
        assert_the_kings_win(hand)
        assert replace(hand) == hand
    # Nearly half of the lines can be done without.
    assert accepted > 100


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"extras": {"event": "Main Event"}}, "tournament chips"),
        ({"extras": {"level": 3}, "game_id": "final"}, "tournament chips"),
        ({"game_id": 77}, "tournament chips"),
        ({"extras": {"event": "Friday"}, "currency": "EUR"}, "EUR"),
        ({}, "chips"),
    ],
)
def test_the_unit_survives(fields, expected):
    hand = steal(**fields)
    assert unit(hand) == unit(pokerstars.loads(pokerstars.dumps(hand))) == expected


def test_a_cash_out_changes_nobodys_part_of_the_rake():
    cashed = "Seat 9 cashed out the hand for $3\n*** SUMMARY ***"
    hand = pokerstars.loads(CASH.replace("*** SUMMARY ***", cashed))
    expected = {"al: folds": 0, "[bo]": 2, "Seat 9": 0}
    for rows in (hand.stats(), formats.stats(hand).players):
        assert {row.player: row.rake for row in rows} == expected


def test_a_cash_game_in_a_rare_currency_is_not_written_as_a_tournament():
    hand = play(table(game_id=7, extras={"currency_symbol": "kr"}), "p3 f", "p1 f")
    assert not pokerstars.loads(pokerstars.dumps(hand)).is_tournament()
