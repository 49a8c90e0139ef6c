# Converts cards and seats between the engine's forms and Python's.

from cpython.unicode cimport PyUnicode_DecodeASCII

from handrank._core.rules.seats cimport Seats, first_from, only
from handrank._core.rules.state cimport (
    DEAL_BOARD, DEAL_HOLE, DISCARD, MAX_HELD, UNKNOWN_CARD, Action, Cards, add_card
)


cdef inline int read_ids(object ids, Cards* into) except -1:
    """Read ids, of which -1 is unknown; return false for more than anyone can hold."""
    cdef int card
    into.count = 0
    for card in <tuple?>ids:
        if into.count == MAX_HELD or not -1 <= card < 52:
            return False
        add_card(into, UNKNOWN_CARD if card < 0 else card)
    return True


cdef inline tuple ids_of(const Cards* cards):
    cdef int i
    if not cards.count:
        return ()
    return tuple([-1 if cards.ids[i] == UNKNOWN_CARD else cards.ids[i] for i in range(cards.count)])


cdef inline tuple ids_of_each(const Cards* cards, int count):
    cdef int i
    return tuple([ids_of(&cards[i]) for i in range(count)])


cdef inline tuple seats_from(Seats seats, int seat):
    """Some seats, clockwise from this one."""
    cdef list found = []
    while seats:
        seat = first_from(seats, seat)
        seats ^= only(seat)
        found.append(seat)
    return tuple(found)


cdef inline char* write(char* end, const char* word) noexcept:
    while word[0]:
        end[0] = word[0]
        end, word = end + 1, word + 1
    return end


cdef inline str text_with_cards(const Action* action):
    """The text of a deal, discard or show."""
    cdef const char* ranks = b"23456789TJQKA"
    cdef const char* suits = b"cdhs"
    cdef char text[32]
    cdef char* end = text
    cdef int card, i
    if action.verb == DEAL_BOARD:
        end = write(end, b"d db")
    else:
        end = write(end, b"d dh p" if action.verb == DEAL_HOLE else b"p")
        if action.seat == 9:
            end = write(end, b"1")
        end[0] = c"0" + (action.seat + 1) % 10
        end += 1
        if action.verb != DEAL_HOLE:
            end = write(end, b" sd" if action.verb == DISCARD else b" sm")
    if action.cards.count:
        end = write(end, b" ")
    for i in range(action.cards.count):
        card = action.cards.ids[i]
        end[0] = c"?" if card == UNKNOWN_CARD else ranks[card >> 2]
        end[1] = c"?" if card == UNKNOWN_CARD else suits[card & 3]
        end += 2
    return PyUnicode_DecodeASCII(text, end - text, NULL)
