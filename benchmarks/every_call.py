"""Time each public call on an ordinary input and on ten times that, in CPU time on one thread.

A growth well over 10 is a call that grows faster than its job. A last figure under 1 is a call that
a plain loop over handrank's own calls beats. Give words to run only the rows that hold one of them.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import handrank as hr
from handrank import detect, formats
from handrank.table import Hand, Tables

Run = Callable[[], object]
FLOP, TURN, RIVER = "Kd6h5h", "Kd6h5h2c", "Kd6h5h2cTs"
ONE: dict[str, Any] = {"threads": 1}
CLASSES = list(hr.combo_equity("AA", "KK").classes)
FOLDER = tempfile.TemporaryDirectory()


class Row(NamedTuple):
    """``call`` and ``loop`` are both given what ``make`` returns for the size."""

    title: str
    size: int
    make: Callable[[int], Any]
    call: Callable[[Any], object]
    loop: Callable[[Any], object] | None = None


def ids(cards: int, dead: str = RIVER) -> Callable[[int], Any]:
    return lambda count: hr.deal_many(count, cards, dead=dead, seed=1)


def texts(cards: int) -> Callable[[int], list[str]]:
    return lambda count: [text(row) for row in ids(cards)(count).tolist()]


def text(cards: Any) -> str:
    return "".join(str(card) for card in hr.parse_cards(cards))


def pairs_of_texts(count: int) -> list[list[str]]:
    return [[both[:4], both[4:]] for both in texts(4)(count)]


def ranges(cards: int = 2) -> Callable[[int], list[hr.Range]]:
    """Two ranges, each of about this many combos."""
    game = "holdem" if cards == 2 else "omaha"

    def make(count: int) -> list[hr.Range]:
        dealt = (hr.deal_many(count, cards, dead=RIVER, seed=seed) for seed in (1, 2))
        return [hr.Range.from_hands(np.unique(np.sort(d), axis=0), game=game) for d in dealt]

    return make


def slices(percent: int) -> list[str]:
    return [f"{percent}%"] * 2


def each(call: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda items: [call(item) for item in items]


def played(count: int) -> Iterator[Hand]:
    for seed in range(count):
        hand = six_seats(seed).advance()
        while not hand.is_complete():
            hand = hand.apply_action(f"p{hand.state.actor + 1} cc").advance()  # type: ignore[operator]
        yield hand


def six_seats(seed: int | None = None) -> Hand:
    blinds, names = [1, 2, 0, 0, 0, 0], list("ABCDEF")
    return Hand(
        players=names, starting_stacks=[200] * 6, blinds_or_straddles=blinds, min_bet=2, seed=seed
    )


@cache
def hands(count: int) -> list[Hand]:
    return list(played(count))


def dumped(dumps: Callable[[Hand], str], count: int) -> list[str]:
    return [dumps(hand) for hand in hands(count)]


def saved(count: int) -> Path:
    path = Path(FOLDER.name, f"{count}.phhs")
    path.write_text(formats.phh.dumps(hands(count)), "utf-8")
    return path


def ranking() -> Iterator[Row]:
    for call in hr.parse_cards, hr.evaluate, hr.best_hand, detect.straight, detect.full_house:
        yield Row(call.__name__, 100, texts(7), each(call))
    yield Row("Deck", 100, range, each(lambda seed: hr.Deck(seed).deal(9)))
    yield Row("combinations", 1, range, each(lambda _: list(hr.combinations(RIVER + "AsAh", 5))))
    yield Row("card_ids", 1000, texts(7), hr.card_ids, each(hr.parse_cards))
    yield Row("deal_many", 1000, int, lambda count: hr.deal_many(count, 7, **ONE))
    for name, make in ("ids", ids(7)), ("text", texts(7)):
        yield Row(f"evaluate_many, {name}", 1000, make, hr.evaluate_many, each(hr.evaluate))
    yield Row("best_cards_many", 1000, texts(7), hr.best_cards_many, each(hr.best_hand))
    yield Row("category_many", 700, lambda n: range(1, n), hr.category_many, each(hr.category))
    yield Row("showdown", 100, pairs_of_texts, each(partial(hr.showdown, RIVER)))
    shares, ranks = partial(hr.showdown_many, RIVER, **ONE), each(partial(hr.evaluate, board=RIVER))
    yield Row("showdown_many, ids", 1000, lambda n: ids(4)(n).reshape(n, 2, 2), shares, each(ranks))
    yield Row("showdown_many, lists of text", 1000, pairs_of_texts, shares, each(ranks))
    classes = hr.SuitClasses(3)
    index = each(partial(classes.index, board=FLOP))
    yield Row("index_many", 1000, texts(2), partial(classes.index_many, board=FLOP), index)
    yield Row("cards_many", 1000, np.arange, classes.cards_many, each(classes.cards))


def range_calls() -> Iterator[Row]:
    for cards, game, size in (2, "holdem", 100), (4, "omaha", 1000):
        make, read = ranges(cards), partial(hr.Range, game=game)
        calls: dict[str, Callable[[Any], object]] = {
            "str": lambda two: str(two[0] | two[1]),
            "items": lambda two: list(two[0].items()),
            "to_hands": lambda two: two[0].to_hands(),
            "without": lambda two: (two[0] - two[1]).without("AsKs").total_weight,
        }
        yield Row(f"Range, {game}", size, lambda n, k=cards: ",".join(set(texts(k)(n))), read)  # type: ignore[misc]
        calls["board_hits"] = lambda two, game=game: hr.board_hits(two[0], FLOP, game=game)  # type: ignore[misc]
        yield from (Row(f"{name}, {game}", size, make, call) for name, call in calls.items())


def rows_against_range(two: list[hr.Range], **where: Any) -> object:
    return hr.equity_many(two[0].to_hands()[0], against=two[1], **where)


def equities() -> Iterator[Row]:
    equity, all_in = partial(hr.equity, **ONE), partial(hr.all_in, invested=[20, 50, 90], **ONE)
    both, known = ranges(), ["AhAd", "KsKc", "8h7h"]
    for street, board in ("before the flop", ""), ("flop", FLOP), ("river", RIVER):
        yield Row(f"equity, two ranges, {street}", 50, both, partial(equity, board=board))
    yield Row("equity, a dead card", 50, both, partial(equity, dead="As"))
    yield Row("equity, three ranges", 50, both, lambda two: equity([*two, two[0]], FLOP))
    yield Row("equity, trials", 100_000, int, lambda n: equity(["random"] * 4, trials=n))
    yield Row("equity, stderr 0.02", 50, both, lambda two: equity([*two, "AA"], FLOP, stderr=0.02))
    yield Row("equity, run twice", 1, range, each(lambda _: equity(known, FLOP, second_board=FLOP)))
    yield Row("equity, folded", 20, both, lambda two: equity(known[:2], FLOP, folded=two[:1]))
    yield Row("all_in, two ranges", 5, both, lambda two: all_in(["AhAd", *two], board=FLOP))
    yield Row("all_in, random", 5, both, lambda t: all_in(["AhAd", t[0], "random"], board=FLOP))
    yield Row("icm, rows", 100, ids(9), lambda rows: hr.icm(rows, [50, 30, 20], **ONE))
    yield Row("icm, players", 500, np.ones, lambda row: hr.icm(row, [50, 30, 20], **ONE))
    yield Row("next_card_equity", 50, both, partial(hr.next_card_equity, board=FLOP, **ONE))
    outs = each(lambda _: hr.next_card_equity(known[:2], TURN))
    yield Row("next_card_equity, two hands, turn", 1, range, outs)
    yield Row("equity_by_flop", 3, slices, partial(hr.equity_by_flop, **ONE))
    yield Row(
        "by_combo, every hand v two ranges",
        3,
        slices,
        lambda two: equity(["random", *two], stderr=0.002).by_combo(0),
        lambda two: [equity([name, *two], stderr=0.002) for name in CLASSES],
    )
    two_cards = (2, FLOP, 50), (2, RIVER, 50)
    for cards, board, size in *two_cards, (4, TURN, 300), (4, RIVER, 1000), (5, RIVER, 1000):
        game = "holdem" if cards == 2 else "omaha"
        where: dict[str, Any] = {"board": board, "game": game, **ONE}
        yield Row(
            f"combo_equity, {cards} cards on {board}",
            size,
            ranges(cards),
            lambda two, where=where: hr.combo_equity(*two, **where),  # type: ignore[misc]
            partial(rows_against_range, **where) if cards == 2 else None,
        )
    for cards, game, size in (2, "holdem", 100), (4, "omaha", 10):
        where = {"board": FLOP, "game": game, **ONE}
        loop = each(lambda hand, where=where: hr.equity([hand, "random"], **where))  # type: ignore[misc]
        yield Row(
            f"equity_many, {game}", size, texts(cards), partial(hr.equity_many, **where), loop
        )
    for bulk in hr.equity_histograms, hr.hand_potential:
        yield Row(bulk.__name__, 100, texts(2), partial(bulk, board=FLOP, **ONE))
    yield Row("Board", 10, texts(3), each(lambda flop: hr.Board(flop).texture))
    yield Row("nut_rank", 10, texts(2), each(hr.Board(RIVER).nut_rank))
    yield Row("nut_rank, first", 10, texts(2), each(lambda hand: hr.Board(RIVER).nut_rank(hand)))
    yield Row("equity_matrix", 1, range, each(lambda _: hr.Board(TURN).equity_matrix()))
    for method in hr.Board(TURN).showdown_values, hr.Board(TURN).unblocked_weight:
        yield Row(method.__name__, 8, lambda n: np.ones((n, 1326)), method, each(method))


def playing() -> Iterator[Row]:
    yield Row("Hand, played", 20, int, lambda count: list(played(count)))
    for name in "events", "stats", "personalize", "next", "check_result":
        yield Row(f"Hand.{name}", 20, hands, each(lambda h, name=name: getattr(h, name)()))  # type: ignore[misc]
    for module in formats.json, formats.phh, formats.pokerstars:
        name = module.__name__.rpartition(".")[2]
        yield Row(f"{name}.dumps", 20, hands, module.dumps, each(module.dumps))
        yield Row(f"{name}.loads", 20, partial(dumped, module.dumps), each(module.loads))
    yield Row("formats.read", 20, saved, lambda path: list(formats.read(path)))
    yield Row("formats.stats", 20, saved, formats.stats)
    yield Row("formats.columns", 20, saved, formats.columns)
    tables = partial(Tables, six_seats(), seed=1, **ONE)
    yield Row("Tables.step", 1000, tables, lambda many: many.step(many.legal.argmax(axis=1)))
    yield Row("Tables.observe", 1000, tables, Tables.observe)


def milliseconds(run: Run) -> float:
    """Return the best of the runs that fit in a twentieth of a second."""
    times: list[float] = []
    while sum(times) < 0.05 and len(times) < 100:
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return max(min(times) * 1e3, 1e-6)


def main(words: list[str]) -> None:
    print(f"{'':40}{'size':>8}{'ms':>10}{'ms at 10x':>11}{'growth':>8}{'loop / call':>13}")
    for group in ranking, range_calls, equities, playing:
        for row in group():
            if words and not any(word in row.title for word in words):
                continue
            small, large = row.make(row.size), row.make(10 * row.size)
            one, ten = (milliseconds(partial(row.call, given)) for given in (small, large))
            loop = f"{milliseconds(partial(row.loop, large)) / ten:.1f}" if row.loop else ""
            print(f"{row.title:40}{row.size:8}{one:10.3f}{ten:11.3f}{ten / one:8.1f}{loop:>13}")


if __name__ == "__main__":
    main(sys.argv[1:])
