"""What a dealer calls a hand."""

from .categories import Category

_WORDS = "ace two three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = dict(enumerate(_WORDS.split(), start=1))
_ACE = 14

LOW_RANKINGS = ("ace-to-five", "eight-or-better", "badugi", "deuce-to-seven")

_CALLS = {
    Category.STRAIGHT_FLUSH: "straight flush, {top} high",
    Category.FOUR_OF_A_KIND: "four of a kind, {tops}",
    Category.FULL_HOUSE: "full house, {tops} full of {seconds}",
    Category.FLUSH: "flush, {top} high",
    Category.STRAIGHT: "straight, {top} high",
    Category.THREE_OF_A_KIND: "three of a kind, {tops}",
    Category.TWO_PAIR: "two pair, {tops} and {seconds}",
    Category.ONE_PAIR: "pair of {tops}",
    Category.HIGH_CARD: "{top} high",
}
_TAKE_AN_ARTICLE = {
    Category.STRAIGHT_FLUSH,
    Category.FULL_HOUSE,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.ONE_PAIR,
}


def singular(rank: int) -> str:
    return _RANK_NAMES[rank]


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else f"{singular(rank)}s"


def call(category: Category, tiebreak: tuple[int, ...], ranking: str) -> str:
    """The hand named as far as a table would name it, in lower case and without an article."""
    top = tiebreak[0]
    if category is Category.FOUR_CARD_BADUGI:
        return f"four-card badugi, {singular(top)} high"
    if ranking == "badugi":
        return str(category).lower()
    if category is Category.HIGH_CARD and ranking in LOW_RANKINGS and top != _ACE:
        return f"{singular(top)}-{singular(tiebreak[1])} low"
    if category is Category.STRAIGHT_FLUSH and top == _ACE:
        return "royal flush"
    second = tiebreak[1] if len(tiebreak) > 1 else top
    return _CALLS[category].format(top=singular(top), tops=plural(top), seconds=plural(second))


def with_article(category: Category, words: str) -> str:
    if category in _TAKE_AN_ARTICLE or words.endswith(" low") or " badugi" in words:
        return f"{'an' if words.startswith('eight') else 'a'} {words}"
    return words
