"""Chooses a compiled engine for a question, and runs it on threads or an executor."""

from .choice import (
    CHUNK_NANOSECONDS,
    MAX_AUTO_EXACT_NANOSECONDS,
    MAX_HANDS_TO_SWEEP,
    MAX_TASK_NANOSECONDS,
    BulkEngine,
    Method,
    Opponent,
    bulk_engine,
    combo_engine,
    is_far_slower_than_sampling,
)
from .combos_against_two import CombosAgainstTwo
from .exact_plan import ExactPlan, is_too_wide_to_plan
from .fitting import find_live_combos
from .flop_by_flop import FlopByFlop, plan_to_count
from .hands_on_deals import MAX_HANDS_ON_DEALS, ChunkSums, HandsOnDeals
from .jobs import run_job
from .pot_counts import MAX_OUTCOMES, PotCounts, Tiers
from .sampling_plan import MAX_TRIALS, SamplingPlan
from .total_weight import chance_of_conditions, log_total_weight, nanoseconds_to_weigh
from .workers import Workers

__all__ = [
    "CHUNK_NANOSECONDS",
    "MAX_AUTO_EXACT_NANOSECONDS",
    "MAX_HANDS_ON_DEALS",
    "MAX_HANDS_TO_SWEEP",
    "MAX_OUTCOMES",
    "MAX_TASK_NANOSECONDS",
    "MAX_TRIALS",
    "BulkEngine",
    "ChunkSums",
    "CombosAgainstTwo",
    "ExactPlan",
    "FlopByFlop",
    "HandsOnDeals",
    "Method",
    "Opponent",
    "PotCounts",
    "SamplingPlan",
    "Tiers",
    "Workers",
    "bulk_engine",
    "chance_of_conditions",
    "combo_engine",
    "find_live_combos",
    "is_far_slower_than_sampling",
    "is_too_wide_to_plan",
    "log_total_weight",
    "nanoseconds_to_weigh",
    "plan_to_count",
    "run_job",
]
