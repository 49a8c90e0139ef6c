"""The errors of a hand. Each can say which field or action it is about."""

from typing import TypeVar

from handrank._errors import HandrankError, blame
from handrank._support import public

Error = TypeVar("Error", bound=Exception)


@public("handrank.table")
class ActionError(HandrankError):
    """An action cannot be read, or the rules do not allow it now."""


@public("handrank.table")
class RecordError(HandrankError):
    """A field of a hand is wrong, or disagrees with another."""


def about(error: Error, *fields: str, index: int | None = None) -> Error:
    """Mark an error with the fields that it names, the faulty one first, and an entry of that."""
    blame(error, fields[0], index)
    vars(error)["_fields"] = fields
    return error


def fields_named_in(error: Exception) -> tuple[str, ...]:
    return tuple(vars(error).get("_fields", ()))


def wrong_value(field: str, fault: str, *other_fields: str) -> RecordError:
    return about(RecordError(f"{field} {fault}"), field, *other_fields)


def wrong_type(field: str, fault: str) -> TypeError:
    return about(TypeError(f"{field} {fault}"), field)
