"""Notices Omaha text that ProPokerTools, where many such ranges come from, reads another way."""

from handrank._errors import quote

from .combos import Weights


class Doubts:
    """Follows the terms of one range as they are read. It keeps the first doubt of each kind."""

    def __init__(self) -> None:
        self._about_weight = ""
        self._last_term = ""
        self._only_in_last_term: set[int] = set()
        # Each combo that ProPokerTools would have kept, with the term and the removal that met.
        self._lost: dict[int, tuple[str, str]] = {}

    def percent_weight(self, hand: str, percent: str, weight: float) -> None:
        if weight < 1 and not self._about_weight:
            self._about_weight = (
                f"{quote(f'{hand}:{percent}%')} is read as a weight, but in ProPokerTools it means "
                f"those hands that are among the best {percent}%. "
                f"For a weight, write {quote(f'{hand}:{weight!r}')}"
            )

    def term_before_removal(self, term: str, combos: Weights, earlier: Weights) -> None:
        self._last_term = term
        self._only_in_last_term = {combo for combo in combos if not earlier.get(combo)}

    def joined_removal(self, removal: str, combos: Weights, earlier: Weights) -> None:
        """A removal with no comma before it."""
        cause = self._last_term, removal
        for combo in combos:
            if earlier.get(combo) and combo not in self._only_in_last_term:
                self._lost.setdefault(combo, cause)

    def plain_removal(self, combos: Weights) -> None:
        """These combos go under either reading."""
        if self._lost:
            for combo in combos:
                self._lost.pop(combo, None)

    def message(self, weights: Weights) -> str:
        """What to say of the finished range; empty if both readings give the same."""
        doubts = [self._about_weight]
        for combo, (term, removal) in self._lost.items():
            if combo not in weights:
                doubts.append(
                    f"{quote(removal)} removes hands from every term before it, but in "
                    f"ProPokerTools only from {quote(term)}. For every term, write "
                    f"{quote(f'{term},{removal}')}; for that one alone, "
                    f"start the range with {quote(term + removal)}"
                )
                break
        return ". ".join(filter(None, doubts))
