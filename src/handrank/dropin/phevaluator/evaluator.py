"""phevaluator's functions for five to seven cards."""

from ._compiled import evaluate_5cards, evaluate_6cards, evaluate_7cards, evaluate_cards

__all__ = ["evaluate_5cards", "evaluate_6cards", "evaluate_7cards", "evaluate_cards"]

MIN_CARDS = 5
MAX_CARDS = 7
# Private in releases before 0.6, but programs import it to skip the conversion of cards.
_evaluate_cards = evaluate_cards
