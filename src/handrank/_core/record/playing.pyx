"""Decorators that take the ordinary cases of `Hand`'s calls straight to the compiled engine.

Whatever is timed, refused or worth a warning goes to the decorated function, which defines the
behaviour. The tests play the two in step.
"""

cimport cython
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport int64_t

from handrank._core.record.action_text cimport PlainAction, read_plain_action
from handrank._core.record.copies cimport fields_of, put, standing_for, with_fields
from handrank._core.rules.play cimport CompiledPlay, compiled_play
from handrank._core.rules.seats cimport has, several
from handrank._core.rules.setup cimport WRITTEN_AS_INT
from handrank._core.rules.state cimport (
    BETTING, CHECK_OR_CALL, COMPLETE, DRAWING, FOLD, MAX_AMOUNT, SHOWDOWN, Action, has_unknown
)


def quick_replay(setup_type):
    def decorate(full):
        @cython.binding(True)
        def replay(hand, actions):
            cdef CompiledPlay play = None
            cdef Action move
            cdef int places
            # A cap is the only field that takes arithmetic to read.
            if type(actions) is tuple and hand.betting_cap is None:
                play = compiled_play(setup_type(hand), hand)
            if play is None:
                return full(hand, actions)
            for text in <tuple>actions:
                if not (read_move(text, play, &move, &places) and play.apply(&move, places)):
                    return full(hand, actions)
            return play

        return standing_for(full, replay)

    return decorate


def quick_apply_action(finished, Py_ssize_t full_at_actions, Py_ssize_t full_at_bytes):
    def decorate(full):
        @cython.binding(True)
        def apply_action(self, action, *, now=None):
            cdef dict fields = fields_of(self)
            cdef CompiledPlay play = untimed_play(fields, now)
            cdef tuple actions = fields["actions"]
            cdef Action move
            cdef int places
            if (
                play is not None
                and play.state.phase != COMPLETE
                and len(actions) < full_at_actions
                and read_move(action, play, &move, &places)
                and (FOLD <= move.verb <= CHECK_OR_CALL or most_bytes(actions) < full_at_bytes)
            ):
                play = play.copy()
                if play.apply(&move, places) and not is_blind_showdown(play):
                    return after(self, fields.copy(), play, appended(actions, action), finished)
            return full(self, action, now=now)

        return standing_for(full, apply_action)

    return decorate


def quick_advance(finished, shuffled):
    def decorate(full):
        @cython.binding(True)
        def advance(self, *, now=None):
            cdef dict fields = fields_of(self)
            cdef CompiledPlay play = untimed_play(fields, now)
            if play is None or not (play.state.dealt or play.rules.blind_seats):
                return full(self, now=now)
            if play.state.phase == BETTING or play.state.phase == DRAWING:
                return self
            if play.state.phase == COMPLETE:
                return self if missing_from_result(fields) == 0 else full(self)
            seed = fields["seed"]
            if seed is None:
                return full(self)
            deck, play = fields.get("_deck") or shuffled(seed), play.copy()
            texts = play.deal_and_show(deck, shuffled, seed, None)
            if not texts or is_blind_showdown(play):
                return full(self)
            fields = fields.copy()
            fields["_deck"] = deck
            return after(self, fields, play, fields["actions"] + tuple(texts), finished)

        return standing_for(full, advance)

    return decorate


def quick_is_complete(full):
    @cython.binding(True)
    def is_complete(self):
        play = fields_of(self)["_play"]
        if type(play) is CompiledPlay:
            return (<CompiledPlay>play).state.phase == COMPLETE
        return full(self)

    return standing_for(full, is_complete)


cdef inline CompiledPlay untimed_play(dict fields, now):
    play = fields["_play"]
    if now is None and type(play) is CompiledPlay and fields["time_limit"] is None:
        return <CompiledPlay>play
    return None


cdef inline tuple appended(tuple actions, action):
    cdef Py_ssize_t count = len(actions), index
    cdef tuple longer = PyTuple_New(count + 1)
    for index in range(count):
        put(longer, index, actions[index])
    put(longer, count, action)
    return longer


cdef bint read_move(text, CompiledPlay play, Action* move, int* places) noexcept:
    """Read a plainly written action that has no time, in the units of this hand."""
    cdef PlainAction read
    cdef int64_t scale = play.rules.unit
    if type(text) is not str or not read_plain_action(<str>text, &read) or read.stamp >= 0:
        return False
    if read.places and (scale == 1 or (play.rules.bet_step and not play.rules.chip_is_stated)):
        return False
    for _ in range(read.places):
        scale //= 10
    if read.digits and read.digits > MAX_AMOUNT // scale:
        return False
    move.verb, move.seat, move.cards = read.verb, read.seat, read.cards
    move.amount, places[0] = read.digits * scale, read.places or WRITTEN_AS_INT
    return True


cdef Py_ssize_t most_bytes(tuple actions) except -1:
    """The most that these texts could take in UTF-8."""
    cdef Py_ssize_t characters = 0
    for text in actions:
        characters += len(<str>text) if type(text) is str else len(text)
    return 4 * characters


cdef bint is_blind_showdown(CompiledPlay play) noexcept:
    cdef int seat
    if play.state.phase >= SHOWDOWN and several(play.state.live):
        for seat in range(play.rules.seat_count):
            if has(play.state.live, seat) and has_unknown(&play.state.holes[seat]):
                return True
    return False


cdef int missing_from_result(dict fields) except -1:
    """Which parts of the result are not recorded, as bits, with the rake the highest of four."""
    return (
        (fields["finishing_stacks"] is None)
        | (fields["winnings"] is None) << 1
        | (fields["total_pot"] is None) << 2
        | (fields["rake"] is None) << 3
    )


cdef object after(hand, dict fields, CompiledPlay play, tuple actions, finished):
    """The hand with these actions, which led to this play. `fields` is a copy of its own."""
    fields["_play"], fields["actions"] = play, actions
    if play.state.phase != COMPLETE:
        return with_fields(hand, fields)
    if play.rules.unit != 1 or missing_from_result(fields) != 0b1111:
        return finished(with_fields(hand, fields))
    cdef tuple starting = fields["starting_stacks"]
    cdef list stacks = []
    cdef int64_t invested
    cdef int seat
    for seat in range(play.rules.seat_count):
        invested = play.state.matched[seat] + play.state.dead[seat] + play.state.bets[seat]
        stacks.append(<int64_t>starting[seat] - invested + play.state.winnings[seat])
    fields["finishing_stacks"], fields["winnings"] = tuple(stacks), play.paid(play.state.winnings)
    fields["rake"], fields["total_pot"] = play.state.rake, play.state.pot
    return with_fields(hand, fields)
