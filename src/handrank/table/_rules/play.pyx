# optimise: -O2
"""Where a hand stands, as a Python object: the engine's one entry, and the words for a refusal."""

cimport cython
from libc.string cimport memmove

cimport handrank.table._rules.automatic as automatic
cimport handrank.table._rules.betting as betting
cimport handrank.table._rules.dealing as dealing
cimport handrank.table._rules.engine as engine
cimport handrank.table._rules.state as codes
from handrank.table._rules.action_text cimport NO_STAMP, ids_of, read_action, text_with_cards
from handrank.table._rules.deck cimport shuffled
from handrank.table._rules.money cimport AS_INT, money_of
from handrank.table._rules.pots cimport Pots, find_pots
from handrank.table._rules.seats cimport has
from handrank.table._rules.setup cimport seats_from
from handrank.table._rules.state cimport (
    ANY_BET_SIZE, CHECK_OR_CALL, COMMENT, COMPLETE, DEAL_BOARD, DEALING, DISCARD, DONE, MESSAGE,
    NOBODY, WAITING, Cards, Verb,
)

from handrank._errors import quote
from handrank.table._errors import ActionError, about
from handrank.table._rules import words
from handrank.table._rules.decimals import money_text

cdef tuple PHASES = tuple(words.Phase)
cdef object POT = words.Pot
cdef dict REFUSALS = {
    codes.NO_SUCH_PLAYER: "there is no p{number}: the hand has {players} players",
    codes.NOT_DUE: "{due}",
    codes.BRING_IN_IS_DUE: "{name} must post the bring-in (pb) or complete (cbr)",
    codes.NO_BRING_IN_IS_DUE: "no bring-in is due",
    codes.CALLING_TAKES_ALL: "{name} cannot raise: calling takes all their chips",
    codes.BRING_IN_TAKES_ALL: "{name} cannot raise: the bring-in takes all their chips",
    codes.NOBODY_CAN_RESPOND: "{name} cannot raise: no opponent has chips to respond",
    codes.NOT_REOPENED: "{name} cannot raise: a short all-in does not reopen the betting",
    codes.CAPPED: "{name} cannot raise: the betting is capped",
    codes.WRONG_TOTAL: "{name} may bet or raise to {totals}",
    codes.NOT_A_MULTIPLE: "bets are in multiples of {chip}",
    codes.TOO_MANY_HOLE_CARDS: "{name} is owed {owed} cards now, not {named}",
    codes.TOO_MANY_BOARD_CARDS: "the board is owed {owed} cards now, not {named}",
    codes.TOO_MANY_DISCARDS: "{name} has {held} cards, so cannot discard {named}",
    codes.TOO_FEW_UNKNOWN: "{name} has too few unknown cards: name the discards",
    codes.WRONG_COUNT_SHOWN: "{name} has {held} cards: write ?? for any not shown",
    codes.MUCK_AFTER_SHOW: "{name} has shown, so cannot muck",
    codes.NOT_IN_THE_DECK: "{card} is not in the short deck",
    codes.ALREADY_DEALT: "{card} has already been dealt",
    codes.NAMED_TWICE: "{card} appears twice",
    codes.NOT_HELD: "{name} does not hold {card}",
}
cdef dict TASKS = {codes.BETTING: "bet", codes.DRAWING: "draw", codes.SHOWDOWN: "show or muck"}


cdef HandPlay replayed(HandSetup setup, tuple actions):
    """The state that some actions lead to."""
    cdef HandPlay play = HandPlay.__new__(HandPlay)
    cdef Written written
    play.setup, play.rules, play.last_stamp = setup, &setup.rules, NO_STAMP
    engine.start(play.rules, &play.state)
    for text in actions:
        try:
            read_action(text, &written)
            play.take(&written)
        except ActionError as error:
            cause = play.without_advice(str(error))
            refusal = ActionError(f"actions[{play.taken}], {quote(text)}: {cause}")
            raise about(refusal, "actions", index=play.taken) from None
    return play


