"""A hand as one player may see it.

Hidden cards affect neither the betting nor the payout, so a view keeps the hand's ``Play``. Only
what that knows of the cards is worked out again, and from nothing but the visible actions.
`_core/record/plain_view.pyx` does the same for ordinary hands, and the tests compare the two.
"""

from __future__ import annotations

from .._record import AnyRecord, FrozenMap, checked_text, recording_intents_had
from .._rules import (
    COMMENT,
    DEAL_HOLE,
    DISCARD,
    MESSAGE,
    UNKNOWN,
    Action,
    Play,
    follow_cards,
    parse_action,
    replay,
    stamped,
    with_cards,
    without_cards,
)


def view_of(hand: AnyRecord, viewer: int | None, author: str) -> AnyRecord:
    full = hand._play
    texts, actions = list(hand.actions), list(map(parse_action, hand.actions))
    if any(action.cards is None for action in actions):
        _spell_out_shows(full, texts, actions)
    _hide_cards(full, viewer, texts, actions)
    intent = 0 if viewer is None else hand.intents[viewer]
    view = hand._changed(
        actions=_without_others_comments(viewer, texts, actions),
        author=checked_text(author, "author"),
        seed=None,
        venue_ids=None,
        extras=FrozenMap(recording_intents_had({}, {intent}).items()),
        _play=_knowing_only(full, actions),
    )
    view.__dict__.pop("_deck", None)
    if hand.rake not in (full.setup.rake, full.rake):  # A recorded result has since implied one.
        view.__dict__["_play"] = replay(view, view.actions)
    return view


def _without_others_comments(
    viewer: int | None, texts: list[str], actions: list[Action]
) -> tuple[str, ...]:
    """The actions with their times, but with no comment of the dealer's or another player's."""
    kept = []
    for text, action in zip(texts, actions, strict=True):
        own = action.seat == viewer and not action.by_dealer
        if action.verb is not COMMENT:
            whole = own or action.verb is MESSAGE or "#" not in text
            kept.append(text if whole else stamped(text.partition("#")[0].rstrip(), action.stamp))
    return tuple(kept)


def _spell_out_shows(full: Play, texts: list[str], actions: list[Action]) -> None:
    """Name the cards of each ``sm -``, which in a view would stand for hidden ones."""
    play = without_cards(full)
    for index, action in enumerate(actions):
        if action.cards is None:
            actions[index] = action._replace(cards=play.holes[action.seat])
            texts[index] = with_cards(action, play.holes[action.seat])
        follow_cards(play, action)


def _hide_cards(full: Play, viewer: int | None, texts: list[str], actions: list[Action]) -> None:
    """Rewrite others' deals and discards with ``??``, and without comments that could name them."""
    public = [{*up, *shown} for up, shown in zip(full.up_cards, full.shown, strict=True)]
    # From the end, since a card that is shown may also have been dealt and discarded earlier.
    for index in reversed(range(len(actions))):
        action = actions[index]
        if action.verb not in (DEAL_HOLE, DISCARD) or action.seat == viewer:
            continue
        verb, seat, cards = action.verb, action.seat, action.cards or ()
        if verb is DEAL_HOLE and public[seat]:
            visible = tuple([card if card in public[seat] else UNKNOWN for card in cards])
        else:
            visible = (UNKNOWN,) * len(cards)
        public[seat].difference_update(cards)
        actions[index] = action._replace(cards=visible)
        texts[index] = with_cards(action, visible)


def _knowing_only(full: Play, actions: list[Action]) -> Play:
    play = without_cards(full)
    for action in actions:
        if action.cards:
            follow_cards(play, action)
    return play
