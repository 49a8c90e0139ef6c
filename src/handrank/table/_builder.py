"""Builds a hand one action at a time, for importers that must ask the rules as they go."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import add, sub

from handrank._core.histories import play_entries
from handrank._core.rules import CompiledPlay

from ._hand import Hand
from ._record import Fields, recording_cash_outs
from ._rules import (
    BET_OR_RAISE,
    BRING_IN,
    CHECK_OR_CALL,
    DEAL_BOARD,
    DEAL_HOLE,
    DISCARD,
    FOLD,
    SHOW_OR_MUCK,
    UNKNOWN,
    Action,
    Money,
    Phase,
    cost_of,
    money_text,
    parse_action,
    perform,
    what_is_due,
    with_cards,
    without_stamps,
)

_MAX_MESSAGE_LENGTH = 900


class HandBuilder:
    """A hand that changes in place. A move that is not legal raises ``ActionError``, and ends it.

    Players are indexes, and cards are ids or ``UNKNOWN``.
    """

    def __init__(self, fields: Fields) -> None:
        self._undealt = Hand(**fields)
        self._play = self._undealt._play.copy()
        self._actions: list[str] = []
        # Each stack at its lowest: whatever comes back afterwards was an uncalled bet.
        self._lowest_stacks: dict[int, Money] = {}
        self.names, self.variant = self._undealt.players, self._play.setup.variant

    @property
    def phase(self) -> Phase:
        return self._play.phase

    @property
    def street_index(self) -> int:
        return self._play.street_index

    @property
    def actor(self) -> int:
        return self._play.pending[0]

    @property
    def in_hand(self) -> tuple[int, ...]:
        return self._play.live

    @property
    def pot(self) -> Money:
        return self._play.pot

    @property
    def boards(self) -> tuple[tuple[int, ...], ...]:
        return self._play.boards

    def what_is_due(self) -> str:
        return what_is_due(self._play, advice=False)

    def next_deal(self) -> tuple[int | None, int]:
        """While dealing: the player who is owed cards, or ``None`` for the board, and how many."""
        play = self._play
        if play.board_owed:
            return None, play.board_owed
        seat = next(seat for seat in play.live if play.owed[seat])
        return seat, play.owed[seat]

    def cards_held(self, seat: int) -> int:
        return len(self._play.holes[seat])

    def has_chips(self, seat: int) -> bool:
        return self._play.stack_of(seat) > 0

    def refunded(self, seat: int) -> Money:
        """What has come back to a player uncalled."""
        lowest = self._lowest_stacks.get(seat, self._undealt._play.stack_of(seat))
        return self._play.stack_of(seat) - lowest

    def matched(self, seat: int) -> Money:
        """What a player has bet in the rounds that are over, less what came back."""
        return self._play.matched[seat]

    def deal(self, seat: int | None, cards: tuple[int, ...]) -> None:
        """Deal to a player, or with ``None`` to the board."""
        self._add_cards(
            Action(DEAL_BOARD, -1, cards) if seat is None else Action(DEAL_HOLE, seat, cards)
        )

    def discard(self, seat: int, cards: tuple[int, ...]) -> None:
        self._add_cards(Action(DISCARD, seat, cards))

    def show(self, seat: int, cards: tuple[int, ...]) -> None:
        """Show these cards, and keep the rest of the hand hidden."""
        hidden = (UNKNOWN,) * (self.cards_held(seat) - len(cards))
        self._add_cards(Action(SHOW_OR_MUCK, seat, cards + hidden))

    def muck(self, seat: int) -> None:
        self._add_cards(Action(SHOW_OR_MUCK, seat))

    def fold(self, seat: int) -> None:
        self._add(Action(FOLD, seat), f"p{seat + 1} f")

    def check_or_call(self, seat: int) -> Money:
        """Returns what it cost."""
        return self._pay(Action(CHECK_OR_CALL, seat), f"p{seat + 1} cc")

    def bring_in(self, seat: int) -> None:
        self._pay(Action(BRING_IN, seat), f"p{seat + 1} pb")

    def bet(self, seat: int, amount: Money) -> None:
        """Add this much to the player's bet."""
        self.raise_to(seat, amount + self._play.bet_of(seat))

    def raise_to(self, seat: int, total: Money) -> None:
        self._pay(Action(BET_OR_RAISE, seat, (), total), f"p{seat + 1} cbr {money_text(total)}")

    def say(self, seat: int, message: str) -> None:
        """Add a message, less what an action cannot hold. One with nothing left is dropped."""
        if text := _message_text(seat, message):
            self._add(parse_action(text), text)

    def follow_plainly(self, transcript: object) -> bool | None:
        """Play a whole transcript at once, or else do nothing.

        It gives false if the rules refuse the hand, and ``None`` if the moves must be made singly.
        """
        if not isinstance(self._play, CompiledPlay):
            return None
        if not (played := play_entries(self._play, transcript, _message_text)):
            return None if played is None else False
        self._play, self._actions, self._lowest_stacks = played
        return True

    def hand(self, author: str | None = None) -> Hand:
        """The hand as it stands. The builder must not be used after this."""
        return self._undealt._changed(_play=self._play, actions=tuple(self._actions), author=author)

    def _add(self, action: Action, text: str) -> None:
        self._play = perform(self._play, action)
        self._actions.append(text)

    def _add_cards(self, action: Action) -> None:
        self._add(action, with_cards(action, action.cards or ()))

    def _pay(self, action: Action, text: str) -> Money:
        cost = cost_of(self._play, action)
        if cost:
            self._lowest_stacks[action.seat] = self._play.stack_of(action.seat) - cost
        self._add(action, text)
        return cost


def _message_text(seat: int, message: str) -> str | None:
    said = message[:_MAX_MESSAGE_LENGTH]
    if not said.isprintable():
        said = "".join(c if c.isprintable() else " " for c in said)
    said = without_stamps(said).strip()
    return f"p{seat + 1} m {said}" if said else None


def with_payouts(hand: Hand, payouts: Sequence[Money], cash_outs: Mapping[str, Money]) -> Hand:
    """A complete hand with the room's result: what it paid from the pot, and for cash-outs."""
    won, pot = tuple(payouts), hand._play.pot
    if cash_outs:
        won = tuple([own + cash_outs.get(n, 0) for n, own in zip(hand.players, won, strict=True)])
    result: Fields = {
        "finishing_stacks": tuple(
            map(add, map(sub, hand.starting_stacks, hand._play.invested), won)
        ),
        "winnings": won,
        "total_pot": pot,
    }
    if not cash_outs:
        return hand._changed(**result)
    # The room's gain or loss on the cash-out joins the rake, so that the stacks still add up.
    result["extras"] = recording_cash_outs(cash_outs, hand.rake or 0)
    return replace(hand, rake=pot - sum(won), **result)
