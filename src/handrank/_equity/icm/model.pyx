"""The Independent Chip Model: each place goes to one of those left, in proportion to their chips.

A few players are summed over the subsets of them that may be left. For more, give each player a
clock that rings at a random time, at a rate equal to their stack. The order of the rings is then
the model's order of places. So a player's money is an integral over time: the chance to ring just
then, times the prize to expect after as many others as have rung. That count's polynomial is the
product of ``1 - p + p * z`` over the others, where ``p`` is the chance to have rung. A few dozen
roots of unity fix it however large the field is, and at each one a player is divided out of the
product over everyone.

Only arithmetic and square roots are used, since the digits of ``exp`` and ``cos`` vary by machine.
"""

from libc.math cimport M_PI, sqrt
from libc.string cimport memset

from handrank._support.assertions cimport assert_that
from handrank._support.scratch cimport scratch, start_of

cdef enum:
    MAX_BY_SUBSETS = 12
    # Chances under e to the minus this are left out.
    TAIL = 30
    # By this many times its mean wait, a clock has rung.
    SURELY_RUNG = 40
    # TAIL leaves at most 45 roots that matter.
    MAX_ROOTS = 48
    NODES = 16

MAX_PLAYERS_BY_SUBSETS = MAX_BY_SUBSETS

# A clock that is less likely than this to have rung is left out, which avoids subnormal numbers.
cdef double SURELY_SILENT = 1e-30
# A panel of the integral spans this many standard deviations of the count of rings, and at most
# this many times the time before it. Together they keep errors to about 1e-11 of the prizes.
cdef double PANEL_DEVIATIONS = 4.5, PANEL_GROWTH = 2.5

# Half of the Gauss-Legendre rule on [-1, 1]. The other half is its mirror image.
cdef double[8] ABSCISSAS = [
    0.09501250983763744, 0.2816035507792589, 0.45801677765722737, 0.6178762444026438,
    0.755404408355003, 0.8656312023878318, 0.9445750230732326, 0.9894009349916499,
]
cdef double[8] WEIGHTS = [
    0.1894506104550685, 0.18260341504492358, 0.16915651939500254, 0.14959598881657674,
    0.12462897125553388, 0.09515851168249279, 0.062253523938647894, 0.027152459411754096,
]


cdef struct Field:
    # The players who have chips.
    int players
    double* stacks
    double* money
    # There is a prize for every place, and those from `paid` onwards are 0.
    const double* prizes
    int paid


cdef struct Subset:
    double chips
    # That just these players are left. Once that is complete, it is divided by their chips.
    double chance
    # The best place that they can take.
    int place


cdef struct Clocks:
    # Those that may ring during one panel, and how many others have rung before it.
    int count
    int rung_before
    int* players
    double* rates
    # At one moment: each clock's chance to have rung, and the prize for ringing now.
    double* rung
    double* prize


cdef struct Roots:
    # Roots of unity, and a complex number for each.
    int count
    double cos[MAX_ROOTS]
    double sin[MAX_ROOTS]
    double real[MAX_ROOTS]
    double imag[MAX_ROOTS]


def first_fault(const double[::1] amounts not None, double least, double most):
    """Return the index of the first amount that is neither 0 nor within the limits, or -1."""
    cdef Py_ssize_t at
    for at in range(amounts.shape[0]):
        if not (amounts[at] == 0 or least <= amounts[at] <= most):
            return at
    return -1


def add_prize_money(
    const double[:, ::1] stacks not None,
    const double[::1] prizes not None,
    bytes standings not None,
    int part,
    int parts,
    double[:, ::1] money not None,
):
    """Add one of ``parts`` parts of each row's prize money to ``money``.

    Of the players with no chips, those with higher ``standings`` finish higher.
    """
    cdef int seats = stacks.shape[1]
    if not (
        0 < seats == prizes.shape[0] == len(standings) == money.shape[1]
        and stacks.shape[0] == money.shape[0]
        and 0 <= part < parts
    ):
        raise ValueError("the arguments do not fit one another")
    cdef const unsigned char* standing = standings
    cdef size_t subsets = 1 << min(seats, <int>MAX_BY_SUBSETS)
    cdef bytes space = scratch(6 * seats * sizeof(double) + subsets * sizeof(Subset))
    cdef double* room = <double*>start_of(space)
    cdef Field field = Field(0, room, room + seats, &prizes[0], 0)
    cdef Clocks clocks = Clocks(
        0, 0, <int*>(room + 2 * seats), room + 3 * seats, room + 4 * seats, room + 5 * seats
    )
    cdef Py_ssize_t row
    with nogil:
        for row in range(stacks.shape[0]):
            seat_players(&field, &stacks[row, 0], seats)
            if field.players > MAX_BY_SUBSETS:
                integrate(&field, &clocks, part, parts)
            elif part == 0:
                sum_subsets(&field, <Subset*>(room + 6 * seats))
            pay_players(&field, &stacks[row, 0], seats, &money[row, 0])
            if part == 0 and field.players < seats:
                pay_busted(&field, &stacks[row, 0], standing, seats, &money[row, 0])


