"""What a hand's actions lead to, as a bot or a screen needs it."""

from typing import TYPE_CHECKING, Any, NamedTuple, final

from handrank._core import Card, parse_cards
from handrank._ranking import Cards

from . import _betting
from ._actions import UNKNOWN, cards_text
from ._errors import ActionError
from ._money import Money, as_money, exact_arithmetic, money_text
from ._play import BETTING, COMPLETE, DRAWING, SHOWDOWN, Play
from ._pots import Pot, pots

if TYPE_CHECKING:
    from ._hand import Hand

_CARDS: tuple[Card | None, ...] = (*map(Card, range(52)), None)
_Cards = tuple[Card | None, ...]


class LegalAction(NamedTuple):
    """Something that the player to act may do. ``text`` is ready for ``apply_action``."""

    kind: str
    """One of fold, check, call, bring-in, bet, raise, draw, show and muck."""
    text: str
    """For a bet or raise, the least; for a draw, standing pat."""
    minimum: Money = 0
    """What a call or bring-in costs; the total to bet or raise to; the cards to discard."""
    maximum: Money = 0

    @exact_arithmetic
    def to(self, amount: Money | float) -> str:
        """The text of a bet or raise to this total."""
        if self.kind not in ("bet", "raise"):
            raise ActionError(f"a {self.kind} takes no amount")
        return f"{self.text.rpartition(' ')[0]} {money_text(as_money(amount, 'the amount'))}"

    def discarding(self, cards: Cards) -> str:
        """The text of a draw that throws these cards away."""
        if self.kind != "draw":
            raise ActionError(f"a {self.kind} takes no cards")
        return f"{self.text} {cards_text(card.id for card in parse_cards(cards))}".rstrip()


def _as_cards(ids: tuple[int, ...]) -> _Cards:
    return tuple([_CARDS[card] for card in ids])


@final
class State:
    """Read-only. Tuples have one entry a player, and a card that is not known is ``None``."""

    __slots__ = ("_hand", "_play")

    def __init__(self, hand: "Hand") -> None:
        self._hand, self._play = hand, hand._play

    def __eq__(self, other: object) -> bool:
        return self._hand == other._hand if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._hand)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._hand, "state")

    @property
    def phase(self) -> str:
        """One of waiting, dealing, drawing, betting, showdown and complete."""
        return self._play.phase

    @property
    def street(self) -> str:
        return self._play.street.name

    @property
    def game(self) -> str:
        """The name to give ``evaluate`` or ``equity``."""
        return self._play.setup.variant.game.name

    @property
    def actor(self) -> int | None:
        """The index of the player to act; ``None`` when it is nobody's or the dealer's turn."""
        play = self._play
        return play.pending[0] if play.pending else None

    @property
    def button(self) -> int:
        return self._play.setup.button

    @property
    @exact_arithmetic
    def stacks(self) -> tuple[Money, ...]:
        """Chips behind; once the hand is complete, with winnings added."""
        play = self._play
        parts = zip(play.stacks, play.setup.out_of_play, play.winnings, strict=True)
        return tuple([behind + spare + won for behind, spare, won in parts])

    @property
    def bets(self) -> tuple[Money, ...]:
        """What each has put in during this round."""
        return self._play.bets

    @property
    @exact_arithmetic
    def invested(self) -> tuple[Money, ...]:
        """What each has put in during the hand, less anything returned uncalled."""
        play = self._play
        return tuple(map(sum, zip(play.matched, play.dead, play.bets, strict=True)))

    @property
    @exact_arithmetic
    def pot(self) -> Money:
        """Everything put in so far, this round's bets included."""
        return self._play.pot

    @property
    @exact_arithmetic
    def pots(self) -> tuple[Pot, ...]:
        """The main and side pots from finished rounds, before rake."""
        return tuple(pots(self._play))

    @property
    def in_hand(self) -> tuple[bool, ...]:
        """Who is dealt in and has neither folded nor mucked."""
        return tuple([seat in self._play.live for seat in range(len(self._play.bets))])

    @property
    def all_in(self) -> tuple[bool, ...]:
        play = self._play
        return tuple([s in play.live and not stack for s, stack in enumerate(play.stacks)])

    @property
    def board(self) -> _Cards:
        return _as_cards(self._play.boards[0])

    @property
    def boards(self) -> tuple[_Cards, ...]:
        """One for each run-out."""
        return tuple(map(_as_cards, self._play.boards))

    @property
    def hole_cards(self) -> tuple[_Cards, ...]:
        """All of each player's own cards, stud up-cards included."""
        return tuple(map(_as_cards, self._play.holes))

    @property
    def up_cards(self) -> tuple[_Cards, ...]:
        return tuple(map(_as_cards, self._play.up_cards))

    @property
    def shown_cards(self) -> tuple[_Cards, ...]:
        return tuple(map(_as_cards, self._play.shown))

    @property
    @exact_arithmetic
    def to_call(self) -> Money:
        """What calling would cost the player to act."""
        play = self._play
        return _betting.to_call(play, play.pending[0]) if play.phase == BETTING else 0

    @property
    @exact_arithmetic
    def legal_actions(self) -> tuple[LegalAction, ...]:
        """Everything that the player to act may do, apart from sending a message."""
        play = self._play
        if play.phase == BETTING:
            return _betting_actions(play, play.pending[0])
        if play.phase not in (DRAWING, SHOWDOWN):
            return ()
        seat = play.pending[0]
        if play.phase == DRAWING:
            return (LegalAction("draw", f"p{seat + 1} sd", 0, len(play.holes[seat])),)
        cards = "-" if UNKNOWN in play.holes[seat] else cards_text(play.holes[seat])
        show = LegalAction("show", f"p{seat + 1} sm {cards}")
        return (show,) if play.shown[seat] else (show, LegalAction("muck", f"p{seat + 1} sm"))

    def __repr__(self) -> str:
        play = self._play
        amounts = ", ".join(map(money_text, self.stacks))
        turn = f", {play.setup.name(play.pending[0])} to act" if play.pending else ""
        where = play.phase if play.phase == COMPLETE else f"{self.street}, {play.phase}"
        return f"<State {where}{turn}: pot {self.pot}, stacks {amounts}>"


def _betting_actions(play: Play, seat: int) -> tuple[LegalAction, ...]:
    who = f"p{seat + 1}"
    if play.bring_in_due:
        cost = min(play.setup.bring_in, play.stacks[seat])
        actions = [LegalAction("bring-in", f"{who} pb", cost, cost)]
    else:
        cost = _betting.to_call(play, seat)
        call = LegalAction("call" if cost else "check", f"{who} cc", cost, cost)
        actions = [LegalAction("fold", f"{who} f"), call]
    if not _betting.why_not_raise(play, seat):
        kind = "raise" if play.current_bet else "bet"
        for least, most in _betting.raise_spans(play, seat):
            actions.append(LegalAction(kind, f"{who} cbr {money_text(least)}", least, most))
    return tuple(actions)
