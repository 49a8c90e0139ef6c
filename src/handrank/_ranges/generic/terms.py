"""Reads one term, such as ``AxAy[T9-43]``: its cards, brackets and spans."""

import re
from typing import NamedTuple

from handrank._ranking import SUIT_LETTERS

from ..notation import RANK_OF
from .source import Source

SUIT_VARIABLES = "wxyz"
_ANY_SUIT = SUIT_LETTERS + SUIT_VARIABLES
_CARD = re.compile(rf"(?:(10|[2-9*]|(?![{_ANY_SUIT}])[a-z])([{_ANY_SUIT}]?)|([{_ANY_SUIT}]))")
_ACE = 12
_MAX_CARDS = 7


class CardSpec(NamedTuple):
    """One card as written. A rank is a number, a variable or ``""``; a suit a letter or ``""``."""

    rank: int | str
    suit: str


Cards = tuple[CardSpec, ...]


class Term(NamedTuple):
    """A hand matches if it holds one of ``plain``, and apart from that an item of each bracket."""

    at: int
    plain: list[Cards]
    """The cards outside brackets. Only a span has several choices."""
    brackets: list[list[Cards]]

    @property
    def min_cards(self) -> int:
        return len(self.plain[0]) + sum(min(map(len, items)) for items in self.brackets)

    @property
    def max_cards(self) -> int:
        return len(self.plain[0]) + sum(max(map(len, items)) for items in self.brackets)


def read_term(source: Source, start: int) -> tuple[Term, int]:
    """Return the term that starts here, and where it ends."""
    text = source.text
    plain, at = _read_cards(source, start)
    if plain and text.startswith(("+", "-"), at):
        steps, at = _read_span(source, plain, at)
        if text.startswith("[", at) or _CARD.match(text, at):
            source.fail(at, "a span beside other cards goes in brackets, as in [TT+]A")
        return Term(start, steps, []), at
    brackets: list[list[Cards]] = []
    while text.startswith("[", at):
        if len(brackets) == _MAX_CARDS:
            source.fail(start, f"the term has over {_MAX_CARDS} cards")
        items, at = _read_bracket(source, at)
        brackets.append(items)
        more, at = _read_cards(source, at)
        plain += more
    if at == start:
        source.fail(at, "a card, a percentage or an opening bracket should come here")
    if text.startswith(("+", "-"), at):
        source.fail(at, "a span beside brackets goes in brackets too, as in [A,K][TT+]")
    return Term(start, [plain], brackets), at


def _read_cards(source: Source, start: int) -> tuple[Cards, int]:
    cards: list[CardSpec] = []
    at = start
    while card := _CARD.match(source.text, at):
        if len(cards) == _MAX_CARDS:
            source.fail(start, f"the term has over {_MAX_CARDS} cards")
        rank = (card[1] or "").strip("*")
        spec = CardSpec(RANK_OF.get(rank, rank), card[2] or card[3] or "")
        cards.append(spec)
        at = card.end()
    return tuple(cards), at


def _read_bracket(source: Source, opening: int) -> tuple[list[Cards], int]:
    text, at = source.text, opening
    items: list[Cards] = []
    while True:
        cards, at = _read_cards(source, at + 1)
        if cards and text.startswith(("+", "-"), at):
            steps, at = _read_span(source, cards, at)
            items += steps
        else:
            items.append(cards)
        if at == len(text):
            source.fail(opening, "this [ is never closed")
        if not cards or text[at] not in ",]":
            source.fail(at, "square brackets hold cards or spans, with commas between them")
        if text[at] == "]":
            return list(dict.fromkeys(items)), at + 1


def _read_span(source: Source, first: Cards, sign: int) -> tuple[list[Cards], int]:
    ranks = [rank for rank, _ in first if isinstance(rank, int)]
    if not ranks:
        source.fail(sign, "a span needs a rank to move, as in TT+")
    rising = source.text[sign] == "+"
    last, end = ((), sign + 1) if rising else _read_cards(source, sign + 1)
    if last:
        moves = _moves_between(source, first, last, sign)
    else:
        moves = [_ACE - max(ranks) if rising else -min(ranks)] * len(first)
    steps = [
        tuple(
            CardSpec(rank + step * ((move > 0) - (move < 0)), suit)
            if isinstance(rank, int)
            else CardSpec(rank, suit)
            for (rank, suit), move in zip(first, moves, strict=True)
        )
        for step in range(max(map(abs, moves)) + 1)
    ]
    return steps, end


def _moves_between(source: Source, first: Cards, last: Cards, sign: int) -> list[int]:
    """Return how far each card's rank moves from one end of a span to the other."""
    if len(first) != len(last):
        source.fail(sign, "both ends of a span need the same number of cards")
    moves = []
    for one, other in zip(first, last, strict=True):
        if one.suit != other.suit:
            source.fail(sign, "both ends of a span need the same suits")
        if isinstance(one.rank, int) and isinstance(other.rank, int):
            moves.append(other.rank - one.rank)
        elif one.rank == other.rank:
            moves.append(0)
        else:
            source.fail(sign, "both ends of a span need the same variables and wild cards")
    if len({abs(move) for move in moves if move}) > 1:
        source.fail(sign, "the ranks that move in a span must all move equally far")
    return moves
