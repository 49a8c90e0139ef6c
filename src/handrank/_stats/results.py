"""What one hand adds to the statistics: each player's result, and in what money."""

from typing import NamedTuple

from handrank.table import Hand
from handrank.table._interface import Money, currency_symbol, lineup_of, room_rake

from .all_in import all_in_shares
from .per_hand import cash_outs, stats_without_cash_outs

# Each has a count of chances beside it.
RATES = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "four_bet", "limp", "steal", "squeeze"),
    *("cbet", "fold_to_cbet", "donk_bet", "check_raise"),
)
_FROM_THE_HAND = (
    *(name + ending for name in RATES for ending in ("", "_chances")),
    *("saw_flop", "went_to_showdown", "won_at_showdown"),
)
COUNTS = (*_FROM_THE_HAND, "postflop_bets", "postflop_calls", "all_ins")
TOURNAMENT_CHIPS = "tournament chips"
_ADJUSTED_PLACES = 6


class Result(NamedTuple):
    """What one hand adds to one player's totals."""

    player: str
    position: str
    unit: str
    big_blind: Money
    net: Money
    adjusted: Money
    rake: Money
    counts: tuple[int, ...]
    """In the order of ``COUNTS``."""


def unit_of(hand: Hand) -> str:
    """The kind of money that a hand is played in. Amounts add up only within one kind."""
    if hand.is_tournament():
        return TOURNAMENT_CHIPS
    return hand.currency or currency_symbol(hand.extras) or "chips"


def big_blind(hand: Hand) -> Money:
    """The big blind, straddles aside. Where there is none, as in stud, the smallest bet."""
    least = hand.min_bet or hand.small_bet or 1
    posted = [hand.blinds_or_straddles[seat] for seat in lineup_of(hand).blinds[:2]]
    return least if least in posted or len(posted) < 2 else max(posted)


def results_of(hand: Hand) -> list[Result]:
    """Each player's result. Raises ``ActionError`` for a hand that is not complete."""
    hand = hand.finish()
    rows, sold, shares = stats_without_cash_outs(hand), cash_outs(hand), all_in_shares(hand) or {}
    paid_out = hand.state.pot - room_rake(hand)
    money, blind = unit_of(hand), big_blind(hand)
    found = []
    for seat, row in rows.items():
        adjusted = net = row.net + sold.get(seat, 0)
        # Whoever cashed out took no chance on the cards.
        gambled = seat in shares and seat not in sold
        if gambled:
            adjusted = round(shares[seat] * paid_out, _ADJUSTED_PLACES) - row.invested
        counts = (
            *(getattr(row, name) for name in _FROM_THE_HAND),
            *(sum(row.bets[1:] + row.raises[1:]), sum(row.calls[1:]), int(gambled)),
        )
        found.append(
            Result(row.player, row.position, money, blind, net, adjusted, row.rake, counts)
        )
    return found
