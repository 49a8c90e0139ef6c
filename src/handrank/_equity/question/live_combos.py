"""Removes the combos that a situation's known cards block."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from math import comb
from typing import TYPE_CHECKING

from handrank._cards import Game, game_named
from handrank._equity.deals import LEAST_RELATIVE_WEIGHT, PLAYER_LIMIT, Deal
from handrank._errors import ArgumentError, DealError
from handrank._ranges import Range, Weights, mask_of, store_of
from handrank._ranges.store import ComboStore

from .flops_to_come import possible_flops, with_ranges_to_judge
from .situation import Situation, seat_name
from .suits import NO_TWINS, Twins, twins_in_both

if TYPE_CHECKING:
    from handrank._ranges import Condition

# A wider range is listed for no search or estimate. Every four-card range is listed.
_MAX_COMBOS_LISTED = 300_000


@dataclass
class LiveCombos:
    """A situation that has been checked, with each player's combos that remain possible.

    Folded ranges follow the players. The known cards of folded hands have become dead cards.
    """

    situation: Situation
    board_size: int
    combos: list[Weights | ComboStore] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    """How many random cards each player gets besides a combo."""
    taken: int = 0
    """The cards that are certainly held, on the board, dead, or not in the deck."""
    flops: ComboStore | None = None
    """The flops that may come, if there is any condition on the flop."""

    @property
    def is_plain(self) -> bool:
        """Whether there is one board and no folded range, so that any engine may serve."""
        return not self.situation.folded and self.situation.second_board is None

    @property
    def to_come(self) -> int:
        return self.board_size - len(self.situation.board)

    @property
    def ranged_players(self) -> list[int]:
        return [player for player, combos in enumerate(self.combos) if len(combos) > 1]

    @property
    def conditions(self) -> dict[int, Condition]:
        """What the ranges must meet on the flop, by seat. Known hands have narrowed ``flops``."""
        conditions = self.situation.conditions
        return {s: met for s, met in enumerate(conditions) if met and len(self.combos[s]) > 1}

    @property
    def drawn(self) -> dict[int, ComboStore]:
        """What is drawn from a set: the ranges by seat, and then any flops, as one more seat."""
        sets = enumerate([*self.combos, self.flops])
        return {
            seat: hands
            for seat, hands in sets
            if isinstance(hands, ComboStore) and (len(hands) > 1 or hands is self.flops)
        }

    @property
    def wide(self) -> dict[int, ComboStore]:
        """The ranges that are too wide to list for a search or an estimate, by player."""
        return {
            player: combos
            for player, combos in enumerate(self.combos)
            if isinstance(combos, ComboStore) and len(combos) > _MAX_COMBOS_LISTED
        }

    def heaviest(self, seat: int) -> float:
        combos = self.combos[seat]
        return combos.heaviest if isinstance(combos, ComboStore) else max(combos.values())

    def relative_weights(self, seat: int) -> Weights:
        """Scale weights as the engines do, so that their products neither overflow nor vanish."""
        heaviest, combos = self.heaviest(seat), self.combos[seat].items()
        return {hand: max(weight / heaviest, LEAST_RELATIVE_WEIGHT) for hand, weight in combos}

    def twin_suits(self) -> Twins:
        """Return the suits that may be exchanged without changing the question."""
        twins = NO_TWINS if self.wide else self.deal().twin_suits()
        if self.flops is None:
            return twins
        return twins_in_both(twins, self.deal_of(self.flops).twin_suits())

    def count_hands(self, player: int) -> int:
        """Count a player's whole hands, with a part-hand completed in every way."""
        return len(self.combos[player]) * comb(52 - self.taken.bit_count(), self.unknown[player])

    def deal(self, combos: Sequence[Weights | ComboStore] = ()) -> Deal:
        """List the combos for an engine, or else those that are given in their place."""
        situation = self.situation
        holdings = list(zip(combos or self.combos, self.unknown, strict=True))
        rules = game_named(situation.game)
        gone = situation.dead + situation.only_on_second_board
        return Deal(rules, holdings, situation.board, gone, self.board_size)

    def deal_in_outline(self) -> Deal:
        """Return a deal with only two combos of each range, for an engine that draws its own."""
        return self.deal([dict.fromkeys(islice(combos, 2), 1.0) for combos in self.combos])

    def deal_of(self, hands: ComboStore, unknown: int = 0) -> Deal:
        """Return a deal of one seat on this board."""
        rules, board = game_named(self.situation.game), self.situation.board
        return Deal(rules, [(hands, unknown)], board, (), self.board_size)

    def deal_of_whole_combos(self) -> Deal:
        deal = self.deal()
        deal.spell_out_holdem_hands()
        return deal


