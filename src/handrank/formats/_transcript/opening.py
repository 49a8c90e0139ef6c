"""The fields of a hand before any card is dealt, from its transcript."""

from decimal import Decimal

from handrank.table._interface import (
    BLIND_COUNTS_AS_BET,
    CENT,
    FIXED_LIMIT,
    OPEN_PAIR_DOUBLE_BET,
    VARIANTS,
    Fields,
    Money,
    chips_for,
    inferred_button,
)

from .._errors import FormatError
from .transcript import Transcript

_DEAD_MONEY = {"the ante", "dead blind"}


def opening_fields(transcript: Transcript) -> Fields:
    fields = dict(transcript.header.fields)
    variant = VARIANTS[fields["variant"]]
    seated = sorted(transcript.seats.items(), key=lambda pair: pair[1].number)
    names = [name for name, _ in seated]
    seats = [seat.number for _, seat in seated]
    # "Sitting out" says nothing: in a tournament such a player is dealt in.
    taking_part = {
        entry.name for entry in (*transcript.posts, *transcript.entries) if entry.kind != "says"
    }
    active = [seat for seat, name in enumerate(names) if name in taking_part]
    if len(active) < 2:
        raise FormatError("fewer than two players take part", transcript.first_line)
    fields |= {
        "players": names,
        "starting_stacks": [seat.stack for _, seat in seated],
        "seats": seats,
        "seat_count": transcript.seat_count if (transcript.seat_count or 0) >= max(seats) else None,
        "table": transcript.table,
        "inactive": [0 if name in taking_part else 1 for name in names],
        "chip": CENT if fields.get("currency") else None,
    }
    fields |= _bet_sizes(transcript, variant.structure == FIXED_LIMIT, variant.is_stud)
    fields |= _forced_bets(transcript, names, fields.get("min_bet") or fields["small_bet"])
    if variant.structure == FIXED_LIMIT and not variant.is_stud:
        fields["house_rules"] = (BLIND_COUNTS_AS_BET,)
    elif variant.code == "F7S":
        fields["house_rules"] = (OPEN_PAIR_DOUBLE_BET,)
    if transcript.button_seat is not None:
        button = next(
            (s for s in reversed(active) if seats[s] <= transcript.button_seat), active[-1]
        )
        if button != inferred_button(active, fields["blinds_or_straddles"]):
            fields["button"] = button
    fields["run_outs"] = max(1, transcript.run_outs)
    return fields


def _half(amount: Money) -> Money:
    return chips_for(None, [amount]).half(amount)


def _bet_sizes(transcript: Transcript, limit: bool, stud: bool) -> Fields:
    _, lower, upper = transcript.header
    if not limit:
        return {"min_bet": upper}
    if (
        next((post.amount for post in transcript.posts if post.kind == "big blind"), None)
        == upper
        != lower
    ):
        lower, upper = upper, 2 * upper  # This header gives the blinds, not the bets.
    sizes = {"small_bet": lower, "big_bet": upper}
    if stud:
        sizes["bring_in"] = _bring_in(transcript, lower) or _half(lower) or Decimal(lower) / 2
    return sizes


def _bring_in(transcript: Transcript, small_bet: Money) -> Money:
    """What was brought in, or what others called if they owed more than a short stack posted."""
    amount: Money = 0
    for entry in transcript.entries:
        if entry.kind == "brings" or (
            amount and entry.kind == "calls" and entry.amount < small_bet
        ):
            amount = max(amount, entry.amount)
        elif amount and entry.kind in ("bets", "raises", "marker"):
            break
    return amount


def _in_full(kind: str, lower_stake: Money, big_blind: Money) -> Money:
    """What a post would have been, had the player had the chips."""
    if kind == "small blind":
        return lower_stake if lower_stake < big_blind else _half(big_blind)
    return {"big blind": big_blind, "straddle": 2 * big_blind}.get(kind, 0)


def _forced_bets(transcript: Transcript, names: list[str], big_blind: Money) -> Fields:
    blinds: list[Money] = [0] * len(names)
    antes, dead = blinds.copy(), blinds.copy()
    posted: set[str] = set()
    full_ante = max([post.amount for post in transcript.posts if post.kind == "the ante"] or [0])
    trimming = False
    for post in transcript.posts:
        seat, kind, amount = names.index(post.name), post.kind, post.amount
        if kind == "the ante":
            short = post.all_in and amount < full_ante
            antes[seat], trimming = full_ante if short else amount, trimming or short
        elif kind == "dead blind" or (kind == "small blind" and posted - _DEAD_MONEY):
            dead[seat] += amount
        elif kind == "small & big blinds":
            blinds[seat] = -min(amount, big_blind)
            dead[seat] += amount + blinds[seat]
        elif kind == "big blind" and kind in posted:
            blinds[seat] = -amount
        elif post.all_in:
            blinds[seat] = max(amount, _in_full(kind, transcript.header.lower, big_blind))
        else:
            blinds[seat] = amount
        posted.add(kind)
    return {
        "blinds_or_straddles": blinds,
        "antes": antes,
        "dead_blinds": dead,
        "ante_trimming": trimming,
    }
