"""Sorts one PokerStars hand's lines into seats, posts, events and results. It knows no rules."""

import re

from handrank._errors import quote
from handrank.table._interface import UNKNOWN

from .._errors import FormatError
from .._text import Line
from .._transcript import Entry, Seat, Transcript
from ._header import read_header
from ._words import AMOUNT, BRACKETS, STUD_MARKERS, read_amount, read_cards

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
    r"| cashed out the hand|^Dealt to .* \[(?:[^\[\]]|(?<! )\[)*$"
)
_DEALT = re.compile(r"Dealt to (.+?)((?: \[[^\[\]]*\]){1,2})")
_COLLECTED = re.compile(rf"(.+) collected {AMOUNT} from (?:main |side )?pot(?:[- ]\d+)?")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for {AMOUNT}(?: \| .*)?")
_CHAT = re.compile(r'(.+?) said, "(.*)"')
_TOTAL = re.compile(rf"Total pot {AMOUNT}.*\| Rake {AMOUNT}.*")
_SUMMARY_BOARD = re.compile(r"(?:[A-Z]+ )?Board \[([^\]]*)\]")
_SUMMARY_CARDS = re.compile(r"(showed|mucked) \[([^\]]*)\]")
_SUMMARY_WIN = re.compile(rf"(?:won|collected) \({AMOUNT}\)")


def scan(lines: list[Line]) -> Transcript:
    """Sort the lines of one hand, or raise ``FormatError`` with the line at fault."""
    (number, first), *body = lines
    if body and "Limit" in body[0][1] and "limit" not in first.lower():  # a wrapped header
        first = f"{first} {body.pop(0)[1]}"
    scanner = None
    try:
        scanner = _Scanner(Transcript(read_header(first), number))
        return scanner.read(body)
    except FormatError as error:
        raise FormatError(error.cause, scanner.line if scanner else number) from None


class _Scanner:
    def __init__(self, hand: Transcript) -> None:
        self.hand, self.line = hand, hand.first_line

    def read(self, lines: list[Line]) -> Transcript:
        in_summary = False
        for self.line, text in lines:
            if in_summary:
                self._read_summary(text)
            elif text.startswith("*** SUMMARY ***"):
                in_summary = True
            else:
                self._read_play(text)
        if self.hand.total is None:
            raise FormatError("the hand is cut short: it has no total pot")
        self.hand.last_line = self.line
        return self.hand

    def _read_play(self, text: str) -> None:
        if text.endswith('"') and (chat := _CHAT.fullmatch(text)):
            if chat[1] in self.hand.seats and chat[2].strip():
                self.hand.entries.append(Entry(self.line, "says", chat[1], text=chat[2]))
        elif (action := _ACTION.fullmatch(text)) and (name := action["name"]) in self.hand.seats:
            self._read_action(name, action)
        elif text.startswith("*** ") and text.count("***") == 2:
            _, marker, rest = map(str.strip, text.split("***"))
            cards = BRACKETS.findall(rest)
            dealt = read_cards(cards[-1]) if cards else ()
            street = STUD_MARKERS.index(marker) if marker in STUD_MARKERS else None
            self.hand.entries.append(Entry(self.line, "marker", cards=dealt, stud_street=street))
            self.hand.run_outs += marker.endswith(" RIVER")
        elif text.startswith("Dealt to ") and (deal := _DEALT.fullmatch(text)):
            cards = BRACKETS.findall(deal[2])
            # The first brackets may be the end of the name.
            longer = text.removeprefix("Dealt to ").rpartition(" [")[0]
            name = longer if longer in self.hand.seats else self._seated(deal[1])
            self.hand.entries.append(Entry(self.line, "dealt", name, cards=read_cards(cards[-1])))
        elif not (self.hand.posts or self.hand.entries) and (seat := _SEAT.fullmatch(text)):
            if seat[2] in self.hand.seats:
                raise FormatError(f"two players are named {quote(seat[2])}")
            self.hand.seats[seat[2]] = Seat(int(seat[1]), read_amount(seat[3]))
        elif not self.hand.seats and (table := _TABLE.fullmatch(text)):
            size, button = (
                re.search(r"(\d{1,2})-max", table[2], re.I),
                re.search(r"#(\d{1,2})", table[2]),
            )
            self.hand.table = table[1] or None
            self.hand.seat_count, self.hand.button_seat = (
                int(m[1]) if m else None for m in (size, button)
            )
        elif won := _COLLECTED.fullmatch(text):
            self.hand.collected[self._seated(won[1])] += read_amount(won[2])
        elif cashed := _CASHED_OUT.fullmatch(text):
            self.hand.cashed_out[self._seated(cashed[1])] += read_amount(cashed[2])
        elif text.startswith("Hand cancelled"):
            raise FormatError("the hand was cancelled")
        elif text.startswith("STP added"):
            raise FormatError("the house added money to the pot, which a hand cannot record")
        elif action:
            self._seated(action["name"])
        elif _LOOKS_LIKE_PLAY.search(text):
            raise FormatError(f"{quote(text)} cannot be read")

    def _seated(self, name: str) -> str:
        if name not in self.hand.seats:
            raise FormatError(f"{quote(name)} has no seat")
        return name

    def _read_action(self, name: str, action: re.Match[str]) -> None:
        if plain := action["plain"]:
            if plain in ("folds", "checks", "stands pat"):
                self.hand.entries.append(Entry(self.line, plain, name))
            if plain == "folds" and action["exposed"]:
                self.hand.shown[name] = read_cards(action["exposed"])
        elif paying := action["paying"]:
            amount, all_in = read_amount(action[_AMOUNT_GROUP]), bool(action["all_in"])
            if paying.startswith("posts"):
                self.hand.posts.append(Entry(self.line, paying[6:], name, amount, all_in=all_in))
            else:
                self.hand.entries.append(
                    Entry(self.line, paying.replace("-", " ").partition(" ")[0], name, amount)
                )
        elif action["count"]:
            cards = read_cards(action["discards"] or "") or (UNKNOWN,) * int(action["count"])
            self.hand.entries.append(Entry(self.line, "discards", name, cards=cards))
        else:
            self.hand.shown[name] = read_cards(action["shown"])

    def _read_summary(self, text: str) -> None:
        if text.startswith("Seat "):
            place, _, rest = text.partition(": ")
            named = filter(rest.startswith, self.hand.seats)
            name = next((n for n in named if place == f"Seat {self.hand.seats[n].number}"), None)
            if name is None:
                return
            outcome = rest[len(name) :]
            if cards := _SUMMARY_CARDS.search(outcome):
                (self.hand.shown if cards[1] == "showed" else self.hand.mucked).setdefault(
                    name, read_cards(cards[2])
                )
            for amount in _SUMMARY_WIN.findall(outcome):
                self.hand.summary_wins[name] += read_amount(amount)
        elif board := _SUMMARY_BOARD.fullmatch(text):
            self.hand.summary_boards.append(Entry(self.line, "board", cards=read_cards(board[1])))
        elif text.startswith("*** "):
            raise FormatError("the next hand has lost its first line")
        elif self.hand.total is None and (total := _TOTAL.fullmatch(text)):
            self.hand.total = read_amount(total[1]), read_amount(total[2])
