"""Tunes the stream that deals a question's ranges, by short runs from fixed seeds.

The tuning bears on the speed and on how alike neighbouring deals are, never on their frequencies.
"""

from itertools import count
from math import ceil, comb
from typing import TypeAlias

from handrank._cards import game_named
from handrank._equity.engines.sampled import (
    MAX_NARROW_COMBOS,
    HandList,
    HandStream,
    Redraw,
    balancing_discounts,
)
from handrank._errors import DealError
from handrank._ranges import Range, prepared_from, store_of
from handrank._ranges.store import ComboStore

from ..question import LiveCombos
from .prices import PRICES, nanoseconds_for

# A wider range is dealt from the deck, as are the last ones when the lists would hold too many.
_MAX_LISTED, _MAX_LISTED_IN_ALL = 2_200_000, 7_000_000
# In the first turns most hands fit, so the deck is little slower, and a list must be half as long.
_EASY_TURNS = 2
# A longer list does not stay in the processor's cache.
_MAX_SHORT_LIST = 60_000
# A range's own list serves if the known cards leave it this share of its weight.
_MIN_LIVE_SHARE = 0.6
# Each hand gets one try until fewer deals than this survive. Then about this many tries fit.
_MIN_SURVIVAL, _CHEAP_FITS_WANTED, _DEAR_FITS_WANTED = 0.2, 3, 1
_FIRST_TRIES, _GROWTH_OF_TRIES, _MAX_TRIES = 4, 8, 1 << 15
# A probe gives this many partial deals their tries. Probing goes on until it has seen enough fits.
_PROBED_DEALS, _FITS_TO_SEE = 24, 32
_MAX_PROBING_NANOSECONDS = 5e8
# Without balancing, the deals that matter might be too rare for a short run to meet. It is done if
# only light hands fit, if families are large, or if the ranges fit together this many times less
# often than random hands. That bar is far lower for a few hands, which are cheap to balance.
_LIGHT, _LARGE_FAMILY = 1 / 8, 16
_CROWDING, _CROWDING_OF_FEW_HANDS, _FEW_HANDS = 2000, 5, 5000
_FAMILIES_PER_ROUND, _SURVEYED_SPACINGS, _SURVEYED_CORRECTIONS = 32, 20, 300
_FAMILIES_PER_SPACING = 2
# Wide ranges are not prepared for redrawing if fewer tries than this fit.
_MIN_FITS_TO_REDRAW = 0.1

_Prices: TypeAlias = tuple[float, float, float]
"""What one turn takes for each partial deal, each try and each fit."""


class _NeedsBalancingError(Exception):
    pass


