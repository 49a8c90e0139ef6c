# Main and side pots, the rake, and who is paid what.

from libc.stdint cimport uint8_t, uint16_t

from handrank._core.encoding cimport bits_in
from handrank._core.games cimport MAX_CARDS, rank_cards
from handrank._core.rules.chips cimport fitting, part_of, share_of, step_for
from handrank._core.rules.seats cimport Seats, first_from, has, lowest, only, several
from handrank._core.rules.state cimport (
    BILLION, MAX_RUN_OUTS, MAX_SEATS, NOT_STATED, UNKNOWN_CARD, Amount, Cards, Play, Setup
)
from handrank._core.tables cimport NO_RANK

cdef struct Pots:
    int count
    Amount amounts[MAX_SEATS + 1]
    Seats players[MAX_SEATS + 1]

# The ranks of the live hands on one board.
cdef struct Ranks:
    uint16_t high[MAX_SEATS]
    uint16_t low[MAX_SEATS]


cdef inline void find_pots(const Setup* setup, const Play* play, Pots* pots) noexcept nogil:
    """The main pot and then the side pots. Bets of the round in progress are not yet in any."""
    cdef Seats all_in = setup.dealt_in & ~play.with_chips & ~play.folded, players, rest
    cdef Amount floor = 0, level, top = 0, amount = 0
    cdef int seat, i
    for seat in range(setup.seat_count):
        amount += play.dead[seat]
        top = max(top, play.matched[seat])
        if play.bets[seat]:
            all_in &= ~only(seat)
    pots.count, players = 0, play.live
    while True:
        level, rest = top, all_in
        while rest:
            level = min(level, play.matched[lowest(rest)])
            rest &= rest - 1
        for seat in range(setup.seat_count):
            amount += max(min(play.matched[seat], level) - floor, 0)
        rest = players
        if not players:  # All who could win it gave up; it was the last one's by then.
            for i in range(play.gave_up_count):
                if play.matched[play.gave_up[i]] > floor:
                    rest = only(play.gave_up[i])
        if pots.count and pots.players[pots.count - 1] == rest:
            pots.amounts[pots.count - 1] += amount
        elif amount:
            pots.amounts[pots.count], pots.players[pots.count] = amount, rest
            pots.count += 1
        if level == top:
            return
        floor, amount, rest = level, 0, all_in
        while rest:
            seat = lowest(rest)
            rest &= rest - 1
            if play.matched[seat] == level:
                all_in, players = all_in & ~only(seat), players & ~only(seat)


cdef inline uint16_t hand_rank(
    const Setup* setup, const Cards* cards, const Cards* board, bint low
) noexcept nogil:
    """The rank of the known cards. Too few to rank lose to any hand."""
    cdef uint8_t ids[MAX_CARDS + 1]
    cdef int count = 0, hole, i
    for i in range(cards.count):
        ids[count] = cards.ids[i]
        count += cards.ids[i] != UNKNOWN_CARD
    hole = count
    for i in range(board.count):
        ids[count] = board.ids[i]
        count += board.ids[i] != UNKNOWN_CARD
    if not (
        setup.fewest_cards <= count <= setup.most_cards
        and hole >= setup.fewest_hole
        and count - hole >= setup.fewest_board
    ):
        return NO_RANK
    return rank_cards(&setup.low if low else &setup.high, ids, hole, count - hole)


cdef inline Amount rake_of(const Setup* setup, const Play* play, Amount step) noexcept nogil:
    if setup.rake != NOT_STATED:
        return min(setup.rake, play.pot)
    if not setup.rake_billionths or (setup.has_board and not play.boards[0].count):
        return 0
    step = step_for(setup, step, play.pot)
    cdef Amount rake = part_of(play.pot, setup.rake_billionths, BILLION) // step * step
    return rake if setup.rake_cap == NOT_STATED else min(rake, setup.rake_cap)


cdef inline void take_rake(const Setup* setup, Pots* pots, Amount rake, Amount step) noexcept nogil:
    """Take from each pot its part of the rake. Rounding falls on the earliest."""
    cdef Amount total = 0, left = rake, part
    cdef int i
    if pots.count > 1:
        for i in range(pots.count):
            total += pots.amounts[i]
        step = step_for(setup, step, total + rake)
        for i in range(pots.count):
            part = part_of(pots.amounts[i], rake, total) // step * step
            pots.amounts[i] -= part
            left -= part
    for i in range(pots.count):
        part = min(left, pots.amounts[i])
        pots.amounts[i] -= part
        left -= part


cdef inline Seats best_of(Seats players, const uint16_t* ranks) noexcept nogil:
    cdef Seats winners = 0
    cdef int best = NO_RANK, seat
    while players:
        seat = lowest(players)
        players &= players - 1
        winners = 0 if ranks[seat] < best else winners
        best = min(best, ranks[seat])
        winners |= <Seats>(ranks[seat] == best) << seat
    return winners


cdef inline void pay_winners(
    const Setup* setup, Play* play, Seats winners, Amount amount, Amount step
) noexcept nogil:
    cdef int ways = bits_in(winners)
    cdef Amount share = share_of(setup, step, amount, ways)
    play.winnings[first_from(winners, setup.button + 1)] += amount - share * ways
    while winners:
        play.winnings[lowest(winners)] += share
        winners &= winners - 1


cdef inline void pay_board(
    const Setup* setup, Play* play, Seats players, const Ranks* ranks, Amount amount, Amount step
) noexcept nogil:
    cdef Seats low_winners = best_of(players, ranks.low) if setup.has_low else 0
    cdef Amount half = 0
    if low_winners and ranks.low[lowest(low_winners)] != NO_RANK:
        half = share_of(setup, step, amount, 2)
        pay_winners(setup, play, low_winners, half, step)
    pay_winners(setup, play, best_of(players, ranks.high), amount - half, step)


cdef inline void settle(const Setup* setup, Play* play) noexcept nogil:
    """Divide each pot between boards, then halves, then winners."""
    cdef Pots pots
    cdef Ranks ranks[MAX_RUN_OUTS]
    cdef Amount step = setup.pay_step, share, amount
    cdef int seat, board, i
    cdef const Cards* cards
    find_pots(setup, play, &pots)
    for seat in range(setup.seat_count):
        step = fitting(setup, fitting(setup, step, play.matched[seat]), play.dead[seat])
        play.winnings[seat] = 0
    play.rake = rake_of(setup, play, step)
    if play.rake:
        step = fitting(setup, step, play.rake)
        take_rake(setup, &pots, play.rake, step)
    for board in range(play.board_count if several(play.live) else 0):
        for seat in range(setup.seat_count):
            if has(play.live, seat):
                cards = &play.shown[seat]
                ranks[board].high[seat] = hand_rank(setup, cards, &play.boards[board], False)
                if setup.has_low:
                    ranks[board].low[seat] = hand_rank(setup, cards, &play.boards[board], True)
    for i in range(pots.count):
        amount = pots.amounts[i]
        if several(pots.players[i]):
            share = share_of(setup, step, amount, play.board_count)
            for board in range(1, play.board_count):
                pay_board(setup, play, pots.players[i], &ranks[board], share, step)
                amount -= share
            pay_board(setup, play, pots.players[i], &ranks[0], amount, step)
        elif pots.players[i]:
            play.winnings[lowest(pots.players[i])] += amount
