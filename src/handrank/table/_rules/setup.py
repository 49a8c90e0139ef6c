"""What stays the same all through a hand: its variant, stakes and seating."""

from collections.abc import Sequence
from typing import Protocol

from handrank._core.record import quick_setup

from .chips import WHOLE_CHIPS, chips_for
from .money import Money
from .positions import blind_seats, clockwise_after, inferred_button
from .variants import VARIANTS


class Table(Protocol):
    """The fields of a hand that the rules read. The seed is not among them."""

    @property
    def variant(self) -> str: ...
    @property
    def players(self) -> Sequence[str]: ...
    @property
    def starting_stacks(self) -> Sequence[Money]: ...
    @property
    def blinds_or_straddles(self) -> Sequence[Money]: ...
    @property
    def antes(self) -> Sequence[Money]: ...
    @property
    def dead_blinds(self) -> Sequence[Money]: ...
    @property
    def stakes(self) -> Sequence[Money]: ...
    @property
    def inactive(self) -> Sequence[int]: ...
    @property
    def button(self) -> int | None: ...
    @property
    def min_bet(self) -> Money | None: ...
    @property
    def small_bet(self) -> Money | None: ...
    @property
    def big_bet(self) -> Money | None: ...
    @property
    def bring_in(self) -> Money | None: ...
    @property
    def ante_trimming(self) -> bool: ...
    @property
    def betting_cap(self) -> Money | None: ...
    @property
    def chip(self) -> Money | None: ...
    @property
    def run_outs(self) -> int: ...
    @property
    def house_rules(self) -> Sequence[str]: ...
    @property
    def rake(self) -> Money | None: ...
    @property
    def rake_percentage(self) -> Money | None: ...
    @property
    def rake_cap(self) -> Money | None: ...


def distinct_labels(names: Sequence[str]) -> list[str]:
    """Each player's name. One who has none is p1, p2 and so on, or p2' if p2 is somebody's name."""
    labels = []
    for number, name in enumerate(names, start=1):
        label = name or f"p{number}"
        while not name and label in names:
            label += "'"
        labels.append(label)
    return labels


class Setup:
    """A table's fields in the form that the rules use, with the button and blinds worked out."""

    @quick_setup(VARIANTS, WHOLE_CHIPS, chips_for)
    def __init__(self, hand: Table) -> None:
        self.variant = VARIANTS[hand.variant]
        self.names, self.house_rules = hand.players, hand.house_rules
        self.labels = distinct_labels(hand.players)
        self.min_bet: Money = hand.min_bet or 0
        self.small_bet: Money = hand.small_bet or 0
        self.big_bet: Money = hand.big_bet or 0
        self.bring_in: Money = hand.bring_in or 0
        self.rake, self.rake_percentage, self.rake_cap = (
            hand.rake,
            hand.rake_percentage,
            hand.rake_cap,
        )
        self.run_outs, blinds = hand.run_outs, hand.blinds_or_straddles
        active = [seat for seat, inactive in enumerate(hand.inactive) if not inactive]
        self.button = inferred_button(active, blinds) if hand.button is None else hand.button
        self.order = clockwise_after(self.button, active)
        self.blinds = blind_seats(self.order, blinds)
        self.largest_blind = max([blinds[seat] for seat in self.blinds], default=0)
        last = [seat for seat in self.blinds if blinds[seat] == self.largest_blind]
        self.last_blind = last[-1] if last else self.button
        in_play = [self.min_bet, self.small_bet, self.big_bet, self.bring_in, *hand.stakes, *blinds]
        for seat in active:
            in_play += hand.starting_stacks[seat], hand.antes[seat]
        self.chips = chips_for(hand.chip, in_play)
        cap = hand.betting_cap
        # In a capped game, chips beyond the cap are out of play.
        self.out_of_play = tuple(
            [0 if cap is None else max(0, s - cap) for s in hand.starting_stacks]
        )

    def name(self, seat: int) -> str:
        """A player as error messages call them."""
        return f"p{seat + 1} ({self.names[seat]})" if self.names[seat] else f"p{seat + 1}"
