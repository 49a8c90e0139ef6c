"""Gives each hand the compiled engine, or its Python twin if its amounts are too large for that.

The compiled engine only says yes or no. When it refuses an action, the twin is asked for the words.
"""

from collections.abc import Iterable
from typing import Protocol, TypeAlias

from handrank._core.record import quick_replay
from handrank._core.rules import CompiledPlay, compiled_play, use_names
from handrank._errors import quote

from .._errors import ActionError, about
from . import automatic, betting, dealing, engine, pots
from .actions import SHOW_OR_MUCK, Action, Verb, parse_action
from .deck import shuffled
from .money import Money, exact_arithmetic
from .play import Phase
from .play import Play as Twin
from .setup import Setup, Table

Play: TypeAlias = CompiledPlay | Twin
use_names(Phase, Verb)

_SHARED = (
    *("setup", "phase", "street_index", "pending", "live", "folded", "last_stamp", "closed_at"),
    *("boards", "board_owed", "dealt", "holes", "up_cards", "shown", "owed", "bring_in_due"),
    *("stacks", "bets", "matched", "dead", "current_bet", "winnings", "rake", "first_award"),
)


class _Played(Table, Protocol):
    @property
    def _play(self) -> Play: ...


def as_twin(play: Play) -> Twin:
    """A copy of a play, for the Python rules."""
    if isinstance(play, Twin):
        return play.copy()
    twin = object.__new__(Twin)
    twin.__dict__.update({name: getattr(play, name) for name in _SHARED}, **play.inner_state())
    return twin


def new_play(hand: _Played) -> Play:
    """The state of a hand before its first action, on an engine that can hold all its actions."""
    play = hand._play
    return engine.new_play(hand) if isinstance(play, Twin) else play.restarted()


@quick_replay(Setup)
@exact_arithmetic
def replay(hand: Table, actions: Iterable[str]) -> Play:
    """The state that the actions lead to."""
    play: Play = compiled_play(Setup(hand), hand) or engine.new_play(hand)
    for index, text in enumerate(actions):
        try:
            play = perform(play, parse_action(text))
        except ActionError as error:
            refusal = ActionError(f"actions[{index}], {quote(text)}: {error}")
            raise about(refusal, "actions", index=index) from None
    return play


def perform(play: Play, action: Action) -> Play:
    """Apply an action, or raise ``ActionError``, which may leave the play half changed.

    Returns the same play, unless the action is too large for it and a twin has taken over.
    """
    if type(play) is CompiledPlay and play.perform(action):
        return play
    twin = play if isinstance(play, Twin) else as_twin(play)
    engine.perform(twin, action)
    return twin


def deal_and_show(play: Play, deck: bytes, seed: int | str, stamp: int | None) -> list[str]:
    """Deal and show until a player must decide; return the actions."""
    if isinstance(play, Twin):
        return automatic.deal_and_show(play, deck, seed, stamp)
    texts = play.deal_and_show(deck, shuffled, seed, stamp)
    if texts is None:
        raise ActionError("the deck has too few cards left for this deal")
    return texts


def next_show(play: Play) -> Action | None:
    """The show or muck that is due, if its cards are known."""
    if isinstance(play, Twin):
        return automatic.next_show(play)
    due = play.next_show()
    return None if due is None else Action(SHOW_OR_MUCK, *due)


def to_call(play: Play, seat: int) -> Money:
    return betting.to_call(play, seat) if isinstance(play, Twin) else play.to_call(seat)


def cost_of(play: Play, action: Action) -> Money:
    """What an action would put in, before any of it comes back uncalled."""
    cost = None if isinstance(play, Twin) else play.cost_of(action)
    return betting.cost_of(as_twin(play), action) if cost is None else cost


def may_raise(play: Play, seat: int) -> bool:
    return not betting.why_not_raise(play, seat) if isinstance(play, Twin) else play.may_raise(seat)


def raise_spans(play: Play, seat: int) -> list[betting.Span]:
    """The totals that a player who may raise can raise to, the ordinary ones first."""
    return betting.raise_spans(play, seat) if isinstance(play, Twin) else play.raise_spans(seat)


def pots_of(play: Play) -> list[pots.Pot]:
    """The main pot and then the side pots. Bets of the round in progress are not yet in any."""
    return pots.pots_of(play) if isinstance(play, Twin) else [*map(pots.Pot._make, play.pots())]


def may_deal_from_muck(play: Play, count: int) -> bool:
    """Whether a draw finds the deck so low that a live dealer would shuffle the discards."""
    if isinstance(play, Twin):
        return dealing.may_deal_from_muck(play, count)
    return play.may_deal_from_muck(count)


def without_cards(full: Play) -> Play:
    """A copy that knows no hole cards, until ``follow_cards`` tells it some."""
    play = full.copy()
    play.forget_cards()
    return play


def follow_cards(play: Play, action: Action) -> None:
    """Note the cards of an action that has been performed already."""
    if isinstance(play, Twin):
        dealing.follow_cards(play, action)
    elif not play.follow_cards(action):
        dealing.follow_cards(as_twin(play), action)


def what_is_due(play: Play, *, advice: bool = True) -> str:
    """Say what must happen next, and with ``advice``, which call does it."""
    return engine.what_is_due(as_twin(play), advice=advice)


def action_on_timeout(play: Play) -> str | None:
    return automatic.action_on_timeout(as_twin(play))
