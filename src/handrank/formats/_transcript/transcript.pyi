from typing import NamedTuple, Self, final

from handrank.table._interface import Fields, Money

class Header(NamedTuple):
    fields: Fields
    lower: Money
    upper: Money

@final
class Seat: ...

@final
class Entry:
    line: int
    kind: str
    name: str
    amount: Money
    cards: tuple[int, ...]
    all_in: bool

@final
class Transcript:
    header: Header
    first_line: int
    last_line: int
    seats: dict[str, Seat]
    posts: list[Entry]
    entries: list[Entry]
    summary_boards: list[Entry]
    shown: dict[str, tuple[int, ...]]
    mucked: dict[str, tuple[int, ...]]
    collected: dict[str, Money]
    returned: dict[str, Money]
    cashed_out: dict[str, Money]
    summary_wins: dict[str, Money]
    cash_out_balances: dict[str, Money]
    passed_over: list[int]
    total: tuple[Money, Money] | None
    def __new__(cls, header: Header, first_line: int) -> Self: ...

def bracketed(cards: tuple[int, ...]) -> str: ...
