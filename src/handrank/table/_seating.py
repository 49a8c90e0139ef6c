"""Players coming and going, and the button and blinds moving round. Each gives changed fields."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from handrank._errors import ArgumentError, quote

from ._errors import RecordError
from ._money import Money, as_money
from ._play import put
from ._positions import clockwise_after, inferred_button
from ._validation import PER_PLAYER, Fields, checked_text

if TYPE_CHECKING:
    from ._hand import Hand

PLAY, WAIT_FOR_BB, PAUSE, QUIT = range(4)
ACTIVE, WAITING, NEW = range(3)


class Stakes(NamedTuple):
    """The forced bets that move round the table. A blind with no small one is the button's."""

    small_blind: Money = 0
    big_blind: Money = 0
    big_blind_ante: Money = 0
    button_ante: Money = 0


def _half(hand: Hand, amount: Money) -> Money:
    return hand._play.setup.chips.half(amount)


def stakes_of(hand: Hand) -> Stakes:
    if hand.stakes:
        return Stakes(*hand.stakes)
    setup, blinds = hand._play.setup, hand.blinds_or_straddles
    posted = [blinds[seat] for seat in setup.blinds[:2]]
    if len(setup.order) < 2:
        posted = sorted(blind for blind in blinds if blind > 0)[:2]
    if len(posted) == 1 and setup.blinds[:1] != [setup.button]:  # The small blind was dead.
        posted.insert(0, _half(hand, posted[0]))
    small, big = [0, 0, *posted][-2:]
    paying = [seat for seat in setup.order if hand.antes[seat]]
    if len(paying) != 1 or len(setup.order) < 2:
        return Stakes(small, big)
    ante = hand.antes[paying[0]]
    return (
        Stakes(small, big, ante) if paying == setup.blinds[:2][-1:] else Stakes(small, big, 0, ante)
    )


def usual_stakes(hand: Hand) -> Stakes:
    """The hand's own, or blinds of half a bet and a bet."""
    stakes, bet = stakes_of(hand), hand.min_bet or hand.small_bet or 0
    if stakes.big_blind or hand.bring_in:
        return stakes
    return stakes._replace(small_blind=_half(hand, bet) or bet, big_blind=bet)


def place_stakes(
    fields: Fields, stakes: Stakes, first: int, *, dead_small_blind: bool = False
) -> None:
    """Post from the first active player at or after ``first``, and keep what cannot be posted.

    With a dead small blind, that player posts the big one.
    """
    count = len(fields["players"])
    active = [seat for seat in range(count) if not fields["inactive"][seat]]
    blinds: list[Money] = [0] * count
    antes = blinds.copy() if stakes.big_blind_ante or stakes.button_ante else list(fields["antes"])
    fields["button"], fields["stakes"] = None, tuple(stakes) if any(stakes) else ()
    if len(active) > 1:
        order = clockwise_after(first - 1, active)
        if dead_small_blind and len(order) == 2:  # Heads-up, the button always posts.
            order, dead_small_blind = order[::-1], False
        button = order[0] if len(order) == 2 and stakes.small_blind else order[-1]
        big = order[0] if dead_small_blind else order[1] if stakes.small_blind else button
        blinds[order[0]] += 0 if dead_small_blind else stakes.small_blind
        blinds[big] += stakes.big_blind
        antes[big] += stakes.big_blind_ante
        antes[button] += stakes.button_ante
        fields["button"] = None if inferred_button(active, blinds) == button else button
        fields["stakes"] = tuple(stakes) if dead_small_blind else ()
    fields["blinds_or_straddles"], fields["antes"] = tuple(blinds), tuple(antes)


def _first_to_post(hand: Hand) -> int:
    setup = hand._play.setup
    return setup.blinds[0] if len(setup.blinds) > 1 else setup.order[0] if setup.order else 0


