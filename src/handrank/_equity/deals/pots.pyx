"""Shares out side pots, on one board or two.

Deals end in few different ways, so they are counted by their ending in a small hash table, and the
chips are divided once for each ending.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memset

from handrank._cards.cards cimport clear_cards, read_cards
from handrank._cards.tables cimport NO_RANK
from handrank._chips.side_pots cimport cut_side_pots
from handrank._equity.deals.tally cimport POT_UNITS, PlayerSums, share_of, units_won
from handrank._ranking.simd.kernels cimport PLANE
from handrank._support.assertions cimport assert_that
from handrank._support.rng cimport GOLDEN_RATIO

cdef enum:
    # Payouts count in these parts of a chip, so that whole stakes give whole numbers.
    PARTS = MAX_BOARDS * POT_UNITS

PARTS_PER_CHIP = PARTS


def pot_tiers(list called not None, double dead_money):
    """The ``tiers`` of players who are all-in, and have each had this much called."""
    cdef double stakes[<int>MAX_PLAYERS]
    cdef double pots[<int>MAX_PLAYERS]
    cdef uint32_t last_for[<int>MAX_PLAYERS]
    cdef int players = len(called), player, pot
    if players > MAX_PLAYERS:
        raise OverflowError("too many players")
    for player in range(players):
        stakes[player] = called[player]
    count = cut_side_pots[double](stakes, players, (1 << players) - 1, dead_money, pots, last_for)
    return [
        ([player for player in range(players) if last_for[pot] >> player & 1], pots[pot])
        for pot in reversed(range(count))
    ]


@cython.final
cdef class Pots:
    """The pots of one question, and the known cards of its second board, if it has one.

    ``tiers`` has, from the deepest, the players who put in the same amount and the chips in the
    last pot that they contest. The players are the first seats of the deal; the rest have folded.
    """

    def __cinit__(self, list tiers not None, second_board, bint keeps_outcomes):
        cdef int player
        count = sum([len(players) for players, _ in tiers])
        if not len(tiers) <= count <= MAX_PLAYERS:
            raise OverflowError("too many players")
        for players, amount in tiers:
            for player in players:
                if not 0 <= player < count:
                    raise IndexError("no such player")
                self.order[self.players] = player
                self.members[self.tiers] |= 1U << player
                self.players += 1
            self.amounts[self.tiers] = amount
            self.total += self.amounts[self.tiers]
            self.tiers += 1
            self.tier_starts[self.tiers] = self.players
        self.boards, self.keeps_outcomes = 1 + (second_board is not None), keeps_outcomes
        clear_cards(&self.second_board)
        read_cards(second_board or (), &self.second_board)


cdef inline void judge(
    Pots pots, const uint16_t* ranks, Py_ssize_t lanes, uint32_t* words
) noexcept nogil:
    """Write a word of each lane's ending, from `lanes` ranks for each player in turn."""
    cdef uint16_t best[PLANE]
    cdef uint16_t before[PLANE]
    cdef const uint16_t* own
    cdef Py_ssize_t lane
    cdef uint32_t bit
    cdef int tier, place
    for lane in range(lanes):
        best[lane], words[lane] = NO_RANK - 1, 0
    for tier in range(pots.tiers):
        for lane in range(lanes):
            before[lane] = best[lane]
        for place in range(pots.tier_starts[tier], pots.tier_starts[tier + 1]):
            own = ranks + pots.order[place] * lanes
            for lane in range(lanes):
                best[lane] = min(best[lane], own[lane])
        for place in range(pots.tier_starts[tier], pots.tier_starts[tier + 1]):
            own, bit = ranks + pots.order[place] * lanes, 1U << pots.order[place]
            for lane in range(lanes):
                words[lane] |= bit if own[lane] == best[lane] else 0
        bit = 1U << (MAX_PLAYERS + tier)
        for lane in range(lanes):
            words[lane] |= bit if best[lane] < before[lane] else 0


