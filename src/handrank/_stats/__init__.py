"""Statistics of hands: counts, all-in adjustment, totals and the database."""

from .all_in import CardsAtMoment, cards_at_moment, equities
from .fingerprint import fingerprints
from .groups import check_grouping, clock_time
from .opening import open_database
from .per_hand import cash_outs, player_stats, stats_without_cash_outs
from .results import COUNTS, Result, results_of, unit_of
from .seen import SeenHands, nothing_seen
from .summary import HandSummary, labels_of, summary_of
from .totals import Account, GroupTotals, Ledger, PlayerTotals

__all__ = [
    "COUNTS",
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
    "clock_time",
    "equities",
    "fingerprints",
    "labels_of",
    "nothing_seen",
    "open_database",
    "player_stats",
    "results_of",
    "stats_without_cash_outs",
    "summary_of",
    "unit_of",
]
