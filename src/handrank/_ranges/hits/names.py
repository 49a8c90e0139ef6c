"""The names that each game has for hands on a board, and the compiled classes behind each name."""

from dataclasses import dataclass
from functools import cache

from handrank._cards import game_named

from .sorter import HOLDEM_CLASSES, OMAHA_CLASSES

Names = tuple[str, ...]

# Each serves in the games that have the name. None could be read as cards in either syntax.
SHORT_FORMS = {
    "sf": "straight flush",
    "quad": "four of a kind",
    "boat": "full house",
    "fh": "full house",
    "2 pair": "two pair",
    "2p": "two pair",
    "top two": "top two pair",
    "bottom two": "bottom two pair",
    "op": "overpair",
    "tp": "top pair",
    "tptk": "top pair top kicker",
    "tpgk": "top pair good kicker",
    "tpwk": "top pair weak kicker",
    "mp": "middle pair",
    "second pair": "middle pair",
    "fd": "flush draw",
    "nfd": "nut flush draw",
    "bdfd": "backdoor flush draw",
    "bdnfd": "backdoor nut flush draw",
    "oesd": "open-ended straight draw",
    "open-ended": "open-ended straight draw",
    "open-ender": "open-ended straight draw",
    "gs": "gutshot",
    "gutter": "gutshot",
    "gutshot straight draw": "gutshot",
    "overcard": "overcards",
    "nld": "nut low draw",
}

# Common words that are no class's name. The nearest spelling would suggest quite another hand.
INSTEAD = {
    "pair": "'weak pair+' for a pair or better, or a class such as 'top pair'",
    "any pair": "'weak pair+' for a pair or better",
    "no pair": "'not weak pair+'",
    "air": "'not weak pair+' for less than a pair",
    "bottom pair": "'weak pair', which is any pair below middle pair",
    "underpair": "'pocket pair below top pair' or 'weak pair'",
    "three of a kind": "'set or trips'",
    "draw": "'flush draw or straight draw'",
    "any draw": "'flush draw or straight draw'",
    "double gutshot": "'open-ended straight draw', which includes it",
}


@dataclass(frozen=True)
class Vocabulary:
    tables: dict[str, Names]
    """The names in each of the tables of shares, such as ``made`` and ``draws``."""
    places: dict[str, tuple[int, ...]]
    """For every name, the bits of its classes. No hand has two classes of one name."""
    classes: Names


def _span(names: Names, first: str, last: str) -> Names:
    return names[names.index(first) : names.index(last) + 1]


def _vocabulary(
    classes: Names, tables: dict[str, Names], groups: dict[str, Names], ladders: list[Names]
) -> Vocabulary:
    """``groups`` name several classes at once. A ladder lists classes from the best down."""
    members = {name: (name,) for name in classes} | groups
    for name, own in list(members.items()):
        ladder = next((ladder for ladder in ladders if set(own) <= set(ladder)), None)
        if ladder:
            members[f"{name}+"] = ladder[: max(map(ladder.index, own)) + 1]
    places = {name: tuple(map(classes.index, own)) for name, own in members.items()}
    return Vocabulary(tables, places, classes)


def _two_card_vocabulary(ranking: str) -> Vocabulary:
    made = _span(HOLDEM_CLASSES, "straight flush", "board plays")
    if ranking != "high":
        middle = ("set", "trips", "straight") if ranking == "short-deck-trips" else made[4:7]
        made = (*made[:2], "flush", "full house", *middle, *made[7:])
    kickers = _span(HOLDEM_CLASSES, "trips top kicker", "middle pair weak kicker")
    backdoors = tuple(name for name in HOLDEM_CLASSES if name.startswith("two-card"))
    draws = _span(HOLDEM_CLASSES, "combo draw", "backdoor flush draw")
    by_kicker = tuple(
        finer for name in made for finer in [k for k in kickers if k.startswith(name)] or [name]
    )
    straight_draws = ("open-ended straight draw", "gutshot")
    return _vocabulary(
        HOLDEM_CLASSES,
        {"made": made, "draws": draws, "kickers": kickers, "backdoors": backdoors},
        {"straight draw": straight_draws},
        [made, by_kicker, straight_draws, ("nut flush draw",), ("flush draw",)],
    )


def _omaha_vocabulary(split: bool) -> Vocabulary:
    def span(first: str, last: str) -> Names:
        return _span(OMAHA_CLASSES, first, last)

    made, lows = span("straight flush", "no made hand"), span("nut low", "no low")
    wraps = span("9-out wrap", "20-out wrap")[::-1]
    flush_draws = span("nut flush draw", "lower flush draw")
    backdoors = span("backdoor nut flush draw", "lower backdoor flush draw")
    straight_draws = (*wraps, "open-ended straight draw", "gutshot")
    groups = {
        "full house": span("nut full house", "lower full house"),
        "flush": span("nut flush", "lower flush"),
        "straight": span("nut straight", "lower straight"),
        "set": span("top set", "bottom set"),
        "two pair": span("top two pair", "bottom two pair"),
        "flush draw": flush_draws,
        "backdoor flush draw": backdoors,
        "wrap": wraps,
        "straight draw": straight_draws,
        "low": span("nut low", "weak low"),
        "low draw": span("nut low draw", "weak low draw"),
    }
    tables = {
        "made": made,
        "draws": (
            *("combo draw", "flush draw", *flush_draws[:2], "wrap", *straight_draws),
            *("backdoor flush draw", backdoors[0]),
        ),
        "lows": lows if split else (),
        "blockers": span("nut flush blocker", "nut straight blocker"),
    }
    whole = _vocabulary(
        OMAHA_CLASSES, tables, groups, [made, lows, flush_draws, backdoors, straight_draws]
    )
    absent = set() if split else set(whole.places["no low+"])
    places = {name: own for name, own in whole.places.items() if absent.isdisjoint(own)}
    return Vocabulary(tables, places, OMAHA_CLASSES)


@cache
def vocabulary_of(game: str) -> Vocabulary:
    rules = game_named(game)
    if rules.two_must_play:
        return _omaha_vocabulary(split=rules.low_ranking is not None)
    return _two_card_vocabulary(rules.ranking)
