"""Chooses the engine for every equity question, and holds the figures behind each choice.

A choice depends on the question alone, never on a clock, so that an answer repeats exactly. Times
are rough nanoseconds on one core. An engine's ``nanoseconds`` come from the table in ``prices``.
"""

from __future__ import annotations

from math import sqrt
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, TypeAlias

from handrank._cards import Card, Game, game_named
from handrank._equity.deals import Deal, Pots
from handrank._equity.engines.exact import (
    EveryDeal,
    OmahaHandVRange,
    OmahaSweep,
    PotSweep,
    Preflop,
    PreflopCategories,
    RankWalk,
    Sweep,
    ThreeSweep,
    TwoBoards,
)
from handrank._equity.engines.sampled import MAX_NARROW_COMBOS
from handrank._ranges import Range, Weights, cards_of, mask_of, store_of
from handrank._ranges.store import ComboStore

from ..question import LiveCombos
from .prices import nanoseconds_for

if TYPE_CHECKING:
    from handrank._equity.engines.bulk import RowsVHands, RowsVRange

Method: TypeAlias = Literal["auto", "exact", "sample"]
ComboEngine: TypeAlias = Preflop | Sweep
ExactEngine: TypeAlias = (
    ComboEngine
    | EveryDeal
    | OmahaHandVRange
    | OmahaSweep
    | PreflopCategories
    | RankWalk
    | ThreeSweep
)
PotEngine: TypeAlias = EveryDeal | PotSweep | RankWalk | TwoBoards
BulkEngine: TypeAlias = "OmahaHandVRange | RowsVHands | RowsVRange"
Opponent: TypeAlias = Weights | Range | tuple[Card, ...]
"""What bulk rows face: two-card combos, an Omaha range, or the known part of an Omaha hand."""

# The method "auto" counts every deal if that takes no longer than this, and otherwise samples.
MAX_AUTO_EXACT_NANOSECONDS = 1e9
# Given stderr or trials, it counts only if that is this short, or at most this many times as slow.
ALWAYS_EXACT_NANOSECONDS, MAX_EXACT_SLOWDOWN = 1e6, 10
# The error at which sampling stops by default, and how much longer a count may take than that.
DEFAULT_STDERR, MAX_DEFAULT_SLOWDOWN = 1e-4, 2
# By default, sampling also stops after this much work.
DEFAULT_NANOSECONDS = 1e9
# PotSweep ranks every combo anew in each chunk, which would outlast a chunk with more than these.
MAX_COMBOS_FOR_POT_SWEEP = 15_000
# The Omaha sweep takes 80 bytes for each hand of either player.
MAX_HANDS_TO_SWEEP = 2_000_000
# A job under this is done sooner than a second engine could be set up to compare with it.
MIN_NANOSECONDS_TO_COMPARE = 1e5
# Against fewer Omaha combos than this, dealing each is quicker than comparing every two cards.
MIN_COMBOS_FOR_BIT_ROWS = 16
# A chunk repays a thread, and is far under the tenth of a second that Ctrl-C may take.
CHUNK_NANOSECONDS = 4e6
# The most work that a bulk question sends to an executor in one task.
MAX_TASK_NANOSECONDS = 5e8
# A job that would take longer than this is refused.
MAX_HOURS, MAX_HOURS_ON_AN_EXECUTOR = 24, 24_000
# No share of a pot varies more than a coin's toss.
MAX_VARIANCE = 0.25


def is_far_slower_than_sampling(
    nanoseconds: float, live: LiveCombos, trials: int | None, stderr: float | None
) -> bool:
    """Say whether an exact job of this length is far more work than ``trials`` or ``stderr`` asks.

    With neither, only two Omaha ranges on a flop give up an exact answer to save time.
    """
    if trials is not None:
        stderr = max(stderr or 0, sqrt(MAX_VARIANCE / trials))
    if stderr is not None:
        sampling = MAX_EXACT_SLOWDOWN * sampling_nanoseconds(live, stderr)
    elif _is_heads_up_omaha(live) and live.to_come == 2 and min(map(live.count_hands, (0, 1))) > 1:
        sampling = MAX_DEFAULT_SLOWDOWN * sampling_nanoseconds(live, DEFAULT_STDERR)
    else:
        return False
    return nanoseconds > max(ALWAYS_EXACT_NANOSECONDS, sampling)


def sampling_nanoseconds(live: LiveCombos, stderr: float) -> float:
    """Estimate the time to sample until every error is down to ``stderr``."""
    kind = "hands"
    if game_named(live.situation.game).two_must_play:
        redrawn = max(map(len, live.combos)) <= MAX_NARROW_COMBOS
        kind = "redrawn_omaha_hands" if redrawn else "omaha_hands"
    return nanoseconds_for("sampler", **{kind: len(live.combos) * MAX_VARIANCE / stderr**2})


