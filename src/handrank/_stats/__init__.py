"""Statistics of hands: counts, all-in adjustment, totals and the database."""

from .all_in import CardsAtMoment, cards_at_moment, equities
from .groups import GROUPINGS, check_grouping
from .opening import open_database
from .per_hand import cash_outs, player_stats, stats_without_cash_outs
from .results import Result, unit_of
from .seen import SeenHands, nothing_seen
from .summary import HandSummary, summary_of
from .totals import Account, GroupTotals, Ledger, PlayerTotals

__all__ = [
    "GROUPINGS",
    "Account",
    "CardsAtMoment",
    "GroupTotals",
    "HandSummary",
    "Ledger",
    "PlayerTotals",
    "Result",
    "SeenHands",
    "cards_at_moment",
    "cash_outs",
    "check_grouping",
    "equities",
    "nothing_seen",
    "open_database",
    "player_stats",
    "stats_without_cash_outs",
    "summary_of",
    "unit_of",
]
