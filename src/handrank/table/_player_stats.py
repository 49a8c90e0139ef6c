"""The row that ``Hand.stats`` returns. The counting is in ``handrank._stats``."""

from dataclasses import dataclass

from handrank._support import public

from ._rules import Money


@public("handrank.table")
@dataclass(frozen=True)
class PlayerStats:
    """One player's money and decisions in one hand.

    Each count from ``vpip`` to ``check_raise`` has its number of chances beside it.
    """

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