cdef void seat_players(Field* field, const double* stacks, int seats) noexcept nogil:
    cdef int seat
    field.players = 0
    for seat in range(seats):
        if stacks[seat]:
            field.stacks[field.players], field.money[field.players] = stacks[seat], 0
            field.players += 1
    field.paid = field.players
    while field.paid and not field.prizes[field.paid - 1]:
        field.paid -= 1


cdef void pay_players(
    const Field* field, const double* stacks, int seats, double* money
) noexcept nogil:
    cdef int seat, player = 0
    for seat in range(seats):
        if stacks[seat]:
            # Rounding may leave a hopeless player just under nothing.
            money[seat] += max(field.money[player], 0.0)
            player += 1


cdef void pay_busted(
    const Field* field, const double* stacks, const unsigned char* standings, int seats,
    double* money,
) noexcept nogil:
    """Give the last places to the players with no chips. Equals share their prizes."""
    cdef int place = seats, standing = 0, equals, seat
    cdef double shared
    while place > field.players:
        equals, shared = 0, 0
        for seat in range(seats):
            if not stacks[seat] and standings[seat] == standing:
                equals += 1
                place -= 1
                shared += field.prizes[place]
        for seat in range(seats):
            if not stacks[seat] and standings[seat] == standing:
                money[seat] += shared / equals
        standing += 1


cdef void sum_subsets(Field* field, Subset* subsets) noexcept nogil:
    """Work down from the whole field, by the chance that each subset is what is left of it."""
    cdef int everyone = (1 << field.players) - 1, left, player, other, bit, at
    cdef double stack, chance, money
    subsets[0] = Subset(0, 0, field.players)
    for player in range(field.players):
        for left in range(1 << player):
            subsets[left | 1 << player] = Subset(
                subsets[left].chips + field.stacks[player], 0, subsets[left].place - 1
            )
    subsets[everyone].chance = 1
    for left in range(everyone, 0, -1):
        subsets[left].chance /= subsets[left].chips
        # That completes a run of subsets which all hold this one's first player. In each of them,
        # let that player take the next place.
        player = 0
        while not left >> player & 1:
            player += 1
        bit, stack, money = 1 << player, field.stacks[player], 0
        for at in range(left, left + bit):
            chance = subsets[at].chance * stack
            money += chance * field.prizes[subsets[at].place]
            subsets[at - bit].chance += chance
        field.money[player] += money
    # Equal stacks were summed in different orders, but should agree to the last digit.
    for player in range(field.players):
        for other in range(player):
            if field.stacks[other] == field.stacks[player]:
                field.money[player] = field.money[other]


