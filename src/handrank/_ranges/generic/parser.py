"""Reads an expression into a tree of unions, intersections and differences."""

from __future__ import annotations

from decimal import Decimal
from typing import NamedTuple, TypeAlias

from handrank._cards import Game
from handrank._support import lazy_pattern

from .source import Source
from .terms import Term, read_term

MAX_DEPTH = 32
MAX_PATTERNS = 100_000
_THIRD_STREET = 3
_STUD_CARDS = 7

_NUMBER = r"(?:\d{1,20}(?:\.\d{0,400})?|\.\d{1,20})"
_SLICE = lazy_pattern(rf"(?:({_NUMBER})%?-)?({_NUMBER})%(6h)?")
_WEIGHT = lazy_pattern(rf"@({_NUMBER})(%?)")
_MISPLACED = {
    ")": "this ) closes nothing",
    "]": "this ] closes nothing",
    "}": "this } closes nothing",
    "(": "put a comma, : or ! before a bracket",
    "%": "a percentage stands alone: join it to cards with a colon, as in AA:15%",
    ";": "a comma separates the members of a range",
    "?": "a wild card is written *",
}


class Slice(NamedTuple):
    at: int
    low: float
    high: float
    six_handed: bool


class Union(NamedTuple):
    members: list[Node]


class Filter(NamedTuple):
    """The hands that are in all of ``required`` and in none of ``excluded``."""

    required: list[Node]
    excluded: list[Node]


Node: TypeAlias = Term | Slice | Union | Filter
Layers: TypeAlias = list[tuple[float | None, Node]]
"""Sets of hands with their weights, if any were given. Where they overlap, the largest stands."""


