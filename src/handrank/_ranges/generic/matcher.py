"""Finds the hands of an expression. All the work is planned, and limited, before any is done."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import islice

from handrank._core import Game
from handrank._core.matching import HandSet
from handrank._core.ranges import ComboStore
from handrank._errors import RangeError

from ..combos import CLASS_COMBOS
from ..holdem import slice_of_classes
from ..omaha import Ordering, check_order_is_stored, slice_bits
from .parser import Filter, Layers, Node, Parser, Slice, Union
from .patterns import EXTEND_STEPS, SET_STEPS, Pattern, patterns_of
from .source import Source
from .terms import Term

MAX_STEPS = 500_000_000
_MAX_RANGE_CARDS = 6
_MAX_HINTED_LENGTH = 2_000
_MAX_ORDERING_LENGTH = 1_000_000  # Six cards have fewer classes than this.
_PLANNING_STEPS = 5_000
# Each further weight passes over every hand of the range.
_WEIGHT_COST, _SLICE_COST = 128, 64

Job = Callable[[], HandSet]


def read_generic(
    text: str, rules: Game, hand_size: int | None = None, ordering: Ordering | None = None
) -> ComboStore:
    """Return an expression's hands. In stud and draw games, the longest term sets their size."""
    planner = _Planner(text, rules, hand_size, ordering)
    size = planner.size
    if len(planner.jobs) == 1 and planner.jobs[0][0]:
        return ComboStore.from_bits(planner.jobs[0][1]().bits, size, planner.jobs[0][0])
    seen = HandSet(size)
    by_weight: dict[float, HandSet] = {}
    for weight, job in reversed(planner.jobs):  # The later weight stands.
        hands = job()
        hands.remove(seen)
        seen.add(hands)
        if weight:
            by_weight.setdefault(weight, hands).add(hands)
    stores = (ComboStore.from_bits(hands.bits, size, weight) for weight, hands in by_weight.items())
    return reduce(ComboStore.union, stores, ComboStore({}, size))


def generic_hint(text: str, rules: Game, hand_size: int | None = None) -> str:
    """Return what to add to an error about text that the generic syntax would read."""
    if len(text) > _MAX_HINTED_LENGTH:
        return ""
    try:
        _Planner(text, rules, hand_size, None)
    except RangeError:
        return ""
    return '. If this is ProPokerTools\' generic syntax, pass syntax="generic"'


