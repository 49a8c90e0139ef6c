# One of many tables: its hand, its deck and its record. Every rule is the engine's.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from handrank._core.assertions cimport assert_that
from handrank._core.many_tables.move_log cimport (
    CALL_MOVE, FOLD_MOVE, MoveLog, append_move, clear_log
)
from handrank._core.rng cimport GOLDEN_RATIO, next_below, scramble
from handrank._core.rules.automatic cimport deal_and_show
from handrank._core.rules.betting cimport to_call
from handrank._core.rules.engine cimport bet
from handrank._core.rules.state cimport (
    BET_OR_RAISE, BETTING, CHECK_OR_CALL, DONE, FOLD, MAX_SEATS, Amount, Outcome, Play, Setup
)

cdef enum:
    STREETS = 4

# What all the tables share.
cdef struct Room:
    Setup setup
    Play undealt
    uint64_t seed
    int cards_needed
    uint8_t ordered_deck[52]

cdef struct Table:
    uint64_t hands_ended
    MoveLog log
    Play play
    Amount called  # the actor's bet after a call, which the last offer worked out
    float bets[STREETS][MAX_SEATS]
    uint8_t deck[52]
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


cdef inline void deal(const Room* room, Table* table, uint64_t index) noexcept nogil:
    """Start a hand, and bring it to its first decision."""
    cdef int seat, street
    table.play = room.undealt
    for seat in range(MAX_SEATS):
        table.bets[0][seat] = <float>room.undealt.bets[seat]
    for street in range(1, STREETS):
        for seat in range(MAX_SEATS):
            table.bets[street][seat] = 0
    shuffle(room, index, table.hands_ended, table.deck)
    deal_and_show(&room.setup, &table.play, table.deck)
    assert_that(table.play.phase == BETTING)


cdef inline void deal_next(const Room* room, Table* table, uint64_t index) noexcept nogil:
    clear_log(&table.last_log)
    table.last_log = table.log
    table.log.spilled = NULL
    clear_log(&table.log)
    table.hands_ended += 1
    deal(room, table, index)


cdef inline bint play_move(const Room* room, Table* table, Amount move) noexcept nogil:
    """Make a legal move and deal what follows it; return whether the hand is over."""
    cdef Play* play = &table.play
    cdef Amount total = move if move > 0 else table.called
    assert_that(table.called == play.bets[play.actor] + to_call(&room.setup, play, play.actor))
    append_move(&table.log, move)
    if move != FOLD_MOVE:
        table.bets[play.street][play.actor] = <float>total
    cdef Outcome outcome = bet(
        &room.setup,
        play,
        FOLD if move == FOLD_MOVE else CHECK_OR_CALL if move == CALL_MOVE else BET_OR_RAISE,
        move,
    )
    assert_that(outcome == DONE)
    if play.phase != BETTING:
        deal_and_show(&room.setup, play, table.deck)
    return play.phase != BETTING
