"""A view is made without a replay, so these hold it to what a replay would give."""

import ctypes
import gc
import pickle
import random
from dataclasses import replace

import pytest

from handrank._core.record.plain_view import plain_view
from handrank.table import Hand, RecordError
from handrank.table._rules import VARIANTS, as_twin
from handrank.table._rules.play import Play
from handrank.table._session import view_of
from support.tables import dealt, play, random_play, random_table, table

# A compiled play starts with an object's header, its methods, and four pointers.
POINTERS = object.__basicsize__ + 5 * ctypes.sizeof(ctypes.c_void_p)
DEFAULTS = {name: value for name, value in vars(Play).items() if not name.startswith("__")}


def insides(hand):
    return DEFAULTS | vars(as_twin(hand._play)) | {"setup": vars(hand._play.setup) | {"rake": None}}


def check(view):
    """A hand built from the view's fields cannot know more than they say."""
    rebuilt = replace(view)
    assert (view, vars(view).keys()) == (rebuilt, vars(rebuilt).keys())
    assert insides(view) == insides(rebuilt) | {"just_discarded": 0}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_view_knows_only_what_its_actions_say(variant):
    rng = random.Random(variant)
    for _ in range(2):
        steps = list(random_play(random_table(variant, rng), rng, folding=0.05))
        for hand in (*rng.choices(steps, k=2), steps[-1]):
            view = hand.personalize(rng.choice([*hand.players, "spectator"]))
            check(view)
            check(view.personalize(rng.choice(hand.players)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_compiled_view_is_the_general_one(variant):
    rng = random.Random(variant)
    steps = list(random_play(random_table(variant, rng), rng, folding=0.05))
    for hand in (*rng.choices(steps, k=3), steps[-1]):
        hand = hand.apply_action(rng.choice(["p1 m #1", "p2 m ça va"]), now=5)
        for full in (hand, hand.personalize("bo")):
            for seat, name in ((0, "al"), (None, "spectator")):
                quick, general = plain_view(full, name, {}), view_of(full, seat, name)
                assert (vars(quick) | {"_play": 0}) == (vars(general) | {"_play": 0})
                assert insides(quick) == insides(general)


@pytest.mark.parametrize("comment", ["", " # not plain"])
def test_the_engines_memory_holds_no_hidden_card(comment):
    def memory(hand):
        return ctypes.string_at(id(hand._play), hand._play.__sizeof__())[POINTERS:]

    def view(hidden):
        actions = f"p1 cc{comment}", "p2 cc", f"p2 sd {hidden[-4:]}"
        return dealt([50, 50], f"AsKsQs2c {hidden}", *actions, variant="FB").personalize("al")

    assert memory(view("2d3d4d5d")) == memory(view("9h8h7h6h"))


def test_a_stamped_deal_keeps_its_time():
    hand = table([9, 9], variant="F7S").advance(now=1_700_000_000_000)
    for text, seen in zip(hand.actions, hand.personalize("zed").actions, strict=True):
        assert seen == f"{text[:8]}????{text[12:]}"


def test_other_hidden_cards_leave_no_trace():
    def view(hidden, seed):
        hand = dealt([50, 50], f"AsKsQs2c {hidden}", variant="FB", seed=seed)
        return play(hand, "p1 cc", "p2 cc", f"p2 sd {hidden[:2]}").personalize("al")

    one, other = view("2d3d4d5d", 1), view("9h8h7h6h", 2)
    assert insides(one) == insides(other)
    assert pickle.dumps((one, one.state)) == pickle.dumps((other, other.state))


def test_a_view_leads_to_no_deck_seed_or_other_hand():
    hand = table(seed="a secret").advance()
    view = hand.personalize("al")
    found, waiting = {}, [view]
    while waiting:
        if id(item := waiting.pop()) not in found and not callable(item):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    secrets = hand, hand.seed, hand._deck, hand._play, hand.actions[1]
    assert id(view._play) in found
    assert not found.keys() & map(id, secrets)


def test_shows_are_spelt_out_and_comments_dropped():
    actions = ("p1 cbr 9", "p2 cc", "p1 sm As??", "p2 sm -")
    hand = table([9, 9], "d dh p1 AsKs # suited", "d dh p2 ????", *actions, "p2 sm QdQc")
    view = hand.personalize("zed")
    assert view.actions[:2] == ("d dh p1 As??", "d dh p2 ????")
    assert view.actions[-2:] == ("p2 sm ????", "p2 sm QdQc")
    check(view)
    hand = dealt([9, 9], "AsKs 2c2d", "p1 f", "p1 sm -")
    assert hand.personalize("bo").state.hole_cards == hand.state.hole_cards


def test_standing_pat_drops_its_comment_too():
    hand = dealt([9, 9], "AsKsQs2c 2d3h4c5s", "p1 cc", "p2 cc", "p2 sd # a five", variant="FB")
    assert hand.personalize("al").actions[-1] == "p2 sd"


def test_a_rake_that_the_result_implies():
    hand = dealt([9, 9], "AsKs 2c2d", "p1 cbr 4", "p2 f", finishing_stacks=[10, 7]).finish()
    assert hand.personalize("al").state.stacks == (10, 7)


def test_a_spectators_name_is_checked():
    with pytest.raises(RecordError, match="author"):
        Hand(min_bet=2).personalize("two\nlines")
