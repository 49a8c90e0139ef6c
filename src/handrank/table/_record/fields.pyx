# optimise: -O2
"""Checks a hand's fields, and gives each its one canonical form."""

from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport int64_t

from handrank._chips.amounts cimport UNIT, UNLIMITED, Amount
cimport handrank.table._rules.field as field
from handrank.table._rules.action_text cimport has_control_characters
from handrank.table._rules.money cimport (
    AS_INT, MOST_RESULT, MOST_STACK, MOST_STAKE, amount_of, checked_money, money_of
)
from handrank.table._rules.state cimport MAX_RUN_OUTS, MAX_SEATS

from collections.abc import Iterable, Mapping
from itertools import islice

from handrank._errors import ArgumentError, quote
from handrank._support import whole_number
from handrank.table._errors import RecordError, about, wrong_type, wrong_value
from handrank.table._record.clock import MAX_TIMESTAMP
from handrank.table._record.declaration import FIELD_DEFAULTS
from handrank.table._record.frozen import NO_EXTRAS, frozen
from handrank.table._record.room import MAX_ACTIONS
from handrank.table._rules import (
    FAMILIES, FIXED_LIMIT, HOUSE_RULES, STANDARD_RULES, VARIANTS, money_text
)

cdef enum:
    MAX_TEXT_LENGTH = 1000
    MAX_SEAT_NUMBER = 100

# What a value, or each entry of an array, may be.
cdef enum Kind:
    UNCHECKED
    TEXT
    IDENTIFIER
    STAKE
    BLIND
    STACK
    DEBT
    FINAL_STACK
    WON
    INTENT
    PRESENCE
    SEAT
    SEAT_COUNT
    TIMESTAMP

cdef tuple NAMES = tuple(FIELD_DEFAULTS)
cdef list DEFAULTS = list(FIELD_DEFAULTS.values())
cdef dict PLACES = {name: place for place, name in enumerate(NAMES)}
cdef object MAX_ID = 2**256
# The kind of each array's entries, and what fills it when it is left out.
cdef dict ARRAYS = {
    field.PLAYERS: (TEXT, ""),
    field.STARTING_STACKS: (STACK, None),
    field.BLINDS_OR_STRADDLES: (BLIND, 0),
    field.ANTES: (STAKE, 0),
    field.INTENTS: (INTENT, 0),
    field.INACTIVE: (PRESENCE, 0),
    field.DEAD_BLINDS: (DEBT, 0),
    field.SEATS: (SEAT, None),
    field.VENUE_IDS: (IDENTIFIER, None),
    field.FINISHING_STACKS: (FINAL_STACK, None),
    field.WINNINGS: (WON, None),
}
cdef tuple ARRAY_CHECKS = tuple([
    (place, kind, None if filler is None else [(filler,) * n for n in range(MAX_SEATS + 1)])
    for place, (kind, filler) in ARRAYS.items()
])
PER_PLAYER = tuple([NAMES[place] for place in ARRAYS])
# The kind of each single value that may be None.
cdef bytes KINDS = bytes([
    {
        **dict.fromkeys(("min_bet", "small_bet", "big_bet", "bring_in", "betting_cap"), STAKE),
        **dict.fromkeys(("chip", "time_limit", "rake_percentage", "rake_cap"), STAKE),
        **dict.fromkeys(("venue", "currency", "time", "time_zone", "author"), TEXT),
        **dict.fromkeys(("game_id", "table", "hand", "seed"), IDENTIFIER),
        "total_pot": WON,
        "seat_count": SEAT_COUNT,
        "timestamp": TIMESTAMP,
    }.get(name, UNCHECKED)
    for name in NAMES
])


