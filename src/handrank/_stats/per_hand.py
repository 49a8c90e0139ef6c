"""Each player's statistics for one hand."""

from dataclasses import replace

from handrank.table import Hand, PlayerStats
from handrank.table._interface import (
    Money,
    lineup_of,
    paid_by_the_rules,
    play_events,
    rake_by_player,
    room_rake,
)

from .decisions import DecisionCounter


def player_stats(hand: Hand) -> tuple[PlayerStats, ...]:
    """One row for each player who was dealt in, in the order of ``hand.players``."""
    if not hand.is_playable():
        return ()
    lineup, state, complete = lineup_of(hand), hand.state, hand.is_complete()
    counter = DecisionCounter(lineup)
    for event in play_events(hand, betting_only=True):
        counter.follow(event)
    hand = hand.finish() if complete else hand
    won, invested = hand.winnings or (0,) * len(hand.players), state.invested
    rakes = rake_by_player(hand.rake or 0 if complete else 0, won, lineup.chips)
    first_street = lineup.variant.streets[0].name
    contenders = [seat for seat in lineup.order if seat not in counter.folded_on]
    showdown = contenders if complete and len(contenders) > 1 else []
    return tuple(
        PlayerStats(
            venue=hand.venue,
            table=hand.table,
            hand=hand.hand,
            variant=hand.variant,
            player=lineup.names[seat],
            player_id=hand.player_id(seat),
            position=counter.positions[seat],
            stack=hand.starting_stacks[seat],
            invested=invested[seat],
            won=won[seat],
            rake=rakes[seat],
            net=won[seat] - invested[seat],
            bets=tuple(counter.by_street[seat]["bets"]),
            raises=tuple(counter.by_street[seat]["raises"]),
            calls=tuple(counter.by_street[seat]["calls"]),
            folds=tuple(counter.by_street[seat]["folds"]),
            saw_flop=int(first_street not in (state.street, counter.folded_on.get(seat))),
            went_to_showdown=int(seat in showdown),
            won_at_showdown=int(seat in showdown and won[seat] > 0),
            **counter.counts[seat],
        )
        for seat in sorted(lineup.order)
    )


def cash_outs(hand: Hand) -> dict[int, Money]:
    """What the room paid those who sold their all-in, by index. ``winnings`` includes it."""
    return {seat: amount for seat, amount in enumerate(hand.cash_outs) if amount is not None}


def stats_without_cash_outs(hand: Hand) -> dict[int, PlayerStats]:
    """The hand's statistics by player index, with only the pot in the money."""
    lineup = lineup_of(hand)
    rows = dict(zip(sorted(lineup.order), hand.stats(), strict=False))
    if not (included := cash_outs(hand)):
        return rows
    rakes = rake_by_player(room_rake(hand), paid_by_the_rules(hand), lineup.chips)
    for seat, row in rows.items():
        paid = included.get(seat, 0)
        rows[seat] = replace(row, won=row.won - paid, net=row.net - paid, rake=rakes[seat])
    return rows
