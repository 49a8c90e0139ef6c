"""Notices Omaha text that ProPokerTools, where many such ranges come from, reads another way."""

from collections.abc import Iterable

from handrank._core.ranges import ComboStore, Draft, Pattern
from handrank._errors import quote


class Doubts:
    """Follows the terms of one range as they are read. It keeps the first doubt of each kind."""

    def __init__(self) -> None:
        self._about_weight = ""
        self._last_term = ""
        self._only_in_last_term: ComboStore | None = None
        # Each combo that ProPokerTools would have kept. Its weight numbers its cause, from 1: the
        # term and the removal that met.
        self._lost: Draft | None = None
        self._causes: list[tuple[str, str]] = []

    def percent_weight(self, hand: str, percent: str, weight: float) -> None:
        if weight < 1 and not self._about_weight:
            self._about_weight = (
                f"{quote(f'{hand}:{percent}%')} is read as a weight, but in ProPokerTools it means "
                f"those hands that are among the best {percent}%. "
                f"For a weight, write {quote(f'{hand}:{weight!r}')}"
            )

    def term_before_removal(
        self, term: str, combos: Iterable[int] | Pattern, earlier: Draft
    ) -> None:
        self._last_term = term
        self._only_in_last_term = _as_store(combos, earlier).difference(earlier.to_store(False))

    def joined_removal(self, removal: str, combos: Iterable[int] | Pattern, earlier: Draft) -> None:
        """A removal with no comma before it."""
        lost = _as_store(combos, earlier).intersection(earlier.to_store(False))
        if lost := lost.difference(self._only_in_last_term or ComboStore({}, 1)):
            self._causes.append((self._last_term, removal))
            self._lost = self._lost or Draft(earlier.hand_size)
            self._lost.put(lost.difference(self._lost.to_store(False)), len(self._causes))

    def plain_removal(self, combos: Iterable[int] | Pattern) -> None:
        """These combos go under either reading."""
        if self._lost:
            self._lost.put(combos, 0)

    def message(self, finished: ComboStore) -> str:
        """What to say of the finished range; empty if both readings give the same."""
        doubts = [self._about_weight]
        self.plain_removal(finished)
        if self._lost and (lost := self._lost.to_store()):
            term, removal = self._causes[int(lost.uniform_weight or min(lost.values())) - 1]
            doubts.append(
                f"{quote(removal)} removes hands from every term before it, but in "
                f"ProPokerTools only from {quote(term)}. For every term, write "
                f"{quote(f'{term},{removal}')}; for that one alone, "
                f"start the range with {quote(term + removal)}"
            )
        return ". ".join(filter(None, doubts))


def _as_store(combos: Iterable[int] | Pattern, like: Draft) -> ComboStore:
    draft = Draft(like.hand_size)
    draft.put(combos)
    return draft.to_store()
