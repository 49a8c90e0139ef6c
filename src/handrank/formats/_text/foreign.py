"""Recognises, by one line, text that handrank does not read, so that a refusal can name it."""

import re

# Converters keep a site's name in front of PokerStars' own wording, which can be read.
_OWN_WORDING = r"(?!.*Limit (?:\(|- Level))"
_SUMMARY = (
    r"PokerStars Tournament #\d+,|Tournament #\d+, |Winamax Poker - Tournament summary"
    r"|Full Tilt Poker Tournament Summary|\*{5} .{0,20}Tournament Summary"
)
_SITES = {
    "Full Tilt": rf"Full ?Tilt ?Poker Game #\d{_OWN_WORDING}",
    "Bovada": rf"Bovada Hand #\d{_OWN_WORDING}",
    "Ignition": rf"Ignition Hand #\d{_OWN_WORDING}",
    "Bodog": rf"Bodog(?:\.\w+| \w+)? Hand #\d{_OWN_WORDING}",
    "Winamax": r"Winamax Poker - ",
    "888poker": r"(?:\*{5} )?(?:888\S*|Cassava|Pacific|Snap Poker) Hand History",
    "PartyPoker": r"\*{5} Hand History [Ff]or Game \w",
    "iPoker XML": r"(?:<\?xml[^>]*>\s*)?(?:<root>\s*)?<(?:session sessioncode|game gamecode)=",
    "iPoker": rf"GAME #\d{{5,}}[: ]{_OWN_WORDING}",
    "Winning Poker Network": r"(?:Game )?Hand #\d+ - .*(?:Holdem|Omaha|Stud)",
}
_LANGUAGES = {
    "Portuguese": r"Mão (?:\w+ ){0,2}PokerStars",
    "Spanish": r"Mano (?:n\.? ?[º°]|#) ?\d+ (?:de Zoom )?de PokerStars",
    "French": r"(?:Main|Partie) PokerStars(?: Zoom)? [nN][°ºo]",
    "Russian": r"Раздача PokerStars",
    "German": r"PokerStars (?:Zoom[- ])?(?:Hand|Spiel) Nr\.",
    "a language other than English, or its first line is damaged": (
        r"(?!.*(?i:Hand|Game|Tournament) #)"
        r"(?=.{0,30}PokerStars).{0,50}?\d{9}\s?[:：].*\d:\d\d"
    ),
}
_CAUSES = {
    _SUMMARY: "this is a tournament summary, which holds no hands",
    **{
        start: f"this is a hand history from {site}, which handrank does not read"
        for site, start in _SITES.items()
    },
    **{
        start: f"this PokerStars history is in {language}: have the client save hands in English"
        for language, start in _LANGUAGES.items()
    },
}
_FOREIGN = re.compile("|".join(f"({start})" for start in _CAUSES))
_JSON = re.compile(r'(?:\[\s*)?\{\s*(?:"|$)|.*\{"\w+":.*\}$')
_PHH = re.compile(r"""(?:variant|antes|starting_stacks|actions)\s*=\s*["'\[]""")
_WIDE_TEXT = re.compile(r"(?:[ -~]\x00{1,3}){6}")
_MARKUP = re.compile(r"<(?:\?xml|(!doctype html|html))", re.I)
_LOOKED_AT = 2_000


def foreign_cause(line: str) -> str | None:
    """Why text is refused, if this line starts another site's, or one in another language."""
    found = _FOREIGN.match(line, 0, _LOOKED_AT)
    return list(_CAUSES.values())[found.lastindex - 1] if found and found.lastindex else None


def misplaced_cause(line: str) -> str | None:
    """Why text is refused among a site's hands, if it could be read in a file of its own."""
    line = line[:_LOOKED_AT]
    # Files of two encodings that were joined decode without fault, so their hands would be lost.
    # Narrow text that was decoded as UTF-16 shows its words when it is encoded again.
    again = (line.encode(codec, "replace") for codec in ("utf-16-le", "utf-16-be"))
    if _WIDE_TEXT.search(line) or any(b"Hand #" in raw or b"Game #" in raw for raw in again):
        return "the encoding changes here, to or from UTF-16: keep this text in a file of its own"
    name = "JSON" if _JSON.match(line) else "PHH" if _PHH.match(line) else None
    return name and f"this is {name} among hands of another format: keep it in a file of its own"


def markup_kind(line: str) -> str | None:
    """The kind of file that starts with this line, if it is XML or HTML."""
    found = _MARKUP.match(line)
    return found and ("a web page" if found[1] else "XML")
