"""Sorts the plainly written lines of a room's text, for the scanner in Python.

It stops at any other line. The scanner can read every line, and must agree on these.
"""

cimport cython
from libc.stdint cimport int64_t

from decimal import Decimal

cdef object DECIMAL = Decimal
cdef object new_tuple = tuple.__new__


cdef inline bint is_digit(Py_UCS4 letter) noexcept:
    return 48 <= <int>letter <= 57


cdef object amount_in(str text, Py_ssize_t start, Py_ssize_t end):
    """The amount that fills this part of the text, such as `$1,250.50`, or `None`."""
    cdef Py_ssize_t at, digits = 0, comma = -1
    cdef int64_t whole = 0
    if start < end and text[start] in "$€£₮":
        start += 1
    at = start
    while at < end and digits < 17:
        if is_digit(text[at]):
            whole, digits = 10 * whole + <int><Py_UCS4>text[at] - 48, digits + 1
        elif text[at] == "," and digits and (comma < 0 or at == comma + 4):
            comma = at
        else:
            break
        at += 1
    if not digits or (comma >= 0 and at != comma + 4):
        return None
    if at == end:
        return whole
    if text[at] != "." or not 1 < end - at <= 10:
        return None
    for at in range(at + 1, end):
        if not is_digit(text[at]):
            return None
    return DECIMAL(text[start:end] if comma < 0 else text[start:end].replace(",", ""))


cdef list wins_in(str outcome):
    """Each amount won in a seat's line of the summary, or `None` if one is oddly written."""
    cdef list wins = []
    cdef Py_ssize_t at = outcome.find(" (")
    while at >= 0:
        if outcome.endswith("won", 0, at) or outcome.endswith("collected", 0, at):
            amount = amount_in(outcome, at + 2, outcome.find(")", at))
            if amount is None:
                return None
            wins.append(amount)
        at = outcome.find(" (", at + 2)
    return wins


