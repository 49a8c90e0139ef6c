"""Sorts one PokerStars hand's lines into seats, posts, events and results. It knows no rules."""

import re
from collections import defaultdict
from typing import NamedTuple

from handrank._errors import quote
from handrank.table._actions import UNKNOWN
from handrank.table._money import Money

from ._errors import FormatError
from ._limits import Line
from ._stars_header import read_header
from ._stars_words import AMOUNT, BRACKETS, read_amount, read_cards

_TABLE = re.compile(r"Table (?:ID )?'(.*)'(.*)")
_SEAT = re.compile(rf"Seat (\d{{1,2}}): (.+) \({AMOUNT} in chips(?:, [^()]*)?\)(?!.* in chips\)).*")
_ALL_IN = r"(?P<all_in> and is all-in)?(?: and has reached the .* cap)?"
_ACTION = re.compile(
    r"(?P<name>.+?): (?:"
    r"(?P<plain>folds|checks|stands pat|mucks hand|doesn't show hand)(?: \(disconnect\))?"
    r"(?:(?: on)? \[(?P<exposed>[^\]]*)\])?"
    r"|(?P<paying>calls|bets|brings[ -]in for|raises \S+(?: \S+)? to|posts (?:small & big blinds|"
    r"small blind|big blind|button blind|the ante|straddle)) " + AMOUNT + _ALL_IN + r""
    r"|discards (?P<count>\d) cards?(?: \[(?P<discards>[^\]]*)\])?"
    r"|shows \[(?P<shown>[^\]]*)\](?: \(.*\))?"
    r")"
)
_AMOUNT_GROUP = 5
_LOOKS_LIKE_PLAY = re.compile(
    r": (?:calls|bets|raises|posts|brings|discards|shows)\b"
    r"| cashed out the hand|^Dealt to .* \[[^\]]*$"
)
_DEALT = re.compile(r"Dealt to (.+?)((?: \[[^\[\]]*\]){1,2})")
_COLLECTED = re.compile(rf"(.+) collected {AMOUNT} from (?:main |side )?pot(?:[- ]\d+)?")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {AMOUNT}(?: \| .*)?")
_CHAT = re.compile(r'(.+?) said, "(.*)"')
_TOTAL = re.compile(rf"Total pot {AMOUNT}.*\| Rake {AMOUNT}.*")
_SUMMARY_BOARD = re.compile(r"(?:[A-Z]+ )?Board \[([^\]]*)\]")
_SUMMARY_CARDS = re.compile(r"(showed|mucked) \[([^\]]*)\]")
_SUMMARY_WIN = re.compile(rf"(?:won|collected) \({AMOUNT}\)")


class Seat(NamedTuple):
    number: int
    stack: Money


class Event(NamedTuple):
    line: int
    kind: str
    name: str = ""
    amount: Money = 0
    cards: tuple[int, ...] = ()
    all_in: bool = False
    text: str = ""


