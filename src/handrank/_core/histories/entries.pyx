"""Takes the entries of a room's transcript straight to the compiled engine, and its showdown.

It declines whatever is refused or unusual. `formats/_transcript/replay.py`, which defines the
behaviour, then starts again and says what is wrong. The tests play the two in step.
"""

cimport cython

from handrank._core.rules.betting cimport cost_of
from handrank._core.rules.objects cimport read_ids, text_with_cards
from handrank._core.rules.play cimport CompiledPlay
from handrank._core.rules.seats cimport Seats, first_from, has, only
from handrank._core.rules.setup cimport DOES_NOT_FIT, WRITTEN_AS_INT, scaled
from handrank._core.rules.state cimport (
    BET_OR_RAISE, BRING_IN, CHECK_OR_CALL, COMPLETE, DEAL_BOARD, DEAL_HOLE, DEALING, DISCARD, FOLD,
    MAX_AMOUNT, MAX_SEATS, MESSAGE, NOBODY, SHOW_OR_MUCK, SHOWDOWN, Action, Amount, Verb,
)

cdef tuple FOLDS = tuple([f"p{seat + 1} f" for seat in range(MAX_SEATS)])
cdef tuple CALLS = tuple([f"p{seat + 1} cc" for seat in range(MAX_SEATS)])
cdef tuple BETS = tuple([f"p{seat + 1} cbr " for seat in range(MAX_SEATS)])


def play_entries(CompiledPlay undealt not None, transcript, message_text):
    """The play that a transcript leads to, its actions, and the lowest stack of each who paid.

    It gives false if the rules refuse the hand, and ``None`` if it cannot tell.
    """
    cdef Follower follower = Follower.__new__(Follower)
    cdef CompiledPlay play = undealt.copy()
    cdef int seat
    follower.play, follower.mucked, follower.message_text = play, transcript.mucked, message_text
    follower.names = play.setup.names
    follower.seats = {follower.names[seat]: seat for seat in range(play.rules.seat_count)}
    follower.actions, follower.board, follower.waiting = [], (), {}
    if not follower.follow(transcript):
        return False if follower.refused else None
    return play, follower.actions, {
        seat: play.money(follower.lowest[seat], play.places.stacks[seat])
        for seat in range(play.rules.seat_count) if has(follower.paid, seat)
    }


