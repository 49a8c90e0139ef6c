"""``board_hits`` against slow classifiers that follow docs/hits.md, on the reference's ranks."""

import pickle
import random
from functools import cache
from itertools import combinations
from math import comb

import pytest

import handrank as hr
from handrank import reference

RANKS, LOWS = "23456789TJQKA", "A2345678"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
STRONG = {8: "straight flush", 7: "four of a kind", 6: "full house", 5: "flush", 4: "straight"}
BOARDS = "Kh7h6c Ts9s2d As7d2c 8h7h6h 9c9d6s QcJd8c7d 3h4h8hKs KsKd7c7h 7c7d7hAs 2c4d5hKhQh"
BOARDS = [*BOARDS.split(), "6c7d8h9sTc", "KsKd9c7h6h", "9c9d9h9sKd"]


def split(text):
    return tuple(text[at : at + 2] for at in range(0, len(text), 2))


def height(card):
    return RANKS.index(card[0])


@cache
def best_five(options, game="holdem"):
    rank, five = min((reference.evaluate(five, game=game), five) for five in options)
    return rank, hr.category(rank, game=game), [card[0] for card in five]


def runs(ranks=RANKS):
    return [set((ranks[-1] + ranks)[at : at + 5]) for at in range(len(ranks) - 3)]


def better_in_suit(card, board):
    return sum(rank + card[1] not in board for rank in RANKS[height(card) + 1 :])


def above(rank, board):
    return len({card[0] for card in board if height(card) > height(rank)})


def pair_name(pair, board, five):
    """Return what two cards add to a hand below a straight, and the ranks that they pair."""
    own = sorted({card[0] for card in pair if five.count(card[0]) > 1}, key=height, reverse=True)
    pocket = pair[0][0] == pair[1][0]
    if not own:
        return "no made hand", own
    if five.count(own[0]) == 3:
        return "set" if pocket else "trips", own
    if len(own) == 2:
        return "two pair", own
    names = ("overpair", "pocket pair below top pair") if pocket else ("top pair", "middle pair")
    return (*names, "weak pair")[min(above(own[0], board), 2)], own


def two_card_names(hand, board, game, order):
    rank, kind, five = best_five(tuple(combinations(hand + board, 5)), game)
    held, shown = {card[0] for card in hand}, {card[0] for card in board}
    if kind >= 4 and len(board) == 5 and rank == reference.evaluate(board, game=game):
        return {"board plays"}
    made, own = pair_name(hand, board, five)
    if kind >= 4 and (kind != 7 or any(five.count(rank) == 4 for rank in held)):
        made = STRONG[kind]
    made = "ace high" if made == "no made hand" and "A" in held else made
    names = {made}
    if made in ("trips", "top pair", "middle pair"):
        better = len(set(RANKS[height(min(held - set(own))) + 1 :]) - shown)
        names.add(f"{made} {'weak' if better > 3 else 'good' if better else 'top'} kicker")
    if len(board) == 5:
        return names
    if order.index(made) > order.index("flush"):
        counts = {card: sum(other[1] == card[1] for other in hand + board) for card in hand}
        nut = any(not better_in_suit(c, board) for c in hand if counts[c] == max(counts.values()))
        if 4 in counts.values():
            names |= {"flush draw", "nut flush draw" if nut else "flush draw"}
        elif 3 in counts.values() and len(board) == 3:
            names.add("backdoor flush draw")
            if hand[0][1] == hand[1][1]:
                names |= {f"two-card backdoor {w}flush draw" for w in ("", "nut " * nut)}
    if order.index(made) > order.index("straight"):
        straights = runs(RANKS if game == "holdem" else RANKS[4:])

        def best(ranks):
            return max((at for at, run in enumerate(straights) if run <= ranks), default=-1)

        if filling := sum(best(held | shown | {r}) > best(shown | {r}) for r in RANKS):
            names.add("gutshot" if filling == 1 else "open-ended straight draw")
            names |= {"combo draw"} if "flush draw" in names else set()
        elif len(board) == 3 and len(held - shown) == 2:
            within_reach = [run for run in straights if len(run - held - shown) == 2]
            if any(held <= run for run in within_reach):
                names.add("two-card backdoor straight draw")
    if made in ("ace high", "no made hand") and min(map(height, hand)) > max(map(height, board)):
        names.add("overcards")
    return names


