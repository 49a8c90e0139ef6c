# optimise: -O2
# cython: nonecheck=True
"""What a hand's actions lead to, as a bot or a screen needs it."""

cimport cython
from cpython.object cimport PyTypeObject
from cpython.version cimport PY_VERSION_HEX

from handrank._chips.amounts cimport Amount
from handrank._support.class_names cimport set_public_name
from handrank.table._rules.action_text cimport NO_STAMP, bet_text, cards_of, text_with_cards
from handrank.table._rules.betting cimport Spans, cost_of, raise_spans, to_call, why_not_raise
from handrank.table._rules.seats cimport Seats, has
from handrank.table._rules.state cimport (
    BETTING, BRING_IN, CHECK_OR_CALL, COMPLETE, DONE, DRAWING, MAX_SEATS, NOBODY, SHOW_OR_MUCK,
    Action, Cards, has_unknown,
)
from handrank.table._tuples cimport put

from handrank.table._legal_actions import LegalAction
from handrank.table._rules import Phase, money_text

cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject*, Py_ssize_t)

cdef type LEGAL_ACTION = LegalAction
cdef tuple PHASES = tuple([phase.value for phase in Phase])
cdef tuple FOLDS = tuple([LegalAction("fold", f"p{seat + 1} f") for seat in range(MAX_SEATS)])
cdef tuple CHECKS = tuple([LegalAction("check", f"p{seat + 1} cc") for seat in range(MAX_SEATS)])


@cython.final
@cython.freelist(4)
cdef class State:
    """State(hand)\n--\n
    The stacks, bets, cards and turn of a hand.

    It is read-only. Tuples have one entry a player, and a card that is not known is ``None``.
    """

    cdef object hand
    cdef HandPlay play

    def __init__(self, hand):
        self.hand, self.play = hand, hand._play

    def __eq__(self, other):
        return self.hand == (<State>other).hand if isinstance(other, State) else NotImplemented

    def __hash__(self):
        return hash(self.hand)

    def __reduce__(self):
        return getattr, (self.hand, "state")

    @property
    def phase(self):
        """One of waiting, dealing, drawing, betting, showdown and complete."""
        return PHASES[<int>self.play.state.phase]

    @property
    def street(self):
        """The name of the round that is being dealt or bet, such as ``"flop"``."""
        return self.play.street.name

    @property
    def game(self):
        """The name to give ``evaluate`` or ``equity``."""
        return self.play.setup.variant.game.name

    @property
    def actor(self):
        """The index of the player to act; ``None`` when it is nobody's or the dealer's turn."""
        return None if self.play.state.actor == NOBODY else self.play.state.actor

    @property
    def button(self):
        """The index of the player who has the button."""
        return self.play.rules.button

    @property
    def stacks(self):
        """Chips behind; once the hand is complete, with winnings added."""
        return self.play.whole_stacks

    @property
    def bets(self):
        """What each has put in during this round."""
        return self.play.each(self.play.state.bets)

    @property
    def invested(self):
        """What each has put in during the hand, less anything returned uncalled."""
        return self.play.invested

    @property
    def pot(self):
        """Everything put in so far, this round's bets included."""
        return self.play.money(self.play.state.pot)

    @property
    def pots(self):
        """The main and side pots from finished rounds, before rake."""
        return self.play.pots()

    @property
    def in_hand(self):
        """Who is dealt in and has neither folded nor mucked."""
        return flags_of(self.play, self.play.state.live)

    @property
    def all_in(self):
        """Who is in the hand with no chips left to bet."""
        return flags_of(self.play, self.play.state.live & ~self.play.state.with_chips)

    @property
    def board(self):
        """The shared cards; of several run-outs, the first."""
        return cards_of(&self.play.state.boards[0])

    @property
    def boards(self):
        """The board of each run-out."""
        return cards_of_each(self.play.state.boards, self.play.state.board_count)

    @property
    def hole_cards(self):
        """All of each player's own cards, stud up-cards included."""
        return cards_of_each(self.play.state.holes, self.play.rules.seat_count)

    @property
    def up_cards(self):
        """Each player's cards that were dealt face up, in stud."""
        return cards_of_each(self.play.state.up_cards, self.play.rules.seat_count)

    @property
    def shown_cards(self):
        """The cards that each player has shown."""
        return cards_of_each(self.play.state.shown, self.play.rules.seat_count)

    @property
    def to_call(self):
        """What calling would cost the player to act."""
        if self.play.state.phase != BETTING:
            return 0
        return self.play.money(to_call(self.play.rules, &self.play.state, self.play.state.actor))

    @property
    def legal_actions(self):
        """Everything that the player to act may do, apart from sending a message."""
        if self.play.state.phase == BETTING:
            return betting_actions(self.play, self.play.state.actor)
        return card_actions(self.play, self.play.state.actor) if self.play.state.pending else ()

    def __repr__(self):
        cdef HandPlay play = self.play
        amounts = ", ".join(map(money_text, self.stacks))
        turn = f", {play.setup.name(play.state.actor)} to act" if play.state.pending else ""
        where = self.phase if play.state.phase == COMPLETE else f"{self.street}, {self.phase}"
        return f"<State {where}{turn}: pot {money_text(self.pot)}, stacks {amounts}>"


