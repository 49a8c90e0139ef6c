"""What a unit of each engine's work costs, in nanoseconds on one core.

An engine counts its work, and ``nanoseconds_for`` prices it. The estimates choose among the engines
and size the chunks of a job. They never come from a clock, so every machine chooses alike.
``benchmarks/prices.py`` prints them beside the actual times.
"""

PRICES: dict[str, dict[str, float]] = {
    "every_deal": {"deals": 30, "looked_up_hands": 15, "other_hands": 45},
    "rank_walk": {
        "joins": 5,
        "lookups": 3,
        "flush_steps": 2.5,
        "listings": 300,
        "omaha_walks": 1_500,
        "omaha_boards": 80,
        "omaha_pairs": 4,
        "paid_hands": 100,
    },
    "preflop": {
        "matchups": 8,
        "whole_walks": 120_000,
        "dead_card_walks": 35_000,
        "category_walks": 130_000,
        "category_matchups": 25,
    },
    "sweep": {"run_outs": 500, "combos": 18, "flop_boards": 150, "flop_combos": 5},
    "three_sweep": {"run_outs": 1_500, "combos": 190, "combos_around_a_hand": 20},
    "pot_sweep": {
        "run_outs": 600,
        "combos": 30,
        "runs": 25,
        "deals": 1.2,
        "hands_on_two_boards": 90,
        "pairs_of_run_outs": 0.8,
    },
    "rows": {
        "rows": 20,
        "hands": 3,
        "omaha_hands": 50,
        "walks": 1_000_000,
        "run_outs": 50,
        "rank_pairs": 3,
        "bins": 1,
        "split_combos": 50,
        "split_run_outs": 400,
    },
    "omaha_sweep": {
        "listed_hands": 100,
        "run_outs": 10_000,
        "high_hands_of_4": 15,
        "high_hands_of_5": 60,
        "high_hands_of_6": 200,
        "split_hands_of_4": 45,
        "split_hands_of_5": 200,
        "split_hands_of_6": 600,
    },
    "bit_rows": {
        "set_ups": 20_000,
        "row_bytes": 2_000,
        "prefixes": 120,
        "hands": 1,
        "bytes_of_hands": 0.02,
        "range_hands": 2,
        "bytes_of_range_hands": 0.04,
        "weighted_hands": 5,
        "bytes_of_weighted_hands": 0.1,
    },
    "flop_by_flop": {
        "flops": 120_000,
        "flops_of_known_hands": 12_000,
        "judged_hands": 25,
        "weighed_flops": 8_000,
        "weighed_deals": 3,
    },
    "sampler": {
        # To choose between counting and sampling. Hands are counted as if the deals were
        # independent, so an even spread lowers their price.
        "hands": 1.5,
        "omaha_hands": 15,
        "redrawn_omaha_hands": 3,
        # To bound a run.
        "partial_deals": 8,
        "fits": 1.5,
        "short_list_tries": 0.35,
        "long_list_tries": 0.7,
        "long_list_deals": 30,
        "deck_tries": 35,
        "judged_flops": 40,
        "omaha_flops": 1_800,
        "judged_tries": 18,
        "drawn_cards": 2.5,
        "pairs_of_redrawn_cards": 0.1,
        "dealt_cards": 0.4,
        "ranked_hands": 1.2,
        "ranked_omaha_pairs": 0.5,
        "paid_hands": 3,
    },
}


def nanoseconds_for(engine: str, **counts: float) -> float:
    """Return the estimated time of an engine's work, given how many there are of each unit."""
    prices, total = PRICES[engine], 0.0
    for unit, count in counts.items():
        total += prices[unit] * count
    return total
