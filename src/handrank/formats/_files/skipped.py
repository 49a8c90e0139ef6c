"""Chooses the files of a folder or archive by name, and counts what is left out."""

import os
from collections import Counter
from collections.abc import Sequence

from handrank._support import counted

from .._errors import FormatError
from .._registry import SUFFIXES

_MAX_ENDINGS_NAMED = 4


class Skipped:
    """What was neither read nor refused."""

    def __init__(self) -> None:
        self.endings: Counter[str] = Counter()
        self.hidden = 0
        self.lines = 0
        """Text around the hands, such as the greeting of an e-mail."""

    def leaves_out_hidden(self, parts: Sequence[str]) -> bool:
        """Whether a path with these parts is hidden. If so, it is counted."""
        hidden = any(part.startswith(".") and part not in (".", "..") for part in parts)
        self.hidden += hidden
        return hidden

    def leaves_out_ending(self, name: str) -> bool:
        """Whether a file's ending is not a history's. If so, it is counted."""
        ending = os.path.splitext(name)[1].lower()
        if ending not in SUFFIXES:
            self.endings[ending[:12] or "no ending"] += 1
        return ending not in SUFFIXES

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
