"""Pictures of ranges and their equities. Needs matplotlib, the extra ``plot``."""

from __future__ import annotations

from collections.abc import Sequence
from math import isnan, nan
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from handrank._core import Game
from handrank._equity import ComboEquity, equity_colour
from handrank._errors import ArgumentError
from handrank._ranges import GRID, Range, class_fractions, store_of
from handrank._support import counted

from .grid import Grid, grid_of
from .output import printable
from .range_reports import curve_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_MAX_TITLE_LENGTH = 48
_MAX_CURVE_STEPS = 2000


def check_can_plot(path: str) -> None:
    """Fail before the work is done, not after."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise ArgumentError(f"the plot's file name must end in {', '.join(_FORMATS)}")
    if not Path(path).parent.is_dir():
        raise ArgumentError(f"there is no folder {Path(path).parent} for the plot")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise ArgumentError("--plot needs matplotlib: install handrank's extra 'plot'") from None


def plot_range(name: str, hands: Range, game: Game, board: str, path: str) -> None:
    figure = _figure(7.2, 6.4)
    axes = figure.subplots()
    fractions = {
        str(name): part or nan for name, part in class_fractions(store_of(hands).listed()).items()
    }
    colours = [(225, 242, 225), (80, 170, 95)]
    _heat_map(axes, grid_of(game), fractions, colours, "share of the class held")
    axes.set_title(f"{name} ({counted(len(hands), 'combo')})", parse_math=False)
    if board:
        figure.suptitle(f"On {board}", fontweight="bold")
    figure.savefig(path, dpi=130)


def plot_equities(sides: Sequence[tuple[str, ComboEquity]], board: str, path: str) -> None:
    """A heat map of the first side's classes, and every side's equity curve."""
    figure = _figure(13, 6.2)
    heat, curves = figure.subplots(1, 2, width_ratios=(1.15, 1))
    colours = [equity_colour(equity) for equity in (0, 0.5, 1)]
    _heat_map(heat, GRID, sides[0][1].classes, colours, "equity")
    heat.set_title(sides[0][0], parse_math=False)
    _save_with_curves(figure, curves, sides, board, path)


def plot_curves(sides: Sequence[tuple[str, ComboEquity]], board: str, path: str) -> None:
    """Every side's equity curve alone, for hands that have no grid."""
    figure = _figure(7.2, 6.2)
    _save_with_curves(figure, figure.subplots(), sides, board, path)


def _save_with_curves(
    figure: Figure, curves: Axes, sides: Sequence[tuple[str, ComboEquity]], board: str, path: str
) -> None:
    for name, result in sides:
        _curve(curves, result, f"{result.equity:.1%}  {name}")
    curves.set(xlim=(0, 1), ylim=(0, 1.01), ylabel="equity", title="Equity curve")
    curves.set_xlabel("share of the range, strongest combos first")
    for axis in (curves.xaxis, curves.yaxis):
        axis.set_major_formatter("{x:.0%}")
    curves.grid(alpha=0.3)
    for text in curves.legend(
        loc="upper center", bbox_to_anchor=(0.5, -0.1), frameon=False
    ).get_texts():
        text.set_parse_math(False)
    figure.suptitle(f"On {board}" if board else "Before the flop", fontweight="bold")
    figure.savefig(path, dpi=130)


def _figure(width: float, height: float) -> Figure:
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def title(words: Sequence[str], hands: object) -> str:
    """Files go by their names, as in the tables. The end of a long path says most."""
    if not words[0].startswith("@"):
        if isinstance(hands, Range) and store_of(hands).hand_size > 2:
            hands = " ".join(words)  # Its own spelling may run to megabytes.
        return shorten(str(hands).replace(",", ", "), _MAX_TITLE_LENGTH, placeholder=" ...")
    names = printable(" ".join(words))
    return names if len(names) <= _MAX_TITLE_LENGTH else f"...{names[3 - _MAX_TITLE_LENGTH :]}"


def _heat_map(
    axes: Axes,
    grid: Grid,
    values: dict[str, float],
    colours: list[tuple[int, int, int]],
    meaning: str,
) -> None:
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.ticker import PercentFormatter

    scale = LinearSegmentedColormap.from_list(
        "", [(r / 255, g / 255, b / 255) for r, g, b in colours]
    )
    cells = [[values[str(name)] for name in row] for row in grid]
    mesh = axes.pcolormesh(cells, cmap=scale, vmin=0, vmax=1, edgecolors="#ddd", linewidth=0.4)
    for y, row in enumerate(grid):
        for x, name in enumerate(row):
            absent = isnan(cells[y][x])
            text = str(name) if absent else f"{name}\n{cells[y][x]:.0%}"
            colour = "#aaa" if absent else "black"
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", size=7.5, color=colour)
    axes.set(xticks=[], yticks=[], ylim=(len(grid), 0), aspect="equal")
    # Given as text, the format fails on matplotlib 3.7.
    axes.figure.colorbar(mesh, ax=axes, format=PercentFormatter(1, 0), label=meaning, shrink=0.8)


def _curve(axes: Axes, result: ComboEquity, label: str) -> None:
    held = result.chances > 0
    if held.sum() > _MAX_CURVE_STEPS:
        points = curve_points(result, _MAX_CURVE_STEPS)
        places = [step / _MAX_CURVE_STEPS for step in range(len(points))]
        axes.plot(places, points, label=label, linewidth=2)
        return
    order = result.combos[held].argsort()[::-1]
    edges = [0, *result.chances[held][order].cumsum()]
    axes.stairs(result.combos[held][order], edges, baseline=None, label=label, linewidth=2)
