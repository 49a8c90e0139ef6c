"""Counts what each player does, and had the chance to do."""

from collections import defaultdict

from ._actions import Action
from ._betting import to_call, why_not_raise
from ._play import Play
from ._positions import position_names

_STEALING_POSITIONS = ("CO", "BTN", "SB")


class Watcher:
    """Sees each betting decision just before it is made."""

    def __init__(self, play: Play) -> None:
        setup = play.setup
        self.positions = (
            dict.fromkeys(setup.order, "")
            if setup.variant.is_stud
            else position_names(setup.order, setup.blinds)
        )
        # By seat, then by the name of a field of PlayerStats.
        self.counts: dict[int, dict[str, int]] = {seat: defaultdict(int) for seat in play.live}
        self.by_street: defaultdict[tuple[int, str], list[int]] = defaultdict(
            lambda: [0] * len(setup.variant.streets)
        )
        self.street = self.callers = 0
        self.raisers: list[int] = []
        self.earlier_aggressor: int | None = None
        self.checked: set[int] = set()
        self.facing_cbet = False

    def note(self, seat: int, name: str, had_chance: object, took_it: object) -> None:
        """Before the flop a statistic counts once a hand."""
        if had_chance:
            counts, chances = self.counts[seat], f"{name}_chances"
            counts[chances] = counts[chances] + 1 if self.street else 1
            if took_it:
                counts[name] = counts[name] + 1 if self.street else 1

    def watch(self, play: Play, action: Action) -> None:
        seat, cost = action.seat, to_call(play, action.seat)
        if play.street_index != self.street:
            last = (
                self.raisers[-1] if self.raisers and play.street_index == self.street + 1 else None
            )
            self.street, self.earlier_aggressor = play.street_index, last
            self.raisers, self.checked, self.facing_cbet = [], set(), False
        raised, folded, called = (
            action.verb == "cbr",
            action.verb == "f",
            action.verb == "cc" and cost,
        )
        can_raise = raised or not why_not_raise(play, seat)
        if self.street == 0:
            self.watch_first_round(seat, can_raise, raised, folded, cost > 0)
        else:
            self.watch_later_round(play, seat, can_raise, raised, folded)
        kind = (
            ("raises" if play.current_bet else "bets") if raised else "calls" if called else "folds"
        )
        self.by_street[seat, kind][self.street] += bool(raised or called or folded)
        if raised:
            self.raisers.append(seat)
            self.callers = 0
        self.callers += bool(called)

    def watch_first_round(
        self, seat: int, can_raise: bool, raised: bool, folded: bool, must_pay: bool
    ) -> None:
        called, raises = must_pay and not raised and not folded, len(self.raisers)
        first_in = not raises and not self.callers
        already_in = self.counts[seat]["vpip"]
        self.note(seat, "vpip", True, raised or called)
        self.note(seat, "pfr", can_raise, raised)
        self.note(seat, "limp", not raises and must_pay, called)
        self.note(
            seat,
            "steal",
            first_in and can_raise and self.positions[seat] in _STEALING_POSITIONS,
            raised,
        )
        self.note(seat, "three_bet", raises == 1 and can_raise, raised)
        self.note(
            seat, "squeeze", raises == 1 and self.callers and can_raise and not already_in, raised
        )
        self.note(seat, "four_bet", raises == 2 and can_raise, raised)
        self.note(seat, "fold_to_three_bet", raises == 2 and self.raisers[0] == seat, folded)

    def watch_later_round(
        self, play: Play, seat: int, can_raise: bool, raised: bool, folded: bool
    ) -> None:
        aggressor = self.earlier_aggressor
        if not self.raisers:
            continuing = self.street == 1 and seat == aggressor
            self.note(seat, "cbet", continuing and can_raise, raised)
            self.note(seat, "donk_bet", aggressor in play.pending[1:] and can_raise, raised)
            self.facing_cbet = continuing and raised
            if not raised:
                self.checked.add(seat)
            return
        self.note(seat, "fold_to_cbet", self.facing_cbet and len(self.raisers) == 1, folded)
        self.note(seat, "check_raise", seat in self.checked and can_raise, raised)
        self.checked.discard(seat)
