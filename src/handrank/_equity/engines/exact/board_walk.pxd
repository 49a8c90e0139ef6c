# Walks every board, for players whose hole ranks are known.
#
# start_walk visits the multisets of the board's ranks as if there were no flushes. visit_flushes
# then visits only the boards on which one suit gives somebody a flush, so that the caller can
# correct for them. That correction depends only on who holds which cards of that suit, so all the
# deals with these ranks share one walk, and one correction for each such pattern.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from handrank._cards.encoding cimport RANK_COUNT, SUIT_COUNT, CardSet, bits_in, ranks_in_suit
from handrank._cards.tables cimport BOARD_SLOTS, NO_RANK, Lookup, look_up_plain, slot_of
from handrank._equity.deals.deal cimport MAX_PLAYERS
from handrank._equity.deals.multisets cimport RANK_MASK_SHIFT, Multiset, Multisets, list_multisets
from handrank._equity.deals.tally cimport Sums, winners_among
from handrank._ranking.methods.omaha cimport best_flush

cdef struct PlainOutcome:
    uint16_t best, winners, low_winners

cdef struct BoardWalk:
    # Set once.
    int players, to_come
    Lookup hands, boards  # the five-card hash numbers the boards
    uint64_t board_key
    bint omaha
    const uint8_t* category_of  # by rank; NULL unless categories are wanted
    Sums* sums  # where the categories go
    # Set for each walk.
    int available[RANK_COUNT]
    uint64_t hole_keys[MAX_PLAYERS]
    # Working space, by the board's slot.
    PlainOutcome plain[BOARD_SLOTS]
    double plain_weight[BOARD_SLOTS]
    uint16_t plain_ranks[MAX_PLAYERS][BOARD_SLOTS]
    uint16_t slots[BOARD_SLOTS]
    Multisets run_outs, suited, offsuit

# One suit's cards, as rank masks.
cdef struct SuitPattern:
    uint16_t holes[MAX_PLAYERS]
    uint16_t board, gone

# The boards that have the same cards of one suit. They differ by the `rest`, of the other suits.
cdef struct SuitedBoards:
    uint64_t key
    const Multiset* rest
    int count
    double weight
    uint16_t flushes[MAX_PLAYERS]
    uint16_t best

ctypedef int (*FlushVisitor)(BoardWalk*, const SuitedBoards*, void*) except -1 nogil


cdef inline void count_by_rank(int* available, CardSet gone) noexcept nogil:
    """Count the cards of each rank that are left without `gone`."""
    cdef int rank, suit
    for rank in range(RANK_COUNT):
        available[rank] = SUIT_COUNT
        for suit in range(SUIT_COUNT):
            available[rank] -= ranks_in_suit(gone, suit) >> rank & 1


cdef inline void record_plain(
    BoardWalk* walk, uint16_t slot, const uint16_t* ranks, int players, double weight
) noexcept nogil:
    """Store who wins one multiset of board ranks when flushes are ignored."""
    cdef uint16_t best = NO_RANK
    cdef int player
    for player in range(players):
        best = min(best, ranks[player])
    walk.plain[slot].best, walk.plain[slot].winners = best, winners_among(ranks, players)
    walk.plain_weight[slot] = weight
    if walk.category_of != NULL:
        for player in range(players):
            walk.plain_ranks[player][slot] = ranks[player]
            walk.sums.of[player].categories[walk.category_of[ranks[player]]] += weight


cdef inline void visit_plain(BoardWalk* walk, double weight, int players) noexcept nogil:
    cdef const Multiset* run_outs = walk.run_outs.of_size[walk.to_come]
    cdef Lookup hands = walk.hands, boards = walk.boards
    cdef uint16_t ranks[MAX_PLAYERS]
    cdef uint64_t key
    cdef int i, player
    for i in range(walk.run_outs.count[walk.to_come]):
        key = walk.board_key + run_outs[i].key
        for player in range(players):
            ranks[player] = look_up_plain(&hands, key + walk.hole_keys[player])
        walk.slots[i] = slot_of(&boards, key)
        record_plain(walk, walk.slots[i], ranks, players, run_outs[i].ways * weight)


cdef inline void start_walk(BoardWalk* walk, double weight) noexcept nogil:
    """Find the winners of every multiset of board ranks, as if there were no flushes."""
    list_multisets(&walk.run_outs, walk.available, walk.to_come)
    # A constant count lets the C compiler unroll.
    if walk.players == 2:
        visit_plain(walk, weight, 2)
    elif walk.players == 3:
        visit_plain(walk, weight, 3)
    else:
        visit_plain(walk, weight, walk.players)


cdef inline int visit_flushes(
    BoardWalk* walk, const SuitPattern* suit, double weight, FlushVisitor visitor, void* context
) except -1 nogil:
    """Show the visitor the boards on which this suit makes a flush, and pass it the context."""
    cdef SuitedBoards boards
    cdef int suited[RANK_COUNT]
    cdef int offsuit[RANK_COUNT]
    cdef unsigned int gone = suit.gone, on_board
    cdef uint64_t suited_key
    cdef uint16_t flush
    cdef int max_held = 0, min_suited, size, player, rank, i
    for player in range(walk.players):
        max_held = max(max_held, bits_in(suit.holes[player]))
        gone |= suit.holes[player]
    min_suited = max(0, 5 - min(max_held, 2) - bits_in(suit.board))
    if min_suited > walk.to_come or (walk.omaha and max_held < 2):
        return 0
    for rank in range(RANK_COUNT):
        suited[rank] = not gone >> rank & 1
        offsuit[rank] = walk.available[rank] - suited[rank]
        if offsuit[rank] < 0:  # No deal has this pattern.
            return 0
    list_multisets(&walk.suited, suited, walk.to_come)
    list_multisets(&walk.offsuit, offsuit, walk.to_come - min_suited)
    boards.weight = weight
    for size in range(min_suited, walk.to_come + 1):
        boards.rest = walk.offsuit.of_size[walk.to_come - size]
        boards.count = walk.offsuit.count[walk.to_come - size]
        for i in range(walk.suited.count[size]):
            suited_key = walk.suited.of_size[size][i].key
            on_board = suit.board | <unsigned int>(suited_key >> RANK_MASK_SHIFT)
            boards.key, boards.best = walk.board_key + suited_key, NO_RANK
            for player in range(walk.players):
                if walk.omaha:
                    flush = best_flush(suit.holes[player], on_board)
                else:
                    flush = walk.hands.flushes[on_board | suit.holes[player]] or NO_RANK
                boards.flushes[player], boards.best = flush, min(boards.best, flush)
            visitor(walk, &boards, context)
    return 0
