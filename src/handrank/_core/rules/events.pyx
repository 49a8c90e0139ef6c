"""Tells a hand on the compiled engine as events, as ``table/_events.py`` does for the twin."""

cimport cython

from handrank._core.rules.betting cimport cost_of, why_not_raise
from handrank._core.rules.places cimport Places, cost_places, pot_places
from handrank._core.rules.play cimport CompiledPlay
from handrank._core.rules.seats cimport Seats, first_from, has, only, several
from handrank._core.rules.setup cimport WRITTEN_AS_INT
from handrank._core.rules.state cimport (
    BET_OR_RAISE, BETTING, BRING_IN, CHECK_OR_CALL, COMMENT, DEAL_BOARD, DEAL_HOLE, DISCARD, DONE,
    FOLD, MAX_SEATS, MESSAGE, NOBODY, SHOW_OR_MUCK, SHOWDOWN, UNKNOWN_CARD, Action, Amount, Cards,
    Play, Setup,
)

cdef object new_tuple = tuple.__new__


def compiled_events(
    CompiledPlay played not None, actions, bint betting_only, event_type, tuple cards not None
):
    """The forced bets, and what each action leads to. ``cards`` has each id's, and then None."""
    if len(cards) != 53:
        raise ValueError("expected 52 cards, and one for those that are not known")
    cdef Teller teller = Teller.__new__(Teller)
    teller.play, teller.event_type, teller.cards = played.restarted(), event_type, cards
    teller.events, teller.streets = [], played.setup.variant.streets
    teller.street, teller.run_out, teller.pot_amount = teller.streets[0][0], 1, -1
    teller.tell_forced_bets()
    for action in actions:
        teller.tell(action, betting_only)
    return teller.events


