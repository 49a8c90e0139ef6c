"""Steps many tables at once, on the engine of ``rules``."""

from .stepper import CALL_MOVE, FOLD_MOVE, MAX_RAISING_MOVES, Stepper

__all__ = ["CALL_MOVE", "FOLD_MOVE", "MAX_RAISING_MOVES", "Stepper"]
