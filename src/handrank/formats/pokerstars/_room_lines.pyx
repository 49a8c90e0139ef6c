# optimise: -O2
"""Sorts the lines of a hand, in any room's dialect, into seats, posts, play and results.

It knows no rules. Converters vary the case of words, so those are sought in `low`, the line in
lower case, while names and amounts are cut from the same places in `text`.
"""

cimport cython

from cpython.unicode cimport (
    PyUnicode_1BYTE_KIND, PyUnicode_DATA, PyUnicode_KIND, PyUnicode_New, PyUnicode_READ,
    PyUnicode_WRITE,
)

from handrank.formats._transcript.transcript cimport Entry, Seat, Transcript, new_entry

import re
from decimal import Decimal
from functools import lru_cache

from handrank._errors import HandrankError, quote

cdef extern from "Python.h":
    Py_UCS4 PyUnicode_MAX_CHAR_VALUE(object text)

cdef enum:
    UNKNOWN = -1
    MAX_DIGITS = 17
    MAX_PLACES = 9

cdef str SIGN = r"(?:[Rr][Ss]\. ?|(?u:[^\s\d(/\[.,+-]){1,3} ?)?"
AMOUNT = rf"{SIGN}(\d{{1,{MAX_DIGITS}}}(?:(?:,\d\d)*,\d{{3}})*(?:\.\d{{1,{MAX_PLACES}}})?)"

cdef object DECIMAL = Decimal
cdef object WHOLE_AMOUNT = re.compile(AMOUNT, re.A)
cdef dict CARD_IDS = {"xx": UNKNOWN, "??": UNKNOWN} | {
    rank + suit: 4 * "23456789tjqka".index(letter) + "cdhs".index(suit)
    for rank, letter in (*zip("23456789tjqka", "23456789tjqka"), ("10", "t"))
    for suit in "cdhs"
}


cdef object any_case(str text):
    return re.compile(text, re.I | re.A)


cdef object lower_case(str text):
    """A pattern for `low`, which is several times quicker than one that ignores case."""
    return re.compile(text, re.A)


cdef object TABLE = any_case(r"Table (?:ID )?'(.*)'(.*)")
cdef object TOURNAMENT_TABLE = any_case(r"Tournament '.*' '(\d{1,30})'(.*)")
cdef object TABLE_SIZE = any_case(r"(\d{1,2})-max")
cdef object BUTTON = any_case(r"#(\d{1,2})")
cdef object AFTER_STACK = lower_case(r"(?:, [^()]*)?\)")
cdef object CHAT = re.compile(r'(.+?) said, "(.*)"')
cdef object DISCARDS = lower_case(r"discards (\d) cards?")
cdef object SHOWS = lower_case(r"shows \[([^\]]*)\](?: \(.*\))?")
cdef object TOLD_SHOW = any_case(r"(.+) shows \[([^\]]*)\](?: for .*)?")
cdef object POT = lower_case(r"(?:the )?(?:main |side )?pot(?:[- ]\d+)?")
cdef object CASHED_OUT = any_case(rf"(.+) cashed out the hand for {AMOUNT}(?: \| .*)?")
cdef object FORUM_CODE = any_case(r"\[/?(?:b|i|u|color|size|font|code|quote)(?:=[^\]]{1,40})?\]")
cdef object TOTAL = lower_case(rf"total pot:? {AMOUNT}(?:.*?\| rake:? {AMOUNT}(.*))?")
cdef object FEE = lower_case(rf"\| (?:(tax)|jackpot|bingo|fortune|splash fee) {AMOUNT}")
cdef object BOARD = lower_case(r"(?:[a-z]+ )?board:? \[([^\]]*)\]")
cdef object OUTCOME_CARDS = lower_case(r"(showed|mucked) \[([^\]]*)\]")
cdef object OUTCOME_WIN = lower_case(rf"(?:won|collected) \({AMOUNT}\)")
SIDE_DEAL = any_case(r"\d.*\b(?:insurance|cash ?out)|\b(?:insurance|cash ?out).*\d")

