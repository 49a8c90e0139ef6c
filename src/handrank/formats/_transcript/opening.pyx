# optimise: -O2
"""The fields of a hand before any card is dealt, from its transcript."""

from handrank.formats._transcript.transcript cimport Entry, Seat, Transcript

from decimal import Decimal

from handrank.formats._errors import FormatError
from handrank.table._interface import (
    CENT, FIXED_LIMIT, VARIANTS, half_of, house_rules, inferred_button
)


def opening_fields(Transcript transcript not None):
    stated, lower, upper = transcript.header
    cdef dict fields = dict(stated)
    variant = VARIANTS[fields["variant"]]
    cdef bint limit = variant.structure == FIXED_LIMIT, stud = variant.is_stud
    cdef list active = add_seating(fields, transcript)
    if len(active) < 2:
        raise FormatError("fewer than two players take part", transcript.first_line)
    seat_count = transcript.seat_count
    cdef list seats = fields["seats"]
    fields["seat_count"] = seat_count if (seat_count or 0) >= seats[len(seats) - 1] else None
    fields["table"] = transcript.table
    fields["chip"] = CENT if fields.get("currency") else None
    if limit:
        add_limits(fields, transcript, lower, upper, stud)
    else:
        fields["min_bet"] = upper
    add_forced_bets(fields, transcript.posts, lower, fields["small_bet"] if limit else upper)
    if limit and not stud:
        fields["house_rules"] = (house_rules.BLIND_COUNTS_AS_BET,)
    elif fields["variant"] == "F7S":
        fields["house_rules"] = (house_rules.OPEN_PAIR_DOUBLE_BET,)
    if transcript.button_seat is not None:
        add_button(fields, active, transcript.button_seat)
    fields["run_outs"] = max(1, transcript.run_outs)
    fields["rake"] = transcript.total[1]
    return fields


cdef list add_seating(dict fields, Transcript transcript):
    """List the players in the order of their seats, and return the indexes of those dealt in."""
    cdef set playing = transcript.players_in()
    cdef list seats = []
    cdef Seat seat
    cdef Py_ssize_t at
    for seat in transcript.seats.values():
        at = len(seats)
        while at and (<Seat>seats[at - 1]).number > seat.number:
            at -= 1
        seats.insert(at, seat)
    fields["players"] = [seat.name for seat in seats]
    fields["starting_stacks"] = [seat.stack for seat in seats]
    fields["seats"] = [seat.number for seat in seats]
    fields["inactive"] = inactive = [0 if seat.name in playing else 1 for seat in seats]
    return [at for at in range(len(seats)) if not inactive[at]]


cdef int add_button(dict fields, list active, button_seat) except -1:
    cdef list seats = fields["seats"]
    button = active[len(active) - 1]  # With nobody at or before that seat, it is the last player.
    for player in active:
        if seats[player] <= button_seat:
            button = player
    if button != inferred_button(active, fields["blinds_or_straddles"]):
        fields["button"] = button
    return 0


cdef int add_limits(dict fields, Transcript transcript, lower, upper, bint stud) except -1:
    cdef Entry post
    cdef list big_blinds = [post.amount for post in transcript.posts if post.kind == "big blind"]
    if big_blinds and big_blinds[0] == upper != lower:
        lower, upper = upper, 2 * upper  # This header gives the blinds, not the bets.
    fields["small_bet"], fields["big_bet"] = lower, upper
    if stud:
        fields["bring_in"] = bring_in(transcript, lower) or half_of(lower) or Decimal(lower) / 2
    return 0


cdef bring_in(Transcript transcript, small_bet):
    """What was brought in, or what others called if they owed more than a short stack posted."""
    cdef Entry entry
    amount = 0
    for entry in transcript.entries:
        if entry.kind == "brings" or (
            amount and entry.kind == "calls" and entry.amount < small_bet
        ):
            amount = max(amount, entry.amount)
        elif amount and entry.kind in ("bets", "raises", "marker"):
            break
    return amount


cdef int add_forced_bets(dict fields, list posts, lower_stake, big_blind) except -1:
    cdef list names = fields["players"]
    cdef list blinds = [0] * len(names), antes = blinds[:], dead = blinds[:]
    cdef bint short, trimming = False, has_blind = False, has_big_blind = False
    cdef Entry post
    cdef Py_ssize_t seat
    full_ante = max([post.amount for post in posts if post.kind == "the ante"] or [0])
    for post in posts:
        seat, kind, amount = names.index(post.name), post.kind, post.amount
        if kind == "the ante":
            short = post.all_in and amount < full_ante
            antes[seat], trimming = full_ante if short else amount, trimming or short
        elif kind == "dead blind" or (kind == "small blind" and has_blind):
            dead[seat] += amount
        elif kind == "small & big blinds":
            blinds[seat] = -min(amount, big_blind)
            dead[seat] += amount + blinds[seat]
        elif kind == "big blind" and has_big_blind:
            blinds[seat] = -amount
        elif post.all_in:
            blinds[seat] = max(amount, in_full(kind, lower_stake, big_blind))
        else:
            blinds[seat] = amount
        has_blind |= kind != "the ante" and kind != "dead blind"
        has_big_blind |= kind == "big blind"
    fields["blinds_or_straddles"], fields["dead_blinds"] = blinds, dead
    fields["antes"], fields["ante_trimming"] = antes, trimming
    return 0


cdef in_full(str kind, lower_stake, big_blind):
    """What a post would have been, had the player had the chips."""
    if kind == "small blind":
        return lower_stake if lower_stake < big_blind else half_of(big_blind)
    return {"big blind": big_blind, "straddle": 2 * big_blind}.get(kind, 0)
