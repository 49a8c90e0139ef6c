"""What sets apart the rooms that write PokerStars' form of text."""

from collections.abc import Mapping
from typing import NamedTuple

from ._words import TIME_ZONES


class Dialect(NamedTuple):
    venue: str | None
    """``None`` where the first line names it."""
    verbs: dict[str, str]
    """The words that come between a name and an amount, in lower case, and the kind of each."""
    time_zones: Mapping[str, str] = TIME_ZONES
    names_tournaments: bool = False
    """Whether a first line may hold a tournament's name, which can be anything."""
    may_omit_rake: bool = False
    has_side_deals: bool = False
    """Whether money can move outside the pot, so that no line with an amount may be passed over."""


POSTS = (
    "small blind",
    "big blind",
    "small & big blinds",
    "button blind",
    "the ante",
    "straddle",
    "dead blind",
)
_VERBS = {
    "calls": "calls",
    "bets": "bets",
    "brings in for": "brings",
    "brings-in for": "brings",
    **{f"posts {post}": post for post in POSTS},
    "posts ante": "the ante",
    "posts the small blind": "small blind",
    "posts the big blind": "big blind",
    "posts a straddle": "straddle",
}
# Hours ahead of UTC. CST and BST are left out, since each names two zones.
_OFFSETS = {"GMT": 0, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_OFFSETS |= {"WEST": 1, "CEST": 2, "EEST": 3, "KST": 9, "AEST": 10, "AEDT": 11}
_OFFSETS |= {f"{hours:+03}": hours for hours in range(-12, 15)}

POKERSTARS = Dialect(None, _VERBS)
GGPOKER = Dialect(
    "GGPoker",
    _VERBS
    | {
        "straddle": "straddle",
        "posts missed blind": "dead blind",
        "bet & muck": "puts in",
        "pays cashout risk": "pays",
        "receives cashout": "receives",
    },
    names_tournaments=True,
    may_omit_rake=True,
    has_side_deals=True,
)
COINPOKER = Dialect(
    "CoinPoker",
    _VERBS
    | {
        "straddle": "straddle",
        "posts auto big blind": "big blind",
        "allin": "puts in",
        "return": "returned",
    },
    # The sign in these zones' names is the opposite of the usual one.
    TIME_ZONES | {name: f"Etc/GMT{-n:+}" if n else "UTC" for name, n in _OFFSETS.items()},
    may_omit_rake=True,
    has_side_deals=True,
)


def dialect_of(site: str, hand_id: str) -> Dialect:
    """The dialect of a hand that starts ``<site> Hand #<hand_id>``."""
    if site == "Poker" and not hand_id.isdecimal():
        return GGPOKER
    return COINPOKER if site.lower() == "coinpoker" else POKERSTARS
