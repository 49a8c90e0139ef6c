# optimise: -O2
"""Recognises a hand that has been seen before."""

from cpython.unicode cimport PyUnicode_DecodeASCII

from handrank._chips.amounts cimport UNLIMITED, Amount
from handrank.table._rules.action_text cimport Written, read_action
from handrank.table._rules.money cimport AMOUNT_LENGTH, amount_of, write_amount
from handrank.table._rules.state cimport BET_OR_RAISE, FOLD

from hashlib import blake2b

from handrank.table._interface import (
    card_ids,
    currency_of,
    lineup_of,
    local_time,
    plain_text,
    timestamp_of,
)

_SIZE = 16
_UNUSED_DIGEST = blake2b(digest_size=_SIZE)  # Copying it is quicker than making another.
_HOUR = 3_600_000
_FORMER_CURRENCIES = {"USDT": (None,), "CAD": ("USD",), "AUD": ("USD",)}
# Earlier releases gave CoinPoker's amounts no currency, and so do the files that they wrote.
_OTHER_COINPOKER_CURRENCY = {"USDT": (None,), None: ("USDT",)}
_OTHER_SHORT_DECK = {"S": "ST", "ST": "S"}
_POKERSTARS = "PokerStars"
# Before the fingerprint of a copy, this says that the hand which it was made from has been seen.
_ORIGINAL_OF = b"<"


def fingerprints(hand):
    """The hand's own, that of its copy in PokerStars text, and then any other that it may have.

    Databases store the first, so a change to it must leave the old one in ``former_fingerprints``.
    """
    name, times = _name_of(hand), _times_of(hand)
    is_unique = _is_unique(name, times[0])
    play = _play_under(hand, is_unique)
    # Only the seed tells apart two simulated hands that happen to go alike.
    has_only_seed = hand.seed is not None and hand.hand is None and times[0] is None
    whole_play = f"{play}\nseed {hand.seed}" if has_only_seed else play
    own, *others = _digests(name, times, _games_of(hand), whole_play)

    copy_name, copy_times = _name_of_copy(hand), _times_of_copy(hand)
    currency = currency_of(hand.currency, hand.extras)
    is_alike = copy_name == name and copy_times[0] in times and currency == hand.currency
    if is_alike and not has_only_seed:
        return [own, own, *others, *[_ORIGINAL_OF + key for key in (own, *others)]]
    if _is_unique(copy_name, copy_times[0]) != is_unique:
        play = _play_under(hand, not is_unique)
    games = _games_in(hand, (currency,))
    return [own, *_digests(copy_name, copy_times, games, play), *others]


def fingerprints_to_keep(known_as):
    """What to note of a hand's ``fingerprints``, so that any later record of it is recognised.

    Hands of two venues can have the same copy, so that is noted in a form that only a copy seeks.
    """
    own, copy = known_as[:2]
    return [own] if own == copy else [own, _ORIGINAL_OF + copy]


def originals_among(known_as):
    """Those of a hand's ``fingerprints`` that find a hand of which it is the copy."""
    return [key for key in known_as if len(key) > _SIZE]


def former_fingerprints(hand):
    """The fingerprints that 0.2.0 or 0.3.0 may have stored, and that no hand is given now.

    Both left out antes and seeds, and took a short-deck tournament for hold'em. 0.2.0 also knew
    fewer currency signs and time zones, and lost whatever e-mail had wrapped in a first line.
    """
    name, times, games = _name_of(hand), _times_of(hand), _games_of(hand)
    if len(games) > 1 and hand.is_tournament():
        games += [(f"{hand.variant[0]}T", hand.currency)]
    if not _is_unique(name, times[0]):
        return _digests(name, times, games, _play(hand, with_holes=True))
    if hand.time is None:
        return []
    games += _games_in(hand, _FORMER_CURRENCIES.get(hand.currency, ()))
    return [
        *_digests(name, [*times, f"{hand.time[:16]}:00"], games, _play(hand)),
        *_digests(name, [None], games, _play(hand, with_holes=True)),
    ]


cdef _digests(name, times, games, play):
    """One for each time and game, starting with the first of each."""
    venue, table, number, game_id = name
    called = f"{venue}\n{table}\n{number}\n{game_id}"
    cdef list digests = []
    for time in times:
        for variant, unit in games:
            digest = _UNUSED_DIGEST.copy()
            digest.update(f"{called}\n{time}\n{variant}\n{unit}\n{play}".encode())
            digests.append(digest.digest())
    return digests


cdef bint _is_unique(tuple name, time) except -1:
    """A number alone will not do, since many sources start again from 1."""
    venue, _, number, _ = name
    return venue is not None and number is not None and time is not None


cdef _name_of(hand):
    """What a hand is called, apart from its time."""
    return hand.venue, hand.table, hand.hand, hand.game_id


