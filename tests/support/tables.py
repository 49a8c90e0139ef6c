"""Tables and random play for the tests of the Hand record."""

from decimal import Decimal

from handrank.table import Hand
from handrank.table._rules import VARIANTS

NAMES = ["al", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo"]


def table(stacks=(100, 100, 100), *actions, variant="NT", **fields):
    """Blinds of 1 and 2, or in stud a bring-in of 1; limit bets of 2 and 4."""
    rules, count = VARIANTS[variant], len(stacks)
    sizes = {"small_bet": 2, "big_bet": 4} if variant[0] == "F" else {"min_bet": 2}
    forced = (
        {"bring_in": 1} if rules.is_stud else {"blinds_or_straddles": [1, 2] + [0] * (count - 2)}
    )
    given = {"players": NAMES[:count], "seed": 0, **sizes, **forced, **fields}
    return Hand(variant=variant, starting_stacks=stacks, actions=actions, **given)


def dealt(stacks, holes, *actions, **fields):
    deals = [f"d dh p{seat} {cards}" for seat, cards in enumerate(holes.split(), start=1)]
    return table(stacks, *deals, *actions, **fields)


def play(hand, *actions):
    hand = hand.advance()
    for action in actions:
        hand = hand.apply_action(action).advance()
    return hand


def random_table(variant, rng):
    rules = VARIANTS[variant]
    count = rng.choice([2, 3, rules.max_players, rng.randint(2, rules.max_players)])
    unit = rng.choice([1, 1, Decimal("0.25")])
    stacks = [rng.choice([rng.randint(1, 12), rng.randint(10, 200)]) * unit for _ in range(count)]
    fields = {
        "antes": rng.choice([[0] * count, [1] * count, [0, 3] + [0] * (count - 2)]),
        "ante_trimming": rng.random() < 0.3,
        "rake_percentage": rng.choice([None, 0.05]),
        "rake_cap": rng.choice([None, 3]),
        "betting_cap": rng.choice([None, None, 30]),
        "seed": rng.getrandbits(64),
    }
    if rules.has_board and count < 4:
        fields["run_outs"] = rng.choice([1, 2])
    if count > 3 and not rules.is_stud and rng.random() < 0.3:
        fields["blinds_or_straddles"] = [1, 2, rng.choice([4, -2])] + [0] * (count - 3)
    return table(stacks, variant=variant, **fields)


def random_action(hand, rng, folding=0.15):
    state = hand.state
    weights = {"fold": folding, "bet": 0.3, "raise": 0.3}
    legal = state.legal_actions
    (choice,) = rng.choices(legal, [weights.get(action.kind, 1) for action in legal])
    if choice.kind == "draw":
        cards = state.hole_cards[state.actor]
        return choice.discarding(rng.sample(cards, rng.randint(0, len(cards))))
    if choice.kind in ("bet", "raise"):
        between = choice.minimum + int((choice.maximum - choice.minimum) * rng.randint(0, 9) // 30)
        return choice.to(rng.choice([between, between, between, choice.maximum]))
    return choice.text


def random_play(hand, rng, folding=0.15):
    """Every hand on the way to the end."""
    yield (hand := hand.advance())
    for _ in range(500):
        if hand.is_complete():
            return
        yield (hand := hand.apply_action(random_action(hand, rng, folding)))
        yield (hand := hand.advance())
    raise AssertionError(f"it never ends: {hand}")