cdef inline int count_ending(
    Payer payer, const Ending* ending, double weight, Sums* sums
) except -1 nogil:
    cdef uint64_t highs = ending.words[0][0] | <uint64_t>ending.words[1][0] << 32
    cdef uint64_t lows = ending.words[0][1] | <uint64_t>ending.words[1][1] << 32
    cdef size_t at = (highs * GOLDEN_RATIO + lows) * GOLDEN_RATIO >> (64 - ENDING_SLOT_BITS)
    # Somebody always wins the high, so a first word of 0 marks a free slot.
    assert_that(ending.words[0][0] != 0)
    while payer.slots[at].ending.words[0][0]:
        if memcmp(&payer.slots[at].ending, ending, sizeof(Ending)) == 0:
            payer.slots[at].weight += weight
            return 0
        at = (at + 1) % ENDING_SLOTS
    payer.slots[at].ending, payer.slots[at].weight = ending[0], weight
    payer.filled[payer.filled_count] = <uint16_t>at
    payer.filled_count += 1
    return payer.pay_all(sums) if payer.filled_count == MAX_ENDINGS else 0


cdef void pay(Pots pots, const Slot* slot, double* payouts, Sums* sums) noexcept nogil:
    """Write each player's parts of a chip, and add them to the sums as shares of all the pots."""
    cdef unsigned int winners[2]
    cdef uint32_t word
    cdef int board, tier, half, player
    cdef double amount, share, weight
    cdef PlayerSums* own
    memset(payouts, 0, pots.players * sizeof(double))
    for board in range(pots.boards):
        winners[0] = winners[1] = 0
        for tier in range(pots.tiers):
            for half in range(2):
                word = slot.ending.words[board][half]
                if word >> (MAX_PLAYERS + tier) & 1:
                    winners[half] = 0
                winners[half] |= word & pots.members[tier]
            amount = pots.amounts[tier] * (MAX_BOARDS // pots.boards)
            weight = slot.weight * amount / (MAX_BOARDS * pots.total)
            for player in range(pots.players):
                if (winners[0] | winners[1]) >> player & 1:
                    payouts[player] += amount * share_of(winners[0], winners[1], player)
                    sums.of[player].high_share += weight * units_won(winners[0], player)
                    sums.of[player].low_share += weight * units_won(winners[1], player)
    sums.weight += slot.weight
    for player in range(pots.players):
        if payouts[player]:
            share, own = payouts[player] / (PARTS * pots.total), &sums.of[player]
            (&own.win if share == 1 else &own.tie)[0] += slot.weight
            own.share += slot.weight * payouts[player] / (MAX_BOARDS * pots.total)
            own.squared_pots += slot.weight * share * share


@cython.final
cdef class Payer:
    """Counts one thread's deals, and pays them into sums.

    ``outcomes`` has the weight of each list of payouts, as the bytes of their doubles. Ranks come
    by board, then high and low, then MAX_PLAYERS players, and then by lane.
    """

    def __cinit__(self, Pots pots not None, bint split):
        self.pots, self.split, self.outcomes = pots, split, {}

    cdef int count_deal(self, const uint16_t* ranks, double weight, Sums* sums) except -1 nogil:
        cdef Ending ending
        cdef int board, half
        memset(&ending, 0, sizeof(ending))
        for board in range(self.pots.boards):
            for half in range(1 + self.split):
                judge(
                    self.pots, ranks + (2 * board + half) * MAX_PLAYERS, 1,
                    &ending.words[board][half],
                )
        return count_ending(self, &ending, weight, sums)

    cdef int count_lanes(
        self, const uint16_t* ranks, int first, int stop, Sums* sums
    ) except -1 nogil:
        cdef uint32_t words[MAX_BOARDS][2][PLANE]
        cdef Ending ending
        cdef int board, half, lane
        memset(words, 0, sizeof(words))
        for board in range(self.pots.boards):
            for half in range(1 + self.split):
                judge(
                    self.pots, ranks + (2 * board + half) * MAX_PLAYERS * PLANE, PLANE,
                    words[board][half],
                )
        for lane in range(first, stop):
            for board in range(MAX_BOARDS):
                for half in range(2):
                    ending.words[board][half] = words[board][half][lane]
            count_ending(self, &ending, 1, sums)
        return 0

    cdef int pay_all(self, Sums* sums) except -1 nogil:
        """Move the counted deals to the sums and the outcomes, and empty the table."""
        cdef int i
        for i in range(self.filled_count):
            pay(self.pots, &self.slots[self.filled[i]], self.payouts[i], sums)
            self.slots[self.filled[i]].ending.words[0][0] = 0
        if self.pots.keeps_outcomes:
            with gil:
                for i in range(self.filled_count):
                    key = (<char*>self.payouts[i])[:self.pots.players * sizeof(double)]
                    weight = self.slots[self.filled[i]].weight
                    self.outcomes[key] = self.outcomes.get(key, 0.0) + weight
        self.filled_count = 0
        return 0
