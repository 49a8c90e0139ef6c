"""Each player's totals over many hands."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import repeat
from math import fsum
from typing import Any, cast, final

from handrank._support import public
from handrank.table._interface import RATES, Money, exact_arithmetic

from .groups import Scope, group_order
from .results import COUNTS, Result
from .summary import HandSummary
from .tallies import Sums, add_results, plain_results, recalled_results

_RATES_AND_CHANCES = [(name, f"{name}_chances") for name in RATES]
_MAX_POINTS = 2000
# A unit, a player and a group.
_Key = tuple[str, str, str | None]


@public("handrank.formats")
@dataclass(frozen=True)
class PlayerTotals:
    """One player's results and style, over all their hands in one kind of money.

    A rate such as ``vpip`` is a fraction of its chances, or ``None`` if there were none. In stud
    and draw games, the flop means the second round.
    """

    player: str
    """The player's name."""
    unit: str
    """The kind of money: a currency, ``"tournament chips"`` or ``"chips"``."""
    hands: int
    """The number of hands in which the player was dealt in."""
    net: Decimal
    """The player's profit or loss."""
    bb_per_100: float
    """The profit in big blinds for each 100 hands."""
    adjusted_net: Decimal
    """The profit with each all-in counted at its equity, and not as the cards fell."""
    adjusted_bb_per_100: float
    """The adjusted profit in big blinds for each 100 hands."""
    all_ins: int
    """The number of all-ins that were counted at their equity."""
    rake: Decimal
    """The player's part of the rake, in proportion to what they won."""
    vpip: float | None
    """How often the player put chips in by choice in the first round."""
    vpip_chances: int
    """The player's chances to act in the first round."""
    pfr: float | None
    """How often the player raised in the first round."""
    pfr_chances: int
    """The player's chances to act in the first round."""
    three_bet: float | None
    """How often the player reraised the first round's first raise."""
    three_bet_chances: int
    """The player's chances to act when facing one raise in the first round."""
    fold_to_three_bet: float | None
    """How often the player folded to a three-bet after making the first raise."""
    fold_to_three_bet_chances: int
    """The player's chances to answer a three-bet after making the first raise."""
    four_bet: float | None
    """How often the player reraised the first round's second raise."""
    four_bet_chances: int
    """The player's chances to act when facing two raises in the first round."""
    limp: float | None
    """How often the player called in the first round before any raise."""
    limp_chances: int
    """The player's chances to call in the first round before any raise."""
    steal: float | None
    """How often the player raised first in from the cutoff, button or small blind."""
    steal_chances: int
    """The player's chances to be first in from the cutoff, button or small blind."""
    squeeze: float | None
    """How often the player reraised a raiser and a caller, when not yet in the pot."""
    squeeze_chances: int
    """The player's chances to enter the pot against one raise and a caller."""
    cbet: float | None
    """How often the player bet the flop as the first round's last raiser."""
    cbet_chances: int
    """The player's chances to bet the flop first, as the first round's last raiser."""
    fold_to_cbet: float | None
    """How often the player folded to a continuation bet."""
    fold_to_cbet_chances: int
    """The player's chances to answer a continuation bet that nobody had raised."""
    donk_bet: float | None
    """How often the player bet into the previous round's aggressor."""
    donk_bet_chances: int
    """The player's chances to bet ahead of the previous round's aggressor."""
    check_raise: float | None
    """How often the player raised after checking in the same round."""
    check_raise_chances: int
    """The player's chances to answer a bet after checking."""
    aggression: float | None
    """Bets and raises for each call, after the first round."""
    saw_flop: float
    """The fraction of hands in which the player saw the flop."""
    went_to_showdown: float | None
    """The number of showdowns that the player reached, as a fraction of the flops seen."""
    won_at_showdown: float | None
    """The fraction of the player's showdowns at which they won any chips."""

    # Not a field, so that it adds no column to a table of plain totals.
    group = cast("str | None", None)
    """Always ``None``. ``GroupTotals`` has the name of a group here."""


@public("handrank.formats")
@final
@dataclass(frozen=True)
class GroupTotals(PlayerTotals):
    """A ``PlayerTotals`` over only the hands of one group, as ``stats`` gives with ``by``."""

    group: str = ""
    """The group's name, such as ``"BTN"`` or ``"2024-05"``; empty for hands that do not say."""


