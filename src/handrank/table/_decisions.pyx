# optimise: -O2
"""Counts what each player does, and had the chance to do."""

cimport cython

from handrank._chips.amounts cimport Amount
from handrank.table._rules.action_text cimport Written, read_action
from handrank.table._rules.betting cimport cost_of, to_call, why_not_raise
from handrank.table._rules.play cimport HandPlay
from handrank.table._rules.seats cimport Seats, has, only
from handrank.table._rules.state cimport (
    BET_OR_RAISE, BETTING, CHECK_OR_CALL, DONE, FOLD, MAX_SEATS, MAX_STREETS, NOBODY, SHOWDOWN,
    Action,
)

# In the order of RATES, in `table/_statistics.py`.
cdef enum Rate:
    VPIP
    PFR
    THREE_BET
    FOLD_TO_THREE_BET
    FOUR_BET
    LIMP
    STEAL
    SQUEEZE
    CBET
    FOLD_TO_CBET
    DONK_BET
    CHECK_RAISE
    RATE_COUNT

cdef enum Choice:
    BETS
    RAISES
    CALLS
    FOLDS
    CHECKS


@cython.final
cdef class DecisionCounter:
    """Follows one hand. `stealing` lists the seats from which a first raise is a steal."""

    cdef int taken[MAX_SEATS][<int>RATE_COUNT]
    cdef int chances[MAX_SEATS][<int>RATE_COUNT]
    cdef int choices[MAX_SEATS][<int>CHECKS + 1][MAX_STREETS]
    cdef Seats stealing, all_in, checked, folded, folded_at_once
    cdef int street, callers, raises, first_raiser, last_raiser, earlier_aggressor
    cdef bint facing_cbet

    def __init__(self, hand, stealing):
        cdef HandPlay play = hand._play.restarted()
        cdef Written written
        self.earlier_aggressor = NOBODY
        for seat in stealing:
            self.stealing |= only(checked_seat(seat))
        for text in hand.actions:
            read_action(text, &written)
            if FOLD <= written.action.verb <= BET_OR_RAISE:
                self.follow_move(play, &written.action)
            play.take(&written)

    def has_folded(self, seat):
        return has(self.folded, checked_seat(seat))

    cpdef tuple rates(self, seat):
        """For each rate in turn, how often the player took the chance, and had it."""
        cdef int at = checked_seat(seat), i
        return tuple([
            self.chances[at][i >> 1] if i & 1 else self.taken[at][i >> 1]
            for i in range(2 * RATE_COUNT)
        ])

    def by_street(self, seat):
        """The player's bets, raises, calls and folds, each with a count for every street."""
        cdef int at = checked_seat(seat), choice, street
        return [
            tuple([self.choices[at][choice][street] for street in range(MAX_STREETS)])
            for choice in range(<int>CHECKS)
        ]

    def counts(self, seat, bint flop_came, bint at_showdown, bint won, bint gambled):
        """The rates, how far the player went, later rounds' raises and calls, and `gambled`."""
        cdef int at = checked_seat(seat), bets = 0, calls = 0, street
        for street in range(1, MAX_STREETS):
            bets += self.choices[at][<int>BETS][street] + self.choices[at][<int>RAISES][street]
            calls += self.choices[at][<int>CALLS][street]
        cdef int saw_flop = flop_came and not has(self.folded_at_once, at)
        return self.rates(seat) + (
            saw_flop, <int>at_showdown, <int>(at_showdown and won), bets, calls, <int>gambled
        )

    cdef void follow_move(self, HandPlay play, const Action* move) noexcept:
        cdef int seat = move.seat
        cdef Amount cost = cost_of(play.rules, &play.state, move)
        cdef Choice choice = FOLDS
        if move.verb == BET_OR_RAISE:
            choice = RAISES if play.state.current_bet else BETS
        elif move.verb == CHECK_OR_CALL:
            choice = CALLS if cost else CHECKS
        if play.state.phase == BETTING and has(play.state.pending, seat):
            self.count(
                seat, play.state.street, choice,
                why_not_raise(play.rules, &play.state, seat) == DONE,
                to_call(play.rules, &play.state, seat) > 0,
            )
        if choice == FOLDS:
            self.fold(seat, play.state.street == 0 and play.state.phase != SHOWDOWN)
        elif 0 < cost == play.state.stacks[seat]:
            self.all_in |= only(seat)

    cdef void fold(self, int seat, bint in_first_round) noexcept:
        self.folded |= only(seat)
        if in_first_round:
            self.folded_at_once |= only(seat)

    cdef void count(
        self, int seat, int street, Choice choice, bint can_raise, bint must_pay
    ) noexcept:
        cdef bint raised = choice == BETS or choice == RAISES
        if street != self.street:
            self.begin_street(street)
        if street == 0:
            self.count_first_round(seat, can_raise, raised, choice == FOLDS, must_pay)
        else:
            self.count_later_round(seat, can_raise, raised, choice == FOLDS)
        self.choices[seat][<int>choice][street] += 1
        if raised:
            if not self.raises:
                self.first_raiser = seat
            self.last_raiser, self.raises, self.callers = seat, self.raises + 1, 0
        self.callers += choice == CALLS

    cdef void begin_street(self, int street) noexcept:
        cdef bint follows_a_bet = self.raises and street == self.street + 1
        self.earlier_aggressor = self.last_raiser if follows_a_bet else NOBODY
        self.street, self.raises, self.checked, self.facing_cbet = street, 0, 0, False

    cdef bint is_still_to_act(self, int seat) noexcept:
        """Whether a player has a turn to come, in a round with no bet so far."""
        return seat != NOBODY and not has(self.checked | self.all_in | self.folded, seat)

    cdef void note(self, int seat, Rate rate, bint had_chance, bint took_it) noexcept:
        """Count a chance, and whether it was taken. Before the flop each counts once a hand."""
        cdef int* chances = &self.chances[seat][<int>rate]
        cdef int* taken = &self.taken[seat][<int>rate]
        if had_chance:
            chances[0] = chances[0] + 1 if self.street else 1
            if took_it:
                taken[0] = taken[0] + 1 if self.street else 1

    cdef void count_first_round(
        self, int seat, bint can_raise, bint raised, bint folded, bint must_pay
    ) noexcept:
        cdef int raises = self.raises
        cdef bint called = must_pay and not raised and not folded
        cdef bint first_in = not raises and not self.callers
        cdef bint cold = not self.taken[seat][<int>VPIP]
        self.note(seat, VPIP, True, raised or called)
        self.note(seat, PFR, can_raise, raised)
        self.note(seat, LIMP, not raises and must_pay, called)
        self.note(seat, STEAL, first_in and can_raise and has(self.stealing, seat), raised)
        self.note(seat, THREE_BET, raises == 1 and can_raise, raised)
        self.note(seat, SQUEEZE, raises == 1 and self.callers > 0 and can_raise and cold, raised)
        self.note(seat, FOUR_BET, raises == 2 and can_raise, raised)
        self.note(seat, FOLD_TO_THREE_BET, raises == 2 and self.first_raiser == seat, folded)

    cdef void count_later_round(self, int seat, bint can_raise, bint raised, bint folded) noexcept:
        cdef int aggressor = self.earlier_aggressor
        cdef bint continuing = self.street == 1 and seat == aggressor
        cdef bint before_aggressor = seat != aggressor and self.is_still_to_act(aggressor)
        if not self.raises:
            self.note(seat, CBET, continuing and can_raise, raised)
            self.note(seat, DONK_BET, before_aggressor and can_raise, raised)
            self.facing_cbet = continuing and raised
            if not raised:
                self.checked |= only(seat)
            return
        self.note(seat, FOLD_TO_CBET, self.facing_cbet and self.raises == 1, folded)
        self.note(seat, CHECK_RAISE, has(self.checked, seat) and can_raise, raised)
        self.checked &= ~only(seat)


cdef int checked_seat(int seat) except -1:
    if not 0 <= seat < MAX_SEATS:
        raise IndexError(f"there is no seat {seat}")
    return seat