@cython.final
@cython.internal
cdef class Follower:
    """Each method gives false to decline the hand."""

    cdef CompiledPlay play
    cdef object mucked, message_text
    cdef list actions
    cdef tuple names, board
    cdef dict seats, waiting
    cdef int stud_street
    cdef bint refused
    cdef Seats paid
    cdef Amount lowest[MAX_SEATS]

    cdef bint follow(self, transcript) except -1:
        for entry in transcript.entries:
            if not self.take(entry):
                return False
        return self.deal() and not self.board and self.show_down(transcript)

    cdef bint take(self, entry) except -1:
        cdef CompiledPlay play = self.play
        cdef str kind = entry.kind
        cdef int seat, street
        if kind == "marker":
            if entry.stud_street is not None:
                self.stud_street = entry.stud_street
            self.board += entry.cards
            return True
        seat = self.seats.get(entry.name, NOBODY)
        if seat == NOBODY:
            return False
        if kind == "dealt":
            street = self.stud_street if play.rules.is_stud else play.state.street
            self.waiting[street * MAX_SEATS + seat] = entry.cards
            return True
        if kind == "says":
            text = self.message_text(seat, entry.text)
            return text is None or self.add(MESSAGE, seat, text)
        if kind == "folds" and not play.state.stacks[seat] and play.state.holes[seat].count:
            return self.add(FOLD, seat, FOLDS[seat])
        return self.deal() and self.decide(seat, kind, entry)

    cdef bint decide(self, int seat, str kind, entry) except -1:
        if kind == "folds":
            return self.add(FOLD, seat, FOLDS[seat])
        if kind == "checks" or kind == "calls":
            return self.call(seat, entry.amount)
        if kind == "raises":
            return self.raise_to(seat, entry.amount)
        if kind == "bets":
            bet = self.play.money(self.play.state.bets[seat], self.play.places.bets[seat])
            return self.raise_to(seat, entry.amount + bet)
        if kind == "brings":
            return self.add(BRING_IN, seat, f"p{seat + 1} pb")
        if kind == "discards" or kind == "stands pat":
            return self.add_cards(DISCARD, seat, entry.cards)
        return False

    cdef bint call(self, int seat, amount) except -1:
        cdef Action move = bare(CHECK_OR_CALL, seat)
        cdef int written
        cdef Amount owed = cost_of(self.play.rules, &self.play.state, &move)
        cdef Amount stated = scaled(amount, self.play.rules.unit, &written)
        if amount < 0 or owed != stated:
            self.refused = stated != DOES_NOT_FIT
            return False
        return self.pay(&move, WRITTEN_AS_INT, CALLS[seat])

    cdef bint raise_to(self, int seat, total) except -1:
        cdef Action move = bare(BET_OR_RAISE, seat)
        cdef int written
        cdef bint whole = type(total) is int
        if not whole and self.play.rules.bet_step and not self.play.rules.chip_is_stated:
            return False
        move.amount = scaled(total, self.play.rules.unit, &written)
        if total < 0 or not 0 <= move.amount <= MAX_AMOUNT:
            return False
        return self.pay(&move, written, BETS[seat] + (str(total) if whole else format(total, "f")))

    cdef bint add(self, Verb verb, int seat, text) except -1:
        cdef Action move = bare(verb, seat)
        return self.pay(&move, WRITTEN_AS_INT, text)

    cdef bint pay(self, const Action* move, int written, text) except -1:
        cdef Amount cost = cost_of(self.play.rules, &self.play.state, move)
        if cost:
            self.paid |= only(move.seat)
            self.lowest[move.seat] = self.play.state.stacks[move.seat] - cost
        self.actions.append(text)
        return self.apply(move, written)

    cdef bint apply(self, const Action* move, int written) noexcept:
        self.refused = not self.play.apply(move, written)
        return not self.refused

    cdef bint add_cards(self, Verb verb, int seat, cards) except -1:
        cdef Action move = bare(verb, seat)
        if not (read_ids(cards, &move.cards) and self.apply(&move, WRITTEN_AS_INT)):
            return False
        self.actions.append(text_with_cards(&move))
        return True

    cdef bint deal(self) except -1:
        """Deal whatever the rules call for, unknown where the text does not say."""
        cdef CompiledPlay play = self.play
        cdef int count, seat
        while play.state.phase == DEALING:
            count = play.state.board_owed
            if play.rules.is_stud and self.board:
                return False
            if count:
                cards, self.board = self.board[:count], self.board[count:]
                if len(cards) < count or not self.add_cards(DEAL_BOARD, NOBODY, cards):
                    return False
                continue
            seat = self.next_to_be_dealt()
            if seat == NOBODY or not self.add_cards(DEAL_HOLE, seat, self.hole_cards(seat)):
                return False
        return True

    cdef bint show_down(self, transcript) except -1:
        cdef dict shown = {name: cards for name, cards in transcript.shown.items() if cards}
        cdef int seat
        for name in shown:
            if name not in self.seats:
                return False
        while self.play.state.phase == SHOWDOWN:
            seat = self.play.state.actor
            if seat == NOBODY:
                return False
            name = self.names[seat]
            if name in shown or name in transcript.collected or name in transcript.summary_wins:
                if not self.show(seat, shown.pop(name, ())):
                    return False
            elif not self.add_cards(SHOW_OR_MUCK, seat, ()):
                return False
        if self.play.state.phase == COMPLETE:
            for name, cards in shown.items():
                if not self.show(self.seats[name], cards):
                    return False
        return True

    cdef bint show(self, int seat, tuple cards) except -1:
        hidden = (-1,) * (self.play.state.holes[seat].count - len(cards))
        return self.add_cards(SHOW_OR_MUCK, seat, cards + hidden)

    cdef int next_to_be_dealt(self) noexcept:
        cdef Seats rest = self.play.state.live
        cdef int seat = self.play.rules.button
        while rest:
            seat = first_from(rest, seat + 1)
            if self.play.state.owed[seat]:
                return seat
            rest ^= only(seat)
        return NOBODY

    cdef tuple hole_cards(self, int seat):
        cdef CompiledPlay play = self.play
        cdef tuple cards = self.waiting.pop(play.state.street * MAX_SEATS + seat, ()), later
        cdef Py_ssize_t owed = play.state.owed[seat], missing = owed - len(cards)
        if self.mucked and missing > 0 and not play.rules.has_draws:
            later = self.mucked.get(self.names[seat], ())[play.state.holes[seat].count:][:owed]
            if len(later) == owed and later[missing:] == cards:
                return later
        return (-1,) * missing + cards


cdef inline Action bare(Verb verb, int seat) noexcept:
    cdef Action move
    move.verb, move.seat, move.amount, move.cards.count = verb, seat, 0, 0
    return move