@cython.final
@cython.internal
cdef class Teller:
    cdef CompiledPlay play
    cdef list events
    cdef tuple cards, streets
    cdef object event_type, street, run_out
    # Making a Decimal is slow, and most events leave the pot as it was.
    cdef object last_pot
    cdef Amount pot_amount
    cdef int pot_written

    cdef object pot(self, Amount amount, int places):
        if amount != self.pot_amount or places != self.pot_written:
            self.last_pot = self.play.money(amount, places)
            self.pot_amount, self.pot_written = amount, places
        return self.last_pot

    cdef object present_pot(self):
        return self.pot(self.play.state.pot, pot_places(&self.play.places))

    cdef int add(
        self, str kind, int seat, pot, amount=0, bint all_in=False, total=0, raise_by=0, owed=None,
        bint could_raise=False, tuple cards=(), tuple contenders=(), message=None,
    ) except -1:
        player = None if seat == NOBODY else seat
        self.events.append(new_tuple(self.event_type, (
            kind, player, self.street, self.run_out, pot, amount, all_in, total, raise_by, owed,
            could_raise, cards, contenders, message,
        )))
        return 0

    cdef int tell_forced_bets(self) except -1:
        cdef CompiledPlay play = self.play
        cdef const Play* state = &play.state
        cdef Seats rest = play.rules.dealt_in
        cdef int seat = play.rules.button, written = WRITTEN_AS_INT, count = 0, own, i
        cdef int posting[MAX_SEATS]
        cdef Amount pot = 0, posted, ante
        cdef bint all_in
        while rest:
            seat = first_from(rest, seat + 1)
            rest ^= only(seat)
            posted = state.dead[seat] + state.matched[seat]
            own = max(play.places.dead[seat], play.places.matched[seat])
            ante, written = min(play.rules.antes[seat], posted), max(written, own)
            if ante:
                all_in = not (state.stacks[seat] or state.bets[seat])
                self.add("ante", seat, self.pot(pot + ante, written), play.money(ante, own), all_in)
            pot += posted
            if posted > ante:
                self.add("dead blind", seat, self.pot(pot, written), play.money(posted - ante, own))
            if state.bets[seat]:  # The blinds are told from the least up.
                i, count = count, count + 1
                while i and state.bets[posting[i - 1]] > state.bets[seat]:
                    posting[i], i = posting[i - 1], i - 1
                posting[i] = seat
        for i in range(count):
            seat = posting[i]
            pot, written = pot + state.bets[seat], max(written, play.places.bets[seat])
            blind = play.money(state.bets[seat], play.places.bets[seat])
            self.add("blind", seat, self.pot(pot, written), blind, not state.stacks[seat], blind)
        return 0

    cdef int tell(self, object action, bint betting_only) except -1:
        cdef CompiledPlay play = self.play
        cdef Action move
        cdef int written
        cdef Amount paid = 0
        if not play.read(action, &move, &written):
            raise ValueError("these are not the actions that were played")
        if move.verb == COMMENT:
            return 0
        if not is_aside(&play.state, &move):
            self.street = self.streets[play.state.street][0]
            self.street = "showdown" if play.state.phase == SHOWDOWN else self.street
            self.run_out = play.state.board_count
        cdef bint is_bet = FOLD <= move.verb <= BRING_IN
        if is_bet:
            paid = self.tell_bet(&move, written)
        cdef Play before = play.state
        cdef Places places = play.places
        if not play.apply(&move, written):
            raise ValueError("these are not the actions that were played")
        if betting_only:
            return 0
        if not is_bet:
            self.tell_cards_or_talk(&move, self.pot(before.pot, pot_places(&places)), action)
        if before.pot + paid != play.state.pot:
            self.tell_refund(&before, &places, &move, paid, written)
        if play.state.closed_at and not before.closed_at and several(play.state.live):
            for amount, players in play.pots():
                self.add(
                    "all-in pot", NOBODY, self.present_pot(), amount, False, 0, 0, None, False, (),
                    players,
                )
        return 0

    cdef Amount tell_bet(self, const Action* move, int written) except -1:
        """Tell a fold, call, raise or bring-in that is about to be made, and return its cost."""
        cdef CompiledPlay play = self.play
        cdef const Setup* rules = play.rules
        cdef const Play* state = &play.state
        cdef const Places* places = &play.places
        cdef int seat = move.seat
        cdef Amount cost = cost_of(rules, state, move)
        cdef int own = cost_places(places, rules, state, move, written) if cost else WRITTEN_AS_INT
        cdef bint could_raise = False
        paid, raise_by, owed = play.money(cost, own), 0, None
        if move.verb != BRING_IN and state.phase == BETTING and has(state.pending, seat):
            could_raise = why_not_raise(rules, state, seat) == DONE
            owed = paid if move.verb == CHECK_OR_CALL and cost else play.to_call(seat)
        if move.verb == BET_OR_RAISE:
            kind, total = "raise" if state.current_bet else "bet", play.money(move.amount, written)
            raise_by = play.money(move.amount - state.current_bet, max(written, places.current_bet))
        else:
            total = play.money(state.bets[seat] + cost, max(own, places.bets[seat]))
            if move.verb == CHECK_OR_CALL:
                kind = "call" if cost else "check"
            else:
                kind = "fold" if move.verb == FOLD else "bring-in"
        pot = self.pot(state.pot + cost, max(own, pot_places(places)))
        self.add(
            kind, seat, pot, paid, 0 < cost == state.stacks[seat], total, raise_by, owed,
            could_raise,
        )
        return cost

    cdef int tell_cards_or_talk(self, const Action* move, object pot, object action) except -1:
        cdef const Cards* ids = &move.cards
        cdef int i
        message = None
        if move.verb == DEAL_HOLE or move.verb == DEAL_BOARD:
            kind = "deal" if move.verb == DEAL_HOLE else "board"
        elif move.verb == DISCARD:
            kind = "discard" if ids.count else "stand pat"
        elif move.verb == MESSAGE:
            kind, message = "message", action[5]
        elif ids.count:
            kind, ids = "show", &self.play.state.shown[move.seat]
        else:
            kind = "muck"
        cards = tuple([
            self.cards[52 if ids.ids[i] == UNKNOWN_CARD else ids.ids[i]] for i in range(ids.count)
        ])
        return self.add(kind, move.seat, pot, 0, False, 0, 0, None, False, cards, (), message)

    cdef int tell_refund(
        self, const Play* before, const Places* places, const Action* move, Amount paid, int written
    ) except -1:
        cdef CompiledPlay play = self.play
        cdef Amount put_in
        cdef int seat, own
        for seat in range(play.rules.seat_count):
            put_in = before.matched[seat] + before.bets[seat] + (paid if seat == move.seat else 0)
            if put_in != play.state.matched[seat]:
                own = max(places.bets[seat], play.places.matched[seat])
                own = max(own, written) if seat == move.seat else own
                returned = play.money(put_in - play.state.matched[seat], own)
                self.add("refund", seat, self.present_pot(), returned)
        return 0


cdef inline bint is_aside(const Play* before, const Action* move) noexcept:
    """Whether an action leaves the street as it is: talk, an early or late show, a spare check."""
    if move.verb == SHOW_OR_MUCK:
        return before.phase != SHOWDOWN
    return move.verb == MESSAGE or (move.verb == CHECK_OR_CALL and before.phase != BETTING)