def omaha_pair(pair, board):
    return best_five(tuple(pair + three for three in combinations(board, 3)))


@cache
def best_possible(board, kind):
    """Return the pairs of ranks that make the best straight or full house on the board."""
    left = [[card for card in DECK if card[0] == rank and card not in board] for rank in RANKS]
    pairs = [tuple(cards[:2]) for cards in left if len(cards) > 1]
    for first, second in combinations(filter(None, left), 2):
        pairs.append(max(((a, b) for a in first for b in second), key=lambda p: p[0][1] != p[1][1]))
    found = {pair: omaha_pair(pair, board) for pair in pairs}
    best = min((rank for rank, made, _ in found.values() if made == kind), default=0)
    return [{card[0] for card in pair} for pair in pairs if found[pair][0] == best]


def omaha_made(pair, board):
    _, kind, five = omaha_pair(pair, board)
    if kind in (4, 6):
        best = {card[0] for card in pair} in best_possible(board, kind)
        return f"{'nut' if best else 'lower'} {STRONG[kind]}"
    if kind == 5:
        better = min(2, *(better_in_suit(card, board) for card in pair))
        return f"{('nut', 'second nut', 'lower')[better]} flush"
    if kind > 6:
        return STRONG[kind]
    name, own = pair_name(pair, board, five)
    places = [above(rank, board) for rank in own]
    if name == "set":
        lowest = height(own[0]) == min(map(height, board))
        return "top set" if places == [0] else "bottom set" if lowest else "middle set"
    if name == "two pair" and places[0] == 0:
        return "top two pair" if places[1] == 1 else "top and bottom pair"
    return "bottom two pair" if name == "two pair" else name


def omaha_low(pair, board):
    def low(two):
        others = sorted({card[0] for card in board} & set(LOWS) - set(two), key=LOWS.index)
        return sorted(map(LOWS.index, [*two, *others[:3]]), reverse=True)

    held = {card[0] for card in pair}
    if len(held & set(LOWS)) < 2 or (needed := 5 - len(low(held))) > 5 - len(board):
        return "no low"
    if not needed:
        made = {tuple(low(two)) for two in combinations(LOWS, 2) if len(low(two)) == 5}
        place = min(sorted(made).index(tuple(low(held))), 3)
        return f"{('nut', 'second nut', 'third nut', 'weak')[place]} low"
    free = [rank for rank in LOWS if rank not in {card[0] for card in board}]
    best = {frozenset(free[:2]): "nut", frozenset(free[0:3:2]): "second nut"}
    return f"{'backdoor' if needed == 2 else best.get(frozenset(held), 'weak')} low draw"


def omaha_names(hand, board, hits):
    pairs, order = list(combinations(hand, 2)), list(hits.made)
    made = min((omaha_made(pair, board) for pair in pairs), key=order.index)
    names = {made}
    if hits.lows:
        names.add(min((omaha_low(pair, board) for pair in pairs), key=list(hits.lows).index))
    if order.index(made) <= order.index("lower flush"):
        return names
    drawn = []
    for suit in "cdhs":
        better = [better_in_suit(card, board) for card in hand if card[1] == suit]
        shown = sum(card[1] == suit for card in board)
        if better == [0] and (shown > 2 or (shown == 2 and len(board) < 5)):
            names.add("nut flush blocker" if shown > 2 else "nut flush draw blocker")
        if len(better) > 1 and shown == 2 and len(board) < 5:
            drawn.append(min(better))
        if len(better) > 1 and shown == 1 and len(board) == 3:
            names |= {"backdoor flush draw", f"backdoor {'nut ' * (0 in better)}flush draw"}
    if drawn:
        names |= {"flush draw", ("nut ", "second nut ", "")[min(*drawn, 2)] + "flush draw"}
    if "straight" in made:
        return names
    if sum(any(card[0] in two for two in best_possible(board, 4)) for card in hand) > 1:
        names.add("nut straight blocker")
    filling = {
        rank
        for rank in RANKS * (len(board) < 5)
        for two in combinations(board, 2)
        if any({rank, *(card[0] for card in pair + two)} in STRAIGHTS for pair in pairs)
    }
    outs = sum(card[0] in filling and card not in hand + board for card in DECK)
    if outs > 8:
        names |= {"wrap", f"{min(outs, 20)}-out wrap"}
    elif outs:
        names.add("gutshot" if outs <= 4 else "open-ended straight draw")
    return names | {"combo draw"} if outs and drawn else names


