# optimise: -O2
"""Each game as one description, which every function reads."""

cimport cython

from handrank._cards.cards cimport CardList, card_text, clear_cards, read_cards
from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE
from handrank._cards.tables cimport (
    ACE_TO_FIVE, DEUCE_TO_SEVEN, EIGHT_OR_BETTER, HIGH, NO_RANK, SHORT_DECK, SHORT_DECK_TRIPS,
    make_ready,
)
from handrank._support.immortal cimport make_immortal
from handrank._support.lazy_errors cimport errors

NO_LOW = NO_RANK


cdef Scoring scoring_of(str ranking, bint two_must_play) noexcept:
    if ranking == "badugi":
        return Scoring(BADUGI_HAND, NULL)
    if ranking == "high":
        return Scoring(OMAHA_HIGH_HAND if two_must_play else ANY_FIVE, &HIGH)
    if ranking == "eight-or-better":
        return Scoring(OMAHA_LOW_HAND if two_must_play else ANY_FIVE, &EIGHT_OR_BETTER)
    if ranking == "short-deck":
        return Scoring(ANY_FIVE, &SHORT_DECK)
    if ranking == "short-deck-trips":
        return Scoring(ANY_FIVE, &SHORT_DECK_TRIPS)
    if ranking == "ace-to-five":
        return Scoring(ANY_FIVE, &ACE_TO_FIVE)
    return Scoring(ANY_FIVE, &DEUCE_TO_SEVEN)


cdef str span(int minimum, int maximum):
    return str(maximum) if minimum == maximum else f"{minimum} to {maximum}"


@cython.final
cdef class Game:
    """One game's deck, counts of cards and rankings.

    ``hole`` and ``board`` are the minimum and maximum cards at a showdown, and ``ranks`` the same
    for a hand that can be ranked.
    """

    def __cinit__(
        self, name, ranking, *, hole, board, ranks, low=None, two_must_play=False, lowest_id=0
    ):
        self.name, self.ranking, self.low_ranking = name, ranking, low
        self.hole_cards, self.max_hole_cards = hole
        self.board_cards, self.max_board_cards = board
        self.fewest_cards, self.most_cards = ranks
        self.two_must_play, self.lowest_id = two_must_play, lowest_id
        self.main = scoring_of(ranking, two_must_play)
        if low is not None:
            self.low = scoring_of(low, two_must_play)
        for card in range(self.lowest_id, DECK_SIZE):
            self.deck |= CARD_BIT[card]

    cdef const Scoring* scoring(self, object low) except NULL:
        """The scoring of the low half, or of the main one. Raise if there is no such half."""
        if not low:
            return &self.main
        if self.low_ranking is None:
            split = [game.name for game in GAMES.values() if game.low_ranking]
            raise errors().GameError(
                f"{self.name} has no low half: low=True is for {' and '.join(split)}"
            )
        return &self.low

    @property
    def spelling(self):
        """The name that gives this very game. For ``plo5`` that is not ``name``, ``omaha``."""
        return list(BY_NAME)[list(BY_NAME.values()).index(self)]

    def ranking_of(self, low):
        """The name of the ranking for the low half, or for the main one."""
        return self.ranking if self.scoring(low) == &self.main else self.low_ranking

    def sizes_at_showdown(self, Py_ssize_t board, Py_ssize_t longest_hand):
        """The size of the full board and of every hand, from the cards given so far.

        In Omaha the longest hand sets the size. In stud, a shared card replaces one of a hand's.
        """
        cdef Py_ssize_t board_size = min(max(board, self.board_cards), self.max_board_cards)
        cdef Py_ssize_t hole_size = min(max(longest_hand, self.hole_cards), self.max_hole_cards)
        return board_size, hole_size - (board_size - self.board_cards)

    cpdef int check_counts(self, Py_ssize_t hole, Py_ssize_t board) except -1:
        """Raise unless this many hole and board cards make a hand that can be ranked."""
        if self.two_must_play:
            if not (self.hole_cards <= hole <= self.max_hole_cards and 3 <= board <= 5):
                raise errors().CardCountError(
                    f"{self.spelling} takes {span(self.hole_cards, self.max_hole_cards)} hole "
                    f"cards and, apart from them, a board of 3 to 5: not {hole} and {board}"
                )
        self.check_board(board)
        if not self.fewest_cards <= hole + board <= self.most_cards:
            raise errors().CardCountError(
                f"{self.name} ranks {span(self.fewest_cards, self.most_cards)} cards, "
                f"not {hole + board}"
            )
        return 0

    cpdef int check_board(self, Py_ssize_t board) except -1:
        if board <= self.max_board_cards:
            return 0
        if not self.max_board_cards:
            raise errors().CardCountError(f"{self.name} has no board")
        raise errors().CardCountError(
            f"the board in {self.name} has room for {self.max_board_cards}, not {board}"
        )

    cdef int check_deck(self, CardSet cards) except -1:
        if cards & ~self.deck:
            for card in range(self.lowest_id):
                if cards & CARD_BIT[card]:
                    raise errors().CardError(
                        f"{card_text(card)} is not in the deck: {self.name} has ranks "
                        f"{card_text(self.lowest_id)[0]} to A"
                    )
        return 0

    def check_cards(self, cards):
        """Raise unless these are different cards of this game's deck."""
        cdef CardList found
        clear_cards(&found)
        read_cards(cards, &found)
        self.check_deck(found.seen)