# The words that need no amount, and the kind of entry that each makes, if any.
BARE_WORDS = {
    "folds": "folds",
    "checks": "checks",
    "stands pat": "stands pat",
    "bet & muck folds": "gives up",
    "mucks hand": None,
    "doesn't show hand": None,
}
cdef dict BARE = BARE_WORDS


@lru_cache(maxsize=256)
def _size_and_button(str layout):
    size, button = TABLE_SIZE.search(layout), BUTTON.search(layout)
    return size and int(size[1]), button and int(button[1])


@cython.final
cdef class RoomLines:
    """Reads lines into transcripts. `pass_over` judges each line that is not understood."""

    cdef object pass_over
    cdef frozenset posts
    cdef dict stud_streets

    def __cinit__(self, posts, stud_markers, pass_over):
        self.posts, self.pass_over = frozenset(posts), pass_over
        self.stud_streets = {name.lower(): street for street, name in enumerate(stud_markers)}

    def read(self, Transcript hand not None, dialect, list lines not None):
        """Add numbered lines to a transcript, and set its `last_line` to the last one reached.

        A line with a fault raises `HandrankError`.
        """
        cdef Scan scan = Scan.__new__(Scan)
        cdef str text
        scan.room, scan.hand, scan.dialect, scan.verbs = self, hand, dialect, dialect.verbs
        scan.seats, scan.posts, scan.entries = hand.seats, hand.posts, hand.entries
        scan.line, scan.has_side_deals = hand.first_line, dialect.has_side_deals
        try:
            for scan.line, text in lines:
                if not text:
                    continue
                if scan.in_summary:
                    scan.read_summary(text, folded(text))
                else:
                    scan.read_play(text, folded(text))
        finally:
            hand.last_line = scan.line


