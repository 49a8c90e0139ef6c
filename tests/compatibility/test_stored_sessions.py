"""Random sessions that each release played and stored, with what it read back from every format.

They stand for users' own: add to them, and never write them again.
"""

from pathlib import Path

import pytest

from support.stored_sessions import differences, records_in

STORED = Path(__file__).parents[1] / "stored"
RELEASES = ("0.2.0", "0.3.0", "0.4.0")
# Where rooms differ, or an amount is awkward, a change of rules is most likely to show.
AWKWARD = {
    *("pot with odd chips, 3 ways", "hi-lo pot with odd chips, 2 ways"),
    *("stud pot with odd chips, 2 ways", "short of big-blind ante", "short bring-in"),
    *("limit all-in of under half a bet", "raise over a short limit all-in"),
    *("4 bets before the flop, for more", "4 bets after the flop, for two"),
    *("pot raise over a short blind", "raise after a large dead blind", "straddle", "cash-out"),
    *("huge stacks and tiny bets", "unfinished view", "timeout", "rake", "2 run-outs"),
}


@pytest.mark.parametrize("release", RELEASES)
def test_every_hand_opens_with_the_result_that_it_had(release):
    records = records_in(STORED / f"sessions-{release}.jsonl.xz")
    assert {feature for record in records for feature in record["features"]} >= AWKWARD
    assert len({record["forms"]["json"]["reading"]["variant"] for record in records}) == 42
    changes = [
        (line, *change) for line, record in enumerate(records, 1) for change in differences(record)
    ]
    assert changes == []
