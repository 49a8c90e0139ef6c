"""Reads the first line at one pass, when it is just as PokerStars' own client writes it.

``_header.py`` can read every first line, and must agree on these.
"""

import re
from datetime import datetime
from functools import cache

from handrank.table._interface import VARIANTS, Fields, zone_named

from .._transcript import Header
from ._words import CURRENCY_SIGNS, GAME_NAMES, STRUCTURE_NAMES, TIME_ZONES, read_amount

_VARIANTS = {
    f"{game} {structure}": letter + code
    for game, code in GAME_NAMES.items()
    for structure, letter in STRUCTURE_NAMES.items()
    if letter + code in VARIANTS
}
_AMOUNT = r"(\d{1,17}(?:\.\d{1,9})?)"
_TIME = r"(\d{4}/\d\d/\d\d \d\d?:\d\d:\d\d)"
_USUAL = re.compile(
    r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #([1-9]\d{0,19}): +"
    r"(?:\{[^{}]*\} +)?"
    r"(?:Tournament #(\d{1,30}), (?:[$€£\d.+]+(?: USD| EUR| GBP| FPP|FPP)?|Freeroll) +)?"
    r"(?:(?:HORSE|HOSE|8-Game|Mixed [A-Z/]{3,9}|Triple Stud) \()?"
    r"([^(,]*?Limit)(?:\)? - (?:Match Round [IVXL]+, )?Level [IVXL]+ \(| \(|, )"
    rf"([$€£]?){_AMOUNT}/\4{_AMOUNT}(?: ([A-Z]{{3}}))?\)"
    rf" - {_TIME} ([A-Z]{{2,3}})(?: \[{_TIME} ET\])?",
    re.A,
)
zone_of = cache(zone_named)  # Only the names in our own tables come here.


def usual_header(text: str) -> Header | None:
    if not (found := _USUAL.fullmatch(text)):
        return None
    number, tournament, game, sign, lower, upper, code, time, letters, eastern = found.groups()
    variant, zone, upper = _VARIANTS.get(game), TIME_ZONES.get(letters), read_amount(upper)
    if not (variant and zone and upper and (first := _instant(time, zone))):
        return None
    if eastern and (not (second := _instant(eastern, TIME_ZONES["ET"])) or second[1] != first[1]):
        return None
    fields: Fields = {"variant": variant, "venue": "PokerStars", "hand": int(number)}
    if tournament:
        fields["game_id"] = int(tournament)
    else:
        fields["currency"] = code or CURRENCY_SIGNS.get(sign)
    fields["time"], fields["time_zone"], fields["timestamp"] = first[0], zone, first[1] * 1000
    return Header(fields, read_amount(lower), upper)


def _instant(time: str, zone_name: str) -> tuple[str, int] | None:
    """The time in ISO form and its second, unless it is wrong or summer time skips it."""
    text = time.replace("/", "-").replace(" ", "T" if time[13] == ":" else "T0")
    try:
        local = datetime.fromisoformat(text)
    except ValueError:
        return None
    if (zone := zone_of(zone_name)) is None or not 1970 < local.year < 9999 or text[11:13] == "24":
        return None
    moment = datetime.combine(local, local.time(), zone)
    second = int(moment.timestamp())
    return (text, second) if datetime.fromtimestamp(second, zone) == moment else None
