"""What the player to act may do."""

from typing import NamedTuple

from handrank._core import parse_cards
from handrank._core.record import quick_raise_to
from handrank._ranking import Cards
from handrank._support import public

from ._errors import ActionError
from ._rules import (
    BETTING,
    DRAWING,
    MAX_STACK,
    SHOWDOWN,
    UNKNOWN,
    Money,
    Play,
    as_money,
    cards_text,
    exact_arithmetic,
    may_raise,
    money_text,
    raise_spans,
    to_call,
)


@public("handrank.table")
class LegalAction(NamedTuple):
    """Something that the player to act may do. ``text`` is ready for ``apply_action``."""

    kind: str
    """One of fold, check, call, bring-in, bet, raise, draw, show and muck."""
    text: str
    """The action as text. For a bet or raise it is the smallest, and for a draw it stands pat."""
    minimum: Money = 0
    """The cost of a call or bring-in, or the least total of a bet or raise; otherwise 0."""
    maximum: Money = 0
    """The cost of a call or bring-in, or the greatest total of a bet or raise.

    For a draw, it is the most cards that may be discarded.
    """

    @quick_raise_to
    @exact_arithmetic
    def to(self, amount: Money | float) -> str:
        """Return the text of a bet or raise to this total.

        The amount is neither rounded nor kept from ``minimum`` to ``maximum``:
        ``Hand.apply_action`` checks it. Raises ``ActionError`` for any other kind of action.
        """
        if self.kind not in ("bet", "raise"):
            raise ActionError(f"a {self.kind} takes no amount")
        total = as_money(amount, "the amount", most=MAX_STACK)
        return f"{self.text.rpartition(' ')[0]} {money_text(total)}"

    def discarding(self, cards: Cards) -> str:
        """Return the text of a draw that throws these cards away.

        Raises ``ActionError`` for any other kind of action.
        """
        if self.kind != "draw":
            raise ActionError(f"a {self.kind} takes no cards")
        return f"{self.text} {cards_text(card.id for card in parse_cards(cards))}".rstrip()


def legal_actions_of(play: Play) -> tuple[LegalAction, ...]:
    if play.phase is BETTING:
        return _betting_actions(play, play.pending[0])
    if play.phase not in (DRAWING, SHOWDOWN):
        return ()
    seat = play.pending[0]
    if play.phase is DRAWING:
        return (LegalAction("draw", f"p{seat + 1} sd", 0, len(play.holes[seat])),)
    cards = "-" if UNKNOWN in play.holes[seat] else cards_text(play.holes[seat])
    show = LegalAction("show", f"p{seat + 1} sm {cards}")
    return (show,) if play.shown[seat] else (show, LegalAction("muck", f"p{seat + 1} sm"))


def _betting_actions(play: Play, seat: int) -> tuple[LegalAction, ...]:
    who = f"p{seat + 1}"
    if play.bring_in_due:
        cost = min(play.setup.bring_in, play.stacks[seat])
        actions = [LegalAction("bring-in", f"{who} pb", cost, cost)]
    else:
        cost = to_call(play, seat)
        call = LegalAction("call" if cost else "check", f"{who} cc", cost, cost)
        actions = [LegalAction("fold", f"{who} f"), call]
    if may_raise(play, seat):
        kind = "raise" if play.current_bet else "bet"
        for least, most in raise_spans(play, seat):
            actions.append(LegalAction(kind, f"{who} cbr {money_text(least)}", least, most))
    return tuple(actions)
