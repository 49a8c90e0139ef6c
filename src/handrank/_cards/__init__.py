"""Cards, games and decks, and the readers of cards in every form."""

# mypy: implicit-reexport
# ruff: noqa: F401

from .cards import Card, parse_cards, salvage_cards
from .games import GAME_NAMES, GAMES, NO_LOW, Game, check_game_is_clear, game_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .arguments import read_cards
    from .deck import Deck, combinations
    from .names import CARD_NAMES, RANK_LETTERS, SUIT_LETTERS
    from .types import Cards, PartlyKnownCards
else:

    def __getattr__(name):
        from handrank._support import load_on_first_use  # `import handrank` does without it.

        load = load_on_first_use(
            globals(),
            arguments=("read_cards",),
            deck=("Deck", "combinations"),
            names=("CARD_NAMES", "RANK_LETTERS", "SUIT_LETTERS"),
            types=("Cards", "PartlyKnownCards"),
        )
        return load(name)
