"""The line that starts a hand: which game, at what stakes, and when."""

import re
from datetime import date, datetime, time
from functools import lru_cache

from handrank._errors import quote
from handrank.table._interface import CURRENCY_SIGNS, VARIANTS, Fields, is_repeated, zone_named

from .._errors import FormatError
from .._text import Line
from .._transcript import Header
from ._dialects import Dialect, dialect_of
from ._room_lines import AMOUNT, read_amount
from ._words import (
    ABBREVIATIONS,
    GAME_NAMES,
    OTHER_GAME_NAMES,
    STRUCTURE_NAMES,
    TIME_ZONES,
)

_NUMBER = (
    r" (?:Hand|Game) #(?P<number>[A-Z]{0,4}\d[0-9A-Z-]{0,39}):\s+(?=.*?(?:Limit|Tournament #|\d\)))"
)
# Other sites, and converters, write the same format under their own name. GGPoker's is "Poker".
_AT_THE_START = re.compile(
    rf"(?P<site>[a-z][a-z0-9 ]{{2,30}}?)(?: Zoom| Home Game| Rush)?{_NUMBER}", re.I
)
_ANYWHERE = re.compile(
    rf"(?P<site>PokerStars|CoinPoker|(?-i:Poker(?= Hand #[A-Z])))(?: Zoom| Home Game)?{_NUMBER}",
    re.I,
)
_USUAL_START = re.compile(r"PokerStars (?:Hand|Game) #[0-9]{1,40}: .*?Limit")
# Games are sought in lower-case text, which is several times quicker than ignoring case.
_NOT_PLAYABLE = re.compile(
    r"courchevel|split (?:hold'em|omaha)|showtime (?:hold'em|omaha)|swap (?:hold'em|omaha)|fusion|"
    r"unfold|deep water|tempest|pineapple|irish|a-5 lowball|drawmaha"
)
_GAMES = "|".join(map(re.escape, GAME_NAMES | OTHER_GAME_NAMES)).lower()
_STRUCTURES = r"no[ -]limit|pot[ -]limit|fixed[ -]limit|limit"
_GAME = re.compile(rf"(?P<game>{_GAMES}) +(?P<structure>{_STRUCTURES})\b")
# The other forms count only just before the stakes, since a tournament's name may hold them too.
_BEFORE_STAKES = r"(?= *(?:\(|- |, ))"
_STRUCTURE_FIRST = re.compile(
    rf"\b(?P<structure>{_STRUCTURES}) +(?P<game>{_GAMES}){_BEFORE_STAKES}"
)
_ABBREVIATION = re.compile(
    rf"(?:\bnlhe?|\bplo(?:[ -]?[4568])?|omaha \(nl postflop\)){_BEFORE_STAKES}"
)
_NAMES = GAME_NAMES | OTHER_GAME_NAMES | STRUCTURE_NAMES | {"Fixed Limit": "F"}
_CODES = {name.lower().replace("-", " "): code for name, code in _NAMES.items()}
_ONE_STAKE = re.compile(rf" *\(()(?:{AMOUNT})\)()")
_STAKES = re.compile(rf"(?:\(|, ){AMOUNT} ?/ ?{AMOUNT}|\(Button Blind {AMOUNT}")
_CAP = re.compile(rf"- {AMOUNT} Cap\b")
_CURRENCY = re.compile(r"\b(USD|EUR|GBP|CAD|CNY|INR|AUD|BRL|CHF|JPY|SEK|DKK|NOK|RUB)\b")
_CODE_AFTER_STAKES = re.compile(r"(?: - \S+ Cap -)? +([A-Z]{3})\)")
_TOURNAMENT = re.compile(r"Tournament #(\d{1,30})")
_TIME = re.compile(
    r"([0-9](?<![0-9]{2})[0-9]{3}[/-]\d\d?[/-]\d\d?)(?: -)?"
    r" ([0-9][0-9]?:[0-9][0-9](?::[0-9][0-9])?)"
    r"(?: \(?([A-Z]{2,4}\b|[+-]\d\d(?![\d:])))?"
)
_ENDS_WITH_TIME = re.compile(
    r"[-)] \d{4}[/-]\d\d?[/-]\d\d?(?: -)? \d\d?:\d\d(?::\d\d)?(?: \(?[A-Z]{2,4}\)?)?"
    r"(?: \[\d{4}/\d\d?/\d\d? \d\d?:\d\d:\d\d [A-Z]{2,4}\])?(?: \[[A-Z][^\]]*\])?$"
)
_PIECE_OF_TIME = re.compile(r"\d:\d\d|^[\d:/ ]*[A-Z]{1,4}\]?$")
_AFTER_HEADER = ("Table ", "Seat ", "*** ")
_CARD_COUNTS = tuple(f"{count} card " for count in range(10))
_HOUR = 3600
_Clock = tuple[str, date, time]  # in the zone that is named
# The site keeps its own clock in Eastern time, and always includes summer time in it.
_SURE_ZONES = (TIME_ZONES["UTC"], TIME_ZONES["ET"])


