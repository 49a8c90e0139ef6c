# optimise: -O2
"""What a room's text says of a hand, in words that belong to no one room."""

cimport cython

from collections import namedtuple

from handrank.table._interface import CARD_TEXTS, UNKNOWN

cdef dict CARD_WORDS = {card: CARD_TEXTS[card] for card in range(52)} | {UNKNOWN: "XX"}

# What the first line says: some of the hand's fields, and the blinds or a limit game's bets.
Header = namedtuple("Header", ("fields", "lower", "upper"))


@cython.final
@cython.no_gc
cdef class Seat:
    """A player's name, seat number and stack."""


@cython.final
@cython.no_gc
@cython.freelist(64)
cdef class Entry:
    """One line of a hand's play."""


@cython.final
cdef class Transcript:
    """The seats, posts, play and result of one hand, not yet checked against the rules."""

    def __cinit__(self, header, first_line):
        self.header = header
        self.first_line = self.last_line = first_line
        self.seats, self.posts, self.entries, self.raised_by = {}, [], [], {}
        self.shown, self.mucked = {}, {}
        self.collected, self.returned, self.cashed_out, self.cash_out_balances = {}, {}, {}, {}
        self.summary_wins, self.summary_boards, self.passed_over = {}, [], []

    cdef set players_in(self):
        """Those who post or play. "Sitting out" says nothing, since a tournament deals them in."""
        cdef Entry entry
        cdef set names = {entry.name for entry in self.entries if entry.kind != "says"}
        for entry in self.posts:
            names.add(entry.name)
        return names


cdef Entry new_entry(object line, str kind, str name, object amount):
    cdef Entry entry = Entry.__new__(Entry)
    entry.line, entry.kind, entry.name, entry.amount, entry.cards = line, kind, name, amount, ()
    return entry


cpdef str bracketed(tuple cards):
    """Cards as rooms write them, such as ``[As XX]``."""
    return f"[{' '.join([CARD_WORDS[card] for card in cards])}]"
