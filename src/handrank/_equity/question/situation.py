"""Reads an equity question: who may hold what, on which board."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import comb
from typing import NamedTuple, TypeAlias

from handrank._core import Card, Game, game_named, parse_cards, salvage_cards
from handrank._core.equity import PLAYER_LIMIT
from handrank._core.ranges import ComboStore
from handrank._errors import (
    ArgumentError,
    CardCountError,
    DealError,
    HandrankError,
    naming,
    quote,
    warn,
)
from handrank._ranges import (
    OMAHA_HINT,
    Range,
    is_held_so_far,
    is_short_deck,
    omaha_hand_size,
    omaha_range,
    store_of,
)
from handrank._ranking import PartlyKnownCards, read_cards, sizes_at_showdown

Player: TypeAlias = PartlyKnownCards | Range
Holding: TypeAlias = tuple[Card, ...] | Range
"""The cards that a player is known to hold, the rest being random; or a range."""

# A deck has cards for no more.
_MAX_FOLDED = 24
_ANY_HAND = re.compile(r"\s*(?:random|any|(\*+|x{2,}))\s*", re.IGNORECASE)
_ONLY_IN_RANGES = re.compile(r"[+%:]")
_BETWEEN_TERMS = re.compile(r"[,;\n]")


@dataclass(frozen=True)
class Situation:
    """An equity question as it was asked: the game, what each player holds, and the other cards."""

    game: str
    holdings: tuple[Holding, ...]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    hole_size: int = 2
    board_size: int = 5
    folded: tuple[Holding, ...] = ()
    second_board: tuple[Card, ...] | None = None

    @property
    def only_on_second_board(self) -> tuple[Card, ...]:
        """The second board's known cards; none if it repeats the first, to run it twice."""
        second = self.second_board or ()
        return () if set(second) == set(self.board) else second


class _GenericText(str):
    """Omaha text in the generic syntax, to be read once the size of hands is settled."""


class Given(NamedTuple):
    """A player before the size of hands is settled. Text is an Omaha range still to be read."""

    holding: Holding | str
    size: int


def read_situation(
    players: Iterable[Player],
    board: PartlyKnownCards,
    dead: PartlyKnownCards,
    game: str,
    syntax: str = "standard",
    hole_cards: int | None = None,
    folded: Iterable[Player] | None = (),
    second_board: PartlyKnownCards = None,
) -> Situation:
    rules = game_named(game)
    check_syntax(syntax)
    listed = _listed(players, "players", PLAYER_LIMIT)
    if not 2 <= len(listed) <= PLAYER_LIMIT:
        count = len(listed) if len(listed) < 2 else "more"
        raise ArgumentError(f"equity takes 2 to {PLAYER_LIMIT} players, not {count}")
    shared, out_of_play = read_cards(board, "board", rules), read_cards(dead, "dead cards", rules)
    rules.check_board(len(shared))
    second = None if second_board is None else _read_second_board(second_board, rules)
    contenders = len(listed)
    listed += _listed(() if folded is None else folded, "folded", _MAX_FOLDED)
    if len(listed) - contenders > _MAX_FOLDED:
        raise ArgumentError(f"folded takes at most {_MAX_FOLDED} hands")
    given, holdings = [], []
    doubts: list[str] = []

    def on_doubt(doubt: str) -> None:
        doubts.append(f"{seat_name(seat, contenders)}: {doubt}")

    for seat, player in enumerate(listed):
        with naming(seat_name(seat, contenders)):
            given.append(read_player(player, rules, on_doubt, syntax, hole_cards))
            _refuse_too_long(given[-1].size, rules)
    sizes = [size for _, size in given]
    if hole_cards is not None:
        Range(game=game, syntax="generic", hole_cards=hole_cards)  # It checks the number.
        sizes = [hole_cards]
    board_size, hole_size = sizes_at_showdown(rules, len(shared), sizes)
    for seat, player_given in enumerate(given):
        with naming(seat_name(seat, contenders)):
            holdings.append(fitted(player_given, hole_size, rules, on_doubt))
    if doubts:
        warn("; ".join(doubts))
    held, mucked = tuple(holdings[:contenders]), tuple(holdings[contenders:])
    return Situation(rules.name, held, shared, out_of_play, hole_size, board_size, mucked, second)


def seat_name(seat: int, players: int) -> str:
    """Name a seat in an error. The folded hands follow the players."""
    return f"player {seat + 1}" if seat < players else f"folded hand {seat - players + 1}"


def _listed(hands: Iterable[Player], name: str, limit: int) -> list[Player]:
    """List the hands, stopping at one past the limit."""
    if (
        isinstance(hands, str | Range | set | frozenset)
        or hasattr(hands, "keys")
        or not (hasattr(hands, "__iter__") or hasattr(hands, "__getitem__"))
    ):
        raise TypeError(f"{name} must be a list of hands or ranges, not {quote(hands)}")
    return list(islice(hands, limit + 1))


def _read_second_board(cards: PartlyKnownCards, rules: Game) -> tuple[Card, ...]:
    if not rules.board_cards:
        raise ArgumentError(f"{rules.name} has no board, so it cannot have a second one")
    second = read_cards(cards, "second board", rules)
    with naming("second board"):
        rules.check_board(len(second))
    return second


def check_syntax(syntax: str) -> None:
    if syntax not in ("standard", "generic"):
        raise ArgumentError(f"syntax must be 'standard' or 'generic', not {quote(syntax)}")