@cython.final
cdef class PlainLines:
    """Knows the types of a transcript, each card's id, and each marker's street in stud."""

    cdef object entry_type, seat_type
    cdef dict card_ids, markers
    cdef frozenset posts

    def __cinit__(
        self, entry_type, seat_type, dict card_ids not None, dict markers not None, posts
    ):
        self.entry_type, self.seat_type = entry_type, seat_type
        self.card_ids, self.markers, self.posts = card_ids, markers, frozenset(posts)

    def read_play(self, hand, dict verbs not None, list lines not None, Py_ssize_t index):
        """Add lines to the transcript from this index on, and return that of the first not read."""
        cdef dict seats = hand.seats
        cdef list entries = hand.entries
        cdef str text
        while 0 <= index < len(lines):
            number, text = lines[index]
            if not text or not self.read_line(hand, verbs, seats, entries, number, text):
                break
            index += 1
        return index

    def read_summary(self, hand, list lines not None, Py_ssize_t index):
        """As `read_play`, for the lines of the summary."""
        cdef dict seats = hand.seats
        cdef str text
        while 0 <= index < len(lines):
            number, text = lines[index]
            if text.startswith("Seat "):
                if not self.read_outcome(hand, seats, text):
                    break
            elif not (self.read_board(hand, number, text) or self.read_total(hand, text)):
                break
            index += 1
        return index

    cdef object entry(self, number, kind, name, amount, cards=(), all_in=False, street=None):
        return new_tuple(self.entry_type, (number, kind, name, amount, cards, all_in, "", street))

    cdef tuple cards_in(self, str text, Py_ssize_t start, Py_ssize_t end):
        """The cards that fill this part of the text, or `None`."""
        cdef list cards = []
        if end < start or (end - start) % 3 != 2:
            return None
        while start < end:
            card = self.card_ids.get(text[start:start + 2])
            if card is None or (start + 2 < end and text[start + 2] != " "):
                return None
            cards.append(card)
            start += 3
        return tuple(cards)

    cdef bint read_line(
        self, hand, dict verbs, dict seats, list entries, number, str text
    ) except -1:
        cdef Py_ssize_t colon = text.find(": "), size = len(text), at
        if text[0] == "*":
            return colon < 0 and self.read_marker(hand, entries, number, text)
        if text[size - 1] == '"':
            return False
        if not seats and text.startswith("Table '"):
            return self.read_table(hand, text)
        if colon >= 0:
            name = text[:colon]
            if name in seats:
                return self.read_action(hand, verbs, entries, number, name, text[colon + 2:])
            return not entries and self.read_seat(hand, seats, text, colon)
        if text.startswith("Dealt to "):
            return self.read_deal(seats, entries, number, text)
        if text.startswith("Uncalled bet ("):
            return text.partition(") returned to ")[2] in seats
        at = text.rfind(" collected ")
        if at < 0 or not text.endswith((" from pot", " from main pot", " from side pot")):
            return False
        name, amount = text[:at], amount_in(text, at + 11, text.rfind(" from "))
        if amount is None or name not in seats:
            return False
        hand.collected[name] += amount
        return True

    cdef bint read_table(self, hand, str text) except -1:
        cdef Py_ssize_t end = text.rfind("'")
        cdef str layout = text[end + 1:]
        if end < 8 or len(layout) < 6 or not is_digit(layout[1]) or layout[0] != " ":
            return False
        if layout[2:] == "-max":
            button = None
        elif layout[2:13] == "-max Seat #" and layout[14:] == " is the button":
            if (button := amount_in(layout, 13, 14)) is None:
                return False
        else:
            return False
        hand.table, hand.seat_count, hand.button_seat = text[7:end], int(layout[1]), button
        return True

    cdef bint read_deal(self, dict seats, list entries, number, str text) except -1:
        cdef Py_ssize_t last = text.rfind(" ["), first
        if last < 0:
            return text[9:] in seats
        name, cards = text[9:last], self.cards_in(text, last + 2, len(text) - 1)
        if cards is None or not text.endswith("]"):
            return False
        if name not in seats:  # The cards already held may come first.
            first = text.rfind(" [", 0, last)
            if first < 9 or text[last - 1] != "]":
                return False
            name = text[9:first]
            if name not in seats or self.cards_in(text, first + 2, last - 1) is None:
                return False
        entries.append(self.entry(number, "dealt", name, 0, cards))
        return True

    cdef bint read_marker(self, hand, list entries, number, str text) except -1:
        cdef Py_ssize_t end = text.find(" ***"), size = len(text), at
        if end < 4 or not text.startswith("*** "):
            return False
        cdef str marker = text[4:end]
        if marker not in self.markers:
            return False
        cards = ()
        if end + 4 < size:
            at = text.rfind("[")
            if at < 0 or text[size - 1] != "]" or text.find("*", end + 4) >= 0:
                return False
            cards = self.cards_in(text, at + 1, size - 1)
            if cards is None:
                return False
        entries.append(self.entry(number, "marker", "", 0, cards, False, self.markers[marker]))
        return True

    cdef bint read_seat(self, hand, dict seats, str text, Py_ssize_t colon) except -1:
        cdef Py_ssize_t at = text.rfind(" (")
        if not (6 <= colon <= 7 and at > colon + 2 and text.startswith("Seat ")):
            return False
        if not (is_digit(text[5]) and is_digit(text[colon - 1]) and text.endswith(" in chips)")):
            return False
        name, stack = text[colon + 2:at], amount_in(text, at + 2, len(text) - 10)
        if stack is None or name in seats or text.find(": ", colon + 1) >= 0 or hand.posts:
            return False
        seats[name] = new_tuple(self.seat_type, (amount_in(text, 5, colon), stack))
        return True

    cdef bint read_action(self, hand, dict verbs, list entries, number, name, str said) except -1:
        cdef Py_ssize_t end = len(said), at
        if said == "folds" or said == "checks" or said == "stands pat":
            entries.append(self.entry(number, said, name, 0))
            return True
        if said.startswith("discards "):
            return self.read_discards(entries, number, name, said)
        if said == "doesn't show hand" or said == "mucks hand":
            return True
        if said.startswith("shows ["):
            at = said.find("]")
            if at < 0 or not (at == end - 1 or (said[at:at + 3] == "] (" and said[end - 1] == ")")):
                return False
            cards = self.cards_in(said, 7, at)
            if cards is not None:
                hand.shown[name] = cards
            return cards is not None
        cdef bint all_in = said.endswith(" and is all-in")
        end -= 14 * all_in
        at = said.rfind(" ", 0, end)
        amount = amount_in(said, at + 1, end)
        if at < 0 or amount is None:
            return False
        if said.startswith("raises "):
            by = amount_in(said, 7, at - 3)
            if by is None or said[at - 3:at] != " to":
                return False
            hand.raised_by[number] = by
            entries.append(self.entry(number, "raises", name, amount))
            return True
        kind = verbs.get(said[:at])
        if kind in self.posts:
            hand.posts.append(self.entry(number, kind, name, amount, (), all_in))
        elif kind == "calls" or kind == "bets":
            entries.append(self.entry(number, kind, name, amount))
        else:
            return False
        return True

    cdef bint read_discards(self, list entries, number, name, str said) except -1:
        cdef Py_ssize_t at = said.find(" [")
        cdef str words = said if at < 0 else said[:at]
        if words[10:] not in (" card", " cards") or not is_digit(words[9]):
            return False
        if at < 0:
            cards = (self.card_ids["XX"],) * (<int><Py_UCS4>words[9] - 48)
        else:
            cards = self.cards_in(said, at + 2, len(said) - 1) if said.endswith("]") else None
        if cards is not None:
            entries.append(self.entry(number, "discards", name, 0, cards))
        return cards is not None

    cdef bint read_board(self, hand, number, str text) except -1:
        if not (text.startswith("Board [") and text.endswith("]")):
            return False
        cards = self.cards_in(text, 7, len(text) - 1)
        if cards is not None:
            hand.summary_boards.append(self.entry(number, "board", "", 0, cards))
        return cards is not None

    cdef bint read_total(self, hand, str text) except -1:
        cdef Py_ssize_t at = text.find(" | Rake ")
        if at < 0 or not text.startswith("Total pot ") or hand.total is not None:
            return False
        pot, rake = amount_in(text, 10, at), amount_in(text, at + 8, len(text))
        if pot is None or rake is None:
            return False
        hand.total = pot, rake
        return True

    cdef bint read_outcome(self, hand, dict seats, str text) except -1:
        if len(text) < 8 or not is_digit(text[5]) or text[6] != ":" or text[7] != " ":
            return False
        number = <int><Py_UCS4>text[5] - 48
        cdef str name, outcome = None
        for name, seat in seats.items():
            if seat[0] == number and text.startswith(name, 8):
                outcome = text[8 + len(name):]
                break
        if outcome is None or not outcome.isascii():
            return False
        cdef str low = outcome.lower()
        cdef list wins = wins_in(low)
        if wins is None or "cash" in low or "insurance" in low:
            return False
        cdef Py_ssize_t at = low.find("[")
        if at >= 0:
            cards = self.cards_in(outcome, at + 1, low.find("]", at))
            showed = low.endswith("showed ", 0, at)
            if cards is None or not (showed or low.endswith("mucked ", 0, at)):
                return False
            (hand.shown if showed else hand.mucked).setdefault(name, cards)
        for amount in wins:
            hand.summary_wins[name] += amount
        return True
