"""Checks the fields of an ordinary hand, and gives each its canonical form.

It never raises an error of its own. It declines, and `table/_record/validation.py` then decides,
so its limits need only lie within the limits there.
"""

cimport cython
from libc.stdint cimport int64_t

from handrank._core.record.action_text cimport (
    ORDINARY_AMOUNT,
    Cursor,
    open_ascii,
    scan_amount,
    whole,
)
from handrank._core.record.copies cimport PyObject_GenericSetDict, standing_for

from decimal import Decimal

cdef enum:
    MOST_SEATS = 10
    ORDINARY_TEXT = 200
    ORDINARY_ACTIONS = 2000

cdef enum Kind:
    AMOUNT
    POSITIVE_AMOUNT
    BLIND
    TEXT
    IDENTIFIER
    INTENT
    INACTIVITY
    SEAT
    SEAT_COUNT
    TIMESTAMP

cdef object DECIMAL = Decimal
cdef object LARGE_ID = 2**255
cdef tuple ZEROS = tuple([(0,) * count for count in range(MOST_SEATS + 1)])
cdef tuple NO_NAMES = tuple([("",) * count for count in range(MOST_SEATS + 1)])
# The single values that may be None.
cdef dict OPTIONAL = {
    **dict.fromkeys(("min_bet", "small_bet", "big_bet", "bring_in"), POSITIVE_AMOUNT),
    **dict.fromkeys(("betting_cap", "chip", "time_limit"), POSITIVE_AMOUNT),
    **dict.fromkeys(("rake_percentage", "rake_cap", "rake", "total_pot"), AMOUNT),
    **dict.fromkeys(("venue", "currency", "time", "time_zone", "author"), TEXT),
    **dict.fromkeys(("game_id", "table", "hand", "seed"), IDENTIFIER),
    "button": SEAT,
    "seat_count": SEAT_COUNT,
    "timestamp": TIMESTAMP,
}


def quick_init(init, dict defaults):
    """Wrap the `__init__` of a frozen dataclass, which would set its fields one by one."""

    @cython.binding(True)
    def __init__(self, /, *unnamed, **given):
        cdef dict fields = defaults.copy()
        fields.update(given)
        if unnamed or len(fields) > len(defaults):
            return init(self, *unnamed, **given)
        PyObject_GenericSetDict(self, fields, NULL)
        self.__post_init__()

    return standing_for(init, __init__)


def normalise_if_plain(dict fields, dict variants):
    """Whether all is well, leaving aside the house rules, the extras and the sum of a result."""
    cdef Py_ssize_t count
    code, stacks, run_outs = fields["variant"], fields["starting_stacks"], fields["run_outs"]
    variant = variants.get(code) if type(code) is str else None
    if variant is None or not is_list(stacks) or len(stacks) > MOST_SEATS:
        return False
    count = len(stacks)
    for name, value in fields.items():
        kind = None if value is None else OPTIONAL.get(name)
        if kind is not None and not is_plain(value, kind):
            return False
    return (
        whole(run_outs) == 1
        and type(fields["ante_trimming"]) is bool
        and is_list(fields["actions"])
        and is_list(fields["stakes"])
        and keep_array(fields, "stakes", AMOUNT, min(len(fields["stakes"]), 4), None)
        and keep_array(fields, "starting_stacks", AMOUNT, count, None)
        and keep_array(fields, "players", TEXT, count, NO_NAMES[count])
        and keep_array(fields, "blinds_or_straddles", BLIND, count, ZEROS[count])
        and keep_array(fields, "antes", AMOUNT, count, ZEROS[count])
        and keep_array(fields, "intents", INTENT, count, ZEROS[count])
        and keep_array(fields, "inactive", INACTIVITY, count, ZEROS[count])
        and keep_array(fields, "dead_blinds", AMOUNT, count, ZEROS[count])
        and keep_array(fields, "seats", SEAT, count, None)
        and keep_array(fields, "venue_ids", IDENTIFIER, count, None)
        and keep_array(fields, "finishing_stacks", AMOUNT, count, None)
        and keep_array(fields, "winnings", AMOUNT, count, None)
        and keep_actions(fields)
        and is_plain_betting(fields, variant)
        and is_plain_seating(fields, count, variant.max_players)
    )


