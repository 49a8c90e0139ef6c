"""Sorts one hand's lines into seats, posts, events and results, in any room's dialect.

It knows no rules.
"""

import re

from handrank._core.histories import PlainLines
from handrank._errors import quote
from handrank._ranking import CARD_NAMES
from handrank.table._interface import UNKNOWN, Money

from .._errors import FormatError
from .._text import Line
from .._transcript import Entry, Seat, Transcript, settle_amounts
from ._dialects import COINPOKER, GGPOKER, POKERSTARS, POSTS, Dialect
from ._header import read_header, unwrapped_header
from ._usual_header import usual_header
from ._words import AMOUNT, BRACKETS, RUN_NAMES, STUD_MARKERS, read_amount, read_cards


def _pattern(text: str) -> re.Pattern[str]:
    """Converters vary the case of words. Only ASCII letters fold, so ``lower`` agrees."""
    return re.compile(text, re.I | re.A)


_TABLE = _pattern(r"Table (?:ID )?'(.*)'(.*)")
_TOURNAMENT_TABLE = _pattern(r"Tournament '.*' '(\d{1,30})'(.*)")
_TABLE_SIZE = _pattern(r"(\d{1,2})-max")
_BUTTON = _pattern(r"#(\d{1,2})")
_SEAT = _pattern(rf"Seat (\d{{1,2}}): (.+) \({AMOUNT} in chips(?:, [^()]*)?\)(?!.* in chips\)).*")
_ALL_IN = r"(?P<all_in> and is all[- ]in)?(?: and has reached the .* cap)?"
_PLAIN = _pattern(
    r"(folds|checks|stands pat|mucks hand|doesn't show hand|bet & muck folds)(?: \(disconnect\))?"
    r"(?:(?: on)? \[([^\]]*)\])?"
)
_RAISE = _pattern(rf"raises (?:{AMOUNT} )?to {AMOUNT}{_ALL_IN}")
_VERBS = "|".join(sorted({*GGPOKER.verbs, *COINPOKER.verbs}))
_PAYING = _pattern(rf"({_VERBS}) \(?{AMOUNT}\)?{_ALL_IN}")
_DISCARDS = _pattern(r"discards (\d) cards?(?: \[([^\]]*)\])?")
_SHOWS = _pattern(r"shows \[([^\]]*)\](?: \(.*\))?")
_LOOKS_LIKE_PLAY = _pattern(
    r": (?:calls|bets|raises|posts|brings|discards|shows)\b"
    r"| cashed out the hand|^Dealt to .* \[(?:[^\[\]]|(?<! )\[)*$"
)
_DEALT = _pattern(r"Dealt to (.+?)((?: \[[^\[\]]*\]){1,2})")
_COLLECTED = _pattern(rf"(.+) collected {AMOUNT} from (?:the )?(?:main |side )?pot(?:[- ]\d+)?")
_CASHED_OUT = _pattern(rf"(.+) cashed out the hand for {AMOUNT}(?: \| .*)?")
_HOUSE_MONEY = _pattern(r"STP added|Cash Drop to Pot|(?:MEGA )?SPLASH dropped")
_SIDE_DEAL = _pattern(r"\d.*\b(?:insurance|cash ?out)|\b(?:insurance|cash ?out).*\d")
_HAS_AMOUNT = re.compile(r"[^\[\d]*\d")
_TOLD_SHOW = _pattern(r"(.+) shows \[([^\]]*)\](?: for .*)?")
_MONEY_OR_CARDS = _pattern(
    r"[$€£¥₹₮] ?\d|\d ?[$€£¥₹₮]|\[(?:10|[2-9TJQKA])[cdhs][] ,]|\d chips\b"
    r"|\b(?:calls|bets|raises|posts|antes|wins|collect(?:s|ed)|pays|receives|to) \(?\d"
)
# Prizes and purchases, which change no stack until the hand is over.
_OUTSIDE_THE_HAND = _pattern(
    r"\bbount(?:y|ies)\b|for eliminating|(?:finished|wins) the tournament|re-?buys"
    r"|wins an? .*(?:ticket|entry)|add-?on\b|: Table deposit |^# \{| at seat #\d+$"
)
_COMINGS_AND_GOINGS = (
    *("leaves the table", "sits out", "is sitting out", "connected", "has returned"),
    *("has timed out", "after the button", "for failing to post"),
)
_CHAT = re.compile(r'(.+?) said, "(.*)"')
_TOTAL = _pattern(rf"Total pot:? {AMOUNT}(?:.*\| Rake:? {AMOUNT}(.*))?")
_FEE = _pattern(rf"\| (?:Jackpot|Bingo|Fortune|Tax|Splash Fee) {AMOUNT}")
_SUMMARY_BOARD = _pattern(r"(?:[A-Z]+ )?Board:? \[([^\]]*)\]")
_SUMMARY_CARDS = _pattern(r"(showed|mucked) \[([^\]]*)\]")
_SUMMARY_WIN = _pattern(rf"(?:won|collected) \({AMOUNT}\)")
_STUD_STREETS = {marker.upper(): street for street, marker in enumerate(STUD_MARKERS)}
_USUAL_MARKERS: tuple[str, ...] = (
    "HOLE CARDS",
    "FLOP",
    "TURN",
    "SHOW DOWN",
    "SHOWDOWN",
    *STUD_MARKERS,
)
_USUAL_MARKERS += ("DEALING HANDS", *(f"{which} DRAW" for which in RUN_NAMES))
_PLAIN_LINES = PlainLines(
    Entry,
    Seat,
    {text: card for card, text in enumerate(CARD_NAMES)} | {"XX": UNKNOWN},
    {marker: _STUD_STREETS.get(marker.upper()) for marker in _USUAL_MARKERS},
    POSTS,
)


