# optimise: -O2
"""The core of a ``Hand``: its values and its play, with the calls made for every action."""

cimport cython
from cpython.list cimport PyList_AsTuple
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport Py_TYPE, PyObject
from libc.stdint cimport int64_t

from handrank._chips.amounts cimport Amount
from handrank.table._record.fields cimport checked_text, checked_values
from handrank.table._record.views cimport hide_from
cimport handrank.table._rules.field as field
from handrank.table._rules.action_text cimport (
    MAX_LENGTH, NO_STAMP, Written, read_action, with_stamp
)
from handrank.table._rules.betting cimport to_call
from handrank.table._rules.deck cimport shuffled
from handrank.table._rules.money cimport amount_of
from handrank.table._rules.play cimport HandPlay, invested_by, replayed
from handrank.table._rules.seats cimport Seats, has, lowest, only, several
from handrank.table._rules.setup cimport NO_TIME_LIMIT, setup_of
from handrank.table._rules.showing cimport must_show
from handrank.table._rules.state cimport (
    COMMENT, COMPLETE, DEALING, DRAWING, MESSAGE, NOBODY, SHOWDOWN, has_unknown
)
from handrank.table._state cimport state_of
from handrank.table._tuples cimport put, unseen_copy

import time
from datetime import datetime
from math import inf
from numbers import Real

from handrank._errors import ArgumentError, quote
from handrank.table._errors import ActionError, wrong_value
from handrank.table._legal_actions import LegalAction
from handrank.table._record.clock import MAX_TIMESTAMP
from handrank.table._record.declaration import FIELD_DEFAULTS
from handrank.table._record.extras import recording_intents_had
from handrank.table._record.frozen import NO_EXTRAS, frozen
from handrank.table._record.room import FULL_AT_ACTIONS, FULL_AT_BYTES, check_room
from handrank.table._rules import UNKNOWN_STACK, secret_seed

cdef tuple NAMES = tuple(FIELD_DEFAULTS), NOTHING = ()
cdef dict PLACES = {name: place for place, name in enumerate(NAMES)}
cdef object LEFT_OUT = object()
# This many actions, of 1,000 characters of four bytes each, cannot fill a hand.
cdef Py_ssize_t ALWAYS_ROOM_FOR = FULL_AT_BYTES // 4000
# What a hand holds between __new__ and __init__.
cdef tuple BLANK_VALUES = tuple(checked_values({"min_bet": 1}))
cdef HandPlay BLANK_PLAY = replayed(setup_of(BLANK_VALUES), ())


