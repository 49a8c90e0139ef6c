# optimise: -O2
# cython: boundscheck=True, wraparound=True
"""Writes a complete hand as PokerStars text."""

cimport cython

from handrank.formats._transcript.transcript cimport bracketed

from datetime import UTC

from handrank._errors import HandrankError
from handrank._ranking import best_hand
from handrank.formats._errors import FormatError
from handrank.formats.pokerstars._words import (
    GAME_NAMES, RUN_NAMES, STRUCTURE_NAMES, STUD_MARKERS, TIME_ZONES
)
from handrank.table._interface import (
    CURRENCY_SIGNS, FIXED_LIMIT, UNKNOWN, UNKNOWN_STACK, CardsOut, as_ids, currency_of, is_repeated,
    lineup_of, local_time, money_text, plain_text, stakes_of, without_stamps,
)

# Where several spellings mean the same, the last of GAME_NAMES and the first sign are the usual.
_GAMES = {code: name for name, code in GAME_NAMES.items()}
_GAMES["ST"] = _GAMES["S"]
_STRUCTURES = {code: name for name, code in STRUCTURE_NAMES.items()}
_SIGNS = {code: sign for sign, code in reversed(CURRENCY_SIGNS.items())}
_ZONES = {zone: short for short, zone in TIME_ZONES.items()}


def hand_text(hand):
    if UNKNOWN_STACK in hand.starting_stacks:
        raise FormatError("PokerStars text cannot express an unknown stack")
    if hand.cash_outs.count(None) < len(hand.players):
        raise FormatError("a hand with a cash-out cannot be written as PokerStars text")
    if hand.run_outs > len(RUN_NAMES):
        raise FormatError(f"PokerStars text has at most {len(RUN_NAMES)} run-outs")
    if not hand.is_complete():
        raise FormatError("PokerStars text holds only complete hands")
    cdef Writer writer = Writer(hand.finish())
    writer.write_header()
    writer.write_seats()
    events = writer.hand.events()
    writer.write_posts(events)
    for event in events:
        writer.write_event(event)
    writer.write_showdown()
    writer.write_summary()
    writer.lines.append("")
    return "\n".join(writer.lines)


