"""Conditions, each combo's equity, and a short sample, in hold'em."""

from functools import partial

import numpy as np

import handrank as hr
from contest import Contest, Run, check

PLAIN = "the plain question"
RANGES = "77+,ATs+,KQs,AQo+", "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo", "22-JJ,A2s-AQs,T9s,98s,87s,AJo,KQo"
TRIALS, SHORT = 1_000_000, 2_000

sample = partial(hr.equity, method="sample", trials=TRIALS, seed=1, threads=1)


def _agree(one: hr.Equity, other: hr.Equity) -> bool:
    allowed = 5 * np.hypot(one.stderr, other.stderr)
    return bool((abs(np.subtract(one.equity, other.equity)) < allowed).all())


def _beside_the_plain_question(title: str, ours: Run, plain: Run) -> Contest:
    work = (max(ours().stderr) / max(plain().stderr)) ** 2
    return Contest(title, ours, {PLAIN: plain}, work={PLAIN: work})


def a_class_of_flops() -> Contest:
    players = [hr.Range(text) for text in RANGES]
    ours = partial(sample, players, flop="A**")
    # A flop has an ace if and only if it is not three lower cards.
    check(abs(ours().chance + sample(players, flop="[2-K][2-K][2-K]").chance - 1) < 0.01, "flop=")
    title = "Sampling three ranges on flops with an ace"
    return _beside_the_plain_question(title, ours, partial(sample, players))


def a_condition_on_a_hand() -> Contest:
    others = [hr.Range(text) for text in RANGES[1:]]
    ours = partial(sample, ["AsKs with flush", *others])
    check(_agree(ours(), sample(["AsKs", *others], flop="sss!QsJsTs")), "a flop of spades")
    title = "Sampling `AsKs with flush` v two ranges"
    return _beside_the_plain_question(title, ours, partial(sample, ["AsKs", *others]))


def each_combo() -> Contest:
    result = sample([hr.Range(text) for text in RANGES])
    combos = result.by_combo(1)
    mean = np.nansum(combos.combos * combos.chances)
    check(abs(mean - result.equity[1]) < 0.005, "by_combo")
    return Contest("`by_combo`: one of three ranges, to 0.002 a combo", partial(result.by_combo, 1))


def a_short_sample() -> Contest:
    rng = np.random.default_rng(1)
    players = [hr.Range(f"{width}%") * rng.random(1326) for width in (10, 15, 20, 30, 40)]
    ours = partial(sample, players, "Qs7h2d", trials=SHORT)
    check(_agree(ours(), ours(trials=TRIALS, seed=2)), "a long sample")
    return Contest(f"{SHORT:,} trials of five weighted ranges that are reused, flop", ours)


CONTESTS = [a_class_of_flops, a_condition_on_a_hand, each_combo, a_short_sample]
