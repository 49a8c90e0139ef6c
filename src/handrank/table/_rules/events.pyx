# optimise: -O2
"""Tells the forced bets of a hand, and what each action leads to, as events."""

cimport cython

from handrank._chips.amounts cimport Amount
from handrank.table._rules.action_text cimport Written, cards_of, read_action
from handrank.table._rules.betting cimport cost_of, to_call, why_not_raise
from handrank.table._rules.play cimport HandPlay
from handrank.table._rules.seats cimport Seats, first_from, has, only, several
from handrank.table._rules.state cimport (
    BET_OR_RAISE, BETTING, BRING_IN, CHECK_OR_CALL, COMMENT, DEAL_BOARD, DEAL_HOLE, DISCARD, DONE,
    FOLD, MAX_SEATS, MESSAGE, NOBODY, SHOW_OR_MUCK, SHOWDOWN, Action, Cards, Play, Setup,
)

from handrank.table._rules.event import Event

cdef object EVENT = Event, new_tuple = tuple.__new__


def told(HandPlay played not None, actions, bint betting_only):
    """The events of a hand. ``betting_only`` leaves out cards, talk, refunds and pots."""
    cdef Teller teller = Teller.__new__(Teller)
    teller.play, teller.events = played.restarted(), []
    teller.streets = played.setup.variant.streets
    teller.street, teller.run_out, teller.last_pot = teller.streets[0][0], 1, 0
    teller.tell_forced_bets()
    for text in actions:
        teller.tell(text, betting_only)
    return teller.events


@cython.final
@cython.internal
cdef class Teller:
    cdef HandPlay play
    cdef list events
    cdef tuple streets
    cdef object street, run_out
    # Making a Decimal is slow, and most events leave the pot as it was.
    cdef object last_pot
    cdef Amount last_pot_amount

    cdef int add(
        self, str kind, int seat, Amount pot, amount=0, bint all_in=False, total=0, raise_by=0,
        owed=None, bint could_raise=False, tuple cards=(), tuple contenders=(), message=None,
    ) except -1:
        if pot != self.last_pot_amount:
            self.last_pot, self.last_pot_amount = self.play.money(pot), pot
        player = None if seat == NOBODY else seat
        self.events.append(new_tuple(EVENT, (
            kind, player, self.street, self.run_out, self.last_pot, amount, all_in, total, raise_by,
            owed, could_raise, cards, contenders, message,
        )))
        return 0

    cdef int tell_forced_bets(self) except -1:
        cdef HandPlay play = self.play
        cdef const Play* state = &play.state
        cdef Seats rest = play.rules.dealt_in
        cdef int seat = play.rules.button, count = 0, i
        cdef int posting[<int>MAX_SEATS]
        cdef Amount pot = 0, posted, ante
        cdef bint all_in
        while rest:
            seat = first_from(rest, seat + 1)
            rest ^= only(seat)
            posted = state.dead[seat] + state.matched[seat]
            ante = min(play.rules.antes[seat], posted)
            if ante:
                all_in = state.stacks[seat] == 0 and state.bets[seat] == 0
                self.add("ante", seat, pot + ante, play.money(ante), all_in)
            pot += posted
            if posted > ante:
                self.add("dead blind", seat, pot, play.money(posted - ante))
            if state.bets[seat]:  # The blinds are told from the least up.
                i, count = count, count + 1
                while i and state.bets[posting[i - 1]] > state.bets[seat]:
                    posting[i], i = posting[i - 1], i - 1
                posting[i] = seat
        for i in range(count):
            seat = posting[i]
            pot += state.bets[seat]
            blind = play.money(state.bets[seat])
            self.add("blind", seat, pot, blind, state.stacks[seat] == 0, blind)
        return 0

    cdef int tell(self, object text, bint betting_only) except -1:
        cdef HandPlay play = self.play
        cdef Written written
        cdef const Action* move = &written.action
        cdef Amount put_in[<int>MAX_SEATS]
        cdef Amount pot = play.state.pot, paid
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
        if betting_only:
            return 0
        if not is_bet:
            self.tell_cards_or_talk(&written, pot, text)
        for seat in range(play.rules.seat_count if pot != play.state.pot else 0):
            if put_in[seat] != play.state.matched[seat]:
                returned = play.money(put_in[seat] - play.state.matched[seat])
                self.add("refund", seat, play.state.pot, returned)
        if play.state.closed_at and not was_closed and several(play.state.live):
            for amount, players in play.pots():
                self.add(
                    "all-in pot", NOBODY, play.state.pot, amount, False, 0, 0, None, False, (),
                    players,
                )
        return 0

    cdef int tell_bet(self, const Action* move, Amount cost) except -1:
        """Tell a fold, call, raise or bring-in that is about to be made."""
        cdef HandPlay play = self.play
        cdef const Setup* rules = play.rules
        cdef const Play* state = &play.state
        cdef int seat = move.seat
        cdef bint could_raise = False
        paid, raise_by, owed = play.money(cost), 0, None
        total = play.money(state.bets[seat] + cost) if state.bets[seat] else paid
        if move.verb != BRING_IN and state.phase == BETTING and has(state.pending, seat):
            could_raise = why_not_raise(rules, state, seat) == DONE
            owed = paid if move.verb == CHECK_OR_CALL else play.money(to_call(rules, state, seat))
        if move.verb == BET_OR_RAISE:
            kind = "raise" if state.current_bet else "bet"
            raise_by = play.money(move.amount - state.current_bet)
        elif move.verb == CHECK_OR_CALL:
            kind = "call" if cost else "check"
        else:
            kind = "fold" if move.verb == FOLD else "bring-in"
        cdef bint all_in = cost > 0 and cost == state.stacks[seat]
        return self.add(
            kind, seat, state.pot + cost, paid, all_in, total, raise_by, owed, could_raise
        )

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
        cards = cards_of(ids)
        return self.add(kind, move.seat, pot, 0, False, 0, 0, None, False, cards, (), message)


cdef inline bint is_aside(const Play* before, const Action* move) noexcept:
    """Whether an action leaves the street as it is: talk, an early or late show, a spare check."""
    if move.verb == SHOW_OR_MUCK:
        return before.phase != SHOWDOWN
    return move.verb == MESSAGE or (move.verb == CHECK_OR_CALL and before.phase != BETTING)
