"""The row that ``Hand.stats`` returns. The counting is in ``handrank._stats``."""

from dataclasses import dataclass

from handrank._support import public

from ._rules import Money


@public("handrank.table")
@dataclass(frozen=True)
class PlayerStats:
    """One player's money and decisions in one hand, as ``Hand.stats`` gives them.

    In stud and draw games, the flop means the second round.
    """

    venue: str | None
    """The hand's ``Hand.venue``."""
    table: int | str | None
    """The hand's ``Hand.table``."""
    hand: int | str | None
    """The hand's number or id."""
    variant: str
    """The code of the variant, such as ``"NT"``."""
    player: str
    """The player's name."""
    player_id: int | str | None
    """The venue's id for the player, if the hand has one."""
    position: str
    """The player's position, such as ``"BTN"``, ``"BB"`` or ``"UTG"``."""
    stack: Money
    """The player's starting stack."""
    invested: Money
    """What the player put in, less anything returned uncalled."""
    won: Money
    """What the player won, after rake."""
    rake: Money
    """The player's part of the rake, in proportion to what they won."""
    net: Money
    """The player's profit or loss."""
    bets: tuple[int, ...]
    """The number of the player's bets on each street."""
    raises: tuple[int, ...]
    """The number of the player's raises on each street."""
    calls: tuple[int, ...]
    """The number of the player's calls on each street."""
    folds: tuple[int, ...]
    """The number of the player's folds on each street."""
    saw_flop: int
    """1 if the player was still in the hand when the flop came, and otherwise 0."""
    went_to_showdown: int
    """1 if the player reached a showdown, and otherwise 0."""
    won_at_showdown: int
    """1 if the player won any chips at a showdown, and otherwise 0."""
    vpip: int = 0
    """How many times the player put chips in by choice in the first round."""
    vpip_chances: int = 0
    """The player's chances to act in the first round."""
    pfr: int = 0
    """How many times the player raised in the first round."""
    pfr_chances: int = 0
    """The player's chances to act in the first round."""
    limp: int = 0
    """How many times the player called in the first round before any raise."""
    limp_chances: int = 0
    """The player's chances to call in the first round before any raise."""
    three_bet: int = 0
    """How many times the player reraised the first round's first raise."""
    three_bet_chances: int = 0
    """The player's chances to act when facing one raise in the first round."""
    four_bet: int = 0
    """How many times the player reraised the first round's second raise."""
    four_bet_chances: int = 0
    """The player's chances to act when facing two raises in the first round."""
    fold_to_three_bet: int = 0
    """How many times the player folded to a three-bet after making the first raise."""
    fold_to_three_bet_chances: int = 0
    """The player's chances to answer a three-bet after making the first raise."""
    squeeze: int = 0
    """How many times the player reraised a raiser and a caller, when not yet in the pot."""
    squeeze_chances: int = 0
    """The player's chances to enter the pot against one raise and a caller."""
    steal: int = 0
    """How many times the player raised first in from the cutoff, button or small blind."""
    steal_chances: int = 0
    """The player's chances to be first in from the cutoff, button or small blind."""
    cbet: int = 0
    """How many times the player bet the flop as the first round's last raiser."""
    cbet_chances: int = 0
    """The player's chances to bet the flop first, as the first round's last raiser."""
    fold_to_cbet: int = 0
    """How many times the player folded to a continuation bet."""
    fold_to_cbet_chances: int = 0
    """The player's chances to answer a continuation bet that nobody had raised."""
    donk_bet: int = 0
    """How many times the player bet into the previous round's aggressor."""
    donk_bet_chances: int = 0
    """The player's chances to bet ahead of the previous round's aggressor."""
    check_raise: int = 0
    """How many times the player raised after checking in the same round."""
    check_raise_chances: int = 0
    """The player's chances to answer a bet after checking."""
