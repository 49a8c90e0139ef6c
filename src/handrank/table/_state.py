"""What a hand's actions lead to, as a bot or a screen needs it."""

from typing import Any, final

from handrank._core import Card
from handrank._core.record import StateBase, quick_actor, quick_legal_actions, quick_on_whole_chips
from handrank._support import public

from ._legal_actions import LegalAction, legal_actions_of
from ._record import Record
from ._rules import (
    BETTING,
    COMPLETE,
    Money,
    Play,
    Pot,
    as_cards,
    exact_arithmetic,
    money_text,
    pots_of,
    to_call,
)


@public("handrank.table")
@final
class State(StateBase):
    """The stacks, bets, cards and turn of a hand.

    It is read-only. Tuples have one entry a player, and a card that is not known is ``None``.
    """

    __slots__ = ()
    _hand: Record
    _play: Play

    def __init__(self, hand: Record) -> None:
        super().__init__(hand)

    def __eq__(self, other: object) -> bool:
        return self._hand == other._hand if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._hand)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._hand, "state")

    @property
    def phase(self) -> str:
        """One of waiting, dealing, drawing, betting, showdown and complete."""
        return self._play.phase._value_

    @property
    def street(self) -> str:
        """The name of the round that is being dealt or bet, such as ``"flop"``."""
        return self._play.street.name

    @property
    def game(self) -> str:
        """The name to give ``evaluate`` or ``equity``."""
        return self._play.setup.variant.game.name

    @property
    @quick_actor
    def actor(self) -> int | None:
        """The index of the player to act; ``None`` when it is nobody's or the dealer's turn."""
        play = self._play
        return play.pending[0] if play.pending else None

    @property
    def button(self) -> int:
        """The index of the player who has the button."""
        return self._play.setup.button

    @property
    @quick_on_whole_chips
    @exact_arithmetic
    def stacks(self) -> tuple[Money, ...]:
        """Chips behind; once the hand is complete, with winnings added."""
        return self._play.whole_stacks

    @property
    def bets(self) -> tuple[Money, ...]:
        """What each has put in during this round."""
        return self._play.bets

    @property
    @quick_on_whole_chips
    @exact_arithmetic
    def invested(self) -> tuple[Money, ...]:
        """What each has put in during the hand, less anything returned uncalled."""
        return self._play.invested

    @property
    @quick_on_whole_chips
    @exact_arithmetic
    def pot(self) -> Money:
        """Everything put in so far, this round's bets included."""
        return self._play.pot

    @property
    @quick_on_whole_chips
    @exact_arithmetic
    def pots(self) -> tuple[Pot, ...]:
        """The main and side pots from finished rounds, before rake."""
        return tuple(pots_of(self._play))

    @property
    def in_hand(self) -> tuple[bool, ...]:
        """Who is dealt in and has neither folded nor mucked."""
        return tuple([seat in self._play.live for seat in range(len(self._play.bets))])

    @property
    def all_in(self) -> tuple[bool, ...]:
        """Who is in the hand with no chips left to bet."""
        play = self._play
        return tuple([s in play.live and not stack for s, stack in enumerate(play.stacks)])

    @property
    def board(self) -> tuple[Card | None, ...]:
        """The shared cards; of several run-outs, the first."""
        return as_cards(self._play.boards[0])

    @property
    def boards(self) -> tuple[tuple[Card | None, ...], ...]:
        """The board of each run-out."""
        return tuple(map(as_cards, self._play.boards))

    @property
    def hole_cards(self) -> tuple[tuple[Card | None, ...], ...]:
        """All of each player's own cards, stud up-cards included."""
        return tuple(map(as_cards, self._play.holes))

    @property
    def up_cards(self) -> tuple[tuple[Card | None, ...], ...]:
        """Each player's cards that were dealt face up, in stud."""
        return tuple(map(as_cards, self._play.up_cards))

    @property
    def shown_cards(self) -> tuple[tuple[Card | None, ...], ...]:
        """The cards that each player has shown."""
        return tuple(map(as_cards, self._play.shown))

    @property
    @quick_on_whole_chips
    @exact_arithmetic
    def to_call(self) -> Money:
        """What calling would cost the player to act."""
        play = self._play
        return to_call(play, play.pending[0]) if play.phase is BETTING else 0

    @property
    @quick_legal_actions(LegalAction)
    @exact_arithmetic
    def legal_actions(self) -> tuple[LegalAction, ...]:
        """Everything that the player to act may do, apart from sending a message."""
        return legal_actions_of(self._play)

    def __repr__(self) -> str:
        play = self._play
        amounts = ", ".join(map(money_text, self.stacks))
        turn = f", {play.setup.name(play.pending[0])} to act" if play.pending else ""
        where = play.phase if play.phase is COMPLETE else f"{self.street}, {play.phase}"
        return f"<State {where}{turn}: pot {self.pot}, stacks {amounts}>"
