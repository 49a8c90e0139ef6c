"""Counts what each player does, and had the chance to do."""

from collections import defaultdict

from handrank.table import Event
from handrank.table._interface import Lineup

_STEALING_POSITIONS = ("CO", "BTN", "SB")


_FIELDS_BY_KIND = {"bet": "bets", "raise": "raises", "call": "calls", "fold": "folds"}


class DecisionCounter:
    """Follows a hand's events, and counts each player's decisions and chances."""

    def __init__(self, lineup: Lineup) -> None:
        self.positions = lineup.positions()
        self._streets = [street.name for street in lineup.variant.streets]
        # By player, and then by the name of a field of PlayerStats.
        self.counts: dict[int, dict[str, int]] = {seat: defaultdict(int) for seat in lineup.order}
        self.by_street = {
            seat: {name: [0] * len(self._streets) for name in _FIELDS_BY_KIND.values()}
            for seat in lineup.order
        }
        self.folded_on: dict[int, str] = {}
        self._all_in: set[int] = set()
        self._street = self._callers = 0
        self._raisers: list[int] = []
        self._earlier_aggressor: int | None = None
        self._checked: set[int] = set()
        self._facing_cbet = False

    def follow(self, event: Event) -> None:
        if (seat := event.player) is None:
            return
        if event.to_call is not None:
            self._count_decision(seat, event)
        if event.kind == "fold":
            self.folded_on[seat] = event.street
        elif event.all_in:
            self._all_in.add(seat)

    def _count_decision(self, seat: int, event: Event) -> None:
        if event.street != self._streets[self._street]:
            self._begin_street(self._streets.index(event.street))
        raised, folded = event.kind in ("bet", "raise"), event.kind == "fold"
        if self._street == 0:
            self._count_first_round(seat, event.could_raise, raised, folded, bool(event.to_call))
        else:
            self._count_later_round(seat, event.could_raise, raised, folded)
        if field := _FIELDS_BY_KIND.get(event.kind):
            self.by_street[seat][field][self._street] += 1
        if raised:
            self._raisers.append(seat)
            self._callers = 0
        self._callers += event.kind == "call"

    def _begin_street(self, street: int) -> None:
        last = self._raisers[-1] if self._raisers and street == self._street + 1 else None
        self._street, self._earlier_aggressor = street, last
        self._raisers, self._checked, self._facing_cbet = [], set(), False

    def _is_still_to_act(self, seat: int | None) -> bool:
        """Whether a player has a turn to come, in a round with no bet so far."""
        return seat is not None and not any(
            seat in done for done in (self._checked, self._all_in, self.folded_on)
        )

    def _note(self, seat: int, name: str, had_chance: object, took_it: object) -> None:
        """Count a chance, and whether it was taken. Before the flop each counts once a hand."""
        if had_chance:
            counts, chances = self.counts[seat], f"{name}_chances"
            counts[chances] = counts[chances] + 1 if self._street else 1
            if took_it:
                counts[name] = counts[name] + 1 if self._street else 1

    def _count_first_round(
        self, seat: int, can_raise: bool, raised: bool, folded: bool, must_pay: bool
    ) -> None:
        called, raises = must_pay and not raised and not folded, len(self._raisers)
        first_in = not raises and not self._callers
        already_in = self.counts[seat]["vpip"]
        self._note(seat, "vpip", True, raised or called)
        self._note(seat, "pfr", can_raise, raised)
        self._note(seat, "limp", not raises and must_pay, called)
        self._note(
            seat,
            "steal",
            first_in and can_raise and self.positions[seat] in _STEALING_POSITIONS,
            raised,
        )
        self._note(seat, "three_bet", raises == 1 and can_raise, raised)
        self._note(
            seat, "squeeze", raises == 1 and self._callers and can_raise and not already_in, raised
        )
        self._note(seat, "four_bet", raises == 2 and can_raise, raised)
        self._note(seat, "fold_to_three_bet", raises == 2 and self._raisers[0] == seat, folded)

    def _count_later_round(self, seat: int, can_raise: bool, raised: bool, folded: bool) -> None:
        aggressor = self._earlier_aggressor
        if not self._raisers:
            continuing = self._street == 1 and seat == aggressor
            self._note(seat, "cbet", continuing and can_raise, raised)
            before_aggressor = seat != aggressor and self._is_still_to_act(aggressor)
            self._note(seat, "donk_bet", before_aggressor and can_raise, raised)
            self._facing_cbet = continuing and raised
            if not raised:
                self._checked.add(seat)
            return
        self._note(seat, "fold_to_cbet", self._facing_cbet and len(self._raisers) == 1, folded)
        self._note(seat, "check_raise", seat in self._checked and can_raise, raised)
        self._checked.discard(seat)
