"""Which records are one hand, in totals, columns and the database, and whose figures it keeps."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from handrank import formats
from handrank._stats import open_database, stored_hand, summary_of
from handrank.table import Hand, Tables
from support.histories import steal, three_way_all_in
from support.tables import dealt

STORED = Path(__file__).parents[1] / "stored"
NAMED = {"venue": "Club", "hand": 7, "time": "2024-05-01T12:00:00"}


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def store(path, *hands):
    with open_database(str(path), writing=True) as database:
        for hand in hands:
            database.add([stored_hand(summary_of(hand, labelled=True, former=True))])
        return database.hand_count(), dict(database.outcomes)


@pytest.fixture
def count(tmp_path):
    """How many hands these are, which must not depend on their order or on who counts them."""

    def counted(*hands):
        counts = set()
        for name, order in (("a.db", hands), ("b.db", hands[::-1])):
            counts.add(len(hands) - formats.stats(order).repeated)
            counts.add(len(formats.columns(order)["hands"]["copies"]))
            counts.add(store(tmp_path / name, *order)[0])
        (agreed,) = counts
        return agreed

    return counted


def copy_of(hand):
    return formats.pokerstars.loads(formats.pokerstars.dumps(hand))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"antes": [1, 1, 1], "extras": {"event": "Final"}},
        NAMED | {"game_id": "g1", "currency": "EUR", "table": "Vega"},
        NAMED | {"hand": "HD7", "time_zone": "America/New_York"},
        NAMED | {"venue": None, "time": "2024-05-01T12:00:00.25+02:00", "game_id": 5},
        NAMED | {"venue": "PokerStars", "time": None, "timestamp": 1_700_000_000_123},
        NAMED | {"game_id": 5, "extras": {"currency_symbol": "€"}},
        NAMED | {"table": 3, "hand": "007"},
    ],
)
def test_a_hand_and_its_copy_in_pokerstars_text_are_one(count, fields):
    assert count(steal(**fields), copy_of(steal(**fields))) == 1


def test_hands_of_two_venues_are_two_although_their_copies_are_alike(count):
    assert count(steal(**NAMED), steal(**NAMED | {"venue": "Inn"})) == 2


def test_unnumbered_hands_differ_by_antes_dead_blinds_and_seeds(count):
    antes = [steal(antes=[ante] * 3) for ante in (0, 1, 2)]
    assert count(*antes, steal(dead_blinds=[0, 1, 0]), replace(steal(), seed=9), steal()) == 5


@pytest.mark.parametrize("zone", [None, "America/New_York"])
@pytest.mark.parametrize("venue", [None, "Club"])
def test_a_time_matches_the_timestamp_that_it_stands_for(count, zone, venue):
    plain = steal(**NAMED | {"time_zone": zone, "venue": venue})
    noon = 1_714_564_800_000 + 4 * 3_600_000 * bool(zone)
    assert count(plain, replace(plain, timestamp=noon)) == 1


def test_a_coinpoker_hand_matches_its_export_with_no_currency(count):
    named = NAMED | {"venue": "CoinPoker"}
    assert count(steal(**named), steal(**named, currency="USDT")) == 1


def test_each_hand_of_many_tables_is_its_own(count):
    """The same seed gives the same cards, so only its number tells a hand from another seed's."""
    tables, hands = Tables(Hand(starting_stacks=[9, 9], min_bet=2), 3, seed=1), []
    for seed in (1, None, 2, None):
        if seed:
            tables.reset(seed=seed)
        tables.step([0] * 3)
        hands += map(tables.last_hand, range(3))
    alike = [replace(hand, actions=hands[0].actions) for hand in hands]
    assert count(*alike) == 12
    assert tables.last_hand(2) == hands[-1]


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_row_stands_for_only_one_of_the_hands_that_it_merged(tmp_path, version):
    path = shutil.copy(STORED / f"stats-v{version}.sqlite", tmp_path)
    before = query(path, "SELECT count(*) FROM hands")[0][0]
    alike = [three_way_all_in(), replace(three_way_all_in(), seed=9)]
    assert store(path, *alike)[0] == store(path, *alike[::-1])[0] == before + 1


