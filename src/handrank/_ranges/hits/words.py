"""Reads names joined by ``not``, ``and``, ``or`` and brackets, into steps for compiled code."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple, NoReturn, TypeAlias

from handrank._errors import HandrankError, quote

from ..letters import simplified
from .sorter import ENDINGS, STEP_LIMIT

MAX_LENGTH = 4_000
MAX_DEPTH = 32

Steps: TypeAlias = tuple[tuple[int, int, int], ...]
"""The last comes first. Each has bits of classes, and the next step with any of them, or none."""

_TOKEN = re.compile(r"[a-z0-9]+|[^\s_-]")
_OPERATORS = ("and", "or", "not", "with")
_ARTICLES = ("a", "an", "the")
_MARKS = {",": "'or' or 'and'", "/": "'or'", "|": "'or'", "&": "'and'", "!": "'not'"}


class _Joined(NamedTuple):
    operator: str
    parts: list[_Node]


_Node: TypeAlias = int | _Joined


def key_of(name: str) -> str:
    """Drop the spaces and hyphens, which people put in different places."""
    return name.replace(" ", "").replace("-", "")


class Glossary:
    """The names that an expression may use.

    ``bits`` has the classes that each stands for, or ``~classes`` for the lack of them.
    """

    def __init__(
        self,
        bits: Mapping[str, int],
        short_forms: Mapping[str, str],
        explain: Callable[[str], str] = lambda key: "",
    ) -> None:
        self.bits = bits
        self.explain = explain
        """Says why a name that belongs elsewhere is not one of these."""
        spellings = {name: name for name in bits if not name.endswith("+")}
        spellings |= {short: name for short, name in short_forms.items() if name in bits}
        self.names = {
            key_of(spelling) + plural: name
            for plural in ("es", "s", "")
            for spelling, name in spellings.items()
            if plural != "es" or spelling.endswith("sh")
        }

    def nearest(self, key: str) -> list[str]:
        from difflib import get_close_matches

        close = [self.names[near] for near in get_close_matches(key, self.names, 12, 0.7)]
        containing = [name for name in self.names.values() if key in key_of(name)]
        return list(dict.fromkeys(close + containing))[:3]


def read_steps(text: str, glossary: Glossary, error: type[HandrankError]) -> Steps:
    """Read an expression, or raise ``error``."""
    steps: list[tuple[int, int, int]] = []
    _add_steps(_Parser(text, glossary, error).whole(), *ENDINGS, steps)
    return tuple(steps)


def _add_steps(node: _Node, if_true: int, if_false: int, steps: list[tuple[int, int, int]]) -> int:
    """Add the steps that decide a node, and return the place of the one to start at."""
    if isinstance(node, int):
        steps.append((node, if_true, if_false))
    elif node.operator == "not":
        _add_steps(node.parts[0], if_false, if_true, steps)
    elif node.operator == "and":
        for part in reversed(node.parts):
            if_true = _add_steps(part, if_true, if_false, steps)
    else:
        for part in reversed(node.parts):
            if_false = _add_steps(part, if_true, if_false, steps)
    return len(steps) - 1


class _Parser:
    def __init__(self, text: str, glossary: Glossary, error: type[HandrankError]) -> None:
        if len(text) > MAX_LENGTH:
            raise error(f"a condition is limited to {MAX_LENGTH:,} characters")
        self.text, self.glossary, self.error = text.strip(), glossary, error
        self.tokens = [*_TOKEN.findall(simplified(text)[0]), ""]
        self.at = self.names = 0

    def whole(self) -> _Node:
        if not self.tokens[0]:
            raise self.error("the condition is empty")
        if "with" in self.tokens:
            self._fail("there can be only one 'with', which applies to all the text before it")
        node = self._any_of(0)
        if self.tokens[self.at]:
            self._refuse_next("'and' or 'or'")
        return node

    def _take(self, *tokens: str) -> bool:
        found = tuple(self.tokens[self.at : self.at + len(tokens)]) == tokens
        self.at += found * len(tokens)
        return found

    def _any_of(self, depth: int) -> _Node:
        parts = [self._all_of(depth)]
        while self._take("or"):
            parts.append(self._all_of(depth))
        return _Joined("or", parts)

    def _all_of(self, depth: int) -> _Node:
        parts = [self._operand(depth)]
        while self._take("and"):
            parts.append(self._operand(depth))
        return _Joined("and", parts)

    def _operand(self, depth: int) -> _Node:
        if depth > MAX_DEPTH:
            self._fail(f"brackets and 'not' may nest only {MAX_DEPTH} deep")
        if self._take("not"):
            return _Joined("not", [self._operand(depth + 1)])
        if not self._take("("):
            return self._classes()
        node = self._any_of(depth + 1)
        if not self.tokens[self.at]:
            self._fail("a ( is never closed")
        if not self._take(")"):
            self._refuse_next("'and' or 'or'")
        return node

    def _classes(self) -> _Node:
        self.names += 1
        if self.names > STEP_LIMIT:
            self._fail(f"a condition is limited to {STEP_LIMIT} names")
        name = self._name()
        if not (self._take("+") or self._take("or", "better")):
            bits = self.glossary.bits[name]
            return bits if bits >= 0 else _Joined("not", [~bits])
        if f"{name}+" not in self.glossary.bits:
            raise self.error(f"no class ranks above {quote(name)}: leave out the +")
        return self.glossary.bits[f"{name}+"]

    def _name(self) -> str:
        start, stop = self.at, self._end_of_words(self.at)
        if start == stop:
            self._refuse_next("a name")
        # A name may have an operator in it, as "top and bottom pair" has.
        longer = self._end_of_words(stop + 1) if self.tokens[stop] in ("and", "or") else stop
        after_article = start + (self.tokens[start] in _ARTICLES and start + 1 < stop)
        for first, end in product((start, after_article), (longer, stop)):
            if name := self.glossary.names.get("".join(self.tokens[first:end])):
                self.at = end
                return name
        start = after_article
        for end in longer, stop:
            if why := self.glossary.explain("".join(self.tokens[start:end])):
                raise self.error(f"{quote(' '.join(self.tokens[start:end]))} {why}")
        self._refuse_name(self.tokens[start:stop])

    def _end_of_words(self, at: int) -> int:
        while self.tokens[at].isalnum() and self.tokens[at] not in _OPERATORS:
            at += 1
        return at

    def _refuse_name(self, words: list[str]) -> NoReturn:
        names, unknown = self.glossary.names, quote(" ".join(words))
        if words[0] == "no" and (name := names.get("".join(words[1:]))):
            raise self.error(f"{unknown} is not a known name: write 'not {name}'")
        for cut in range(1, len(words)):
            one, other = (names.get("".join(part)) for part in (words[:cut], words[cut:]))
            if one and other:
                raise self.error(f"put 'and' or 'or' between {quote(one)} and {quote(other)}")
        if nearest := self.glossary.nearest("".join(words)):
            advice = f"did you mean {' or '.join(map(repr, nearest))}?"
        else:
            advice = f"names are such as {', '.join(map(repr, list(self.glossary.bits)[:3]))}"
        raise self.error(f"{unknown} is not a known name: {advice}")

    def _refuse_next(self, expected: str) -> NoReturn:
        token = self.tokens[self.at]
        if token in _MARKS:
            self._fail(f"write {_MARKS[token]} in place of {quote(token)}")
        self._fail(f"{expected} should come {f'before {quote(token)}' if token else 'last'}")

    def _fail(self, why: str) -> NoReturn:
        raise self.error(f"cannot read the condition {quote(self.text)}: {why}")
