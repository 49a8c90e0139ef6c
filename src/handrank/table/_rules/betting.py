"""The rules of a round of betting."""

from .._errors import ActionError
from .actions import BET_OR_RAISE, BRING_IN, CHECK_OR_CALL, FOLD, Action
from .chips import WHOLE_CHIPS
from .money import Money, money_text
from .openers import has_open_pair, opening_order
from .play import BETTING, Play, put
from .variants import (
    ANY_BET_SIZE,
    ANY_OPENER,
    BLIND_COUNTS_AS_BET,
    FIXED_LIMIT,
    FULL_BLINDS_IN_POT_LIMIT,
    FULL_BRING_IN,
    HALF_BET_RULE,
    NO_CAP_HEADS_UP,
    OPEN_PAIR_DOUBLE_BET,
    POT_LIMIT,
    RAZZ_DOUBLE_BET,
)

_LIMIT_CAP = 4
Span = tuple[Money, Money]


def begin_round(play: Play) -> None:
    setup, first_round = play.setup, play.street_index == 0
    order = opening_order(play)
    play.any_opener = order is None or ANY_OPENER in setup.house_rules
    order = order or play.live
    play.phase, play.pending = BETTING, tuple([seat for seat in order if play.stacks[seat]])
    play.acted_on, play.increment, play.doubled = (None,) * len(play.bets), 0, False
    play.raises = int(
        first_round and bool(setup.blinds) and BLIND_COUNTS_AS_BET in setup.house_rules
    )
    play.full_bet = play.current_bet
    play.bring_in_due = first_round and setup.bring_in > 0
    skip_a_pointless_turn(play)
    if play.pending or first_round:
        play.first_to_show = order[0]


def furthest_reach(play: Play, seat: int) -> Money:
    """The most that any opponent could have bet this round."""
    return max([play.bets[other] + play.stacks[other] for other in play.live if other != seat])


def _anyone_can_exceed(play: Play, seat: int, amount: Money) -> bool:
    """Whether ``furthest_reach`` is over the amount, which the first opponent usually settles."""
    for other in play.live:
        if other != seat and play.bets[other] + play.stacks[other] > amount:
            return True
    return False


def to_call(play: Play, seat: int) -> Money:
    bet = play.current_bet
    # A short big blind: the rest of it is owed only to those who can call.
    if bet not in play.bets:
        bet = max(min(bet, furthest_reach(play, seat)), max(play.bets))
    return min(bet - play.bets[seat], play.stacks[seat])


def cost_of(play: Play, action: Action) -> Money:
    """What an action would put in, before any of it comes back uncalled."""
    seat, verb = action.seat, action.verb
    if verb is BET_OR_RAISE:
        return (action.amount or 0) - play.bets[seat]
    if verb is BRING_IN:
        return min(play.setup.bring_in, play.stacks[seat])
    facing = verb is CHECK_OR_CALL and play.phase is BETTING and seat in play.pending
    return to_call(play, seat) if facing else 0


def _bet_size(play: Play) -> Money:
    setup = play.setup
    if setup.variant.structure != FIXED_LIMIT:
        return max(play.increment, setup.min_bet)
    return setup.big_bet if play.doubled or play.street.big_bet else setup.small_bet


def _by_half_bets(play: Play) -> bool:
    """Whether half a bet counts as a whole one, and less than half as none."""
    return HALF_BET_RULE in play.setup.house_rules and play.setup.variant.structure == FIXED_LIMIT


def _raised_from(play: Play) -> Money:
    """The bet that the next raise is measured from."""
    return play.full_bet if _by_half_bets(play) else play.current_bet


def why_not_raise(play: Play, seat: int) -> str | None:
    if play.bets[seat] + play.stacks[seat] <= play.current_bet:
        return "calling takes all their chips"
    if ANY_BET_SIZE in play.setup.house_rules:
        return None
    owed_in_full = play.bring_in_due and FULL_BRING_IN in play.setup.house_rules
    if owed_in_full and play.stacks[seat] <= play.setup.bring_in:
        return "the bring-in takes all their chips"
    if not _anyone_can_exceed(play, seat, play.current_bet):
        return "no opponent has chips to respond"
    acted_on, weight = play.acted_on[seat], 2 if _by_half_bets(play) else 1
    if acted_on is not None and (play.current_bet - acted_on) * weight < _bet_size(play):
        return "a short all-in does not reopen the betting"
    if play.setup.variant.structure == FIXED_LIMIT and play.raises >= _LIMIT_CAP:
        return "the betting is capped"
    return None


def raise_spans(play: Play, seat: int) -> list[Span]:
    """The totals that a player who may raise can raise to, the ordinary ones first."""
    setup, bet = play.setup, play.current_bet
    everything = play.bets[seat] + play.stacks[seat]
    completing = play.street_index == 0 and setup.bring_in and not play.raises
    least = most = _bet_size(play) + (0 if completing else _raised_from(play))
    if setup.variant.structure == POT_LIMIT:
        as_if_posted = play.street_index == 0 and FULL_BLINDS_IN_POT_LIMIT in setup.house_rules
        pot = play.pot + play.unposted if as_if_posted else play.pot
        most = max(least, bet + pot + bet - play.bets[seat])
    elif setup.variant.structure != FIXED_LIMIT:
        most = everything
    spans = [(min(least, everything), min(most, everything))]
    if _may_double(play) and everything > most:
        spans.append((min(_raised_from(play) + setup.big_bet, everything),) * 2)
    covered = _anyone_can_exceed(play, seat, spans[0][0])
    if not covered and bet < (reach := furthest_reach(play, seat)) < spans[0][0]:
        spans.append((reach, reach))  # exactly what is left to win
    return spans