def test_two_old_rows_of_one_hand_become_one(tmp_path):
    """A machine with no time zones gave the hand no timestamp, and so another fingerprint."""
    path, plain = tmp_path / "s.db", steal(**NAMED)
    timed = replace(plain, timestamp=1_714_564_800_000)
    store(path, timed, steal())
    with closing(sqlite3.connect(path)) as connection, connection:
        key = summary_of(plain).fingerprints[0]
        connection.execute("UPDATE hands SET fingerprint = ? WHERE id = 2", (key,))
    assert store(path, timed) == (1, {"corrected": 1})
    assert query(path, "SELECT count(*) FROM results") == [(3,)]


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        ("UPDATE results SET net = 7 WHERE ordinal = 2", "corrected"),
        ("UPDATE hands SET big_blind = 7", "corrected"),
        ("DELETE FROM results WHERE ordinal = 2", "filled in"),
    ],
)
def test_rows_edited_by_hand_are_compared_again(tmp_path, edit, outcome):
    path, everything = tmp_path / "s.db", "SELECT * FROM hands JOIN results ON id = hand_id"
    store(path, steal())
    rows = query(path, everything)
    query(path, edit)
    assert store(path, steal()) == (1, {outcome: 1})
    assert query(path, everything) == rows


def test_a_short_deck_tournament_that_was_stored_as_holdem_is_corrected(tmp_path):
    path, fields = tmp_path / "s.db", NAMED | {"game_id": 5}
    hand = dealt([100] * 3, "6c7d 8c9d AsKs", "p3 f", "p1 f", **fields)
    store(path, hand)
    query(path, "UPDATE hands SET copy_fingerprint = NULL")
    assert store(path, replace(hand, variant="NS")) == (1, {"corrected": 1})
    assert query(path, "SELECT variant FROM hands") == [("NS",)]


def test_the_latest_import_gives_the_figures(command, tmp_path):
    path, raked, free = tmp_path / "s.db", tmp_path / "raked.json", tmp_path / "free.json"
    raked.write_text(formats.json.dumps(three_way_all_in(rake=Decimal("12.6"))))
    free.write_text(formats.json.dumps(three_way_all_in()))
    command("stats", raked, "--db", path)
    # The second of these is a run that the database has seen before.
    for file, net in ((free, 70), (raked, 57.4)):
        assert "0 new in" in (errors := command("stats", file, "--db", path)[2])
        assert "1 corrected" in errors
        assert query(path, "SELECT net FROM results WHERE player = 'cy'") == [(net,)]


@pytest.mark.filterwarnings("default::handrank.HandrankWarning")
@pytest.mark.parametrize("release", ["0.2.0", "0.3.0"])
def test_a_result_that_a_release_got_wrong_is_corrected(command, tmp_path, release):
    """Both split a pot of 201 that cy's kings won. 0.3.0 also remembers having read the file."""
    path = shutil.copy(STORED / f"late-show-{release}.sqlite", tmp_path)
    assert query(path, "SELECT net FROM results") == [("-1",), ("1",), ("0",)]
    assert "1 corrected" in command("stats", STORED / "late-show.json", "--db", path)[2]
    assert query(path, "SELECT net FROM results") == [(-1,), (-100,), (101,)]


def test_an_upgrade_forgets_which_files_were_read(tmp_path):
    path = shutil.copy(STORED / "late-show-0.3.0.sqlite", tmp_path)
    remembered = "SELECT count(*) FROM files UNION ALL SELECT count(*) FROM runs"
    assert query(path, remembered) == [(1,), (1,)]
    store(path)
    assert query(path, remembered) == [(0,), (0,)]


def test_another_players_history_only_adds_its_cards(tmp_path):
    path, hand = tmp_path / "s.db", steal(**NAMED)
    store(path, hand.personalize("cy"))
    assert store(path, hand.personalize("al")) == (1, {"filled in": 1})
    assert query(path, "SELECT starting_hand FROM results") == [("32o",), ("",), ("AKs",)]


def test_a_correction_keeps_the_users_names(tmp_path):
    path = tmp_path / "s.db"
    store(path, three_way_all_in(rake=1))
    query(path, "UPDATE results SET player = 'me' WHERE player = 'cy'")
    query(path, "UPDATE hands SET stake = 'NL200'")
    assert store(path, three_way_all_in()) == (1, {"corrected": 1})
    rows = query(path, "SELECT player, net, stake FROM results JOIN hands ON id = hand_id")
    assert rows == [("al", -14, "NL200"), ("bo", -56, "NL200"), ("me", 70, "NL200")]
