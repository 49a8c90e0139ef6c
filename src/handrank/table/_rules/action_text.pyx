# optimise: -O2
"""Reads and writes the text of actions, such as ``p3 cbr 60``."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeASCII, PyUnicode_FromObject

from handrank._cards.encoding cimport DECK_SIZE, RANK_LETTER_ID, SUIT_LETTER_ID
from handrank._chips.amounts cimport UNIT
from handrank.table._rules.money cimport (
    AMOUNT_LENGTH, AN_AMOUNT, MOST_STACK, NOT_AN_AMOUNT, Figure, checked_money, money_of,
    read_digits, read_money, write_amount,
)
from handrank.table._rules.state cimport (
    BET_OR_RAISE, BRING_IN, CHECK_OR_CALL, COMMENT, DEAL_BOARD, DEAL_HOLE, DISCARD, FOLD, MAX_HELD,
    MAX_SEATS, MESSAGE, NOBODY, SHOW_OR_MUCK, UNKNOWN_CARD, Verb,
)

import re
from decimal import Decimal

from handrank._cards import salvage_cards
from handrank._errors import quote
from handrank.table._errors import ActionError, RecordError
from handrank.table._rules import words

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)

cdef enum:
    STAMP_DIGITS = 13
    # Room for any action that is written here.
    WRITTEN_LENGTH = 64

cdef tuple VERBS = tuple(words.Verb), CARDS = words.CARDS
cdef object ACTION = words.Action, new_tuple = tuple.__new__
cdef object CARD_PIECE = re.compile(r"\?\?|[^?]+|\?")
cdef str TOO_LONG = f"an action is one line of at most {<object><int>MAX_LENGTH:,} characters"
cdef str UNREADABLE = (
    "it cannot be read: the forms are d dh pN CARDS, d db CARDS, and pN followed by f, cc, "
    "cbr AMOUNT, pb, sd [CARDS], sm [CARDS] or m TEXT"
)

# A part of a text, with a byte for each character.
cdef struct Span:
    const unsigned char* letters
    Py_ssize_t start, stop


cdef inline Span whole_of(str text, unsigned char* room) noexcept:
    """A text of at most MAX_LENGTH characters. Any beyond ASCII stand only for their kind."""
    cdef Py_ssize_t at
    cdef Py_UCS4 code
    if PyUnicode_IS_ASCII(text):
        return Span(<unsigned char*>PyUnicode_DATA(text), 0, len(text))
    for at, code in enumerate(text):
        room[at] = 0 if is_control(code) else 32 if code.isspace() else min(<int>code, 255)
    return Span(room, 0, len(text))


cdef inline int letter(const Span* text, Py_ssize_t at) noexcept:
    return text.letters[at]


cdef inline bint is_space(int code) noexcept:
    return code <= 32  # The other control characters have been refused.


cdef inline bint is_control(int code) noexcept:
    if code < 127:
        return code < 32 and code != 9
    return code < 160 or code == 0x2028 or code == 0x2029 or 0xD800 <= code <= 0xDFFF


cpdef bint has_control_characters(object text) except -1:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {quote(text)}")
    cdef Py_UCS4 code
    for code in <str>text:
        if is_control(code):
            return True
    return False


cdef inline void strip(Span* text) noexcept:
    while text.start < text.stop and is_space(letter(text, text.start)):
        text.start += 1
    while text.start < text.stop and is_space(letter(text, text.stop - 1)):
        text.stop -= 1


cdef inline Span next_word(Span* rest) noexcept:
    """Take the first word, and the spaces after it, from a span that starts with no space."""
    cdef Span word = rest[0]
    while rest.start < rest.stop and not is_space(letter(rest, rest.start)):
        rest.start += 1
    word.stop = rest.start
    while rest.start < rest.stop and is_space(letter(rest, rest.start)):
        rest.start += 1
    return word


cdef inline int spelling(const Span* word) noexcept:
    """A word of up to three letters as a number, in either case; any other as 0."""
    cdef int packed = 0, code
    cdef Py_ssize_t at
    if word.stop - word.start > 3:
        return 0
    for at in range(word.start, word.stop):
        code = letter(word, at)
        packed = packed << 8 | (code | 32 if c"A" <= code <= c"Z" else code)
    return packed


cdef inline Verb verb_named(const Span* word) noexcept:
    cdef int packed = spelling(word)
    if packed == c"c" << 8 | c"c":
        return CHECK_OR_CALL
    if packed == c"f":
        return FOLD
    if packed == c"c" << 16 | c"b" << 8 | c"r":
        return BET_OR_RAISE
    if packed == c"d" << 8 | c"h":
        return DEAL_HOLE
    if packed == c"d" << 8 | c"b":
        return DEAL_BOARD
    if packed == c"s" << 8 | c"m":
        return SHOW_OR_MUCK
    if packed == c"s" << 8 | c"d":
        return DISCARD
    if packed == c"p" << 8 | c"b":
        return BRING_IN
    return MESSAGE if packed == c"m" else COMMENT


cdef inline int seat_named(str text, const Span* word) except -1:
    cdef int packed = spelling(word)
    if packed >> 8 == c"p" and c"1" <= packed & 255 <= c"9":
        return (packed & 255) - c"1"
    if packed == c"p" << 16 | c"1" << 8 | c"0":
        return 9
    return refuse_seat(text, word)


cdef int refuse_seat(str text, const Span* word) except -1:
    named = quote(text[word.start:word.stop].lower())
    raise ActionError(f"{named} is not a player: write p1 to p{<int>MAX_SEATS}")


cdef int64_t stamp_in(Span comment) noexcept:
    """The time that a comment of 13 digits gives, or NO_STAMP."""
    cdef int64_t stamp = 0
    cdef Py_ssize_t at
    strip(&comment)
    if comment.stop - comment.start != STAMP_DIGITS:
        return NO_STAMP
    for at in range(comment.start, comment.stop):
        if not c"0" <= letter(&comment, at) <= c"9":
            return NO_STAMP
        stamp = 10 * stamp + (letter(&comment, at) - c"0")
    return stamp


cdef int read_action(object given, Written* into) except -1:
    """Read an action, or raise `ActionError`. Whether the rules allow it is not checked."""
    if not isinstance(given, str):
        raise TypeError(f"an action is text such as 'p1 cc', not {quote(given)}")
    cdef str text = <str>given if type(given) is str else PyUnicode_FromObject(given)
    if len(text) > MAX_LENGTH:
        raise ActionError(TOO_LONG)
    cdef unsigned char room[<int>MAX_LENGTH]
    cdef Span body = whole_of(text, room), said = body
    cdef Py_ssize_t last_mark = -1, at
    cdef int code
    for at in range(said.stop):
        code = letter(&said, at)
        if code == c"#":
            body.stop, last_mark = min(body.stop, at), at
        elif is_control(code):
            raise ActionError(TOO_LONG)
    into.stamp = NO_STAMP
    if last_mark >= 0:
        into.stamp = stamp_in(Span(said.letters, last_mark + 1, said.stop))
        said.stop = said.stop if into.stamp == NO_STAMP else last_mark
    into.has_comment = body.stop < said.stop
    return read_words(text, body, said, into)


cdef inline int read_words(str text, Span rest, Span said, Written* into) except -1:
    """Read the words before any comment. A message runs on to the end of what is `said`."""
    cdef Action* action = &into.action
    action.verb, action.seat, action.amount, action.cards.count = COMMENT, NOBODY, 0, 0
    into.has_amount = into.shows_all = False
    strip(&rest)
    if rest.start == rest.stop:
        into.stamp = NO_STAMP
        return 0
    cdef Span who = next_word(&rest), word = next_word(&rest)
    cdef Verb verb = verb_named(&word)
    action.verb = verb
    if verb == COMMENT or (spelling(&who) == c"d") != (verb == DEAL_HOLE or verb == DEAL_BOARD):
        raise ActionError(UNREADABLE)
    if verb == DEAL_HOLE:
        who = next_word(&rest)
    elif FOLD <= verb <= BRING_IN:
        word = next_word(&rest)
        into.has_amount = word.start < word.stop
    elif verb == MESSAGE:
        said.start = word.stop
        strip(&said)
    if not has_its_parts(verb, into.has_amount, &word, &rest, &said):
        raise ActionError(UNREADABLE)
    if verb != DEAL_BOARD:
        action.seat = seat_named(text, &who)
    if verb == MESSAGE:
        into.message_start, into.message_stop = said.start, said.stop
    elif into.has_amount:
        read_amount(text, &word, into)
    elif verb == SHOW_OR_MUCK and spelling(&rest) == c"-":
        into.shows_all = True
    elif rest.start < rest.stop:
        read_cards(text, &rest, &action.cards)
    return 0


cdef inline bint has_its_parts(
    Verb verb, bint has_amount, const Span* word, const Span* rest, const Span* said
) noexcept:
    if verb == MESSAGE:
        return word.stop < said.start < said.stop
    if verb == DEAL_HOLE or verb == DEAL_BOARD:
        return rest.start < rest.stop
    if verb == DISCARD or verb == SHOW_OR_MUCK:
        return True
    return rest.start == rest.stop and (verb != FOLD if has_amount else verb != BET_OR_RAISE)


cdef int read_amount(str text, const Span* word, Written* into) except -1:
    cdef Figure figure
    cdef int reading = read_digits(text, word.start, word.stop, &figure)
    if reading == AN_AMOUNT and figure.amount <= <Amount>MOST_STACK * UNIT:
        into.action.amount, into.places = figure.amount, figure.places
        return 0
    digits = text[word.start:word.stop]
    if reading == NOT_AN_AMOUNT:
        raise ActionError(f"{quote(digits)} is not an amount")
    number = Decimal(digits) if "." in digits else int(digits)
    try:  # It has the words for an amount that is too large or too fine.
        checked_money(number, "the amount", MOST_STACK, False, False)
    except RecordError as error:
        raise ActionError(str(error)) from None


cdef inline int name_card(Cards* cards, int card) except -1:
    if cards.count == DECK_SIZE:
        raise ActionError("it names more cards than the deck has")
    if cards.count < MAX_HELD:
        cards.ids[cards.count] = card
    cards.count += 1
    return 0


cdef inline int read_cards(str text, const Span* written, Cards* cards) except -1:
    """Read cards of two letters each. From any other on, the reader of all cards takes over."""
    cdef Py_ssize_t at = written.start
    cdef int rank, suit, card
    while at + 1 < written.stop:
        rank, suit = letter(written, at), letter(written, at + 1)
        card = RANK_LETTER_ID[rank] + SUIT_LETTER_ID[suit]
        if rank == c"?" and suit == c"?":
            card = UNKNOWN_CARD
        elif card >= DECK_SIZE:
            break
        name_card(cards, card)
        at += 2
    if at < written.stop:
        read_loose_cards("".join(text[written.start:written.stop].split()), cards)
    return 0


cdef int read_loose_cards(str text, Cards* cards) except -1:
    cards.count = 0
    for piece in CARD_PIECE.findall(text):
        known, faults, _ = salvage_cards(piece)
        if faults or piece == "?":
            raise ActionError(faults[0] if faults else "an unknown card is written ??")
        for card in [UNKNOWN_CARD] if piece == "??" else [each.id for each in known]:
            name_card(cards, card)
    if not cards.count:
        raise ActionError(f"{quote(text)} holds no cards")
    return 0


def parse_action(text):
    """Read an action, or raise ``ActionError``. Whether the rules allow it is not checked."""
    cdef Written read
    read_action(text, &read)
    return new_tuple(ACTION, (
        VERBS[<int>read.action.verb],
        read.action.seat,
        None if read.shows_all else ids_of(&read.action.cards),
        money_of(read.action.amount, read.places) if read.has_amount else None,
        None if read.stamp == NO_STAMP else read.stamp,
        text[read.message_start:read.message_stop] if read.action.verb == MESSAGE else "",
    ))


cpdef str without_stamps(str text):
    cdef unsigned char room[<int>STAMP_DIGITS]
    while "#" in text:
        before, _, comment = text.rpartition("#")
        comment = comment.strip()
        if len(comment) != STAMP_DIGITS or stamp_in(whole_of(comment, room)) == NO_STAMP:
            break
        text = before.rstrip()
    return text


cdef inline char* write(char* end, const char* word) noexcept:
    while word[0]:
        end[0] = word[0]
        end, word = end + 1, word + 1
    return end


cdef inline char* write_seat(char* end, int seat) noexcept:
    end = write(end, b"p1" if seat == 9 else b"p")
    end[0] = c"0" + (seat + 1) % 10
    return end + 1


cdef inline char* write_stamp(char* end, int64_t stamp) noexcept:
    cdef int at
    if stamp == NO_STAMP:
        return end
    end = write(end, b" #")
    for at in reversed(range(STAMP_DIGITS)):
        end[at], stamp = c"0" + stamp % 10, stamp // 10
    return end + <int>STAMP_DIGITS


cdef str with_stamp(str text, int64_t stamp):
    """An action with its time added as a comment."""
    cdef char comment[<int>WRITTEN_LENGTH]
    return text + PyUnicode_DecodeASCII(comment, write_stamp(comment, stamp) - comment, NULL)


cdef str text_with_cards(const Action* action, int64_t stamp):
    """The text of a deal, discard or show."""
    cdef const char* ranks = b"23456789TJQKA"
    cdef const char* suits = b"cdhs"
    cdef char text[<int>WRITTEN_LENGTH]
    cdef char* end = text
    cdef int card, i
    if action.verb == DEAL_BOARD:
        end = write(end, b"d db")
    elif action.verb == DEAL_HOLE:
        end = write_seat(write(end, b"d dh "), action.seat)
    else:
        end = write(write_seat(end, action.seat), b" sd" if action.verb == DISCARD else b" sm")
    if action.cards.count:
        end = write(end, b" ")
    for i in range(min(action.cards.count, <int>MAX_HELD)):
        card = action.cards.ids[i]
        end[0] = c"?" if card == UNKNOWN_CARD else ranks[card >> 2]
        end[1] = c"?" if card == UNKNOWN_CARD else suits[card & 3]
        end += 2
    return PyUnicode_DecodeASCII(text, write_stamp(end, stamp) - text, NULL)


def with_cards(text, ids):
    """A deal, discard or show with other cards, and with its time but no other comment."""
    cdef Written read
    read_action(text, &read)
    read_ids(ids, &read.action.cards)
    return text_with_cards(&read.action, read.stamp)


cdef str bet_text(int seat, Amount total, int places):
    cdef char text[<int>AMOUNT_LENGTH + 8]
    cdef char* end = write_amount(write(write_seat(text, seat), b" cbr "), total, places)
    return PyUnicode_DecodeASCII(text, end - text, NULL)


def with_total(text, amount):
    """A bet or raise by the same player, to another total."""
    cdef Written least
    cdef Figure total
    read_action(text, &least)
    read_money(checked_money(amount, "the amount", MOST_STACK, False, False), &total)
    return bet_text(least.action.seat, total.amount, total.places)


cdef int read_ids(object ids, Cards* into) except -1:
    """Read ids, of which a negative one is unknown."""
    cdef int card
    into.count = 0
    for card in ids:
        if card >= DECK_SIZE:
            raise ValueError(f"{card} is not the id of a card")
        name_card(into, UNKNOWN_CARD if card < 0 else card)
    return 0


cdef tuple ids_of(const Cards* cards):
    cdef int count = min(cards.count, <int>MAX_HELD), i
    if not count:
        return ()
    return tuple([-1 if cards.ids[i] == UNKNOWN_CARD else cards.ids[i] for i in range(count)])


def as_ids(cards):
    """The ids of cards as users see them, where `None` is a card that is not known."""
    return tuple([-1 if card is None else card.id for card in cards])


cdef tuple cards_of(const Cards* cards):
    """Cards as users see them: a `Card`, or `None` for one that is not known."""
    cdef int i
    if not cards.count:
        return ()
    return tuple([CARDS[min(cards.ids[i], <int>DECK_SIZE)] for i in range(cards.count)])