cdef void integrate(Field* field, Clocks* clocks, int part, int parts) noexcept nogil:
    """Cut time into panels until the prizes are gone, and integrate this part's share of them."""
    cdef double start = 0, chips = 0, width, offset
    cdef int panel = 0, player, node
    for player in range(field.players):
        chips += field.stacks[player]
    width = PANEL_DEVIATIONS / chips
    while width:
        if panel % parts == part:
            choose_clocks(field, clocks, start, start + width)
            for node in range(NODES):
                offset = ABSCISSAS[node // 2] if node % 2 else -ABSCISSAS[node // 2]
                add_moment(
                    field, clocks, start + width * (1 + offset) / 2, width * WEIGHTS[node // 2] / 2
                )
        start += width
        width = panel_width(field, clocks, start)
        panel += 1


cdef void choose_clocks(
    const Field* field, Clocks* clocks, double start, double end
) noexcept nogil:
    cdef int player
    clocks.count = clocks.rung_before = 0
    for player in range(field.players):
        if field.stacks[player] * start > SURELY_RUNG:
            clocks.rung_before += 1
        elif field.stacks[player] * end > SURELY_SILENT:
            clocks.players[clocks.count], clocks.rates[clocks.count] = player, field.stacks[player]
            clocks.count += 1


cdef double panel_width(const Field* field, Clocks* clocks, double start) noexcept nogil:
    """Return the width of the panel that starts here, or 0 if no prize is left.

    The Fisher information of the clocks says how fast their chances change. For each unit of time
    it only falls, so its value at the start serves the whole panel.
    """
    cdef double mean, variance, waits, information = 0
    cdef int at
    choose_clocks(field, clocks, start, start)
    mean, variance = set_time(clocks, start)
    if clocks.rung_before + max(mean - reach(variance), 0.0) >= field.paid:
        return 0
    for at in range(clocks.count):
        waits = clocks.rates[at] * start
        information += waits * waits * (1 - clocks.rung[at]) / clocks.rung[at]
    return start * PANEL_DEVIATIONS / max(sqrt(information), PANEL_DEVIATIONS / PANEL_GROWTH)


cdef (double, double) set_time(Clocks* clocks, double time) noexcept nogil:
    """Find each clock's chance to have rung. Return the mean and variance of how many have."""
    cdef double mean = 0, variance = 0
    cdef int at
    for at in range(clocks.count):
        clocks.rung[at] = chance_to_ring(clocks.rates[at] * time)
    for at in range(clocks.count):
        mean += clocks.rung[at]
        variance += clocks.rung[at] * (1 - clocks.rung[at])
    return mean, variance


cdef inline double reach(double variance) noexcept nogil:
    """How far the count of the others' rings may be from the mean, by Bernstein's inequality."""
    return 1 + TAIL / 3.0 + sqrt(TAIL * TAIL / 9.0 + 2 * TAIL * variance)


cdef void add_moment(Field* field, Clocks* clocks, double time, double weight) noexcept nogil:
    """Add to each player's money the prize for ringing at this time, times the chance of that."""
    cdef Roots roots
    cdef double mean, variance, real, imag
    cdef int root, at
    mean, variance = set_time(clocks, time)
    cdef int fewest = max(<int>(mean - reach(variance)), 0)
    cdef int most = min(<int>(mean + reach(variance)), clocks.count - 1)
    if most < fewest or clocks.rung_before + fewest >= field.paid:
        return
    # An odd order keeps -1 from being a root, where a player's factor could be 0.
    cdef int order = (most - fewest + 1) | 1
    choose_roots(&roots, order, variance)
    transform_prizes(&roots, order, field.prizes + clocks.rung_before, fewest, most)
    for at in range(clocks.count):
        for root in range(roots.count):
            real, imag = factor(&roots, root, clocks.rung[at])
            multiply(&roots, root, real, imag)
    memset(clocks.prize, 0, clocks.count * sizeof(double))
    for root in range(roots.count):
        for at in range(clocks.count):
            real, imag = factor(&roots, root, clocks.rung[at])
            clocks.prize[at] += (
                (roots.real[root] * real + roots.imag[root] * imag) / (real * real + imag * imag)
            )
    for at in range(clocks.count):
        field.money[clocks.players[at]] += (
            weight * clocks.rates[at] * (1 - clocks.rung[at]) * clocks.prize[at]
        )


cdef void choose_roots(Roots* roots, int order, double variance) noexcept nogil:
    """List the roots of this order above the real axis, until the polynomial is negligible."""
    cdef int root
    roots.count = 0
    for root in range(order // 2 + 1):
        assert_that(root < MAX_ROOTS)
        roots.cos[root], roots.sin[root] = root_of_unity(root, order)
        # One player, who is divided out, holds at most a quarter of the variance.
        if (variance - 0.25) * (1 - roots.cos[root]) > TAIL:
            return
        roots.count += 1


cdef void transform_prizes(
    Roots* roots, int order, const double* prizes, int first, int last
) noexcept nogil:
    """Give each root its term of the discrete Fourier transform of these prizes."""
    cdef double real, imag, share
    cdef int root, place
    for root in range(roots.count):
        roots.real[root] = roots.imag[root] = 0
    for place in range(last, first - 1, -1):
        for root in range(roots.count):
            multiply(roots, root, roots.cos[root], -roots.sin[root])
            roots.real[root] += prizes[place]
    for root in range(roots.count):
        real, imag = root_of_unity(root * first % order, order)
        # Each root but 1 also stands for its conjugate.
        share = (2.0 if root else 1.0) / order
        multiply(roots, root, share * real, -share * imag)


cdef inline (double, double) factor(const Roots* roots, int root, double rung) noexcept nogil:
    """One player's factor of the polynomial, at a root."""
    return 1 - rung + rung * roots.cos[root], rung * roots.sin[root]


cdef inline void multiply(Roots* roots, int root, double real, double imag) noexcept nogil:
    roots.real[root], roots.imag[root] = (
        roots.real[root] * real - roots.imag[root] * imag,
        roots.real[root] * imag + roots.imag[root] * real,
    )


cdef inline double chance_to_ring(double waits) noexcept nogil:
    """Return ``1 - exp(-waits)``, by the series for a 1,024th of the time and ten doublings."""
    cdef double short_wait = waits / 1024, chance = 0
    cdef int term, _doubling
    for term in range(7, 0, -1):
        chance = short_wait * (1.0 / term) * (1 - chance)
    for _doubling in range(10):
        chance *= 2 - chance
    return chance


cdef (double, double) root_of_unity(int power, int order) noexcept nogil:
    """Return the cosine and sine of ``power / order`` of a turn, by their series."""
    cdef double angle = 2 * M_PI * (power if 2 * power < order else power - order) / order
    cdef double cosine = 1, sine = 1
    cdef int term
    for term in range(28, 0, -2):
        cosine = 1 - angle * angle * (1.0 / (term * (term - 1))) * cosine
        sine = 1 - angle * angle * (1.0 / (term * (term + 1))) * sine
    return cosine, angle * sine