class StreamPlan:
    """The stream for a question, the seats that it deals, and the estimated time of a deal."""

    def __init__(self, live: LiveCombos) -> None:
        self.live, self._conditions = live, live.conditions
        drawn = live.drawn
        # The narrowest have the least choice, so they go first. But a condition needs the flop.
        self.seats = sorted(drawn, key=lambda seat: len(drawn[seat]))
        if self._conditions:
            self.seats.sort(
                key=lambda seat: (seat < len(live.combos), seat not in self._conditions)
            )
        self._stores = [drawn[seat] for seat in self.seats]
        are_few = sum(map(len, live.combos)) <= _FEW_HANDS
        self._most_crowding = _CROWDING_OF_FEW_HANDS if are_few else _CROWDING
        try:
            self._tune(None)
        except _NeedsBalancingError:
            self._tune(balancing_discounts(self._stores))

    def redraws(self) -> list[Redraw]:
        """Return the offers that change each seat's cards, or none if they could not pay."""
        live, turns = self.live, list(zip(self.seats, self._stores, self._lists, strict=True))
        wide = [hands for _, store, hands in turns if len(store) > MAX_NARROW_COMBOS]
        is_even = not self._is_balanced and all(h.slots and h.store.uniform_weight for h in wide)
        if self._conditions or (wide and not (is_even and self._least_fits >= _MIN_FITS_TO_REDRAW)):
            return []
        unknown = [*live.unknown, 0]
        return [
            Redraw.of_wide_range(hands, seat, live.taken)
            if len(store) > MAX_NARROW_COMBOS
            else Redraw.of_narrow_range(live.deal_of(store, unknown[seat]), seat)
            for seat, store, hands in turns
        ]

    def total_weight(self, deals: int, seed: int) -> float:
        """Estimate the summed weight of all deals, in which each seat's heaviest hand weighs 1."""
        weight = self.stream.deals_per_start(deals, seed) * self.stream.full_correction
        for store, hands, share in zip(self._stores, self._lists, self._shares, strict=True):
            unit = 1 if self._is_balanced else hands.full_mass
            weight *= unit / share * hands.store.heaviest / store.heaviest
        return weight

    def _tune(self, discounts: list[float] | None) -> None:
        """Make the stream, settle each turn, and measure the result."""
        self._is_balanced = discounts is not None
        self._lists = _hand_lists(self.live, self.seats, self._stores, discounts)
        self.stream = HandStream(self._lists, self.live.taken)
        self._prices = list(map(self._prices_of, self.seats, self._lists))
        self._shares: list[float] = []  # by turn, how often a full slot that is free goes on
        self.nanoseconds, self._least_fits, self._crowding, survival = 0.0, 1.0, 1.0, 1.0
        cards = deck = 52 - self.live.taken.bit_count()
        is_independent = not self._is_balanced
        for turn, (seat, hands) in enumerate(zip(self.seats, self._lists, strict=True)):
            size, condition = hands.store.hand_size, self._conditions.get(seat)
            if condition:
                self.stream.set_condition(turn, game_named(condition.game), condition.steps)
            fits, filled = self._probe(turn)
            self._least_fits = min(self._least_fits, fits)
            free = comb(cards, size)
            if not condition:
                free_in_range = len(self._stores[turn]) * free / comb(deck, size)
                self._crowding *= free_in_range / (len(hands.store) if hands.slots else free) / fits
            self._balance_if(self._crowding > self._most_crowding or filled < fits * _LIGHT)
            tries, chance = 1, 1.0
            is_cheap = 0 < hands.slots <= _MAX_SHORT_LIST and survival * filled >= _MIN_SURVIVAL
            if condition or not (is_independent and (is_cheap or (hands.slots and not turn))):
                wanted = _CHEAP_FITS_WANTED if hands.slots and not condition else _DEAR_FITS_WANTED
                tries = min(ceil(max(wanted / fits, 1 / filled)), _most_tries(hands))
                chance, is_independent = min(1 / (tries * filled), 1.0), False
            self.stream.set_turn(turn, tries, chance)
            self._shares.append(tries * chance / (hands.slots or free))
            children = tries * filled * chance
            self.nanoseconds += _priced(self._prices[turn], 1, tries, tries * fits)
            self.nanoseconds, survival = self.nanoseconds / children, survival * children
            cards -= size
        if not is_independent:
            self._survey()
        self.nanoseconds += nanoseconds_for("sampler", drawn_cards=deck - cards)

    def _prices_of(self, seat: int, hands: HandList) -> _Prices:
        prices = PRICES["sampler"]
        each_deal, each_try = prices["partial_deals"], prices["short_list_tries"]
        if not 0 < hands.slots <= _MAX_SHORT_LIST:
            each_deal = prices["long_list_deals"]
            each_try = prices["long_list_tries" if hands.slots else "deck_tries"]
        if seat in self._conditions:
            each_deal += prices["judged_flops" if hands.store.hand_size == 2 else "omaha_flops"]
            each_try += prices["judged_tries"]
        return each_deal, each_try, prices["fits"]

    def _balance_if(self, is_needed: bool) -> None:
        if is_needed and not self._is_balanced:
            raise _NeedsBalancingError

    def _probe(self, turn: int) -> tuple[float, float]:
        """Return the share of this turn's tries that fit, and the slots that a try fills."""
        hands = self._lists[turn]
        tries = min(_FIRST_TRIES, _most_tries(hands))
        made, fits, filled, spent = 0, 0, 0.0, 0.0
        for seed in count():
            self.stream.set_turn(turn, tries, 1 / tries)
            deals = _PROBED_DEALS * (seed + 1)
            found = self.stream.probe(turn, deals * tries, seed)
            made, fits, filled = made + found[0], fits + found[1], filled + found[2]
            if fits >= _FITS_TO_SEE:
                break
            spent += deals * (self.nanoseconds + _priced(self._prices[turn], 1, tries, 0))
            self._balance_if(made > _FITS_TO_SEE * _most_tries(hands) and not self._conditions)
            if spent > _MAX_PROBING_NANOSECONDS:
                break
            tries = min(tries * _GROWTH_OF_TRIES, _most_tries(hands))
        self._balance_if(not fits)
        if not fits:
            what = "deal them all" if self.live.flops is None else "meet all the conditions"
            raise DealError(f"the ranges need the same cards: a long search found no way to {what}")
        return fits / made, filled / made

    def _survey(self) -> None:
        """Space the stream by the size of its families, and price a deal by the work seen."""
        if self._is_balanced:
            self.stream.full_correction = self.stream.mean_correction(_SURVEYED_CORRECTIONS)
        deals, squares, spent = 0, 0, 0.0
        for seed in count():
            more_deals, more_squares, work = self.stream.survey(_FAMILIES_PER_ROUND, seed)
            deals, squares = deals + more_deals, squares + more_squares
            spent += sum(map(_priced, self._prices, *zip(*work, strict=True)))
            family = squares / deals
            self._balance_if(family > _LARGE_FAMILY and not self._conditions)
            self.stream.spacing = 1 + ceil(_FAMILIES_PER_SPACING * max(family - 1, 0.1))
            # A rare start could lead to as many times the usual deals as the ranges are crowded.
            least = 0 if self._is_balanced else _FAMILIES_PER_SPACING * self._crowding
            if deals >= max(_SURVEYED_SPACINGS * self.stream.spacing, least):
                break
        self.nanoseconds = spent / deals