def read_player(
    player: Player,
    rules: Game,
    on_doubt: Callable[[str], None] = warn,
    syntax: str = "standard",
    hole_cards: int | None = None,
) -> Given:
    if syntax == "generic" and isinstance(player, str) and not _is_plain_hand(player):
        if rules.two_must_play:
            return Given(_GenericText(player), 0)
        player = Range(player, game=rules.name, syntax="generic", hole_cards=hole_cards)
    if isinstance(player, Range):
        if rules.board_cards and is_held_so_far(player):
            raise CardCountError(f"a range of a stud or draw game is not one of {rules.name}")
        if rules.name == "holdem" and is_short_deck(player):
            on_doubt(
                "a short-deck range is played here as hold'em, with 52 cards. For short deck, pass "
                'game="short-deck"; for hold\'em, give Range.from_weights(hands.to_weights())'
            )
        return Given(player, store_of(player).hand_size)
    if player is None:
        raise TypeError("None is not a hand: write 'random' for one that is not known")
    if isinstance(player, Iterator):
        player = tuple(islice(player, 53))
    takes_ranges = rules.two_must_play or rules.hole_cards == 2
    if takes_ranges and isinstance(player, str) and _ONLY_IN_RANGES.search(player):
        return _read_range(player, rules)  # Trying it as cards first would double the time.
    cards, faults, unknown = salvage_cards(player)
    if isinstance(player, str):
        if faults and (wild := _ANY_HAND.fullmatch(player)):
            return Given((), len(wild[1] or ""))
        if takes_ranges and (faults or _lists_hands(player, len(cards), rules)):
            return _read_range(player, rules)
    if faults:  # Read it again strictly, for the right kind of error.
        if isinstance(player, list | tuple):
            player = [card for card in player if card is not None]
        parse_cards(player.replace("?", " ") if isinstance(player, str) else player)  # type: ignore[arg-type]
    if not cards and not unknown:
        raise DealError("the range is empty: write 'random' for any hand")
    rules.check_cards(cards)
    if not takes_ranges and isinstance(player, str) and _has_several_terms(player):
        one_hand = "".join(map(str, cards)) + "??" * unknown
        on_doubt(
            f"{quote(player)} is read as one hand, not as a list of hands, since {rules.name} has "
            f"no ranges. For one hand, write {quote(one_hand)}; for several, ask about each in turn"
        )
    return Given(cards, len(cards) + unknown)


def two_card_range(player: object, rules: Game) -> tuple[Range, ComboStore] | None:
    """Read a range for the shortcut, leaving anything else and any error to ``read_situation``."""
    if isinstance(player, str):
        try:
            player = read_player(player, rules).holding
        except HandrankError:
            return None
    if isinstance(player, Range) and (store := store_of(player)).hand_size == 2:
        return None if rules.name == "holdem" and is_short_deck(player) else (player, store)
    return None


def _is_plain_hand(text: str) -> bool:
    """Say whether text is cards or any hand, and so means the same in both syntaxes."""
    if _ANY_HAND.fullmatch(text):
        return "x" not in text.lower()
    return not re.search(r"[,:!\[(]", text) and not salvage_cards(text)[1]


def _read_range(text: str, rules: Game) -> Given:
    if rules.two_must_play:
        return Given(text, omaha_hand_size(text))
    return Given(Range(text, game=rules.name), 2)


def _lists_hands(text: str, cards: int, rules: Game) -> bool:
    if cards <= 2:
        return False
    return _has_several_terms(text) or (cards > rules.max_hole_cards and len(text.split()) > 1)


def _has_several_terms(text: str) -> bool:
    """Say whether the text lists several hands. Commas between single cards spell only one."""
    terms = _BETWEEN_TERMS.split(text)
    return len(terms) > 1 and sum(len(salvage_cards(term)[0]) > 1 for term in terms) > 1


def _refuse_too_long(size: int, rules: Game) -> None:
    """Refuse an overlong hand, before it sets the size and makes the others look short."""
    if rules.two_must_play and size > rules.max_hole_cards:
        raise CardCountError(
            f"a hand of {rules.name} has {rules.hole_cards} to {rules.max_hole_cards} cards, "
            f"not {size}"
        )


def fitted(given: Given, hole_size: int, rules: Game, on_doubt: Callable[[str], None]) -> Holding:
    holding = given.holding
    if isinstance(holding, _GenericText):
        holding = Range(holding, game=rules.name, syntax="generic", hole_cards=hole_size)
    if isinstance(holding, str):
        holding = omaha_range(holding, hole_size, on_doubt, game=rules.name)
    if isinstance(holding, Range) and not holding:
        raise DealError("the range is empty")
    if given.size > hole_size or (
        isinstance(holding, Range)
        and store_of(holding).hand_size != hole_size
        and not is_held_so_far(holding)
    ):
        hint = OMAHA_HINT if rules.name == "holdem" and 4 <= given.size <= 6 else ""
        raise CardCountError(
            f"a hand of {rules.name} here has {hole_size} cards, not {given.size}{hint}"
        )
    looks_whole = rules.two_must_play and given.size >= rules.hole_cards
    if looks_whole and given.size < hole_size and not isinstance(given.holding, str):
        raise CardCountError(
            f"the hand has {given.size} cards, but hands here have {hole_size}: "
            "add ?? for each card to be dealt at random"
        )
    if isinstance(holding, Range) and len(holding) == comb(52, hole_size):
        return () if store_of(holding).uniform_weight else holding
    return holding