def scan(lines: list[Line]) -> Transcript:
    """Sort the lines of one hand, or raise ``FormatError`` with the line at fault."""
    number, scanner = lines[0][0], None
    try:
        first, length = unwrapped_header(lines)
        header, dialect = (
            (usual, POKERSTARS) if (usual := usual_header(first)) else read_header(first)
        )
        scanner = _Scanner(Transcript(header, number), dialect)
        hand = scanner.read(lines, length)
    except FormatError as error:
        raise FormatError(error.cause, scanner.line if scanner else number) from None
    settle_amounts(hand)
    return hand


class _Scanner:
    def __init__(self, hand: Transcript, dialect: Dialect) -> None:
        self.hand, self.dialect, self.line = hand, dialect, hand.first_line
        self.in_summary = False

    def read(self, lines: list[Line], index: int) -> Transcript:
        hand, verbs, count = self.hand, self.dialect.verbs, len(lines)
        while not self.in_summary:
            if (index := _PLAIN_LINES.read_play(hand, verbs, lines, index)) == count:
                break
            self.line, text = lines[index]
            if text == "*** SUMMARY ***":
                self.in_summary = True
            else:
                self._read_play(text)
            index += 1
        while (index := _PLAIN_LINES.read_summary(hand, lines, index)) < count:
            self.line, text = lines[index]
            self._read_summary(text)
            index += 1
        self.line = self.hand.last_line = lines[-1][0]
        if self.hand.total is None:
            raise FormatError("the hand is cut short: it has no total pot")
        return self.hand

    def _read_play(self, text: str) -> None:
        hand = self.hand
        if text[:15].upper() == "*** SUMMARY ***":
            self.in_summary = True
        elif text.endswith('"') and (chat := _CHAT.fullmatch(text)):
            if chat[1] in hand.seats and chat[2].strip():
                hand.entries.append(Entry(self.line, "says", chat[1], text=chat[2]))
        elif not hand.seats and (table := _TABLE.fullmatch(text)):
            hand.table = table[1] or None
            self._read_layout(table[2])
        elif ": " in text and self._read_as_action(text):
            pass
        elif text.startswith("*** ") and text.count("***") == 2:
            self._read_marker(text)
        elif self._adds_nothing(text):
            pass
        elif deal := _DEALT.fullmatch(text):
            cards = BRACKETS.findall(deal[2])
            # The first brackets may be the end of the name.
            longer = text[len("Dealt to ") :].rpartition(" [")[0]
            name = longer if longer in hand.seats else self._seated(deal[1])
            hand.entries.append(Entry(self.line, "dealt", name, cards=read_cards(cards[-1])))
        elif not (hand.posts or hand.entries) and (seat := _SEAT.fullmatch(text)):
            if seat[2] in hand.seats:
                raise FormatError(f"two players are named {quote(seat[2])}")
            hand.seats[seat[2]] = Seat(int(seat[1]), read_amount(seat[3]))
        elif not hand.seats and (event := _TOURNAMENT_TABLE.fullmatch(text)):
            hand.header.fields.update(game_id=int(event[1]), currency=None)
            self._read_layout(event[2])
        elif won := _COLLECTED.fullmatch(text):
            hand.collected[self._seated(won[1])] += read_amount(won[2])
        elif cashed := _CASHED_OUT.fullmatch(text):
            if self.dialect is COINPOKER:
                raise FormatError("a CoinPoker cash-out cannot be checked, so it is not read")
            hand.cashed_out[self._seated(cashed[1])] += read_amount(cashed[2])
        elif (shown := _TOLD_SHOW.fullmatch(text)) and shown[1] in hand.seats:
            hand.shown[shown[1]] = read_cards(shown[2])
        else:
            self._pass_over(text)

    def _read_as_action(self, text: str) -> bool:
        return any(self._read_action(name, text[len(name) + 2 :]) for name in self._speakers(text))

    def _adds_nothing(self, text: str) -> bool:
        """Whether the line deals cards without showing them, or returns a bet as the rules will."""
        if text.startswith("Uncalled bet ("):
            return text.partition(") returned to ")[2] in self.hand.seats
        dealt_to = text.removeprefix("Dealt to ")
        return dealt_to != text and " [" not in text and dealt_to in self.hand.seats

    def _read_layout(self, text: str) -> None:
        size, button = _TABLE_SIZE.search(text), _BUTTON.search(text)
        self.hand.seat_count = int(size[1]) if size else None
        self.hand.button_seat = int(button[1]) if button else None

    def _speakers(self, text: str) -> list[str]:
        """The players whose line this may be. A name can itself hold a colon."""
        return sorted([name for name in self.hand.seats if text.startswith(f"{name}: ")], key=len)

    def _seated(self, name: str) -> str:
        if name not in self.hand.seats:
            raise FormatError(f"{quote(name)} has no seat")
        return name

    def _pass_over(self, text: str) -> None:
        """Refuse a line that was not understood, if it may bear on the hand."""
        if text.startswith("Hand cancelled"):
            raise FormatError("the hand was cancelled")
        if _HOUSE_MONEY.match(text):
            raise FormatError("the house added money to the pot, which a hand cannot record")
        name, _, said = text.rpartition(": ")
        looks_like_play = _LOOKS_LIKE_PLAY.search(text)
        if name and (looks_like_play or _PLAIN.fullmatch(said)) and not self._speakers(text):
            self._seated(name)
        if looks_like_play or (
            self.dialect.has_side_deals
            and (_SIDE_DEAL.search(said) or (name in self.hand.seats and _HAS_AMOUNT.match(said)))
        ):
            raise FormatError(f"{quote(text)} cannot be read")
        is_known = text.endswith(_COMINGS_AND_GOINGS) or _OUTSIDE_THE_HAND.search(text)
        if not is_known and self._has_money_or_cards(text):
            raise FormatError(f"{quote(text)} cannot be read")

    def _has_money_or_cards(self, text: str) -> bool:
        words = text
        for name in sorted(self.hand.seats, key=len, reverse=True):  # A name can look like either.
            if _MONEY_OR_CARDS.search(name):
                words = words.replace(name, "")
        speakers = self._speakers(text)
        states_amount = speakers and _HAS_AMOUNT.match(text, len(speakers[-1]))
        return bool(states_amount or _MONEY_OR_CARDS.search(words))

    def _read_marker(self, text: str) -> None:
        _, marker, rest = text.split("***")
        marker, cards = marker.strip().upper(), BRACKETS.findall(rest)
        dealt = read_cards(cards[-1]) if cards else ()
        street = _STUD_STREETS.get(marker)
        self.hand.entries.append(Entry(self.line, "marker", cards=dealt, stud_street=street))
        self.hand.run_outs += marker.endswith(" RIVER")

    def _read_action(self, name: str, said: str) -> bool:
        """Whether the words after a player's name were understood."""
        hand = self.hand
        if plain := _PLAIN.fullmatch(said):
            kind = plain[1].lower()
            if kind in ("folds", "checks", "stands pat"):
                hand.entries.append(Entry(self.line, kind, name))
            elif kind == "bet & muck folds":
                hand.entries.append(Entry(self.line, "gives up", name))
                hand.has_loose_entries = True
            if kind == "folds" and plain[2]:
                hand.shown[name] = read_cards(plain[2])
        elif raised := _RAISE.fullmatch(said):
            hand.entries.append(Entry(self.line, "raises", name, read_amount(raised[2])))
            if raised[1]:
                hand.raised_by[self.line] = read_amount(raised[1])
        elif (paid := _PAYING.fullmatch(said)) and paid[1].lower() in self.dialect.verbs:
            kind = self.dialect.verbs[paid[1].lower()]
            self._read_payment(name, kind, read_amount(paid[2]), bool(paid["all_in"]))
        elif thrown := _DISCARDS.fullmatch(said):
            cards = read_cards(thrown[2] or "") or (UNKNOWN,) * int(thrown[1])
            hand.entries.append(Entry(self.line, "discards", name, cards=cards))
        elif shown := _SHOWS.fullmatch(said):
            hand.shown[name] = read_cards(shown[1])
        else:
            return False
        return True

    def _read_payment(self, name: str, kind: str, amount: Money, all_in: bool) -> None:
        hand = self.hand
        if kind in POSTS:
            hand.posts.append(Entry(self.line, kind, name, amount, all_in=all_in))
        elif kind in ("pays", "receives"):
            if name in hand.cash_out_balances:
                raise FormatError(f"{quote(name)} settles a cash-out twice")
            hand.cash_out_balances[name] = amount if kind == "receives" else -amount
        elif kind != "returned":
            hand.entries.append(Entry(self.line, kind, name, amount))
            hand.has_loose_entries |= kind == "puts in"

    def _read_summary(self, text: str) -> None:
        if text.startswith("Seat "):
            self._read_outcome(text)
        elif board := _SUMMARY_BOARD.fullmatch(text):
            self.hand.summary_boards.append(Entry(self.line, "board", cards=read_cards(board[1])))
        elif text.startswith("*** "):
            raise FormatError("the next hand has lost its first line")
        elif self.hand.total is None and (total := _TOTAL.fullmatch(text)):
            self._read_total(total)

    def _read_total(self, total: re.Match[str]) -> None:
        if not (total[2] or self.dialect.may_omit_rake):
            return
        pot, rake, fees = read_amount(total[1]), read_amount(total[2] or "0"), total[3]
        # Some converters add the fees to the rake, and list them too.
        if fees and sum(self.hand.collected.values()) + rake != pot:
            rake += sum(map(read_amount, _FEE.findall(fees)))
        self.hand.total = pot, rake

    def _read_outcome(self, text: str) -> None:
        hand = self.hand
        place, _, rest = text.partition(": ")
        for name in filter(rest.startswith, hand.seats):
            if place == f"Seat {hand.seats[name].number}":
                break
        else:
            if _SUMMARY_WIN.search(rest) or _SUMMARY_CARDS.search(rest):
                raise FormatError(f"{quote(text)} cannot be read: that player has no such seat")
            return
        outcome = rest[len(name) :]
        if "[" in outcome and (cards := _SUMMARY_CARDS.search(outcome)):
            known = hand.shown if cards[1].lower() == "showed" else hand.mucked
            known.setdefault(name, read_cards(cards[2]))
        for amount in _SUMMARY_WIN.findall(outcome):
            hand.summary_wins[name] += read_amount(amount)
        sold = self.dialect.has_side_deals and _SIDE_DEAL.search(outcome)
        if sold and name not in hand.cash_out_balances:
            raise FormatError(f"only the summary has the cash-out of {quote(name)}")
