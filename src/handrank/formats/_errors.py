"""The error of a hand history, which knows its file and line."""

from handrank._errors import HandrankError
from handrank._support import public


@public("handrank.formats")
class FormatError(HandrankError):
    """A hand cannot be read, or cannot be written in the format asked for.

    ``cause`` says what is wrong. ``path`` and ``line`` say where, and are ``None`` if that is not
    known.
    """

    def __init__(self, cause: str, line: int | None = None, path: str | None = None) -> None:
        place = [part for part in (path, None if line is None else f"line {line}") if part]
        super().__init__(f"{', '.join(place)}: {cause}" if place else cause)
        self.cause, self.line, self.path = cause, line, path

    def __reduce__(self) -> tuple[type["FormatError"], tuple[str, int | None, str | None]]:
        return FormatError, (self.cause, self.line, self.path)