class Account(Sums):
    """The running sums behind one ``PlayerTotals``, and the curve of their winnings."""

    def __init__(self, player: str, unit: str, group: str | None, keep_curve: bool) -> None:
        self.player, self.unit, self.group = player, unit, group
        self._points = [self._point()] if keep_curve else []
        self._stride = 1

    @property
    def net(self) -> Money:
        return sum([net for net, _ in self.by_blind.values()])

    @property
    def adjusted(self) -> Money:
        return sum([adjusted for _, adjusted in self.by_blind.values()])

    def extend_curve(self) -> None:
        """Call this after each hand that is added."""
        if self.hands % self._stride == 0:
            self._points.append(self._point())
            if len(self._points) > _MAX_POINTS:  # More than a picture can show.
                self._points, self._stride = self._points[::2], self._stride * 2

    def saved(self) -> tuple[object, ...]:
        return self.saved_sums(), self._points, self._stride

    def merge(self, saved: Any) -> None:
        """Add another account's sums. Curves cannot be joined, so its curve replaces this one."""
        sums, points, self._stride = saved
        self.add_sums(sums)
        self._points = list(map(tuple, points))

    def _point(self) -> tuple[int, float, float]:
        return self.hands, float(self.net), float(self.adjusted)

    @exact_arithmetic
    def curve(self) -> list[tuple[int, float, float]]:
        """Hands played, net and adjusted net, from the start to now."""
        return [*self._points, self._point()]

    def _per_100(self, which: int) -> float:
        blinds = fsum([sums[which] / blind for blind, sums in self.by_blind.items()])
        return round(100 * blinds / self.hands, 4)

    @exact_arithmetic
    def totals(self) -> PlayerTotals:
        count = dict(zip(COUNTS, self.counts, strict=True))
        rates: dict[str, Any] = {}
        for name, chances in _RATES_AND_CHANCES:
            rates[name], rates[chances] = _ratio(count[name], count[chances]), count[chances]
        if self.group is not None:
            rates["group"] = self.group
        return (PlayerTotals if self.group is None else GroupTotals)(
            player=self.player,
            unit=self.unit,
            hands=self.hands,
            net=Decimal(self.net),
            bb_per_100=self._per_100(0),
            adjusted_net=Decimal(self.adjusted),
            adjusted_bb_per_100=self._per_100(1),
            all_ins=count["all_ins"],
            rake=Decimal(self.rake),
            **rates,
            aggression=_ratio(count["postflop_bets"], count["postflop_calls"]),
            saw_flop=count["saw_flop"] / self.hands,
            went_to_showdown=_ratio(count["went_to_showdown"], count["saw_flop"]),
            won_at_showdown=_ratio(count["won_at_showdown"], count["went_to_showdown"]),
        )


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


class Ledger:
    """An account for each player of a scope, in each unit and group."""

    def __init__(self, scope: Scope, *, keep_curves: bool = False) -> None:
        self.accounts: dict[_Key, Account] = {}
        self.scope, self.keeps_curves = scope, keep_curves
        self.players = None if scope.players is None else set(scope.players)

    def saved(self) -> list[object]:
        """The accounts as plain values, for a worker to send or the database's ``Memory``."""
        return [(key, account.saved()) for key, account in self.accounts.items()]

    @exact_arithmetic
    def merge(self, saved: Any) -> None:
        for (unit, player, group), sums in saved:
            key = unit, player, group
            (self.accounts.get(key) or self.opened(key)).merge(sums)

    def add_hand(self, hand: HandSummary) -> bytes:
        """Add a hand's results, and return them as an entry that another ledger can add.

        With ``by``, its summary must be labelled.
        """
        results, by = hand.results, self.scope.by
        if not results:
            return b""
        groups = hand.labels.groups(by, results) if by and hand.labels else None
        self.add(zip(results, groups or repeat(None), strict=False))
        return pickle.dumps((plain_results(results), groups))

    def add_entries(self, entries: Iterable[bytes]) -> None:
        for rows, groups in map(pickle.loads, entries):
            self.add(zip(recalled_results(Result, rows), groups or repeat(None), strict=False))

    @exact_arithmetic
    def add(self, results: Iterable[tuple[Result, str | None]]) -> None:
        """Add results that each come with their group."""
        add_results(self, results)

    def opened(self, key: _Key) -> Account:
        unit, player, group = key
        self.accounts[key] = account = Account(player, unit, group, self.keeps_curves)
        return account

    @exact_arithmetic
    def by_unit(self, least_hands: int = 1) -> dict[str, list[Account]]:
        """The accounts in each unit: players with most hands first, then the biggest winners.

        A player's groups stay together, in their usual order.
        """
        players: dict[tuple[str, str], list[Account]] = {}
        for account in self.accounts.values():
            players.setdefault((account.unit, account.player), []).append(account)
        units: dict[str, list[Account]] = {}
        for own in sorted(players.values(), key=_standing):
            for account in sorted(own, key=lambda a: group_order(self.scope.by, a.group or "")):
                if account.hands >= least_hands:
                    units.setdefault(account.unit, []).append(account)
        return units


def _standing(own: list[Account]) -> tuple[int, Money, str]:
    return -sum(a.hands for a in own), -sum(a.net for a in own), own[0].player
