"""Finds the hands of an expression. All the work is planned, and limited, before any is done."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial, reduce
from itertools import permutations
from math import comb
from operator import or_

from handrank._cards import Game
from handrank._errors import RangeError
from handrank._ranges.store import ComboStore, from_every_weight
from handrank._support import lazy_pattern

from ..combos import CLASS_COMBOS
from ..holdem import slice_of_classes
from ..omaha import check_order_is_stored, slice_store
from ..saved import Table
from .hand_set import HandSet
from .parser import Filter, Layers, Node, Parser, Slice, Union
from .patterns import (
    EXTEND_STEPS,
    SET_STEPS,
    Pattern,
    is_alike_in_any_order,
    ordered_patterns_of,
    patterns_of,
)
from .source import Source
from .terms import Term, wild_term

MAX_STEPS = 500_000_000
_MAX_RANGE_CARDS = 6
_PLANNING_STEPS = 5_000
# Each further weight passes over every hand of the range.
_WEIGHT_COST, _SLICE_COST = 128, 64
_MACRO_OF_WHOLE_HAND = lazy_pattern(r"\$(?:ds|ss|np|op|tp|nt)", re.IGNORECASE)

Order = tuple[int, ...]
"""For each of a hand's cards, lowest first, the place at which it was dealt. Empty for any."""
Job = Callable[[Order], HandSet]


def read_generic(
    source: str | Table,
    rules: Game,
    hand_size: int | None = None,
    ordering: tuple[str, ...] | None = None,
) -> ComboStore:
    """Return an expression's hands. In stud and draw games, the longest term sets their size."""
    if isinstance(source, Table):
        rows = zip(source.hands, source.weights, strict=True)
        source = ",".join(f"({hands})@{Decimal(repr(w)).scaleb(2):f}%" for hands, w in rows)
    planner = Planner(source, rules, hand_size, ordering)
    size = planner.size
    if planner.orders:
        return _summed_over_orders(planner)
    stores = [ComboStore.from_bits(job(()).bits, size, weight) for weight, job in planner.jobs]
    return reduce(ComboStore.union, stores) if stores else ComboStore({}, size)


def _summed_over_orders(planner: "Planner") -> ComboStore:
    """Weigh each set of stud cards by the number of orders in which it matches.

    ``[T+][T+]K`` holds three kings in three orders, but a king, a queen and a ten in only one.
    """
    import numpy as np

    size, most = planner.size, 1
    totals, counts = np.zeros(comb(52, size)), np.zeros(comb(52, size), np.uint16)
    for order in planner.orders:
        heavier = None
        for weight, job in planner.jobs:
            hands = job(order)
            if heavier:
                hands.remove(heavier)
                heavier.add(hands)
            heavier = heavier or hands
            most = max(most, hands.tally(weight, totals, counts))
    totals /= most
    return from_every_weight(totals, size)


