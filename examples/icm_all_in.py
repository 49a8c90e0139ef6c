"""The prize money that calling a three-way all-in is worth, by the Independent Chip Model.

Four players are left, and three are paid. The short stack is all-in, the big stack has called
all-in, and the middle stack has jacks. Calling wins chips on average. Does it win money?
"""

import handrank as hr

PRIZES = (50, 30, 20)


def icm(stacks, prizes):
    """Share out the prizes: each place goes to one of those left, in proportion to their chips."""
    values = [0.0] * len(stacks)
    for winner, stack in enumerate(stacks):
        if stack and prizes:
            chance = stack / sum(stacks)
            rest = icm([*stacks[:winner], 0, *stacks[winner + 1 :]], prizes[1:])
            rest[winner] = prizes[0]
            values = [value + chance * more for value, more in zip(values, rest, strict=True)]
    return values


def prize_money(before, after, prizes):
    """Value the stacks after a hand. Of those who bust, whoever began with more finishes higher."""
    values = icm(after, prizes)
    busted = [seat for seat, stack in enumerate(after) if not stack]
    places = [*prizes, *[0] * len(after)][len(after) - len(busted) :]
    for seat in busted:
        ahead = sum(before[other] > before[seat] for other in busted)
        level = sum(before[other] == before[seat] for other in busted)
        values[seat] = sum(places[ahead : ahead + level]) / level
    return values


def all_in_value(hands, stacks, prizes=PRIZES, **options):
    """Return each seat's expected chips and money. ``hands`` maps the seats that are all-in."""
    result = hr.all_in(list(hands.values()), [stacks[seat] for seat in hands], **options)
    chips, money = [0.0] * len(stacks), [0.0] * len(stacks)
    for payouts, chance in result.outcomes.items():
        paid = dict(zip(hands, payouts, strict=True))
        after = [paid.get(seat, stack) for seat, stack in enumerate(stacks)]
        for seat, value in enumerate(prize_money(stacks, after, prizes)):
            chips[seat] += chance * after[seat]
            money[seat] += chance * value
    return chips, money


def main():
    stacks, hero, hand = [1000, 5000, 3000, 1000], 2, "JhJd"
    others = {0: "22+, A2+, KT+", 1: "77+, AJ+"}
    for action, hands, folded in (("call", others | {hero: hand}, []), ("fold", others, [hand])):
        chips, money = all_in_value(hands, stacks, folded=folded, trials=500_000, seed=1)
        print(f"{action}: {chips[hero]:,.0f} chips, worth {money[hero]:.1f}% of the prizes")


if __name__ == "__main__":
    main()
