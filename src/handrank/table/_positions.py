"""Where the button and blinds are."""

from collections.abc import Sequence

from ._money import Money


def clockwise_after(seat: int, seats: Sequence[int]) -> tuple[int, ...]:
    """The given seats, which are in array order, starting to the left of this one."""
    return (*[s for s in seats if s > seat], *[s for s in seats if s <= seat])


def inferred_button(active: Sequence[int], blinds: Sequence[Money]) -> int:
    """Heads-up the small blind has it; else whoever is before them; failing that, the last."""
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
