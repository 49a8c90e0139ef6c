# optimise: -O2
"""What stays the same all through a hand: its variant, stakes and seating."""

cimport cython
from libc.limits cimport INT_MAX
from libc.string cimport memcpy

from handrank._cards.encoding cimport bits_in
from handrank._cards.games cimport Game
from handrank._chips.amounts cimport UNIT, UNLIMITED
cimport handrank.table._rules.field as field
from handrank.table._rules.chips cimport fitting, share_of, step_for
from handrank.table._rules.money cimport AS_INT, Figure, amount_of, money_of, read_money
from handrank.table._rules.seats cimport first_from, has, lowest, only, several
from handrank.table._rules.state cimport (
    CAP_HEADS_UP, FIVE_BET_CAP, FIXED_LIMIT, NO_LIMIT, POT_LIMIT, Street
)

from handrank.table._rules.house_rules import HOUSE_RULES
from handrank.table._rules.variants import VARIANTS

cdef enum:
    # Amounts are given out with the most places that the table's have, up to this many.
    MOST_USUAL_PLACES = 2

cdef dict RULE_BITS = {rule: 1 << place for place, rule in enumerate(HOUSE_RULES)}
cdef tuple LABELS = tuple([f"p{seat + 1}" for seat in range(MAX_SEATS)])

# How the amounts that decide the chip were written.
cdef struct Writing:
    int places
    bint has_unknown