def with_intent(hand: Hand, seat: int, intent: int) -> Fields:
    fields = hand._fields()
    fields["intents"] = (*hand.intents[:seat], intent, *hand.intents[seat + 1 :])
    inactive = ACTIVE if intent == PLAY else WAITING
    if hand._play.dealt:
        return fields
    fields["inactive"] = put(tuple(hand.inactive), seat, inactive)
    if bool(inactive) == bool(hand.inactive[seat]):
        return fields
    stakes, setup = stakes_of(hand), hand._play.setup
    first, dead = _first_to_post(hand), bool(stakes.small_blind) and len(setup.blinds) == 1
    if dead and clockwise_after(setup.button, sorted({seat, *setup.order}))[0] != first:
        first, dead = seat, False  # They come back in the seat of the dead small blind.
    place_stakes(fields, stakes, first, dead_small_blind=dead)
    if stakes.small_blind and fields["inactive"].count(ACTIVE) > 1:
        debt = _debt_after_moving(hand, seat, stakes, fields["blinds_or_straddles"][seat])
        fields["dead_blinds"] = put(tuple(hand.dead_blinds), seat, debt)
    _keep_straddles(hand, fields)
    return fields


def _owing_more(hand: Hand, debt: Money, more: Money, stakes: Stakes) -> Money:
    return min(debt + more, stakes.big_blind + _half(hand, stakes.big_blind))


def _debt_after_moving(hand: Hand, seat: int, stakes: Stakes, new_blind: Money) -> Money:
    """Stepping out of a blind misses it; stepping back into it undoes that."""
    debt, big = hand.dead_blinds[seat], stakes.big_blind
    blinds, half = hand._play.setup.blinds[:2], _half(hand, big)
    if hand.inactive[seat]:
        revives_small_blind = len(blinds) == 1 and new_blind and debt == half
        return 0 if debt == new_blind == big or revives_small_blind else debt
    if seat not in blinds:
        return debt
    return _owing_more(hand, debt, big if seat == blinds[-1] else half, stakes)


def _keep_straddles(hand: Hand, fields: Fields) -> None:
    """Straddles and live posts stand as long as the blinds have not moved."""
    active = [seat for seat, inactive in enumerate(fields["inactive"]) if not inactive]
    old, new = hand.blinds_or_straddles, fields["blinds_or_straddles"]
    if len(active) > 2 and any(new) and all(b in (0, a) for a, b in zip(old, new, strict=True)):
        button = inferred_button(active, new) if fields["button"] is None else fields["button"]
        kept = tuple([blind if seat in active else 0 for seat, blind in enumerate(old)])
        fields["blinds_or_straddles"] = kept
        fields["button"] = None if inferred_button(active, kept) == button else button


def joined(hand: Hand, name: str, buy_in: object, seat: int | None, venue_id: object) -> Fields:
    if not checked_text(name, "name").strip():
        raise RecordError("a player who joins needs a name")
    if name in hand.players:
        raise RecordError(f"{quote(name)} is already at the table")
    if as_money(buy_in, "buy_in", signed=True) <= 0:
        raise RecordError(f"buy_in must be above 0, not {quote(buy_in)}")
    fields, count = hand._fields(), len(hand.players)
    if count >= min(hand._play.setup.variant.max_players, hand.seat_count or 100):
        raise RecordError(f"the table is full: it seats {count}")
    if seat is not None and hand.seats is None:
        fields["seats"] = tuple(range(1, count + 1))
    taken = fields["seats"]
    if taken is not None and seat in taken:
        raise RecordError(f"seat {seat} is taken")
    if venue_id is not None and hand.venue_ids is None:
        fields["venue_ids"] = (None,) * count
    stakes = stakes_of(hand)
    moving_ante = stakes.big_blind_ante or stakes.button_ante
    own = {
        "players": name,
        "starting_stacks": buy_in,
        "finishing_stacks": buy_in,
        "inactive": NEW,
        "antes": 0 if moving_ante else max(hand.antes, default=0),
        "seats": min(set(range(1, count + 2)).difference(taken or ())) if seat is None else seat,
        "venue_ids": venue_id,
    }
    for field in PER_PLAYER:
        if fields[field] is not None:
            fields[field] += (own.get(field, 0),)
    return fields


def stacks_by_seat(hand: Hand, stacks: object) -> dict[int, Money]:
    if not isinstance(stacks, Mapping):
        raise TypeError(f"stacks must map players to amounts, not {quote(stacks)}")
    by_seat: dict[int, Money] = {}
    for player, amount in stacks.items():
        seat = hand.player_index(player)
        if seat is None:
            raise ArgumentError(f"stacks has {quote(player)}, who is not at the table")
        name = hand._play.setup.name(seat)
        if seat in by_seat:
            raise ArgumentError(f"stacks has {name} twice")
        by_seat[seat] = as_money(amount, f"the stack of {name}")
    return by_seat


