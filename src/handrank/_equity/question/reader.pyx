# optimise: -O2
"""Reads an equity question: who may hold what, on which board.

It is compiled because a small question takes less time to answer than Python takes to read it.
"""

cimport cython

from handrank._cards.cards cimport Card, CardList, card_tuple, clear_cards, read_cards
from handrank._cards.encoding cimport CARD_BIT, DECK_SIZE, CardSet
from handrank._cards.games cimport Game, game_named

import re
from collections.abc import Iterator
from itertools import islice
from math import comb
from os import PathLike

from handrank._cards import parse_cards, salvage_cards
from handrank._equity.deals import PLAYER_LIMIT
from handrank._errors import (
    ArgumentError,
    CardCountError,
    CardError,
    DealError,
    DuplicateCardError,
    GameError,
    HandrankError,
    RangeError,
    naming,
    quote,
)
from handrank._ranges import (
    OMAHA_HINT, Conditioned, Range, games_of, omaha_hand_size, split_condition, store_of
)

from .situation import Situation, seat_name

cdef enum:
    MAX_FOLDED = 24  # A deck has cards for no more.
    FEWEST_IN_OMAHA = 4

cdef object ANY_HAND = re.compile(r"\s*(?:random|any|(\*+|x{2,}))\s*", re.IGNORECASE)
cdef object BETWEEN_TERMS = re.compile(r"[,;\n]")
cdef object BETWEEN_WORDS = re.compile(r"[,;\s]")


@cython.final
cdef class Given:
    """A player before the size of hands is settled. Text is an Omaha range still to be read."""

    cdef readonly object holding
    cdef readonly int size
    cdef readonly object condition  # the text after `with`, or None


cdef Given given_as(object holding, int size):
    cdef Given given = Given.__new__(Given)
    given.holding, given.size = holding, size
    return given


def read_situation(
    players,
    board,
    dead,
    game,
    syntax="standard",
    hole_cards=None,
    folded=(),
    second_board=None,
    flop=None,
):
    """Return the ``Situation``, whose known cards all differ and fit in the deck."""
    check_syntax(syntax)
    cdef list seats = listed(players, "players", PLAYER_LIMIT)
    cdef int contenders = len(seats), seat = 0
    if not 2 <= contenders <= PLAYER_LIMIT:
        count = contenders if contenders < 2 else "more"
        raise ArgumentError(f"equity takes 2 to {PLAYER_LIMIT} players, not {count}")
    if folded is not None:
        seats += listed(folded, "folded", MAX_FOLDED)
    if len(seats) - contenders > MAX_FOLDED:
        raise ArgumentError(f"folded takes at most {<int>MAX_FOLDED} hands")

    cdef Game rules = game_played(game, seats)
    cdef tuple shared = read_board(board, rules)
    cdef tuple out_of_play = cards_of(dead, "dead cards", rules)
    rules.check_board(len(shared))
    second = None if second_board is None else read_second_board(second_board, rules)
    if hole_cards is not None:
        Range(game=rules.spelling, syntax="generic", hole_cards=hole_cards)  # It checks the number.

    cdef int longest = 0
    cdef list conditions = None if flop is None else [None] * len(seats)
    try:
        for seat in range(len(seats)):
            seats[seat] = read_player(seats[seat], rules, syntax, hole_cards)
            longest = max(longest, (<Given>seats[seat]).size)
            if (<Given>seats[seat]).condition is not None:
                conditions = conditions or [None] * len(seats)
                conditions[seat] = (<Given>seats[seat]).condition
        board_size, hole_size = rules.sizes_at_showdown(len(shared), hole_cards or longest)
        for seat in range(len(seats)):
            seats[seat] = fitted(seats[seat], hole_size, rules, syntax)
    except (HandrankError, TypeError):
        with naming(seat_name(seat, contenders)):
            raise

    held, mucked = tuple(seats[:contenders]), tuple(seats[contenders:])
    asked = Situation(rules.name, held, shared, out_of_play, hole_size, board_size, mucked, second)
    refuse_repeats([shared, out_of_play, *seats, second and asked.only_on_second_board], contenders)
    check_enough_cards(rules, contenders, hole_size, board_size, len(out_of_play))
    if conditions is None:
        return asked
    from .conditions import with_conditions

    return with_conditions(asked, conditions, flop)


cpdef Game game_played(object game, list players):
    """Return the game that is named, or else that of the players' ranges, or else hold'em."""
    cdef Game rules = game_named(game)
    cdef str first = None
    for player in players:
        if type(player) is not Range:
            continue
        games = games_of(player)
        if game is not None:
            if rules.name not in games:
                raise GameError(f"a range of {games[0]} cannot be played in {rules.name}")
        elif first is None:
            first = games[0]
            rules = game_named(first)
        elif games[0] != first:
            raise GameError(
                f"one range is of {first}, and another of {games[0]}: make both for one game"
            )
    return rules