cdef class Played:
    cdef tuple values  # of every field but the actions, shared by the hands of a line of play
    cdef readonly tuple actions
    cdef readonly HandPlay _play
    cdef bytes deck  # once the hand has dealt from its seed
    cdef object __weakref__

    def __cinit__(self):
        self.values, self.actions, self._play = BLANK_VALUES, NOTHING, BLANK_PLAY

    def __init__(self, **given):
        cdef list values = checked_values(given)
        cdef tuple actions = values[field.ACTIONS]
        values[field.ACTIONS] = NOTHING
        cdef tuple kept = PyList_AsTuple(values)
        self._play = replayed(setup_of(kept), actions)
        self.values, self.actions, self.deck = kept, actions, None

    def _fields(self):
        cdef dict fields = FIELD_DEFAULTS.copy()
        cdef Py_ssize_t place
        for place in range(field.COUNT):
            fields[NAMES[place]] = self.values[place]
        fields["actions"] = self.actions
        return fields

    def _identity(self):
        """What equal hands share. The chips count, since 100 and 100.0 split a pot differently."""
        return self.values, self.actions, self._play.setup.chips

    def _changed(self, HandPlay play=None, tuple actions=None, **changes):
        """A copy with changes known to be valid, and to agree with its play."""
        if play is None:
            play, actions = self._play, self.actions
        cdef Played hand = after(self, play, actions)
        hand.values = unseen_copy(self.values, 0)
        for name, value in changes.items():
            put(hand.values, PLACES[name], value)
        return hand

    @property
    def state(self):
        """What the actions lead to: stacks, bets, cards, whose turn it is and what they may do."""
        return state_of(self, self._play)

    def is_playable(self):
        """Whether two or more players are active."""
        return several(self._play.rules.dealt_in)

    def is_complete(self):
        """Whether the pot has been won."""
        return self._play.state.phase == COMPLETE

    def player_index(self, player):
        """The index of a player given by name or index; ``None`` if there is no such player."""
        cdef int seat = seat_of(self, player)
        return None if seat == NOBODY else seat

    def apply_action(self, action, *, now=None):
        """Return the hand with one more action, such as ``"p3 cbr 60"``.

        The action that ends the hand also settles it. The action is timed if ``now`` is given or
        the hand has a ``time_limit``. Raises ``ActionError`` if it cannot be read or is not legal
        now.
        """
        return with_action(self, action, now)

    def advance(self, *, now=None):
        """Do all that needs no decision: blinds, dealing, a due timeout, showdown and paying."""
        cdef Played hand = self
        if not (self._play.state.dealt or self._play.rules.blind_seats):
            if self.values[field.STAKES] or not any(self.values[field.ANTES]):
                hand = self.start()
        cdef int64_t stamp = stamp_for(hand, now)
        if is_out_of_time(hand._play, stamp):
            hand = with_action(hand, action_on_timeout(hand._play), stamp)
        if hand._play.is_dealing_or_showing():
            return with_deals(hand, stamp)
        return finished(hand) if hand._play.state.phase == COMPLETE else hand

    def finish(self):
        """Fill in the result of a complete hand, keeping any part that is already recorded.

        Raises ``ActionError`` if the hand is not complete.
        """
        if self._play.state.phase != COMPLETE:
            raise ActionError(f"the hand is not complete: {self._play.what_is_due()}")
        return finished(self)

    def time_elapsed(self, *, now=None):
        """Milliseconds since the last timed action; 0 if there is none."""
        return elapsed(self._play, milliseconds(now))

    def time_left(self, *, now=None):
        """Milliseconds that the player to act still has; infinite with no time limit."""
        if self._play.setup.time_allowed == NO_TIME_LIMIT:
            return inf
        return max(0, self._play.setup.time_allowed - elapsed(self._play, milliseconds(now)))

    def handle_timeout(self, *, now=None):
        """Act for a player whose time has run out; if there is none, return the hand unchanged.

        The player checks if that is free, and otherwise folds. In other phases they stand pat, post
        the bring-in, or muck unless the hand must be shown.
        """
        cdef int64_t stamp = stamp_for(self, now)
        if is_out_of_time(self._play, stamp):
            return with_action(self, action_on_timeout(self._play), stamp)
        return self

    @cython.embedsignature(False)
    def personalize(self, player=LEFT_OUT):
        """personalize($self, /, player=None)\n--\n
        Return the hand as this player sees it, without the others' hidden cards or the seed.

        A name that is not seated gets a spectator's view. With no argument, nothing is hidden.
        """
        if player is LEFT_OUT:
            return self
        if player is None:
            raise TypeError(
                "personalize needs a player, not None. For a spectator's view give a name that is "
                "not seated; for the whole hand, call personalize() with no argument"
            )
        cdef int seat = seat_of(self, player)
        if seat != NOBODY:
            return view_of(self, seat, self._play.setup.names[seat])
        if not isinstance(player, str):
            raise ArgumentError(f"there is no player at index {quote(player)}")
        return view_of(self, NOBODY, checked_text(str(player), "author"))


@cython.final
cdef class FieldReader:
    """The attribute that gives one field of a hand."""

    cdef Py_ssize_t place

    def __init__(self, name):
        self.place = PLACES[name]

    def __get__(self, hand, owner):
        if hand is None:
            return FIELD_DEFAULTS[NAMES[self.place]]
        return (<Played?>hand).values[self.place]


cdef int seat_of(Played hand, object player) except -2:
    cdef tuple names = hand._play.setup.names
    cdef int overflow = 0
    if type(player) is not int:
        if isinstance(player, str):
            return names.index(player) if player and player in names else NOBODY
        if isinstance(player, bool) or not hasattr(player, "__index__"):
            raise TypeError(f"a player is a name or an index, not {quote(player)}")
        player = player.__index__()
    cdef long seat = PyLong_AsLongAndOverflow(player, &overflow)
    return <int>seat if 0 <= seat < len(names) else NOBODY