cdef dict HOLDEM = {"hole": (2, 2), "board": (5, 5), "ranks": (5, 9)}
cdef dict OMAHA = {"hole": (4, 6), "board": (5, 5), "ranks": (7, 11), "two_must_play": True}
# When the deck runs out, a stud game's last card is one that all share.
cdef dict STUD = {"hole": (7, 7), "board": (0, 1), "ranks": (5, 7)}
cdef dict DRAW = {"hole": (5, 5), "board": (0, 0), "ranks": (5, 5)}

# To rank hands, take a game from `game_named`, which fills its tables.
GAMES = {
    game.name: game
    for game in (
        Game("holdem", "high", **HOLDEM),
        Game("omaha", "high", **OMAHA),
        Game("omaha-hilo", "high", low="eight-or-better", **OMAHA),
        Game("short-deck", "short-deck", lowest_id=16, **HOLDEM),
        Game("short-deck-trips", "short-deck-trips", lowest_id=16, **HOLDEM),
        Game("stud", "high", **STUD),
        Game("stud-hilo", "high", low="eight-or-better", **STUD),
        Game("razz", "ace-to-five", **STUD),
        Game("five-card-draw", "high", **DRAW),
        Game("deuce-to-seven", "deuce-to-seven", **DRAW),
        Game("badugi", "badugi", hole=(4, 4), board=(0, 0), ranks=(4, 4)),
    )
}


cdef Game with_hands_of(int size, Game omaha):
    counts = OMAHA | {"hole": (size, size)}
    return Game(omaha.name, omaha.ranking, low=omaha.low_ranking, **counts)


# Players have names of their own. Those for Omaha also fix the size of a hand.
cdef dict BY_NAME = GAMES | {
    "plo": with_hands_of(4, GAMES["omaha"]),
    "plo4": with_hands_of(4, GAMES["omaha"]),
    "plo5": with_hands_of(5, GAMES["omaha"]),
    "plo6": with_hands_of(6, GAMES["omaha"]),
    "plo8": with_hands_of(4, GAMES["omaha-hilo"]),
    "big-o": with_hands_of(5, GAMES["omaha-hilo"]),
    "2-7": GAMES["deuce-to-seven"],
}
GAME_NAMES = tuple(BY_NAME)
cdef Game DEFAULT = GAMES["holdem"]
# By name, the games that have been asked for, and whose tables are therefore whole.
cdef dict READY = {}
cdef object shared
for shared in (READY, *BY_NAME.values()):
    make_immortal(shared)


cdef Game made_ready(object name):
    cdef Game game = BY_NAME.get(name.lower())
    if game is None:
        raise errors().GameError(
            f"unknown game {errors().quote(name)}: choose from {', '.join(BY_NAME)}"
        )
    if game.main.ranking != NULL:
        make_ready(<Ranking*>game.main.ranking)
    if game.low.ranking != NULL:
        make_ready(<Ranking*>game.low.ranking)
    READY[name.lower()] = game
    return game


cpdef Game game_named(object name):
    """Return the game of this name, in any case. With no name, the game is hold'em."""
    if name is None:
        return DEFAULT
    if not isinstance(name, str):
        raise TypeError(f"game must be a name such as 'holdem', not {errors().quote(name)}")
    game = READY.get(name)
    if game is None:
        game = READY.get(name.lower())
    return made_ready(name) if game is None else game


def check_game_is_clear(name, Py_ssize_t hole, Py_ssize_t board):
    """Raise if no game is named, and this many hole and board cards could be Omaha."""
    if name is None and 4 <= hole <= 6 and 3 <= board <= 5:
        raise errors().GameError(
            f"which game is this? For {hole} hole cards and a board of {board}, pass "
            'game="omaha", where exactly two of them play, or game="holdem", where any five do'
        )
