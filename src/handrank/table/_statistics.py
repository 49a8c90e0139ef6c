"""Each player's statistics for one hand."""

from dataclasses import replace

from ._decisions import DecisionCounter
from ._lineup import Lineup, lineup_of, paid_by_the_rules, rake_by_player
from ._player_stats import PlayerStats
from ._record import Record, room_rake
from ._rules import Money

# Each has a count of chances beside it. The order is that of ``DecisionCounter.rates``.
RATES = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "four_bet", "limp", "steal", "squeeze"),
    *("cbet", "fold_to_cbet", "donk_bet", "check_raise"),
)
RATE_COUNTS = tuple(name + ending for name in RATES for ending in ("", "_chances"))
_STEALING_POSITIONS = ("CO", "BTN", "SB")


class Decisions:
    """What the players of a hand chose to do, and how far each went."""

    def __init__(self, hand: Record, lineup: Lineup) -> None:
        self.positions = lineup.positions()
        stealing = [seat for seat, name in self.positions.items() if name in _STEALING_POSITIONS]
        self.counter = counter = DecisionCounter(hand, stealing)
        streets = lineup.variant.streets
        contenders = [seat for seat in lineup.order if not counter.has_folded(seat)]
        self.showdown = contenders if len(contenders) > 1 and hand.is_complete() else []
        self.flop_came = hand.state.street != streets[0].name

    def progress(self, seat: int, won: Money) -> tuple[int, ...]:
        """Whether a player saw the flop, went to the showdown, and won there."""
        counts = self.counter.counts(seat, self.flop_came, seat in self.showdown, won > 0, False)
        return counts[len(RATE_COUNTS) :][:3]


def player_stats(hand: Record) -> tuple[PlayerStats, ...]:
    """One row for each player who was dealt in, in the order of ``hand.players``."""
    if not hand.is_playable():
        return ()
    lineup, complete = lineup_of(hand), hand.is_complete()
    decisions, streets = Decisions(hand, lineup), len(lineup.variant.streets)
    hand = hand.finish() if complete else hand
    won, invested = hand.winnings or (0,) * len(hand.players), hand.state.invested
    rakes = rakes_paid(hand) if complete else [0] * len(won)
    rows = []
    for seat in sorted(lineup.order):
        bets, raises, calls, folds = decisions.counter.by_street(seat)
        saw_flop, went_to_showdown, won_at_showdown = decisions.progress(seat, won[seat])
        rows.append(
            PlayerStats(
                venue=hand.venue,
                table=hand.table,
                hand=hand.hand,
                variant=hand.variant,
                player=lineup.names[seat],
                player_id=hand.player_id(seat),
                position=decisions.positions[seat],
                stack=hand.starting_stacks[seat],
                invested=invested[seat],
                won=won[seat],
                rake=rakes[seat],
                net=won[seat] - invested[seat],
                bets=bets[:streets],
                raises=raises[:streets],
                calls=calls[:streets],
                folds=folds[:streets],
                saw_flop=saw_flop,
                went_to_showdown=went_to_showdown,
                won_at_showdown=won_at_showdown,
                **dict(zip(RATE_COUNTS, decisions.counter.rates(seat), strict=True)),
            )
        )
    return tuple(rows)


def cash_outs(hand: Record) -> dict[int, Money]:
    """What the room paid those who sold their all-in, by index. ``winnings`` includes it."""
    if not hand.extras:
        return {}
    return {seat: amount for seat, amount in enumerate(hand.cash_outs) if amount is not None}


def rakes_paid(hand: Record) -> list[Money]:
    """Each player's part of a finished hand's rake. A cash-out changes nobody's part."""
    if cash_outs(hand):
        return rake_by_player(hand, room_rake(hand), paid_by_the_rules(hand))
    return rake_by_player(hand, hand.rake or 0, hand.winnings or ())


def stats_without_cash_outs(hand: Record) -> dict[int, PlayerStats]:
    """The hand's statistics by player index, with only the pot in the money."""
    lineup = lineup_of(hand)
    rows = dict(zip(sorted(lineup.order), player_stats(hand), strict=False))
    if not (included := cash_outs(hand)):
        return rows
    for seat, row in rows.items():
        paid = included.get(seat, 0)
        rows[seat] = replace(row, won=row.won - paid, net=row.net - paid)
    return rows
