"""The working state of a hand. Its fields are immutable values, so a copy costs one small dict."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from ._chips import chips_for
from ._money import Money
from ._positions import blind_seats, clockwise_after, inferred_button
from ._variants import SHORT_BLIND_IS_THE_BET, VARIANTS, Street

if TYPE_CHECKING:
    from ._hand import Hand

WAITING, DEALING, DRAWING, BETTING, SHOWDOWN, COMPLETE = (
    *("waiting", "dealing", "drawing", "betting", "showdown", "complete"),
)
Item = TypeVar("Item")


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Setup:
    """What stays the same all through a hand. It never holds the seed."""

    def __init__(self, hand: Hand) -> None:
        self.variant = VARIANTS[hand.variant]
        self.names, self.house_rules = hand.players, hand.house_rules
        self.labels = [name or f"p{seat}" for seat, name in enumerate(hand.players, start=1)]
        self.min_bet: Money = hand.min_bet or 0
        self.small_bet: Money = hand.small_bet or 0
        self.big_bet: Money = hand.big_bet or 0
        self.bring_in: Money = hand.bring_in or 0
        self.rake, self.rake_percentage, self.rake_cap = (
            hand.rake,
            hand.rake_percentage,
            hand.rake_cap,
        )
        self.run_outs, blinds = hand.run_outs, hand.blinds_or_straddles
        active = [seat for seat, inactive in enumerate(hand.inactive) if not inactive]
        self.button = inferred_button(active, blinds) if hand.button is None else hand.button
        self.order = clockwise_after(self.button, active)
        self.blinds = blind_seats(self.order, blinds)
        self.largest_blind = max([blinds[seat] for seat in self.blinds], default=0)
        last = [seat for seat in self.blinds if blinds[seat] == self.largest_blind]
        self.last_blind = last[-1] if last else self.button
        in_play = [self.min_bet, self.small_bet, self.big_bet, self.bring_in, *hand.stakes, *blinds]
        for seat in active:
            in_play += hand.starting_stacks[seat], hand.antes[seat]
        self.chips = chips_for(hand.chip, in_play)
        cap = hand.betting_cap
        # In a capped game, chips beyond the cap are out of play.
        self.out_of_play = tuple(
            [0 if cap is None else max(0, s - cap) for s in hand.starting_stacks]
        )

    def name(self, seat: int) -> str:
        return f"p{seat + 1} ({self.names[seat]})" if self.names[seat] else f"p{seat + 1}"


class Play:
    phase = WAITING
    street_index = 0
    # Who is to act, in turn.
    pending: tuple[int, ...] = ()
    # Who folded or mucked, earliest first.
    gave_up: tuple[int, ...] = ()
    folded: tuple[int, ...] = ()
    last_stamp: int | None = None

    # Cards are ids, or UNKNOWN.
    boards: tuple[tuple[int, ...], ...] = ((),)
    board_owed = 0
    seen = 0
    dealt = 0
    # Once no more betting can happen: the street and board that each run-out starts from.
    closed_at: tuple[int, tuple[int, ...]] | None = None
    just_discarded = 0

    increment: Money = 0
    raises = 0
    doubled = False
    bring_in_due = False
    any_opener = False
    first_to_show = 0
    # A player whose check would change nothing is skipped, but some records have it.
    spare_check: int | None = None
    # What the pots paid before a late show or muck changed it.
    first_award: tuple[Money, ...] | None = None

    def __init__(self, hand: Hand) -> None:
        self.setup = setup = Setup(hand)
        count = len(hand.players)
        self.live = setup.order
        self.holes: tuple[tuple[int, ...], ...] = ((),) * count
        self.up_cards: tuple[tuple[int, ...], ...] = self.holes
        self.shown: tuple[tuple[int, ...], ...] = self.holes
        self.owed = (0,) * count
        # The bet that each player last acted on, this round.
        self.acted_on: tuple[Money | None, ...] = (None,) * count
        self.winnings: tuple[Money, ...] = (0,) * count
        self.rake: Money = 0

        cap = hand.betting_cap
        stacks: list[Money] = [
            stack if cap is None else min(stack, cap) for stack in hand.starting_stacks
        ]
        matched: list[Money] = [0] * count
        dead: list[Money] = [0] * count
        bets: list[Money] = [0] * count
        antes = {seat: min(stacks[seat], hand.antes[seat]) for seat in setup.order}
        for seat in setup.order if len(setup.order) > 1 else ():
            # A trimmed ante is like a bet: what nobody matches is not taken.
            ante = (
                min(antes[seat], sorted(antes.values())[-2]) if hand.ante_trimming else antes[seat]
            )
            blind = hand.blinds_or_straddles[seat]
            bets[seat] = min(stacks[seat] - ante, max(blind, -blind))
            dead[seat] = min(stacks[seat] - ante - bets[seat], hand.dead_blinds[seat])
            stacks[seat] -= ante + bets[seat] + dead[seat]
            (matched if hand.ante_trimming else dead)[seat] += ante
        self.stacks, self.bets = tuple(stacks), tuple(bets)
        # Money from earlier rounds: what others must match to win, and what goes to the main pot.
        self.matched, self.dead = tuple(matched), tuple(dead)
        self.current_bet: Money = max(bets, default=0)
        if SHORT_BLIND_IS_THE_BET not in setup.house_rules:
            self.current_bet = max(self.current_bet, setup.largest_blind)

    def copy(self) -> Play:
        twin = object.__new__(Play)
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def street(self) -> Street:
        return self.setup.variant.streets[self.street_index]

    @property
    def pot(self) -> Money:
        return sum(self.matched) + sum(self.dead) + sum(self.bets)

    def live_after(self, seat: int) -> tuple[int, ...]:
        return clockwise_after(seat, sorted(self.live))

    def give_up(self, seat: int) -> None:
        self.live = tuple([other for other in self.live if other != seat])
        self.gave_up += (seat,)
