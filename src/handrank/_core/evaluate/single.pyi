from handrank._core.cards import Card
from handrank._core.games import Game
from handrank._ranking.card_types import Cards

def evaluate(
    cards: Cards, board: Cards | None = None, *, game: str = "holdem", low: bool = False
) -> int: ...
def choose_cards(
    cards: Cards, board: Cards | None, game: Game, low: bool
) -> tuple[int, tuple[Card, ...], tuple[int, ...], tuple[Card, ...]] | None: ...