def header_start(line: str) -> int | None:
    """Where a header begins. One can follow a cut-off line, but never sits in chat."""
    if "#" not in line or line.endswith('"'):
        return None
    if _USUAL_START.match(line):  # This spares a search that ignores case.
        return 0
    found = _ANYWHERE.search(line) or _AT_THE_START.match(line)
    if found is None or (found.start() and not _names_a_game(line[found.end() :].lower())):
        return None
    return found.start()


def _names_a_game(text: str) -> bool:
    return any(form.search(text) for form in (_GAME, _STRUCTURE_FIRST, _ABBREVIATION))


def unwrapped_header(lines: list[Line]) -> tuple[str, int]:
    """The header, which e-mail may have wrapped, and how many lines it takes."""
    if len(lines) > 1 and lines[1][1].startswith(_AFTER_HEADER):
        return lines[0][1], 1
    pieces = [lines[0][1]]
    for _, text in lines[1:3]:
        if text.startswith(_AFTER_HEADER):
            break
        pieces.append(text)
    for length in range(len(pieces), 1, -1):
        for gap in (" ", ""):
            joined = gap.join([piece.removesuffix("=") for piece in pieces[:length]])
            if _ENDS_WITH_TIME.search(joined):
                return joined, length
    if len(pieces) > 1:
        if "Limit" in pieces[1] and "limit" not in pieces[0].lower():
            return f"{pieces[0]} {pieces[1]}", 2
        if _PIECE_OF_TIME.search(pieces[1]) and not _ENDS_WITH_TIME.search(pieces[0]):
            raise FormatError("the first line is broken in two, and its time cannot be read")
    return pieces[0], 1


def _variant(text: str, dialect: Dialect) -> tuple[str, int]:
    """The code of the game that the text names, and where the name ends."""
    low = text.replace("İ", "I").lower()  # That letter alone would become two.
    game = _GAME.search(low) or _STRUCTURE_FIRST.search(low)
    if not (game and dialect.names_tournaments) and (refused := _NOT_PLAYABLE.search(low)):
        raise FormatError(
            f"{text[refused.start() : refused.end()]} is a game that handrank cannot play"
        )
    variant = ""
    if game:
        structure, name = game["structure"], game["game"]
        variant = _CODES[structure.replace("-", " ")] + _CODES[name.replace("-", " ")]
    elif game := _ABBREVIATION.search(low):
        variant = ABBREVIATIONS[re.sub("[ -]", "", game[0].upper())]
    if game is None or variant not in VARIANTS or low.endswith(_CARD_COUNTS, 0, game.start()):
        raise FormatError(f"{quote(text.split(' (')[0].strip())} is not a game that handrank plays")
    return variant, game.end()


def read_header(text: str) -> tuple[Header, Dialect]:
    start = _ANYWHERE.match(text) or _AT_THE_START.match(text)
    if start is None:
        raise FormatError("this is not the first line of a hand")
    site, number = start.group("site", "number")
    dialect, rest = dialect_of(site, number), text[start.end() :]
    if rest.startswith("{"):  # a home game's club
        rest = rest[rest.rfind("}") + 1 :]
    parts = _TIME.split(rest)  # Text, a date, a time of day, a zone's letters, text, and so on.
    game, lower, upper = _game_and_stakes("".join(parts[::4]), dialect)
    fields = game.copy()
    _add_time(fields, parts, dialect)
    fields["venue"] = "PokerStars" if site.lower() == "pokerstars" else dialect.venue or site
    fields["hand"] = int(number) or None if number.isdecimal() else number
    return tuple.__new__(Header, (fields, lower, upper)), dialect  # Its own call is slower.


