"""treys's ``Card``: functions of cards that are held as Cactus Kev's integers."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from math import prod
from typing import ClassVar

from handrank._cards import RANK_LETTERS

from ._compiled import new_card, text_of_card


@cache
def _painter() -> Callable[[str, str], str]:
    """treys colours the suits if termcolor is installed."""
    try:
        paint: Callable[[str, str], str] = import_module("termcolor").colored
    except ImportError:
        return lambda text, _: text
    return paint


class Card:
    """Makes, takes apart and prints cards. A card itself is an integer."""

    STR_RANKS = RANK_LETTERS
    INT_RANKS = range(13)
    PRIMES: ClassVar = [new_card(f"{rank}s") & 0x3F for rank in RANK_LETTERS]
    CHAR_RANK_TO_INT_RANK: ClassVar = {letter: rank for rank, letter in enumerate(RANK_LETTERS)}
    CHAR_SUIT_TO_INT_SUIT: ClassVar = {"s": 1, "h": 2, "d": 4, "c": 8}
    INT_SUIT_TO_CHAR_SUIT = "xshxdxxxc"
    PRETTY_SUITS: ClassVar = {1: "♠", 2: "♥", 4: "♦", 8: "♣"}
    SUIT_COLORS: ClassVar = {2: "red", 4: "blue", 8: "green"}

    new = staticmethod(new_card)
    int_to_str = staticmethod(text_of_card)

    @staticmethod
    def get_rank_int(card_int: int) -> int:
        """Return the rank, from 0 (deuce) to 12 (ace)."""
        return card_int >> 8 & 0xF

    @staticmethod
    def get_suit_int(card_int: int) -> int:
        """Return the suit: 1, 2, 4 or 8 for spades, hearts, diamonds or clubs."""
        return card_int >> 12 & 0xF

    @staticmethod
    def get_bitrank_int(card_int: int) -> int:
        """Return the rank as one bit of thirteen."""
        return card_int >> 16 & 0x1FFF

    @staticmethod
    def get_prime(card_int: int) -> int:
        """Return the rank's prime, from 2 (deuce) to 41 (ace)."""
        return card_int & 0x3F

    @staticmethod
    def hand_to_binary(card_strs: Iterable[str]) -> list[int]:
        """Return the integer for each card's text."""
        return list(map(new_card, card_strs))

    @staticmethod
    def prime_product_from_hand(card_ints: Iterable[int]) -> int:
        """Return the product of the cards' primes."""
        return prod(map(Card.get_prime, card_ints))

    @staticmethod
    def prime_product_from_rankbits(rankbits: int) -> int:
        """Return the product of the primes of the ranks whose bits are set."""
        return prod(prime for rank, prime in enumerate(Card.PRIMES) if rankbits >> rank & 1)

    @staticmethod
    def int_to_binary(card_int: int) -> str:
        """Return the 32 bits in groups of four, with tabs between them."""
        return f"{card_int:039_b}".replace("_", "\t")

    @staticmethod
    def int_to_pretty_str(card_int: int) -> str:
        """Return text such as ``[K♥]``."""
        rank, suit = text_of_card(card_int)[0], Card.get_suit_int(card_int)
        symbol = Card.PRETTY_SUITS[suit]
        if suit in Card.SUIT_COLORS:
            symbol = _painter()(symbol, Card.SUIT_COLORS[suit])
        return f"[{rank}{symbol}]"

    @staticmethod
    def ints_to_pretty_str(card_ints: Iterable[int]) -> str:
        """Return text such as ``[A♠],[K♥]``, with a space on each side."""
        cards = ",".join(map(Card.int_to_pretty_str, card_ints))
        return f" {cards} " if cards else " "

    @staticmethod
    def print_pretty_card(card_int: int) -> None:
        """Print what ``int_to_pretty_str`` returns."""
        print(Card.int_to_pretty_str(card_int))

    @staticmethod
    def print_pretty_cards(card_ints: Iterable[int]) -> None:
        """Print what ``ints_to_pretty_str`` returns."""
        print(Card.ints_to_pretty_str(card_ints))