STRAIGHTS = runs()


@pytest.mark.parametrize(
    ("game", "size"),
    [
        *(("holdem", 2), ("short-deck", 2), ("short-deck-trips", 2)),
        *(("omaha", 4), ("omaha-hilo", 5), ("omaha-hilo", 6)),
    ],
)
def test_every_name_follows_its_definition(game, size):
    rng, deck = random.Random(size), DECK[16:] if "short" in game else DECK
    for board in (board for board in map(split, BOARDS) if set(board) <= set(deck)):
        left = [card for card in deck if card not in board]
        hands = {tuple(sorted(rng.sample(left, size))) for _ in range(60 if size == 2 else 20)}
        weights = {hand: rng.choice((0.25, 1)) for hand in sorted(hands)}
        text = ",".join(f"{''.join(hand)}:{weight}" for hand, weight in weights.items())
        hits = hr.board_hits(text, "".join(board), game=game)
        shares = hits.made | hits.draws | hits.kickers | hits.backdoors | hits.lows | hits.blockers
        parts = {name: hits[name] for name in shares}
        for hand, weight in weights.items():
            if size == 2:
                expected = two_card_names(hand, board, game, list(hits.made))
            else:
                expected = omaha_names(hand, board, hits)
            found = {name for name, part in parts.items() if part.weight(hand) == weight}
            assert found == expected, (hand, board)
        total = sum(weights.values())
        assert shares == {name: part.total_weight / total for name, part in parts.items()}


def test_a_plus_adds_the_better_classes():
    hits = hr.board_hits("AA,77,AK,KQ,K2s,QQ", "Ks7h3d")
    assert hits["top pair+"] == hits.live - "QQ"
    assert hits["top pair good kicker+"] == hits.live - "QQ,K2s"
    assert hits.share("set+") == 3 / len(hits.live)
    with pytest.raises(hr.ArgumentError, match="leave out the"):
        hits["overcards+"]
    assert "flush+" not in hr.board_hits("KK", "Ks7h7d", game="short-deck")
    assert "straight+" in hr.board_hits("KK", "Ks7h6d", game="short-deck-trips")


def test_omaha_counts_and_known_wraps():
    hits = hr.board_hits("****", "Ks7h2d", game="omaha")
    assert len(hits["top set"]) == 3 * comb(46, 2) + 46
    assert hits["set+"] == hits["top set"] | hits["middle set"] | hits["bottom set"]
    assert pickle.loads(pickle.dumps(hits)) == hits
    for hand, outs in {"QcJd8h7c": 20, "QcJd8h3c": 17, "KcQdJh3c": 13}.items():
        assert f"{outs}-out wrap" in hr.board_hits(hand, "Ts9s2d", game="omaha")
    with pytest.raises(hr.ArgumentError, match="is a name in Omaha hi-lo"):
        hits["nut low"]
    with pytest.raises(hr.GameError, match="no flop"):
        hr.board_hits("random", "Ks7h2d", game="razz")


def test_a_class_of_hits_reads_text_in_the_syntax_of_its_range():
    sets = hr.board_hits("RR", "Kh7d2c", syntax="generic")["set"]
    assert len(sets & "xy") == 9