set_public_name(State, "handrank.table.State")


cdef object state_of(object hand, HandPlay play):
    cdef State state = State.__new__(State)
    state.hand, state.play = hand, play
    return state


cdef tuple flags_of(HandPlay play, Seats seats):
    cdef int seat
    return tuple([has(seats, seat) for seat in range(play.rules.seat_count)])


cdef tuple cards_of_each(const Cards* cards, int count):
    cdef int i
    return tuple([cards_of(&cards[i]) for i in range(count)])


cdef inline object legal(object kind, object text, object least, object most):
    """A `LegalAction`, made in a fifth of the time that calling its class would take."""
    if PY_VERSION_HEX >= 0x030E0000:  # These tuples keep their hash, which only Python can reset.
        return tuple.__new__(LEGAL_ACTION, (kind, text, least, most))
    action = PyType_GenericAlloc(<PyTypeObject*>LEGAL_ACTION, 4)
    put(action, 0, kind)
    put(action, 1, text)
    put(action, 2, least)
    put(action, 3, most)
    return action


cdef inline object raising(HandPlay play, int seat, Amount least, Amount most):
    kind = "raise" if play.state.current_bet else "bet"
    text, smallest = bet_text(seat, least, play.setup.places), play.money(least)
    return legal(kind, text, smallest, smallest if most == least else play.money(most))


cdef tuple betting_actions(HandPlay play, int seat):
    cdef Action staying
    staying.verb, staying.seat = BRING_IN if play.state.bring_in_due else CHECK_OR_CALL, seat
    cdef Amount cost = cost_of(play.rules, &play.state, &staying)
    cdef Spans spans
    cdef int i
    price, stay = play.money(cost), CHECKS[seat]
    if play.state.bring_in_due:
        stay = legal("bring-in", f"p{seat + 1} pb", price, price)
    elif cost:
        stay = legal("call", (<tuple>stay)[1], price, price)
    if why_not_raise(play.rules, &play.state, seat) != DONE:
        actions = FOLDS[seat], stay
    else:
        spans = raise_spans(play.rules, &play.state, seat)
        actions = FOLDS[seat], stay, raising(play, seat, spans.least, spans.most)
        for i in range(spans.other_count):
            actions += (raising(play, seat, spans.others[i], spans.others[i]),)
    return actions[1:] if play.state.bring_in_due else actions


cdef tuple card_actions(HandPlay play, int seat):
    """What a player may do in a draw, or at the showdown."""
    cdef Action showing
    showing.verb, showing.seat, showing.cards = SHOW_OR_MUCK, seat, play.state.holes[seat]
    if play.state.phase == DRAWING:
        return (LegalAction("draw", f"p{seat + 1} sd", 0, showing.cards.count),)
    named = text_with_cards(&showing, NO_STAMP)
    show = LegalAction("show", f"p{seat + 1} sm -" if has_unknown(&showing.cards) else named)
    if play.state.shown[seat].count:
        return (show,)
    return show, LegalAction("muck", f"p{seat + 1} sm")