class Scan:
    def __init__(self, lines: list[Line]) -> None:
        self.first_line = self.line = lines[0][0]
        self.table: str | None = None
        self.seat_count: int | None = None
        self.button_seat: int | None = None
        self.seats: dict[str, Seat] = {}
        self.posts: list[Event] = []
        self.events: list[Event] = []
        self.shown: dict[str, tuple[int, ...]] = {}
        self.mucked: dict[str, tuple[int, ...]] = {}
        self.collected: defaultdict[str, Money] = defaultdict(int)
        self.cashed_out: defaultdict[str, Money] = defaultdict(int)
        self.summary_wins: defaultdict[str, Money] = defaultdict(int)
        self.summary_boards: list[Event] = []
        self.total: tuple[Money, Money] | None = None
        try:
            self._read(lines)
        except FormatError as error:
            raise FormatError(error.cause, self.line) from None

    def _read(self, lines: list[Line]) -> None:
        first, body = lines[0][1], lines[1:]
        if body and "Limit" in body[0][1] and "limit" not in first.lower():  # a wrapped header
            first, body = f"{first} {body[0][1]}", body[1:]
        self.header = read_header(first)
        in_summary = False
        for self.line, text in body:
            if in_summary:
                self._read_summary(text)
            elif text.startswith("*** SUMMARY ***"):
                in_summary = True
            else:
                self._read_play(text)
        if self.total is None:
            raise FormatError("the hand is cut short: it has no total pot")

    def _read_play(self, text: str) -> None:
        if text.endswith('"') and (chat := _CHAT.fullmatch(text)):
            if chat[1] in self.seats and chat[2].strip():
                self.events.append(Event(self.line, "says", chat[1], text=chat[2]))
        elif (action := _ACTION.fullmatch(text)) and (name := action["name"]) in self.seats:
            self._read_action(name, action)
        elif text.startswith("*** ") and text.count("***") == 2:
            _, marker, rest = text.split("***")
            cards = BRACKETS.findall(rest)
            dealt = read_cards(cards[-1]) if cards else ()
            self.events.append(Event(self.line, "marker", cards=dealt, text=marker.strip()))
        elif text.startswith("Dealt to ") and (deal := _DEALT.fullmatch(text)):
            cards = BRACKETS.findall(deal[2])
            # The first brackets may be the end of the name.
            longer = text.removeprefix("Dealt to ").rpartition(" [")[0]
            name = longer if longer in self.seats else self._seated(deal[1])
            self.events.append(Event(self.line, "dealt", name, cards=read_cards(cards[-1])))
        elif not (self.posts or self.events) and (seat := _SEAT.fullmatch(text)):
            if seat[2] in self.seats:
                raise FormatError(f"two players are named {quote(seat[2])}")
            self.seats[seat[2]] = Seat(int(seat[1]), read_amount(seat[3]))
        elif not self.seats and (table := _TABLE.fullmatch(text)):
            size, button = (
                re.search(r"(\d{1,2})-max", table[2], re.I),
                re.search(r"#(\d{1,2})", table[2]),
            )
            self.table = table[1] or None
            self.seat_count, self.button_seat = (int(m[1]) if m else None for m in (size, button))
        elif won := _COLLECTED.fullmatch(text):
            self.collected[self._seated(won[1])] += read_amount(won[2])
        elif cashed := _CASHED_OUT.fullmatch(text):
            self.cashed_out[self._seated(cashed[1])] += read_amount(cashed[2])
        elif text.startswith("Hand cancelled"):
            raise FormatError("the hand was cancelled")
        elif text.startswith("STP added"):
            raise FormatError("the house added money to the pot, which a hand cannot record")
        elif action:
            self._seated(action["name"])
        elif _LOOKS_LIKE_PLAY.search(text):
            raise FormatError(f"{quote(text)} cannot be read")

    def _seated(self, name: str) -> str:
        if name not in self.seats:
            raise FormatError(f"{quote(name)} has no seat")
        return name

    def _read_action(self, name: str, action: re.Match[str]) -> None:
        if plain := action["plain"]:
            if plain in ("folds", "checks", "stands pat"):
                self.events.append(Event(self.line, plain, name))
            if plain == "folds" and action["exposed"]:
                self.shown[name] = read_cards(action["exposed"])
        elif paying := action["paying"]:
            amount, all_in = read_amount(action[_AMOUNT_GROUP]), bool(action["all_in"])
            if paying.startswith("posts"):
                self.posts.append(Event(self.line, paying[6:], name, amount, all_in=all_in))
            else:
                self.events.append(
                    Event(self.line, paying.replace("-", " ").partition(" ")[0], name, amount)
                )
        elif action["count"]:
            cards = read_cards(action["discards"] or "") or (UNKNOWN,) * int(action["count"])
            self.events.append(Event(self.line, "discards", name, cards=cards))
        else:
            self.shown[name] = read_cards(action["shown"])

    def _read_summary(self, text: str) -> None:
        if text.startswith("Seat "):
            place, _, rest = text.partition(": ")
            named = filter(rest.startswith, self.seats)
            name = next((n for n in named if place == f"Seat {self.seats[n].number}"), None)
            if name is None:
                return
            outcome = rest[len(name) :]
            if cards := _SUMMARY_CARDS.search(outcome):
                (self.shown if cards[1] == "showed" else self.mucked).setdefault(
                    name, read_cards(cards[2])
                )
            for amount in _SUMMARY_WIN.findall(outcome):
                self.summary_wins[name] += read_amount(amount)
        elif board := _SUMMARY_BOARD.fullmatch(text):
            self.summary_boards.append(Event(self.line, "board", cards=read_cards(board[1])))
        elif text.startswith("*** "):
            raise FormatError("the next hand has lost its first line")
        elif self.total is None and (total := _TOTAL.fullmatch(text)):
            self.total = read_amount(total[1]), read_amount(total[2])