def unblocked_combos(situation: Situation, board_size: int | None) -> LiveCombos:
    """Return what the known cards leave each player. Raise if they leave a player nothing."""
    rules = game_named(situation.game)
    if situation.conditions:
        situation = with_ranges_to_judge(situation)
    live = LiveCombos(situation, situation.board_size if board_size is None else board_size)
    live.taken = _known_cards(situation)
    if not live.is_plain:
        _check_cards_for_the_rest(live, rules)
        live.situation = situation = _with_folded_cards_dead(situation)
    live.taken |= (1 << rules.lowest_id) - 1

    for holding in situation.holdings:
        if isinstance(holding, Range):
            live.combos.append({})  # Listed below, once every known card is taken.
            live.unknown.append(situation.hole_size - store_of(holding).hand_size)
        else:
            live.combos.append({mask_of(holding): 1.0})
            live.unknown.append(situation.hole_size - len(holding))
    for _ in situation.folded:
        live.combos.append({})
        live.unknown.append(0)
    _remove_blocked_combos(live)
    if situation.flops is not None or any(situation.conditions):
        live.flops = possible_flops(live)
    return live


def _check_cards_for_the_rest(live: LiveCombos, rules: Game) -> None:
    """Check that the deck also covers the folded hands and the second board."""
    asked = live.situation
    needed = len(asked.holdings) * asked.hole_size + live.board_size
    for held in asked.folded:
        # In stud, a hand that folds gets no more cards.
        so_far = store_of(held).hand_size if isinstance(held, Range) else len(held)
        needed += asked.hole_size if rules.board_cards else so_far
    if asked.second_board is not None:
        needed += live.board_size - len(asked.second_board) + len(asked.only_on_second_board)
    if needed > (left := 52 - rules.lowest_id - len(asked.dead)):
        extras = ["the folded hands"] * bool(asked.folded)
        extras += ["the second board"] * (asked.second_board is not None)
        raise DealError(
            f"with {' and '.join(extras)}, the deal needs {needed} cards, but only {left} are live"
        )


def _with_folded_cards_dead(asked: Situation) -> Situation:
    """Keep only the folded ranges. A folded card that is dealt at random changes no chance."""
    ranges = tuple(held for held in asked.folded if isinstance(held, Range))
    if (seats := len(asked.holdings) + len(ranges)) > PLAYER_LIMIT:
        raise ArgumentError(
            f"players and folded ranges may number {PLAYER_LIMIT} together, not {seats}"
        )
    known = (card for held in asked.folded if not isinstance(held, Range) for card in held)
    stay = [*(True for _ in asked.holdings), *(isinstance(held, Range) for held in asked.folded)]
    return replace(
        asked,
        dead=(*asked.dead, *known),
        folded=ranges,
        conditions=tuple(compress(asked.conditions, stay)),
        unconditioned=tuple(compress(asked.unconditioned, stay)),
    )


def _known_cards(asked: Situation) -> int:
    places = asked.board, asked.dead, asked.only_on_second_board, *asked.holdings, *asked.folded
    return sum(mask_of(cards) for cards in places if not isinstance(cards, Range))


def _remove_blocked_combos(live: LiveCombos) -> None:
    """List each range's unblocked combos. One that comes down to one combo blocks the others."""
    players = len(live.situation.holdings)
    holdings = enumerate(live.situation.holdings + live.situation.folded)
    ranges = [(player, hands) for player, hands in holdings if isinstance(hands, Range)]
    checked_against = None
    while checked_against != live.taken:
        checked_against = live.taken
        for player, hands in ranges:
            if len(live.combos[player]) == 1:  # Settled: its own cards are taken.
                continue
            combos = store_of(hands).without(live.taken)
            live.combos[player] = combos
            if not combos:
                raise DealError(
                    f"{seat_name(player, players)}: every combo of {hands!r} is "
                    "blocked by the board, the dead cards or another hand, or is not in the deck"
                )
            if len(combos) == 1:
                live.taken |= next(iter(combos))