cpdef int64_t milliseconds(object now) except -1:
    """A moment in milliseconds since 1970; with ``None``, the present one."""
    if now is None:
        return <int64_t>time.time_ns() // 1_000_000
    if type(now) is not int:
        if isinstance(now, datetime):
            now = now.timestamp() * 1000
        if isinstance(now, bool) or not isinstance(now, (int, float, Real)):
            raise TypeError(f"now must be milliseconds since 1970 or a datetime, not {quote(now)}")
        now = now if isinstance(now, int) else float(now)  # NumPy's narrow types cannot compare.
    if not 0 <= now <= MAX_TIMESTAMP:
        raise ArgumentError(f"now must be milliseconds since 1970, not {quote(now)}")
    return now if type(now) is int else round(now)


cdef inline int64_t stamp_for(Played hand, object now) except -2:
    """The time to write on an action; NO_STAMP if the hand keeps no times."""
    if now is None and hand._play.setup.time_allowed == NO_TIME_LIMIT:
        return NO_STAMP
    return milliseconds(now)


cdef inline int64_t elapsed(HandPlay play, int64_t now) noexcept:
    return 0 if play.last_stamp == NO_STAMP else max(0, now - play.last_stamp)


cdef inline bint is_out_of_time(HandPlay play, int64_t now) noexcept:
    cdef int64_t allowed = play.setup.time_allowed
    return allowed != NO_TIME_LIMIT and play.state.pending and elapsed(play, now) >= allowed


cdef str action_on_timeout(HandPlay play):
    cdef int seat = play.state.actor
    if play.state.phase == DRAWING:
        verb = "sd"
    elif play.state.phase == SHOWDOWN:
        verb = "sm -" if must_show(&play.state, seat) else "sm"
    elif play.state.bring_in_due:
        verb = "pb"
    else:
        verb = "f" if to_call(play.rules, &play.state, seat) else "cc"
    return f"p{seat + 1} {verb}"


cdef inline Played after(Played before, HandPlay play, tuple actions):
    """A hand with the same fields as another, but for its actions."""
    cdef Played hand = <Played>Py_TYPE(before).tp_new(type(before), <PyObject*>NOTHING, NULL)
    hand.values, hand.deck, hand._play, hand.actions = before.values, before.deck, play, actions
    return hand


cdef Played with_action(Played before, object text, object now):
    cdef HandPlay play = before._play.copy()
    cdef Written written
    cdef int64_t stamp = stamp_for(before, now)
    if type(text) is not str and isinstance(text, LegalAction):
        raise TypeError(f"an action is text: pass this LegalAction's .text, {text.text!r}")
    try:
        read_action(text, &written)
        if stamp != NO_STAMP and written.stamp == NO_STAMP and written.action.verb != COMMENT:
            text, written.stamp = with_stamp(str(text), stamp), stamp
        if written.action.verb in (COMMENT, MESSAGE) or may_be_full(before, text):
            check_room(before.actions, before._play, text)
        play.take(&written)
        if written.shows_all and before.values[field.AUTHOR] is not None:
            refuse_unknown_cards(play, only(written.action.seat))
    except ActionError as error:
        raise ActionError(f"{quote(text)}: {error}") from None
    cdef tuple actions = unseen_copy(before.actions, 1)
    put(actions, len(before.actions), text)
    return settled(after(before, play, actions), before._play)


cdef inline bint may_be_full(Played hand, object text) except -1:
    """Whether a hand, or the action that it is given, may be near the limits of `check_room`."""
    cdef Py_ssize_t characters = 0
    if len(hand.actions) >= ALWAYS_ROOM_FOR:
        for action in hand.actions:
            characters += len(action)
        if len(hand.actions) >= FULL_AT_ACTIONS or 4 * characters >= FULL_AT_BYTES:
            return True
    return len(text) > MAX_LENGTH


cdef Played with_deals(Played before, int64_t stamp):
    """The hand after the deals and shows that are due. One with no seed gets a secret one."""
    cdef HandPlay play = before._play.copy()
    cdef Played hand = after(before, play, before.actions)
    if hand.values[field.SEED] is None and play.state.phase == DEALING:
        if hand.values[field.AUTHOR] is not None:
            raise ActionError(
                "a player's view has no deck: only the full hand, or view.redeal(), can deal"
            )
        hand.values = unseen_copy(hand.values, 0)
        put(hand.values, field.SEED, secret_seed())
    seed = hand.values[field.SEED]
    if hand.deck is None and seed is not None:
        hand.deck = shuffled(seed)
    hand.actions += PyList_AsTuple(play.deal_and_show(hand.deck, seed, stamp))
    return settled(hand, before._play)