@cython.final
@cython.internal
cdef class Scan:
    """The reading of one hand. A method that gives false did not understand the line."""

    cdef RoomLines room
    cdef Transcript hand
    cdef object dialect, line
    cdef dict seats, verbs
    cdef list posts, entries
    cdef bint in_summary, has_side_deals

    cdef Entry add(self, list entries, str kind, str name, amount=0):
        cdef Entry entry = new_entry(self.line, kind, name, amount)
        entries.append(entry)
        return entry

    cdef str seated(self, str name):
        if name not in self.seats:
            raise HandrankError(f"{quote(name)} has no seat")
        return name

    cdef int read_play(self, str text, str low) except -1:
        if low.startswith("*** summary ***"):
            self.in_summary = True
        elif not (
            self.read_chat(text)
            or self.read_table(text)
            or self.read_action(text, low)
            or self.read_marker(low)
            or self.read_refund(text)
            or self.read_deal(text, low)
            or self.read_seat(text, low)
            or self.read_collected(text, low)
            or self.read_cash_out_or_show(text, low)
        ):
            plain = FORUM_CODE.sub("", text).strip()
            if plain and plain != text and not FORUM_CODE.search(plain):
                self.read_play(plain, folded(plain))
            else:
                self.room.pass_over(self.hand, self.dialect, self.line, text)
        return 0

    cdef bint read_chat(self, str text) except -1:
        if not (text.endswith('"') and (chat := CHAT.fullmatch(text))):
            return False
        if chat[1] in self.seats and chat[2].strip():
            self.add(self.entries, "says", chat[1]).text = chat[2]
        return True

    cdef bint read_table(self, str text) except -1:
        if self.seats or text[0] not in "Tt":
            return False
        if table := TABLE.fullmatch(text):
            self.hand.table = table[1] or None
        elif table := TOURNAMENT_TABLE.fullmatch(text):
            self.hand.header.fields.update(game_id=int(table[1]), currency=None)
        else:
            return False
        self.hand.seat_count, self.hand.button_seat = _size_and_button(table[2])
        return True

    cdef bint read_seat(self, str text, str low) except -1:
        if self.posts or self.entries or not low.startswith("seat "):
            return False
        cdef Py_ssize_t colon = low.find(": "), end = low.rfind(" in chips")
        cdef Py_ssize_t start = low.rfind(" (", 0, end)
        if not (6 <= colon <= 7 and colon + 2 < start < end):
            return False
        if not (is_digit(low[5]) and is_digit(low[colon - 1])):
            return False
        if not (low.startswith(")", end + 9) or AFTER_STACK.match(low, end + 9)):
            return False
        name, stack = text[colon + 2:start], amount_in(text, start + 2, end)
        if stack is None:
            return False
        if name in self.seats:
            raise HandrankError(f"two players are named {quote(name)}")
        cdef Seat seat = Seat.__new__(Seat)
        seat.number, seat.stack = amount_in(text, 5, colon), stack
        self.seats[name] = seat
        return True

    cdef bint read_marker(self, str low) except -1:
        if not (low.startswith("*** ") and low.count("***") == 2):
            return False
        cdef Py_ssize_t end = low.find("***", 3), closing = low.rfind("]")
        cdef Py_ssize_t opening = low.rfind("[", end, max(closing, 0))
        cdef str marker = low[3:end].strip()
        cdef Entry entry = self.add(self.entries, "marker", "")
        entry.stud_street = self.room.stud_streets.get(marker)
        if opening >= 0:
            entry.cards = read_cards(low[opening + 1:low.find("]", opening)])
        if marker.endswith(" river"):
            self.hand.run_outs += 1
        return True

    cdef bint read_refund(self, str text) except -1:
        if not text.startswith("Uncalled bet ("):
            return False
        cdef Py_ssize_t end = text.find(") returned to ")
        name = text[end + 14:]
        if end < 0 or name not in self.seats:
            return False
        if (amount := amount_in(text, 14, end)) is not None:
            add_to(self.hand.returned, name, amount)
        return True

    cdef bint read_deal(self, str text, str low) except -1:
        if not low.startswith("dealt to "):
            return False
        cdef Py_ssize_t last = low.rfind(" ["), earlier
        if last < 0:
            return text[9:] in self.seats  # The cards are not shown.
        if last < 10 or low.find("]", last) != len(low) - 1:
            return False
        cdef str name = text[9:last]
        # Brackets before the last hold the cards dealt earlier, unless they end the name.
        if name not in self.seats and name.endswith("]") and (earlier := name.rfind(" [")) > 0:
            name = name[:earlier]
        name, cards = self.seated(name), read_cards(low[last + 2:len(low) - 1])
        self.add(self.entries, "dealt", name).cards = cards
        return True

    cdef bint read_collected(self, str text, str low) except -1:
        cdef Py_ssize_t at = low.rfind(" collected "), end = low.rfind(" from ")
        if not (0 < at < end and (low.endswith(" from pot") or POT.fullmatch(low, end + 6))):
            return False
        if (amount := amount_in(text, at + 11, end)) is None:
            return False
        add_to(self.hand.collected, self.seated(text[:at]), amount)
        return True

    cdef bint read_cash_out_or_show(self, str text, str low) except -1:
        if " cashed out " in low and (cashed := CASHED_OUT.fullmatch(text)):
            if not self.dialect.has_checkable_cash_outs:
                venue = self.dialect.venue
                raise HandrankError(f"a {venue} cash-out cannot be checked, so it is not read")
            add_to(self.hand.cashed_out, self.seated(cashed[1]), read_amount(cashed[2]))
        elif "[" in low and (shown := TOLD_SHOW.fullmatch(text)) and shown[1] in self.seats:
            self.hand.shown[shown[1]] = read_cards(shown[2].lower())
        else:
            return False
        return True

    cdef bint read_action(self, str text, str low) except -1:
        """A name can itself hold a colon, so each one is tried as its end."""
        cdef Py_ssize_t colon = text.find(": ")
        cdef bint ends_in_digit = is_digit(text[len(text) - 1])
        cdef str name
        while colon >= 0:
            name = text[:colon]
            if name in self.seats:
                if not ends_in_digit and self.read_without_amount(name, low[colon + 2:]):
                    return True
                if self.read_with_amount(name, text, low, colon + 2):
                    return True
            colon = text.find(": ", colon + 1)
        return False

    cdef bint read_without_amount(self, str name, str said) except -1:
        cdef str words = said, cards = ""
        cdef Py_ssize_t at
        if said.startswith("shows ["):
            if shown := SHOWS.fullmatch(said):
                self.hand.shown[name] = read_cards(shown[1])
            return shown is not None
        if said.endswith("]") and (at := said.find(" [")) > 0:
            words, cards = said[:at].removesuffix(" on"), said[at + 2:len(said) - 1]
        if words.endswith(" (disconnect)"):
            words = words[:len(words) - 13]
        if words in BARE:
            if kind := BARE[words]:
                self.add(self.entries, kind, name)
            if kind == "gives up":
                self.hand.has_loose_entries = True
            elif cards and kind == "folds":
                self.hand.shown[name] = read_cards(cards)
        elif words.startswith("discards ") and (count := DISCARDS.fullmatch(words)):
            thrown = read_cards(cards) or (UNKNOWN,) * int(count[1])
            self.add(self.entries, "discards", name).cards = thrown
        else:
            return False
        return True

    cdef bint read_with_amount(self, str name, str text, str low, Py_ssize_t start) except -1:
        cdef Py_ssize_t end = len(low), at
        if low.endswith(" cap") and (at := low.find(" and has reached the ", start)) > 0:
            end = at
        cdef bint all_in = low.endswith((" and is all-in", " and is all in"), start, end)
        end -= 14 * all_in
        if low.startswith("raises ", start):
            return self.read_raise(name, text, low, start + 7, end, all_in)
        at = end
        for _ in range(2):  # A currency's sign may be a word of its own.
            if (at := low.rfind(" ", start, at)) < 0:
                break
            if kind := self.verbs.get(low[start:at]):
                amount = amount_in(
                    text, at + 1 + low.startswith("(", at + 1), end - low.endswith(")", at, end)
                )
                if amount is not None:
                    self.add_payment(name, kind, amount, all_in)
                return amount is not None
        return False

    cdef bint read_raise(
        self, str name, str text, str low, Py_ssize_t start, Py_ssize_t end, bint all_in
    ) except -1:
        cdef Py_ssize_t to = low.find(" to ", start - 1, end)
        if (amount := amount_in(text, start if to < 0 else to + 4, end)) is None:
            return False
        if to < 0:
            if not all_in:
                raise HandrankError(
                    f"{quote(text)} could be a raise by that much or to it: write 'raises X to Y'"
                )
            self.hand.has_loose_entries = True
        elif to > start:
            if (rise := amount_in(text, start, to)) is None:
                return False
            self.hand.raised_by[self.line] = rise
        self.add(self.entries, "raises all in" if to < 0 else "raises", name, amount)
        return True

    cdef int add_payment(self, str name, str kind, amount, bint all_in) except -1:
        if kind in self.room.posts:
            self.add(self.posts, kind, name, amount).all_in = all_in
        elif kind == "pays" or kind == "receives":
            if name in self.hand.cash_out_balances:
                raise HandrankError(f"{quote(name)} settles a cash-out twice")
            self.hand.cash_out_balances[name] = amount if kind == "receives" else -amount
        elif kind == "returned":
            add_to(self.hand.returned, name, amount)
        else:
            self.add(self.entries, kind, name, amount)
            if kind == "puts in":
                self.hand.has_loose_entries = True
        return 0

    cdef int read_summary(self, str text, str low) except -1:
        if text.startswith("Seat "):
            self.read_outcome(text, low)
        elif text.startswith("*** "):
            raise HandrankError("the next hand has lost its first line")
        elif low.endswith("]") and (board := BOARD.fullmatch(low)):
            self.add(self.hand.summary_boards, "board", "").cards = read_cards(board[1])
        elif self.hand.total is None and (total := TOTAL.fullmatch(low)):
            if total[2] or self.dialect.may_omit_rake:
                self.add_total(read_amount(total[1]), read_amount(total[2] or "0"), total[3])
        return 0

    cdef int add_total(self, pot, rake, after_rake) except -1:
        if after_rake:
            listed = FEE.findall(after_rake)
            fees = sum([read_amount(amount) for tax, amount in listed if not tax])
            taxes = sum([read_amount(amount) for tax, amount in listed if tax])
            # Some converters have added the fees to the rake, and a tax may be paid from outside.
            rest = pot - rake - sum(self.hand.collected.values())
            if rest:
                rake += fees if rest == fees else fees + taxes
        self.hand.total = pot, rake
        return 0

    cdef int read_outcome(self, str text, str low) except -1:
        cdef Py_ssize_t colon = text.find(": ")
        cdef str name, outcome
        cdef Seat seat
        stated = amount_in(text, 5, colon) if 6 <= colon <= 7 else None
        cdef int number = -1 if stated is None else stated
        for name, seat in self.seats.items():
            if seat.number == number and text.startswith(name, colon + 2):
                break
        else:
            outcome = low.partition(": ")[2]
            if OUTCOME_WIN.search(outcome) or OUTCOME_CARDS.search(outcome):
                raise HandrankError(f"{quote(text)} cannot be read: that player has no such seat")
            return 0
        outcome = low[colon + 2 + len(name):]
        if "[" in outcome and (cards := OUTCOME_CARDS.search(outcome)):
            known = self.hand.shown if cards[1] == "showed" else self.hand.mucked
            known.setdefault(name, read_cards(cards[2]))
        if "won (" in outcome or "collected (" in outcome:
            for amount in OUTCOME_WIN.findall(outcome):
                add_to(self.hand.summary_wins, name, read_amount(amount))
        if self.has_side_deals and SIDE_DEAL.search(outcome):
            if name not in self.hand.cash_out_balances:
                raise HandrankError(f"only the summary has the cash-out of {quote(name)}")
        return 0


