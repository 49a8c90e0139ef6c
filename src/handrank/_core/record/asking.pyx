"""Decorators that answer the ordinary questions of a `State` straight from the compiled engine."""

cimport cython
from cpython.object cimport PyObject, PyTypeObject
from cpython.unicode cimport PyUnicode_DecodeASCII
from cpython.version cimport PY_VERSION_HEX
from libc.stdint cimport int64_t

from handrank._core.record.action_text cimport (
    ORDINARY_AMOUNT, PlainAction, read_plain_action, whole
)
from handrank._core.record.copies cimport PyType_GenericAlloc, fields_of, put, standing_for
from handrank._core.rules.betting cimport Spans, raise_spans
from handrank._core.rules.objects cimport write
from handrank._core.rules.play cimport CompiledPlay
from handrank._core.rules.state cimport BET_OR_RAISE, BETTING, MAX_SEATS, NOBODY

cdef object new_tuple = tuple.__new__
cdef tuple NO_ARGUMENTS = ()


cdef class StateBase:
    """What a `State` holds: a hand and its play."""

    cdef readonly object _hand, _play

    def __init__(self, hand):
        self._hand, self._play = hand, hand._play


def quick_state(type state_type):
    def decorate(full):
        @cython.binding(True)
        def state(self):
            cdef PyTypeObject* kind = <PyTypeObject*>state_type
            cdef StateBase made = <StateBase>kind.tp_new(state_type, <PyObject*>NO_ARGUMENTS, NULL)
            made._hand, made._play = self, fields_of(self)["_play"]
            return made

        return standing_for(full, state)

    return decorate


def quick_on_whole_chips(full):
    """Call a function that has `exact_arithmetic` without it, if the hand has no decimals."""
    bare = full.__wrapped__

    @cython.binding(True)
    def ask(StateBase self not None):
        plain = type(self._play) is CompiledPlay and (<CompiledPlay>self._play).rules.unit == 1
        return bare(self) if plain else full(self)

    return standing_for(full, ask)


def quick_actor(full):
    @cython.binding(True)
    def actor(StateBase self not None):
        if type(self._play) is not CompiledPlay:
            return full(self)
        cdef int seat = (<CompiledPlay>self._play).state.actor
        return None if seat == NOBODY else seat

    return standing_for(full, actor)


def quick_legal_actions(type action_type):
    cdef tuple folds = tuple([action_type("fold", f"p{n + 1} f") for n in range(MAX_SEATS)])
    cdef tuple checks = tuple([action_type("check", f"p{n + 1} cc") for n in range(MAX_SEATS)])

    def decorate(full):
        @cython.binding(True)
        def legal_actions(StateBase self not None):
            if type(self._play) is not CompiledPlay:
                return full(self)
            cdef CompiledPlay play = <CompiledPlay>self._play
            cdef int seat = play.state.actor
            cdef Spans spans
            if play.state.phase != BETTING or play.state.bring_in_due:
                return full(self)
            call, cost = checks[seat], play.to_call(seat)
            if cost or type(cost) is not int:
                call = legal(action_type, "call" if cost else "check", (<tuple>call)[1], cost, cost)
            if not play.may_raise(seat):
                return folds[seat], call
            kind = "raise" if play.state.current_bet else "bet"
            if play.rules.unit == 1:
                spans = raise_spans(play.rules, &play.state, seat)
                if not spans.other_count:
                    least = <object>spans.least
                    raising = legal(action_type, kind, raise_text(seat, least), least, spans.most)
                    return folds[seat], call, raising
            return folds[seat], call, *[
                legal(action_type, kind, raise_text(seat, least), least, most)
                for least, most in play.raise_spans(seat)
            ]

        return standing_for(full, legal_actions)

    return decorate


def quick_raise_to(full):
    @cython.binding(True)
    def to(self, amount):
        cdef PlainAction least
        if 0 <= whole(amount) <= ORDINARY_AMOUNT and len(self) == 4:
            kind, text = self[0], self[1]
            if (kind == "raise" or kind == "bet") and type(text) is str:
                if read_plain_action(text, &least) and least.verb == BET_OR_RAISE:
                    if least.stamp < 0:
                        return raise_text(least.seat, amount)
        return full(self, amount)

    return standing_for(full, to)


cdef object legal(type action_type, kind, text, least, most):
    if PY_VERSION_HEX >= 0x030E0000:  # These tuples keep their hash, which only Python can reset.
        return new_tuple(action_type, (kind, text, least, most))
    action = PyType_GenericAlloc(<PyTypeObject*>action_type, 4)
    put(action, 0, kind)
    put(action, 1, text)
    put(action, 2, least)
    put(action, 3, most)
    return action


cdef str raise_text(int seat, amount):
    cdef char text[40]
    cdef char* end = text
    cdef int digits = 1, place
    if type(amount) is not int:
        return f"p{seat + 1} cbr {amount:f}"
    cdef int64_t chips = whole(amount), rest = chips // 10
    end = write(end, b"p1" if seat == 9 else b"p")
    end[0] = c"0" + (seat + 1) % 10
    end = write(end + 1, b" cbr ")
    while rest:
        digits, rest = digits + 1, rest // 10
    for place in reversed(range(digits)):
        end[place], chips = c"0" + chips % 10, chips // 10
    return PyUnicode_DecodeASCII(text, end + digits - text, NULL)
