# optimise: -O2
"""Tells the forced bets of a hand, and what each action leads to, as events."""

cimport cython

from handrank._chips.amounts cimport Amount
from handrank.table._rules.action_text cimport Written, cards_of, read_action
from handrank.table._rules.betting cimport cost_of, to_call, why_not_raise
from handrank.table._rules.money cimport amount_of
from handrank.table._rules.play cimport HandPlay
from handrank.table._rules.seats cimport Seats, first_from, has, only, several
from handrank.table._rules.state cimport (
    BET_OR_RAISE, BETTING, BRING_IN, CHECK_OR_CALL, COMMENT, DEAL_BOARD, DEAL_HOLE, DISCARD, DONE,
    FOLD, MAX_SEATS, MESSAGE, NOBODY, SHOW_OR_MUCK, SHOWDOWN, Action, Cards, Play, Setup,
)

from handrank.table._rules.event import Event

cdef object EVENT = Event, new_tuple = tuple.__new__


def told(HandPlay played not None, actions):
    """The events of a hand."""
    cdef Lister lister = Lister.__new__(Lister)
    lister.events, lister.last_pot = [], 0
    lister.follow(played, actions)
    return lister.events


@cython.final
@cython.internal
cdef class Lister(Teller):
    cdef list events
    # Making a Decimal is slow, and most events leave the pot as it was.
    cdef object last_pot
    cdef Amount last_pot_amount

    cdef int add(self, str kind, const Told* told, tuple contenders, message) except -1:
        cdef HandPlay play = self.play
        if told.pot != self.last_pot_amount:
            self.last_pot, self.last_pot_amount = play.money(told.pot), told.pot
        player = None if told.seat == NOBODY else told.seat
        amount, owed = play.money(told.amount), None
        total = amount if told.total == told.amount else play.money(told.total)
        if told.to_call != <int>NO_CHOICE:
            owed = amount if told.to_call == told.amount else play.money(told.to_call)
        self.events.append(new_tuple(EVENT, (
            kind, player, self.street, self.run_out, self.last_pot, amount, told.all_in, total,
            play.money(told.raise_by), owed, told.could_raise,
            cards_of(told.cards) if told.cards else (), contenders, message,
        )))
        return 0


