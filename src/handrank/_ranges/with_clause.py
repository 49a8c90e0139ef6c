"""Divides a player's text at ``with``, into the hands and the condition on them."""

import re

_WITH = re.compile(r"(?<![a-z])with(?![a-z])", re.IGNORECASE)
_FIRST_WORDS = re.compile(r"[\w\s()+-]{1,200}")
_ROW = re.compile(r"\n.*[,;:\t]|\n\W*[2-9TJQKA]{2}")
_LETTER_OF_NO_CARD = re.compile("[befgilmpuvBEFGILMPUV]")


def split_at_with(text: str) -> tuple[str, str | None]:
    """Return the text before ``with`` and the text after it, which is None if there is none."""
    # Quoted text is a label in a range's JSON or CSV.
    found = _WITH.search(text, max(text.rfind('"'), 0)) if "with" in text.lower() else None
    return (text[: found.start()].strip(), text[found.end() :].strip()) if found else (text, None)


def split_condition(text: str) -> tuple[str, str | None]:
    """Return a player's hands and condition. A condition alone is one on a random hand."""
    hands, condition = split_at_with(text)
    if condition is not None:
        return hands or "random", condition
    return ("random", text.strip()) if _is_condition(text) else (text, None)


def _is_condition(text: str) -> bool:
    """Say whether the text starts with words of a condition, and is not a table's heading."""
    first = _FIRST_WORDS.match(text)
    if not first or not _LETTER_OF_NO_CARD.search(first[0]) or _ROW.search(text):
        return False
    from .hits import words_of_conditions

    return not words_of_conditions().isdisjoint(re.findall("[a-z0-9]+", first[0].lower()))
