# optimise: -O2
"""The actions of a hand's copies: what a player's view hides, and what one copy adds to another.

Hidden cards affect neither the betting nor the payout, so a view keeps the hand's play. Only what
that knows of the cards is worked out again, and from nothing but the visible actions.
"""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from handrank.table._rules.action_text cimport (
    NO_STAMP, Written, read_action, text_with_cards, with_stamp, without_stamps
)
from handrank.table._rules.dealing cimport identify, mask_of, throw_away
from handrank.table._rules.state cimport (
    BET_OR_RAISE, COMMENT, DEAL_BOARD, DEAL_HOLE, DISCARD, DONE, MAX_HELD, MAX_SEATS, MESSAGE,
    SHOW_OR_MUCK, UNKNOWN_CARD, Action, Cards, Outcome, Play, add_card, card_bit,
)
from handrank.table._tuples cimport put, unseen_copy

# Most hidden deals are one of these, by seat and then by the number of cards.
cdef tuple FACE_DOWN = tuple([
    tuple([f"d dh p{seat + 1} {'??' * count}" for count in range(MAX_HELD + 1)])
    for seat in range(MAX_SEATS)
])


cdef tuple hide_from(int viewer, HandPlay play, tuple actions):
    """Make a play know only what the viewer may, and return the actions that say as much."""
    cdef Py_ssize_t count = play.private_count, i
    cdef tuple texts = unseen_copy(actions, 0)
    cdef bint has_unnamed_show = False, has_comment = False
    cdef Written* read = <Written*>PyMem_Malloc(count * sizeof(Written))
    if not read:
        raise MemoryError
    try:
        for i in range(count):
            read_action(actions[i], &read[i])
            has_unnamed_show |= read[i].shows_all
            has_comment |= read[i].has_comment or read[i].action.verb == COMMENT
        if has_unnamed_show:
            follow_cards(play, read, texts)
        conceal_cards(viewer, play, read, texts)
        follow_cards(play, read, texts)
        return without_comments(viewer, play, read, list(texts)) if has_comment else texts
    finally:
        PyMem_Free(read)


cdef int follow_cards(HandPlay play, Written* read, tuple texts) except -1:
    """Learn the hands afresh. It names the cards of `sm -`, which in a view would be hidden."""
    cdef Play* state = &play.state
    cdef Action* action
    cdef Cards hand
    cdef Outcome outcome = DONE
    cdef Py_ssize_t i
    cdef int place
    forget_cards(play)
    for i in range(play.private_count):
        action = &read[i].action
        if read[i].shows_all:
            action.cards, read[i].shows_all = state.holes[action.seat], False
            read[i].has_comment = False
            put(texts, i, text_with_cards(action, read[i].stamp))
        elif action.verb == DISCARD:
            outcome = throw_away(play.rules, state, action.seat, &action.cards)
        elif action.verb == SHOW_OR_MUCK:
            hand = state.holes[action.seat]
            outcome = identify(play.rules, state, &hand, &action.cards)
            state.holes[action.seat] = hand
        elif action.verb == DEAL_HOLE:
            for place in range(action.cards.count):
                add_card(&state.holes[action.seat], action.cards.ids[place])
            state.seen |= mask_of(&action.cards)
        if outcome != DONE:
            play.refuse(outcome, action)
    for place in range(state.board_count):
        state.seen |= mask_of(&state.boards[place])
    return 0


cdef void forget_cards(HandPlay play) noexcept:
    """Wipe the hands, and what copying one may have left beyond the end of a show."""
    cdef Play* state = &play.state
    cdef int seat, place
    memset(state.holes, 0, sizeof(state.holes))
    state.seen = state.just_discarded = 0
    for seat in range(play.rules.seat_count):
        for place in range(state.shown[seat].count, MAX_HELD):
            state.shown[seat].ids[place] = 0