def _may_double(play: Play) -> bool:
    variant = play.setup.variant
    rule = RAZZ_DOUBLE_BET if variant.game.name == "razz" else OPEN_PAIR_DOUBLE_BET
    allowed = rule in play.setup.house_rules and variant.is_stud
    return allowed and play.street_index == 1 and not play.doubled and has_open_pair(play)


def take_turn(play: Play, action: Action) -> None:
    seat, verb = action.seat, action.verb
    if play.bring_in_due and verb not in (BRING_IN, BET_OR_RAISE):
        raise ActionError(f"{play.setup.name(seat)} must post the bring-in (pb) or complete (cbr)")
    if verb is FOLD:
        fold(play, seat)
    elif verb is CHECK_OR_CALL:
        _pay(play, seat, to_call(play, seat))
    elif verb is BRING_IN:
        if not play.bring_in_due:
            raise ActionError("no bring-in is due")
        _pay(play, seat, cost_of(play, action))
        in_full = FULL_BRING_IN in play.setup.house_rules
        play.current_bet = play.setup.bring_in if in_full else play.bets[seat]
    else:
        _raise_to(play, seat, action.amount or 0)
    if verb is CHECK_OR_CALL and (play.raises or not play.setup.bring_in or play.street_index):
        play.acted_on = put(play.acted_on, seat, play.current_bet)
    if verb is not BET_OR_RAISE:
        play.pending = play.pending[1:]
    play.bring_in_due = play.any_opener = False
    skip_a_pointless_turn(play)


def fold(play: Play, seat: int) -> None:
    play.give_up(seat)
    play.folded += (seat,)


def _pay(play: Play, seat: int, amount: Money) -> None:
    if amount:
        play.stacks = put(play.stacks, seat, play.stacks[seat] - amount)
        play.bets = put(play.bets, seat, play.bets[seat] + amount)


def _raise_to(play: Play, seat: int, amount: Money) -> None:
    setup = play.setup
    if reason := why_not_raise(play, seat):
        raise ActionError(f"{setup.name(seat)} cannot raise: {reason}")
    if ANY_BET_SIZE in setup.house_rules:
        fits = play.current_bet < amount <= play.bets[seat] + play.stacks[seat]
        spans = [(play.current_bet, play.bets[seat] + play.stacks[seat])]
    else:
        spans = raise_spans(play, seat)
        fits = any(least <= amount <= most for least, most in spans)
        chip = setup.chips.bet_step
        # An odd stack can put the limits themselves between two multiples.
        if fits and chip and amount % chip and not any(amount in span for span in spans):
            raise ActionError(f"bets are in multiples of {money_text(chip)}")
    if not fits:
        allowed = (
            money_text(a) if a == b else f"{money_text(a)} to {money_text(b)}" for a, b in spans
        )
        raise ActionError(f"{setup.name(seat)} may bet or raise to {' or '.join(allowed)}")
    amount = int(amount) if setup.chips == WHOLE_CHIPS and amount % 1 == 0 else amount
    added = amount - play.current_bet
    play.doubled |= amount - _raised_from(play) > setup.small_bet and _may_double(play)
    _pay(play, seat, amount - play.bets[seat])
    play.current_bet, play.increment = amount, max(play.increment, added)
    play.first_to_show = seat
    play.acted_on = put(play.acted_on, seat, amount)
    play.pending = tuple([other for other in play.live_after(seat)[:-1] if play.stacks[other]])
    if not _by_half_bets(play) or 2 * (amount - play.full_bet) >= _bet_size(play):
        play.full_bet = amount
        # Heads-up the count stops short of the cap. A cap reached before then stays.
        uncapped = NO_CAP_HEADS_UP in setup.house_rules and len(play.pending) < 2
        play.raises = min(play.raises + 1, _LIMIT_CAP - 1) if uncapped else play.raises + 1


def skip_a_pointless_turn(play: Play) -> None:
    if len(play.live) < 2:
        play.pending = ()
    elif len(play.pending) == 1:
        seat = play.pending[0]
        if not _anyone_can_exceed(play, seat, play.bets[seat]):
            play.pending, play.spare_check = (), seat


def end_round(play: Play) -> None:
    """Return what nobody called, and gather the rest."""
    if any(play.bets):
        _return_uncalled_bet(play)
        play.matched = tuple([a + b for a, b in zip(play.matched, play.bets, strict=True)])
        play.bets = (0,) * len(play.bets)
    play.current_bet, play.bring_in_due = 0, False


def _return_uncalled_bet(play: Play) -> None:
    called, most = sorted(play.bets)[-2:]
    if most != called:
        seat = play.bets.index(most)
        play.stacks = put(play.stacks, seat, play.stacks[seat] + most - called)
        play.bets = put(play.bets, seat, called)
