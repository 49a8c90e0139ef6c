"""Each combo's equity from sampled deals of the others, which all the combos share."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import comb, fsum

from handrank._cards import game_named
from handrank._errors import DealError
from handrank._support import Progress, part_of

from ..calculator import solve
from ..engines import MAX_HANDS_ON_DEALS, ChunkSums, HandsOnDeals, SamplingPlan
from ..question import LiveCombos
from ..settings import Settings
from .combo_result import ComboEquity, from_rows
from .own_hands import OwnHands, dealt_hands, holding, listed_hands, to_come

# Enough chunks to measure an error among them, before any hand may stop.
_FIRST_CHUNKS = 48
_MIN_CHUNK_DEALS, _MAX_CHUNK_DEALS = 256, 1024
# A hand that plays a smaller share of the deals than this may be asked as its own question.
_MIN_SHARE_PLAYED = 0.03
# A sample of hands shrinks, but no further than this, once they play a smaller share than this.
_MIN_HANDS, _SHARE_FOR_A_FULL_SAMPLE = 200, 0.2
_DEALS_FOR_CHANCES = 200_000
# The chance given to a hand that can be held, but that no sample held.
_NEGLIGIBLE = 1e-300


def sample_combos(
    live: LiveCombos,
    stderr: float,
    settings: Settings,
    progress: Progress,
    chances: Mapping[int, float] | None = None,
) -> ComboEquity:
    """Answer for the first player on one board; only for the hands in ``chances``, if given."""
    seed = settings.seed or 0
    weights = None if chances else listed_hands(live)
    hands = chances or weights or dealt_hands(live, seed, _sample_size(live))
    own = OwnHands(live, hands)
    shared = _SharedDeals(own, stderr, seed)
    figures = shared.play(settings, part_of(progress, 0, 2))
    blockers = [hand for hand in own.groups if hand not in figures]
    for number, hand in enumerate(blockers):
        with suppress(DealError):
            alone = replace(settings, method="sample", seed=seed ^ hand)
            answer = solve(holding(live, hand), alone, Progress(None))
            figures[hand] = answer.equity[0], answer.stderr[0]
        progress.report(0.5 + 0.5 * number / len(blockers))
    leaders = {each: hand for hand in figures for each in own.groups[hand]}
    if weights:
        hands = {each: weights[each] * shared.share_played(hand) for each, hand in leaders.items()}
        if rare := {
            each: shared.played(hand) for each, hand in leaders.items() if hand in blockers
        }:
            hands = _with_rare_hands(live, seed, hands, rare)
    rows = [
        (each, figures[hand][0], max(hands[each], _NEGLIGIBLE), figures[hand][1])
        for each, hand in leaders.items()
    ]
    return replace(from_rows(rows, exact=False), _omits_hands=not (chances or weights))


def _sample_size(live: LiveCombos) -> int:
    """Choose how many hands stand for a wide range. At a full table, each needs far more deals."""
    if 0 in live.conditions:  # So does each that must wait for a flop that it hits.
        return _MIN_HANDS
    asked = live.situation
    size = asked.hole_size - to_come(live)
    deck = 52 - game_named(asked.game).lowest_id - len(asked.board) - len(asked.dead)
    left = max(deck - len(live.combos) * asked.hole_size - live.to_come, 0) + size
    fullness = min(comb(left, size) / comb(deck, size) / _SHARE_FOR_A_FULL_SAMPLE, 1)
    return max(int(fullness * MAX_HANDS_ON_DEALS), _MIN_HANDS)


def _with_rare_hands(
    live: LiveCombos, seed: int, weights: Mapping[int, float], played: Mapping[int, float]
) -> dict[int, float]:
    """Turn weights into chances, where some hands ``played`` too few deals to be weighed by them.

    Such a hand takes its share of deals of the whole question, if more of those hold it.
    """
    dealt = dealt_hands(live, seed, _DEALS_FOR_CHANCES, stride=1)
    shares = {hand: dealt[hand] / dealt.total() for hand in played if dealt[hand] > played[hand]}
    rest = {hand: weight for hand, weight in weights.items() if hand not in shares}
    scale = max(1 - fsum(shares.values()), 0) / (fsum(rest.values()) or 1)
    return shares | {hand: weight * scale for hand, weight in rest.items()}


class _SharedDeals:
    """Plays the hands in rounds of chunks. Each hand leaves once its error is small enough."""

    def __init__(self, own: OwnHands, stderr: float, seed: int) -> None:
        self.own, self.stderr, self.seed = own, stderr, seed
        self.plan, self.sums = SamplingPlan(own.others), ChunkSums()
        self.numbers = {hand: number for number, hand in enumerate(own.groups)}
        self.chunks = dict.fromkeys(own.groups, 0)
        self.size = _MAX_CHUNK_DEALS if stderr < 0.0015 else _MIN_CHUNK_DEALS

    def play(self, settings: Settings, progress: Progress) -> dict[int, tuple[float, float]]:
        """Return the equity and error of each hand, but for those that block nearly every deal."""
        figures, playing, start, stop = {}, list(self.numbers), 0, _FIRST_CHUNKS
        while playing:
            self._play_round(playing, start, stop, settings, progress)
            # Where n hands play under 1 / n of the deals, their own questions need fewer deals.
            errors, least = {}, min(_MIN_SHARE_PLAYED, 1 / len(playing)) * stop * self.size
            for hand in playing:
                self.chunks[hand] = stop
                equity, error, played = self.sums.figures(self.numbers[hand], stop)
                if error <= self.stderr:
                    figures[hand] = equity, error
                elif played >= least:
                    errors[hand] = error
            playing = list(errors)
            # Go most of the way to where the middle hand should finish.
            ratio = sorted(errors.values())[len(errors) // 2] / self.stderr if errors else 1
            progress.report(1 / max(ratio, 1) ** 2 * (1 - len(playing) / len(self.numbers)))
            start, stop = stop, int(stop * min(max(0.8 * ratio**2, 1.15), 4))
        return figures

    def _play_round(
        self, playing: list[int], start: int, stop: int, settings: Settings, progress: Progress
    ) -> None:
        live, asked = self.own.others, self.own.others.situation
        engine = HandsOnDeals(
            game_named(asked.game),
            [hand ^ self.own.common for hand in playing],
            self.own.common,
            asked.hole_size,
            live.board_size,
            len(asked.holdings) - 1,
            len(live.combos),
            self.own.condition.steps if self.own.condition else (),
        )
        numbers = [self.numbers[hand] for hand in playing]

        def play_chunk(chunk: int) -> bytearray:
            deals = self.plan.deals(self.seed, start + chunk, self.size)
            return engine.play(memoryview(deals).cast("Q"))

        def collect(played: bytearray) -> bool:
            self.sums.add(numbers, played)
            progress.report(0)
            return True

        settings.workers.run(play_chunk, stop - start, collect)

    def played(self, hand: int) -> float:
        return self.sums.figures(self.numbers[hand], self.chunks[hand])[2]

    def share_played(self, hand: int) -> float:
        return self.played(hand) / (self.chunks[hand] * self.size)
