"""The part of a fingerprint's text that tells of the players and bets. It must never change."""

from handrank._core.record.action_text cimport PlainAction, read_plain_action
from handrank._core.rules.state cimport BET_OR_RAISE, FOLD


def identifying_text(hand, list names not None, seats, holes, parse_action, plain_text):
    """A line for each fact about these seats, and for each fold, bet and raise.

    `holes` is ``None`` if the cards are left out.
    """
    cdef list lines = []
    cdef PlainAction read
    stacks, blinds = hand.starting_stacks, hand.blinds_or_straddles
    for seat in seats:
        lines.append((<object>names)[seat])
        lines.append(shortest(str(stacks[seat])) or plain_text(stacks[seat]))
        lines.append(shortest(str(blinds[seat])) or plain_text(blinds[seat]))
        if holes is not None:
            lines.extend(map(str, sorted(holes[seat])))
    for text in hand.actions:
        if type(text) is str and read_plain_action(<str>text, &read) and read.seat < len(names):
            if read.verb == FOLD:
                lines.extend((names[read.seat], "f", "0"))
            if read.verb != BET_OR_RAISE:
                continue
            if (amount := shortest((<str>text).split(" ")[2])) is not None:
                lines.extend((names[read.seat], "cbr", amount))
                continue
        action = parse_action(text)
        if action.verb in ("f", "cbr"):
            name = (<object>names)[action.seat]
            lines.extend((name, action.verb.value, plain_text(action.amount or 0)))
    return "\n".join(lines)


cdef str shortest(str amount):
    """An amount without the zeros that end its fraction; ``None`` unless it is plainly written."""
    cdef Py_ssize_t end = len(amount)
    cdef bint has_point = False
    cdef Py_UCS4 character
    for character in amount:
        if character == ".":
            has_point = True
        elif not "0" <= character <= "9":
            return None
    if end > 1 and amount[0] == "0" and amount[1] != ".":
        return None
    while has_point and (amount[end - 1] == "0" or amount[end - 1] == "."):
        end, has_point = end - 1, amount[end - 1] != "."
    return amount[:end]
