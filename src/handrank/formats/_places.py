"""Finds the line of a hand's text that an error is about."""

import re

_SUBJECT = re.compile(r"actions\[(\d+)\]|\w+")


def lines_down(text: str, cause: str, actions: object) -> int:
    """How far below the first line the action or field that starts the message is; else 0."""
    subject = _SUBJECT.match(cause)
    if subject is None:
        return 0
    key = "actions" if subject[1] else subject[0]
    found = re.search(rf'^[ \t]*{key}[ \t]*=|"{key}"[ \t]*:', text, re.MULTILINE)
    at = found.end() if found else 0
    if subject[1] and isinstance(actions, list):
        for action in actions[: int(subject[1]) + 1]:
            if (start := text.find(str(action), at)) >= 0:
                at = start + len(str(action))
    return text.count("\n", 0, at)
