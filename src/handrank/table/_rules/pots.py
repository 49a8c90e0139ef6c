"""Main and side pots, the rake, and who is paid what."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from handrank._core import NO_LOW
from handrank._core.evaluate import evaluate
from handrank._errors import CardCountError
from handrank._support import public

from .actions import UNKNOWN
from .chips import Chips
from .money import Money, round_down
from .play import Play


@public("handrank.table")
class Pot(NamedTuple):
    """A main or side pot."""

    amount: Money
    """The chips in the pot, before rake."""
    players: tuple[int, ...]
    """The indexes of those who can win it."""


def pots_of(play: Play) -> list[Pot]:
    """The main pot and then the side pots. Bets of the round in progress are not yet in any."""
    matched = play.matched
    all_in = [
        s for s in play.setup.order if not (play.stacks[s] or play.bets[s] or s in play.folded)
    ]
    found: list[Pot] = []
    floor: Money = 0
    extra = sum(play.dead)
    for level in sorted({*(matched[seat] for seat in all_in), max(matched, default=0)}):
        amount = extra + sum([min(m, level) - floor for m in matched if m > floor])
        players = tuple([s for s in play.live if s not in all_in or matched[s] >= level])
        if not players:  # All who could win it gave up; it was the last one's by then.
            players = tuple([s for s in play.gave_up if matched[s] > floor][-1:])
        if found and found[-1].players == players:
            amount += found.pop().amount
        if amount:
            found.append(Pot(amount, players))
        floor, extra = level, 0
    return found


def hand_rank(play: Play, cards: tuple[int, ...], board: tuple[int, ...], low: bool) -> int:
    """The rank of the known cards. Too few to rank lose to any hand."""
    known, shared = ([card for card in some if card != UNKNOWN] for some in (cards, board))
    try:
        return evaluate(known, shared, game=play.setup.variant.game.name, low=low)
    except CardCountError:
        return NO_LOW


def _rake(play: Play, total: Money, chips: Chips) -> Money:
    setup = play.setup
    if setup.rake is not None:
        return min(setup.rake, total)
    if not setup.rake_percentage or (setup.variant.has_board and not play.boards[0]):
        return 0
    rake = round_down(total * setup.rake_percentage, chips.step_for(total))
    return rake if setup.rake_cap is None else min(rake, setup.rake_cap)


def _raked(to_pay: list[Pot], rake: Money, chips: Chips) -> list[Money]:
    """Each pot less its part of the rake. Rounding falls on the earliest."""
    amounts: list[Money] = [pot.amount if chips.pay_step else Decimal(pot.amount) for pot in to_pay]
    total, left = sum(amounts), rake
    if rake and len(amounts) > 1:
        chip = chips.step_for(total + rake)
        parts = [int(amount * rake // (total * chip)) * chip for amount in amounts]
        amounts = [amount - part for amount, part in zip(amounts, parts, strict=True)]
        left -= sum(parts)
    for index, amount in enumerate(amounts):
        amounts[index] -= min(left, amount)
        left -= min(left, amount)
    return amounts


def rake_by_player(rake: Money, won: Sequence[Money], chips: Chips) -> list[Money]:
    """Share the rake among the winners, in proportion to what they won."""
    if not rake:
        return [0] * len(won)
    total = sum(won)
    chip = min(chips.fitting([rake, *won]).step_for(rake + total), 1)
    parts: list[Money] = [int(rake * own // (total * chip)) * chip if own else 0 for own in won]
    parts[won.index(max(won))] += rake - sum(parts)
    return parts


def settle(play: Play) -> None:
    """Divide each pot between boards, then halves, then winners."""
    to_pay = pots_of(play)
    chips = play.setup.chips.fitting((*play.matched, *play.dead))
    play.rake = _rake(play, play.pot, chips)
    chips = chips.fitting([play.rake])
    divide = chips.divide
    halves = (False, True) if play.setup.variant.game.low_ranking else (False,)
    ranks = {
        (board, low): {seat: hand_rank(play, play.shown[seat], board, low) for seat in play.live}
        for board in (play.boards if len(play.live) > 1 else ())
        for low in halves
    }
    winnings: list[Money] = [0] * len(play.winnings)
    for pot, amount in zip(to_pay, _raked(to_pay, play.rake, chips), strict=True):
        if len(pot.players) == 1:
            winnings[pot.players[0]] += amount
            continue
        for board, of_board in zip(play.boards, divide(amount, len(play.boards)), strict=True):
            groups = []
            for low in halves:
                rank = ranks[board, low]
                best = min([rank[seat] for seat in pot.players])
                if not (low and best == NO_LOW):
                    groups.append([seat for seat in pot.players if rank[seat] == best])
            for winners, of_half in zip(groups, divide(of_board, len(groups)), strict=True):
                for seat, share in zip(winners, divide(of_half, len(winners)), strict=True):
                    winnings[seat] += share
    # A pot that the rake has emptied must not turn a stack of whole chips into a decimal.
    play.winnings = tuple([won or 0 for won in winnings])