@lru_cache(maxsize=256)  # A file's hands repeat this part of the line.
def _game_and_stakes(rest: str, dialect: Dialect) -> Header:
    variant, game_end = _variant(rest, dialect)
    stakes = _STAKES.search(rest, game_end)
    if stakes is None and variant == "NS":  # Its one stake is the button's blind.
        stakes = _ONE_STAKE.match(rest, game_end)
    if stakes is None or not (upper := read_amount(stakes[2] or stakes[3])):
        raise FormatError("the first line gives no stakes")

    fields: Fields = {"variant": variant}
    if tournament := _TOURNAMENT.search(rest):  # Its chips are no currency, whatever the buy-in.
        fields["game_id"] = int(tournament[1])
    elif code := _CODE_AFTER_STAKES.match(rest, stakes.end()) or _CURRENCY.search(rest, game_end):
        fields["currency"] = code[1]
    else:
        fields["currency"] = next(
            (c for sign, c in CURRENCY_SIGNS.items() if sign in stakes[0]), dialect.currency
        )
    if cap := _CAP.search(rest):
        fields["betting_cap"] = read_amount(cap[1])
    return Header(fields, read_amount(stakes[1] or "0"), upper)


@lru_cache(maxsize=256)
def _day(text: str) -> tuple[date, str]:
    day = date(*map(int, text.replace("/", "-").split("-")))
    return day, day.isoformat()


def _add_time(fields: Fields, parts: list[str], dialect: Dialect) -> None:
    """Add the first time that is in a zone that we know, and the instant that all of them give."""
    clocks: list[_Clock] = []
    for index in range(1, len(parts), 4):
        day, time_of_day, letters = parts[index : index + 3]
        time_of_day = f"0{time_of_day}" if time_of_day[1] == ":" else time_of_day
        try:
            (on, written), at = _day(day), time.fromisoformat(time_of_day)
            if time_of_day >= "24":  # Later Pythons take 24:00 for midnight.
                raise ValueError("hour must be in 0..23")
        except ValueError as error:
            raise FormatError(f"the time is wrong: {error}") from None
        name = dialect.time_zones.get(letters)
        if index == 1 or (name and not clocks):
            fields["time"] = f"{written}T{time_of_day}{'' if len(time_of_day) > 5 else ':00'}"
        if name:
            clocks.append((name, on, at))
    if clocks:
        fields["time_zone"], fields["timestamp"] = clocks[0][0], _instant(clocks) * 1000


def _instant(clocks: list[_Clock]) -> int:
    """The second on which the clocks agree; else the last one's, or a surer one's an hour off.

    A zone's letters may or may not include summer time, and an hour repeats when that ends.
    """
    agreed = _readings(*clocks[0])
    for clock in clocks[1:]:
        agreed &= _readings(*clock)
    if agreed:
        return min(agreed)
    moments = [(name, datetime.combine(on, at, zone_named(name))) for name, on, at in clocks]
    last = int(moments[-1][1].timestamp())
    surest = int(min(reversed(moments), key=_doubt)[1].timestamp())
    return surest if abs(surest - last) == _HOUR else last


def _readings(zone: str, on: date, at: time) -> set[int]:
    """The seconds that a time may stand for. It has two if the clocks skip it or repeat it."""
    since_midnight = _HOUR * at.hour + 60 * at.minute + at.second
    midnight, reset = _midnights(zone, on)
    if midnight == reset:
        return {midnight + since_midnight}
    return {_second(zone, on, at.replace(fold=fold)) for fold in (0, 1)}


@lru_cache(maxsize=256)
def _midnights(zone: str, on: date) -> tuple[int, int]:
    """When a day began, by its clocks' first setting and by their last."""
    return _second(zone, on, time()), _second(zone, on, time(23, 59, 59, fold=1)) - 24 * _HOUR + 1


def _second(zone: str, on: date, at: time) -> int:
    return int(datetime.combine(on, at, zone_named(zone)).timestamp())


def _doubt(clock: tuple[str, datetime]) -> tuple[bool, bool, bool]:
    name, moment = clock
    has_summer_time = any(moment.replace(month=month, day=1).dst() for month in (1, 7))
    return is_repeated(moment), name not in _SURE_ZONES, has_summer_time