@cython.final
@cython.internal
cdef class Writer:
    """The writing of one hand."""

    cdef object hand, lineup, variant, cards
    cdef list names, seats, by_seat, street_names, lines
    cdef str sign  # None for chips
    # The street and run-out whose section has been started.
    cdef object marked_street, marked_run_out
    cdef bint betting_is_over
    # For each player: how many cards they have been dealt on this street, and have discarded.
    cdef dict dealt, discarded
    cdef dict won
    cdef set folded

    def __cinit__(self, hand):
        self.hand, self.lineup = hand, lineup_of(hand)
        self.variant, self.names = self.lineup.variant, self.lineup.names
        if currency := currency_of(hand.currency, hand.extras):
            self.sign = _SIGNS.get(currency, "")
        self.street_names = [street.name for street in self.variant.streets]
        cdef list seats = list(hand.seats or ())
        cdef Py_ssize_t count = len(self.names), at
        starts = [at for at in range(len(seats)) if seats[at - 1] > seats[at]]
        if len(starts) != 1:  # The numbers do not run clockwise.
            seats, starts = [at + 1 for at in range(count)], [0]
        self.seats, self.by_seat = seats, [(<int>starts[0] + at) % count for at in range(count)]
        self.lines, self.cards = [], CardsOut(count)
        self.dealt, self.discarded, self.won, self.folded = {}, {}, {}, set()

    cdef str money(self, amount, bint with_cents=False):
        """Money has two decimal places or none, as in ``$0.50`` and ``$1``."""
        if self.sign is None:
            return money_text(amount)
        cdef str digits = plain_text(amount)
        cdef Py_ssize_t point = digits.find(".")
        if point < 0:
            return f"{self.sign}{digits}.00" if with_cents else self.sign + digits
        return f"{self.sign}{digits}0" if point == len(digits) - 2 else self.sign + digits

    cdef int write_header(self) except -1:
        hand = self.hand
        limit = self.variant.structure == FIXED_LIMIT
        lower = hand.small_bet if limit else stakes_of(hand).small_blind or 0
        upper = hand.big_bet if limit else hand.min_bet
        cdef bint with_cents = lower % 1 or upper % 1
        stakes = f"{self.money(lower, with_cents)}/{self.money(upper, with_cents)}"
        stakes += "" if hand.betting_cap is None else f" - {self.money(hand.betting_cap)} Cap -"
        stakes += f" {hand.currency}" if hand.currency else ""
        game = f"{_GAMES[hand.variant[1:]]} {_STRUCTURES[self.variant.structure]}"
        # As with the hand's number, 0 stands for none.
        tournament = hand.game_id if isinstance(hand.game_id, int) else 0
        game = f"Tournament #{tournament}, {game}" if hand.is_tournament() else f" {game}"
        number = hand.hand if str(hand.hand).isdecimal() else 0
        self.lines.append(f"PokerStars Hand #{number}: {game} ({stakes}){when(hand)}")
        return 0

    cdef int write_seats(self) except -1:
        hand = self.hand
        size = f" {hand.seat_count}-max" if hand.seat_count else ""
        button = f"Seat #{self.seats[self.lineup.button]} is the button"
        self.lines.append(f"Table '{'' if hand.table is None else hand.table}'{size} {button}")
        cdef tuple stacks = hand.starting_stacks, inactive = hand.inactive
        for seat in self.by_seat:
            stack, away = self.money(stacks[seat]), " is sitting out" if inactive[seat] else ""
            self.lines.append(
                f"Seat {self.seats[seat]}: {self.names[seat]} ({stack} in chips){away}"
            )
        return 0

    cdef int write_posts(self, tuple events) except -1:
        hand, order, blinds = self.hand, self.lineup.order, self.lineup.blinds
        cap = hand.betting_cap
        left = [min(stack, cap) if cap else stack for stack in hand.starting_stacks]
        cdef dict antes = {}, live = {}, dead = {}
        cdef dict paid = {"ante": antes, "blind": live, "dead blind": dead}
        for event in events:
            if event.kind not in paid:
                break
            paid[event.kind][event.player] = event.amount
        for seat in order:
            if seat in antes:
                self.post(seat, "the ante", antes, left)
        words = ["small blind", "big blind", *["straddle"] * len(blinds)]
        if len(blinds) == 1:
            words = ["button blind" if blinds == [self.lineup.button] else "big blind"]
        # A blind is named even when the ante has left nothing to pay it with.
        for seat, named in zip(blinds, words):
            self.post(seat, named, live, left)
        cdef tuple owed_live = hand.blinds_or_straddles, owed_dead = hand.dead_blinds
        for seat in order:
            if owed_live[seat] < 0:
                self.post(seat, "big blind", live, left)
            if owed_dead[seat]:
                self.post(seat, "small blind", dead, left)
        return 0

    cdef int post(self, seat, str words, dict paid, list left) except -1:
        amount = paid.get(seat, 0)
        left[seat] -= amount
        return self.act(seat, f"posts {words} {self.money(amount)}", not left[seat])

    cdef int act(self, seat, str words, bint all_in=False) except -1:
        self.lines.append(f"{self.names[seat]}: {words}{' and is all-in' if all_in else ''}")
        return 0

    cdef int mark(self, event, str cards="") except -1:
        """Start a street's section, once."""
        street, run_out = event.street, event.run_out
        if street == self.marked_street and run_out == self.marked_run_out and not cards:
            return 0
        self.marked_street, self.marked_run_out = street, run_out
        self.dealt.clear()
        index = self.street_names.index(street)
        if self.variant.is_stud:
            name = STUD_MARKERS[index]
        elif self.variant.has_draws:
            name = f"{RUN_NAMES[index - 1]} DRAW" if index else "DEALING HANDS"
        else:
            name = street.upper() if index else "HOLE CARDS"
            if self.betting_is_over and self.hand.run_outs > 1:
                name = f"{RUN_NAMES[run_out - 1]} {name}"
        self.lines.append(f"*** {name} ***{cards}")
        return 0

    cdef int write_event(self, event) except -1:
        cdef str kind = event.kind
        seat = event.player
        if kind == "fold":
            self.folded.add(seat)
            self.act(seat, "folds")
        elif kind == "check":
            self.act(seat, "checks")
        elif kind == "call":
            self.act(seat, f"calls {self.money(event.amount)}", event.all_in)
        elif kind == "bring-in":
            self.act(seat, f"brings in for {self.money(event.amount)}", event.all_in)
        elif kind == "bet":
            self.act(seat, f"bets {self.money(event.total)}", event.all_in)
        elif kind == "raise":
            rise, total = self.money(event.raise_by), self.money(event.total)
            self.act(seat, f"raises {rise} to {total}", event.all_in)
        elif kind == "refund":
            returned = self.money(event.amount)
            self.lines.append(f"Uncalled bet ({returned}) returned to {self.names[seat]}")
        elif kind == "message":
            self.lines.append(f'{self.names[seat]} said, "{without_stamps(event.message)}"')
        elif kind == "win":
            self.won[seat] = self.money(event.amount)
        elif kind not in ("ante", "blind", "dead blind"):
            self.cards.follow(event)
            self.write_cards(event, kind, seat)
        return 0

    cdef int write_cards(self, event, str kind, seat) except -1:
        cdef tuple cards, earlier
        if kind == "all-in pot":
            self.betting_is_over = True
        elif kind == "deal":
            self.mark(event)
            self.write_deal(seat, event)
        elif kind == "board":
            cards = as_ids(event.cards)
            earlier = self.cards.boards[-1][:-len(cards)]
            self.mark(event, f" {old_and_new(earlier, cards)}")
        elif kind in ("discard", "stand pat"):
            self.mark(event)
            cards = as_ids(event.cards)
            self.discarded[seat] = len(cards)
            known = f" {bracketed(cards)}" if any_known(cards) else ""
            thrown = f"discards {len(cards)} card{'s' if len(cards) > 1 else ''}{known}"
            self.act(seat, thrown if cards else "stands pat")
        return 0

    cdef int write_deal(self, seat, event) except -1:
        street = self.variant.streets[self.street_names.index(event.street)]
        cdef int up = street.up, count = self.discarded[seat] if street.draw else street.down + up
        self.dealt[seat] = dealt = self.dealt.get(seat, 0) + len(event.cards)
        if dealt < count:
            return 0  # The rest of this street's cards are still to come.
        cdef tuple held = self.cards.holes[seat], old, new = held[-count:]
        if up and not any_known(new[:-up]):
            new = new[-up:]
        if any_known(new):
            old = tuple([card for card in held[:-count] if card != UNKNOWN])
            self.lines.append(f"Dealt to {self.names[seat]} {old_and_new(old, new)}")
        return 0

    cdef int write_showdown(self) except -1:
        cdef tuple order = self.lineup.order
        state = self.hand.state
        if len(order) - len(self.folded) > 1:
            self.lines.append("*** SHOW DOWN ***")
        cdef tuple shown_cards = state.shown_cards, in_hand = state.in_hand
        for seat in order:
            if shown_cards[seat] and any_known(shown := as_ids(shown_cards[seat])):
                self.act(seat, f"shows {bracketed(shown)}{self.hand_name(shown)}")
            elif seat not in self.folded:
                self.act(seat, "doesn't show hand" if in_hand[seat] else "mucks hand")
        for seat, won in self.won.items():
            self.lines.append(f"{self.names[seat]} collected {won} from pot")
        return 0

    cdef int write_summary(self) except -1:
        state, boards = self.hand.state, self.cards.boards
        self.lines.append("*** SUMMARY ***")
        rake = self.money(self.hand.rake or 0)
        self.lines.append(f"Total pot {self.money(state.pot)} | Rake {rake}")
        for run, board in enumerate([board for board in boards if board]):
            which = f"{RUN_NAMES[run]} " if len(boards) > 1 else ""
            self.lines.append(f"{which}Board {bracketed(board)}")
        cdef tuple order = self.lineup.order, in_hand = state.in_hand
        for seat in self.by_seat:
            if seat in order:
                outcome = "folded" if seat in self.folded else "lost" if in_hand[seat] else "mucked"
                outcome = f"collected ({self.won[seat]})" if seat in self.won else outcome
                self.lines.append(f"Seat {self.seats[seat]}: {self.names[seat]} {outcome}")
        return 0

    cdef str hand_name(self, tuple cards):
        try:
            best = best_hand(cards, self.cards.boards[0], game=self.variant.game.name)
            return "" if best.rank is None else f" ({best.phrase})"
        except HandrankError:
            return ""


cdef bint any_known(tuple cards) except -1:
    return cards.count(UNKNOWN) < len(cards)


cdef str old_and_new(tuple old, tuple new):
    return f"{bracketed(old)} {bracketed(new)}" if old else bracketed(new)


cdef str when(hand):
    """The local time, and UTC beside it if that alone would not tell the instant."""
    moment = local_time(hand.time, hand.time_zone)
    if moment is None:
        return ""
    zone = _ZONES.get(hand.time_zone or "", "UTC" if moment.tzname() == "UTC" else "")
    text = f" - {clock(moment)} {zone}" if zone else f" - {clock(moment)}"
    if moment.tzinfo and (not zone or is_repeated(moment)):
        try:
            return f"{text} [{clock(moment.astimezone(UTC))} UTC]"
        except OverflowError:
            pass
    return text


cdef str clock(moment):
    return moment.isoformat(" ")[:19].replace("-", "/")