cdef inline int add_to(dict sums, str name, amount) except -1:
    sums[name] = sums.get(name, 0) + amount
    return 0


cpdef object read_amount(str digits):
    """The value of the digits that `AMOUNT` captures."""
    if "," in digits:
        digits = digits.replace(",", "")
    return DECIMAL(digits) if "." in digits else int(digits)


cdef object amount_in(str text, Py_ssize_t start, Py_ssize_t end):
    """The amount that fills this part of the text, such as `$1,250.50`, or `None`."""
    cdef Py_ssize_t first = start + (start < end and text[start] in "$€£₮"), at = first
    cdef long long whole = 0
    while at < end and at - first < MAX_DIGITS and is_digit(text[at]):
        whole, at = 10 * whole + (<int>text[at] - 48), at + 1
    # The pattern would find the same digits, but slowly.
    if first < at == end:
        return whole
    if first < at == end - 3 and text[at] == "." and is_digit(text[at + 1]):
        if is_digit(text[at + 2]):
            return DECIMAL(text[first:end])
    found = WHOLE_AMOUNT.fullmatch(text, start, end)
    return found and read_amount(found[1])


cdef tuple read_cards(str text):
    """The ids of the cards in a text that is in lower case."""
    try:
        return tuple([CARD_IDS[word] for word in text.split()])
    except KeyError as error:
        raise HandrankError(f"{quote(error.args[0])} is not a card") from None


cdef str folded(str text):
    """The text with its ASCII letters in lower case, so that every letter keeps its place."""
    cdef str low = PyUnicode_New(len(text), PyUnicode_MAX_CHAR_VALUE(text))
    cdef int kind = PyUnicode_KIND(text)
    if kind == PyUnicode_1BYTE_KIND:  # The loop is quicker with its width as a constant.
        fold(PyUnicode_1BYTE_KIND, PyUnicode_DATA(text), PyUnicode_DATA(low), len(text))
    else:
        fold(kind, PyUnicode_DATA(text), PyUnicode_DATA(low), len(text))
    return low


cdef inline void fold(int kind, void* source, void* target, Py_ssize_t length) noexcept:
    cdef Py_ssize_t at
    cdef int letter
    for at in range(length):
        letter = PyUnicode_READ(kind, source, at)
        PyUnicode_WRITE(kind, target, at, letter + 32 * (65 <= letter <= 90))


cdef inline bint is_digit(Py_UCS4 letter) noexcept:
    return 48 <= <int>letter <= 57
