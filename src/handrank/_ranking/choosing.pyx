# optimise: -O2
"""``best_hand``: chooses the cards that play."""

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport uint8_t
from libc.string cimport memchr, memcpy

from handrank._cards.cards cimport card_tuple
from handrank._cards.encoding cimport SUIT_COUNT
from handrank._cards.games cimport ANY_FIVE, BADUGI_HAND, Scoring, game_named
from handrank._cards.tables cimport HIGH, NO_RANK, SHORT_DECK, SHORT_DECK_TRIPS
from handrank._ranking.methods.badugi cimport BADUGI_RANK_SHIFT, best_badugi
from handrank._ranking.methods.kev cimport best_five, best_two_plus_three
from handrank._ranking.methods.reading_order cimport (
    ace_is_low, put_in_reading_order, sort_by_group, value_of
)
from handrank._ranking.records cimport record
from handrank._ranking.single cimport read_hand

from handrank._errors import CardCountError

from .best_hands import BestHand
from .categories import CATEGORIES, Category, category_by_rank

cdef object STRAIGHT = Category.STRAIGHT, STRAIGHT_FLUSH = Category.STRAIGHT_FLUSH
cdef dict CATEGORY_BY_EQUAL_PAIRS = {
    0: Category.HIGH_CARD,
    1: Category.ONE_PAIR,
    2: Category.TWO_PAIR,
    3: Category.THREE_OF_A_KIND,
    6: Category.FOUR_OF_A_KIND,
}


def best_hand(cards, board=None, *, game=None, low=False):
    """Return the best hand in ``cards`` and ``board``: its rank, its name and the cards that play.

    >>> best_hand("7h5s", "4d8s4h7d8c").description
    'Two pair, eights and sevens'

    ``low=True`` gives the low half of a split game, or ``None`` if no low qualifies. One to four
    cards make a high hand whose ``rank`` is ``None``, except in Omaha. Otherwise the errors are
    those of ``evaluate``.
    """
    cdef Game rules = game_named(game)
    cdef bint wants_low = rules.scoring(low) != &rules.main
    cdef CardList hand
    cdef int hole = read_hand(cards, board, game, &hand)
    check_counts(rules, hole, hand.count - hole)
    rules.check_deck(hand.seen)
    return choose_hand(&hand, hole, rules, wants_low)


best_hand.__module__ = "handrank"


cdef int check_counts(Game game, int hole, int board) except -1:
    """Where the best five cards make a high hand, fewer will do."""
    cdef bint is_high = game.main.ranking in (&HIGH, &SHORT_DECK, &SHORT_DECK_TRIPS)
    if game.two_must_play or not is_high:
        return game.check_counts(hole, board)
    game.check_board(board)
    if not 1 <= hole + board <= game.most_cards:
        raise CardCountError(f"{game.name} ranks 1 to {game.most_cards} cards, not {hole + board}")
    return 0


cdef object choose_hand(const CardList* cards, int hole, Game game, bint low):
    """Return the best hand, found by enumeration, or None for a missing low."""
    cdef const Scoring* scoring = &game.low if low else &game.main
    cdef str ranking = game.low_ranking if low else game.ranking
    cdef uint8_t chosen[5]
    cdef int count = min(cards.count, 5), i
    cdef unsigned int rank, playing
    if scoring.method == BADUGI_HAND:
        playing, count = best_badugi(cards.ids), 0
        rank = playing >> BADUGI_RANK_SHIFT
        for i in range(4):
            chosen[count] = cards.ids[i]
            count += playing >> i & 1
    elif count < 5:
        return None if low else short_hand(cards, hole, ranking)
    elif scoring.method == ANY_FIVE:
        rank = best_five(scoring.ranking, cards.ids, cards.count, chosen)
    else:
        rank = best_two_plus_three(scoring.ranking, cards.ids, hole, cards.count - hole, chosen)
    if rank == NO_RANK:
        return None
    put_in_reading_order(chosen, count, scoring, game.lowest_id)
    category = CATEGORIES[category_by_rank(ranking)[rank]]
    # Its top card says all about a straight.
    cdef int telling = 1 if category is STRAIGHT or category is STRAIGHT_FLUSH else count
    tiebreak = distinct_values(chosen, telling, ace_is_low(scoring))
    own = cards_also_in(chosen, count, cards.ids, hole)
    return record(BestHand, (rank, category, card_tuple(chosen, count), tiebreak, own, ranking))


cdef object short_hand(const CardList* cards, int hole, str ranking):
    """One to four cards all play, and are too few for a straight or a flush."""
    cdef uint8_t ids[5]
    cdef int count = cards.count, equal_pairs = 0, i, j
    memcpy(ids, cards.ids, count)
    sort_by_group(ids, count, False)
    for i in range(count):
        for j in range(i):
            equal_pairs += ids[i] // SUIT_COUNT == ids[j] // SUIT_COUNT
    category, tiebreak = CATEGORY_BY_EQUAL_PAIRS[equal_pairs], distinct_values(ids, count, False)
    own = cards_also_in(ids, count, cards.ids, hole)
    return record(BestHand, (None, category, card_tuple(ids, count), tiebreak, own, ranking))


cdef tuple distinct_values(const uint8_t* ids, int count, bint ace_low):
    cdef uint8_t values[5]
    cdef int size = 0, i
    for i in range(count):
        values[size] = value_of(ids[i], ace_low)
        size += size == 0 or values[size] != values[size - 1]
    cdef tuple found = PyTuple_New(size)
    for i in range(size):
        value = <object>values[i]
        Py_INCREF(value)
        PyTuple_SET_ITEM(found, i, value)
    return found


cdef tuple cards_also_in(const uint8_t* ids, int count, const uint8_t* others, int other_count):
    cdef uint8_t found[5]
    cdef int size = 0, i
    for i in range(count):
        found[size] = ids[i]
        size += memchr(others, ids[i], other_count) != NULL
    return card_tuple(found, size)