cdef list checked_values(dict given):
    """The value of every field, checked alone and against the others."""
    cdef list values = DEFAULTS[:]
    cdef const char* kinds = KINDS
    cdef int place
    for name, value in given.items():
        place = PLACES.get(name, -1)
        if place < 0:
            raise TypeError(f"Hand() got an unexpected keyword argument {quote(name)}")
        values[place] = value
    variant = VARIANTS.get(checked_text(values[field.VARIANT], "variant"))
    if variant is None:
        raise wrong_value(
            "variant",
            f"{quote(values[field.VARIANT])} is unknown: it is N, P or F (stud only F) "
            f"followed by one of {', '.join(FAMILIES)}",
        )
    check_arrays(values)
    for place in range(field.COUNT):
        if kinds[place] and values[place] is not None:
            values[place] = checked(values[place], <Kind>kinds[place], NAMES[place])
    check_other_values(values)
    check_betting(values, variant)
    check_players(values, variant.max_players)
    if values[field.FINISHING_STACKS] is not None:
        check_result(values)
    return values


cdef inline object checked(object value, Kind kind, str name):
    if kind == TEXT:
        return checked_text(value, name)
    if kind == IDENTIFIER:
        return identifier(value, name)
    if kind == STAKE or kind == BLIND:
        return checked_money(value, name, MOST_STAKE, kind == BLIND, False)
    if kind == STACK or kind == DEBT:
        return checked_money(value, name, MOST_STACK, False, kind == STACK)
    if kind == FINAL_STACK or kind == WON:
        return checked_money(value, name, MOST_RESULT, False, kind == FINAL_STACK)
    if kind == INTENT or kind == PRESENCE:
        return integer(value, name, 0, 3 if kind == INTENT else 2)
    if kind == TIMESTAMP:
        return integer(value, name, 0, MAX_TIMESTAMP)
    return integer(value, name, 0 if kind == SEAT else 2, MAX_SEAT_NUMBER)


cpdef object checked_text(object value, str name):
    if not isinstance(value, str):
        raise wrong_type(name, f"must be text, not {quote(value)}")
    if len(value) > MAX_TEXT_LENGTH or has_control_characters(value):
        limit = <object><int>MAX_TEXT_LENGTH
        raise wrong_value(name, f"must be one line of at most {limit:,} characters")
    return value


cpdef object identifier(object value, str name):
    if value is None:
        return None
    if isinstance(value, str):
        return checked_text(value, name)
    if type(value) is int and abs(value) <= MAX_ID:
        return value
    return any_integer(value, name, -MAX_ID, MAX_ID)


cdef inline object integer(object value, str name, int64_t least, int64_t most):
    cdef int overflow = 0
    if type(value) is int and least <= PyLong_AsLongLongAndOverflow(value, &overflow) <= most:
        return value  # An overflow gives -1, which is below every least value.
    return any_integer(value, name, least, most)


cdef object any_integer(object value, str name, object least, object most):
    try:
        return whole_number(value, name, least, most)
    except ArgumentError as error:
        raise about(RecordError(str(error)), name) from None
    except TypeError as error:
        raise about(error, name) from None


cdef tuple sequence(object value, str name, Py_ssize_t most):
    if type(value) is not tuple and type(value) is not list:
        if isinstance(value, (str, bytes, Mapping, set)) or not isinstance(value, Iterable):
            raise wrong_type(name, f"must be a list, not {quote(value)}")
        value = list(islice(value, most + 1))
    if len(value) > most:
        raise wrong_value(name, f"has over {<object>most:,} entries")
    return tuple(value)


cdef tuple checked_entries(tuple entries, Kind kind, str name):
    for entry in entries:
        if checked(entry, kind, name) is not entry:
            return tuple([checked(each, kind, name) for each in entries])
    return entries


