"""What one hand adds to the statistics: each player's result, and in what money."""

from typing import NamedTuple

from handrank.table import Hand
from handrank.table._interface import (
    RATE_COUNTS,
    Decisions,
    Money,
    cash_outs,
    currency_symbol,
    lineup_of,
    rakes_paid,
    room_rake,
)

from .all_in import all_in_shares
from .tallies import result_rows

COUNTS = (
    *RATE_COUNTS,
    *("saw_flop", "went_to_showdown", "won_at_showdown"),
    *("postflop_bets", "postflop_calls", "all_ins"),
)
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
    lineup = lineup_of(hand)
    posted = [hand.blinds_or_straddles[seat] for seat in lineup.blinds[:2]]
    # With more players, these could be a big blind and a straddle after a dead small blind.
    if len(lineup.order) == len(posted) == 2 and least == posted[0] < posted[1]:
        return posted[1]
    if least in posted or len(posted) < 2:
        return least
    also_straddled = hand.min_bet and min(posted) < least <= max(posted) / 2
    return least if also_straddled else max(posted)


def results_of(hand: Hand) -> list[Result]:
    """Each player's result. Raises ``ActionError`` for a hand that is not complete."""
    hand = hand.finish()
    lineup, sold, shares = lineup_of(hand), cash_outs(hand), all_in_shares(hand) or {}
    decisions, won, invested = Decisions(hand, lineup), hand.winnings or (), hand.state.invested
    fair = {
        seat: round(share * (hand.state.pot - room_rake(hand)), _ADJUSTED_PLACES)
        for seat, share in shares.items()
        if seat not in sold  # Whoever cashed out took no chance on the cards.
    }
    seats, unit, blind = sorted(lineup.order), unit_of(hand), big_blind(hand)
    return result_rows(
        Result, decisions, lineup.names, seats, unit, blind, won, invested, rakes_paid(hand), fair
    )
