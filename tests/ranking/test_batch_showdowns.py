"""showdown_many, against showdown and the reference."""

import tracemalloc
from functools import cache

import numpy as np
import pytest

import handrank as hr
from handrank import reference
from support import ids, interrupt, names, random_hands

TABLES = [
    *[("holdem", players, 2, 5) for players in (1, 2, 3, 6, 23)],
    *[("omaha", 6, 4, 5), ("omaha", 3, 5, 5), ("omaha-hilo", 11, 4, 5), ("omaha-hilo", 4, 6, 5)],
    *[("short-deck", 15, 2, 5), ("short-deck-trips", 4, 2, 5), ("stud", 7, 7, 0)],
    *[("stud-hilo", 8, 6, 1), ("stud-hilo", 2, 7, 0), ("razz", 5, 7, 0)],
    *[("five-card-draw", 3, 5, 0), ("deuce-to-seven", 10, 5, 0), ("badugi", 13, 4, 0)],
]
BOARDS = ["Ah7h2d9c3s", "AcKcQcJcTc", "2c3c4d9sJh"]
COLUMNS = {"al": ["AsKd", "2d2h", "AsAd"], "bo": ["AcQd", "3d3h", "5h6h"]}
SHARES = [[1, 0], [0.5, 0.5], [0, 1]]


@cache
def cases(game, players, hole, board):
    count = 270 if (game, players) == ("holdem", 3) else 600 // max(players, 4)
    rows = random_hands(count, players * hole + board, 2, range(16 * game.startswith("short"), 52))
    boards, hands = rows[:, :board], rows[:, board:].reshape(count, players, hole)
    results = [
        hr.showdown(shown, held, game=game).shares.values()
        for shown, held in zip(boards.tolist(), hands.tolist(), strict=True)
    ]
    return boards, hands, np.array([[*map(float, shares)] for shares in results], np.float32)


@pytest.mark.parametrize(("game", "players", "hole", "board"), TABLES)
def test_the_shares_are_those_of_showdown(kernel, game, players, hole, board):
    boards, hands, expected = cases(game, players, hole, board)
    shares = hr.showdown_many(boards if board else None, hands, game=game)
    assert shares.dtype == np.float32
    assert np.array_equal(shares, expected)


def test_the_winners_are_those_of_the_reference():
    boards, hands, _ = cases("holdem", 6, 2, 5)
    for board, held, shares in zip(boards, hands, hr.showdown_many(boards, hands), strict=True):
        ranks = np.array([reference.evaluate(names([*hand, *board])) for hand in held])
        assert np.array_equal(shares > 0, ranks == ranks.min())


def test_a_quartered_pot(kernel):
    hands = [["As2sKdKh", "Ad2dQcJc", "9c9dTsTh"]]
    assert hr.showdown_many("3c4h8sKsJd", hands, game="omaha-hilo").tolist() == [[0.75, 0.25, 0]]


def test_every_tail_length(kernel):
    boards, hands, expected = cases("holdem", 3, 2, 5)
    for count in range(260):
        shares = hr.showdown_many(boards[:count].copy(), hands[:count].copy())
        assert np.array_equal(shares, expected[:count])


def test_every_layout_of_an_array(kernel):
    boards, hands, expected = cases("holdem", 6, 2, 5)
    for same in (hands.astype(">i4"), np.asfortranarray(hands), hands[:, :, ::-1], hands.tolist()):
        assert np.array_equal(hr.showdown_many(boards, same), expected)
    assert np.array_equal(
        hr.showdown_many(boards[::-1], hands[::-1, ::-2]).sum(1).round(), [1] * 100
    )


