"""Other libraries playing one six-handed no-limit hand, each by the same random policy."""

import os
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import pkcore
import pokers
import pyspiel
from pokerkit import Automation, HoleDealing, NoLimitTexasHoldem

SEATS, STACK, SMALL_BLIND, BIG_BLIND = 6, 200, 1, 2
BLINDS = (SMALL_BLIND, BIG_BLIND, 0, 0, 0, 0)
# A roll under the first folds to a bet. Under the second it checks or calls. Any other raises to
# twice the least allowed.
FOLD_BELOW, CALL_BELOW = 0.3, 0.85
_RANKS, _SUITS = "23456789TJQKA", "cdhs"


@dataclass
class Outcome:
    """A finished hand, seat by seat from the small blind."""

    holes: Sequence[str]
    board: str
    nets: Sequence[float]


@dataclass
class Peer:
    play: Callable[[random.Random, int], tuple[Any, int]]
    """Given the policy's dice and a seed for the cards: the last state, and the decisions made."""
    outcome: Callable[[Any], Outcome]
    """Reads a last state, for the check alone."""
    surroundings: Callable[[], AbstractContextManager[object]] = nullcontext


def _play_pokerkit(rng: random.Random, _seed: int) -> tuple[Any, int]:
    state = NoLimitTexasHoldem.create_state(
        tuple(Automation), False, 0, (SMALL_BLIND, BIG_BLIND), BIG_BLIND, STACK, SEATS
    )
    decisions = 0
    while state.status:
        roll = rng.random()
        if roll < FOLD_BELOW and state.checking_or_calling_amount:
            state.fold()
        elif roll < CALL_BELOW or not (least := state.min_completion_betting_or_raising_to_amount):
            state.check_or_call()
        else:
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(min(most, 2 * least))
        decisions += 1
    return state, decisions


def _pokerkit_outcome(state: Any) -> Outcome:
    holes = [""] * SEATS
    for step in state.operations:
        if isinstance(step, HoleDealing):
            holes[step.player_index] += "".join(map(repr, step.cards))
    return Outcome(holes, "".join(map(repr, state.get_board_cards(0))), state.payoffs)


_SPIEL_GAME = pyspiel.load_game(
    "universal_poker",
    {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": SEATS,
        "stack": " ".join([str(STACK)] * SEATS),
        "blind": " ".join(map(str, BLINDS)),
        "firstPlayer": "3 1 1 1",
        "numRounds": 4,
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
    },
)
_SPIEL_FOLD, _SPIEL_CALL = 0, 1
_SPIEL_DEALER, _SPIEL_OVER = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def _play_open_spiel(rng: random.Random, seed: int) -> tuple[Any, int]:
    """Its caller deals. A raise's number is the player's total for the hand, not for the street."""
    state, cards = _SPIEL_GAME.new_initial_state(), random.Random(seed).sample(range(52), 17)
    decisions = highest = earlier_streets = 0
    while (player := state.current_player()) != _SPIEL_OVER:
        if player == _SPIEL_DEALER:
            state.apply_action(cards.pop())
            earlier_streets, highest = (highest, highest) if decisions else (0, BIG_BLIND)
            continue
        legal, roll = state.legal_actions(), rng.random()
        may_fold = legal[0] == _SPIEL_FOLD
        if roll < FOLD_BELOW and may_fold:
            state.apply_action(_SPIEL_FOLD)
        elif roll < CALL_BELOW or legal[-1] == _SPIEL_CALL:
            state.apply_action(_SPIEL_CALL)
        else:
            highest = min(legal[-1], 2 * legal[1 + may_fold] - earlier_streets)
            state.apply_action(highest)
        decisions += 1
    return state, decisions


