"""Tunes the stream that deals a question's ranges, by short runs from fixed seeds.

The tuning bears on the speed and on how alike neighbouring deals are, never on their frequencies.
"""

from itertools import count
from math import ceil, comb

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
_MIN_SURVIVAL, _LIST_FITS_WANTED, _DECK_FITS_WANTED = 0.2, 3, 1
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


class _NeedsBalancingError(Exception):
    pass


class StreamPlan:
    """The stream for a question, the players that it deals, and the estimated time of a deal."""

    def __init__(self, live: LiveCombos) -> None:
        self.live = live
        # The narrowest ranges have the least choice, so they go first.
        self.players = sorted(live.ranged_players, key=lambda player: len(live.combos[player]))
        are_few = sum(map(len, live.combos)) <= _FEW_HANDS
        self._most_crowding = _CROWDING_OF_FEW_HANDS if are_few else _CROWDING
        try:
            self._tune(None)
        except _NeedsBalancingError:
            self._tune(balancing_discounts([_live_store(live, player) for player in self.players]))

    def redraws(self) -> list[Redraw]:
        """Return the offers that change each player's hand, or none if they could not pay."""
        live, lists = self.live, dict(zip(self.players, self._lists, strict=True))
        wide = [player for player in lists if len(live.combos[player]) > MAX_NARROW_COMBOS]
        is_even = all(lists[player].slots and lists[player].store.uniform_weight for player in wide)
        if wide and (self._is_balanced or not is_even or self._least_fits < _MIN_FITS_TO_REDRAW):
            return []
        deal = live.deal_in_outline(wide)
        return [
            Redraw.of_wide_range(lists[player], player, live.taken)
            if player in wide
            else Redraw.of_narrow_range(deal, player)
            for player in lists
        ]

    def _tune(self, discounts: list[float] | None) -> None:
        """Make the stream, settle each turn, and measure the result."""
        self._is_balanced = discounts is not None
        self._lists = _hand_lists(self.live, self.players, discounts)
        self.stream = HandStream(self._lists, self.live.taken)
        self.nanoseconds, self._least_fits, self._crowding, survival = 0.0, 1.0, 1.0, 1.0
        cards = deck = 52 - self.live.taken.bit_count()
        is_independent = not self._is_balanced
        for turn, hands in enumerate(self._lists):
            size = hands.store.hand_size
            fits, filled = self._probe(turn)
            self._least_fits = min(self._least_fits, fits)
            # The share of tries that would fit, if the ranges favoured no cards.
            live_hands = len(self.live.combos[self.players[turn]])
            tried_hands = len(hands.store) if hands.slots else comb(cards, size)
            random_fits = live_hands * comb(cards, size) / comb(deck, size) / tried_hands
            self._crowding *= random_fits / fits
            self._balance_if(self._crowding > self._most_crowding or filled < fits * _LIGHT)
            tries, chance = 1, 1.0
            is_cheap = 0 < hands.slots <= _MAX_SHORT_LIST and survival * filled >= _MIN_SURVIVAL
            if not (is_independent and (is_cheap or (hands.slots and not turn))):
                wanted = _LIST_FITS_WANTED if hands.slots else _DECK_FITS_WANTED
                tries = min(ceil(max(wanted / fits, 1 / filled)), _most_tries(hands))
                chance, is_independent = min(1 / (tries * filled), 1.0), False
            self.stream.set_turn(turn, tries, chance)
            children = tries * filled * chance
            self.nanoseconds += _turn_nanoseconds(hands, 1, tries, tries * fits)
            self.nanoseconds, survival = self.nanoseconds / children, survival * children
            cards -= size
        if not is_independent:
            self._survey()
        self.nanoseconds += nanoseconds_for("sampler", drawn_cards=deck - cards)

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
            spent += deals * (self.nanoseconds + _turn_nanoseconds(hands, 1, tries, 0))
            self._balance_if(made > _FITS_TO_SEE * _most_tries(hands))
            if spent > _MAX_PROBING_NANOSECONDS:
                break
            tries = min(tries * _GROWTH_OF_TRIES, _most_tries(hands))
        self._balance_if(not fits)
        if not fits:
            raise DealError(
                "the ranges need the same cards: a long search found no way to deal them all"
            )
        return fits / made, filled / made

    def _survey(self) -> None:
        """Space the stream by the size of its families, and price a deal by the work seen."""
        if self._is_balanced:
            self.stream.full_correction = self.stream.mean_correction(_SURVEYED_CORRECTIONS)
        deals, squares, spent = 0, 0, 0.0
        for seed in count():
            more_deals, more_squares, work = self.stream.survey(_FAMILIES_PER_ROUND, seed)
            deals, squares = deals + more_deals, squares + more_squares
            spent += sum(map(_turn_nanoseconds, self._lists, *zip(*work, strict=True)))
            family = squares / deals
            self._balance_if(family > _LARGE_FAMILY)
            self.stream.spacing = 1 + ceil(_FAMILIES_PER_SPACING * max(family - 1, 0.1))
            # A rare start could lead to as many times the usual deals as the ranges are crowded.
            least = 0 if self._is_balanced else _FAMILIES_PER_SPACING * self._crowding
            if deals >= max(_SURVEYED_SPACINGS * self.stream.spacing, least):
                break
        self.nanoseconds = spent / deals


def _most_tries(hands: HandList) -> int:
    return min(_MAX_TRIES, 4 * hands.slots or _MAX_TRIES)


def _turn_nanoseconds(hands: HandList, deals: float, tries: float, fits: float) -> float:
    prices = PRICES["sampler"]
    each_deal, each_try = prices["partial_deals"], prices["short_list_tries"]
    if not 0 < hands.slots <= _MAX_SHORT_LIST:
        each_deal = prices["long_list_deals"]
        each_try = prices["long_list_tries" if hands.slots else "deck_tries"]
    return deals * each_deal + tries * each_try + fits * prices["fits"]


def _live_store(live: LiveCombos, player: int) -> ComboStore:
    store = live.combos[player]
    assert isinstance(store, ComboStore)
    return store


def _hand_lists(
    live: LiveCombos, players: list[int], discounts: list[float] | None
) -> list[HandList]:
    """Prepare each player's hands. Players with equal ranges share one list."""
    lists: list[HandList] = []
    # Balanced lists have more slots than hands, and are not kept.
    room = _MAX_LISTED_IN_ALL * (1.8 if discounts else 1)
    # The last turns take the most tries, so they have the first claim on the room.
    for turn, player in reversed(list(enumerate(players))):
        store, whole = _live_store(live, player), _holding(live, player)
        if lists and store == live.combos[players[turn + 1]]:
            lists.append(lists[-1])
            continue
        most = _MAX_LISTED // 2 if turn < _EASY_TURNS and not discounts else _MAX_LISTED
        listed = len(store) <= min(most, room)
        is_kept = store.total_weight() >= _MIN_LIVE_SHARE * store_of(whole).total_weight()
        if listed and is_kept and discounts is None:
            lists.append(prepared_from(whole, HandList))
        else:
            lists.append(HandList(store, listed, discounts))
        room -= lists[-1].slots
    return lists[::-1]


def _holding(live: LiveCombos, player: int) -> Range:
    hands = (*live.situation.holdings, *live.situation.folded)[player]
    assert isinstance(hands, Range)
    return hands
