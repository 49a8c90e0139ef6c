"""Statistics of hands: counts, all-in adjustment, totals and the database."""

from .all_in import CardsAtMoment, cards_at_moment, equities
from .database import Database
from .fingerprint import fingerprints_to_keep
from .groups import Scope, clock_time
from .memory import packed, recalled_summary, remembered_summary, unpacked
from .opening import open_database
from .results import COUNTS, Result, unit_of
from .seen import SeenHands, nothing_seen
from .storing import StoredHand, stored_hand
from .summary import HandSummary, summary_of
from .totals import Account, GroupTotals, Ledger, PlayerTotals

__all__ = [
    "COUNTS",
    "Account",
    "CardsAtMoment",
    "Database",
    "GroupTotals",
    "HandSummary",
    "Ledger",
    "PlayerTotals",
    "Result",
    "Scope",
    "SeenHands",
    "StoredHand",
    "cards_at_moment",
    "clock_time",
    "equities",
    "fingerprints_to_keep",
    "nothing_seen",
    "open_database",
    "packed",
    "recalled_summary",
    "remembered_summary",
    "stored_hand",
    "summary_of",
    "unit_of",
    "unpacked",
]
