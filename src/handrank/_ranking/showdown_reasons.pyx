# optimise: -O2
"""Says in a few words what decided a showdown."""

from .categories import Category
from .hand_names import LOW_RANKINGS, plural, singular, with_article
from .single import evaluate

# How many of the tie-break's ranks are the made hand; the rest are kickers.
cdef dict _MADE_RANKS = {Category.FULL_HOUSE: 2, Category.TWO_PAIR: 2, Category.FLUSH: 5}
_UNPAIRED = (Category.STRAIGHT_FLUSH, Category.FLUSH, Category.STRAIGHT, Category.HIGH_CARD)
_ORDINALS = ("top", "second", "third", "fourth", "fifth")
_KINDS = {kind: with_article(kind, str(kind).lower()) for kind in Category}
_KINDS[Category.ONE_PAIR] = "a pair"

cdef object HIGH_CARD = Category.HIGH_CARD, TWO_PAIR = Category.TWO_PAIR
cdef object FULL_HOUSE = Category.FULL_HOUSE


def why_won(highs, lows, board, rules):
    for_high = _decider(highs, board, rules)
    if not rules.low_ranking:
        return for_high
    return f"high: {for_high}; low: {_decider(lows, board, rules) if lows else 'nobody qualifies'}"


cdef str _decider(list hands, board, rules):
    best = second = None
    for hand in hands:
        if best is None or hand.rank < best.rank:
            best, second = hand, best
        elif second is None or hand.rank < second.rank:
            second = hand
    if second is None:
        return "the only hand"
    if best.rank < second.rank:
        return _why_better(best, second)
    board_can_play = len(board) == 5 and not rules.two_must_play
    if board_can_play and evaluate(board, game=rules.name) == best.rank:
        return "the board plays"
    return "the cards that play are of equal rank"


cdef str _why_better(winner, loser):
    if winner.category is not loser.category:
        return f"{_kind(winner)} beats {_kind(loser)}"
    cdef Py_ssize_t place = 0
    while winner.tiebreak[place] == loser.tiebreak[place]:
        place += 1
    won, lost = winner.tiebreak[place], loser.tiebreak[place]
    if _is_unpaired_low(winner):
        return f"{singular(won)} beats {singular(lost)} as the {_ORDINALS[place]} card"
    if place >= _MADE_RANKS.get(winner.category, 1):
        return f"{singular(won)} kicker"
    if winner.category not in _UNPAIRED:
        which = " as the second pair" if winner.category is TWO_PAIR and place else ""
        full = "full of " if winner.category is FULL_HOUSE and place else ""
        verb = "beats" if full else "beat"
        return f"{full}{plural(won)} {verb} {full}{plural(lost)}{which}"
    if place == 0:
        return f"{singular(won)} high beats {singular(lost)} high"
    return f"{singular(won)} beats {singular(lost)} as the {_ORDINALS[place]} card of the flush"


cdef bint _is_unpaired_low(hand) except -1:
    no_pair = hand.category is HIGH_CARD or hand._ranking == "badugi"
    return no_pair and hand._ranking in LOW_RANKINGS


cdef str _kind(hand):
    if hand.category is HIGH_CARD and _is_unpaired_low(hand):
        return "no pair"
    return _KINDS[hand.category]