cdef class Teller:
    """Replays a hand. A subclass gives `add`, which is passed each event."""

    cdef int follow(self, HandPlay played, actions) except -1:
        self.play, self.streets = played.restarted(), played.setup.variant.streets
        self.street, self.run_out = self.streets[0][0], 1
        self.tell_forced_bets()
        for text in actions:
            self.tell(text)
        return 0

    cdef int add(self, str kind, const Told* told, tuple contenders, message) except -1:
        raise NotImplementedError

    cdef int tell_chips(self, str kind, int seat, Amount pot, Amount amount, bint all_in) except -1:
        cdef Told told = moving(seat, pot, amount, all_in)
        return self.add(kind, &told, (), None)

    cdef int tell_forced_bets(self) except -1:
        cdef HandPlay play = self.play
        cdef const Play* state = &play.state
        cdef Seats rest = play.rules.dealt_in
        cdef int seat = play.rules.button, count = 0, i
        cdef int posting[<int>MAX_SEATS]
        cdef Amount pot = 0, posted, ante
        cdef bint all_in
        cdef Told blind
        while rest:
            seat = first_from(rest, seat + 1)
            rest ^= only(seat)
            posted = state.dead[seat] + state.matched[seat]
            if play.rules.ante_trimming:
                ante = state.matched[seat]
            else:
                ante = min(play.rules.antes[seat], posted)
            all_in = state.stacks[seat] == 0 and state.bets[seat] == 0
            if ante:
                self.tell_chips("ante", seat, pot + ante, ante, all_in and posted == ante)
            pot += posted
            if posted > ante:
                self.tell_chips("dead blind", seat, pot, posted - ante, all_in)
            if state.bets[seat]:  # The blinds are told from the least up.
                i, count = count, count + 1
                while i and state.bets[posting[i - 1]] > state.bets[seat]:
                    posting[i], i = posting[i - 1], i - 1
                posting[i] = seat
        for i in range(count):
            seat = posting[i]
            pot += state.bets[seat]
            blind = moving(seat, pot, state.bets[seat], state.stacks[seat] == 0)
            blind.total = blind.amount
            self.add("blind", &blind, (), None)
        return 0

    cdef int tell(self, object text) except -1:
        cdef HandPlay play = self.play
        cdef Written written
        cdef const Action* move = &written.action
        cdef Amount put_in[<int>MAX_SEATS]
        cdef Amount pot = play.state.pot, paid, returned
        cdef Told closed
        cdef bint was_closed = play.state.closed_at != 0
        cdef int seat
        read_action(text, &written)
        if move.verb == COMMENT:
            return 0
        if not is_aside(&play.state, move):
            self.street = self.streets[play.state.street][0]
            self.street = "showdown" if play.state.phase == SHOWDOWN else self.street
            self.run_out = play.state.board_count
        for seat in range(play.rules.seat_count):
            put_in[seat] = play.state.matched[seat] + play.state.bets[seat]
        cdef bint is_bet = FOLD <= move.verb <= BRING_IN
        if is_bet:
            paid = cost_of(play.rules, &play.state, move)
            self.tell_bet(move, paid)
            put_in[move.seat] += paid
            pot += paid
        play.take(&written)
        if not is_bet:
            self.tell_cards_or_talk(&written, pot, text)
        for seat in range(play.rules.seat_count if pot != play.state.pot else 0):
            if put_in[seat] != play.state.matched[seat]:
                returned = put_in[seat] - play.state.matched[seat]
                self.tell_chips("refund", seat, play.state.pot, returned, False)
        if play.state.closed_at and not was_closed and several(play.state.live):
            for amount, players in play.pots():
                closed = moving(NOBODY, play.state.pot, amount_of(amount), False)
                self.add("all-in pot", &closed, players, None)
        return 0

    cdef int tell_bet(self, const Action* move, Amount cost) except -1:
        """Tell a fold, call, raise or bring-in that is about to be made."""
        cdef HandPlay play = self.play
        cdef const Setup* rules = play.rules
        cdef const Play* state = &play.state
        cdef int seat = move.seat
        cdef bint all_in = cost > 0 and cost == state.stacks[seat]
        cdef Told told = moving(seat, state.pot + cost, cost, all_in)
        told.total = state.bets[seat] + cost
        if move.verb != BRING_IN and state.phase == BETTING and has(state.pending, seat):
            told.could_raise = why_not_raise(rules, state, seat) == DONE
            told.to_call = cost if move.verb == CHECK_OR_CALL else to_call(rules, state, seat)
        if move.verb == BET_OR_RAISE:
            kind = "raise" if state.current_bet else "bet"
            told.raise_by = move.amount - state.current_bet
        elif move.verb == CHECK_OR_CALL:
            kind = "call" if cost else "check"
        else:
            kind = "fold" if move.verb == FOLD else "bring-in"
        return self.add(kind, &told, (), None)

    cdef int tell_cards_or_talk(self, const Written* written, Amount pot, object text) except -1:
        cdef const Action* move = &written.action
        cdef const Cards* ids = &move.cards
        message = None
        if move.verb == DEAL_HOLE or move.verb == DEAL_BOARD:
            kind = "deal" if move.verb == DEAL_HOLE else "board"
        elif move.verb == DISCARD:
            kind = "discard" if ids.count else "stand pat"
        elif move.verb == MESSAGE:
            kind, message = "message", text[written.message_start:written.message_stop]
        elif ids.count:
            kind, ids = "show", &self.play.state.shown[move.seat]
        else:
            kind = "muck"
        cdef Told told = moving(move.seat, pot, 0, False)
        told.cards = ids
        return self.add(kind, &told, (), message)


cdef inline Told moving(int seat, Amount pot, Amount amount, bint all_in) noexcept:
    """An event in which an amount moves, and nothing was chosen."""
    cdef Told told
    told.seat, told.pot, told.amount, told.all_in = seat, pot, amount, all_in
    told.total, told.raise_by, told.to_call = 0, 0, NO_CHOICE
    told.could_raise = False
    told.cards = NULL
    return told


cdef inline bint is_aside(const Play* before, const Action* move) noexcept:
    """Whether an action leaves the street as it is: talk, an early or late show, a spare check."""
    if move.verb == SHOW_OR_MUCK:
        return before.phase != SHOWDOWN
    return move.verb == MESSAGE or (move.verb == CHECK_OR_CALL and before.phase != BETTING)