cpdef int check_syntax(object syntax) except -1:
    if syntax not in ("standard", "generic"):
        raise ArgumentError(f"syntax must be 'standard' or 'generic', not {quote(syntax)}")
    return 0


cpdef int check_enough_cards(Game rules, int players, int hole, int board, int dead) except -1:
    cdef int needed = players * hole + board, live = DECK_SIZE - rules.lowest_id - dead
    if needed > live:
        raise DealError(
            f"the deal needs {needed} cards, but only {live} are live: "
            f"enough for {max(live - board, 0) // hole} players of {rules.name}"
        )
    return 0


cdef list listed(object hands, str name, int limit):
    """List the hands, stopping at one past the limit."""
    if type(hands) is list or type(hands) is tuple:
        return list(hands[:limit + 1])
    if (
        isinstance(hands, (str, Range, set, frozenset))
        or hasattr(hands, "keys")
        or not (hasattr(hands, "__iter__") or hasattr(hands, "__getitem__"))
    ):
        raise TypeError(f"{name} must be a list of hands or ranges, not {quote(hands)}")
    return list(islice(hands, limit + 1))


cdef tuple cards_of(object source, str name, Game rules):
    cdef CardList cards
    clear_cards(&cards)
    try:
        if source is not None:
            read_cards(source, &cards)
        rules.check_deck(cards.seen)
    except (HandrankError, TypeError):
        with naming(name):
            raise
    return card_tuple(cards.ids, cards.count)


cdef tuple read_board(object cards, Game rules):
    try:
        return cards_of(cards, "board", rules)
    except CardError as error:
        from handrank._ranges import hint_at_flops

        hint_at_flops(error, cards, rules)
        raise


cdef tuple read_second_board(object cards, Game rules):
    if not rules.board_cards:
        raise ArgumentError(f"{rules.name} has no board, so it cannot have a second one")
    second = cards_of(cards, "second board", rules)
    with naming("second board"):
        rules.check_board(len(second))
    return second


cpdef Given read_player(object player, Game rules, object syntax, object hole_cards):
    """Read a hand, a part-hand or a range. ``game_played`` has checked the game of a ``Range``."""
    cdef Given given
    if isinstance(player, str):
        given = read_text(player, rules, syntax, hole_cards)
    elif type(player) is Conditioned:
        given = read_player(player.hands, rules, syntax, hole_cards)
        given.condition = player.condition
    elif type(player) is Range:
        given = given_as(player, store_of(player).hand_size)
    elif player is None:
        raise TypeError("None is not a hand: write 'random' for one that is not known")
    elif type(player) not in (list, tuple) and isinstance(player, (dict, PathLike)):
        hands = Range(player, game=rules.spelling, syntax=syntax, hole_cards=hole_cards)
        given = given_as(hands, store_of(hands).hand_size)
    else:
        given = read_items(player, rules)
    # An overlong hand must not set the size, and so make the others look short.
    if rules.two_must_play and given.size > rules.max_hole_cards:
        sizes = " to ".join(map(str, sorted({rules.hole_cards, rules.max_hole_cards})))
        raise CardCountError(f"a hand of {rules.spelling} has {sizes} cards, not {given.size}")
    return given


cdef Given read_items(object items, Game rules):
    if type(items) is not list and type(items) is not tuple and isinstance(items, Iterator):
        items = tuple(islice(items, DECK_SIZE + 1))
    cards, faults, unknown = salvage_cards(items)
    if faults:  # Read them again strictly, for the right kind of error.
        is_listed = isinstance(items, (list, tuple))
        parse_cards([card for card in items if card is not None] if is_listed else items)
    return hand_of(cards, unknown, rules)


cdef Given read_text(object text, Game rules, object syntax, object hole_cards):
    if not may_have_words(text):
        return read_hands(text, rules, syntax, hole_cards)
    hands, condition = split_condition(text)
    cdef Given given = read_hands(hands, rules, syntax, hole_cards)
    given.condition = condition
    return given


cdef bint may_have_words(object text) except -1:
    """Say whether the text has a letter that no card has, as every condition does."""
    cdef Py_UCS4 letter
    for letter in <str>text:
        if (<unsigned int>letter | 0x20) in b"befgilpuv":
            return True
    return False


