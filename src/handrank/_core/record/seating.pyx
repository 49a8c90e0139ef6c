"""Works out the button, the blinds and the chips of an ordinary table, as its twin `Setup` does."""

cimport cython

from handrank._core.record.copies cimport PyObject_GenericSetDict, fields_of, standing_for
from handrank._core.rules.state cimport MAX_SEATS

cdef tuple LABELS = tuple([f"p{seat + 1}" for seat in range(MAX_SEATS)])
cdef tuple ZEROS = (0,) * <int>MAX_SEATS


def quick_setup(dict variants, whole_chips, chips_for):
    def decorate(full):
        @cython.binding(True)
        def __init__(self, hand):
            cdef dict fields = fields_of(hand)
            cdef dict setup = seating(fields) if "inactive" in fields else None
            if setup is None:
                return full(self, hand)
            setup["variant"] = variants[fields["variant"]]
            in_play = decimals_in_play(fields, setup)
            chip = fields["chip"]
            setup["chips"] = chips_for(chip, in_play) if in_play or chip else whole_chips
            PyObject_GenericSetDict(self, setup, NULL)

        return standing_for(full, __init__)

    return decorate


cdef dict seating(dict fields):
    """All of a setup but its variant and chips; `None` for a table that is not ordinary."""
    cdef tuple blinds = fields["blinds_or_straddles"], inactive = fields["inactive"]
    cdef tuple names = fields["players"]
    cdef int count = len(names), seat, button, place
    cdef list active = [seat for seat in range(count) if not inactive[seat]]
    if len(active) < 2 or fields["betting_cap"] is not None:
        return None
    if "" in names and any(names):  # Somebody may have a nameless player's label for a name.
        return None
    button = inferred_button(active, blinds) if fields["button"] is None else fields["button"]
    cdef list order = [], posting = []
    for place in range(1, count + 1):
        seat = (button + place) % count
        if not inactive[seat]:
            order.append(seat)
            if blinds[seat] and blinds[seat] > 0:
                posting.append(seat)
    if len(order) == 2:
        posting.reverse()
    largest, last_blind = 0, button
    for seat in posting:
        if blinds[seat] >= largest:
            largest, last_blind = max(largest, blinds[seat]), seat
    return {
        "names": names,
        "house_rules": fields["house_rules"],
        "labels": [names[seat] or LABELS[seat] for seat in range(count)],
        "min_bet": fields["min_bet"] or 0,
        "small_bet": fields["small_bet"] or 0,
        "big_bet": fields["big_bet"] or 0,
        "bring_in": fields["bring_in"] or 0,
        "rake": fields["rake"],
        "rake_percentage": fields["rake_percentage"],
        "rake_cap": fields["rake_cap"],
        "run_outs": fields["run_outs"],
        "button": button,
        "order": tuple(order),
        "blinds": posting,
        "largest_blind": largest,
        "last_blind": last_blind,
        "out_of_play": ZEROS[:count],
    }


cdef int inferred_button(list active, tuple blinds) except -1:
    """Heads-up the small blind has it, else the player before them, else the last."""
    cdef int count = len(active), seat, place, before, first = -1
    cdef list posted = [blinds[seat] for seat in active if blinds[seat] and blinds[seat] > 0]
    if len(posted) < 2:
        return active[count - 1]
    least = min(posted)
    for place in range(count):
        if blinds[<int>active[place]] == least:
            before = active[(place + count - 1) % count]
            if count == 2:
                return active[place]
            if blinds[before] != least:
                return before
            first = before if first < 0 else first
    return first


cdef list decimals_in_play(dict fields, dict setup):
    cdef tuple stacks = fields["starting_stacks"], antes = fields["antes"]
    cdef tuple sizes = (setup["min_bet"], setup["small_bet"], setup["big_bet"], setup["bring_in"])
    cdef list found = []
    cdef Py_ssize_t seat
    for amounts in (sizes, fields["stakes"], fields["blinds_or_straddles"]):
        for amount in <tuple?>amounts:
            if type(amount) is not int:
                found.append(amount)
    for seat in <tuple>setup["order"]:
        if type(stacks[seat]) is not int or type(antes[seat]) is not int:
            found += stacks[seat], antes[seat]
    return found
