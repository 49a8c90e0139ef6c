"""Decisions a second at 4,096 tables, policy included. Run this file to measure their memory."""

import random
import sys
from functools import partial

import numpy as np

from contest import Contest, check
from handrank.table import Hand, Tables
from play_peers import BIG_BLIND, BLINDS, CALL_BELOW, FOLD_BELOW, PEERS, SEATS, STACK, Peer

TABLES, STEPS, PEER_HANDS = 4096, 50, 100
RIVALS = ("pokers", "open-spiel")
TABLE = Hand(starting_stacks=(STACK,) * SEATS, blinds_or_straddles=BLINDS, min_bet=BIG_BLIND)


def _step(tables: Tables, rolls: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One step of the policy that the peers play."""
    legal = tables.legal
    folding, raising = (rolls < FOLD_BELOW) & legal[:, 0], (rolls >= CALL_BELOW) & legal[:, 2]
    actions = 1 + raising.view(np.int8) - folding.view(np.int8)
    return tables.step(actions, np.minimum(tables.max_raise, 2 * tables.min_raise))


def _our_steps(tables: Tables, rng: np.random.Generator, out: np.ndarray | None) -> None:
    for _ in range(STEPS):
        if out is not None:
            tables.observe(out)
        _step(tables, rng.random(len(tables), np.float32))


def _their_decisions(peer: Peer) -> list[int]:
    rng = random.Random(0)
    with peer.surroundings():
        return [peer.play(rng, seed)[1] for seed in range(PEER_HANDS)]


def _our_decisions() -> list[int]:
    """How long each hand lasts at one table with the peers' rolls. Its rewards are checked too."""
    tables, rng, lengths = Tables(TABLE, 1, seed=0), random.Random(0), [0]
    while len(lengths) <= PEER_HANDS:
        rewards, done = _step(tables, np.array([rng.random()]))
        lengths[-1] += 1
        if done[0]:
            check(tuple(rewards[0] + STACK) == tables.last_hand(0).finishing_stacks, "Tables")
            lengths.append(0)
    return lengths[:-1]


def _contest(title: str, target: float, *, observing: bool) -> Contest:
    lengths = _our_decisions()
    rivals = {name: partial(_their_decisions, PEERS[name]) for name in RIVALS}
    for name, run in rivals.items():
        check(run() == lengths, name)
    tables = Tables(TABLE, TABLES, seed=0, threads=1)
    out = tables.observe() if observing else None
    ours = partial(_our_steps, tables, np.random.default_rng(0), out)
    ours()  # New tables are all on the same street.
    work = dict.fromkeys(RIVALS, sum(lengths) / (TABLES * STEPS))
    return Contest(title, ours, rivals, dict.fromkeys(RIVALS, target), TABLES * STEPS, work)


def decisions() -> Contest:
    return _contest("A decision at 4,096 tables", 50, observing=False)


def decisions_with_observations() -> Contest:
    return _contest("A decision at 4,096 tables, with its observation", 20, observing=True)


def _resident_bytes() -> int:
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) * 1024


def print_memory() -> None:
    rng, many = np.random.default_rng(0), 16 * TABLES
    tables = Tables(TABLE, TABLES, seed=0, threads=1)
    _our_steps(tables, rng, None)
    before = _resident_bytes()
    for _ in range(-(-10_000_000 // (TABLES * STEPS))):
        _our_steps(tables, rng, None)
    after = _resident_bytes()
    print(f"Ten million decisions add {after - before:,} bytes (target: none).")
    crowd = Tables(TABLE, many, seed=0, threads=1)
    _our_steps(crowd, rng, None)
    print(f"A table takes {(_resident_bytes() - after) / many:,.0f} bytes (target: under 2,000).")


CONTESTS = [decisions, decisions_with_observations]

if __name__ == "__main__":
    print_memory() if sys.platform == "linux" else sys.exit("This reads Linux's /proc.")
