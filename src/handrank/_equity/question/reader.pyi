from collections.abc import Iterable
from typing import Any, final

from handrank._cards import Game, PartlyKnownCards

from .situation import Holding, Player, Situation

@final
class Given:
    @property
    def holding(self) -> Holding | str: ...
    @property
    def size(self) -> int: ...
    @property
    def condition(self) -> str | None: ...

def read_situation(
    players: Iterable[Player],
    board: PartlyKnownCards,
    dead: PartlyKnownCards,
    game: str | None,
    syntax: str = "standard",
    hole_cards: int | None = None,
    folded: Iterable[Player] | None = (),
    second_board: PartlyKnownCards = None,
    flop: str | None = None,
) -> Situation: ...
def game_played(game: str | None, players: list[Any]) -> Game: ...
def check_syntax(syntax: str) -> int: ...
def check_enough_cards(rules: Game, players: int, hole: int, board: int, dead: int) -> int: ...
def read_player(player: Player, rules: Game, syntax: str, hole_cards: int | None) -> Given: ...
def fitted(given: Given, hole_size: int, rules: Game, syntax: str) -> Holding: ...
