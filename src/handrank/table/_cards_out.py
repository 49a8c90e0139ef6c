"""Follows the cards through a hand's events."""

from ._rules import UNKNOWN, Event, as_ids


class CardsOut:
    """The ids of the cards that each player holds and that lie on each board, so far."""

    def __init__(self, player_count: int) -> None:
        self.holes: list[tuple[int, ...]] = [()] * player_count
        self.boards: list[tuple[int, ...]] = [()]
        self._board_at_all_in: tuple[int, ...] = ()

    def follow(self, event: Event) -> None:
        if event.run_out > len(self.boards):
            self.boards.append(self._board_at_all_in)
        if event.kind == "all-in pot":
            self._board_at_all_in = self.boards[0]
        elif event.kind == "board":
            self.boards[-1] += as_ids(event.cards)
        elif event.cards and event.player is not None:
            self.holes[event.player] = _held_after(event, self.holes[event.player])


def _held_after(event: Event, before: tuple[int, ...]) -> tuple[int, ...]:
    cards = as_ids(event.cards)
    if event.kind == "deal":
        return before + cards
    held = list(before)
    for card in cards:
        if card != UNKNOWN and card not in held:  # A show or a discard has brought it to light.
            held[held.index(UNKNOWN)] = card
    if event.kind == "discard":
        for card in cards:
            held.remove(card)
    return tuple(held)
