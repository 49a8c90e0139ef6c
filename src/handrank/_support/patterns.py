"""Regular expressions that are compiled on first use."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stand in for ``re.compile`` at a module's top, where it would slow the import.

    Only the methods of the result work: it cannot be passed to the functions of ``re``.
    """
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
