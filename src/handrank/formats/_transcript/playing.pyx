# optimise: -O2
"""Plays the entries of a room's transcript on the engine, dealing and showing as the rules ask."""

cimport cython

from handrank._chips.amounts cimport Amount
from handrank.formats._transcript.transcript cimport Entry, Transcript
from handrank.table._rules.action_text cimport (
    NO_STAMP, Written, bet_text, ids_of, read_action, read_ids, text_with_cards, without_stamps
)
from handrank.table._rules.automatic cimport next_deal
from handrank.table._rules.betting cimport cost_of
from handrank.table._rules.money cimport MOST_STACK, Figure, checked_money, read_money
from handrank.table._rules.play cimport HandPlay
from handrank.table._rules.state cimport (
    COMPLETE, DEAL_BOARD, DEAL_HOLE, DEALING, DISCARD, MAX_SEATS, NOBODY, SHOW_OR_MUCK, SHOWDOWN,
    Action, Verb,
)

from handrank._errors import quote
from handrank.formats._errors import FormatError
from handrank.table._interface import UNKNOWN, money_text

cdef enum:
    MAX_MESSAGE_LENGTH = 900

cdef tuple FOLDS = tuple([f"p{seat + 1} f" for seat in range(MAX_SEATS)])
cdef tuple CALLS = tuple([f"p{seat + 1} cc" for seat in range(MAX_SEATS)])


