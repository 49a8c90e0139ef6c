"""Steps many tables at once, on the engine of ``rules``."""

# What these modules cimport from loads first, or two threads could deadlock in importing it.
import handrank._core.rules  # noqa: F401

from .stepper import CALL_MOVE, FOLD_MOVE, MAX_RAISING_MOVES, Stepper

__all__ = ["CALL_MOVE", "FOLD_MOVE", "MAX_RAISING_MOVES", "Stepper"]
