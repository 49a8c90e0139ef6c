# optimise: -O2
"""Sorts the lines of a hand, in any room's dialect, into seats, posts, play and results.

It knows no rules. Converters vary the case of words, so those are sought in `low`, the line's
letters in lower case, while names and amounts are cut from the same places in `text`.
"""

cimport cython

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_DecodeLatin1

from handrank._cards.encoding cimport DECK_SIZE, RANK_LETTER_ID, SUIT_LETTER_ID
from handrank.formats._transcript.transcript cimport Entry, Seat, Transcript, new_entry
from handrank.formats.pokerstars._letters cimport (
    Letters, ends_with, first, follows, has_at, has_digit_at, last, read_letters
)

import re
from decimal import Decimal
from functools import lru_cache

from handrank._errors import HandrankError, quote

cdef enum:
    UNKNOWN = -1
    MAX_DIGITS = 17
    MAX_PLACES = 9

cdef str SIGN = r"(?:[Rr][Ss]\. ?|(?u:[^\s\d(/\[.,+-]){1,3} ?)?"
AMOUNT = rf"{SIGN}(\d{{1,{MAX_DIGITS}}}(?:(?:,\d\d)*,\d{{3}})*(?:\.\d{{1,{MAX_PLACES}}})?)"

cdef object DECIMAL = Decimal
cdef object WHOLE_AMOUNT = re.compile(AMOUNT, re.A)


cdef object any_case(str text):
    return re.compile(text, re.I | re.A)


cdef object TABLE = any_case(r"Table (?:ID )?'(.*)'(.*)")
cdef object TOURNAMENT_TABLE = any_case(r"Tournament '.*' '(\d{1,30})'(.*)")
cdef object TABLE_SIZE = any_case(r"(\d{1,2})-max")
cdef object BUTTON = any_case(r"#(\d{1,2})")
cdef object AFTER_STACK = any_case(r"(?:, [^()]*)?\)")
cdef object CHAT = re.compile(r'(.+?) said, "(.*)"')
cdef object DISCARDS = any_case(r"discards (\d) cards?")
cdef object TOLD_SHOW = any_case(r"(.+) shows \[([^\]]*)\](?: for .*)?")
cdef object POT = any_case(r"(?:the )?(?:main |side )?pot(?:[- ]\d+)?")
cdef object CASHED_OUT = any_case(rf"(.+) cashed out the hand for {AMOUNT}(?: \| .*)?")
cdef object FORUM_CODE = any_case(r"\[/?(?:b|i|u|color|size|font|code|quote)(?:=[^\]]{1,40})?\]")
cdef object TOTAL = any_case(rf"total pot:? {AMOUNT}(?:.*?\| rake:? {AMOUNT}(.*))?")
cdef object FEE = any_case(rf"\| (?:(tax)|jackpot|bingo|fortune|splash fee) {AMOUNT}")
cdef object BOARD = any_case(r"(?:[a-z]+ )?board:? \[(?=[^\]]*\]\Z)")
cdef object OUTCOME = any_case(rf"(?:showed|mucked) \[[^\]]*\]|(?:won|collected) \({AMOUNT}\)")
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