class Planner:
    """Checks an expression when made. ``jobs`` find the hands of each weight, heaviest first."""

    def __init__(
        self, text: str, rules: Game, hand_size: int | None, ordering: tuple[str, ...] | None
    ) -> None:
        self.source = Source("*" if text.strip().lower() == "random" else text)
        parser = Parser(self.source, rules)
        self.rules, self.ordering, self.steps = rules, ordering, 0
        self.deck = (1 << 52) - (1 << rules.lowest_id)
        longest = max((term.max_cards for term in parser.terms), default=1)
        self.size = hand_size or min(rules.hole_cards, 7 if rules.board_cards else longest)
        if self.size > _MAX_RANGE_CARDS:
            self.source.fail(0, f"a range describes at most {_MAX_RANGE_CARDS} cards")
        self.orders = self._orders(parser.terms) if parser.is_stud and self.size > 2 else []
        self.jobs = self._plan_layers(parser.layers)

    def _orders(self, terms: list[Term]) -> list[Order]:
        """List the orders in which stud cards can come, if it matters. The first two have none."""
        if macro := _MACRO_OF_WHOLE_HAND.search(self.source.original):
            raise RangeError(
                f"in stud, {macro[0]} could describe the first cards or all of them. Write the "
                "cards out in order, as in RR*,R*R, or put those that may not pair in braces"
            )
        if all(is_alike_in_any_order(term, self.size, self.deck) for term in terms):
            return []
        return [
            order for order in permutations(range(self.size)) if order.index(0) < order.index(1)
        ]

    def _charge(self, steps: int, node: Node | None) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            at = node.at if isinstance(node, Term | Slice) else 0
            self.source.fail(at, "it is too much work: use fewer terms, variables or weights")

    def _plan_layers(self, layers: Layers) -> list[tuple[float, Job]]:
        by_weight: dict[float, list[Node]] = {}
        for weight, node in layers:
            members = node.members if isinstance(node, Union) else [node]
            by_weight.setdefault(1.0 if weight is None else weight, []).extend(members)
        self._charge((len(by_weight) - 1) * _WEIGHT_COST * SET_STEPS[self.size], None)
        anywhere = [self.deck] * self.size
        jobs = [
            (w, self._plan(Union(by_weight[w]), anywhere)) for w in sorted(by_weight, reverse=True)
        ]
        return [(weight, job) for weight, job in jobs if weight]

    def _plan(self, node: Node, within: list[int]) -> Job:
        self._charge(max(4, len(self.orders) // 2) * SET_STEPS[self.size], node)
        if isinstance(node, Slice):
            self._check_slice(node)
            return partial(self._slice, node)
        if isinstance(node, Filter):
            within = self._cards_by_place(node, within) if self.orders else within
            required = [self._plan(part, within) for part in node.required]
            required = required or [self._plan_terms([wild_term()], within)]
            return partial(
                _filtered, required, [self._plan(part, within) for part in node.excluded]
            )
        members = node.members if isinstance(node, Union) else [node]
        jobs = [self._plan(member, within) for member in members if not isinstance(member, Term)]
        if terms := [member for member in members if isinstance(member, Term)]:
            jobs.append(self._plan_terms(terms, within))
        return partial(_joined, jobs)

    def _cards_by_place(self, node: Node, within: list[int]) -> list[int]:
        """Narrow the cards of each place in a stud hand, so that ``AA*|Ks`` has one fourth card."""
        if isinstance(node, Filter):
            for part in node.required:
                within = self._cards_by_place(part, within)
            return within
        if isinstance(node, Union):
            choices = [self._cards_by_place(member, within) for member in node.members]
        elif isinstance(node, Term):
            patterns = ordered_patterns_of(node, within, self.deck)
            choices = [[card[0] for card in pattern.dealt] for pattern in patterns]
        else:
            return within
        self._charge(len(choices) * _PLANNING_STEPS, node)
        first, second, *later = (
            reduce(or_, place) for place in zip([0] * self.size, *choices, strict=True)
        )
        return [first | second, first | second, *later]

    def _plan_terms(self, terms: list[Term], within: list[int]) -> Job:
        patterns = []
        for term in terms:
            if term.min_cards > self.size:
                why = f"the term has {term.min_cards} cards, but a hand here has {self.size}"
                self.source.fail(term.at, why)
            ranks = [rank for rank, _ in term.plain[0] if isinstance(rank, int)]
            if 4 * min(ranks, default=12) < self.rules.lowest_id:
                self.source.fail(term.at, "the short deck has ranks 6 to A")
            for pattern in (
                ordered_patterns_of(term, within, self.deck)
                if self.orders
                else patterns_of(term, self.size, self.deck)
            ):
                self._charge(pattern.steps + _PLANNING_STEPS, term)
                patterns.append(pattern)
        if self.orders:
            return partial(self._match_in_order, patterns)
        fewest = min((len(p.dealt) + len(p.added) for p in patterns), default=self.size)
        self._charge(sum(EXTEND_STEPS[fewest + 1 : self.size + 1]), terms[0])
        return partial(self._match, patterns)

    def _match_in_order(self, patterns: list[Pattern], order: Order) -> HandSet:
        hands = HandSet(self.size)
        swapped = [1 - place if place < 2 else place for place in order]
        for dealt, variables, _, _ in patterns:
            for places in (order,) if dealt[0] == dealt[1] else (order, swapped):
                hands.add_matches([dealt[place] for place in places], variables, rising=True)
        return hands

    def _match(self, patterns: list[Pattern], _: Order) -> HandSet:
        """Gather the patterns' hands by size, so that wild cards are added once for them all."""
        by_size = {self.size: HandSet(self.size)}
        for dealt, variables, added, _steps in patterns:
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

    def _slice(self, node: Slice, _: Order) -> HandSet:
        try:
            if not self.rules.two_must_play:
                classes = slice_of_classes(node.low, node.high, self.ordering)
                combos = {combo: 1.0 for name in classes for combo in CLASS_COMBOS[name]}
                return HandSet(2, ComboStore(combos, 2).bits())
            hands = slice_store(
                self.rules.name, self.size, node.low, node.high, node.six_handed, self.ordering
            )
        except RangeError as error:
            self.source.fail(node.at, str(error))
        return HandSet(self.size, hands.bits())


def _joined(jobs: list[Job], order: Order) -> HandSet:
    hands = jobs[0](order)
    for job in jobs[1:]:
        hands.add(job(order))
    return hands


def _filtered(required: list[Job], excluded: list[Job], order: Order) -> HandSet:
    hands = required[0](order)
    for job in required[1:]:
        hands.keep(job(order))
    for job in excluded:
        hands.remove(job(order))
    return hands
