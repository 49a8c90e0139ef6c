"""Checks that a situation can be dealt, and removes the combos that cannot."""

from dataclasses import dataclass, field

from handrank._core import Game, game_named
from handrank._core.equity import Deal, can_be_dealt
from handrank._core.ranges import ComboStore
from handrank._errors import DealError, DuplicateCardError
from handrank._ranges import Range, Weights, mask_of, store_of

from .situation import Situation

_SEARCH_STEPS = 40_000_000
# A wider range is sampled from its bits. Every four-card range is listed.
_MAX_COMBOS_LISTED = 300_000
# How many of a wider range's combos are tried, to see that the players can all be dealt.
_COMBOS_TRIED = 20_000


@dataclass
class LiveCombos:
    """A situation that has been checked, with each player's combos that remain possible."""

    situation: Situation
    board_size: int
    combos: list[Weights | ComboStore] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    """How many random cards each player gets besides a combo."""
    taken: int = 0
    """The cards that are certainly held, on the board, dead, or not in the deck."""

    @property
    def ranged_players(self) -> list[int]:
        return [player for player, combos in enumerate(self.combos) if len(combos) > 1]

    @property
    def wide(self) -> dict[int, ComboStore]:
        """The ranges that are too wide to list for sampling, by player."""
        return {
            player: combos
            for player, combos in enumerate(self.combos)
            if isinstance(combos, ComboStore) and len(combos) > _MAX_COMBOS_LISTED
        }

    def deal(self, *, thinned: bool = False) -> Deal:
        """List the combos for an engine; if ``thinned``, only some of each wide range's."""
        situation = self.situation
        holdings = list(zip(self.combos, self.unknown, strict=True))
        if thinned:
            for player, combos in self.wide.items():
                holdings[player] = combos.thinned(_COMBOS_TRIED), 0
        rules = game_named(situation.game)
        return Deal(rules, holdings, situation.board, situation.dead, self.board_size)

    def deal_of_whole_combos(self) -> Deal:
        deal = self.deal()
        deal.spell_out_holdem_hands()
        return deal


def find_live_combos(situation: Situation, board_size: int | None = None) -> LiveCombos:
    """Return what each player can still hold. Raise, naming the cause, if no deal is possible."""
    rules = game_named(situation.game)
    live = LiveCombos(situation, situation.board_size if board_size is None else board_size)
    live.taken = _known_cards(situation)
    check_enough_cards(
        rules, len(situation.holdings), situation.hole_size, live.board_size, len(situation.dead)
    )
    live.taken |= (1 << rules.lowest_id) - 1

    for holding in situation.holdings:
        if isinstance(holding, Range):
            live.combos.append({})  # Listed below, once every known card is taken.
            live.unknown.append(situation.hole_size - store_of(holding).hand_size)
        else:
            live.combos.append({mask_of(holding): 1.0})
            live.unknown.append(situation.hole_size - len(holding))
    _remove_blocked_combos(live)
    if len(live.ranged_players) > 1:
        _check_that_ranges_fit(live)
    return live


def check_enough_cards(rules: Game, players: int, hole: int, board: int, dead: int) -> None:
    needed, live = players * hole + board, 52 - rules.lowest_id - dead
    if needed > live:
        raise DealError(
            f"the deal needs {needed} cards, but only {live} are live: "
            f"enough for {max((live - board) // hole, 0)} players of {rules.name}"
        )


def _known_cards(situation: Situation) -> int:
    places = [("the board", situation.board), ("the dead cards", situation.dead)]
    for number, holding in enumerate(situation.holdings, start=1):
        if not isinstance(holding, Range):
            places.append((f"player {number}'s hand", holding))
    taken = 0
    for place, cards in places:
        for card in cards:
            if taken >> card.id & 1:
                first = next(other for other, held in places if card in held)
                raise DuplicateCardError(f"{card} appears twice: in {first} and in {place}")
            taken |= 1 << card.id
    return taken


def _remove_blocked_combos(live: LiveCombos) -> None:
    """List each range's unblocked combos. One that comes down to one combo blocks the others."""
    holdings = enumerate(live.situation.holdings)
    ranges = [(player, hands) for player, hands in holdings if isinstance(hands, Range)]
    checked_against = None
    while checked_against != live.taken:
        checked_against = live.taken
        for player, hands in ranges:
            if len(live.combos[player]) == 1:  # Settled: its own cards are taken.
                continue
            store = store_of(hands)
            combos = store.listed(live.taken) if store.hand_size == 2 else store.without(live.taken)
            live.combos[player] = combos
            if not combos:
                raise DealError(
                    f"player {player + 1}: every combo of {hands!r} is "
                    "blocked by the board, the dead cards or another hand, or is not in the deck"
                )
            if len(combos) == 1:
                live.taken |= next(iter(combos))


def _narrow_wide_ranges(live: LiveCombos) -> None:
    """Block, in each wide range, the cards that another always holds, to help the search."""
    for player in live.wide:
        for other, combos in enumerate(live.combos):
            own = live.combos[player]
            if other != player and isinstance(combos, ComboStore) and isinstance(own, ComboStore):
                # If nothing is left, the search says so.
                narrowed = own.without(combos.common_cards())
                live.combos[player] = narrowed if len(narrowed) > 1 else own


def _check_that_ranges_fit(live: LiveCombos) -> None:
    _narrow_wide_ranges(live)
    deal, players = live.deal(thinned=True), live.ranged_players
    fits = can_be_dealt(deal, players, _SEARCH_STEPS)
    if fits:
        return
    for player in list(players):
        others = [other for other in players if other != player]
        if can_be_dealt(deal, others, _SEARCH_STEPS // 20) is False:
            players, fits = others, False
    who = f"the ranges of players {', '.join(str(player + 1) for player in players)}"
    if fits is False and not live.wide.keys() & players:
        raise DealError(f"{who} need the same cards, so they cannot all be dealt")
    raise DealError(f"{who} need the same cards: a long search found no way to deal them all")
