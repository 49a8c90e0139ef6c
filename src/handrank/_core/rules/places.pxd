# How many decimal places each amount of a hand is written with.
#
# 1.5 and 1.50 are equal, but they print and are stored differently. A sum of Decimals has the most
# places of its terms, and a sum of ints is an int, so these follow the money as it moves.

from libc.stdint cimport int8_t
from libc.string cimport memset

from handrank._core.rules.betting cimport cost_of, to_call
from handrank._core.rules.chips cimport finest_place, fitting
from handrank._core.rules.pots cimport Pots, find_pots
from handrank._core.rules.setup cimport WRITTEN_AS_INT, scaled
from handrank._core.rules.state cimport (
    BET_OR_RAISE, BETTING, BILLION, BRING_IN, FIXED_LIMIT, MAX_SEATS, NOT_STATED, POT_LIMIT, Action,
    Amount, Play, Setup,
)

cdef struct Places:
    int8_t stacks[MAX_SEATS]
    int8_t bets[MAX_SEATS]
    int8_t matched[MAX_SEATS]
    int8_t dead[MAX_SEATS]
    int8_t current_bet, increment
    int8_t min_bet, small_bet, big_bet, bring_in, rake, rake_cap, pay_step


cdef inline int places_in(object money) except -2:
    cdef int places = WRITTEN_AS_INT
    if money is not None and type(money) is not int:
        scaled(money, BILLION, &places)
    return places


cdef inline int open_places(
    Places* places, const Setup* setup, const Play* play, object fields, object hand
) except -1:
    """Set the places of a hand that has just started. `fields` is its `_play.setup`."""
    cdef int seat, stack, ante, dead
    memset(places, WRITTEN_AS_INT, sizeof(Places))
    if setup.unit == 1:
        return 0
    places.min_bet, places.bring_in = places_in(fields.min_bet), places_in(fields.bring_in)
    places.small_bet, places.big_bet = places_in(fields.small_bet), places_in(fields.big_bet)
    places.rake, places.rake_cap = places_in(fields.rake), places_in(fields.rake_cap)
    places.pay_step = places_in(fields.chips.pay_step)
    cap, stacks, blinds = hand.betting_cap, hand.starting_stacks, hand.blinds_or_straddles
    antes, dead_blinds = hand.antes, hand.dead_blinds
    for seat in range(setup.seat_count):
        stack = places_in(stacks[seat] if cap is None else min(stacks[seat], cap))
        places.stacks[seat] = stack
        if play.phase and setup.dealt_in >> seat & 1:
            ante = places_in(antes[seat]) if setup.antes[seat] < setup.stacks[seat] else stack
            dead = places_in(dead_blinds[seat])
            places.bets[seat] = places_in(blinds[seat]) if play.stacks[seat] else max(stack, ante)
            places.stacks[seat] = max(stack, ante, dead, places.bets[seat])
            places.dead[seat] = dead if setup.ante_trimming else max(dead, ante)
            places.matched[seat] = ante if setup.ante_trimming else WRITTEN_AS_INT
    for seat in range(setup.seat_count - 1, -1, -1):
        if play.bets[seat] == play.current_bet:
            places.current_bet = places.bets[seat]
    if play.short_bet:
        places.current_bet = places_in(fields.largest_blind)
    return 0


cdef inline int most_places(const int8_t* places) noexcept:
    cdef int most = WRITTEN_AS_INT, seat
    for seat in range(MAX_SEATS):
        most = max(most, places[seat])
    return most


cdef inline int gathered_places(const Places* places) noexcept:
    return max(most_places(places.matched), most_places(places.dead))


cdef inline int pot_places(const Places* places) noexcept:
    return max(gathered_places(places), most_places(places.bets))


cdef inline int call_places(
    const Places* places, const Setup* setup, const Play* play, int seat
) noexcept:
    if to_call(setup, play, seat) == play.stacks[seat] < play.current_bet - play.bets[seat]:
        return places.stacks[seat]
    return max(places.current_bet, places.bets[seat])


