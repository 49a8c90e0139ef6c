"""Writes a complete hand as PokerStars text."""

from contextlib import suppress
from datetime import UTC, datetime

from handrank._errors import HandrankError
from handrank._ranking import best_hand
from handrank.table._actions import UNKNOWN, Action, parse_action, without_stamps
from handrank.table._betting import cost_of
from handrank.table._clock import is_repeated, local_time
from handrank.table._engine import fresh_play, perform
from handrank.table._hand import Hand
from handrank.table._money import UNKNOWN_STACK, Money, money_text
from handrank.table._play import Play
from handrank.table._seating import stakes_of
from handrank.table._variants import FIXED_LIMIT

from ._errors import FormatError
from ._stars_words import (
    CURRENCY_SIGNS,
    GAME_NAMES,
    RUN_NAMES,
    STRUCTURE_NAMES,
    STUD_MARKERS,
    TIME_ZONES,
    bracketed,
)

# Where several spellings mean the same, the last of GAME_NAMES and the first sign are the usual.
_GAMES = {code: name for name, code in GAME_NAMES.items()}
_GAMES["ST"] = _GAMES["S"]
_STRUCTURES = {code: name for name, code in STRUCTURE_NAMES.items()}
_SIGNS = {code: sign for sign, code in reversed(CURRENCY_SIGNS.items())}
_ZONES = {zone: short for short, zone in TIME_ZONES.items()}


def _clock(moment: datetime, zone: str) -> str:
    return f"{moment:%Y/%m/%d %H:%M:%S} {zone}".rstrip()


