"""Reads stacks and prizes into arrays, and says what is wrong with them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import islice
from math import inf, nan
from numbers import Real
from typing import Any, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handrank._errors import ArgumentError, TooLargeError, quote
from handrank._support import refuse_masked

from .model import first_fault

Amounts: TypeAlias = ArrayLike | Iterable[SupportsFloat]
Floats: TypeAlias = NDArray[np.float64]

# Within these, no sum or quotient overflows.
_LEAST, _MOST = 1e-300, 1e300
_NOT_LISTS = (str, bytes, bytearray, Set, Mapping)
_MAX_FROM_AN_ITERATOR = 1_000_000


def read_amounts(amounts: object, name: str, *, may_be_rows: bool = False) -> Floats:
    """Return a contiguous array of doubles, each of which is 0 or a positive amount."""
    given = _as_array(refuse_masked(amounts, name), name)
    if given.ndim > 1 + may_be_rows:
        wanted = "one list of amounts, or rows of them" if may_be_rows else "one list of amounts"
        raise ArgumentError(f"{name} must be {wanted}, not an array of shape {given.shape}")
    if given.dtype.kind in "iuf":
        floats = np.ascontiguousarray(given, np.float64)
    else:
        each = (_as_float(amount, name, given, at) for at, amount in enumerate(given.flat))
        floats = np.fromiter(each, np.float64, given.size).reshape(given.shape)
    if not floats.flags.aligned:
        floats = floats.copy()
    if (at := first_fault(floats.ravel(), _LEAST, _MOST)) >= 0:
        amount = floats.flat[at]
        if amount < 0:
            rule = "it cannot be negative"
        elif np.isnan(amount):
            rule = "it must be a number"
        else:
            rule = f"it must be 0, or from {_LEAST:g} to {_MOST:g}"
        raise ArgumentError(f"{_entry(name, given, at)} is {quote(given.item(at))}: {rule}")
    return floats


def _as_array(amounts: Any, name: str) -> NDArray[Any]:
    if not isinstance(amounts, list | tuple) and not hasattr(amounts, "__array__"):
        if isinstance(amounts, _NOT_LISTS) or not isinstance(amounts, Iterable):
            raise TypeError(f"{name} must be a list of amounts, not {quote(amounts)}")
        amounts = refuse_masked(list(islice(amounts, _MAX_FROM_AN_ITERATOR + 1)), name)
        if len(amounts) > _MAX_FROM_AN_ITERATOR:
            raise TooLargeError(
                f"{name} yields more than {_MAX_FROM_AN_ITERATOR:,} items: give a list or an array"
            )
    try:
        array = np.asarray(amounts)
    except ValueError:
        raise ArgumentError(f"the rows of {name} differ in length") from None
    if not array.ndim:
        raise TypeError(f"{name} must be a list of amounts, not {quote(amounts)}")
    if array.dtype.kind in "SU" and isinstance(amounts, Sequence):
        return np.array(amounts, object)  # One text among numbers has made text of them all.
    return array


def _as_float(amount: object, name: str, given: NDArray[Any], at: int) -> float:
    if isinstance(amount, bool | np.timedelta64) or not isinstance(amount, Real | Decimal):
        raise TypeError(f"{_entry(name, given, at)} must be a number, not {quote(given.item(at))}")
    try:
        size = float(amount)
    except OverflowError:
        return inf
    except ValueError:  # A signalling NaN.
        return nan
    # An amount that is too small for a float is out of range, and not a player who has busted.
    return inf if amount and not size else size


def _entry(name: str, given: NDArray[Any], at: int) -> str:
    return name + "".join(f"[{index}]" for index in np.unravel_index(at, given.shape))