def exact_engine(
    live: LiveCombos, category_by_rank: bytes | None
) -> tuple[ExactEngine, Deal | None]:
    """Return the quickest engine that counts every deal, and the deal, if it needs one.

    Given ``category_by_rank``, the engine counts the categories, and need not count winners.
    """
    if by_bit_rows := _one_hand_v_range(live, category_by_rank):
        return by_bit_rows, None
    two_cards = live.situation.hole_size == 2
    deal = live.deal_of_whole_combos() if two_cards else live.deal()
    engines: list[ExactEngine] = [(RankWalk if two_cards else EveryDeal)(deal, category_by_rank)]
    if deal.game.two_must_play and deal.to_come and not any(live.unknown):
        engines.append(RankWalk(deal, category_by_rank))
    if two_cards and engines[0].nanoseconds > MIN_NANOSECONDS_TO_COMPARE:
        if deal.players == 2 and category_by_rank is None:
            engines.append(combo_engine(live, deal))
        elif deal.players == 2 and deal.to_come == 5 and category_by_rank is not None:
            engines.append(PreflopCategories(deal, category_by_rank))
        elif deal.players == 3 and deal.to_come <= 2:
            sweep = ThreeSweep(deal, category_by_rank)
            engines += [sweep] if sweep.precise else []
    if engines[0].nanoseconds > MIN_NANOSECONDS_TO_COMPARE and suits_omaha_sweep(live):
        engines.append(OmahaSweep(deal, category_by_rank))
    return min(engines, key=attrgetter("nanoseconds")), deal


def _one_hand_v_range(live: LiveCombos, category_by_rank: bytes | None) -> OmahaHandVRange | None:
    """Return the engine of bit rows, if a whole Omaha hand meets many others from the flop on."""
    asked = live.situation
    if not _is_heads_up_omaha(live) or not asked.board:
        return None
    for seat, other in (0, 1), (1, 0):
        is_whole = len(live.combos[seat]) == 1 and not live.unknown[seat]
        if is_whole and (live.unknown[other] or len(live.combos[other]) >= MIN_COMBOS_FOR_BIT_ROWS):
            (hand,) = live.combos[seat]
            row = bytes(card.id for card in (*cards_of(hand), *asked.board, *asked.dead))
            sizes = asked.hole_size, len(asked.board), len(asked.dead), live.to_come
            opponent = _hands_and_known(asked.holdings[other])
            # As in every engine, the heaviest combo that is not blocked weighs 1.
            rules, unit = game_named(asked.game), live.heaviest(other)
            return OmahaHandVRange(rules, *sizes, *opponent, row, seat, category_by_rank, unit)
    return None


def _hands_and_known(opponent: Range | tuple[Card, ...]) -> tuple[ComboStore | None, int]:
    return (store_of(opponent), 0) if isinstance(opponent, Range) else (None, mask_of(opponent))


def _is_heads_up_omaha(live: LiveCombos) -> bool:
    asked = live.situation
    return len(asked.holdings) == 2 and game_named(asked.game).two_must_play and live.is_plain


def pot_engine(live: LiveCombos, category_by_rank: bytes | None, pots: Pots) -> PotEngine:
    """Return the quickest engine that pays the pots on every deal."""
    asked, deal = live.situation, live.deal()
    two_cards, whole = asked.hole_size == 2, not any(live.unknown)
    all_known = whole and live.is_plain and not live.ranged_players
    if all_known and two_cards and category_by_rank is None:
        return RankWalk(deal, None, pots)
    engines: list[PotEngine] = [EveryDeal(deal, category_by_rank, pots)]
    if whole or two_cards:
        listed = deal if whole else live.deal_of_whole_combos()
        if asked.second_board is None:
            if sum(map(len, live.combos)) <= MAX_COMBOS_FOR_POT_SWEEP:
                engines.append(PotSweep(listed, category_by_rank, pots))
        elif max(deal.to_come, live.board_size - len(asked.second_board)) <= 2:
            engines.append(TwoBoards(listed, category_by_rank, pots))
    return min(engines, key=attrgetter("nanoseconds"))


def suits_omaha_sweep(live: LiveCombos) -> bool:
    """Say whether two players of Omaha have few enough hands to list."""
    return _is_heads_up_omaha(live) and max(map(live.count_hands, (0, 1))) <= MAX_HANDS_TO_SWEEP


def combo_engine(live: LiveCombos, deal: Deal) -> ComboEngine:
    """Return an engine for two players that also gives each combo's figures."""
    situation = live.situation
    if deal.to_come < 5:
        return Sweep(deal)
    if not situation.dead and situation.game == "holdem":
        return Preflop(deal)
    walk, sweep = Preflop(deal), Sweep(deal)
    return walk if walk.nanoseconds < sweep.nanoseconds else sweep


def bulk_engine(
    rules: Game, hands: int, hole: int, board: int, dead: int, against: Opponent | None, bins: int
) -> BulkEngine:
    """Return the engine for rows of known hands, or for rows that each face the same range."""
    from handrank._equity.engines.bulk import RowsVHands, RowsVRange

    if against is None:
        return RowsVHands(rules, hands, hole, board, dead)
    if isinstance(against, Range | tuple):
        to_come = rules.board_cards - board
        return OmahaHandVRange(rules, hole, board, dead, to_come, *_hands_and_known(against))
    deal = Deal(rules, [(against, 0)], (), (), rules.board_cards)
    return RowsVRange(deal, board, dead, bins)