cdef int conceal_cards(int viewer, HandPlay play, Written* read, tuple texts) except -1:
    """Rewrite others' deals and discards with `??`, and without comments that could name them."""
    cdef uint64_t exposed[<int>MAX_SEATS]
    cdef uint64_t named, visible
    cdef Action* action
    cdef Py_ssize_t i
    cdef int seat, place
    for seat in range(play.rules.seat_count):
        exposed[seat] = mask_of(&play.state.up_cards[seat]) | mask_of(&play.state.shown[seat])
    # From the end, since a card that is shown may also have been dealt and discarded earlier.
    for i in reversed(range(play.private_count)):
        action = &read[i].action
        if action.seat == viewer or (action.verb != DEAL_HOLE and action.verb != DISCARD):
            continue
        named = mask_of(&action.cards)
        visible = exposed[action.seat] & named if action.verb == DEAL_HOLE else 0
        exposed[action.seat] &= ~named
        for place in range(action.cards.count):
            if not visible & card_bit(action.cards.ids[place]):
                action.cards.ids[place] = UNKNOWN_CARD
        if action.verb == DEAL_HOLE and not visible and read[i].stamp == NO_STAMP:
            put(texts, i, (<tuple>FACE_DOWN[action.seat])[action.cards.count])
        else:
            put(texts, i, text_with_cards(action, read[i].stamp))
        read[i].has_comment = False
    return 0


cdef tuple without_comments(int viewer, HandPlay play, const Written* read, list texts):
    """Keep the actions' times, but no comment of the dealer's or of another player's."""
    cdef const Action* action
    cdef Py_ssize_t i
    cdef bint own
    for i in reversed(range(play.private_count)):
        action = &read[i].action
        own = action.seat == viewer and action.verb != DEAL_HOLE and action.verb != DEAL_BOARD
        if action.verb == COMMENT:
            del texts[i]
            play.taken -= 1
            play.private_count -= 1
        elif read[i].has_comment and not own and action.verb != MESSAGE:
            texts[i] = with_stamp(texts[i].partition("#")[0].rstrip(), read[i].stamp)
    return tuple(texts)


def compare_histories(old, new, bint learning):
    """Line up the actions of two copies of a hand.

    Returns old's actions, with the cards that the new copy knows if we are ``learning`` from it,
    and the actions that it adds; or ``None`` if they diverge. Messages cross in flight, so they are
    matched by content and never make histories diverge.
    """
    cdef list history = list(old.actions), added = []
    cdef dict said = {}
    cdef Py_ssize_t at = -1
    cdef Written own, other
    for text in history:
        read_action(text, &own)
        if own.action.verb == MESSAGE:
            key = what_was_said(old.players, text, &own)
            said[key] = said.get(key, 0) + 1
    for text in new.actions:
        read_action(text, &other)
        if other.action.verb == COMMENT:
            continue
        if other.action.verb == MESSAGE:
            key = what_was_said(new.players, text, &other)
            if said.get(key):
                said[key] -= 1
            else:
                added.append(text)
        elif (at := next_move(history, at + 1, &own)) >= len(history):
            added.append(text)
        elif not is_same_move(&own, &other):
            return None
        elif learning and learn_cards(&own.action, &other.action):
            history[at] = text_with_cards(&own.action, own.stamp)
    return history, added


cdef tuple what_was_said(object players, object text, const Written* message):
    """A message by its speaker's name, since newcomers can have other indexes in another copy."""
    cdef int seat = message.action.seat
    return players[seat] or seat, without_stamps(text[message.message_start:message.message_stop])


cdef Py_ssize_t next_move(list history, Py_ssize_t at, Written* into) except -1:
    """Find the first action from here on that is not talk."""
    while at < len(history):
        read_action(history[at], into)
        if into.action.verb != COMMENT and into.action.verb != MESSAGE:
            break
        at += 1
    return at


cdef bint is_same_move(const Written* own, const Written* other) noexcept:
    """Hole cards are not compared, since a refusal would tell a client that it guessed wrong."""
    cdef const Action* ours = &own.action
    cdef const Action* theirs = &other.action
    if ours.verb != theirs.verb or ours.seat != theirs.seat:
        return False
    if ours.verb == SHOW_OR_MUCK:
        return own.shows_all | (ours.cards.count > 0) == other.shows_all | (theirs.cards.count > 0)
    if ours.verb == BET_OR_RAISE:
        return ours.amount == theirs.amount
    return ours.cards.count == theirs.cards.count and (
        ours.verb != DEAL_BOARD or memcmp(ours.cards.ids, theirs.cards.ids, ours.cards.count) == 0
    )


cdef bint learn_cards(Action* own, const Action* other) noexcept:
    """Fill in the unknown cards of a deal or discard, and return whether any came to light."""
    cdef bint learned = False
    cdef int i
    for i in range(own.cards.count if own.verb == DEAL_HOLE or own.verb == DISCARD else 0):
        if own.cards.ids[i] == UNKNOWN_CARD and other.cards.ids[i] != UNKNOWN_CARD:
            own.cards.ids[i], learned = other.cards.ids[i], True
    return learned
