"""How a range was read, how it hits a board, and its equity curve: as tables and as JSON."""

from collections.abc import Sequence
from math import comb

from handrank._cards import Game
from handrank._equity import ComboEquity, curve_points
from handrank._ranges import HIT_HEADINGS, Hits, Range, hit_tables, store_of
from handrank._support import counted, percent

from .output import print_table

_CURVE_STEPS = 10


def share_of_all(hands: Range, game: Game) -> float:
    return hands.total_weight / comb(52 - game.lowest_id, store_of(hands).hand_size)


def size_json(hands: Range, game: Game) -> dict[str, object]:
    share = share_of_all(hands, game)
    return {"combos": len(hands), "total_weight": hands.total_weight, "share": share}


def size_text(hands: Range, game: Game) -> str:
    weight, share = hands.total_weight, share_of_all(hands, game)
    by_weight = "" if weight == len(hands) else f" ({_weight_text(weight)} by weight)"
    return f"{counted(len(hands), 'combo')}{by_weight}, {percent(share)} of all hands"


def _weight_text(weight: float) -> str:
    return f"{weight:,.0f}" if weight >= 10_000 else f"{weight:,g}"


def print_hits(hits: Hits, *, on_one_board: bool) -> None:
    """Print the tables. Over many flops, a class has no one number of combos."""
    weight = hits.live.total_weight
    for table, shares in hit_tables(hits).items():
        rows = [
            (name.capitalize(), *[_weight_text(share * weight)] * on_one_board, percent(share))
            for name, share in shares.items()
            if share
        ]
        _print_if_any((HIT_HEADINGS[table], *[">Combos"] * on_one_board, ">Share"), rows)
    if not hits.exact:
        print(f"\nSampled, with a standard error of at most {hits.stderr:.3%}.")


def print_hits_side_by_side(sides: Sequence[tuple[str, Hits]]) -> None:
    tables = [hit_tables(hits) for _, hits in sides]
    for table, names in tables[0].items():
        rows = [
            (name.capitalize(), *(percent(each[table][name]) for each in tables))
            for name in names
            if any(each[table][name] for each in tables)
        ]
        _print_if_any((HIT_HEADINGS[table], *(f">{label}" for label, _ in sides)), rows)


def _print_if_any(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print()
        print_table(headings, rows)


def curve_json(result: ComboEquity) -> list[float]:
    return curve_points(result, _CURVE_STEPS)


def print_curves(sides: Sequence[tuple[str, ComboEquity]]) -> None:
    places = ["Best", *(f"{step / _CURVE_STEPS:.0%}" for step in range(1, _CURVE_STEPS)), "Worst"]
    columns = [[f"{equity:.1%}" for equity in curve_json(result)] for _, result in sides]
    print()
    print_table(
        ("Equity curve", *(f">{label}" for label, _ in sides)), zip(places, *columns, strict=True)
    )
