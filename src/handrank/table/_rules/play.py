"""The working state of a hand.

Its fields are immutable values, so a copy costs one small dict.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TypeVar

from .money import Money
from .positions import clockwise_after
from .setup import Setup, Table
from .variants import BLIND_BEFORE_ANTE, SHORT_BLIND_IS_THE_BET, Street


class Phase(StrEnum):
    WAITING = "waiting"
    DEALING = "dealing"
    DRAWING = "drawing"
    BETTING = "betting"
    SHOWDOWN = "showdown"
    COMPLETE = "complete"


# Looking a member up on its class is several times slower than using these.
WAITING, DEALING, DRAWING, BETTING, SHOWDOWN, COMPLETE = Phase
Item = TypeVar("Item")


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy of a tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


class Play:
    """Where a hand stands. It starts with the forced bets posted, and ``perform`` moves it on."""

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
    # The last bet of this round that counted as a whole one, under the half-bet rule.
    full_bet: Money = 0
    doubled = False
    bring_in_due = False
    any_opener = False
    first_to_show = 0
    # A player whose check would change nothing is skipped, but some records have it.
    spare_check: int | None = None
    # What the pots paid before a late show or muck changed it.
    first_award: tuple[Money, ...] | None = None

    def __init__(self, hand: Table) -> None:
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
        for_antes = stacks
        if BLIND_BEFORE_ANTE in setup.house_rules:
            owing = zip(stacks, hand.blinds_or_straddles, strict=True)
            for_antes = [max(0, stack - max(blind, -blind)) for stack, blind in owing]
        antes = {seat: min(for_antes[seat], hand.antes[seat]) for seat in setup.order}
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
        # What short blinds could not post.
        self.unposted: Money = sum([hand.blinds_or_straddles[s] - bets[s] for s in setup.blinds])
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

    @property
    def invested(self) -> tuple[Money, ...]:
        """What each player has put in, less anything returned uncalled."""
        return tuple(map(sum, zip(self.matched, self.dead, self.bets, strict=True)))

    @property
    def whole_stacks(self) -> tuple[Money, ...]:
        """Each stack with its winnings, and with the chips that a cap keeps out of play."""
        parts = zip(self.stacks, self.setup.out_of_play, self.winnings, strict=True)
        return tuple([behind + spare + won for behind, spare, won in parts])

    def stack_of(self, seat: int) -> Money:
        return self.stacks[seat]

    def bet_of(self, seat: int) -> Money:
        return self.bets[seat]

    def forget_cards(self) -> None:
        # Only a dealer needs the discards, and a view cannot deal.
        self.holes, self.seen, self.just_discarded = ((),) * len(self.holes), 0, 0

    def live_after(self, seat: int) -> tuple[int, ...]:
        return clockwise_after(seat, sorted(self.live))

    def give_up(self, seat: int) -> None:
        self.live = tuple([other for other in self.live if other != seat])
        self.gave_up += (seat,)
