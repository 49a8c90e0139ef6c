"""The compiled engine as a Python object, with the attributes of its twin's ``Play``."""

cimport cython
from libc.string cimport memmove
from libc.string cimport memset

from handrank._core.rules cimport automatic, betting, dealing, engine
from handrank._core.rules.objects cimport ids_of, ids_of_each, read_ids, seats_from, text_with_cards
from handrank._core.rules.places cimport (
    call_places, cost_places, follow_money, gathered_places, open_places, pot_places, raise_places,
    rake_places, winnings_places,
)
from handrank._core.rules.pots cimport Pots, find_pots
from handrank._core.rules.seats cimport has
from handrank._core.rules.setup cimport WRITTEN_AS_INT, as_money, read_setup, scaled
from handrank._core.rules.state cimport (
    BET_OR_RAISE, CHECK_OR_CALL, COMMENT, COMPLETE, DEAL_BOARD, DEAL_HOLE, DEALING, DISCARD, DONE,
    MAX_AMOUNT, MAX_HELD, MESSAGE, NOBODY, SHOW_OR_MUCK, Cards, Verb, add_card,
)

cdef tuple PHASES = (), VERBS = ()


def use_names(phases, verbs):
    """Take the objects that stand for each phase and verb, in the engine's order."""
    global PHASES, VERBS
    PHASES, VERBS = tuple(phases), tuple(verbs)


cpdef CompiledPlay compiled_play(object setup, object hand):
    """The state of a hand before its first action; ``None`` if its amounts are too large."""
    cdef Opening opening = Opening.__new__(Opening)
    if not read_setup(&opening.rules, setup, hand):
        return None
    engine.start(&opening.rules, &opening.state)
    open_places(&opening.places, &opening.rules, &opening.state, setup, hand)
    return play_from(opening, setup, &opening.state, &opening.places)


cdef CompiledPlay play_from(Opening opening, object setup, const Play* state, const Places* places):
    cdef CompiledPlay play = CompiledPlay.__new__(CompiledPlay)
    play.opening, play.rules, play.setup = opening, &opening.rules, setup
    # Compilers turn an assignment into a string instruction, which is slower than this call.
    memmove(&play.state, state, sizeof(Play))
    play.places = places[0]
    return play