def reseated(hand: Hand, new_stacks: dict[int, Money]) -> Fields:
    """With too few to deal, no hand will end to let players in or out, so do that now."""
    fields, seats = hand._fields(), range(len(hand.players))
    ring = sorted(seats, key=hand.seats.__getitem__ if hand.seats else None)
    stacks = [new_stacks.get(seat, own) for seat, own in enumerate(hand.starting_stacks)]
    staying = [seat for seat in ring if hand.intents[seat] != QUIT and stacks[seat]]
    willing = [seat for seat in staying if hand.intents[seat] != PAUSE]
    fields |= {"starting_stacks": stacks, "finishing_stacks": None, "winnings": None}
    if len(willing) > 1:
        back = [seat for seat in willing if hand.intents[seat] == WAIT_FOR_BB]
        fields["inactive"] = [ACTIVE if seat in willing else WAITING for seat in seats]
        fields["intents"] = [PLAY if seat in back else hand.intents[seat] for seat in seats]
        fields["dead_blinds"] = [0 if seat in back else hand.dead_blinds[seat] for seat in seats]
    if staying != list(seats):  # Messages name their authors by index.
        fields["actions"] = ()
    _keep_players(fields, staying)
    place_stakes(fields, stakes_of(hand), 0)
    return fields


def _keep_players(fields: Fields, order: list[int]) -> None:
    for field in PER_PLAYER:
        if fields[field] is not None:
            fields[field] = tuple(fields[field][seat] for seat in order)


def following_hand(hand: Hand, new_stacks: dict[int, Money]) -> Fields:
    """The big blind moves to the next player who will pay it, and the rest follow from that."""
    setup, stakes = hand._play.setup, stakes_of(hand)
    stacks = [new_stacks.get(seat, own) for seat, own in enumerate(hand.finishing_stacks or ())]
    ring = sorted(range(len(stacks)), key=hand.seats.__getitem__ if hand.seats else None)
    staying = [seat for seat in ring if hand.intents[seat] != QUIT and stacks[seat]]
    willing = [seat for seat in staying if hand.intents[seat] != PAUSE]

    def after(seat: int) -> list[int]:
        return ring[ring.index(seat) + 1 :] + ring[: ring.index(seat) + 1]

    old_big = setup.blinds[:2][-1] if stakes.small_blind and setup.blinds else setup.button
    # With no small blind, this is the new button.
    big = next((seat for seat in after(old_big) if seat in willing), old_big)
    playing = [seat for seat in willing if hand.intents[seat] == PLAY or seat == big]
    if len(playing) < 2 or not stakes.small_blind:
        playing = willing
    around = [seat for seat in after(big) if seat in playing] or [big]
    # The small blind follows the big one, even to a seat whose player has gone.
    dead = bool(stakes.small_blind) and len(playing) > 2 and old_big not in playing
    first = big if dead else around[-2:][0] if stakes.small_blind else around[0]

    debts: dict[int, Any] = {s: hand.dead_blinds[s] if hand.inactive[s] else 0 for s in ring}
    if stakes.small_blind and len(playing) > 1:
        passes = (
            (old_big, big, stakes.big_blind),
            (_first_to_post(hand), first, _half(hand, stakes.big_blind)),
        )
        for old, new, owed in passes:
            for seat in after(old)[: after(old).index(new) * (old != new)]:
                if hand.intents[seat] == PAUSE:
                    debts[seat] = _owing_more(hand, debts[seat], owed, stakes)
    back = [seat for seat in playing if hand.intents[seat] == WAIT_FOR_BB]

    # Rotate so that the blinds stay at the same places in the arrays.
    order = [seat for seat in (first, *after(first)[:-1]) if seat in staying]
    place = min(_first_to_post(hand), max(len(order) - 1, 0))
    order = order[len(order) - place :] + order[: len(order) - place]
    fields = hand._fields()
    fields |= {
        "starting_stacks": stacks,
        "finishing_stacks": None,
        "winnings": None,
        "inactive": [ACTIVE if seat in playing else WAITING for seat in range(len(ring))],
        "intents": [PLAY if seat in back else intent for seat, intent in enumerate(hand.intents)],
        "dead_blinds": [0 if seat in back else debts[seat] for seat in range(len(ring))],
    }
    _keep_players(fields, order)
    place_stakes(fields, stakes, place, dead_small_blind=dead)
    return fields
