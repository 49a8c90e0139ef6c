"""Who acts first in a round of betting."""

from collections import Counter

from .actions import UNKNOWN
from .play import Play


def opening_order(play: Play) -> tuple[int, ...] | None:
    """The live players from the opener on; ``None`` if unknown cards decide it."""
    setup = play.setup
    if not setup.variant.is_stud:
        return play.live if play.street_index else play.live_after(setup.last_blind)
    if any(UNKNOWN in play.up_cards[seat] for seat in play.live):
        return None
    razz = setup.variant.game.ranking == "ace-to-five"
    # Moving every id up by a rank makes the ace the lowest.
    shown = {s: [(c + 4 * razz) % 52 for c in play.up_cards[s]] for s in play.live}
    if play.street_index == 0:
        opener = (max if razz else min)(play.live, key=lambda seat: shown[seat][0])
    else:
        opener = (min if razz else max)(play.live, key=lambda seat: _strength(shown[seat]))
    return play.live_after(opener - 1)


def _strength(cards: list[int]) -> tuple[tuple[int, ...], ...]:
    """Orders stud up-cards. Pairs, trips and quads count, but straights and flushes do not."""
    groups = sorted(((n, rank) for rank, n in Counter(c // 4 for c in cards).items()), reverse=True)
    return tuple(zip(*groups, strict=True))


def has_open_pair(play: Play) -> bool:
    showing = (play.up_cards[seat] for seat in play.live)
    return any(
        len({card // 4 for card in cards}) < len(cards) for cards in showing if UNKNOWN not in cards
    )