class _Planner:
    def __init__(
        self, text: str, rules: Game, hand_size: int | None, ordering: Ordering | None
    ) -> None:
        self.source = Source("*" if text.strip().lower() == "random" else text)
        if self.source.text == "any":
            self.source.fail(0, "write * for any hand, or NyA for an ace and another rank")
        parser = Parser(self.source)
        if isinstance(ordering, Iterator):  # Each slice reads it.
            ordering = list(islice(ordering, _MAX_ORDERING_LENGTH))
        self.rules, self.ordering, self.steps = rules, ordering, 0
        self.deck = (1 << 52) - (1 << rules.lowest_id)
        longest = max((term.max_cards for term in parser.terms), default=1)
        self.size = hand_size or min(rules.hole_cards, 7 if rules.board_cards else longest)
        if self.size > _MAX_RANGE_CARDS:
            self.source.fail(0, f"a range describes at most {_MAX_RANGE_CARDS} cards")
        self.jobs = self._plan_layers(parser.layers)

    def _charge(self, steps: int, node: Node | None) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            at = node.at if isinstance(node, Term | Slice) else 0
            self.source.fail(at, "it is too much work: use fewer terms, variables or weights")

    def _plan_layers(self, layers: Layers) -> list[tuple[float, Job]]:
        weights = {weight for weight, _ in layers}
        self._charge((len(weights) - 1) * _WEIGHT_COST * SET_STEPS[self.size], None)
        return [(1.0 if weight is None else weight, self._plan(node)) for weight, node in layers]

    def _plan(self, node: Node) -> Job:
        self._charge(4 * SET_STEPS[self.size], node)
        if isinstance(node, Slice):
            self._check_slice(node)
            return partial(self._slice, node)
        if isinstance(node, Filter):
            required = [self._plan(part) for part in node.required]
            required = required or [self._plan_terms([Term(0, [()], [])])]
            return partial(_filtered, required, [self._plan(part) for part in node.excluded])
        members = node.members if isinstance(node, Union) else [node]
        jobs = [self._plan(member) for member in members if not isinstance(member, Term)]
        if terms := [member for member in members if isinstance(member, Term)]:
            jobs.append(self._plan_terms(terms))
        return partial(_joined, jobs)

    def _plan_terms(self, terms: list[Term]) -> Job:
        patterns = []
        for term in terms:
            if term.min_cards > self.size:
                why = f"the term has {term.min_cards} cards, but a hand here has {self.size}"
                self.source.fail(term.at, why)
            ranks = [rank for rank, _ in term.plain[0] if isinstance(rank, int)]
            if 4 * min(ranks, default=12) < self.rules.lowest_id:
                self.source.fail(term.at, "the short deck has ranks 6 to A")
            for pattern in patterns_of(term, self.size, self.deck):
                self._charge(pattern.steps + _PLANNING_STEPS, term)
                patterns.append(pattern)
        fewest = min((len(p.dealt) + len(p.added) for p in patterns), default=self.size)
        self._charge(sum(EXTEND_STEPS[fewest + 1 : self.size + 1]), terms[0])
        return partial(self._match, patterns)

    def _match(self, patterns: list[Pattern]) -> HandSet:
        """Gather the patterns' hands by size, so that wild cards are added once for them all."""
        by_size = {self.size: HandSet(self.size)}
        for dealt, variables, added, _ in patterns:
            size = len(dealt) + len(added)
            if size not in by_size:
                by_size[size] = HandSet(size)
            hands = HandSet(len(dealt)) if added else by_size[size]
            hands.add_matches(dealt, variables)
            for count, cards in enumerate(added, start=len(dealt) + 1):
                longer = HandSet(count) if count < size else by_size[size]
                longer.add_extended(hands, cards)
                hands = longer
        for size in range(min(by_size), self.size):
            if size + 1 not in by_size:
                by_size[size + 1] = HandSet(size + 1)
            by_size[size + 1].add_extended(by_size[size], self.deck)
        return by_size[self.size]

    def _check_slice(self, node: Slice) -> None:
        self._charge(_SLICE_COST * SET_STEPS[self.size], node)
        if not self.rules.two_must_play and self.rules.name != "holdem":
            self.source.fail(node.at, "slices by strength are for hold'em and Omaha")
        if node.six_handed and not self.rules.two_must_play:
            self.source.fail(node.at, "hold'em has one order of hands, so leave out 6h")
        if self.ordering is None:
            try:
                check_order_is_stored(self.rules.name, self.size)
            except RangeError as error:
                self.source.fail(node.at, str(error))

    def _slice(self, node: Slice) -> HandSet:
        if not self.rules.two_must_play:
            classes = slice_of_classes(node.low, node.high)
            combos = {combo: 1.0 for name in classes for combo in CLASS_COMBOS[name]}
            return HandSet(2, ComboStore(combos, 2).bits())
        try:
            bits = slice_bits(
                self.rules.name, self.size, node.low, node.high, node.six_handed, self.ordering
            )
        except RangeError as error:
            self.source.fail(node.at, str(error))
        return HandSet(self.size, bits)


def _joined(jobs: list[Job]) -> HandSet:
    hands = jobs[0]()
    for job in jobs[1:]:
        hands.add(job())
    return hands


def _filtered(required: list[Job], excluded: list[Job]) -> HandSet:
    hands = required[0]()
    for job in required[1:]:
        hands.keep(job())
    for job in excluded:
        hands.remove(job())
    return hands