cdef Given read_hands(object text, Game rules, object syntax, object hole_cards):
    cdef bint generic = syntax == "generic"
    cdef bint has_ranges = generic or rules.two_must_play or rules.hole_cards == 2
    # Trying such text as cards first would double the time.
    if has_ranges and has_any(text, ",:![(+%" if generic else "+%:"):
        return read_range(text, rules, syntax, hole_cards)
    cards, faults, unknown = salvage_cards(text)
    if faults:
        wild = ANY_HAND.fullmatch(text)
        if wild and not (generic and "x" in text.lower()):  # There, x is a variable.
            return given_as((), len(wild[1] or ""))
        if has_ranges:
            return read_range(text, rules, syntax, hole_cards)
        try:
            parse_cards(text.replace("?", " "))
        except CardError as error:
            if not isinstance(error, DuplicateCardError):
                from handrank._ranges import generic_hint

                error.args = (f"{error}{generic_hint(text, rules)}",)
            raise
    # Single cards spell one hand, whatever lies between them.
    if len(cards) > 2 and lists_hands(text, len(cards) > rules.max_hole_cards):
        if has_ranges:
            return read_range(text, rules, syntax, hole_cards)
        raise RangeError(
            f"{quote(text)} could be one hand of {rules.name} or several: for one, write "
            f"{quote(''.join(map(str, cards)) + '??' * unknown)}; for a range, "
            'pass syntax="generic"'
        )
    return hand_of(cards, unknown, rules)


cdef bint has_any(object text, str marks) except -1:
    for mark in marks:
        if mark in text:
            return True
    return False


cdef bint lists_hands(object text, bint too_long_for_one) except -1:
    """Say whether several parts of the text have several cards each."""
    for between in (BETWEEN_TERMS, BETWEEN_WORDS)[:1 + too_long_for_one]:
        if sum([len(salvage_cards(part)[0]) > 1 for part in between.split(text)]) > 1:
            return True
    return False


cdef Given read_range(object text, Game rules, object syntax, object hole_cards):
    if rules.two_must_play:
        return given_as(text, 0 if syntax == "generic" else omaha_hand_size(text))
    hands = Range(text, game=rules.name, syntax=syntax, hole_cards=hole_cards)
    return given_as(hands, store_of(hands).hand_size)


cdef Given hand_of(tuple cards, int unknown, Game rules):
    cdef CardList found
    if not cards and not unknown:
        raise DealError("the range is empty: write 'random' for any hand")
    clear_cards(&found)
    read_cards(cards, &found)
    rules.check_deck(found.seen)
    return given_as(cards, found.count + unknown)


cpdef object fitted(Given given, int hole_size, Game rules, object syntax):
    """Return what a player holds, now that the size of hands is settled."""
    cdef int size = given.size
    holding = given.holding
    if isinstance(holding, str):
        holding = Range(holding, game=rules.name, syntax=syntax, hole_cards=hole_size)
        size = max(size, hole_size)
    cdef bint is_range = type(holding) is Range
    store = store_of(holding) if is_range else None
    if is_range and not store:
        raise DealError("the range is empty")
    # In stud and draw games, a range may describe only the cards that are held so far.
    if size > hole_size or (is_range and rules.board_cards and size != hole_size):
        hint = OMAHA_HINT if rules.name == "holdem" and FEWEST_IN_OMAHA <= size <= 6 else ""
        raise CardCountError(f"a hand of {rules.name} here has {hole_size} cards, not {size}{hint}")
    if rules.two_must_play and FEWEST_IN_OMAHA <= size < hole_size:
        raise CardCountError(
            f"the hand has {size} cards, but hands here have {hole_size}: "
            "add ?? for each card to be dealt at random"
        )
    is_every_hand = is_range and size == hole_size and len(store) == comb(DECK_SIZE, size)
    return () if is_every_hand and store.uniform_weight else holding


cdef int refuse_repeats(list places, int players) except -1:
    """The places are the board, the dead cards, each seat and the second board."""
    cdef CardSet taken = 0
    cdef Card card
    cdef int at
    for at in range(len(places)):
        if type(places[at]) is not tuple:
            continue
        for card in <tuple>places[at]:
            if taken & CARD_BIT[card._id]:
                raise repeat_error(card, places, at, players)
            taken |= CARD_BIT[card._id]
    return 0


cdef object repeat_error(Card card, list places, int again, int players):
    names = ["the board", "the dead cards"]
    for seat in range(len(places) - 3):
        names.append(seat_name(seat, players) + ("'s hand" if seat < players else ""))
    names.append("the second board")
    first = [type(cards) is tuple and card in cards for cards in places].index(True)
    twice = first == 0 and again == len(places) - 1
    advice = ". To run it twice, give the same cards for both" if twice else ""
    return DuplicateCardError(
        f"{card} appears twice: in {names[first]} and in {names[again]}{advice}"
    )
