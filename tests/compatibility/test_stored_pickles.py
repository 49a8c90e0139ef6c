"""Pickles written by 0.2.0, and by each later release in its own folder.

They stand for users' own: add to them, and never write them again.
"""

import inspect
import pickle
from importlib import import_module
from math import comb
from pathlib import Path
from pkgutil import resolve_name

import pytest
from test_public_api import MODULES

import handrank as hr
from handrank.formats import FormatError, PlayerTotals
from handrank.table import Hand, LegalAction, PlayerStats, Pot, State, Tables

TESTS = Path(__file__).parents[1]
# A name leaves this set when a release has it, and that release then writes its example.
NOT_YET_RELEASED = set()


def stored(name):
    return pickle.loads((TESTS / f"pickles/{name}.pickle").read_bytes())


def released(is_wanted):
    modules = [hr, *(import_module(f"handrank.{name}") for name in MODULES.split())]
    public = {f"{m.__name__}.{name}": getattr(m, name) for m in modules for name in m.__all__}
    return {name for name, value in public.items() if is_wanted(value)} - NOT_YET_RELEASED


def test_every_released_class_has_a_stored_example():
    paths = [*TESTS.glob("pickles/**/*.pickle"), *TESTS.glob("stored/*.pickle")]
    examples = [pickle.loads(path.read_bytes()) for path in paths]
    kinds = set(map(type, [*examples, *stored("errors").values()]))
    classes = released(inspect.isclass)
    assert "handrank.Deck" in classes
    assert {name for name in classes if resolve_name(name) not in kinds} == set()


def test_references_to_functions():
    """Executors and caches keep a function by the name of its module."""
    functions = stored("functions") | stored("0.3.0/functions") | stored("0.4.0/functions")
    assert set(functions) == released(inspect.isroutine)
    assert [name for name, value in functions.items() if value is not resolve_name(name)] == []
    assert functions["handrank.evaluate"]("AsKsQsJsTs") == 1


def test_errors():
    errors = stored("errors")
    assert len(errors) == 12
    for name, error in errors.items():
        assert (type(error), str(error)) == (resolve_name(name), "the cause")
        with pytest.raises(hr.HandrankError, match="the cause"):
            raise error


def test_a_format_error_keeps_its_place():
    error = stored("format_error")
    assert type(error) is FormatError
    assert (error.cause, error.line) == ("the pot does not add up", 12)
    assert error.path == "hands/monday.txt"
    assert str(error) == "hands/monday.txt, line 12: the pot does not add up"


def test_a_deck_carries_on():
    deck, fresh = stored("deck"), hr.Deck(5)
    fresh.deal(9)
    assert (len(deck), deck.deal(3)) == (43, fresh.deal(3))
    deck.shuffle()
    fresh.shuffle()
    assert list(deck) == list(fresh)


def test_suit_classes():
    flops = stored("suit_classes")
    assert (flops, flops.board_cards, len(flops)) == (hr.SuitClasses(3), 3, 1_286_792)
    assert flops.index("AsKs", "2s7h9d") == flops.index("AhKh", "2h7c9s")


def test_equities():
    """Against queens on 2h7h9c3s, AhKh has 15 outs, and a set of nines fears two queens."""
    rows = stored("equities")
    assert list(rows.equity) == list(rows.win) == pytest.approx([15 / 44, 42 / 44])
    assert list(rows.tie) == [0, 0]


def test_a_short_deck_range_keeps_its_game():
    hands = stored("short_deck_range")
    assert hands == hr.Range("AA,Kxs:0.5", game="short-deck")
    assert (len(hands), hands.total_weight) == (6 + 8 * 4, 6 + 8 * 2)
    assert len(hands | "random") == comb(36, 2)


def test_a_sampled_equity_can_still_count_its_categories():
    result = stored("sampled_equity")
    assert (result.exact, result.deals) == (False, 20_000)
    assert result.equity[0] == pytest.approx(536 / 990, abs=4 * result.stderr[0])
    assert result.stderr[0] == pytest.approx((536 * 454 / 990**2 / 20_000) ** 0.5, rel=0.02)
    flush = result.categories[0][hr.Category.FLUSH]
    assert flush == pytest.approx(1 - comb(36, 2) / comb(45, 2), abs=0.015)


def test_a_showdown_player():
    row = stored("showdown_player")
    assert (row.id, row.cards, row.place, row.low_place) == ("al", hr.parse_cards("As2sKdKh"), 1, 1)
    assert (row.hand.category, row.hand.tiebreak) == (hr.Category.THREE_OF_A_KIND, (13, 10, 8))
    assert row.low_hand.tiebreak == (8, 7, 3, 2, 1)


# The rest come from one hand, with blinds of 1 and 2 and stacks of 20, 100 and 100. cy raises to
# 30, al calls all-in with aces, and bo calls. On the flop bo bets 10; cy then folds, and al wins.