class Writer:
    def __init__(self, hand: Hand) -> None:
        if UNKNOWN_STACK in hand.starting_stacks:
            raise FormatError("PokerStars text cannot express an unknown stack")
        if any(amount is not None for amount in hand.cash_outs):
            raise FormatError("a hand with a cash-out cannot be written as PokerStars text")
        if hand.run_outs > len(RUN_NAMES):
            raise FormatError(f"PokerStars text has at most {len(RUN_NAMES)} run-outs")
        if not hand.is_complete():
            raise FormatError("PokerStars text holds only complete hands")
        self.hand, self.play = hand.finish(), fresh_play(hand)
        self.variant, self.names = self.play.setup.variant, self.play.setup.labels
        seats = list(hand.seats or ())
        clockwise = sum(a > b for a, b in zip(seats, seats[1:] + seats[:1], strict=True)) == 1
        self.seats = seats if clockwise else list(range(1, len(self.names) + 1))
        self.lines: list[str] = []
        self.marked: object = None

    def text(self) -> str:
        self.write_opening()
        self.write_posts()
        for action in map(parse_action, self.hand.actions):
            before = self.play.copy()
            perform(self.play, action)
            self.write_action(action, before)
        self.write_result()
        return "\n".join([*self.lines, ""])

    def money(self, amount: Money) -> str:
        return _SIGNS.get(self.hand.currency or "", "") + money_text(amount)

    def write_opening(self) -> None:
        hand, setup = self.hand, self.play.setup
        small_blind = stakes_of(hand).small_blind
        limit = self.variant.structure == FIXED_LIMIT
        sizes = (setup.small_bet, setup.big_bet) if limit else (small_blind, setup.min_bet)
        stakes = "/".join(map(self.money, sizes))
        stakes += "" if hand.betting_cap is None else f" - {self.money(hand.betting_cap)} Cap -"
        stakes += f" {hand.currency}" if hand.currency else ""
        game = f"{_GAMES[hand.variant[1:]]} {_STRUCTURES[self.variant.structure]}"
        numbered = isinstance(hand.game_id, int) and not hand.currency
        in_tournament = numbered or hand.is_tournament()
        # As with the hand's number, 0 stands for none.
        tournament = hand.game_id if numbered else 0
        game = f"Tournament #{tournament}, {game}" if in_tournament else f" {game}"
        number = hand.hand if str(hand.hand).isdecimal() else 0
        self.lines.append(f"PokerStars Hand #{number}: {game} ({stakes}){self.when()}")
        size = f" {hand.seat_count}-max" if hand.seat_count else ""
        button = f"Seat #{self.seats[setup.button]} is the button"
        self.lines.append(f"Table '{'' if hand.table is None else hand.table}'{size} {button}")
        for seat in sorted(range(len(self.names)), key=self.seats.__getitem__):
            stack = f"({self.money(hand.starting_stacks[seat])} in chips)"
            away = " is sitting out" if hand.inactive[seat] else ""
            self.lines.append(f"Seat {self.seats[seat]}: {self.names[seat]} {stack}{away}")

    def when(self) -> str:
        """The local time, and UTC beside it if that alone would not tell the instant."""
        moment = local_time(self.hand.time, self.hand.time_zone)
        if moment is None:
            return ""
        zone = _ZONES.get(self.hand.time_zone or "", "UTC" if moment.tzname() == "UTC" else "")
        text = f" - {_clock(moment, zone)}"
        if moment.tzinfo and (not zone or is_repeated(moment)):
            with suppress(OverflowError):
                text += f" [{_clock(moment.astimezone(UTC), 'UTC')}]"
        return text

    def write_posts(self) -> None:
        hand, setup = self.hand, self.play.setup
        left = [min(stack, hand.betting_cap or stack) for stack in hand.starting_stacks]

        def post(seat: int, kind: str, amount: Money) -> None:
            if amount:  # A blind is named even when the ante has left nothing to pay it with.
                amount = min(amount, left[seat])
                left[seat] -= amount
                all_in = "" if left[seat] else " and is all-in"
                self.lines.append(f"{self.names[seat]}: posts {kind} {self.money(amount)}{all_in}")

        for seat in setup.order:
            post(
                seat,
                "the ante",
                self.play.matched[seat] if hand.ante_trimming else hand.antes[seat],
            )
        kinds = ["small blind", "big blind", *["straddle"] * len(setup.blinds)]
        if len(setup.blinds) == 1:
            kinds = ["button blind" if setup.blinds == [setup.button] else "big blind"]
        for seat, kind in zip(setup.blinds, kinds, strict=False):
            post(seat, kind, hand.blinds_or_straddles[seat])
        for seat in setup.order:
            if hand.blinds_or_straddles[seat] < 0:
                post(seat, "big blind", -hand.blinds_or_straddles[seat])
            post(seat, "small blind", hand.dead_blinds[seat])

    def mark(self, before: Play, cards: str = "") -> None:
        """Start a street's section, once."""
        index, run = before.street_index, len(before.boards) - 1
        if self.marked == (index, run) and not cards:
            return
        self.marked = index, run
        if self.variant.is_stud:
            name = STUD_MARKERS[index]
        elif self.variant.has_draws:
            name = f"{RUN_NAMES[index - 1]} DRAW" if index else "DEALING HANDS"
        else:
            name = before.street.name.upper() if index else "HOLE CARDS"
            name = (
                f"{RUN_NAMES[run]} {name}" if before.closed_at and self.hand.run_outs > 1 else name
            )
        self.lines.append(f"*** {name} ***{cards}")

    def write_action(self, action: Action, before: Play) -> None:
        verb, seat, cards = action.verb, action.seat, action.cards or ()
        name = self.names[seat]
        if verb == "m":
            self.lines.append(f'{name} said, "{without_stamps(action.message)}"')
        elif verb == "db":
            self.mark(
                before,
                "".join(f" {bracketed(some)}" for some in (before.boards[-1], cards) if some),
            )
        elif verb == "dh":
            self.mark(before)
            self.write_deal(seat, before)
        elif verb == "sd":
            self.mark(before)
            known = f" {bracketed(cards)}" if set(cards) != {UNKNOWN} else ""
            thrown = f"discards {len(cards)} card{'s' * (len(cards) > 1)}{known}"
            self.lines.append(f"{name}: {thrown if cards else 'stands pat'}")
        elif verb in ("f", "cc", "cbr", "pb"):
            self.write_bet(action, before)

    def write_deal(self, seat: int, before: Play) -> None:
        street, held = before.street, self.play.holes[seat]
        if self.play.owed[seat] and self.play.street_index == before.street_index:
            return  # The rest of this street's cards are still to come.
        count = before.owed[seat] if street.draw else street.down + street.up
        old, new = held[:-count], held[-count:]
        if street.up and set(new[: -street.up]) == {UNKNOWN}:
            new = new[-street.up :]
        if set(new) != {UNKNOWN}:
            old = tuple(card for card in old if card != UNKNOWN)
            cards = " ".join(bracketed(some) for some in (old, new) if some)
            self.lines.append(f"Dealt to {self.names[seat]} {cards}")

    def write_bet(self, action: Action, before: Play) -> None:
        seat, amount = action.seat, action.amount or 0
        # Ending the round returns what was not called, so measure what was paid beforehand.
        paid = cost_of(before, action)
        if action.verb == "f":
            said = "folds"
        elif action.verb == "pb":
            said = f"brings in for {self.money(paid)}"
        elif action.verb == "cc":
            said = f"calls {self.money(paid)}" if paid else "checks"
        elif before.current_bet:
            said = f"raises {self.money(amount - before.current_bet)} to {self.money(amount)}"
        else:
            said = f"bets {self.money(amount)}"
        all_in = " and is all-in" if paid and paid == before.stacks[seat] else ""
        self.lines.append(f"{self.names[seat]}: {said}{all_in}")
        for other, name in enumerate(self.names):
            returned = (
                self.play.stacks[other] - before.stacks[other] + (paid if other == seat else 0)
            )
            if returned:
                self.lines.append(f"Uncalled bet ({self.money(returned)}) returned to {name}")

    def write_result(self) -> None:
        hand, play = self.hand, self.play
        contenders = [seat for seat in play.setup.order if seat not in play.folded]
        if len(contenders) > 1:
            self.lines.append("*** SHOW DOWN ***")
        for seat in play.setup.order:
            if set(play.shown[seat]) - {UNKNOWN}:
                self.lines.append(
                    f"{self.names[seat]}: shows {bracketed(play.shown[seat])}{self.call(seat)}"
                )
            elif seat in contenders:
                self.lines.append(
                    f"{self.names[seat]}: "
                    + ("doesn't show hand" if seat in play.live else "mucks hand")
                )
        won = hand.winnings or ()
        self.lines += [
            f"{n} collected {self.money(w)} from pot"
            for n, w in zip(self.names, won, strict=True)
            if w
        ]
        self.lines.append("*** SUMMARY ***")
        self.lines.append(f"Total pot {self.money(play.pot)} | Rake {self.money(hand.rake or 0)}")
        for run, board in enumerate(filter(None, play.boards)):
            which = f"{RUN_NAMES[run]} " if len(play.boards) > 1 else ""
            self.lines.append(f"{which}Board {bracketed(board)}")
        for seat in sorted(play.setup.order, key=self.seats.__getitem__):
            outcome = "folded" if seat in play.folded else "lost" if seat in play.live else "mucked"
            outcome = f"collected ({self.money(won[seat])})" if won[seat] else outcome
            self.lines.append(f"Seat {self.seats[seat]}: {self.names[seat]} {outcome}")

    def call(self, seat: int) -> str:
        with suppress(HandrankError):
            cards, board = self.play.shown[seat], self.play.boards[0]
            return f" ({best_hand(cards, board, game=self.variant.game.name).phrase})"
        return ""
