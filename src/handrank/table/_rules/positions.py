"""Where the button and blinds are, and what each position is called."""

from collections.abc import Sequence

from .money import Money


def clockwise_after(seat: int, seats: Sequence[int]) -> tuple[int, ...]:
    """The given seats, which are in array order, starting to the left of this one."""
    return (*[s for s in seats if s > seat], *[s for s in seats if s <= seat])


def inferred_button(active: Sequence[int], blinds: Sequence[Money]) -> int:
    """Who has the button: heads-up the small blind, else the player before them, else the last."""
    posting = [seat for seat in active if blinds[seat] > 0]
    if len(posting) < 2:
        return active[-1] if active else len(blinds) - 1
    least = min(blinds[seat] for seat in posting)
    smallest = [place for place, seat in enumerate(active) if blinds[seat] == least]
    if len(active) == 2:
        return active[smallest[0]]
    first = next((p for p in smallest if blinds[active[p - 1]] != least), smallest[0])
    return active[first - 1]


def blind_seats(order: Sequence[int], blinds: Sequence[Money]) -> list[int]:
    """Those who post, from the small blind on. ``order`` starts left of the button."""
    return [seat for seat in (order[::-1] if len(order) == 2 else order) if blinds[seat] > 0]


def position_names(order: Sequence[int], posting: Sequence[int]) -> dict[int, str]:
    blinds = [seat for seat in posting[:2] if seat != order[-1] or len(order) == 2]
    named = dict(zip(reversed(blinds), ("BB", "SB"), strict=False)) | {order[-1]: "BTN"}
    rest = [seat for seat in order if seat not in named]
    late = ("LJ", "HJ", "CO")[max(0, 4 - len(rest)) :] if len(rest) > 1 else ("CO",)
    early = ["UTG", *(f"UTG+{n}" for n in range(1, len(rest)))][: len(rest) - len(late)]
    return named | dict(zip(rest, (*early, *late), strict=False))
