# One of many tables: its hand, its deck and its record. Every rule is the engine's.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables.move_log cimport MoveLog, append_move, clear_log
from handrank._core.rng cimport GOLDEN_RATIO, next_below, scramble
from handrank._core.rules.betting cimport take_turn
from handrank._core.rules.dealing cimport deal_board, deal_hole_cards
from handrank._core.rules.engine cimport move_on
from handrank._core.rules.seats cimport Seats, lowest
from handrank._core.rules.showing cimport show_or_muck
from handrank._core.rules.state cimport (
    BETTING, DEALING, DONE, MAX_SEATS, SHOWDOWN, Action, Amount, Cards, Outcome, Play, Setup, Verb
)

cdef extern from * nogil:
    """
    #if defined(__GNUC__) && !defined(_MSC_VER)
    #define HANDRANK_PREFETCH(address) __builtin_prefetch(address)
    #else
    #define HANDRANK_PREFETCH(address) ((void)(address))
    #endif
    """
    void prefetch "HANDRANK_PREFETCH" (const void* address)

cdef enum:
    STREETS = 4
    CACHE_LINE = 64

# What all the tables share.
cdef struct Room:
    Setup setup
    Play undealt
    uint64_t seed
    int cards_needed
    uint8_t ordered_deck[52]

cdef struct Table:
    MoveLog log
    Play play
    uint8_t deck[60]  # 52, and spare bytes so that any cards can be copied as one word
    uint64_t hands_ended
    float earlier_bets[MAX_SEATS][STREETS]  # zero from this street on
    MoveLog last_log


cdef inline void shuffle(
    const Room* room, uint64_t index, uint64_t hand_number, uint8_t* deck
) noexcept nogil:
    """Order the cards that a hand can need. For duplicate matches, the play has no part in it."""
    cdef uint32_t size = 52 - room.setup.lowest_id, place, other
    assert_that(room.cards_needed <= <int>size)
    cdef uint64_t random = scramble(scramble(room.seed) + index * GOLDEN_RATIO)
    random = scramble(random + hand_number * GOLDEN_RATIO)
    memcpy(deck, room.ordered_deck, 52)
    for place in range(<uint32_t>room.cards_needed):
        other = place + next_below(&random, size - place)
        deck[place], deck[other] = deck[other], deck[place]


cdef inline Cards next_cards(const Table* table, int count) noexcept nogil:
    cdef Cards cards
    memcpy(&cards, &table.deck[table.play.dealt], sizeof(Cards))
    cards.count = count
    return cards


cdef inline void deal(const Room* room, Table* table, uint64_t index) noexcept nogil:
    """Start a hand, dealing in the order of the seats, and bring it to its first decision."""
    cdef Play* play = &table.play
    cdef Cards cards
    cdef Outcome outcome
    play[0] = room.undealt
    memset(table.earlier_bets, 0, sizeof(table.earlier_bets))
    shuffle(room, index, table.hands_ended, table.deck)
    cdef Seats rest = play.owing
    while rest:
        cards = next_cards(table, play.owed[lowest(rest)])
        outcome = deal_hole_cards(&room.setup, play, lowest(rest), &cards)
        assert_that(outcome == DONE)
        rest &= rest - 1
    move_on(&room.setup, play)
    assert_that(play.phase == BETTING)


cdef inline void deal_next(const Room* room, Table* table, uint64_t index) noexcept nogil:
    clear_log(&table.last_log)
    table.last_log = table.log
    table.log.spilled = NULL
    clear_log(&table.log)
    table.hands_ended += 1
    deal(room, table, index)


cdef inline bint make_move(const Room* room, Table* table, Verb verb, Amount move) noexcept nogil:
    """Make a legal move; return whether it ends the round of betting."""
    cdef Action action
    action.verb, action.seat, action.amount = verb, table.play.actor, move
    cdef Outcome outcome = take_turn(&room.setup, &table.play, &action)
    assert_that(outcome == DONE)
    append_move(&table.log, move)
    return not table.play.pending


cdef inline bint next_round(const Room* room, Table* table) noexcept nogil:
    """Deal on from the end of a round of betting; return false if no other follows."""
    cdef Play* play = &table.play
    cdef Cards cards
    cdef Outcome outcome
    cdef int seat
    for seat in range(room.setup.seat_count):
        table.earlier_bets[seat][play.street] = <float>play.bets[seat]
    move_on(&room.setup, play)
    while play.phase == DEALING:
        cards = next_cards(table, play.board_owed)
        outcome = deal_board(&room.setup, play, &cards)
        assert_that(outcome == DONE)
        move_on(&room.setup, play)
    return play.phase == BETTING


cdef inline void show_down(const Room* room, Table* table) noexcept nogil:
    """Show every live hand, which pays the same as mucking the beaten ones, and costs less."""
    cdef Play* play = &table.play
    cdef Seats rest = play.live
    cdef Cards cards
    if play.phase != SHOWDOWN:
        return
    while rest:
        cards = play.holes[lowest(rest)]
        show_or_muck(&room.setup, play, lowest(rest), &cards)
        rest &= rest - 1
    move_on(&room.setup, play)


cdef inline void prefetch_span(const void* first, const void* end) noexcept nogil:
    cdef const char* line = <const char*>first
    while line < <const char*>end:
        prefetch(line)
        line += CACHE_LINE


cdef inline void prefetch_betting(const Table* table) noexcept nogil:
    """Ask for the memory that a decision reads. Thousands of tables outgrow the nearer caches."""
    prefetch_span(table, table.play.matched)


cdef inline void prefetch_cards(const Table* table) noexcept nogil:
    """Ask for the memory that the end of a round reads besides."""
    prefetch_span(table.play.matched, table.play.dead)
    prefetch(table.play.boards)
    prefetch_span(table.deck, &table.last_log)