cdef inline Played settled(Played hand, HandPlay before):
    """A new hand, with its result if the actions that it adds to this play have ended it."""
    cdef HandPlay play = hand._play
    if play.state.phase < SHOWDOWN:
        return hand
    if before.state.phase < SHOWDOWN and hand.values[field.SEED] is not None:
        if hand.deck is not None or hand.values[field.AUTHOR] is not None:
            refuse_unknown_cards(play, play.state.live)
    if play.state.settled_again and hand.values[field.WINNINGS] == before.winnings:
        # A late show has changed what the rules pay.
        hand = hand._changed(finishing_stacks=None, winnings=None)
    return finished(hand) if play.state.phase == COMPLETE else hand


cdef int refuse_unknown_cards(HandPlay play, Seats seats) except -1:
    """Refuse to let these players contest a pot with cards that are only hidden from us."""
    seats &= play.state.live if several(play.state.live) else 0
    while seats:
        if has_unknown(&play.state.holes[lowest(seats)]):
            raise ActionError(
                "a showdown cannot be decided with cards that are unknown: "
                "to deal them at random, play on from view.redeal(seed)"
            )
        seats &= seats - 1
    return 0


cdef Played finished(Played hand):
    """A complete hand with the missing parts of its result filled in. What is recorded stands."""
    cdef HandPlay play = hand._play
    cdef tuple stacks = hand.values[field.FINISHING_STACKS], won = hand.values[field.WINNINGS]
    rake, pot = hand.values[field.RAKE], hand.values[field.TOTAL_POT]
    # A result with these three stands, even if a cash-out has paid more than the pot.
    cdef bint is_paid = not (stacks is None or won is None or rake is None)
    if is_paid and pot is not None:
        return hand
    cdef bint by_stacks = stacks is not None and UNKNOWN_STACK not in stacks
    cdef list new_stacks = [], new_winnings = []
    cdef Amount unpaid = play.state.pot, left, own
    cdef int seat
    for seat in range(play.rules.seat_count):
        starting = play.setup.starting_stacks[seat]
        left = amount_of(starting) - invested_by(&play.state, seat)
        own = play.state.winnings[seat] if won is None else amount_of(won[seat])
        # Recorded winnings may leave out an uncalled bet, so the stacks say more.
        own = amount_of(stacks[seat]) - left if by_stacks and not is_paid else own
        unpaid -= own
        if own < 0 or (unpaid < 0 and not is_paid):
            raise wrong_value("finishing_stacks", "or winnings cannot follow from the actions")
        if won is None:
            new_winnings.append(play.money(own))
        if stacks is None:
            in_play = has(play.rules.dealt_in, seat) or own != 0
            new_stacks.append(play.money(left + own) if in_play else starting)
    hand = after(hand, play, hand.actions)
    hand.values = unseen_copy(hand.values, 0)
    put(hand.values, field.FINISHING_STACKS, tuple(new_stacks) if stacks is None else stacks)
    put(hand.values, field.WINNINGS, tuple(new_winnings) if won is None else won)
    put(hand.values, field.RAKE, play.money(unpaid) if stacks is None or rake is None else rake)
    put(hand.values, field.TOTAL_POT, play.money(play.state.pot) if pot is None else pot)
    return hand


cdef Played view_of(Played hand, int viewer, object author):
    cdef HandPlay play = hand._play.copy()
    cdef Played view = after(hand, play, hide_from(viewer, play, hand.actions))
    cdef tuple values = unseen_copy(hand.values, 0)
    intent = 0 if viewer == NOBODY else (<tuple>values[field.INTENTS])[viewer]
    put(values, field.AUTHOR, author)
    put(values, field.SEED, None)
    put(values, field.VENUE_IDS, None)
    put(values, field.EXTRAS, frozen(recording_intents_had({}, {intent})) if intent else NO_EXTRAS)
    view.values, view.deck = values, None
    if values[field.RAKE] is not None and not play.rules.rake_is_stated:
        if amount_of(values[field.RAKE]) != play.state.rake:  # A recorded result has implied one.
            view._play = replayed(setup_of(view.values), view.actions)
    return view
