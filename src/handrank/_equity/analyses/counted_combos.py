"""Each combo's exact equity, by whichever engine can give it in time."""

from array import array
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import exp, inf
from operator import attrgetter

from handrank._cards import game_named
from handrank._equity.engines.exact import HandTally, OmahaHands, OmahaSweep
from handrank._errors import DealError
from handrank._support import Progress, part_of

from ..calculator import solve
from ..engines import (
    MAX_HANDS_TO_SWEEP,
    CombosAgainstTwo,
    bulk_engine,
    combo_engine,
    is_too_wide_to_plan,
    log_total_weight,
    nanoseconds_to_weigh,
    plan_to_count,
    run_job,
)
from ..question import NO_DEAL_MEETS, LiveCombos
from ..settings import Settings
from .combo_result import ComboEquity, from_columns, from_rows
from .own_hands import OwnHands, holding, listed_hands

# Reading a question and choosing its engine.
_QUESTION_NANOSECONDS = 1e5


def count_combos(
    live: LiveCombos, nanoseconds: float, settings: Settings, progress: Progress
) -> ComboEquity | None:
    """Answer for the first player on one board, or give None if that would take longer."""
    rules, players = game_named(live.situation.game), len(live.combos)
    if not live.is_plain or live.flops is not None:
        count = _each_alone
    elif rules.two_must_play and players == 2:
        count = _omaha
    elif rules.hole_cards == 2 and players <= (3 if live.to_come <= 2 else 2):
        count = _two_cards
    else:
        count = _each_alone
    return count(live, nanoseconds, settings, progress)


def _two_cards(
    live: LiveCombos, nanoseconds: float, settings: Settings, progress: Progress
) -> ComboEquity | None:
    deal = live.deal_of_whole_combos()
    heads_up = deal.players == 2
    job = combo_engine(live, deal) if heads_up else CombosAgainstTwo(live)
    if job.nanoseconds > nanoseconds:
        return None
    tally = run_job(job, settings.workers, progress)
    columns = tally.columns(deal)
    if heads_up:
        return ComboEquity(tally.overall(deal).figures()[0][0], columns)
    return from_columns(columns)


def _omaha(
    live: LiveCombos, nanoseconds: float, settings: Settings, progress: Progress
) -> ComboEquity | None:
    asked = live.situation
    if live.count_hands(0) > MAX_HANDS_TO_SWEEP or (asked.hole_size > 4 and not asked.board):
        return _each_alone(live, nanoseconds, settings, progress)
    jobs: list[_HandsInTurn | OmahaSweep] = [_HandsInTurn(live)] if asked.board else []
    if live.count_hands(1) <= MAX_HANDS_TO_SWEEP:
        jobs.append(OmahaSweep(live.deal(), None, by_hand=True))
    job = min(jobs, key=attrgetter("nanoseconds"))
    if job.nanoseconds > nanoseconds:
        return _each_alone(live, nanoseconds, settings, progress)
    return ComboEquity(*job.hands.figures(run_job(job, settings.workers, progress)))


def _each_alone(
    live: LiveCombos, nanoseconds: float, settings: Settings, progress: Progress
) -> ComboEquity | None:
    """Ask each hand's question by itself."""
    if (weights := listed_hands(live)) is None:
        return None
    groups = OwnHands(live, weights).groups
    allowed = nanoseconds / len(groups) - _QUESTION_NANOSECONDS
    questions = {}
    for hand in groups:
        with suppress(DealError):
            questions[hand] = holding(live, hand)
            if _nanoseconds_to_count(questions[hand]) > allowed:
                return None
    exactly, figures = replace(settings, method="exact"), {}
    for number, (hand, question) in enumerate(questions.items()):
        with suppress(DealError):
            equity = solve(question, exactly, part_of(progress, number, len(questions))).equity[0]
            figures[hand] = equity, log_total_weight(question, 0, inf)
    if not figures:
        raise DealError(NO_DEAL_MEETS)
    likeliest = max(faced for _, faced in figures.values())
    return from_rows(
        [
            (each, equity, weights[each] * exp(faced - likeliest), 0.0)
            for hand, (equity, faced) in figures.items()
            for each in groups[hand]
        ]
    )


def _nanoseconds_to_count(live: LiveCombos) -> float:
    if is_too_wide_to_plan(live):
        return inf
    return plan_to_count(live).nanoseconds + nanoseconds_to_weigh(live)


class _HandsInTurn:
    """A job whose every step sets one hand against one part of the other range."""

    def __init__(self, live: LiveCombos) -> None:
        asked, count = live.situation, live.count_hands(0)
        sizes = asked.hole_size, len(asked.board), len(asked.dead)
        self.engine = bulk_engine(game_named(asked.game), 1, *sizes, asked.holdings[1], 0)
        self.size, self.nanoseconds = count * self.engine.parts, count * self.engine.nanoseconds
        self.live, self.shared = live, bytes(card.id for card in asked.board + asked.dead)

    @cached_property
    def hands(self) -> OmahaHands:
        own, opposing = self.live.combos
        # An opposing range may be too wide to list, and rules out no card.
        known = opposing if len(opposing) == 1 else {0: 1.0}
        return OmahaHands(replace(self.live, combos=[own, known]).deal(), 0)

    def run(self, start: int, stop: int) -> HandTally:
        tally = HandTally(start // self.engine.parts, array("d"))
        for step in range(start, stop):
            hand, part = divmod(step, self.engine.parts)
            sums = self.engine.sums(self.hands.ids(hand) + self.shared, part)
            faced, _, _, pots = memoryview(sums).cast("d")
            tally.add(HandTally(hand, array("d", (faced, pots))))
        return tally
