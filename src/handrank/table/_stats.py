"""Each player's statistics for one hand."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._actions import parse_action
from ._engine import fresh_play, perform
from ._money import Money
from ._play import BETTING
from ._pots import rake_by_player
from ._watcher import Watcher

if TYPE_CHECKING:
    from ._hand import Hand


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


def player_stats(hand: Hand) -> tuple[PlayerStats, ...]:
    play = fresh_play(hand)
    if len(play.live) < 2:
        return ()
    watcher = Watcher(play)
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
    rakes = rake_by_player(done.rake or 0 if hand.is_complete() else 0, won, play.setup.chips)
    contenders = [seat for seat in play.setup.order if seat not in play.folded]
    showdown = contenders if hand.is_complete() and len(contenders) > 1 else []
    return tuple(
        PlayerStats(
            venue=hand.venue,
            table=hand.table,
            hand=hand.hand,
            variant=hand.variant,
            player=play.setup.labels[seat],
            player_id=hand.player_id(seat),
            position=watcher.positions[seat],
            stack=hand.starting_stacks[seat],
            invested=invested[seat],
            won=won[seat],
            rake=rakes[seat],
            net=won[seat] - invested[seat],
            bets=tuple(watcher.by_street[seat, "bets"]),
            raises=tuple(watcher.by_street[seat, "raises"]),
            calls=tuple(watcher.by_street[seat, "calls"]),
            folds=tuple(watcher.by_street[seat, "folds"]),
            saw_flop=int(seat in saw_flop),
            went_to_showdown=int(seat in showdown),
            won_at_showdown=int(seat in showdown and won[seat] > 0),
            **watcher.counts[seat],
        )
        for seat in sorted(play.setup.order)
    )
