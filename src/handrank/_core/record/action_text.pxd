# Reads an action that is written as handrank writes them, such as "p3 cbr 60". Any other text is
# declined, and `table/_rules/actions.py` then reads it or says what is wrong with it.

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH
from libc.stdint cimport INT64_MIN, int64_t

from handrank._core.encoding cimport DECK_SIZE, RANK_LETTER_ID, SUIT_LETTER_ID
from handrank._core.rules.state cimport (
    BET_OR_RAISE, BRING_IN, CHECK_OR_CALL, DEAL_BOARD, DEAL_HOLE, DISCARD, FOLD, MAX_HELD,
    SHOW_OR_MUCK, UNKNOWN_CARD, Cards, Verb, add_card,
)

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)
    const int64_t ORDINARY_AMOUNT "1000000000000000LL"

cdef enum:
    MOST_PLACES = 9
    STAMP_DIGITS = 13

cdef struct Cursor:
    const unsigned char* at  # The text ends with a zero, so that looking ahead is safe.
    const unsigned char* end

cdef struct PlainAction:
    Verb verb
    int seat
    Cards cards
    int64_t digits  # The amount of a bet without its point,
    int places  # and how many of them follow the point.
    int64_t stamp  # -1 for none


cdef inline int64_t whole(value) noexcept:
    """The value of an `int`; for anything else, a number below every limit."""
    cdef int overflow = 0
    cdef int64_t number = INT64_MIN
    if type(value) is int:
        number = PyLong_AsLongLongAndOverflow(value, &overflow)
    return INT64_MIN if overflow else number


cdef inline bint open_ascii(str text, Cursor* cursor) noexcept:
    cursor.at = <const unsigned char*>PyUnicode_DATA(text)
    cursor.end = cursor.at + PyUnicode_GET_LENGTH(text)
    return PyUnicode_IS_ASCII(text)


cdef inline bint skip(Cursor* text, const char* expected) noexcept:
    """Step past these characters, if they come next."""
    cdef int length = 0
    while expected[length]:
        if text.at[length] != <unsigned char>expected[length]:
            return False
        length += 1
    text.at += length
    return True


cdef inline int scan_digits(Cursor* text, int64_t* number) noexcept:
    """Append digits to a number for as long as it stays ordinary, and count them."""
    cdef int count = 0
    while c"0" <= text.at[0] <= c"9" and number[0] < ORDINARY_AMOUNT // 10 and count < 15:
        number[0] = 10 * number[0] + (text.at[0] - c"0")
        text.at += 1
        count += 1
    return count


cdef inline bint scan_amount(Cursor* text, int64_t* digits, int* places) noexcept:
    digits[0] = places[0] = 0
    if not scan_digits(text, digits):
        return False
    if not skip(text, "."):
        return True
    places[0] = scan_digits(text, digits)
    return 0 < places[0] <= MOST_PLACES


cdef inline bint scan_seat(Cursor* text, int* seat) noexcept:
    if skip(text, "p10"):
        seat[0] = 9
    elif text.at[0] == c"p" and c"1" <= text.at[1] <= c"9":
        seat[0] = text.at[1] - c"1"
        text.at += 2
    else:
        return False
    return True


cdef inline bint scan_cards(Cursor* text, PlainAction* action) noexcept:
    """Step past a space and the cards after it, if there are any."""
    cdef const unsigned char* at = text.at + 1
    cdef int card
    if text.at[0] != c" ":
        return False
    while at + 1 < text.end and action.cards.count < MAX_HELD:
        card = RANK_LETTER_ID[at[0]] + SUIT_LETTER_ID[at[1]]
        if at[0] == c"?" and at[1] == c"?":
            card = UNKNOWN_CARD
        elif card >= DECK_SIZE:
            break
        add_card(&action.cards, card)
        at += 2
        text.at = at
    return action.cards.count > 0


cdef inline bint scan_move(Cursor* text, PlainAction* action) noexcept:
    if skip(text, "d dh "):
        action.verb = DEAL_HOLE
        return scan_seat(text, &action.seat) and scan_cards(text, action)
    if skip(text, "d db"):
        action.verb = DEAL_BOARD
        return scan_cards(text, action)
    if not scan_seat(text, &action.seat):
        return False
    if skip(text, " cc"):
        action.verb = CHECK_OR_CALL
    elif skip(text, " f"):
        action.verb = FOLD
    elif skip(text, " cbr "):
        action.verb = BET_OR_RAISE
        return scan_amount(text, &action.digits, &action.places)
    elif skip(text, " pb"):
        action.verb = BRING_IN
    elif skip(text, " sd") or skip(text, " sm"):
        action.verb = DISCARD if (text.at - 1)[0] == c"d" else SHOW_OR_MUCK
        scan_cards(text, action)
    else:
        return False
    return True


cdef inline bint read_plain_action(str written, PlainAction* action) noexcept:
    cdef Cursor text
    action.seat = action.stamp = -1
    action.cards.count, action.digits, action.places = 0, 0, 0
    if not (open_ascii(written, &text) and scan_move(&text, action)):
        return False
    if skip(&text, " #"):
        action.stamp = 0
        if scan_digits(&text, &action.stamp) != STAMP_DIGITS:
            return False
    return text.at == text.end