@lru_cache(maxsize=256)  # A table has the same line whenever the button comes round.
def _table_line(str text):
    """The table's name, its tournament's number, its size and its button's seat; or `None`."""
    if table := TABLE.fullmatch(text):
        name, tournament = table[1] or None, None
    elif table := TOURNAMENT_TABLE.fullmatch(text):
        name, tournament = None, int(table[1])
    else:
        return None
    size, button = TABLE_SIZE.search(table[2]), BUTTON.search(table[2])
    return name, tournament, size and int(size[1]), button and int(button[1])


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
                if text:
                    scan.read_line(text)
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
    cdef str text
    cdef Letters low
    cdef Py_ssize_t room_for_letters

    def __dealloc__(self):
        PyMem_Free(self.low.codes)

    cdef int read_line(self, str text) except -1:
        self.look_at(text)
        return self.read_summary() if self.in_summary else self.read_play()

    cdef int look_at(self, str text) except -1:
        cdef void* room
        if len(text) > self.room_for_letters:
            room = PyMem_Realloc(self.low.codes, 2 * len(text))
            if room == NULL:
                raise MemoryError
            self.low.codes, self.room_for_letters = <unsigned char*>room, 2 * len(text)
        self.text = text
        read_letters(text, &self.low)
        return 0

    cdef str words(self, Py_ssize_t start, Py_ssize_t end):
        """A part of the line in lower case, to be looked up among ASCII words."""
        return PyUnicode_DecodeLatin1(<char*>self.low.codes + start, max(end - start, 0), NULL)

    cdef tuple cards(self, Py_ssize_t start, Py_ssize_t end):
        """The ids of the cards in a part of the line."""
        cdef list cards = []
        cdef Py_ssize_t at
        for at in range(start, end + 1):
            if at == end or self.text[at].isspace():
                if start < at:
                    cards.append(self.card(start, at))
                start = at + 1
        return tuple(cards)

    cdef int card(self, Py_ssize_t start, Py_ssize_t end) except -2:
        cdef const Letters* low = &self.low
        cdef bint is_ten = has_at(low, start, b"10")
        cdef int card = RANK_LETTER_ID[c"t" if is_ten else low.codes[start]]
        card += SUIT_LETTER_ID[low.codes[end - 1]]
        if end - start == 2 + is_ten:
            if card < DECK_SIZE:
                return card
            if has_at(low, start, b"xx") or has_at(low, start, b"??"):
                return UNKNOWN
        raise HandrankError(f"{quote(self.text[start:end].lower())} is not a card")

    cdef object amount(self, Py_ssize_t start, Py_ssize_t end):
        """The amount that fills a part of the line, such as `$1,250.50`, or `None`."""
        cdef Py_ssize_t digits = start + (start < end and self.text[start] in "$€£₮"), at = digits
        cdef long long whole = 0
        while at < end and at - digits < MAX_DIGITS and has_digit_at(&self.low, at):
            whole, at = 10 * whole + (self.low.codes[at] - c"0"), at + 1
        # The pattern would find the same digits, but slowly.
        if digits < at == end:
            return whole
        if digits < at == end - 3 and has_at(&self.low, at, b"."):
            if has_digit_at(&self.low, at + 1) and has_digit_at(&self.low, at + 2):
                return DECIMAL(self.text[digits:end])
        found = WHOLE_AMOUNT.fullmatch(self.text, start, end)
        return found and read_amount(found[1])

    cdef Entry add(self, list entries, str kind, str name, amount=0):
        cdef Entry entry = new_entry(self.line, kind, name, amount)
        entries.append(entry)
        return entry

    cdef str seated(self, str name):
        if name not in self.seats:
            raise HandrankError(f"{quote(name)} has no seat")
        return name

    cdef int read_play(self) except -1:
        if has_at(&self.low, 0, b"*** summary ***"):
            self.in_summary = True
        elif not (
            self.read_chat()
            or self.read_table()
            or self.read_action()
            or self.read_marker()
            or self.read_refund()
            or self.read_deal()
            or self.read_seat()
            or self.read_collected()
            or self.read_cash_out_or_show()
        ):
            plain = (FORUM_CODE.sub("", self.text) if "[" in self.text else self.text).strip()
            if plain and plain != self.text and not FORUM_CODE.search(plain):
                self.read_line(plain)
            else:
                self.room.pass_over(self.hand, self.dialect, self.line, self.text)
        return 0

    cdef bint read_chat(self) except -1:
        chat = CHAT.fullmatch(self.text) if ends_with(&self.low, b'"') else None
        if chat is None:
            return False
        if chat[1] in self.seats and chat[2].strip():
            self.add(self.entries, "says", chat[1]).text = chat[2]
        return True

    cdef bint read_table(self) except -1:
        if self.seats or not has_at(&self.low, 0, b"t"):
            return False
        table = _table_line(self.text)
        if not table:
            return False
        name, tournament, self.hand.seat_count, self.hand.button_seat = table
        if tournament is None:
            self.hand.table = name
        else:
            self.hand.header.fields.update(game_id=tournament, currency=None)
        return True

    cdef bint read_seat(self) except -1:
        cdef const Letters* low = &self.low
        if self.posts or self.entries or not has_at(low, 0, b"seat "):
            return False
        cdef Py_ssize_t colon = first(low, b": ", 0), end = last(low, b" in chips", low.length)
        cdef Py_ssize_t start = last(low, b" (", end)
        if not (6 <= colon <= 7 and colon + 2 < start < end):
            return False
        if not (has_digit_at(low, 5) and has_digit_at(low, colon - 1)):
            return False
        if not (has_at(low, end + 9, b")") or AFTER_STACK.match(self.text, end + 9)):
            return False
        name, stack = self.text[colon + 2:start], self.amount(start + 2, end)
        if stack is None:
            return False
        if name in self.seats:
            raise HandrankError(f"two players are named {quote(name)}")
        cdef Seat seat = Seat.__new__(Seat)
        seat.name, seat.number, seat.stack = name, self.amount(5, colon), stack
        self.seats[name] = seat
        return True

    cdef bint read_marker(self) except -1:
        cdef const Letters* low = &self.low
        cdef Py_ssize_t end = first(low, b"***", 3) if has_at(low, 0, b"*** ") else -1
        if end < 0 or first(low, b"***", end + 3) >= 0:
            return False
        cdef Py_ssize_t opening = last(low, b"[", last(low, b"]", low.length))
        cdef str marker = self.words(3, end).strip()
        cdef Entry entry = self.add(self.entries, "marker", "")
        entry.stud_street = self.room.stud_streets.get(marker)
        if opening >= end:
            entry.cards = self.cards(opening + 1, first(low, b"]", opening))
        if marker.endswith(" river"):
            self.hand.run_outs += 1
        return True

    cdef bint read_refund(self) except -1:
        if not has_at(&self.low, 0, b"uncalled bet ("):
            return False
        cdef Py_ssize_t end = first(&self.low, b") returned to ", 0)
        name = self.text[end + 14:]
        if end < 0 or name not in self.seats:
            return False
        if (amount := self.amount(14, end)) is not None:
            add_to(self.hand.returned, name, amount)
        return True

    cdef bint read_deal(self) except -1:
        cdef const Letters* low = &self.low
        if not has_at(low, 0, b"dealt to "):
            return False
        cdef Py_ssize_t opening = last(low, b" [", low.length), earlier
        if opening < 0:
            return self.text[9:] in self.seats  # The cards are not shown.
        if opening < 10 or first(low, b"]", opening) != low.length - 1:
            return False
        cdef str name = self.text[9:opening]
        # Brackets before the last hold the cards dealt earlier, unless they end the name.
        if name not in self.seats and name.endswith("]") and (earlier := name.rfind(" [")) > 0:
            name = name[:earlier]
        name, cards = self.seated(name), self.cards(opening + 2, low.length - 1)
        self.add(self.entries, "dealt", name).cards = cards
        return True

    cdef bint read_collected(self) except -1:
        cdef const Letters* low = &self.low
        cdef Py_ssize_t at = last(low, b" collected ", low.length)
        cdef Py_ssize_t end = last(low, b" from ", low.length)
        if not 0 < at < end:
            return False
        if not (ends_with(low, b" from pot") or POT.fullmatch(self.text, end + 6)):
            return False
        if (amount := self.amount(at + 11, end)) is None:
            return False
        add_to(self.hand.collected, self.seated(self.text[:at]), amount)
        return True

    cdef bint read_cash_out_or_show(self) except -1:
        text = self.text
        if first(&self.low, b" cashed out ", 0) >= 0 and (cashed := CASHED_OUT.fullmatch(text)):
            if not self.dialect.has_checkable_cash_outs:
                venue = self.dialect.venue
                raise HandrankError(f"a {venue} cash-out cannot be checked, so it is not read")
            add_to(self.hand.cashed_out, self.seated(cashed[1]), read_amount(cashed[2]))
        elif "[" in text and (shown := TOLD_SHOW.fullmatch(text)) and shown[1] in self.seats:
            self.hand.shown[shown[1]] = self.cards(shown.start(2), shown.end(2))
        else:
            return False
        return True

    cdef bint read_action(self) except -1:
        """A name can itself hold a colon, so each one is tried as its end."""
        cdef Py_ssize_t colon = first(&self.low, b": ", 0) if self.seats else -1
        cdef bint ends_in_digit = has_digit_at(&self.low, self.low.length - 1)
        cdef Seat seat
        while colon >= 0:
            if (seat := self.seats.get(self.text[:colon])) is not None:
                if not ends_in_digit and self.read_without_amount(seat.name, colon + 2):
                    return True
                if self.read_with_amount(seat.name, colon + 2):
                    return True
            colon = first(&self.low, b": ", colon + 1)
        return False

    cdef bint read_show(self, str name, Py_ssize_t start) except -1:
        """The cards in brackets may be followed by the name of the hand, in round ones."""
        cdef const Letters* low = &self.low
        cdef Py_ssize_t end = first(low, b"]", start)
        if end != low.length - 1 and not (has_at(low, end, b"] (") and ends_with(low, b")")):
            return False
        self.hand.shown[name] = self.cards(start, end)
        return True

    cdef bint read_without_amount(self, str name, Py_ssize_t start) except -1:
        cdef const Letters* low = &self.low
        if has_at(low, start, b"shows ["):
            return self.read_show(name, start + 7)
        cdef Py_ssize_t end = low.length, cards = end - 1, at
        if ends_with(low, b"]") and (at := first(low, b" [", start)) > start:
            end, cards = at - 3 * has_at(low, at - 3, b" on"), at + 2
        end -= 13 * has_at(low, end - 13, b" (disconnect)")
        words = self.words(start, end)
        if words in BARE:
            if kind := BARE[words]:
                self.add(self.entries, kind, name)
            if kind == "gives up":
                self.hand.has_loose_entries = True
            elif cards < low.length - 1 and kind == "folds":
                self.hand.shown[name] = self.cards(cards, low.length - 1)
        elif has_at(low, start, b"discards ") and (count := DISCARDS.fullmatch(words)):
            thrown = self.cards(cards, low.length - 1) or (UNKNOWN,) * int(count[1])
            self.add(self.entries, "discards", name).cards = thrown
        else:
            return False
        return True

    cdef bint read_with_amount(self, str name, Py_ssize_t start) except -1:
        cdef const Letters* low = &self.low
        cdef Py_ssize_t end = low.length, at
        if ends_with(low, b" cap") and (at := first(low, b" and has reached the ", start)) > 0:
            end = at
        cdef bint all_in = end - 14 >= start and (
            has_at(low, end - 14, b" and is all-in") or has_at(low, end - 14, b" and is all in")
        )
        end -= 14 * all_in
        if has_at(low, start, b"raises "):
            return self.read_raise(name, start + 7, end, all_in)
        at = end
        for _ in range(2):  # A currency's sign may be a word of its own.
            if (at := last(low, b" ", at)) < start:
                break
            if kind := self.verbs.get(self.words(start, at)):
                at += 1 + has_at(low, at + 1, b"(")
                amount = self.amount(at, end - has_at(low, end - 1, b")"))
                if amount is not None:
                    self.add_payment(name, kind, amount, all_in)
                return amount is not None
        return False

    cdef bint read_raise(self, str name, Py_ssize_t start, Py_ssize_t end, bint all_in) except -1:
        cdef Py_ssize_t to = first(&self.low, b" to ", start - 1)
        to = -1 if to + 4 > end else to
        amount = self.amount(start if to < 0 else to + 4, end)
        if amount is None:
            return False
        if to < 0:
            if not all_in:
                raise HandrankError(
                    f"{quote(self.text)} could be a raise by that much or to it: "
                    "write 'raises X to Y'"
                )
            self.hand.has_loose_entries = True
        elif to > start:
            if (rise := self.amount(start, to)) is None:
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

    cdef int read_summary(self) except -1:
        text = self.text
        if text.startswith("Seat "):
            self.read_outcome()
        elif has_at(&self.low, 0, b"*** "):
            raise HandrankError("the next hand has lost its first line")
        elif ends_with(&self.low, b"]") and (board := BOARD.match(text)):
            cards = self.cards(board.end(), self.low.length - 1)
            self.add(self.hand.summary_boards, "board", "").cards = cards
        elif self.hand.total is None and (total := TOTAL.fullmatch(text)):
            pot, rake, after_rake = total.groups()
            if rake or self.dialect.may_omit_rake:
                self.add_total(read_amount(pot), read_amount(rake or "0"), after_rake)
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

    cdef int read_outcome(self) except -1:
        cdef Py_ssize_t colon = first(&self.low, b": ", 0), start
        stated = self.amount(5, colon) if 6 <= colon <= 7 else None
        cdef int number = -1 if stated is None else stated
        cdef Seat seat
        for seat in self.seats.values():
            if seat.number == number and self.text.startswith(seat.name, colon + 2):
                break
        else:
            if colon >= 0 and OUTCOME.search(self.text, colon + 2):
                raise HandrankError(
                    f"{quote(self.text)} cannot be read: that player has no such seat"
                )
            return 0
        start = colon + 2 + len(seat.name)
        self.read_cards_and_wins(seat.name, start)
        if self.has_side_deals and SIDE_DEAL.search(self.text[start:]):
            if seat.name not in self.hand.cash_out_balances:
                raise HandrankError(f"only the summary has the cash-out of {quote(seat.name)}")
        return 0

    cdef int read_cards_and_wins(self, str name, Py_ssize_t start) except -1:
        """Read what stands in brackets after "showed", "mucked", "won" and "collected"."""
        cdef const Letters* low = &self.low
        cdef Py_ssize_t at, end
        cdef bint has_cards = False
        for at in range(start, low.length):
            if low.codes[at] == c"(" and (end := first(low, b")", at)) > 0:
                if follows(low, start, b"won ", at) or follows(low, start, b"collected ", at):
                    if (amount := self.amount(at + 1, end)) is not None:
                        add_to(self.hand.summary_wins, name, amount)
            elif low.codes[at] == c"[" and not has_cards and (end := first(low, b"]", at)) > 0:
                if follows(low, start, b"showed ", at) or follows(low, start, b"mucked ", at):
                    known = self.hand.shown if has_at(low, at - 7, b"showed") else self.hand.mucked
                    known.setdefault(name, self.cards(at + 1, end))
                    has_cards = True
        return 0


cdef inline int add_to(dict sums, str name, amount) except -1:
    sums[name] = sums.get(name, 0) + amount
    return 0


cpdef object read_amount(str digits):
    """The value of the digits that `AMOUNT` captures."""
    if "," in digits:
        digits = digits.replace(",", "")
    return DECIMAL(digits) if "." in digits else int(digits)