cdef inline bint is_list(value) noexcept:
    return type(value) is tuple or type(value) is list


cdef bint is_plain(value, Kind kind) except -1:
    cdef int64_t number = whole(value)
    if kind == TEXT or (kind == IDENTIFIER and type(value) is str):
        return type(value) is str and len(<str>value) <= ORDINARY_TEXT and value.isprintable()
    if kind == IDENTIFIER:
        return value is None or number >= 0 or (type(value) is int and 0 <= value < LARGE_ID)
    if kind == INTENT:
        return 0 <= number <= 3
    if kind == INACTIVITY:
        return 0 <= number <= 2
    if kind == SEAT or kind == SEAT_COUNT:
        return (0 if kind == SEAT else 2) <= number <= 100
    if kind == TIMESTAMP:
        return 0 <= number < 9_000_000_000_000
    if type(value) is DECIMAL:
        number = digits_of(str(value))
        return number >= (kind == POSITIVE_AMOUNT)
    if kind == BLIND:
        return -ORDINARY_AMOUNT <= number <= ORDINARY_AMOUNT
    return (kind == POSITIVE_AMOUNT) <= number <= ORDINARY_AMOUNT


cdef int64_t digits_of(str amount) noexcept:
    """A plainly written amount without its point, or -1."""
    cdef Cursor text
    cdef int64_t digits
    cdef int places
    if open_ascii(amount, &text) and scan_amount(&text, &digits, &places) and text.at == text.end:
        return digits
    return -1


cdef bint keep_array(dict fields, str name, Kind kind, Py_ssize_t count, filled) except -1:
    """Check an array and store it as a tuple. `filled` stands for one that is left out."""
    cdef tuple entries
    given = fields[name]
    if given is None:
        return filled is None
    if not is_list(given):
        return False
    entries = tuple(given)
    if not entries and filled is not None:
        fields[name] = filled
        return True
    if len(entries) != count:
        return False
    for value in entries:
        if not is_plain(value, kind):
            return False
    if entries is not given:
        fields[name] = entries
    return True


cdef bint keep_actions(dict fields) except -1:
    if len(fields["actions"]) > ORDINARY_ACTIONS:
        return False
    fields["actions"] = tuple(fields["actions"])
    return True


cdef bint is_plain_betting(dict fields, variant) except -1:
    cdef bint limit = variant.structure == "F", stud = variant.is_stud
    small, big, bring_in = fields["small_bet"], fields["big_bet"], fields["bring_in"]
    if (fields["min_bet"] is None) != limit or (bring_in is None) == stud:
        return False
    if (small is None) == limit or (big is None) == limit or (limit and small > big):
        return False
    if stud and (bring_in >= small or any(fields["blinds_or_straddles"])):
        return False
    return (fields["rake_percentage"] or 0) <= 1


cdef bint is_plain_seating(dict fields, Py_ssize_t count, Py_ssize_t most) except -1:
    cdef tuple inactive = fields["inactive"], stacks = fields["starting_stacks"]
    cdef tuple blinds = fields["blinds_or_straddles"]
    cdef Py_ssize_t seat
    seat_count, seats, button = fields["seat_count"], fields["seats"], fields["button"]
    if count > most or (button is not None and button >= count):
        return False
    if seat_count is not None and (count > seat_count or (seats and max(seats) > seat_count)):
        return False
    for seat in range(count):
        if blinds[seat] if inactive[seat] else not stacks[seat]:
            return False
    return not (repeats(fields["players"]) or repeats(seats) or repeats(fields["venue_ids"]))


cdef bint repeats(tuple entries) except -1:
    """Whether an entry comes twice. An empty name is no entry."""
    cdef Py_ssize_t at, earlier
    for at in range(0 if entries is None else len(entries)):
        entry = entries[at]
        if entry is not None and (type(entry) is not str or len(<str>entry)):
            for earlier in range(at):
                if entries[earlier] == entry:
                    return True
    return False
