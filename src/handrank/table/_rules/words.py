"""The forms in which the rules speak to Python: phases, verbs, actions, pots and cards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from handrank._cards import CARD_NAMES, Card
from handrank._support import public

from .decimals import Money

UNKNOWN = -1
# Indexing with UNKNOWN gives the last entry.
CARD_TEXTS = (*CARD_NAMES, "??")
CARDS: tuple[Card | None, ...] = (*map(Card, range(52)), None)


class Phase(StrEnum):
    """What a hand is waiting for, in the order of the engine's ``Phase``."""

    WAITING = "waiting"
    DEALING = "dealing"
    DRAWING = "drawing"
    BETTING = "betting"
    SHOWDOWN = "showdown"
    COMPLETE = "complete"


class Verb(StrEnum):
    """What an action does, as its text has it, in the order of the engine's ``Verb``."""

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


BETTING_VERBS = (Verb.CHECK_OR_CALL, Verb.FOLD, Verb.BET_OR_RAISE, Verb.BRING_IN)


class Action(NamedTuple):
    """The text of an action, once it is read."""

    verb: Verb
    seat: int
    cards: tuple[int, ...] | None
    """``None`` stands for ``-``: the cards already dealt."""
    amount: Money | None
    stamp: int | None
    message: str

    @property
    def by_dealer(self) -> bool:
        return self.verb in (Verb.DEAL_HOLE, Verb.DEAL_BOARD)


@public("handrank.table")
class Pot(NamedTuple):
    """A main or side pot."""

    amount: Money
    """The chips in the pot, before rake."""
    players: tuple[int, ...]
    """The indexes of those who can win it."""


def cards_text(cards: Iterable[int]) -> str:
    return "".join([CARD_TEXTS[card] for card in cards])
