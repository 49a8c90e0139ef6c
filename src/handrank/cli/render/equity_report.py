"""What ``handrank equity`` found, as tables and as JSON."""

from __future__ import annotations

import argparse
from dataclasses import dataclass
from math import isnan
from typing import TYPE_CHECKING

from handrank._cards import RANK_LETTERS, SUIT_LETTERS, game_named, parse_cards
from handrank._equity import ComboEquity, Equity, NextCards, has_unknown_cards
from handrank._ranges import Hits, Range, hit_tables
from handrank._support import counted

from . import range_reports
from .grid import print_equity_grid
from .output import print_table, printable, short_label, spaced

if TYPE_CHECKING:
    from .all_in_report import AllInReport
    from .flop_report import FlopReport


@dataclass
class Report:
    players: list[str]
    result: Equity
    next_cards: NextCards | None
    grids: dict[int, ComboEquity]
    """By player: the first one's equity by combo, and then another's if that is to be shown."""
    curves: list[ComboEquity]
    ranges: list[Range | None]
    """In Omaha, each player who is not one whole hand."""
    hits: list[Hits | None]
    by_flop: FlopReport | None
    all_in: AllInReport | None

    @property
    def has_conditions(self) -> bool:
        asked = self.result._situation
        return bool(asked.flops or asked.conditions or asked.unconditioned)


def report_json(found: Report, arguments: argparse.Namespace) -> dict[str, object]:
    document: dict[str, object] = {
        "players": found.players,
        "board": list(map(str, parse_cards(arguments.board))),
        "dead": list(map(str, parse_cards(arguments.dead))),
    }
    if arguments.second_board is not None:
        document["second_board"] = list(map(str, parse_cards(arguments.second_board)))
    if arguments.flop is not None:
        document["flop"] = arguments.flop
    if found.has_conditions:
        document["chance"] = found.result.chance
    if arguments.folded:
        document["folded"] = arguments.folded
    for field in ("equity", "win", "tie", "stderr", "exact", "deals"):
        document[field] = getattr(found.result, field)
    if found.result.low is not None:
        document |= {half: getattr(found.result, half) for half in ("high", "low", "scoop")}
    if arguments.categories:
        document["categories"] = [
            {kind.name.lower(): chance for kind, chance in chances.items()}
            for chances in found.result.categories
        ]
    if found.next_cards is not None:
        for field in ("outs", "tying_outs"):
            document[field] = [list(map(str, cards)) for cards in getattr(found.next_cards, field)]
        document["next_card"] = {
            str(card): after.equity for card, after in found.next_cards.items()
        }
    for field, side in zip(("classes", "opponent_classes"), found.grids.values(), strict=False):
        classes = side.classes.items()
        document[field] = {name: None if isnan(share) else share for name, share in classes}
    if found.curves:
        document["curves"] = [range_reports.curve_json(side) for side in found.curves]
    if any(found.ranges):
        game = game_named(arguments.game)
        document["ranges"] = [
            hands and range_reports.size_json(hands, game) | (hit_tables(hits) if hits else {})
            for hands, hits in zip(found.ranges, found.hits, strict=True)
        ]
    if found.by_flop:
        document |= found.by_flop.as_json()
    if found.all_in:
        document["all_in"] = found.all_in.as_json()
    return document


def print_report(found: Report, arguments: argparse.Namespace) -> None:
    result = found.result
    labels = [*map(short_label, found.players)]
    columns = {"Equity": result.equity, "Win": result.win, "Tie": result.tie}
    if result.high and result.low:
        columns = {"Equity": result.equity, "Scoop": result.scoop, "Part": result.tie}
        columns |= {"High": result.high, "Low": result.low}
    if not result.exact:
        columns["Std. error"] = result.stderr
    _print_setting(arguments)
    print_table(
        ("Player", *(f">{heading}" for heading in columns)),
        (
            (label, *(f"{figure:.3%}" for figure in figures))
            for label, *figures in zip(labels, *columns.values(), strict=True)
        ),
    )
    deals = counted(result.deals, "deal")
    print(f"\n{'Exact, over' if result.exact else 'Sampled from'} {deals}.")
    if found.has_conditions:
        print(f"The conditions hold in {100 * result.chance:.4g}% of all deals.")
    if found.all_in:
        found.all_in.print(labels)
    _print_ranges(found, labels, arguments)
    if arguments.categories:
        print()
        chances = result.categories
        print_table(
            ("Final hand", *(f">{label}" for label in labels)),
            ((kind, *(f"{each[kind]:.3%}" for each in chances)) for kind in chances[0]),
        )
    if found.next_cards is not None:
        _print_next_cards(found.next_cards, labels)
    if found.by_flop:
        found.by_flop.print(labels)
    if found.grids:
        print(f"\nThe equity of {printable(labels[max(found.grids)])}, by class:")
        print_equity_grid(found.grids[max(found.grids)], game_named(arguments.game))


def _print_setting(arguments: argparse.Namespace) -> None:
    if board := parse_cards(arguments.board):
        print(f"Board: {spaced(board)}")
    if arguments.second_board is not None:
        print(f"Second board: {spaced(parse_cards(arguments.second_board)) or 'all to come'}")
    if arguments.flop is not None:
        print(f"Flop: {printable(arguments.flop)}")
    if dead := parse_cards(arguments.dead):
        print(f"Dead: {spaced(dead)}")
    for word in arguments.folded:
        print(f"Folded: {printable(short_label(word))}")


def _print_ranges(found: Report, labels: list[str], arguments: argparse.Namespace) -> None:
    if any(found.ranges):
        print()
        game = game_named(arguments.game)
        read = zip(labels, found.ranges, strict=True)
        rows = [(label, range_reports.size_text(hands, game)) for label, hands in read if hands]
        print_table(("Range", "Read as"), rows)
    if any(found.hits):
        sides = zip(labels, found.hits, strict=True)
        range_reports.print_hits_side_by_side([(label, hits) for label, hits in sides if hits])
    if found.curves:
        range_reports.print_curves([*zip(labels, found.curves, strict=True)])


def _print_next_cards(next_cards: NextCards, labels: list[str]) -> None:
    aims = ("To scoop", "To share") if next_cards.now.low else ("To lead", "To tie")
    print()
    print_table(
        ("Player", ">Outs", *aims),
        (
            (label, len(outs), spaced(outs), spaced(tying))
            for label, outs, tying in zip(
                labels, next_cards.outs, next_cards.tying_outs, strict=True
            )
        ),
    )
    if has_unknown_cards(next_cards.now):
        won, tied = ("scoops", "shares") if next_cards.now.low else ("wins", "ties")
        print(
            f'\nWith ranges, "{aims[0]}" means that the player then {won} over half of the deals;'
            f'\n"{aims[1]}", that only {won} and {tied} together pass half, however few {tied}.'
        )
    print("\nThe first player's equity after each card:")
    shares = {str(card): f"{after.equity[0]:.1%}" for card, after in next_cards.items()}
    ranks = [rank for rank in reversed(RANK_LETTERS) if any(card[0] == rank for card in shares)]
    print_table(
        ("", *(f">{suit}" for suit in reversed(SUIT_LETTERS))),
        (
            (rank, *(shares.get(rank + suit, "") for suit in reversed(SUIT_LETTERS)))
            for rank in ranks
        ),
    )
