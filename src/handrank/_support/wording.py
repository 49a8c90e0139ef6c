"""Wording that messages and reports share."""


def counted(number: int, noun: str) -> str:
    """The number with its noun, as in ``1 deal`` or ``1,081 deals``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