def _open_spiel_outcome(state: Any) -> Outcome:
    dealt = [step.action for step in state.full_history() if step.player == _SPIEL_DEALER]
    cards = [_RANKS[card // 4] + _SUITS[card % 4] for card in dealt]
    holes = [cards[2 * seat] + cards[2 * seat + 1] for seat in range(SEATS)]
    return Outcome(holes, "".join(cards[2 * SEATS :]), state.returns())


_FOLD, _CHECK, _CALL = (
    pokers.Action(kind)
    for kind in (pokers.ActionEnum.Fold, pokers.ActionEnum.Check, pokers.ActionEnum.Call)
)


def _play_pokers(rng: random.Random, seed: int) -> tuple[Any, int]:
    """It does not say how much a player may raise, so the caller keeps count."""
    state = pokers.State.from_seed(SEATS, SEATS - 1, SMALL_BLIND, BIG_BLIND, STACK, seed)
    decisions, stage, bets = 0, state.stage, list(BLINDS)
    most, highest, step = STACK, BIG_BLIND, BIG_BLIND
    while not state.final_state:
        if state.stage != stage:
            stage, bets = state.stage, [0] * SEATS
            most, highest, step = most - highest, 0, BIG_BLIND
        if not most:  # Players who are all-in must still check to the end.
            state = state.apply_action(_CHECK)
            continue
        player, roll = state.current_player, rng.random()
        if roll < FOLD_BELOW and bets[player] < highest:
            action = _FOLD
        elif roll < CALL_BELOW or highest == most:
            action, bets[player] = _CALL if highest else _CHECK, highest
        else:
            step = min(most, 2 * (highest + step)) - highest
            highest = bets[player] = highest + step
            action = pokers.Action(pokers.ActionEnum.Raise, step)
        state = state.apply_action(action)
        decisions += 1
    return state, decisions


def _pokers_outcome(state: Any) -> Outcome:
    def text(cards: Sequence[Any]) -> str:
        return "".join(_RANKS[int(card.rank)] + _SUITS[int(card.suit)] for card in cards)

    players = state.players_state
    holes, nets = [text(player.hand) for player in players], [player.reward for player in players]
    return Outcome(holes, text(state.public_cards), nets)


@contextmanager
def _native_output_discarded() -> Iterator[None]:
    """pokers prints each showdown from Rust, which replacing ``sys.stdout`` would not stop."""
    sys.stdout.flush()
    terminal, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    try:
        yield
    finally:
        os.dup2(terminal, 1)
        os.close(terminal)
        os.close(nowhere)


def _play_pkcore(rng: random.Random, _seed: int) -> tuple[Any, int]:
    """It says only whose turn it is, so the caller keeps count. Its seat 0 has the button."""
    seats = [pkcore.SeatNoCell(pkcore.PlayerNoCell(name, STACK)) for name in "abcdef"]
    blinds = pkcore.ForcedBets(SMALL_BLIND, BIG_BLIND)
    session = pkcore.PokerSession(
        pkcore.TableNoCell.nlh_from_seats(pkcore.SeatsNoCell(seats), blinds)
    )
    session.start_hand()
    deck, act = session.shuffled_deck_str, pkcore.PlayerAction
    decisions, live, to_act, totals = 0, SEATS, SEATS, list(BLINDS)
    earlier_streets, highest, step = 0, BIG_BLIND, BIG_BLIND
    while (seat := session.next_actor()) is not None:
        if not to_act:
            earlier_streets, step, to_act = highest, BIG_BLIND, live
        player, roll = seat - 1, rng.random()
        if roll < FOLD_BELOW and totals[player] < highest:
            action, live = act.fold(), live - 1
        elif roll < CALL_BELOW or highest == STACK:
            action = act.call() if totals[player] < highest else act.check()
            totals[player] = highest
        else:
            kind = act.raise_ if highest > earlier_streets else act.bet
            step = min(STACK, 2 * (highest + step) - earlier_streets) - highest
            highest = totals[player] = highest + step
            action = act.all_in() if highest == STACK else kind(highest - earlier_streets)
            to_act = live
        session.apply_action(seat, action)
        decisions, to_act = decisions + 1, to_act - 1
    return (deck, totals, session.end_hand()), decisions


def _pkcore_outcome(state: Any) -> Outcome:
    """It deals one card at a time from the small blind, and burns one before each street."""
    deck, totals, winnings = state
    cards = deck.translate(str.maketrans("♣♦♥♠", _SUITS)).split()
    nets = [-total for total in totals]
    for share in (win.equity for win in winnings.to_list()):
        for seat in filter(share.seats.contains, range(SEATS)):
            nets[seat - 1] += share.chips
    holes = [cards[seat] + cards[SEATS + seat] for seat in range(SEATS)]
    return Outcome(holes, "".join(cards[at] for at in (13, 14, 15, 17, 19)), nets)


PEERS = {
    "pkcore-py": Peer(_play_pkcore, _pkcore_outcome),
    "pokers": Peer(_play_pokers, _pokers_outcome, _native_output_discarded),
    "open-spiel": Peer(_play_open_spiel, _open_spiel_outcome),
    "pokerkit": Peer(_play_pokerkit, _pokerkit_outcome),
}