def _most_tries(hands: HandList) -> int:
    return min(_MAX_TRIES, 4 * hands.slots or _MAX_TRIES)


def _priced(prices: _Prices, deals: float, tries: float, fits: float) -> float:
    return deals * prices[0] + tries * prices[1] + fits * prices[2]


def _hand_lists(
    live: LiveCombos, seats: list[int], stores: list[ComboStore], discounts: list[float] | None
) -> list[HandList]:
    """Prepare each seat's hands. Seats with equal ranges share one list."""
    holdings = [*live.situation.holdings, *live.situation.folded, None]
    lists: list[HandList] = []
    # Balanced lists have more slots than hands, and are not kept.
    room = _MAX_LISTED_IN_ALL * (1.8 if discounts else 1)
    # The last turns take the most tries, so they have the first claim on the room.
    for turn, store in reversed(list(enumerate(stores))):
        if lists and store == stores[turn + 1]:
            lists.append(lists[-1])
            continue
        most = _MAX_LISTED // 2 if turn < _EASY_TURNS and not discounts else _MAX_LISTED
        listed, whole = len(store) <= min(most, room), holdings[seats[turn]]
        if (
            listed
            and discounts is None
            and isinstance(whole, Range)
            and store.total_weight() >= _MIN_LIVE_SHARE * store_of(whole).total_weight()
        ):
            lists.append(prepared_from(whole, HandList))
        else:
            lists.append(HandList(store, listed, discounts))
        room -= lists[-1].slots
    return lists[::-1]
