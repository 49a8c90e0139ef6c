"""handrank's errors, joined to the types that programs written for the other libraries catch."""

from handrank._cards import Card
from handrank._errors import CardCountError, CardError, DealError, DuplicateCardError, quote


class CardTextError(CardError, KeyError):
    """Text is not a card as the library spells it."""

    __str__ = CardError.__str__  # A KeyError would print its message in quotes.


class HandSizeError(CardCountError, KeyError):
    """A hand has too many or too few cards."""

    __str__ = CardCountError.__str__


class ShortDeckError(CardCountError, IndexError):
    """A deck has fewer cards than were asked for."""


class BlockedRangeError(DealError, ZeroDivisionError):
    """The known cards leave a range no hand."""


def wrong_text(text: object) -> Exception:
    if not isinstance(text, str):
        return TypeError(f"a card is text such as 'As', not {quote(text)}")
    return CardTextError(
        f"{quote(text)} is not a card: write a rank (2-9, T, J, Q, K, A), then a suit (c, d, h, s)"
    )


def repeated_card(card: int) -> Exception:
    return DuplicateCardError(f"{Card(card)} appears twice")


def wrong_count(count: int, least: int, most: int, what: str = "a hand") -> Exception:
    sizes = f"{least} to {most}" if least < most else least
    return HandSizeError(f"{what} has {sizes} cards, not {count}")


def cannot_take(wanted: int, left: int) -> Exception:
    if wanted < 0:
        return CardCountError(f"cannot take {wanted} cards")
    return ShortDeckError(f"Insufficient cards in deck: {wanted} wanted, and {left} left")
