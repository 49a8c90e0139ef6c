"""Reads and writes action strings such as ``p3 cbr 60``."""

import re
from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from handrank._core import Card, salvage_cards
from handrank._core.record import plain_action_reader
from handrank._errors import quote
from handrank._ranking import CARD_IDS, CARD_NAMES

from .._errors import ActionError, RecordError
from .money import MAX_STACK, Money, as_money
from .variants import MAX_SEATS

UNKNOWN = -1
MAX_ACTION_LENGTH = 1000

# Indexing with UNKNOWN gives the last entry.
CARD_TEXTS = (*CARD_NAMES, "??")
_CARDS: tuple[Card | None, ...] = (*map(Card, range(52)), None)
_CARD_IDS = CARD_IDS | {"??": UNKNOWN}
_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_SEATS)}
_AMOUNT = re.compile(r"[0-9]{1,17}(\.[0-9]{0,20})?|\.[0-9]{1,20}")
_CARD_PIECE = re.compile(r"\?\?|[^?]+|\?")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMS = (
    "the forms are d dh pN CARDS, d db CARDS, and pN followed by f, cc, cbr AMOUNT, pb, "
    "sd [CARDS], sm [CARDS] or m TEXT"
)


class Verb(StrEnum):
    """What an action does, with the word that its text has for it."""

    COMMENT = ""
    DEAL_HOLE = "dh"
    DEAL_BOARD = "db"
    FOLD = "f"
    CHECK_OR_CALL = "cc"
    BET_OR_RAISE = "cbr"
    BRING_IN = "pb"
    DISCARD = "sd"
    SHOW_OR_MUCK = "sm"
    MESSAGE = "m"


# Looking a member up on its class is several times slower than using these.
COMMENT, DEAL_HOLE, DEAL_BOARD, FOLD, CHECK_OR_CALL = list(Verb)[:5]
BET_OR_RAISE, BRING_IN, DISCARD, SHOW_OR_MUCK, MESSAGE = list(Verb)[5:]
BETTING_VERBS = (CHECK_OR_CALL, FOLD, BET_OR_RAISE, BRING_IN)
_VERBS = {verb.value: verb for verb in Verb}


class Action(NamedTuple):
    """The text of an action, once it is read."""

    verb: Verb
    seat: int = -1
    cards: tuple[int, ...] | None = ()
    """``None`` stands for ``-``: the cards already dealt."""
    amount: Money | None = None
    stamp: int | None = None
    message: str = ""

    @property
    def by_dealer(self) -> bool:
        return self.verb in (DEAL_HOLE, DEAL_BOARD)


# Most actions are one of these few, which need no parsing.
_COMMON = {
    f"{who} {verb}": Action(verb, seat)
    for who, seat in _SEATS.items()
    for verb in (FOLD, CHECK_OR_CALL)
}
_plain_action = plain_action_reader(Action, Verb)


def has_control_characters(text: str) -> bool:
    return not text.isprintable() and bool(_CONTROL.search(text))


def cards_text(cards: Iterable[int]) -> str:
    return "".join([CARD_TEXTS[card] for card in cards])


def as_cards(ids: Iterable[int]) -> tuple[Card | None, ...]:
    """Ids as users see them: a ``Card``, or ``None`` for one that is not known."""
    return tuple([_CARDS[card] for card in ids])


def as_ids(cards: Iterable[Card | None]) -> tuple[int, ...]:
    return tuple([UNKNOWN if card is None else card.id for card in cards])


def stamped(text: str, time: int | None) -> str:
    """An action with its time, in milliseconds, added as a comment."""
    return text if time is None else f"{text} #{time:013}"


def without_stamps(text: str) -> str:
    pieces = text.split("#")
    kept = len(pieces)
    while kept > 1 and _is_stamp(pieces[kept - 1]):
        kept -= 1
    return text if kept == len(pieces) else "#".join(pieces[:kept]).rstrip()


def _is_stamp(comment: str) -> bool:
    digits = comment.strip()
    return len(digits) == 13 and digits.isascii() and digits.isdigit()


def with_cards(action: Action, cards: Iterable[int]) -> str:
    """The text of a deal, discard or show of these cards, with its time but no other comment."""
    who, verb = f"p{action.seat + 1}", action.verb
    start = (
        "d db" if verb is DEAL_BOARD else f"d dh {who}" if verb is DEAL_HOLE else f"{who} {verb}"
    )
    return stamped(f"{start} {cards_text(cards)}".rstrip(), action.stamp)


def parse_action(text: str) -> Action:
    """Read an action, or raise ``ActionError``. Whether the rules allow it is not checked."""
    if not isinstance(text, str):
        raise TypeError(f"an action is text such as 'p1 cc', not {quote(text)}")
    return _COMMON.get(text) or _plain_action(text) or _parsed(text)


def _parsed(text: str) -> Action:
    if len(text) > MAX_ACTION_LENGTH or has_control_characters(text):
        raise ActionError(f"an action is one line of at most {MAX_ACTION_LENGTH:,} characters")
    stamp, body = None, text
    if "#" in text:
        before, _, last_comment = text.rpartition("#")
        if _is_stamp(last_comment):
            stamp, text = int(last_comment), before
        body = text.partition("#")[0]
    words = body.split()
    if not words:
        return Action(COMMENT)
    who, rest = words[0].lower(), words[2:]
    verb = _VERBS.get(words[1].lower(), COMMENT) if words[1:] else COMMENT
    if who == "d" and verb is DEAL_HOLE and len(rest) > 1:
        return Action(verb, _seat(rest[0].lower()), _cards(rest[1:]), None, stamp)
    if who == "d" and verb is DEAL_BOARD and rest:
        return Action(verb, -1, _cards(rest), None, stamp)
    if who != "d":
        if verb in (FOLD, CHECK_OR_CALL, BRING_IN) and not rest:
            return Action(verb, _seat(who), (), None, stamp)
        if verb in (BET_OR_RAISE, CHECK_OR_CALL, BRING_IN) and len(rest) == 1:
            return Action(verb, _seat(who), (), _amount(rest[0]), stamp)
        if verb in (DISCARD, SHOW_OR_MUCK):
            dealt = verb is SHOW_OR_MUCK and rest == ["-"]
            return Action(verb, _seat(who), None if dealt else _cards(rest), None, stamp)
        if verb is MESSAGE and len(said := text.split(None, 2)) == 3 and "#" not in said[1]:
            return Action(verb, _seat(who), (), None, stamp, said[2].strip())
    raise ActionError(f"it cannot be read: {_FORMS}")


def _seat(word: str) -> int:
    if word not in _SEATS:
        raise ActionError(f"{quote(word)} is not a player: write p1 to p{MAX_SEATS}")
    return _SEATS[word]


def _amount(word: str) -> Money:
    if not _AMOUNT.fullmatch(word):
        raise ActionError(f"{quote(word)} is not an amount")
    try:
        return as_money(Decimal(word) if "." in word else int(word), "the amount", most=MAX_STACK)
    except RecordError as error:
        raise ActionError(str(error)) from None


def _cards(words: list[str]) -> tuple[int, ...]:
    text = "".join(words)
    try:
        return tuple([_CARD_IDS[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        pass
    cards: list[int] = []
    for piece in _CARD_PIECE.findall(text):
        known, faults, _ = salvage_cards(piece)
        if faults or piece == "?":
            raise ActionError(faults[0] if faults else "an unknown card is written ??")
        cards += [UNKNOWN] if piece == "??" else [card.id for card in known]
    if not cards:
        raise ActionError(f"{quote(text)} holds no cards")
    return tuple(cards)