def test_a_state():
    state = stored("state")
    assert type(state) is State
    assert (state.phase, state.actor, state.to_call) == ("betting", 2, 10)
    assert (state.stacks, state.bets) == ((0, 60, 70), (0, 10, 0))
    assert state.board == hr.parse_cards("2c7d9c")
    assert state.hole_cards[0] == hr.parse_cards("AsAh")
    assert [action.kind for action in state.legal_actions] == ["fold", "call", "raise"]


def test_a_pot():
    side_pot = stored("pot")
    assert (type(side_pot), side_pot.amount, side_pot.players) == (Pot, 20, (1, 2))


def test_a_legal_action():
    action = stored("legal_action")
    assert (type(action), action.kind, action.text) == (LegalAction, "raise", "p3 cbr 20")
    assert (action.minimum, action.maximum, action.to(25)) == (20, 70, "p3 cbr 25")


def test_player_stats():
    row = stored("player_stats")
    assert (type(row), row.player, row.variant) == (PlayerStats, "al", "NT")
    assert (row.stack, row.invested, row.won, row.net) == (20, 20, 60, 40)
    assert (row.calls, row.vpip, row.pfr, row.won_at_showdown) == ((1, 0, 0, 0), 1, 0, 1)
    assert repr(row).startswith("PlayerStats(")  # It reads every field.


def test_player_totals():
    row = stored("player_totals")
    assert (type(row), row.player, row.unit, row.hands) == (PlayerTotals, "al", "chips", 1)
    assert (row.net, row.bb_per_100, row.vpip, row.cbet) == (40, 2000, 1, None)
    assert repr(row).startswith("PlayerTotals(")


def test_an_all_in():
    """AhKh has 15 outs for a main pot of 40, and the queens take back 30 uncalled."""
    result = stored("0.3.0/all_in")
    assert result.chips == pytest.approx([40 * 15 / 44, 30 + 40 * 29 / 44])
    assert result.outcomes == pytest.approx({(40, 30): 15 / 44, (0, 70): 29 / 44})


def test_a_board_keeps_its_dead_cards():
    board = stored("0.3.0/board")
    assert board == hr.Board("KsQs2s7d7c", "As")
    assert board.unblocked_weight([1.0] * 1326).max() == comb(44, 2)


def test_equities_by_flop():
    result = stored("0.3.0/flop_equities")
    assert result.chances.sum() == pytest.approx(1)
    assert result.equity == pytest.approx(0.5)


def test_potentials():
    result = stored("0.3.0/potentials")
    figures = [*result.strength, *result.positive, *result.negative]
    assert figures == pytest.approx([0.585, 0.208, 0.274], abs=5e-4)


def test_compiled_ranges():
    wide = stored("0.3.0/wide_omaha_range")
    assert len(wide) == 2 * wide.total_weight == 6 * comb(48, 2) + 4 * 48 + 1
    assert "omaha-hilo" in repr(wide)
    assert len(stored("0.3.0/generic_range") & "xy") == 13 * 6
    assert stored("0.3.0/omaha_hits").made["top set"] == 1


def test_tables_carry_on():
    table = Hand(
        players=["al", "bo"], starting_stacks=[100] * 2, blinds_or_straddles=[1, 2], min_bet=2
    )
    tables, fresh = stored("0.3.0/tables"), Tables(table, 3, seed=7)
    fresh.step([1, 1, 0])
    assert tables.last_hand(2).finishing_stacks == (99, 101)
    for _ in range(8):
        assert (tables.observe() == fresh.observe()).all()
        assert (tables.step([1] * 3)[0] == fresh.step([1] * 3)[0]).all()


def test_an_event_and_grouped_totals():
    """With blinds of 1 and 2, al folds the small blind to bo."""
    event, totals = stored("0.3.0/event"), stored("0.3.0/group_totals")
    assert (event.kind, event.player, event.amount) == ("blind", 0, 1)
    assert (totals.player, totals.group, totals.net) == ("bo", "1/2", 1)


def test_equities_keep_their_conditions():
    to_come = stored("0.4.0/conditioned_equity")
    assert not to_come.exact
    assert to_come.chance == pytest.approx((comb(11, 3) - 1) / comb(50, 3))  # but for the royal
    assert stored("0.4.0/equity_on_a_board_with_a_condition").chance == pytest.approx(3 / 12)


def test_an_all_in_keeps_what_was_invested():
    """With one prize, each player's money is their expected share of the chips."""
    result = stored("0.4.0/all_in")
    assert result.icm([0, 0], [70]) == pytest.approx(result.chips)


def test_hits_over_flops():
    """Of the flops of one suit, those in the hand's own suit give a flush or better."""
    own, others = comb(11, 3), 3 * comb(13, 3)
    assert stored("0.4.0/hits_over_flops").share("flush+") == pytest.approx(own / (own + others))


def test_sampled_combos_keep_their_errors():
    result = stored("0.4.0/sampled_combos")
    assert (result.exact, len(list(result))) == (False, 18)
    assert 0 < max(result.stderr[result.chances > 0]) <= 0.01


def test_a_range_keeps_its_ordering():
    hands = stored("0.4.0/ordered_range")
    assert hands.total_weight == 9
    assert hands | "15%" == hands | hr.Range("15%", ordering="pokerstove")