cdef _name_of_copy(hand):
    """The name that the hand has once it has been through PokerStars text."""
    digits, game_id = str(hand.hand), None
    number = int(digits) if digits.isdecimal() else 0
    if hand.is_tournament():
        game_id = hand.game_id if isinstance(hand.game_id, int) else 0
    return _POKERSTARS, None if hand.table == "" else hand.table, number or None, game_id


cdef _times_of_copy(hand):
    """The time that PokerStars text is sure to keep, to the second, and any other that it may."""
    moment = None if hand.time is None else local_time(hand.time, hand.time_zone)
    if moment is None:
        return [None]
    if moment.microsecond:
        moment = moment.replace(microsecond=0)
    if moment.tzinfo:
        return [int(moment.timestamp()) * 1000]
    clock, instant = moment.isoformat(), _instant_of(hand)
    return [clock] if instant is None else [clock, instant - instant % 1000]


cdef _instant_of(hand):
    if hand.timestamp is not None or hand.time is None:
        return hand.timestamp
    return timestamp_of(hand.time, hand.time_zone, hand.extras.get("time_zone_abbreviation"))


cdef _times_of(hand):
    """When the hand was played, and then how an earlier release may have read that."""
    if hand.timestamp is not None:
        return [hand.timestamp, *([] if hand.time is None else [hand.time]), *_hours_beside(hand)]
    return [hand.time] if (instant := _instant_of(hand)) is None else [hand.time, instant]


cdef _hours_beside(hand):
    """0.2.0 misread some times that summer time makes ambiguous."""
    if hand.timestamp is None or hand.time_zone is None or hand.timestamp % 1000:
        return []
    return [hand.timestamp - _HOUR, hand.timestamp + _HOUR]


cdef _games_of(hand):
    """The hand's own variant and currency, and then those that another reading may give it."""
    if not hand.venue:
        return [(hand.variant, hand.currency)]
    others = _OTHER_COINPOKER_CURRENCY.get(hand.currency, ()) if hand.venue == "CoinPoker" else ()
    return _games_in(hand, (hand.currency, *others))


cdef _games_in(hand, currencies):
    """A room's text does not say how short deck is ranked."""
    other = _OTHER_SHORT_DECK.get(hand.variant[1:])
    variants = [hand.variant, hand.variant[0] + other] if other else [hand.variant]
    return [(variant, currency) for variant in variants for currency in currencies]


cdef _play_under(hand, unique_name):
    """A hand with a unique name needs no hole cards, and each player's history has other ones."""
    return _play(hand) if unique_name else _play(hand, with_holes=True) + _forced_bets(hand)


cdef _play(hand, bint with_holes=False):
    """The boards, players, stacks and betting."""
    lineup, (holes, boards) = lineup_of(hand), card_ids(hand)
    names = lineup.names
    if "" in hand.players:  # Here a nameless p2 is p2 even if that is somebody's name.
        names = [name or f"p{number}" for number, name in enumerate(hand.players, start=1)]
    seats = sorted(lineup.order, key=names.__getitem__)
    text = identifying_text(hand, names, seats, holes if with_holes else None)
    return f"{boards}\n{text}" if text else f"{boards}"


cdef _forced_bets(hand):
    """Antes, dead blinds and bring-ins, by what each player put in: formats spell them apart."""
    if not (hand.bring_in or any(hand.antes) or any(hand.dead_blinds)):
        return ""
    lineup = lineup_of(hand)
    antes = sum([bool(hand.antes[seat]) for seat in lineup.order])
    has_antes = antes > hand.ante_trimming  # Trimming gives back an ante that nobody matches.
    has_dead_blinds = any([hand.dead_blinds[seat] for seat in lineup.order])
    if not (has_antes or hand.bring_in or has_dead_blinds):
        return ""
    seats, invested = sorted(lineup.order, key=lineup.names.__getitem__), hand.state.invested
    return "\nput in " + " ".join([plain_text(invested[seat]) for seat in seats])


def identifying_text(hand, names, seats, holes):
    """A line for each fact about these seats, and for each fold, bet and raise.

    `holes` is ``None`` if the cards are left out. Databases depend on this text never changing.
    """
    cdef list lines = []
    cdef Written read
    stacks, blinds = hand.starting_stacks, hand.blinds_or_straddles
    for seat in seats:
        lines += names[seat], shortest(amount_of(stacks[seat])), shortest(amount_of(blinds[seat]))
        if holes is not None:
            lines += [str(card) for card in sorted(holes[seat])]
    for text in hand.actions:
        read_action(text, &read)
        if read.action.verb == FOLD:
            lines += names[read.action.seat], "f", "0"
        elif read.action.verb == BET_OR_RAISE:
            lines += names[read.action.seat], "cbr", shortest(read.action.amount)
    return "\n".join(lines)


cdef str shortest(Amount amount):
    cdef char text[<int>AMOUNT_LENGTH]
    if amount == UNLIMITED:
        return "Infinity"
    return PyUnicode_DecodeASCII(text, write_amount(text, amount, 0) - text, NULL)
