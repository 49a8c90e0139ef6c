"""Reads a table's fields for the compiled rules, and converts between money and whole Amounts."""

from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.unicode cimport PyUnicode_AsUTF8
from libc.string cimport memset, strchr

from handrank._core.games cimport Game
from handrank._core.rules.seats cimport only
from handrank._core.rules.state cimport (
    BILLION, FIXED_LIMIT, MAX_AMOUNT, MAX_RUN_OUTS, MAX_SEATS, MAX_STREETS, NO_LIMIT, NOT_STATED,
    POT_LIMIT, UNLIMITED, Street,
)

from decimal import Decimal

cdef enum:
    MAX_PLACES = 9

cdef object UNKNOWN_STACK = Decimal("Infinity")
cdef tuple HOUSE_RULES = (
    "all-in-may-fold", "any-bet-size", "any-opener", "blind-counts-as-bet", "open-pair-double-bet",
    "short-blind-is-the-bet", "half-bet-rule", "no-cap-heads-up", "blind-before-ante",
    "full-blinds-in-pot-limit", "full-bring-in", "razz-double-bet",
)


cdef Amount scaled(object money, Amount unit, int* places) except? -1:
    """The size of an int or a Decimal as an Amount, or DOES_NOT_FIT; and its decimal places."""
    cdef int overflow = 0
    cdef Amount amount = 0, place = unit
    if type(money) is int:
        places[0] = WRITTEN_AS_INT
        amount = PyLong_AsLongLongAndOverflow(money, &overflow)
        if overflow or not -MAX_AMOUNT <= amount <= MAX_AMOUNT:
            return DOES_NOT_FIT
        amount = max(amount, -amount)
        return amount * unit if unit == 1 or amount <= MAX_AMOUNT // BILLION else DOES_NOT_FIT
    places[0] = 0
    if unit == 1:
        return DOES_NOT_FIT
    # Its text is the quickest way to the digits of a Decimal, and owes nothing to the context.
    text = str(money)
    cdef const char* digit = PyUnicode_AsUTF8(text)
    if digit[0] == c"I":
        return UNLIMITED
    if strchr(digit, c"E") or strchr(digit, c"e"):
        text = format(money, "f")
        digit = PyUnicode_AsUTF8(text)
    digit += digit[0] == c"-"
    while c"0" <= digit[0] <= c"9" and amount <= MAX_AMOUNT:
        amount = 10 * amount + (digit[0] - c"0") * unit
        digit += 1
    digit += digit[0] == c"."
    while c"0" <= digit[0] <= c"9" and places[0] < MAX_PLACES:
        place //= 10
        amount += (digit[0] - c"0") * place
        digit += 1
        places[0] += 1
    return DOES_NOT_FIT if digit[0] or amount > MAX_AMOUNT else amount


cdef object as_money(Amount amount, Amount unit, int places):
    """An Amount as an int, or as a Decimal with these places; with more, if it needs them."""
    if unit == 1:
        return amount
    if amount > UNLIMITED // 2:
        return UNKNOWN_STACK
    if places == WRITTEN_AS_INT and amount % BILLION == 0:
        return amount // BILLION
    cdef char text[32]
    cdef int start = sizeof(text), left = MAX_PLACES
    cdef Amount digits = max(amount, -amount)
    while left > max(places, 0) and digits % 10 == 0:
        digits, left = digits // 10, left - 1
    while digits or left >= 0:
        start -= 1
        text[start], digits, left = c"0" + digits % 10, digits // 10, left - 1
        if left == 0:
            start -= 1
            text[start] = c"."
    if amount < 0:
        start -= 1
        text[start] = c"-"
    return Decimal(text[start:sizeof(text)].decode("ascii"))


cdef int read_setup(Setup* into, object setup, object hand) except -1:
    """Fill a Setup from a hand and its `_play.setup`; return false if an amount does not fit."""
    cdef int seat
    memset(into, 0, sizeof(Setup))
    read_variant(into, setup.variant)
    into.seat_count, into.run_outs = len(setup.names), setup.run_outs
    into.button, into.last_blind = setup.button, setup.last_blind
    if into.seat_count > MAX_SEATS or into.run_outs > MAX_RUN_OUTS:
        return False
    if setup.rake is not None and setup.rake < 0:  # A cash-out has cost the house money.
        return False
    for seat in setup.order:
        into.dealt_in |= only(seat)
    for seat in setup.blinds:
        into.blind_seats |= only(seat)
    for rule in setup.house_rules:
        into.house_rules |= 1 << <int>HOUSE_RULES.index(rule)
    into.ante_trimming, into.chip_is_stated = hand.ante_trimming, setup.chips.stated
    into.unit = 1
    if read_amounts(into, setup, hand):
        return True
    into.unit = BILLION
    return read_amounts(into, setup, hand)


cdef int read_variant(Setup* into, object variant) except -1:
    cdef Game game = variant.game
    structure = variant.structure
    into.structure = (
        NO_LIMIT if structure == "N" else POT_LIMIT if structure == "P" else FIXED_LIMIT
    )
    into.is_stud, into.is_razz = variant.is_stud, game.name == "razz"
    into.has_board, into.has_draws = variant.has_board, variant.has_draws
    into.high, into.low, into.has_low = game.main, game.low, bool(game.low_ranking)
    into.lowest_id = game.lowest_id
    into.fewest_cards, into.most_cards = game.fewest_cards, game.most_cards
    if game.two_must_play:
        into.fewest_hole, into.fewest_board = game.hole_cards, 3
    for street in variant.streets[:MAX_STREETS]:
        into.streets[into.street_count] = Street(
            street[1], street[2], street[3], street[4], street[5]
        )
        into.street_count += 1
    return 0


cdef int read(Amount* into, object money, Amount unit) except -1:
    cdef int places
    into[0] = NOT_STATED if money is None else scaled(money, unit, &places)
    return into[0] != DOES_NOT_FIT


cdef int read_each(Amount* into, tuple amounts, const Setup* setup) except -1:
    cdef int seat
    for seat in range(setup.seat_count):
        if not read(&into[seat], amounts[seat], setup.unit):
            return False
    return True


cdef int read_amounts(Setup* into, object setup, object hand) except -1:
    cdef Amount unit = into.unit, cap = NOT_STATED
    cdef int seat
    bet_step, pay_step, _ = setup.chips
    if not (
        (pay_step or unit > 1)
        and read(&into.bet_step, bet_step or 0, unit)
        and read(&into.pay_step, pay_step or 0, unit)
        and read_each(into.stacks, hand.starting_stacks, into)
        and read_each(into.blinds, hand.blinds_or_straddles, into)
        and read_each(into.antes, hand.antes, into)
        and read_each(into.dead_blinds, hand.dead_blinds, into)
        and read(&into.min_bet, setup.min_bet, unit)
        and read(&into.small_bet, setup.small_bet, unit)
        and read(&into.big_bet, setup.big_bet, unit)
        and read(&into.bring_in, setup.bring_in, unit)
        and read(&into.largest_blind, setup.largest_blind, unit)
        and read(&into.rake, setup.rake, unit)
        and read(&into.rake_cap, setup.rake_cap, unit)
        and read(&into.rake_billionths, setup.rake_percentage or 0, BILLION)
        and read(&cap, hand.betting_cap, unit)
    ):
        return False
    for seat in range(into.seat_count if cap != NOT_STATED else 0):
        into.stacks[seat] = min(into.stacks[seat], cap)
    return True