def test_columns_and_rows_of_text():
    rows = list(zip(*COLUMNS.values(), strict=True))
    as_ids = {name: np.array([ids(hand) for hand in column]) for name, column in COLUMNS.items()}
    for hands in (COLUMNS, as_ids, rows, iter(rows), np.array(rows), np.array(rows, object)):
        assert hr.showdown_many(BOARDS, hands).tolist() == SHARES
    assert hr.showdown_many(BOARDS, {"al": "8s8d", "bo": COLUMNS["bo"]})[:, 0].tolist() == [
        0,
        0.5,
        0,
    ]
    assert hr.showdown_many(BOARDS[0], {"al": "AsKd", "bo": "AcQd"}).tolist() == [[1, 0]]
    assert hr.showdown_many(BOARDS[0], {"al": [], "bo": "AcQd"}).shape == (0, 2)
    assert hr.showdown_many([], []).shape == (0, 0)


@pytest.mark.parametrize(
    ("library", "maker"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")]
)
def test_a_table_has_a_column_for_each_player(library, maker):
    make = getattr(pytest.importorskip(library), maker)
    boards = make({"board": BOARDS})["board"]
    lists = {name: [ids(hand) for hand in column] for name, column in COLUMNS.items()}
    rows = make({"hands": [list(row) for row in zip(*COLUMNS.values(), strict=True)]})["hands"]
    for hands in (make(COLUMNS), make(lists), rows):
        assert hr.showdown_many(boards, hands).tolist() == SHARES
    with pytest.raises((hr.HandrankError, TypeError), match="player 'bo' row 1"):
        hr.showdown_many(boards, make({**COLUMNS, "bo": ["AcQd", None, "5h6h"]}))
    with pytest.raises((hr.HandrankError, TypeError), match="player 'al'"):
        hr.showdown_many(boards, make({"al": [1, 2, 3]}))
    with pytest.raises(TypeError, match="columns in a dict"):
        hr.showdown_many(boards, [make(COLUMNS)[name] for name in COLUMNS])


def test_any_two_places_that_hold_one_card(kernel):
    rows = random_hands(300, 11)
    for first, second in zip(*np.triu_indices(11, 1), strict=True):
        bad, row = rows.copy(), first * 29 + second
        bad[row, first] = bad[row, second]
        with pytest.raises(hr.DuplicateCardError, match=f"row {row}: "):
            hr.showdown_many(bad[:, :5], bad[:, 5:].reshape(-1, 3, 2))


@pytest.mark.parametrize(
    ("board", "hands", "game", "message"),
    [
        (BOARDS[0], [["AsKd", "AsQd"]], "holdem", "row 0: player 0 and player 1 both have As"),
        (BOARDS[1], COLUMNS, "holdem", "row 0: the board and player 'bo' both have Ac"),
        (BOARDS[1], [["AsKd", "2s2d"]], "short-deck", "row 0: player 1: 2d is not in the deck"),
        (BOARDS[1], np.array([[[0, 256]]]), "holdem", "row 0: player 0"),
        ("Ah7h2d", COLUMNS, "holdem", "needs a board of 5, not 3"),
        (None, COLUMNS, "holdem", "needs a board of 5, not 0"),
        (BOARDS[:2], COLUMNS, "holdem", "3 hands but 2 boards"),
        (BOARDS, COLUMNS, "omaha", "player 'al' has 2 cards, not 4"),
        (BOARDS, COLUMNS, "badugi", "badugi has no board"),
        (BOARDS, {**COLUMNS, "cy": ["8s8d"]}, "holdem", "1 rows of player 'cy'"),
        (BOARDS[0], [["AsKd", "AcQd"], ["AsKd"]], "holdem", "row 1 has 1 player, but row 0 has 2"),
        (BOARDS[0], np.zeros((1, 24, 2), int), "holdem", "24 players need 53 cards"),
        (BOARDS[0], np.zeros((1, 999, 2), int), "holdem", "over 26 players"),
        (BOARDS[0], np.zeros((3, 4), int), "holdem", r"not an array of shape \(3, 4\)"),
        (BOARDS[0], [[0, 1], [2, 3]], "holdem", "must list hands, not cards"),
        (BOARDS[0], np.ma.masked_equal([[[0, 1]]], 1), "holdem", "masked"),
        (BOARDS[0], {}, "holdem", "no players"),
        (BOARDS[0], [[], []], "holdem", "no players"),
    ],
)
def test_bad_showdowns(board, hands, game, message):
    with pytest.raises(hr.HandrankError, match=message):
        hr.showdown_many(board, hands, game=game)


@pytest.mark.parametrize("hands", ["AsKd", ["AsKd", "AcQd"], 5, {("AsKd",)}, {"al": None}])
def test_what_is_no_table_of_hands(hands):
    with pytest.raises(TypeError):
        hr.showdown_many(BOARDS[0], hands)


def test_threads_agree_and_need_no_more_memory_than_the_result():
    boards, hands, expected = cases("holdem", 6, 2, 5)
    boards, hands = np.tile(boards, (3000, 1)), np.tile(hands, (3000, 1, 1))
    hr.showdown_many(boards, hands, threads=3)
    tracemalloc.start()
    shares = hr.showdown_many(boards, hands, threads=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < shares.nbytes + 100_000
    assert np.array_equal(shares, np.tile(expected, (3000, 1)))


@pytest.mark.subprocess
def test_ctrl_c():
    setup = "import numpy as np; hands = np.broadcast_to(np.uint8([5, 6]), (10**7, 1, 2))"
    assert interrupt(setup, "while True: hr.showdown_many(range(5), hands, threads=2)") == "0"


@pytest.mark.parametrize(("game", "hole"), [("holdem", 2), ("omaha", 5), ("omaha-hilo", 4)])
def test_a_shared_board_gives_what_its_copies_do(kernel, game, hole):
    board = ids("Ah7h2h7c3s")
    rows = random_hands(700, 3 * hole, deck=sorted({*range(52)} - {*board}))
    hands, copies = rows.reshape(-1, 3, hole), np.tile(board, (700, 1))
    for call, shared, copied in (
        (hr.showdown_many, (board, hands), (copies, hands)),
        (hr.best_cards_many, (hands[:, 0], board), (hands[:, 0], copies)),
    ):
        assert np.array_equal(call(*shared, game=game), call(*copied, game=game))


def test_text_is_read_a_piece_at_a_time_and_the_first_bad_row_is_named():
    columns = {name: column * 200_000 for name, column in COLUMNS.items()}
    boards = BOARDS * 200_000
    hr.showdown_many(BOARDS, COLUMNS)
    tracemalloc.start()
    shares = hr.showdown_many(boards, columns, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < shares.nbytes + 1_000_000
    columns["al"][500_009], columns["bo"][500_001] = "Xx", "AsQd"
    with pytest.raises(hr.DuplicateCardError, match="row 500001: player 'al' and player 'bo'"):
        hr.showdown_many(boards, columns, threads=3)


@pytest.mark.parametrize("library", ["polars", "pyarrow"])
@pytest.mark.parametrize("fixed", [False, True])
def test_a_column_of_lists_of_text(library, fixed):
    module = pytest.importorskip(library)

    def shares(rows, fixed=fixed):
        if library == "polars":
            column = module.Series(rows, dtype=module.Array(module.String, 2) if fixed else None)
        else:
            column = module.array(rows, module.list_(module.string(), 2 if fixed else -1))
        return hr.showdown_many("2c7d9hJs3c", column[1:]).tolist()

    rows = [["4s4d", "5s5d"], ["AsAh", "KsKh"], ["AsKh", "AdKd"], ["QsQh", "9s9d"]]
    assert shares(rows) == [[1, 0], [0.5, 0.5], [0, 1]]
    with pytest.raises(hr.CardError, match="row 3"):
        shares([*rows, ["AsAh", "KsKx"]])
    with pytest.raises(hr.CardCountError, match="row 3 has 1 player"):
        shares([*rows, ["AsAh"]], fixed=False)