cdef int check_arrays(list values) except -1:
    values[field.STARTING_STACKS] = sequence(
        values[field.STARTING_STACKS], "starting_stacks", MAX_SEATS
    )
    cdef Py_ssize_t count = len(<tuple>values[field.STARTING_STACKS])
    cdef tuple check, entries
    cdef int place
    for check in ARRAY_CHECKS:
        place, filled = check[0], check[2]
        if values[place] is None and filled is None:
            continue
        entries = () if values[place] is None else sequence(values[place], NAMES[place], MAX_SEATS)
        if not entries and filled is not None:
            values[place] = (<list>filled)[count]
        elif len(entries) != count:
            raise wrong_value(
                NAMES[place],
                f"has {len(entries)} entries, but starting_stacks has {count}",
                "starting_stacks",
            )
        else:
            values[place] = checked_entries(entries, <Kind><int>check[1], NAMES[place])
    return 0


cdef int check_other_values(list values) except -1:
    cdef Py_ssize_t count = len(<tuple>values[field.PLAYERS])
    if values[field.RAKE] is not None:
        # In a recorded result, a cash-out can cost the house money.
        recorded = bool(values[field.FINISHING_STACKS])
        values[field.RAKE] = checked_money(values[field.RAKE], "rake", MOST_RESULT, recorded, False)
    if values[field.BUTTON] is not None:
        if not count:
            raise wrong_value("button", "needs a player to be on")
        values[field.BUTTON] = integer(values[field.BUTTON], "button", 0, count - 1)
    values[field.RUN_OUTS] = integer(values[field.RUN_OUTS], "run_outs", 1, MAX_RUN_OUTS)
    values[field.ACTIONS] = sequence(values[field.ACTIONS], "actions", MAX_ACTIONS)
    stakes = sequence(values[field.STAKES], "stakes", 4)
    values[field.STAKES] = checked_entries(stakes, STAKE, "stakes")
    if values[field.HOUSE_RULES] is not DEFAULTS[field.HOUSE_RULES]:
        values[field.HOUSE_RULES] = checked_rules(values[field.HOUSE_RULES])
    if (extras := values[field.EXTRAS]) is not NO_EXTRAS:
        if type(extras) is not dict and not isinstance(extras, Mapping):
            raise wrong_type("extras", f"must be a mapping, not {quote(extras)}")
        values[field.EXTRAS] = frozen(extras) if extras else NO_EXTRAS
    if type(trimming := values[field.ANTE_TRIMMING]) is not bool:
        raise wrong_type("ante_trimming", f"must be true or false, not {quote(trimming)}")
    return 0


cdef tuple checked_rules(object given):
    rules = sequence(given, "house_rules", len(HOUSE_RULES) + len(STANDARD_RULES))
    for rule in rules:
        if rule not in HOUSE_RULES and rule not in STANDARD_RULES:
            choices = ", ".join(HOUSE_RULES)
            raise wrong_value("house_rules", f"has {quote(rule)}: choose from {choices}")
    return tuple(sorted(set(rules)))


cdef int check_size(list values, int place, bint needed) except -1:
    if needed and not values[place]:
        code = values[field.VARIANT]
        raise wrong_value(NAMES[place], f"is needed for the variant {code}, and must be above 0")
    if not needed and values[place] is not None:
        raise wrong_value(NAMES[place], f"does not belong to the variant {values[field.VARIANT]}")
    return 0


cdef int check_betting(list values, object variant) except -1:
    cdef bint limit = variant.structure == FIXED_LIMIT, stud = variant.is_stud
    cdef int place, run_outs = values[field.RUN_OUTS]
    check_size(values, field.MIN_BET, not limit)
    check_size(values, field.SMALL_BET, limit)
    check_size(values, field.BIG_BET, limit)
    check_size(values, field.BRING_IN, stud)
    for place in (field.BETTING_CAP, field.CHIP, field.TIME_LIMIT):
        if values[place] is not None and not values[place]:
            raise wrong_value(NAMES[place], "must be above 0, or left out")
    if limit and values[field.SMALL_BET] > values[field.BIG_BET]:
        raise wrong_value("small_bet", "is more than big_bet", "big_bet")
    if stud and any(values[field.BLINDS_OR_STRADDLES]):
        raise wrong_value("blinds_or_straddles", "does not belong to a stud game")
    if stud and values[field.BRING_IN] >= values[field.SMALL_BET]:
        raise wrong_value("bring_in", "must be less than small_bet", "small_bet")
    if values[field.RAKE_PERCENTAGE] is not None and values[field.RAKE_PERCENTAGE] > 1:
        raise wrong_value("rake_percentage", "is a fraction from 0 to 1, such as 0.05")
    if run_outs > 1:
        cards = values[field.INACTIVE].count(0) * variant.streets[0].down + 5 * run_outs
        if not variant.has_board or cards > 52 - variant.game.lowest_id:
            raise wrong_value(
                "run_outs", "above 1 needs a game with a board, and cards enough for each"
            )
    return 0


