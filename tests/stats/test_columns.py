"""``formats.columns``: known hands, identities over random ones, and the public ledgers."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from math import inf
from pathlib import Path

import numpy as np
import pytest

from handrank import formats
from handrank._stats.fingerprint import former_fingerprints
from handrank.formats import FormatError
from support.histories import (
    all_in_on_the_turn,
    elaborate,
    random_hands,
    shrink_tasks,
    steal,
    three_way_all_in,
)
from support.tables import dealt

pd = pytest.importorskip("pandas")

MANUAL = Path(__file__).parents[2] / "docs/statistics.md"
KEYS = ["hand_index", "player"]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    shrink_tasks(monkeypatch, 4000)


def frames(source, **options):
    return [pd.DataFrame(table) for table in formats.columns(source, **options).values()]


def assert_identities(hands, players, actions):
    by_hand = players.groupby("hand_index")
    assert list(by_hand.size()) == list(hands.player_count)
    np.testing.assert_allclose(by_hand.invested.sum(), hands.total_pot)
    np.testing.assert_allclose(actions.groupby("hand_index").pot.last(), hands.total_pot)

    paid = actions.kind.isin(["win", "cash out"])
    put_in = actions.amount.where(actions.kind != "refund", -actions.amount).where(~paid, 0)
    np.testing.assert_allclose(put_in.groupby(actions.hand_index).cumsum(), actions.pot)
    from_pot = actions.amount.where(actions.kind == "win", 0).groupby(actions.hand_index).sum()
    # The room keeps what a player who cashed out would have won.
    sold = hands.hand_index.isin(actions.hand_index[actions.kind == "cash out"])
    kept = (hands.total_pot - hands.total_rake - from_pot.to_numpy()).round(6)
    assert ((kept == 0) | (sold & (kept > 0))).all()

    moved = actions.assign(put_in=put_in, paid=actions.amount.where(paid, 0))
    moved = moved.groupby(KEYS, as_index=False)[["put_in", "paid"]].sum()
    both = players.merge(moved, on=KEYS, how="left").fillna({"put_in": 0, "paid": 0})
    np.testing.assert_allclose(both.put_in, both.invested, atol=1e-9)
    np.testing.assert_allclose(both.paid, both.won, atol=1e-9)
    np.testing.assert_allclose(both.won - both.invested, both.net, atol=1e-9)


def assert_agrees_with_stats(hands, players, found):
    sums = players.merge(hands[["hand_index", "unit"]]).groupby(["unit", "player"])
    sums = sums.sum(numeric_only=True).to_dict("index")
    assert (len(sums), hands.copies.sum()) == (len(found.players), found.read)
    for row in found.players:
        own = sums[row.unit, row.player]
        for name in ("net", "adjusted_net", "rake", "all_ins"):
            assert own[name] == pytest.approx(float(getattr(row, name)), abs=1e-6)
        for name in vars(row):
            if name.endswith("_chances"):
                assert own[name] == getattr(row, name)


def test_a_hand_with_most_fields():
    hands, players, actions = frames(elaborate())
    assert hands.to_dict("records") == [
        {"hand_index": 0, "venue": "Home", "table": "Vega", "hand": "12", "variant": "NT"}
        | {"time": datetime(2024, 2, 29, 20, 15), "time_zone": "Europe/Paris", "month": "2024-02"}
        | {"unit": "EUR", "stake": "0.50/1.00", "big_blind": 1, "player_count": 3}
        | {"board": elaborate().actions[-3].split()[2]}
        | {"total_pot": 6.5, "total_rake": 0.32, "file": "", "line": 0, "copies": 1}
    ]
    shown = ["player", "position", "starting_stack", "invested", "won", "net"]
    assert players[shown].values.tolist() == [
        ["Zoë", "BB", 100, 3, 6.18, 3.18],
        ["cy", "BTN", 80.25, 3, 0, -3],
        ["di", "SB", 60, 0.5, 0, -0.5],
    ]
    assert_identities(hands, players, actions)


def test_an_all_in():
    hands, players, actions = frames([three_way_all_in()])
    assert list(hands.board) == ["2c7d9c3dQd"]
    assert list(players.cards) == ["AsAh", "KsKh", "QsQh"]
    assert list(players.starting_hand) == ["AA", "KK", "QQ"]
    assert list(players.net_bb) == [-7, -28, 35]
    # Of 42 rivers the main pot goes 38, 2 and 2, and the side pot 40 and 2.
    assert list(players.adjusted_net) == [38 - 14, 2 + 80 - 56, 2 + 4 - 56]
    shown = ["action_index", "street", "kind", "amount", "total", "to_call", "pot"]
    assert actions[actions.all_in][shown].values.tolist() == [
        [8, "turn", "bet", 12, 12, 0, 18],
        [9, "turn", "raise", 54, 54, 12, 72],
        [10, "turn", "call", 54, 54, 54, 126],
    ]


def test_two_boards_and_what_is_not_known():
    twice = all_in_on_the_turn("AsAh KsKh", "2c7d9c3d", "Kd", "4h")
    hidden = dealt((inf, 100, 100), "???? 4c?? AsKs", "p3 f", "p1 f")
    hands, players, _ = frames([twice, hidden])
    assert list(hands.board) == ["2c7d9c3dKd 2c7d9c3d4h", ""]
    assert hands.time.isna().all()
    assert list(players.cards[2:]) == ["", "4c??", "AsKs"]
    assert list(players.starting_hand[2:]) == ["", "", "AKs"]
    assert list(players.starting_stack.isna()) == [False, False, True, False, False]


def test_identities_hold_in_random_play():
    variants = ("NT", "PO/8", "F7S", "F2L3D", "NS")
    played = [hand for code in variants for hand in list(random_hands(code, 6))[1::2]]
    hands, players, actions = frames(iter(played))
    assert list(hands.hand_index) == list(range(30))
    assert_identities(hands, players, actions)
    assert_agrees_with_stats(hands, players, formats.stats(played))


def test_errors_and_repeats_leave_no_rows(tmp_path):
    given = [steal(hand=number % 9) for number in range(20)]
    given[2] = replace(steal(), actions=(), finishing_stacks=None, winnings=None, total_pot=None)
    (path := tmp_path / "hands.jsonl").write_text('{"minBet": "x"}\n' + formats.json.dumps(given))
    errors = []
    hands, players, actions = frames(path, on_error=errors.append)
    assert [error.line for error in errors] == [1, 4]
    assert list(hands.hand_index) == [0, 1, 3, 4, 5, 6, 7, 8, 11]
    assert list(hands.line) == list(hands.hand_index + 2)
    assert (set(hands.file), list(hands.copies)) == ({str(path)}, [3, 3] + [2] * 6 + [1])
    assert_identities(hands, players, actions)
    with ThreadPoolExecutor(2) as pool:
        spread = frames(path, on_error=errors.append, executor=pool)
    assert all(map(pd.DataFrame.equals, spread, (hands, players, actions)))
    assert [error.line for error in errors[2:]] == [1, 4]
    with pytest.raises(FormatError, match="the hand at index 2: the hand is not complete"):
        formats.columns(given)


def test_wrong_arguments(tmp_path):
    for name in ("on_error", "executor"):
        with pytest.raises(TypeError, match=name):
            formats.columns([steal()], **{name: 4})
    with pytest.raises(TypeError, match="only hands or only paths: item 1"):
        formats.columns([steal(), "hands.txt"])
    with pytest.raises(FileNotFoundError):
        formats.columns(tmp_path / "absent.txt")


def test_polars_gives_every_column_a_type_even_with_no_rows(tmp_path):
    pl = pytest.importorskip("polars")
    full = formats.columns([steal(), elaborate()])
    empty = formats.columns(tmp_path, on_error=lambda error: None)
    for name, table in full.items():
        schema = pl.DataFrame(table).schema
        assert pl.Object not in schema.values()
        assert pl.DataFrame(empty[name]).schema == schema
    assert pl.DataFrame(full["hands"])["time"].to_list() == [None, datetime(2024, 2, 29, 20, 15)]

    (example,) = re.findall(r"(?m)^pl\..*", MANUAL.read_text("utf-8"))
    tables = formats.columns([steal(players=["al", "bo", "Hero"])])
    assert eval(example, {"pl": pl, "tables": tables}).rows() == [("BTN", 1.5)]


def test_the_manual_lists_every_column_and_only_keys_share_a_name():
    tables, text = formats.columns(steal()), MANUAL.read_text("utf-8")
    for name, table in tables.items():
        section = text.split(f"### {name}\n")[1].split("\n#")[0]
        first_cells = "".join(re.findall(r"(?m)^\|([^|]*)", section))
        assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(table)
    names = Counter(column for table in tables.values() for column in table)
    assert [name for name in names if names[name] > 1] == KEYS


@pytest.mark.parametrize(("site", "least"), [("pokerstars", 800), ("ggpoker", 90)])
def test_public_hands_give_the_results_in_the_ledger(public_data, site, least):
    folder = public_data / "hands" / site
    hands, players, actions = frames(folder, on_error=lambda error: None)
    assert_identities(hands, players, actions)
    rows, nets = players.merge(hands), {}
    for file, hand, player, net in zip(rows.file, rows.hand, rows.player, rows.net, strict=True):
        nets.setdefault((Path(file), hand), {})[player] = net
    matched = 0
    for line in (public_data / f"hands/{site}_ledger.jsonl").read_text("utf-8").splitlines():
        entry = json.loads(line)
        expected = entry.get("nets") or {
            name: float(stack) - float(entry["start"][name])
            for name, stack in entry["finish"].items()
        }
        if found := nets.get((folder / entry["file"], entry["hand"])):
            for name, net in expected.items():
                assert found.get(name, 0) == pytest.approx(float(net), abs=1e-6), entry
            matched += 1
    assert matched >= least


def test_a_nameless_player_is_not_one_who_is_called_by_that_label():
    hand = dealt([100] * 3, "AsKs 7c2d 8h3d", "p3 f", "p1 cbr 6", "p2 f", players=["p2", "", "cy"])
    players = formats.columns([hand])["players"]
    assert dict(zip(players["player"], players["net"], strict=True)) == {
        "p2": 2,
        "p2'": -2,
        "cy": 0,
    }
    assert [row.player for row in hand.stats()] == ["p2", "p2'", "cy"]
    assert formats.pokerstars.loads(formats.pokerstars.dumps(hand)).players == ("p2", "p2'", "cy")
    # Version 0.2.0 gave this fingerprint, and its databases hold it.
    assert former_fingerprints(hand)[0].hex() == "1980a1bfcae31cd1a6f439a93f93101f"
