"""Each game as one description, which every function reads."""

cimport cython

from handrank._core.tables cimport HIGH

from handrank._errors import CardCountError, GameError, quote


@cython.final
cdef class Game:
    cdef const Ranking* ranking(self, object low) except NULL:
        if low:
            raise GameError(f"{self.name} has no low half")
        return self._ranking

    cpdef int check_counts(self, Py_ssize_t hole, Py_ssize_t board) except -1:
        """Raise unless this many hole and board cards make a hand that can be ranked."""
        if board > self.board_cards:
            raise CardCountError(f"the board has at most {self.board_cards} cards, not {board}")
        if not self.fewest_cards <= hole + board <= self.most_cards:
            raise CardCountError(
                f"{self.name} ranks {self.fewest_cards} to {self.most_cards} cards, "
                f"not {hole + board}"
            )
        return 0


cdef Game holdem = Game()
holdem.name = "holdem"
holdem.hole_cards, holdem.board_cards = 2, 5
holdem.fewest_cards, holdem.most_cards = 5, MOST_CARDS
holdem._ranking = &HIGH

GAMES = {holdem.name: holdem}


cpdef Game game_named(object name):
    if not isinstance(name, str):
        raise TypeError(f"game must be a name such as 'holdem', not {quote(name)}")
    game = GAMES.get(name)
    if game is None:
        raise GameError(f"unknown game {quote(name)}: choose from {', '.join(GAMES)}")
    return game
