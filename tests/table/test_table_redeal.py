"""Playing on from a view."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from handrank import HandrankWarning
from handrank.table._rules import VARIANTS
from support.tables import dealt, play, random_play, random_table, table

FLOP = ("p1 cc", "p2 cc", "d db 2c7d9h")


def view_of_a_flop():
    return dealt([9, 9], "AsAh KsKh", *FLOP).personalize("al")


def test_dealing_a_view_on_to_a_showdown_warns():
    hand = play(replace(view_of_a_flop(), seed=1), "p2 cbr 7")
    with pytest.warns(HandrankWarning, match="redeal") as caught:
        play(hand, "p1 cc")
    assert len(caught) == 1
    assert play(hand, "p1 f").is_complete()
    river = play(dealt([9, 9], "AsAh KsKh", *FLOP), *["p2 cc", "p1 cc"] * 2, "p2 cc")
    assert river.personalize("al").apply_action("p1 cc").state.phase == "showdown"
    with pytest.warns(HandrankWarning, match="redeal"):
        replace(river.personalize("al"), seed=1).apply_action("p1 cc")


def test_personalize_none_warns_only_when_said_outright():
    hand = table().advance()
    assert hand.personalize() is hand
    with pytest.warns(HandrankWarning, match="spectator") as caught:
        assert hand.personalize(hand.player_index("nobody")) is hand
    assert caught[0].filename == __file__


def test_unknown_cards_are_dealt_evenly_from_those_unseen():
    view = view_of_a_flop()
    hands = [view.redeal(seed) for seed in range(940)]
    held = Counter(str(card) for hand in hands for card in hand.state.hole_cards[1])
    turns = Counter(str(play(hand, "p2 cc", "p1 cc").state.board[3]) for hand in hands)
    for counts, each in ((held, 40), (turns, 20)):
        assert len(counts) == 47
        assert not counts.keys() & {"As", "Ah", "2c", "7d", "9h"}
        # Chi-squared with 46 degrees of freedom is under 82 999 times in 1,000.
        assert sum((count - each) ** 2 / each for count in counts.values()) < 82
    assert view.redeal(5) == hands[5] != view.redeal()


@pytest.mark.parametrize("variant", [code for code in VARIANTS if code[0] == "F"])
def test_any_view_plays_to_the_end(variant):
    rng = random.Random(variant)
    for _ in range(3):
        hand = rng.choice(list(random_play(random_table(variant, rng), rng, folding=0.05)))
        seat = rng.randrange(len(hand.players))
        again = hand.personalize(seat).redeal(rng.random().hex())
        for name in ("stacks", "boards", "up_cards", "shown_cards", "actor"):
            assert getattr(again.state, name) == getattr(hand.state, name)
        assert again.state.hole_cards[seat] == hand.state.hole_cards[seat]
        *_, end = random_play(again, rng)
        assert None not in {card for cards in end.state.hole_cards for card in cards}


def test_a_view_of_a_draw_game_that_has_been_through_the_deck():
    hand = table([50] * 6, variant="F2L3D").advance()
    while hand.state.street != "third draw" or hand.state.phase != "betting":
        state = hand.state
        choice = next(action for action in state.legal_actions if action.kind != "fold")
        draw = choice.kind == "draw"
        hand = play(hand, choice.discarding(state.hole_cards[state.actor]) if draw else choice.text)
    for seed in range(20):
        holes = hand.personalize(seed % 6).redeal(seed).state.hole_cards
        assert len({card for cards in holes for card in cards} - {None}) == 30


def test_cards_that_came_to_light_later_are_kept():
    hand = dealt([9, 9, 9], "???? ???? ????", "p3 cbr 9", "p1 cc", "p2 cc", "p3 sm Qs??")
    assert str(hand.redeal(1).state.hole_cards[2][0]) == "Qs"
