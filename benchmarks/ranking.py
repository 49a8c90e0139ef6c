"""Contests in ranking hold'em hands."""

import ctypes
from functools import partial
from importlib import import_module

import eval7
import holdem_hand_evaluator
import numpy as np
import phevaluator
import pkrbot
import treys
from numpy.typing import NDArray

import handrank as hr
import native_ompeval
from contest import Contest, Run, check
from hands import card_names, each, each_unpacked, random_hands, same_order

CALLS = 2_000
MILLION = 1_000_000


def one_call_with_ids() -> Contest:
    hands = random_hands(CALLS, 7)
    ids, names = hands.tolist(), card_names(hands)
    ranks = [hr.evaluate(hand) for hand in ids]
    rivals = {}
    for peer in (pkrbot, eval7):
        parsed = [[peer.Card(card) for card in hand] for hand in names]
        check(same_order(ranks, [peer.evaluate(hand) for hand in parsed]), peer.__name__)
        rivals[peer.__name__] = each(peer.evaluate, parsed)
    check([phevaluator.evaluate_cards(*hand) for hand in ids] == ranks, "phevaluator")
    rivals["phevaluator"] = each_unpacked(phevaluator.evaluate_cards, ids)
    packed = [[treys.Card.new(card) for card in hand] for hand in names]
    split, evaluator = [(hand[:2], hand[2:]) for hand in packed], treys.Evaluator()
    check([evaluator.evaluate(*hand) for hand in split] == ranks, "treys")
    rivals["treys"] = each_unpacked(evaluator.evaluate, split)
    return Contest("One call, 7 ids", each(hr.evaluate, ids), rivals, {"pkrbot": 2.5}, CALLS)


def one_call_with_text() -> Contest:
    texts = ["".join(hand) for hand in card_names(random_hands(CALLS, 7))]
    peer, theirs = "holdem-hand-evaluator", holdem_hand_evaluator.evaluate_hand
    check(same_order([hr.evaluate(t) for t in texts], [theirs(t) for t in texts]), peer)
    rivals = {peer: each(theirs, texts)}
    return Contest("One call, 14 characters", each(hr.evaluate, texts), rivals, {peer: 4}, CALLS)


def _batch(hands: NDArray[np.uint8], threads: int = 1) -> Run:
    return partial(hr.evaluate_many, hands, out=np.empty(len(hands), np.uint16), threads=threads)


def batch_of_a_million() -> Contest:
    hands = random_hands(MILLION, 7)
    ours = _batch(hands)
    library = import_module("pokerfast.equity")._load()
    cards, scores = hands.tobytes(), (ctypes.c_uint16 * MILLION)()

    def pokerfast() -> object:
        return library.pf_evaluate(cards, MILLION, 7, scores)

    pokerfast()
    check(same_order(ours(), scores), "pokerfast")
    rivals = {"pokerfast": pokerfast, **native_ompeval.as_rival(hands)}
    targets = {"pokerfast": 7, native_ompeval.NAME: 5}
    return Contest("Seven-card batch of 1M", ours, rivals, targets, MILLION)


def two_threads() -> Contest:
    hands = np.tile(random_hands(MILLION, 7), (30, 1))
    two, one = _batch(hands, threads=2), _batch(hands)
    check(np.array_equal(two(), one()), "one thread")
    rival = "one thread"
    return Contest("Batch of 30M, two threads", two, {rival: one}, {rival: 1.7}, len(hands))


CONTESTS = [
    one_call_with_ids,
    one_call_with_text,
    batch_of_a_million,
    two_threads,
]
