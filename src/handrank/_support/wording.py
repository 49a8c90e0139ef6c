"""Wording that messages and reports share."""


def counted(number: int, noun: str) -> str:
    """The number with its noun, as in ``1 deal`` or ``1,081 deals``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Write a share so that a few hands do not look like none."""
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"
