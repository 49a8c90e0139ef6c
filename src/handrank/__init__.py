"""Fast, exact poker hand ranking. In every game, rank 1 is the best hand."""

from ._core.cards import Card, parse_cards
from ._core.games import NO_LOW
from ._core.single import evaluate
from ._errors import (
    ArgumentError,
    CardCountError,
    CardError,
    DealError,
    DuplicateCardError,
    GameError,
    HandrankError,
    HandrankWarning,
    RangeError,
    TooLargeError,
)

__version__ = "0.2.0"

__all__ = [
    "NO_LOW",
    "ArgumentError",
    "BestHand",
    "Card",
    "CardCountError",
    "CardError",
    "Cards",
    "Category",
    "ComboEquity",
    "DealError",
    "Deck",
    "DuplicateCardError",
    "Equities",
    "Equity",
    "GameError",
    "HandrankError",
    "HandrankWarning",
    "Hits",
    "NextCards",
    "Range",
    "RangeError",
    "Showdown",
    "ShowdownPlayer",
    "SuitClasses",
    "TooLargeError",
    "best_hand",
    "board_hits",
    "category",
    "combinations",
    "combo_equity",
    "equity",
    "equity_histograms",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "kernel",
    "next_card_equity",
    "parse_cards",
    "showdown",
]

# Importing typing would take longer than all the rest of this import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import detect as detect
    from . import formats as formats
    from . import reference as reference
    from . import table as table
    from ._batch import evaluate_many
    from ._best_hand import BestHand, best_hand
    from ._categories import Category, category
    from ._core.deck import Deck, combinations
    from ._core.kernels import kernel
    from ._equity.bulk import Equities, equity_histograms, equity_many
    from ._equity.by_combo import ComboEquity, combo_equity
    from ._equity.hits import Hits, board_hits
    from ._equity.next_card import NextCards, next_card_equity
    from ._equity.result import Equity, equity
    from ._ranges.range import Range
    from ._showdown import Showdown, ShowdownPlayer, showdown
    from ._suit_classes import SuitClasses
    from ._types import Cards
else:
    # Whoever only calls evaluate pays for nothing else: these load on first use.
    _LAZY_NAMES = {
        "._batch": ("evaluate_many",),
        "._best_hand": ("BestHand", "best_hand"),
        "._categories": ("Category", "category"),
        "._core.deck": ("Deck", "combinations"),
        "._core.kernels": ("kernel",),
        "._equity.bulk": ("Equities", "equity_histograms", "equity_many"),
        "._equity.by_combo": ("ComboEquity", "combo_equity"),
        "._equity.hits": ("Hits", "board_hits"),
        "._equity.next_card": ("NextCards", "next_card_equity"),
        "._equity.result": ("Equity", "equity"),
        "._ranges.range": ("Range",),
        "._showdown": ("Showdown", "ShowdownPlayer", "showdown"),
        "._suit_classes": ("SuitClasses",),
        "._types": ("Cards",),
    }
    _LAZY_MODULES = ("detect", "formats", "reference", "table")

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _LAZY_MODULES:
            return import_module(f".{name}", __name__)
        for module, names in _LAZY_NAMES.items():
            if name in names:
                value = globals()[name] = getattr(import_module(module, __name__), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, *_LAZY_MODULES, "__version__"])


del TYPE_CHECKING
