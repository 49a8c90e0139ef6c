"""Chooses the files of a folder or archive by name, and tells what is left out."""

import os
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from handrank._support import counted

from .._errors import FormatError
from .._registry import SUFFIXES

OnSkip = Callable[[FormatError], object]
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz")
_MAX_ENDINGS_NAMED = 4


class Skip(NamedTuple):
    """Something that was left out and counted, on its way to ``on_skip``."""

    error: FormatError


class PassedOver(NamedTuple):
    """The lines of other text that lie within or beside the hand at a line."""

    lines: int
    line: int
    path: str | None


class Skipped:
    """Counts what was neither read nor refused, and passes each such thing to ``on_skip``."""

    def __init__(self, on_skip: OnSkip | None = None) -> None:
        self._on_skip = on_skip
        self._untold: deque[FormatError] = deque()
        self.keeps_untold = on_skip is not None
        self.endings: Counter[str] = Counter()
        self.hidden = 0
        self.lines = 0
        """Text that is no part of a hand, such as the greeting of an e-mail."""

    def leaves_out_hidden(self, parts: Iterable[str], path: object) -> bool:
        """Whether a path with these parts is hidden. If so, it is counted."""
        hidden = any(part.startswith(".") and part not in (".", "..") for part in parts)
        if hidden:
            self.hidden += 1
            self._tell("it is hidden", None, path)
        return hidden

    def leaves_out_ending(self, path: object, *, in_archive: bool = False) -> bool:
        """Whether a file's ending is not a history's or an archive's. If so, it is counted."""
        stem, ending = os.path.splitext(str(path).lower())
        if ending == ".gz" and (inner := os.path.splitext(stem)[1])[1:].isalpha():
            ending = ending if inner in (*SUFFIXES, ".tar") else inner + ending
        is_archive = ending in _ARCHIVE_SUFFIXES
        if ending in SUFFIXES or (is_archive and not in_archive):
            return False
        self.endings[ending[:12] or "no ending"] += 1
        cause = "it is an archive within an archive" if is_archive else "its ending is no history's"
        self._tell(cause, None, path)
        return True

    def _tell(self, cause: str, line: int | None, path: object) -> None:
        if self.keeps_untold:
            self._untold.append(FormatError(cause, line, str(path)))

    def untold(self) -> Iterator[Skip]:
        """What has been left out since the last call, to be told in its turn."""
        while self._untold:
            yield Skip(self._untold.popleft())

    def take(self, note: Skip | PassedOver) -> None:
        """Call ``on_skip``, away from the reading, which would take its errors for a file's."""
        if isinstance(note, PassedOver):
            self.lines += note.lines
            cause = f"{counted(note.lines, 'line')} of other text in or by this hand"
            note = Skip(FormatError(cause, note.line, note.path))
        if self._on_skip:
            self._on_skip(note.error)

    def saved(self) -> tuple[dict[str, int], int, int]:
        return dict(self.endings), self.hidden, self.lines

    @classmethod
    def restored(cls, saved: tuple[dict[str, int], int, int]) -> "Skipped":
        skipped = cls()
        endings, skipped.hidden, skipped.lines = saved
        skipped.endings.update(endings)
        return skipped

    def add(self, other: "Skipped") -> None:
        self.endings.update(other.endings)
        self.hidden += other.hidden
        self.lines += other.lines

    def since(self, before: "Skipped") -> "Skipped":
        endings = self.endings - before.endings
        return self.restored((endings, self.hidden - before.hidden, self.lines - before.lines))

    def notes(self) -> list[str]:
        """Phrases for the last line of a command."""
        notes = []
        if files := self.endings.total():
            named = [ending for ending, _ in self.endings.most_common(_MAX_ENDINGS_NAMED)]
            named += ["..."] * (len(self.endings) > len(named))
            whose = "its" if files == 1 else "their"
            which = ", ".join(named)
            notes.append(f"{counted(files, 'file')} skipped for {whose} ending ({which})")
        if self.hidden:
            notes.append(f"{counted(self.hidden, 'hidden item')} skipped")
        if self.lines:
            notes.append(f"{counted(self.lines, 'line')} of other text skipped")
        return notes


def nothing_to_read(kind: str, path: object) -> FormatError:
    cause = f"the {kind} holds no files ending in {', '.join(SUFFIXES)}"
    return FormatError(cause, None, str(path))
