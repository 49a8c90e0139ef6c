"""Works out the button, the blinds and the chips of an ordinary table, as its twin `Setup` does."""

cimport cython

from handrank._core.record.copies cimport PyObject_GenericSetDict, fields_of, standing_for
from handrank._core.rules.state cimport MAX_SEATS

cdef tuple LABELS = tuple([f"p{seat + 1}" for seat in range(MAX_SEATS)])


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
    """All of a setup but its variant and chips; `None` for a table with a cap or no game."""
    cdef tuple blinds = fields["blinds_or_straddles"], inactive = fields["inactive"]
    cdef tuple names = fields["players"]
    cdef int count = len(names), seat, button
    cdef list active = [seat for seat in range(count) if not inactive[seat]]
    if len(active) < 2 or fields["betting_cap"] is not None:
        return None
    button = inferred_button(active, blinds) if fields["button"] is None else fields["button"]
    cdef list order = [s for s in active if <int>s > button]
    order += active[:len(active) - len(order)]
    cdef list posting = [s for s in (order[::-1] if len(order) == 2 else order) if blinds[s] > 0]
    largest, last_blind = 0, button
    for s in posting:
        if blinds[s] >= largest:
            largest, last_blind = max(largest, blinds[s]), s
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
        "out_of_play": (0,) * count,
    }


cdef int inferred_button(list active, tuple blinds) except -1:
    """Heads-up the small blind has it, else the player before them, else the last."""
    cdef list posted = [blinds[seat] for seat in active if blinds[seat] > 0]
    cdef int count = len(active), place, before, first = -1
    if len(posted) < 2:
        return active[count - 1]
    least = min(posted)
    for place in range(count):
        if blinds[active[place]] == least:
            before = active[(place + count - 1) % count]
            if count == 2:
                return active[place]
            if blinds[before] != least:
                return before
            first = before if first < 0 else first
    return first


cdef list decimals_in_play(dict fields, dict setup):
    cdef tuple stacks = fields["starting_stacks"], antes = fields["antes"]
    cdef list amounts = [setup["min_bet"], setup["small_bet"], setup["big_bet"], setup["bring_in"]]
    amounts += fields["stakes"]
    amounts += fields["blinds_or_straddles"]
    for seat in <tuple>setup["order"]:
        amounts.append(stacks[seat])
        amounts.append(antes[seat])
    return [amount for amount in amounts if type(amount) is not int]