@cython.final
cdef class Replay:
    """One attempt to play a transcript, under the rules of an undealt hand."""

    cdef readonly HandPlay play
    cdef object undealt
    cdef Transcript transcript
    cdef Entry entry
    cdef list actions
    cdef tuple names, board
    cdef dict seats
    # Cards wait here until the rules call for them, by street and seat.
    cdef dict waiting
    cdef int stud_street
    # Each stack at its lowest: whatever comes back afterwards was an uncalled bet.
    cdef Amount lowest[<int>MAX_SEATS]

    def __cinit__(self, undealt, Transcript transcript not None):
        cdef int seat
        self.undealt, self.transcript, self.play = undealt, transcript, undealt._play.restarted()
        self.names = self.play.setup.names
        self.seats, self.actions, self.board, self.waiting = {}, [], (), {}
        for seat in range(self.play.rules.seat_count):
            self.seats[self.names[seat]], self.lowest[seat] = seat, self.play.state.stacks[seat]

    @property
    def line(self):
        """Where the replay has got to."""
        return self.transcript.last_line if self.entry is None else self.entry.line

    def run(self):
        """Return the complete hand, as yet with no result."""
        for self.entry in self.transcript.entries:
            self.follow(self.entry)
        self.entry = None
        self.deal()
        self.show_down()
        if self.play.state.phase != COMPLETE:
            raise FormatError(f"the hand stops early: {self.play.what_is_due(False)}")
        author = sole_holder(self.transcript.entries)
        return self.undealt._changed(self.play, tuple(self.actions), author=author)

    def refunded(self, name):
        """What has come back to a player uncalled."""
        cdef int seat = self.seats[name]
        return self.play.money(self.play.state.stacks[seat] - self.lowest[seat])

    def matched(self, name):
        """What a player has bet in the rounds that are over, less what came back."""
        return self.play.money(self.play.state.matched[<int>self.seats[name]])

    cdef int follow(self, Entry entry) except -1:
        cdef HandPlay play = self.play
        cdef str kind = entry.kind
        if kind == "marker":
            if entry.stud_street is not None:
                self.stud_street = entry.stud_street
            self.board += entry.cards
            return 0
        cdef int seat = self.seats[entry.name]
        cdef int street = self.stud_street if play.rules.is_stud else play.state.street
        if kind == "dealt":
            self.waiting[street * MAX_SEATS + seat] = entry.cards
        elif kind == "says":
            self.say(seat, entry.text)
        elif kind == "folds" and play.state.stacks[seat] == 0 and play.state.holes[seat].count:
            self.add(FOLDS[seat])
        else:
            self.deal()
            self.decide(seat, kind, entry)
        return 0

    cdef int decide(self, int seat, str kind, Entry entry) except -1:
        cdef Figure figure
        cdef Amount owed
        if kind == "folds":
            self.add(FOLDS[seat])
        elif kind == "brings":
            self.add(f"p{seat + 1} pb")
        elif kind == "discards" or kind == "stands pat":
            self.add_cards(DISCARD, seat, entry.cards)
        else:
            read_money(checked_money(entry.amount, "the amount", MOST_STACK, False, False), &figure)
            if kind == "bets":
                figure.amount += self.play.state.bets[seat]
            if kind == "bets" or kind == "raises":
                self.add(bet_text(seat, figure.amount, figure.places))
            elif (owed := self.add(CALLS[seat])) != figure.amount:
                raise FormatError(
                    f"{quote(entry.name)} puts in {money_text(entry.amount)}, but owes "
                    f"{money_text(self.play.money(owed))}"
                )
        return 0

    cdef int say(self, int seat, str message) except -1:
        """Add a message, less what an action cannot hold. One with nothing left is dropped."""
        said = message[:MAX_MESSAGE_LENGTH]
        if not said.isprintable():
            said = "".join([letter if letter.isprintable() else " " for letter in said])
        if said := without_stamps(said).strip():
            self.add(f"p{seat + 1} m {said}")
        return 0

    cdef Amount add(self, str text) except? -1:
        """Apply an action, and return what it cost."""
        cdef Written written
        read_action(text, &written)
        cdef int seat = written.action.seat
        cdef Amount cost = cost_of(self.play.rules, &self.play.state, &written.action)
        if cost:
            self.lowest[seat] = self.play.state.stacks[seat] - cost
        self.play.take(&written)
        self.actions.append(text)
        return cost

    cdef int add_cards(self, Verb verb, int seat, cards) except -1:
        cdef Written written
        written.action.verb, written.action.seat = verb, seat
        written.stamp, written.shows_all, written.has_comment = NO_STAMP, False, False
        read_ids(cards, &written.action.cards)
        self.play.take(&written)
        self.actions.append(text_with_cards(&written.action, NO_STAMP))
        return 0

    cdef int deal(self) except -1:
        """Deal whatever the rules call for, unknown where the text does not say."""
        cdef HandPlay play = self.play
        cdef Action due
        cdef int count
        cdef bint last_street
        while play.state.phase == DEALING:
            count = next_deal(play.rules, &play.state, &due)
            last_street = play.state.street == play.rules.street_count - 1
            if play.rules.is_stud and last_street and self.board:
                due.seat, count = NOBODY, 1  # The deck has run out, so the last card is shared.
            if due.seat != NOBODY:
                self.add_cards(DEAL_HOLE, due.seat, self.hole_cards(due.seat, count))
            elif len(self.board) < count:
                raise FormatError(f"the cards of the {play.street.name} are missing")
            else:
                cards, self.board = self.board[:count], self.board[count:]
                self.add_cards(DEAL_BOARD, NOBODY, cards)
        return 0

    cdef tuple hole_cards(self, int seat, int owed):
        cdef HandPlay play = self.play
        cdef tuple cards = self.waiting.pop(play.state.street * MAX_SEATS + seat, ()), later
        cdef Py_ssize_t missing = owed - len(cards)
        if missing > 0 and not play.rules.has_draws and (mucked := self.transcript.mucked):
            # The summary may tell what was mucked, in the order dealt.
            later = mucked.get(self.names[seat], ())[play.state.holes[seat].count:][:owed]
            if len(later) == owed and later[missing:] == cards:
                return later
        return (UNKNOWN,) * missing + cards

    cdef int show_down(self) except -1:
        transcript = self.transcript
        if self.board:
            raise FormatError("the board has cards that the hand never reaches")
        cdef dict shown = {name: cards for name, cards in transcript.shown.items() if cards}
        cdef int seat
        while self.play.state.phase == SHOWDOWN:
            seat = self.play.state.actor
            name = self.names[seat]
            if name in shown or name in transcript.collected or name in transcript.summary_wins:
                self.show(seat, shown.pop(name, ()))
            else:
                self.add_cards(SHOW_OR_MUCK, seat, ())
        if self.play.state.phase == COMPLETE:
            for name, cards in shown.items():
                self.show(self.seats[name], cards)
        return 0

    cdef int show(self, int seat, tuple cards) except -1:
        """Show these cards, and keep the rest of the hand hidden."""
        if self.play.rules.is_stud:
            shared = ids_of(&self.play.state.boards[0])
            cards = tuple([card for card in cards if card not in shared])
        hidden = (UNKNOWN,) * (self.play.state.holes[seat].count - len(cards))
        return self.add_cards(SHOW_OR_MUCK, seat, cards + hidden)


cdef sole_holder(list entries):
    """The player whose hole cards are shown as dealt, if there is just one."""
    cdef Entry entry
    names = {entry.name for entry in entries if entry.kind == "dealt" and len(entry.cards) > 1}
    return names.pop() if len(names) == 1 else None