@cython.final
@cython.no_gc
cdef class Opening:
    """A table's rules and its state before any action, which all plays of a hand share."""


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class CompiledPlay:
    """Where a hand stands. Only ``compiled_play`` makes one."""

    def __init__(self):
        raise TypeError("a play is made by compiled_play")

    cpdef CompiledPlay copy(self):
        cdef CompiledPlay play = play_from(self.opening, self.setup, &self.state, &self.places)
        play.last_stamp = self.last_stamp
        return play

    cpdef CompiledPlay restarted(self):
        """The same hand before its first action."""
        return play_from(self.opening, self.setup, &self.opening.state, &self.opening.places)

    cpdef bint perform(self, object action) except -1:
        """Apply an action. One that is refused, or too large, changes nothing and gives false."""
        cdef Action move
        cdef int written
        cdef bint spare = self.state.spare_check != NOBODY and self.state.spare_check == action[1]
        if not (self.read(action, &move, &written) and self.apply(&move, written)):
            return False
        stamp = (<tuple>action)[4]
        if stamp is not None and COMMENT < move.verb < MESSAGE:
            if not (spare and move.verb == CHECK_OR_CALL):
                self.last_stamp = stamp
        return True

    cdef int read(self, object action, Action* into, int* written) except -1:
        cdef int verb = 0
        if not isinstance(action, tuple) or len(<tuple>action) < 5:
            raise TypeError("expected an Action")
        while verb < len(VERBS) and VERBS[verb] is not (<tuple>action)[0]:
            verb += 1
        into.verb, into.seat, into.amount = <Verb>verb, (<tuple>action)[1], 0
        into.cards.count, written[0] = 0, WRITTEN_AS_INT
        if verb == len(VERBS) or into.seat >= self.rules.seat_count:
            return False
        if into.seat < 0:
            if verb != COMMENT and verb != DEAL_BOARD:
                return False
        elif (<tuple>action)[2] is None:
            into.cards = self.state.holes[into.seat]
            return True
        if verb != BET_OR_RAISE:
            return read_ids((<tuple>action)[2], &into.cards)
        amount = (<tuple>action)[3]
        if amount is None or amount < 0:
            return False
        if type(amount) is not int and self.rules.bet_step and not self.rules.chip_is_stated:
            amount = int(amount) if amount == int(amount) else amount
        into.amount = scaled(amount, self.rules.unit, written)
        return 0 <= into.amount <= MAX_AMOUNT

    cdef bint apply(self, const Action* action, int written) noexcept:
        if self.rules.unit == 1:
            return engine.perform(self.rules, &self.state, action) == DONE
        cdef Play before = self.state
        if engine.perform(self.rules, &self.state, action) != DONE:
            return False
        if before.phase != COMPLETE and self.rules.seat_count > 1:
            follow_money(&self.places, self.rules, &before, &self.state, action, written)
        return True

    cpdef list deal_and_show(self, bytes deck, object shuffled, object seed, object stamp):
        """Deal and show until a player must decide; return the actions."""
        cdef list texts = []
        cdef Action move
        cdef int count
        cdef bytes muck
        if len(deck) != 52:
            raise ValueError("a deck has 52 cards")
        move.amount = 0
        while True:
            if not automatic.next_show(self.rules, &self.state, &move):
                if self.state.phase != DEALING:
                    return texts
                count = automatic.next_deal(self.rules, &self.state, &move)
                if not automatic.draw_from_stub(self.rules, &self.state, deck, count, &move):
                    muck = shuffled(seed, f"muck {self.state.dealt}")
                    automatic.draw_from_muck(self.rules, &self.state, muck, count, &move)
            if not (move.cards.count or move.verb == SHOW_OR_MUCK):
                return None
            if not self.apply(&move, WRITTEN_AS_INT):
                return None
            text = text_with_cards(&move)
            if stamp is not None:
                self.last_stamp, text = stamp, f"{text} #{stamp:013}"
            texts.append(text)

    def next_show(self):
        """The seat and cards of the show or muck that is due, if its cards are known."""
        cdef Action move
        if automatic.next_show(self.rules, &self.state, &move):
            return move.seat, ids_of(&move.cards)

    def forget_cards(self):
        """Forget the cards in hands, so that ``follow_cards`` can learn some of them again."""
        self.state.seen = self.state.just_discarded = 0
        memset(self.state.holes, 0, sizeof(self.state.holes))

    def follow_cards(self, action):
        """Note the cards of an action that has been performed; false if they cannot be so."""
        cdef Action move
        cdef Cards hand
        cdef int written, i
        if not self.read(action, &move, &written):
            return not action[2]
        if move.verb == DISCARD:
            return dealing.throw_away(self.rules, &self.state, move.seat, &move.cards)
        if move.verb == SHOW_OR_MUCK:
            hand = self.state.holes[move.seat]
            if not dealing.identify(self.rules, &self.state, &hand, &move.cards):
                return False
            self.state.holes[move.seat] = hand
            return True
        if move.verb == DEAL_HOLE:
            if self.state.holes[move.seat].count + move.cards.count > MAX_HELD:
                return False
            for i in range(move.cards.count):
                add_card(&self.state.holes[move.seat], move.cards.ids[i])
        self.state.seen |= dealing.mask_of(&move.cards)
        return True

    def may_deal_from_muck(self, int count):
        return dealing.may_deal_from_muck(self.rules, &self.state, count)

    cdef int check_seat(self, int seat) except -1:
        if not 0 <= seat < self.rules.seat_count:
            raise IndexError(f"there is no seat {seat}")
        return 0

    cpdef object to_call(self, int seat):
        self.check_seat(seat)
        return self.money(
            betting.to_call(self.rules, &self.state, seat),
            call_places(&self.places, self.rules, &self.state, seat),
        )

    def cost_of(self, action):
        """What an action would put in; ``None`` if the engine cannot hold it."""
        cdef Action move
        cdef int written
        if not self.read(action, &move, &written):
            return None
        cdef Amount cost = betting.cost_of(self.rules, &self.state, &move)
        if not cost:
            return 0
        return self.money(cost, cost_places(&self.places, self.rules, &self.state, &move, written))

    cpdef bint may_raise(self, int seat) except -1:
        self.check_seat(seat)
        return betting.why_not_raise(self.rules, &self.state, seat) == DONE

    cpdef list raise_spans(self, int seat):
        self.check_seat(seat)
        cdef betting.Spans spans = betting.raise_spans(self.rules, &self.state, seat)
        cdef const Places* places = &self.places
        cdef int least = raise_places(places, self.rules, &self.state, seat, spans.least, False)
        cdef int most = raise_places(places, self.rules, &self.state, seat, spans.most, True), i
        cdef list found = [(self.money(spans.least, least), self.money(spans.most, most))]
        for i in range(spans.other_count):
            found.append((self.money(spans.others[i], least),) * 2)
        return found

    cpdef list pots(self):
        """The amount of each pot, and who can win it."""
        cdef Pots pots
        cdef int places = gathered_places(&self.places), first = self.rules.button + 1, i
        find_pots(self.rules, &self.state, &pots)
        return [
            (self.money(pots.amounts[i], places), seats_from(pots.players[i], first))
            for i in range(pots.count)
        ]

    cdef object money(self, Amount amount, int places):
        return amount if self.rules.unit == 1 else as_money(amount, self.rules.unit, places)

    cdef tuple each(self, const Amount* amounts, const signed char* places):
        cdef int seat
        return tuple([
            self.money(amounts[seat], places[seat]) for seat in range(self.rules.seat_count)
        ])

    cdef tuple paid(self, const Amount* amounts):
        cdef int places = winnings_places(&self.places, self.rules, &self.state), seat
        return tuple([
            self.money(amounts[seat], places) if amounts[seat] else 0
            for seat in range(self.rules.seat_count)
        ])

    def stack_of(self, int seat):
        self.check_seat(seat)
        return self.money(self.state.stacks[seat], self.places.stacks[seat])

    def bet_of(self, int seat):
        self.check_seat(seat)
        return self.money(self.state.bets[seat], self.places.bets[seat])

    def inner_state(self):
        """The attributes of the twin that only the rules read."""
        cdef const Play* state = &self.state
        cdef int seat
        return {
            "acted_on": tuple([
                self.money(state.acted_on[seat], WRITTEN_AS_INT) if has(state.acted, seat) else None
                for seat in range(self.rules.seat_count)
            ]),
            "any_opener": bool(state.any_opener),
            "doubled": bool(state.doubled),
            "first_to_show": state.first_to_show,
            "full_bet": self.money(state.full_bet, self.places.current_bet),
            "gave_up": tuple([state.gave_up[seat] for seat in range(state.gave_up_count)]),
            "increment": self.money(state.increment, self.places.increment),
            "just_discarded": state.just_discarded,
            "raises": state.raises,
            "seen": state.seen,
            "spare_check": None if state.spare_check == NOBODY else state.spare_check,
            "unposted": self.money(state.unposted, WRITTEN_AS_INT),
        }

    @property
    def phase(self):
        return PHASES[<int>self.state.phase]

    @property
    def street_index(self):
        return self.state.street

    @property
    def street(self):
        return self.setup.variant.streets[self.state.street]

    @property
    def pending(self):
        return seats_from(self.state.pending, self.state.actor)

    @property
    def live(self):
        return seats_from(self.state.live, self.rules.button + 1)

    @property
    def folded(self):
        cdef int i
        order = [self.state.gave_up[i] for i in range(self.state.gave_up_count)]
        return tuple([seat for seat in order if has(self.state.folded, seat)])

    @property
    def bring_in_due(self):
        return bool(self.state.bring_in_due)

    @property
    def closed_at(self):
        if self.state.closed_at:
            return self.state.closed_at, ids_of(&self.state.boards[0])[:self.state.closed_board]

    @property
    def dealt(self):
        return self.state.dealt

    @property
    def board_owed(self):
        return self.state.board_owed

    @property
    def owed(self):
        cdef int seat
        return tuple([self.state.owed[seat] for seat in range(self.rules.seat_count)])

    @property
    def boards(self):
        return ids_of_each(self.state.boards, self.state.board_count)

    @property
    def holes(self):
        return ids_of_each(self.state.holes, self.rules.seat_count)

    @property
    def up_cards(self):
        return ids_of_each(self.state.up_cards, self.rules.seat_count)

    @property
    def shown(self):
        return ids_of_each(self.state.shown, self.rules.seat_count)

    @property
    def stacks(self):
        return self.each(self.state.stacks, self.places.stacks)

    @property
    def bets(self):
        return self.each(self.state.bets, self.places.bets)

    @property
    def matched(self):
        return self.each(self.state.matched, self.places.matched)

    @property
    def dead(self):
        return self.each(self.state.dead, self.places.dead)

    @property
    def current_bet(self):
        return self.money(self.state.current_bet, self.places.current_bet)

    @property
    def pot(self):
        return self.money(self.state.pot, pot_places(&self.places))

    @property
    def rake(self):
        if self.state.phase != COMPLETE:
            return 0
        return self.money(self.state.rake, rake_places(&self.places, self.rules, &self.state))

    @property
    def winnings(self):
        return self.paid(self.state.winnings)

    @property
    def first_award(self):
        return self.paid(self.state.first_award) if self.state.settled_again else None

    @property
    def invested(self):
        cdef int seat
        return tuple([
            self.money(
                self.state.matched[seat] + self.state.dead[seat] + self.state.bets[seat],
                max(self.places.matched[seat], self.places.dead[seat], self.places.bets[seat]),
            )
            for seat in range(self.rules.seat_count)
        ])

    @property
    def whole_stacks(self):
        parts = zip(self.stacks, self.setup.out_of_play, self.winnings)
        return tuple([behind + spare + won for behind, spare, won in parts])
