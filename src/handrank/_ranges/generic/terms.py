"""Reads one term, such as ``AxAy[T9-43]``: its cards, brackets and spans."""

from typing import NamedTuple

from handrank._cards import RANK_LETTERS, SUIT_LETTERS, Game
from handrank._support import lazy_pattern

from ..letters import RANK_OF
from .source import Source

SUIT_VARIABLES = "wxyz"
_ANY_SUIT = SUIT_LETTERS + SUIT_VARIABLES
_CARD = lazy_pattern(rf"(?:(10|[2-9*]|(?![{_ANY_SUIT}])[a-z])([{_ANY_SUIT}]?)|([{_ANY_SUIT}]))")
_ACE, _EIGHT = 12, 6
_MAX_CARDS = 7


class CardSpec(NamedTuple):
    """One card as written. A rank is a number, a variable or ``""``; a suit a letter or ``""``."""

    rank: int | str
    suit: str


Cards = tuple[CardSpec, ...]


class Part(NamedTuple):
    """A bracket or one plain card. Those within one pair of braces share a number other than 0."""

    is_bracket: bool
    unpaired: int


class Term(NamedTuple):
    """A hand matches if it holds one of ``plain``, and apart from that an item of each bracket."""

    at: int
    plain: list[Cards]
    """The cards outside brackets. Only a span has several choices."""
    brackets: list[list[Cards]]
    parts: list[Part]
    """Its plain cards and brackets, in the order in which they were written."""

    @property
    def variables(self) -> set[str]:
        items = [*self.plain, *(item for items in self.brackets for item in items)]
        names = {name for item in items for card in item for name in card}
        return {name for name in names if isinstance(name, str) and name not in SUIT_LETTERS}

    def after_wild_cards(self, count: int) -> "Term":
        plain = [(CardSpec("", ""),) * count + cards for cards in self.plain]
        return self._replace(plain=plain, parts=[Part(False, 0)] * count + self.parts)

    @property
    def min_cards(self) -> int:
        return len(self.plain[0]) + sum(min(map(len, items)) for items in self.brackets)

    @property
    def max_cards(self) -> int:
        return len(self.plain[0]) + sum(max(map(len, items)) for items in self.brackets)


def wild_term(cards: int = 0) -> Term:
    return Term(0, [()], [], []).after_wild_cards(cards)


def read_term(source: Source, start: int, rules: Game) -> tuple[Term, int]:
    """Return the term that starts here, and where it ends."""
    text = source.text
    plain, at = _read_cards(source, start)
    parts = [Part(False, 0)] * len(plain)
    if plain and text.startswith(("+", "-"), at):
        steps, at = _read_span(source, plain, at, rules)
        if text.startswith(("[", "{"), at) or _CARD.match(text, at):
            source.fail(at, "a span beside other cards goes in brackets, as in [TT+]A")
        return Term(start, steps, [], parts), at
    brackets: list[list[Cards]] = []
    brace = 0  # where the open braces' contents start, which also numbers them
    while text.startswith(("[", "}" if brace else "{"), at):
        if len(parts) > _MAX_CARDS:
            source.fail(start, f"the term has over {_MAX_CARDS} cards")
        if text[at] == "[":
            items, at = _read_bracket(source, at, rules)
            brackets.append(items)
            parts.append(Part(True, brace))
        else:
            if brace:
                _check_braces(source, brace, plain, parts)
            at += 1
            brace = 0 if brace else at
        more, at = _read_cards(source, at)
        plain += more
        parts += [Part(False, brace)] * len(more)
    if at == start:
        source.fail(at, "a card, a percentage or an opening bracket should come here")
    if text.startswith(("+", "-"), at):
        source.fail(at, "a span beside brackets goes in brackets too, as in [A,K][TT+]")
    if brace:
        source.fail(brace - 1, "this { needs a } after its cards, which may not pair: {$L$L$L}")
    return Term(start, [plain], brackets, parts), at


def _check_braces(source: Source, brace: int, plain: Cards, parts: list[Part]) -> None:
    if not parts or parts[-1].unpaired != brace:
        source.fail(brace - 1, "braces hold cards that may not pair, as in {$L$L$L}")
    groups = (part.unpaired for part in parts if not part.is_bracket)
    ranks = [card.rank for card, group in zip(plain, groups, strict=True) if group == brace]
    if any(rank != "" and ranks.count(rank) > 1 for rank in ranks):
        source.fail(brace - 1, "cards in braces may not pair: put the pair outside, as in AA{**}")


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


def _read_bracket(source: Source, opening: int, rules: Game) -> tuple[list[Cards], int]:
    text, at = source.text, opening
    items: list[Cards] = []
    while True:
        cards, at = _read_cards(source, at + 1)
        if cards and text.startswith(("+", "-"), at):
            steps, at = _read_span(source, cards, at, rules)
            items += steps
        else:
            items.append(cards)
        if at == len(text):
            source.fail(opening, "this [ is never closed")
        if not cards or text[at] not in ",]":
            source.fail(at, "square brackets hold cards or spans, with commas between them")
        if text[at] == "]":
            return list(dict.fromkeys(items)), at + 1


def _read_span(source: Source, first: Cards, sign: int, rules: Game) -> tuple[list[Cards], int]:
    ranks = [rank for rank, _ in first if isinstance(rank, int)]
    if not ranks:
        source.fail(sign, "a span needs a rank to move, as in TT+")
    rising = source.text[sign] == "+"
    last, end = ((), sign + 1) if rising else _read_cards(source, sign + 1)
    if last:
        moves = _moves_between(source, first, last, sign)
    else:
        moves = [_ACE - max(ranks) if rising else -min(ranks)] * len(first)
    if len(first) == 1 and not rising and not source.is_from_macro(sign):
        _refuse_low_ace(source, sign, ranks[0], ranks[0] + moves[0] if last else None, rules)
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


def _refuse_low_ace(source: Source, sign: int, start: int, end: int | None, rules: Game) -> None:
    """Aces are high in a span, but where they play low, few who write ``A-5`` mean that."""
    is_lowball = rules.ranking in ("ace-to-five", "badugi")
    if end is None:
        top, as_high = start, f"[{RANK_LETTERS[start]}-2] without the ace"
        is_doubtful = is_lowball and start != _ACE
    else:
        top = min(start, end)
        as_high = f"[{RANK_LETTERS[top]}+] for the high cards"
        is_doubtful = start != end and _ACE in (start, end)
        is_doubtful &= is_lowball or (bool(rules.low_ranking) and top <= _EIGHT)
    if is_doubtful:
        source.fail(
            sign,
            f"aces are high in a span, but can be low in {rules.name}. Write "
            f"[A,{RANK_LETTERS[top]}-2] for the low cards ($W is ace to five, and $L ace to "
            f"eight), or {as_high}",
        )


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
