import random

import pytest

from handrank import Range, equity
from handrank._equity.engines import find_live_combos
from handrank._equity.engines.exact import Preflop, PreflopCategories, RankWalk
from handrank._equity.question import read_situation
from handrank._ranking import category_by_rank
from support import NAMES
from support.brute_force import brute_force


def walked(players, dead, game):
    deal = find_live_combos(read_situation(players, "", dead, game)).deal_of_whole_combos()
    walk = Preflop(deal)
    return deal, walk.run(0, walk.size).overall(deal)


def ranges_of(rng, cards):
    return [
        Range(" ".join(f"{''.join(rng.sample(cards, 2))}:{w}" for w in (1, 1, 1, 0.5, 0.1)))
        for _ in range(2)
    ]


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
@pytest.mark.parametrize("seed", range(20))
def test_dead_cards_agree_with_the_walk_of_each_matchup(seed, game):
    rng = random.Random(seed)
    cards = rng.choice([NAMES[-12:], NAMES[16::2], NAMES[16 if game == "short-deck" else 0 :]])
    dead = rng.sample(cards, seed % 5)
    deal, ours = walked(ranges_of(rng, [card for card in cards if card not in dead]), dead, game)
    other = RankWalk(deal, None)
    theirs = other.run(0, other.size)
    assert ours.deals == theirs.deals
    for one, expected in zip(ours.figures(), theirs.figures(), strict=True):
        assert one == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_a_small_deck_against_brute_force(seed):
    rng = random.Random(seed)
    live = rng.sample(NAMES[::2] if seed % 2 else NAMES[-20:], 12)
    players, dead = ranges_of(rng, live), [card for card in NAMES if card not in live]
    expected = brute_force(players, "", dead)
    figures = walked(players, dead, "holdem")[1].figures()
    for ours, name in zip(figures, ("equity", "win", "tie"), strict=True):
        assert ours == pytest.approx(list(map(float, expected[name])), abs=1e-12)


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
@pytest.mark.parametrize("seed", range(12))
def test_categories_agree_with_the_walk_of_each_matchup(seed, game):
    rng = random.Random(seed)
    cards = rng.choice([NAMES[-16:], NAMES[16::2], NAMES[16 if game == "short-deck" else 0 :]])
    dead = rng.sample(cards, seed % 6)
    players = ranges_of(rng, [card for card in cards if card not in dead])
    deal = find_live_combos(read_situation(players, "", dead, game)).deal_of_whole_combos()
    table = category_by_rank(deal.game.ranking)
    engines = PreflopCategories(deal, table), RankWalk(deal, table)
    ours, theirs = (engine.run(0, engine.size) for engine in engines)
    for player in 0, 1:
        assert ours.categories(player) == pytest.approx(theirs.categories(player), abs=1e-12)


def test_random_hands_make_each_category_as_often_as_seven_cards_do():
    counts = [41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]
    for chances in equity(["random", "random"], method="exact").categories:
        found = [chance * sum(counts) for chance in chances.values()]
        assert sorted(found) == pytest.approx(sorted(counts), rel=1e-10)


@pytest.mark.parametrize(
    ("game", "dead"),
    [("holdem", "9s"), ("holdem", "9sJs"), ("holdem", "9s9hTs2c"), ("short-deck", "Qs")],
)
def test_straight_flushes_beat_full_houses_and_other_flushes_do_not(game, dead):
    players = [Range("8s7s,As6s,KsQh,7h6h"), Range("TT,JJ,Th8d,8c8d,Ks7d")]
    deal, ours = walked(players, dead, game)
    other = RankWalk(deal, None)
    for one, expected in zip(ours.figures(), other.run(0, other.size).figures(), strict=True):
        assert one == pytest.approx(expected, abs=1e-12)
