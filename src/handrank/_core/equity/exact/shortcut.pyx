"""Answers small equity questions at once, since reading one in Python outlasts answering it.

A small question has at least a flop, plainly written two-card hands, and at most one range. Any
other, and any with a fault, is declined: the full path reads it and explains what is wrong.
"""

from libc.stdint cimport uint8_t, uint64_t

from handrank._core.cards cimport card_tuple
from handrank._core.encoding cimport DECK_SIZE, Hand, add_if_valid, empty_hand
from handrank._core.equity.deal cimport MAX_PLAYERS, Deal, mask_of
from handrank._core.equity.known_hands cimport MAX_TO_COME, Winners, find_winners, layout_of
from handrank._core.equity.tally cimport Tally
from handrank._core.games cimport Game, game_named
from handrank._core.reading.quick_read cimport quick_read

from handrank._core.equity.exact.by_ranks import ByRanks

cdef enum:
    HOLE = 2
    BOARD = 5
    MAX_DEAD = 10  # so that even the short deck cannot run out


def answer(players, board, dead, name, read_range):
    """Return the tally, each player's holding, the board and the dead cards; or ``None``.

    ``read_range`` gives a player's ``Range`` and its combos' weights, or ``None``.
    """
    cdef Game game = game_named(name)
    cdef uint8_t ids[DECK_SIZE]
    cdef int held = 0, ranged = -1, shown, gone, seat
    cdef Hand seen = empty_hand()
    if game.hole_cards != HOLE or not (type(players) is list or type(players) is tuple):
        return None
    cdef list holdings = list(players)
    if not 2 <= len(holdings) <= MAX_PLAYERS:
        return None
    for seat, player in enumerate(holdings):
        if read_hand(player, ids + held):
            holdings[seat] = card_tuple(ids + held, HOLE)
            held += HOLE
        elif ranged < 0:
            ranged = seat
        else:
            return None
    shown = quick_read(board, ids + held, BOARD)
    if not BOARD - MAX_TO_COME <= shown <= BOARD:
        return None
    gone = 0 if dead is None else quick_read(dead, ids + held + shown, MAX_DEAD)
    if gone > MAX_DEAD or not add_if_valid(&seen, ids, held + shown + gone):
        return None
    if seen.cards & ~game.deck:
        return None

    board, dead = card_tuple(ids + held, shown), card_tuple(ids + held + shown, gone)
    if ranged < 0:
        return tally_hands(game, ids, len(holdings), shown, gone), tuple(holdings), board, dead
    found = read_range(holdings[ranged], game)
    if found is None:
        return None
    holdings[ranged] = found[0]
    cdef uint64_t taken = mask_of(ids, held + shown + gone) | (1ULL << game.lowest_id) - 1
    weights = found[1].without(taken)
    if not weights:
        return None
    seats = [({mask_of(ids + seat, HOLE): 1.0}, 0) for seat in range(0, held, HOLE)]
    seats.insert(ranged, (weights, 0))
    job = ByRanks(Deal(game, seats, board, dead, BOARD), None)
    return job.run(0, job.size), tuple(holdings), board, dead


cdef bint read_hand(object player, uint8_t* ids) noexcept:
    return quick_read(player, ids, HOLE) == HOLE and max(ids[0], ids[1]) < DECK_SIZE


cdef Tally tally_hands(Game game, const uint8_t* ids, int players, int board, int dead):
    cdef Tally tally = Tally(players)
    cdef double run_outs[1 << MAX_PLAYERS]
    cdef Winners winners
    cdef int i
    layout = layout_of(game, players, HOLE, board, dead)
    find_winners(&layout, ids, &winners)
    for i in range(1 << players):
        run_outs[i] = 0
    for i in range(winners.count):
        run_outs[winners.high[i]] += 1
    tally.record_all(run_outs)
    tally.deals = winners.count
    return tally