@cython.final
@cython.no_gc
cdef class HandSetup:
    """A table's fields in the form that the rules use. Players are indexes."""

    def __init__(self):
        raise TypeError("a setup is made from a hand's fields")

    cpdef str name(self, int seat):
        """A player as error messages call them."""
        name = (<object>self.names)[seat]
        return f"p{seat + 1} ({name})" if name else f"p{seat + 1}"

    @property
    def labels(self):
        """Each player's name. One who has none is p1, p2 and so on, or p2' if p2 is a name."""
        cdef list labels = list(self.names)
        cdef int seat
        for seat in range(len(labels)):
            if not labels[seat]:
                labels[seat] = LABELS[seat]
                while labels[seat] in self.names:
                    labels[seat] += "'"
        return labels

    @property
    def button(self):
        return self.rules.button

    @property
    def order(self):
        """Those dealt in, from the left of the button."""
        return seats_from(self.rules.dealt_in, self.rules.button + 1)

    @property
    def blinds(self):
        """Those who post, from the small blind on."""
        return list(seats_from(self.rules.blind_seats, first_to_post(&self.rules)))

    @property
    def chips(self):
        """The steps of bets and of payments, with 0 for any amount, and whether they are stated."""
        return money_of(self.rules.bet_step, AS_INT), self.pay_step, self.rules.chip_is_stated

    @property
    def pay_step(self):
        return money_of(self.rules.pay_step, AS_INT)

    def half(self, amount):
        """Half of an amount, rounded down to the chip."""
        return money_of(half_in(&self.rules, amount_of(amount)), self.places)

    def step_for(self, amount, others=()):
        """The unit in which a part of an amount is rounded, when it is paid with these others."""
        cdef Amount step = self.rules.pay_step
        for other in others:
            step = fitting(&self.rules, step, amount_of(other))
        return money_of(step_for(&self.rules, step, amount_of(amount)), AS_INT)

    def restated(self, int scale):
        """The bytes of the Setup before its amounts, and those in units of 1/``scale``."""
        cdef const char* start = <const char*>&self.rules
        cdef const Amount* amounts = &self.rules.bet_step
        cdef Py_ssize_t head = <const char*>amounts - start, i
        cdef Amount unit = UNIT // scale, most = <int64_t>1 << 62
        return start[:head], [
            <int64_t>min(amounts[i] // unit, most)
            for i in range(<Py_ssize_t>((sizeof(Setup) - head) // sizeof(Amount)))
        ]


cdef inline Amount half_in(const Setup* rules, Amount amount) noexcept:
    return share_of(fitting(rules, rules.pay_step, amount), amount, 2)


def half_of(amount):
    """Half of an amount, in whole chips if it is an ``int``."""
    cdef Figure figure
    read_money(amount, &figure)
    cdef Amount step = UNIT if figure.places == AS_INT else 0
    return money_of(share_of(step, figure.amount, 2), figure.places)


cdef tuple seats_from(Seats seats, int seat):
    """Some seats, clockwise from this one."""
    cdef list found = []
    while seats:
        seat = first_from(seats, seat)
        seats ^= only(seat)
        found.append(seat)
    return tuple(found)


cdef inline int first_to_post(const Setup* rules) noexcept:
    """Where the blinds start. Heads-up, the last to act posts first."""
    if bits_in(rules.dealt_in) != 2:
        return rules.button + 1
    return first_from(rules.dealt_in, first_from(rules.dealt_in, rules.button + 1) + 1)


def inferred_button(active, blinds):
    """Who has the button: heads-up the small blind, else the player before them, else the last."""
    return button_among(list(active), tuple(blinds))


@cython.boundscheck(True)
cdef int button_among(list active, tuple blinds) except -2:
    cdef int count = len(active), posting = 0, first = -1, place
    least = None
    for seat in active:
        if (blind := blinds[seat]) and blind > 0:
            least, posting = blind if least is None or blind < least else least, posting + 1
    if posting < 2:
        return active[count - 1] if count else len(blinds) - 1
    for place in range(count):
        if blinds[active[place]] == least:
            before = active[(place + count - 1) % count]
            if count == 2:
                return active[place]
            if blinds[before] != least:
                return before
            first = before if first < 0 else first
    return first


cdef HandSetup blank_setup(object variant):
    """The parts of a setup that follow from its variant."""
    cdef HandSetup setup = HandSetup.__new__(HandSetup)
    cdef Setup* rules = &setup.rules
    cdef Game game = variant.game
    setup.variant = variant
    rules.structure = {"N": NO_LIMIT, "P": POT_LIMIT, "F": FIXED_LIMIT}[variant.structure]
    rules.is_stud, rules.is_razz = variant.is_stud, game.name == "razz"
    rules.has_board, rules.has_draws = variant.has_board, variant.has_draws
    rules.high, rules.low, rules.has_low = game.main, game.low, bool(game.low_ranking)
    rules.lowest_id = game.lowest_id
    rules.fewest_cards, rules.most_cards = game.fewest_cards, game.most_cards
    if game.two_must_play:
        rules.fewest_hole, rules.fewest_board = game.hole_cards, 3
    for _, down, up, board, draw, big_bet in variant.streets:
        rules.streets[rules.street_count] = Street(down, up, board, draw, big_bet)
        rules.street_count += 1
    return setup


cdef dict BLANK_SETUPS = {code: blank_setup(variant) for code, variant in VARIANTS.items()}


cdef HandSetup setup_of(tuple values):
    """Make a setup from the checked values of a hand's fields. It keeps nothing secret."""
    cdef HandSetup blank = BLANK_SETUPS[values[field.VARIANT]]
    cdef HandSetup setup = HandSetup.__new__(HandSetup)
    cdef Setup* rules = &setup.rules
    memcpy(rules, &blank.rules, <char*>&rules.bet_step - <char*>rules)
    setup.variant, setup.names = blank.variant, values[field.PLAYERS]
    setup.starting_stacks = values[field.STARTING_STACKS]
    rules.run_outs, rules.ante_trimming = values[field.RUN_OUTS], values[field.ANTE_TRIMMING]
    for rule in <tuple>values[field.HOUSE_RULES]:
        rules.house_rules |= <unsigned int>RULE_BITS.get(rule, 0)
    read_seating(rules, values)
    read_amounts(setup, values)
    find_blinds(rules, values[field.STAKES])
    read_rake(rules, values)
    rules.bet_cap = 5 if rules.house_rules & FIVE_BET_CAP else 4
    if bits_in(rules.dealt_in) == 2 and not rules.house_rules & CAP_HEADS_UP:
        rules.bet_cap = INT_MAX
    setup.time_allowed = NO_TIME_LIMIT
    if values[field.TIME_LIMIT] is not None:
        setup.time_allowed = <int64_t>((amount_of(values[field.TIME_LIMIT]) + 500_000) // 1_000_000)
    return setup


cdef int read_seating(Setup* rules, tuple values) except -1:
    cdef tuple inactive = values[field.INACTIVE]
    cdef list active = []
    cdef int seat
    rules.seat_count = len(inactive)
    for seat in range(rules.seat_count):
        if not <int>inactive[seat]:
            active.append(seat)
            rules.dealt_in |= only(seat)
    if values[field.BUTTON] is None:
        rules.button = button_among(active, values[field.BLINDS_OR_STRADDLES])
    else:
        rules.button = values[field.BUTTON]
    return 0


cdef inline Amount in_play(object money, Writing* writing) except? -1:
    """The Amount of one of the figures that decide the chip, or 0 if it is left out."""
    cdef Figure figure
    if money is None:
        return 0
    read_money(money, &figure)
    writing.places = max(writing.places, figure.places)
    writing.has_unknown |= figure.amount == UNLIMITED
    return figure.amount


cdef int read_amounts(HandSetup setup, tuple values) except -1:
    cdef Setup* rules = &setup.rules
    cdef Writing writing = Writing(AS_INT, False)
    cdef tuple blinds = values[field.BLINDS_OR_STRADDLES], antes = values[field.ANTES]
    cdef tuple dead_blinds = values[field.DEAD_BLINDS]
    cdef Amount cap = UNLIMITED, blind
    cdef int seat
    rules.min_bet = in_play(values[field.MIN_BET], &writing)
    rules.small_bet = in_play(values[field.SMALL_BET], &writing)
    rules.big_bet = in_play(values[field.BIG_BET], &writing)
    rules.bring_in = in_play(values[field.BRING_IN], &writing)
    for stake in <tuple>values[field.STAKES]:
        in_play(stake, &writing)
    if values[field.BETTING_CAP] is not None:
        cap = amount_of(values[field.BETTING_CAP])
    for seat in range(rules.seat_count):
        blind = in_play(blinds[seat], &writing)
        if has(rules.dealt_in, seat):
            setup.whole_stacks[seat] = in_play(setup.starting_stacks[seat], &writing)
            rules.stacks[seat] = min(setup.whole_stacks[seat], cap)
            rules.antes[seat] = in_play(antes[seat], &writing)
            rules.dead_blinds[seat] = amount_of(dead_blinds[seat])
            # A negative blind is a newcomer's live post, which is not one of the table's blinds.
            rules.blinds[seat] = max(blind, -blind)
            rules.blind_seats |= <Seats>(blind > 0) << seat
    setup.places = min(writing.places, <int>MOST_USUAL_PLACES)
    rules.chip_is_stated = values[field.CHIP] is not None
    if rules.chip_is_stated:
        rules.bet_step = rules.pay_step = amount_of(values[field.CHIP])
    elif writing.places == AS_INT:
        # An unknown stack may hold cents, so any bet is possible.
        rules.bet_step, rules.pay_step = 0 if writing.has_unknown else UNIT, UNIT
    return 0


cdef int find_blinds(Setup* rules, tuple stakes) except -1:
    """Find the largest blind, after which the betting opens, and a small blind that is dead."""
    cdef Seats rest = rules.blind_seats
    cdef int seat = first_to_post(rules)
    rules.last_blind = rules.button
    if not rest:
        return 0
    cdef Amount first = rules.blinds[first_from(rest, seat)]
    if stakes and amount_of(stakes[0]) < first:
        rules.dead_small_blind = amount_of(stakes[0])
    elif not several(rest) and lowest(rest) != rules.button and bits_in(rules.dealt_in) > 2:
        rules.dead_small_blind = half_in(rules, first)
    while rest:
        seat = first_from(rest, seat)
        rest ^= only(seat)
        if rules.blinds[seat] >= rules.largest_blind:
            rules.largest_blind, rules.last_blind = rules.blinds[seat], seat
    return 0


cdef int read_rake(Setup* rules, tuple values) except -1:
    rules.rake_is_stated, rules.rake_cap = values[field.RAKE] is not None, UNLIMITED
    if rules.rake_is_stated:
        rules.rake = amount_of(values[field.RAKE])
    if values[field.RAKE_CAP] is not None:
        rules.rake_cap = amount_of(values[field.RAKE_CAP])
    if values[field.RAKE_PERCENTAGE] is not None:
        rules.rake_billionths = <int64_t>amount_of(values[field.RAKE_PERCENTAGE])
    return 0