class Parser:
    """Reads its text when made. ``layers`` is the result, and ``terms`` has every term in it."""

    def __init__(self, source: Source, rules: Game) -> None:
        self.source, self.text, self.rules = source, source.text, rules
        self.is_stud = rules.hole_cards == _STUD_CARDS
        self.cards_before = 0  # After a |, terms describe the later streets.
        self.at = self.patterns = 0
        self.terms: list[Term] = []
        self.layers = self._union(0) if self.text else []
        if self.at < len(self.text):
            self._refuse_next()

    def _take(self, marks: str) -> str:
        mark = self.text[self.at : self.at + 1]
        if mark and mark in marks:
            self.at += 1
            return mark
        return ""

    def _refuse_next(self) -> None:
        why = _MISPLACED.get(self.text[self.at], "a comma, : or ! should come here")
        self.source.fail(self.at, why)

    def _union(self, depth: int) -> Layers:
        first_term = len(self.terms)
        layers = self._member(depth)
        while self._take(",") and self.at < len(self.text):
            layers += self._member(depth)
        runs: list[tuple[float | None, list[Node]]] = []
        for weight, node in layers:
            if not runs or runs[-1][0] != weight:
                runs.append((weight, []))
            runs[-1][1].extend(node.members if isinstance(node, Union) else [node])
        layers = [(weight, Union(nodes) if nodes[1:] else nodes[0]) for weight, nodes in runs]
        if self.text.startswith("|", self.at):
            return self._with_later_streets(layers, self.terms[first_term:], depth)
        return layers

    def _with_later_streets(self, layers: Layers, early: list[Term], depth: int) -> Layers:
        """Read a ``|`` and the cards after it, which follow every hand of third street."""
        bar, first_term = self.at, len(self.terms)
        if not self.is_stud or self.cards_before:
            self.source.fail(bar, "a | divides stud's third street from the rest; a comma is 'or'")
        if max((term.max_cards for term in early), default=0) != _THIRD_STREET:
            self.source.fail(bar, "a | follows the three cards of third street, as in AA*|Ks")
        self.at, self.cards_before = bar + 1, _THIRD_STREET
        later = self._member(depth)
        self.cards_before = 0
        if self.text.startswith((",", "|"), self.at) and self.text[self.at :] != ",":
            self.source.fail(self.at, "after a |, use brackets: AA*|(K,Q), or (AA*|K),(KK*|Q)")
        self._take(",")
        named = {name for term in early for name in term.variables}
        if any(named & term.variables for term in self.terms[first_term:]):
            self.source.fail(bar, "a variable does not reach across a |: leave it out, as in xxxx")
        if _is_weighted(layers) and _is_weighted(later):
            self.source.fail(bar, "weights cannot be on both sides of a |")
        self._count(len(layers) * len(later), bar)
        return [
            (own if weight is None else weight, Filter([node, after], []))
            for weight, node in layers
            for own, after in later
        ]

    def _member(self, depth: int) -> Layers:
        layers = self._filter(depth)
        if not self.text.startswith("@", self.at):
            return layers
        found = _WEIGHT.match(self.text, self.at)
        if not found or float(found[1]) > 100:
            self.source.fail(self.at, "@ takes a percentage from 0 to 100, as in AA@50")
        if 0 < float(found[1]) < 1 and not found[2]:
            spellings = f"@{Decimal(found[1]).scaleb(2):f} or @{found[1]}%"
            self.source.fail(self.at, f"@ takes a percentage. Write {spellings}")
        if _is_weighted(layers):
            self.source.fail(self.at, "one weighted group cannot hold another")
        self.at = found.end()
        if self.text.startswith((":", "!"), self.at):
            self.source.fail(self.at, "a weight comes last, as in AA:xxyy@50")
        # Moving the decimal point is exact, where dividing by 100 would round.
        return [(float(f"{found[1]}e-2"), layers[0][1])]

    def _filter(self, depth: int) -> Layers:
        """Read leaves joined by ``:`` and ``!``. One that is kept may carry weights."""
        required: list[Node] = []
        excluded: list[Node] = []
        weighted: Layers = []
        mark = self._take(":!") or ":"
        while mark:
            start, leaf = self.at, self._leaf(depth)
            if not _is_weighted(leaf):
                (required if mark == ":" else excluded).append(leaf[0][1])
            elif weighted or mark == "!":
                self.source.fail(start, "weights cannot follow !, or be on both sides of a colon")
            else:
                weighted = leaf
            mark = self._take(":!")
        if not weighted:
            return [(None, Filter(required, excluded) if excluded or required[1:] else required[0])]
        if not required and not excluded:
            return weighted
        self._count(len(weighted), start)
        others = Filter(required, excluded)
        return [(weight, Filter([node, others], [])) for weight, node in weighted]

    def _leaf(self, depth: int) -> Layers:
        start = self.at
        if self.text.startswith((":", "!"), start) and self.source.is_from_macro(start):
            # After an operator, as in AA!$ds, a macro's own operator applies to all hands.
            mark = self._take(":!")
            term = self._term()
            return [(None, term if mark == ":" else Filter([], [term]))]
        if self._take("("):
            if depth == MAX_DEPTH:
                self.source.fail(start, f"brackets may nest only {MAX_DEPTH} deep")
            layers = self._union(depth + 1)
            if self.at == len(self.text):
                self.source.fail(start, "this ( is never closed")
            if not self._take(")"):
                self._refuse_next()
            return layers
        if found := _SLICE.match(self.text, start):
            low, high = sorted((float(found[1] or 0), float(found[2])))
            if high > 100:
                self.source.fail(start, "a slice runs from 0% to 100%")
            self._count(1, start)
            self.at = found.end()
            return [(None, Slice(start, low, high, bool(found[3])))]
        return [(None, self._term())]

    def _term(self) -> Term:
        term, self.at = read_term(self.source, self.at, self.rules)
        if self.cards_before:
            term = term.after_wild_cards(self.cards_before)
        patterns = len(term.plain)
        for items in term.brackets:
            # Single cards that differ only in their rank make one pattern.
            patterns *= len(
                {i[0].suit if len(i) == 1 and isinstance(i[0].rank, int) else i for i in items}
            )
        self._count(patterns, term.at)
        self.terms.append(term)
        return term

    def _count(self, patterns: int, at: int) -> None:
        self.patterns += patterns
        if self.patterns > MAX_PATTERNS:
            self.source.fail(at, f"spans and brackets multiply out to over {MAX_PATTERNS:,} terms")


def _is_weighted(layers: Layers) -> bool:
    return len(layers) > 1 or layers[0][0] is not None
