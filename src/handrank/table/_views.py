"""A hand's actions as one player may see them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._actions import UNKNOWN, parse_action, with_cards
from ._dealing import face_down
from ._engine import fresh_play, perform

if TYPE_CHECKING:
    from ._hand import Hand


def visible_actions(hand: Hand, viewer: int | None) -> tuple[str, ...]:
    """Rewriting an action also drops its comment, which could name the cards."""
    play, texts = fresh_play(hand), list(hand.actions)
    actions = list(map(parse_action, texts))
    down_cards = {}
    for index, action in enumerate(actions):
        if action.verb == "dh":
            down_cards[index] = face_down(play, play.owed[action.seat])
        elif action.cards is None:
            texts[index] = with_cards(action, play.holes[action.seat])
        perform(play, action)

    # From the end, since a card that is shown may also have been dealt and discarded earlier.
    shown = [set(cards) for cards in play.shown]
    for index, action in reversed(list(enumerate(actions))):
        cards = list(action.cards or ())
        if action.seat == viewer or action.verb not in ("dh", "sd"):
            continue
        for place, card in enumerate(cards[: down_cards.get(index)]):
            if action.verb == "dh" and card in shown[action.seat]:
                shown[action.seat].remove(card)
            else:
                cards[place] = UNKNOWN
        texts[index] = with_cards(action, cards)
    return tuple(texts)