cdef int check_players(list values, Py_ssize_t most) except -1:
    cdef tuple stacks = values[field.STARTING_STACKS], inactive = values[field.INACTIVE]
    cdef tuple blinds = values[field.BLINDS_OR_STRADDLES], seats = values[field.SEATS]
    cdef Py_ssize_t count = len(stacks), active = 0, seat
    cdef Amount known = 0, stack
    cdef int place
    seat_count = values[field.SEAT_COUNT]
    if seat_count is not None:
        most = min(most, <Py_ssize_t>seat_count)
    if count > most:
        raise wrong_value("players", f"has {count} entries, but the table seats {most}")
    for place in (field.PLAYERS, field.SEATS, field.VENUE_IDS):
        if values[place] is not None:
            refuse_repeats(values[place], NAMES[place])
    if seats and seat_count is not None and max(seats) > seat_count:
        raise wrong_value(
            "seats", f"has {max(seats)}, but seat_count is {seat_count}", "seat_count"
        )
    for seat in range(count):
        stack = amount_of(stacks[seat])
        known += 0 if stack == UNLIMITED else stack
        active += not <int>inactive[seat]
    if known > <Amount>MOST_STACK * UNIT:
        raise wrong_value("starting_stacks", f"must come to at most {<object>MOST_STACK:,} in all")
    for seat in range(count):
        if not <int>inactive[seat] and not stacks[seat]:
            raise wrong_value("starting_stacks", f"must be above 0 for p{seat + 1}, who is active")
        if <int>inactive[seat] and active > 1 and blinds[seat]:
            raise wrong_value(
                "blinds_or_straddles", f"has a blind for p{seat + 1}, who is inactive"
            )
    return 0


cdef int refuse_repeats(tuple entries, str name) except -1:
    """Refuse an entry that comes twice. An empty name is no entry."""
    cdef Py_ssize_t at, later
    if len(set(entries)) == len(entries):
        return 0
    for at in range(len(entries)):
        entry = entries[at]
        if entry is not None and (not isinstance(entry, str) or len(entry)):
            for later in range(at + 1, len(entries)):
                if entries[later] == entry:
                    raise wrong_value(name, f"has {quote(entry)} twice")
    return 0


cdef Amount total_of(tuple stacks) except? -1:
    """The sum of some stacks; UNLIMITED if any is unknown."""
    cdef Amount total = 0, stack
    for each in stacks:
        stack = amount_of(each)
        if stack == UNLIMITED:
            return stack
        total += stack
    return total


cdef int check_result(list values) except -1:
    cdef Amount starting = total_of(values[field.STARTING_STACKS])
    cdef Amount finishing = total_of(values[field.FINISHING_STACKS])
    rake = values[field.RAKE]
    cdef Amount due = starting - amount_of(rake or 0)
    if starting != UNLIMITED and (finishing > due if rake is None else finishing != due):
        raise wrong_value(
            "finishing_stacks",
            f"sum to {money_text(money_of(finishing, AS_INT))}, but starting_stacks less "
            f"the rake are {money_text(money_of(due, AS_INT))}",
            "starting_stacks",
        )
    return 0
