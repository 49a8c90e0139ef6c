"""Fast, exact poker hand ranking. In every game, rank 1 is the best hand."""

from . import _old_paths as _old_paths
from ._cards import NO_LOW, Card, parse_cards
from ._ranking import evaluate

__version__ = "0.4.0"

# Compiled functions get their public module here. That of a compiled class cannot be changed.
evaluate.__module__ = parse_cards.__module__ = __name__

__all__ = [
    "NO_LOW",
    "AllIn",
    "ArgumentError",
    "BestHand",
    "Board",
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
    "FlopEquities",
    "GameError",
    "HandrankError",
    "HandrankWarning",
    "Hits",
    "NextCards",
    "Potentials",
    "Range",
    "RangeError",
    "Showdown",
    "ShowdownPlayer",
    "SuitClasses",
    "TooLargeError",
    "all_in",
    "best_cards_many",
    "best_hand",
    "board_hits",
    "card_ids",
    "category",
    "category_many",
    "combinations",
    "combo_equity",
    "deal_many",
    "equity",
    "equity_by_flop",
    "equity_histograms",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "flops",
    "hand_potential",
    "icm",
    "kernel",
    "next_card_equity",
    "parse_cards",
    "showdown",
    "showdown_many",
]

# Importing typing would take longer than all the rest of this import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import detect as detect
    from . import formats as formats
    from . import plot as plot
    from . import reference as reference
    from . import table as table
    from ._cards import Cards, Deck, combinations
    from ._equity import ComboEquity, Equity, NextCards, combo_equity, equity, next_card_equity
    from ._equity.board import Board
    from ._equity.bulk import (
        Equities,
        FlopEquities,
        Potentials,
        equity_by_flop,
        equity_histograms,
        equity_many,
        flops,
        hand_potential,
    )
    from ._equity.icm import icm
    from ._equity.pots import AllIn, all_in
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
    from ._ranges import Hits, Range, board_hits
    from ._ranking import (
        BestHand,
        Category,
        Showdown,
        ShowdownPlayer,
        best_hand,
        category,
        showdown,
    )
    from ._ranking.arrays import (
        SuitClasses,
        best_cards_many,
        card_ids,
        category_many,
        deal_many,
        evaluate_many,
        showdown_many,
    )
    from ._ranking.simd import kernel
else:
    # Whoever only calls evaluate pays for nothing else: these load on first use.
    _LAZY_NAMES = {
        "._cards": ("Cards", "Deck", "combinations"),
        "._ranking.simd": ("kernel",),
        "._equity": (
            "ComboEquity",
            "Equity",
            "NextCards",
            "combo_equity",
            "equity",
            "next_card_equity",
        ),
        "._equity.board": ("Board",),
        "._equity.bulk": (
            "Equities",
            "FlopEquities",
            "Potentials",
            "equity_by_flop",
            "equity_histograms",
            "equity_many",
            "flops",
            "hand_potential",
        ),
        "._equity.icm": ("icm",),
        "._equity.pots": ("AllIn", "all_in"),
        "._errors": (
            "ArgumentError",
            "CardCountError",
            "CardError",
            "DealError",
            "DuplicateCardError",
            "GameError",
            "HandrankError",
            "HandrankWarning",
            "RangeError",
            "TooLargeError",
        ),
        "._ranges": ("Hits", "Range", "board_hits"),
        "._ranking": (
            "BestHand",
            "Category",
            "Showdown",
            "ShowdownPlayer",
            "best_hand",
            "category",
            "showdown",
        ),
        "._ranking.arrays": (
            "SuitClasses",
            "best_cards_many",
            "card_ids",
            "category_many",
            "deal_many",
            "evaluate_many",
            "showdown_many",
        ),
    }
    _LAZY_MODULES = ("detect", "formats", "plot", "reference", "table")

    def __getattr__(name: str) -> object:
        # __import__ saves loading importlib, which takes a third as long as handrank itself.
        if name in _LAZY_MODULES:
            return __import__(name, globals(), level=1)
        for module, names in _LAZY_NAMES.items():
            if name in names:
                home = __import__(module[1:], globals(), None, [name], 1)
                value = globals()[name] = getattr(home, name)
                if isinstance(value, type(len)):  # A compiled function.
                    value.__module__ = __name__
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, *_LAZY_MODULES, "__version__"])


del TYPE_CHECKING