cdef inline int cost_places(
    const Places* places, const Setup* setup, const Play* play, const Action* action, int written
) noexcept:
    """The places of what an action costs, given those that its amount was written with."""
    cdef int seat = action.seat
    if action.verb == BET_OR_RAISE:
        return max(written, places.bets[seat])
    if action.verb == BRING_IN:
        return places.stacks[seat] if play.stacks[seat] < setup.bring_in else places.bring_in
    return call_places(places, setup, play, seat)


cdef inline int raise_places(
    const Places* places, const Setup* setup, const Play* play, int seat, Amount total, bint most
) noexcept:
    """The places of the least or the most that a player may raise to."""
    cdef int size = places.increment if play.increment >= setup.min_bet else places.min_bet
    if total == play.bets[seat] + play.stacks[seat]:
        return max(places.bets[seat], places.stacks[seat])
    if setup.structure == POT_LIMIT and most:
        return max(places.current_bet, pot_places(places))
    if setup.structure == FIXED_LIMIT:
        size = places.big_bet if setup.streets[play.street].big_bet else places.small_bet
    return max(size, places.current_bet)


cdef inline int rake_places(const Places* places, const Setup* setup, const Play* play) noexcept:
    if setup.rake != NOT_STATED or setup.unit == 1:
        return places.rake
    if not setup.rake_billionths or (setup.has_board and not play.boards[0].count):
        return WRITTEN_AS_INT
    if play.rake == setup.rake_cap:
        return places.rake_cap
    if fitting(setup, setup.pay_step, play.pot):
        return places.pay_step
    cdef Amount place = finest_place(setup, play.pot)
    cdef int count = 0
    while place < setup.unit:
        place, count = 10 * place, count + 1
    return count


cdef inline bint is_divided(const Setup* setup, const Play* play) noexcept:
    """Whether a pot or the rake was shared out, and so counted in chips."""
    cdef Pots pots
    cdef int winners = 0, seat
    find_pots(setup, play, &pots)
    for seat in range(setup.seat_count):
        winners += play.winnings[seat] != 0
    return play.board_count > 1 or winners > pots.count or (play.rake and pots.count > 1)


cdef inline int winnings_places(
    const Places* places, const Setup* setup, const Play* play
) noexcept:
    cdef int least = WRITTEN_AS_INT if setup.pay_step else 0
    if places.pay_step != WRITTEN_AS_INT and is_divided(setup, play):
        least = places.pay_step
    return max(least, gathered_places(places), rake_places(places, setup, play))


cdef inline void follow_money(
    Places* places, const Setup* setup, Play* before, const Play* after, const Action* action,
    int written,
) noexcept:
    """Bring the places up to date after an action. This spoils `before`."""
    cdef Amount cost = cost_of(setup, before, action)
    cdef int seat = action.seat, paid
    if cost:
        paid = cost_places(places, setup, before, action, written)
        places.stacks[seat] = max(places.stacks[seat], paid)
        places.bets[seat] = max(places.bets[seat], paid)
        before.bets[seat] += cost
    if action.verb == BET_OR_RAISE:
        if action.amount - before.current_bet > before.increment:
            places.increment = max(written, places.current_bet)
        places.current_bet = written
    elif action.verb == BRING_IN:
        places.current_bet = places.bets[seat]
    if after.phase != BETTING and not after.current_bet:
        gather_bets(places, setup, before)


cdef inline void gather_bets(Places* places, const Setup* setup, const Play* before) noexcept:
    cdef int bettor = 0, caller = 1, seat
    for seat in range(1, setup.seat_count):
        if before.bets[seat] > before.bets[bettor]:
            bettor, caller = seat, bettor
        elif before.bets[seat] >= before.bets[caller]:
            caller = seat
    places.current_bet = places.increment = WRITTEN_AS_INT
    if not before.bets[bettor]:
        return
    if before.bets[bettor] != before.bets[caller]:
        places.stacks[bettor] = max(places.stacks[bettor], places.bets[caller])
        places.bets[bettor] = places.bets[caller]
    for seat in range(setup.seat_count):
        places.matched[seat] = max(places.matched[seat], places.bets[seat])
        places.bets[seat] = WRITTEN_AS_INT
