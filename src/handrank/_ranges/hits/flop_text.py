"""Reads the text that describes a class of flops, as in ``"A** with rainbow"``."""

import re
from collections.abc import Sized
from contextlib import suppress
from functools import lru_cache

from handrank._cards import Game, game_named
from handrank._errors import (
    ArgumentError,
    CardError,
    DealError,
    GameError,
    HandrankError,
    RangeError,
    naming,
    quote,
)
from handrank._ranges.store import ComboStore

from ..letters import RANK, RANK_OF, simplified
from ..with_clause import split_at_with
from .sorter import TEXTURES, select_flops
from .words import Glossary, read_steps

_FLOP = 3
_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
# After the bits of its texture, a flop has one for its highest rank.
_HIGH_CARDS = {f"{name} high": 1 << len(TEXTURES) + rank for rank, name in enumerate(_RANK_NAMES)}
_GLOSSARY = Glossary(
    {name: 1 << place for place, name in enumerate(TEXTURES)}
    | _HIGH_CARDS
    | {f"{name}+": 2 * _HIGH_CARDS["ace high"] - bit for name, bit in _HIGH_CARDS.items()}
    | {f"{name} or lower": 2 * bit - _HIGH_CARDS["two high"] for name, bit in _HIGH_CARDS.items()}
    | {"no straight possible": ~(1 << TEXTURES.index("straight possible"))},
    {"mono": "monotone", "2-tone": "two-tone"}
    | {
        f"{rank} high{ending}": f"{_RANK_NAMES[place]} high{ending}"
        for rank, place in RANK_OF.items()
        for ending in ("", " or lower")
    },
)
# Cards and their variables never spell these letters, outside the names of macros.
_WORD = re.compile(r"(?<![$\w])[a-z]*[befgilmpuv][a-z]*", re.IGNORECASE)
_ONLY_WORDS = re.compile(r"(?:[\s()+,&|!/_-]|[a-z]{2,}+|(?:10|\w).?(?:tone|high))*+", re.IGNORECASE)
_RANK_AND_TWO_X = re.compile(rf"(?:^|[,:!(])\s*({RANK})\s*x\s*x\s*(?:$|[,:!)])")
_LISTED_CARDS = re.compile(r"\s*,\s*".join([f"({RANK}[cdhs]?)"] * _FLOP))
_FORM = "A flop is three cards in the generic syntax and words of texture, as in 'A** with rainbow'"


def read_flops(text: str, rules: Game) -> ComboStore:
    """Return the flops that text describes, as hands of three cards. Each has a weight of 1."""
    if not rules.board_cards:
        raise GameError(f"{rules.name} has no flop, so none can be asked for")
    if not isinstance(text, str):
        raise TypeError(f"flop must be text such as 'A** with rainbow', not {quote(text)}")
    with naming("flop"):
        return _flops(text, "short-deck" if rules.lowest_id else "holdem")


def check_flop_is_to_come(text: str, board: Sized) -> None:
    if board:
        raise ArgumentError(
            f"the flop is given twice, as the board and as {quote(text)}: leave out one of them"
        )


def hint_at_flops(error: CardError, board: object, rules: Game) -> None:
    """Add to the error about a board, if the board's text describes a class of flops."""
    if isinstance(board, str) and ("*" in board or _WORD.search(board)):
        with suppress(HandrankError):
            read_flops(board, rules)
            error.args = (f"{error}. For a class of flops, give it as the flop, not as the board",)


@lru_cache(64)
def _flops(text: str, game: str) -> ComboStore:
    cards, words = split_at_with(text)
    if words is None and not text.strip():
        raise RangeError("the text is empty: write '***' for every flop")
    descriptions = [] if words is None else [words]
    if cards.strip().lower() == "random":
        cards = ""
    elif _WORD.search(cards) and _ONLY_WORDS.fullmatch(cards):
        cards, descriptions = "", [cards, *descriptions]
    flops = _flops_of_cards(cards.strip() or "***", game)
    for words in descriptions:
        flops = select_flops(flops, game_named(game), read_steps(words, _GLOSSARY, RangeError))
    if not flops:
        raise DealError(f"no flop is {quote(text)}")
    return flops


@lru_cache(16)
def _flops_of_cards(text: str, game: str) -> ComboStore:
    if re.search("[%@％＠]", text):
        raise RangeError(f"cannot read {quote(text)}: flops have no percentages or weights")
    _refuse_two_meanings(text)
    from ..generic import read_generic

    try:
        return read_generic(text, game_named(game), _FLOP)
    except RangeError as error:
        error.args = (f"{error}. {_FORM}",)
        raise


def _refuse_two_meanings(text: str) -> None:
    """Refuse what players and the generic syntax would read differently."""
    plain = simplified(text)[0]
    if found := _RANK_AND_TWO_X.search(plain):
        rank = found[1].upper()
        raise RangeError(
            f"'{rank}xx' could have two wild cards or, as in ProPokerTools, two cards of one suit: "
            f"write '{rank}**' or '{rank}xx*'"
        )
    if found := _LISTED_CARDS.fullmatch(plain):
        cards = [card.capitalize() for card in found.groups()]
        raise RangeError(
            f"{quote(text)} could be a flop with all three cards, or with any of them: "
            f"write '{''.join(cards)}' or '{'**,'.join(cards)}**'"
        )