@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class HandPlay:
    """The working state of a hand. Players are indexes, and cards are ids or ``UNKNOWN``."""

    def __init__(self):
        raise TypeError("a play is made from a hand's fields")

    cdef HandPlay copy(self):
        cdef HandPlay play = HandPlay.__new__(HandPlay)
        play.setup, play.rules, play.last_stamp = self.setup, self.rules, self.last_stamp
        play.taken, play.private_count = self.taken, self.private_count
        # Compilers turn an assignment into a string instruction, which is slower than this call.
        memmove(&play.state, &self.state, sizeof(Play))
        return play

    cpdef HandPlay restarted(self):
        """The same hand before its first action."""
        return replayed(self.setup, ())

    def perform(self, text):
        """Apply an action in place, so only to a play that no hand holds."""
        cdef Written written
        read_action(text, &written)
        self.take(&written)

    cdef int take(self, Written* written) except -1:
        """Apply an action, or raise `ActionError`. It fills in the cards of `sm -`."""
        cdef Action* action = &written.action
        cdef Verb verb = action.verb
        cdef bint is_spare = verb == CHECK_OR_CALL and action.seat == self.state.spare_check
        if written.shows_all:
            action.cards = self.state.holes[action.seat]
        cdef Outcome outcome = engine.perform(self.rules, &self.state, action)
        if outcome != DONE:
            self.refuse(outcome, action)
        if written.stamp != NO_STAMP and verb != MESSAGE and not is_spare:
            self.last_stamp = written.stamp
        self.taken += 1
        if verb == COMMENT or verb == DISCARD or (action.cards.count and verb != DEAL_BOARD):
            self.private_count = self.taken
        elif written.has_comment and verb != MESSAGE:
            self.private_count = self.taken
        return 0

    cdef int refuse(self, Outcome outcome, const Action* action) except -1:
        cdef const Play* state = &self.state
        cdef int seat = action.seat
        particulars = {
            "number": seat + 1,
            "players": self.rules.seat_count,
            "due": self.what_is_due(),
            "chip": money_text(money_of(self.rules.bet_step, AS_INT)),
            "named": action.cards.count,
            "card": words.CARD_TEXTS[state.faulty_card],
            "owed": state.board_owed if seat == NOBODY else state.owed[seat],
        }
        if 0 <= seat < self.rules.seat_count:
            particulars.update(name=self.setup.name(seat), held=state.holes[seat].count)
        if outcome == codes.WRONG_TOTAL:
            particulars["totals"] = allowed_totals(self, seat)
        raise ActionError(REFUSALS[outcome].format_map(particulars))

    cpdef str what_is_due(self, bint advice=True):
        """Say what must happen next, and with ``advice``, which call does it."""
        if self.state.phase == WAITING:
            hint = ": next() seats those who are waiting" if advice else ""
            return f"the hand needs two active players{hint}"
        if self.state.phase == COMPLETE:
            return "the hand is complete"
        if self.state.phase == DEALING:
            return f"it is the dealer's turn{': call advance() to deal' if advice else ''}"
        name, task = self.setup.name(self.state.actor), TASKS[self.state.phase]
        return f"it is the turn of {name}, to {task}"

    def without_advice(self, str cause):
        """A refusal's words for the middle of a record, where no call can be made."""
        return cause.replace(self.what_is_due(), self.what_is_due(False))

    cdef bint is_dealing_or_showing(self) noexcept:
        """Whether a move is due that nobody decides."""
        cdef Action show
        return self.state.phase == DEALING or automatic.next_show(self.rules, &self.state, &show)

    cdef list deal_and_show(self, bytes deck, object seed, int64_t stamp):
        """Deal and show until a player must decide; return the actions."""
        cdef list texts = []
        cdef Written written
        cdef Action* move = &written.action
        cdef int count
        written.stamp, written.shows_all, written.has_comment = stamp, False, False
        while True:
            if not automatic.next_show(self.rules, &self.state, move):
                if self.state.phase != DEALING:
                    return texts
                count = automatic.next_deal(self.rules, &self.state, move)
                if not automatic.draw_from_stub(self.rules, &self.state, deck, count, move):
                    muck = shuffled(seed, f"muck {self.state.dealt}")
                    automatic.draw_from_muck(self.rules, &self.state, muck, count, move)
                if not move.cards.count:
                    raise ActionError("the deck has too few cards left for this deal")
            self.take(&written)
            texts.append(text_with_cards(move, stamp))

    def may_deal_from_muck(self, int count):
        """Whether a draw finds the deck so low that a live dealer would shuffle the discards."""
        return dealing.may_deal_from_muck(self.rules, &self.state, count)

    cpdef tuple pots(self):
        """The main pot and then the side pots. Bets of the round in progress are not yet in any."""
        cdef Pots pots
        cdef int first = self.rules.button + 1, i
        find_pots(self.rules, &self.state, &pots)
        return tuple([
            POT(self.money(pots.amounts[i]), seats_from(pots.players[i], first))
            for i in range(pots.count)
        ])

    cdef object money(self, Amount amount):
        return money_of(amount, self.setup.places)

    cdef tuple each(self, const Amount* amounts):
        cdef int seat
        return tuple([self.money(amounts[seat]) for seat in range(self.rules.seat_count)])

    @property
    def phase(self):
        return PHASES[<int>self.state.phase]

    @property
    def street(self):
        return self.setup.variant.streets[self.state.street]

    @property
    def pending(self):
        """Who is to act, in turn."""
        return seats_from(self.state.pending, self.state.actor)

    @property
    def live(self):
        return seats_from(self.state.live, self.rules.button + 1)

    @property
    def unfolded(self):
        """Those who are live, or who stayed until they mucked."""
        return seats_from(self.rules.dealt_in & ~self.state.folded, self.rules.button + 1)

    @property
    def closed_at(self):
        """Once no more betting can happen, the board that each run-out starts from; else None."""
        if self.state.closed_at:
            return ids_of(&self.state.boards[0])[:self.state.closed_board]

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
        """The chips that each can still bet."""
        return self.each(self.state.stacks)

    @property
    def pot(self):
        return self.money(self.state.pot)

    @property
    def winnings(self):
        return self.each(self.state.winnings)

    @property
    def first_award(self):
        """What the pots paid before a late show or muck changed it, if one did."""
        return self.each(self.state.first_award) if self.state.settled_again else None

    @property
    def had_odd_chips(self):
        """Whether a pot did not divide evenly between its boards or its winners."""
        return bool(self.state.had_odd_chips)

    @property
    def invested(self):
        cdef int seat
        return tuple([
            self.money(invested_by(&self.state, seat)) for seat in range(self.rules.seat_count)
        ])

    @property
    def whole_stacks(self):
        """Each stack with its winnings, and with the chips that a cap keeps out of play."""
        cdef const Amount* stacks = self.setup.whole_stacks
        cdef int seat
        return tuple([
            self.money(stacks[seat] - invested_by(&self.state, seat) + self.state.winnings[seat])
            if has(self.rules.dealt_in, seat)
            else self.setup.starting_stacks[seat]
            for seat in range(self.rules.seat_count)
        ])


cdef tuple ids_of_each(const Cards* cards, int count):
    cdef int i
    return tuple([ids_of(&cards[i]) for i in range(count)])


cdef str allowed_totals(HandPlay play, int seat):
    cdef const Play* state = &play.state
    if play.rules.house_rules & ANY_BET_SIZE:
        most = money_text(play.money(state.bets[seat] + state.stacks[seat]))
        return f"more than {money_text(play.money(state.current_bet))}, up to {most}"
    cdef betting.Spans spans = betting.raise_spans(play.rules, state, seat)
    cdef int i
    least, most = money_text(play.money(spans.least)), money_text(play.money(spans.most))
    others = [money_text(play.money(spans.others[i])) for i in range(spans.other_count)]
    return " or ".join([least if least == most else f"{least} to {most}", *others])
