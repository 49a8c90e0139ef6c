"""Each player's statistics for one hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._actions import Action, parse_action
from ._betting import to_call, why_not_raise
from ._engine import fresh_play, perform
from ._money import Money, smallest_chip
from ._play import BETTING, Play

if TYPE_CHECKING:
    from ._hand import Hand

_STEALING_POSITIONS = ("CO", "BTN", "SB")


@dataclass(frozen=True)
class PlayerStats:
    """One row. Each count from ``vpip`` to ``check_raise`` has its number of chances beside it."""

    venue: str | None
    table: int | str | None
    hand: int | str | None
    variant: str
    player: str
    player_id: int | str | None
    position: str
    stack: Money
    invested: Money
    won: Money
    """After rake."""
    rake: Money
    """The player's part, in proportion to what they won."""
    net: Money
    bets: tuple[int, ...]
    """Like the next three, one count for each street."""
    raises: tuple[int, ...]
    calls: tuple[int, ...]
    folds: tuple[int, ...]
    saw_flop: int
    went_to_showdown: int
    won_at_showdown: int
    vpip: int = 0
    vpip_chances: int = 0
    pfr: int = 0
    pfr_chances: int = 0
    limp: int = 0
    limp_chances: int = 0
    three_bet: int = 0
    three_bet_chances: int = 0
    four_bet: int = 0
    four_bet_chances: int = 0
    fold_to_three_bet: int = 0
    fold_to_three_bet_chances: int = 0
    squeeze: int = 0
    squeeze_chances: int = 0
    steal: int = 0
    steal_chances: int = 0
    cbet: int = 0
    cbet_chances: int = 0
    fold_to_cbet: int = 0
    fold_to_cbet_chances: int = 0
    donk_bet: int = 0
    donk_bet_chances: int = 0
    check_raise: int = 0
    check_raise_chances: int = 0


def _positions(play: Play) -> dict[int, str]:
    setup = play.setup
    if setup.variant.is_stud:
        return dict.fromkeys(setup.order, "")
    blinds = [seat for seat in setup.blinds[:2] if seat != setup.order[-1] or len(setup.order) == 2]
    named = dict(zip(reversed(blinds), ("BB", "SB"), strict=False)) | {setup.order[-1]: "BTN"}
    rest = [seat for seat in setup.order if seat not in named]
    late = ("LJ", "HJ", "CO")[max(0, 4 - len(rest)) :] if len(rest) > 1 else ("CO",)
    early = ["UTG", *(f"UTG+{n}" for n in range(1, len(rest)))][: len(rest) - len(late)]
    return named | dict(zip(rest, (*early, *late), strict=False))


class _Watcher:
    """Sees each betting decision just before it is made."""

    def __init__(self, play: Play) -> None:
        self.positions = _positions(play)
        self.counts: dict[int, Counter[str]] = {seat: Counter() for seat in play.live}
        self.by_street: Counter[tuple[int, str, int]] = Counter()
        self.street = self.callers = 0
        self.raisers: list[int] = []
        self.earlier_aggressor: int | None = None
        self.checked: set[int] = set()
        self.facing_cbet = False

    def note(self, seat: int, name: str, had_chance: object, took_it: object) -> None:
        """Before the flop a statistic counts once a hand."""
        counts = self.counts[seat]
        if had_chance:
            again = self.street > 0
            counts[f"{name}_chances"] = 1 + again * counts[f"{name}_chances"]
            counts[name] = (
                counts[name] + bool(took_it) if again else max(counts[name], bool(took_it))
            )

    def totals(self, seat: int) -> dict[str, Any]:
        return {name: int(count) for name, count in self.counts[seat].items()}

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
        self.by_street[seat, kind, self.street] += bool(raised or called or folded)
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


def rake_by_player(rake: Money, won: Sequence[Money]) -> list[Money]:
    total = sum(won)
    chip = smallest_chip(rake + total)
    parts: list[Money] = [int(rake * own // (total * chip)) * chip if own else 0 for own in won]
    parts[won.index(max(won))] += rake - sum(parts)
    return parts


def player_stats(hand: Hand) -> tuple[PlayerStats, ...]:
    play = fresh_play(hand)
    if len(play.live) < 2:
        return ()
    watcher = _Watcher(play)
    saw_flop: tuple[int, ...] = ()
    for action in map(parse_action, hand.actions):
        if (
            play.phase == BETTING
            and action.verb in ("cc", "cbr", "f")
            and action.seat in play.pending
        ):
            watcher.watch(play, action)
        perform(play, action)
        if not saw_flop and play.street_index > 0:
            saw_flop = play.live

    done = hand.finish() if hand.is_complete() else hand
    won, invested = done.winnings or play.winnings, hand.state.invested
    rakes = rake_by_player(done.rake or 0 if hand.is_complete() else 0, won)
    contenders = [seat for seat in play.setup.order if seat not in play.folded]
    showdown = contenders if hand.is_complete() and len(contenders) > 1 else []
    streets = range(len(play.setup.variant.streets))
    return tuple(
        PlayerStats(
            *(
                hand.venue,
                hand.table,
                hand.hand,
                hand.variant,
                hand.players[seat] or f"p{seat + 1}",
            ),
            *(hand.player_id(seat), watcher.positions[seat], hand.starting_stacks[seat]),
            *(invested[seat], won[seat], rakes[seat], won[seat] - invested[seat]),
            bets=tuple([watcher.by_street[seat, "bets", street] for street in streets]),
            raises=tuple([watcher.by_street[seat, "raises", street] for street in streets]),
            calls=tuple([watcher.by_street[seat, "calls", street] for street in streets]),
            folds=tuple([watcher.by_street[seat, "folds", street] for street in streets]),
            saw_flop=int(seat in saw_flop),
            went_to_showdown=int(seat in showdown),
            won_at_showdown=int(seat in showdown and won[seat] > 0),
            **watcher.totals(seat),
        )
        for seat in sorted(play.setup.order)
    )
