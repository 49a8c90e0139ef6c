"""The pictures that the commands draw, on matplotlib axes. Needs the extra ``plot``."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sized
from math import isnan, nan
from typing import TYPE_CHECKING, Any

from handrank._equity import ComboEquity, curve_points, equity_colour, game_played
from handrank._errors import ArgumentError, GameError, quote
from handrank._ranges import (
    ALL_COMBOS,
    CLASS_COMBOS,
    HIT_HEADINGS,
    Hits,
    Range,
    class_fractions,
    grid_of,
    hit_tables,
    store_of,
)
from handrank._support import percent, refuse_masked, whole_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike, NDArray

    from handrank._equity.bulk import FlopEquities

__all__ = ["equity_curve", "flop_curve", "grid", "hits", "textures"]

_GREENS = [(225, 242, 225), (80, 170, 95)]
_MAX_CURVE_STEPS = 2000
_WIDTH, _HEIGHT, _BAR_HEIGHT = 7.2, 6.4, 0.19  # inches
_MEAN_LINE: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1}


def grid(
    values: Range | str | ComboEquity | Mapping[str, float] | ArrayLike,
    ax: Axes | None = None,
    *,
    game: str | None = None,
    label: str | None = None,
) -> Axes:
    """Draw the grid of starting hands, with a colour and a figure in each class.

    ``values`` is a range, a ``ComboEquity``, a number for each class by its name, or
    1,326 numbers in the order of ``Range.to_weights``. Numbers that all lie from 0 to 1 are shown
    as percentages. ``label`` names the colour bar. Without ``ax``, a new figure is made.
    """
    rules = game_played(game, [values])
    if rules.hole_cards != 2 or not rules.board_cards:
        raise GameError(f"the grid is for hold'em and short deck, not {rules.name}")
    colours = [equity_colour(equity) for equity in (0, 0.5, 1)]
    if isinstance(values, str | Range):
        by_class, meaning = _shares_held(Range(values, game=rules.name)), "share of the class held"
        colours = _GREENS
    elif isinstance(values, ComboEquity):
        by_class, meaning = values.classes, "equity"
    else:
        by_class, meaning = _numbers_by_class(values), ""
    names = [[str(hand_class) for hand_class in row] for row in grid_of(rules.lowest_id)]
    drawn = {name for row in names for name in row}
    for name, number in by_class.items():
        if name not in drawn and not isnan(number):
            raise ArgumentError(f"{quote(name)} is not a class of {rules.name}, such as 'AKs'")
    axes = _axes(ax)
    _heat_map(axes, names, by_class, colours, meaning if label is None else label)
    return axes


def equity_curve(result: ComboEquity, ax: Axes | None = None, *, label: str | None = None) -> Axes:
    """Draw the equity of a range's combos, from its best to its worst.

    ``result`` comes from ``Equity.by_combo`` or ``combo_equity``. To compare ranges, draw each on
    the same ``ax`` with a ``label`` for the legend. Without ``ax``, a new figure is made.
    """
    if not isinstance(result, ComboEquity):
        raise TypeError(
            f"expected the result of by_combo or combo_equity, not {type(result).__name__}"
        )
    axes = _axes(ax)
    equities, chances = result.combos, result.chances
    equities, chances = equities[chances > 0], chances[chances > 0]
    if len(equities) > _MAX_CURVE_STEPS:
        places = [step / _MAX_CURVE_STEPS for step in range(_MAX_CURVE_STEPS + 1)]
        axes.plot(places, curve_points(result, _MAX_CURVE_STEPS), label=label, linewidth=2)
    else:
        _draw_steps(axes, equities, chances, label)
    _frame_curve(axes, "share of the range, strongest combos first")
    if label:
        for text in axes.legend().get_texts():
            text.set_parse_math(False)
    return axes


def hits(result: Hits, ax: Axes | None = None) -> Axes:
    """Draw a bar for each class that a range has, from the result of ``board_hits``.

    Each table of shares has its own colour. Without ``ax``, a new figure is made.
    """
    if not isinstance(result, Hits):
        raise TypeError(f"expected the result of board_hits, not {type(result).__name__}")
    axes, tables = _axes(ax, _height_of_hits(result)), _classes_held(result)
    rows = _rows_of(tables.values())
    for (heading, shares), places in zip(tables.items(), rows, strict=True):
        bars = axes.barh(places, [*shares.values()], label=heading, alpha=0.85)
        axes.bar_label(bars, [*map(percent, shares.values())], padding=3, size=8.5)
    names = [name.capitalize() for shares in tables.values() for name in shares]
    axes.set_yticks([place for places in rows for place in places], names, size=9)
    axes.set_ylim(max(rows[-1][-1], 10) + 0.8, -0.8)
    axes.margins(x=0.14)
    axes.set_xticks([tick for tick in axes.get_xticks()[:-1] if tick <= 1])
    axes.xaxis.set_major_formatter(lambda share, _: f"{share * 100:g}%")
    axes.set_xlabel("share of the range")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper center", bbox_to_anchor=(0.4, -0.09), ncols=2, frameon=False)
    return axes


def textures(result: FlopEquities, ax: Axes | None = None, *, player: int = 0) -> Axes:
    """Draw a player's equity on each texture of flop, from the result of ``equity_by_flop``.

    The first player is 0, and a dashed line marks the mean. Without ``ax``, a new figure is made.
    """
    from handrank._equity.bulk import texture_groups

    mean = float(_equity_on_flops(result, player) @ result.chances)
    axes, groups = _axes(ax), texture_groups(result)
    rows = _rows_of(groups)
    for group, places in zip(groups, rows, strict=True):
        shares = [row["equity"][player] for row in group.values()]
        bars = axes.barh(places, shares, alpha=0.85)
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        axes.bar_label(bars, [*map(percent, shares)], padding=4, size=9, bbox=backing)
    names = [
        f"{name.capitalize()} ({percent(row['chance'])})"
        for group in groups
        for name, row in group.items()
    ]
    axes.set_yticks([place for places in rows for place in places], names)
    axes.invert_yaxis()
    axes.axvline(mean, **_MEAN_LINE)
    axes.set(xlim=(0, 1), xlabel="equity", title="By texture (with its chance)")
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def flop_curve(result: FlopEquities, ax: Axes | None = None, *, player: int = 0) -> Axes:
    """Draw a player's equity on every flop, from the best to the worst.

    The arguments are those of ``textures``. A flop is as wide as its chance of coming.
    """
    equities = _equity_on_flops(result, player)
    axes, mean = _axes(ax), float(equities @ result.chances)
    _draw_steps(axes, equities, result.chances, None)
    axes.axhline(mean, label=f"Mean: {mean:.1%}", **_MEAN_LINE)
    _frame_curve(axes, "share of flops, best first")
    axes.set_title("On every flop")
    axes.legend()
    return axes


def _equity_on_flops(result: FlopEquities, player: int) -> NDArray[Any]:
    from handrank._equity.bulk import FlopEquities

    if not isinstance(result, FlopEquities):
        raise TypeError(f"expected the result of equity_by_flop, not {type(result).__name__}")
    return result.equity[:, whole_number(player, "player", 0, 1)]


def _draw_steps(
    axes: Axes, equities: NDArray[Any], chances: NDArray[Any], label: str | None
) -> None:
    order = equities.argsort()[::-1]
    places, heights = [0, *chances[order].cumsum()], [*equities[order], equities.min()]
    axes.plot(places, heights, drawstyle="steps-post", label=label, linewidth=2)


def _frame_curve(axes: Axes, across: str) -> None:
    axes.set(xlim=(0, 1), ylim=(-0.01, 1.01), xlabel=across, ylabel="equity")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:.0%}")
    axes.grid(alpha=0.3)


def _classes_held(result: Hits) -> dict[str, dict[str, float]]:
    return {
        HIT_HEADINGS[table]: held
        for table, shares in hit_tables(result).items()
        if (held := {name: share for name, share in shares.items() if share})
    }


def _height_of_hits(result: Hits) -> float:
    return max(_HEIGHT, 2 + _BAR_HEIGHT * sum(map(len, _classes_held(result).values())))


def _rows_of(groups: Iterable[Sized]) -> list[list[float]]:
    """Place bars one under another, with a gap between groups."""
    rows: list[list[float]] = []
    for group in groups:
        start = rows[-1][-1] + 1.7 if rows else 0
        rows.append([start + row for row in range(len(group))])
    return rows


def _axes(given: Axes | None, height: float = _HEIGHT) -> Axes:
    if given is not None:
        return given
    try:
        from matplotlib import pyplot
    except ImportError:
        raise ImportError("handrank.plot needs matplotlib: install the extra 'plot'") from None
    return pyplot.figure(figsize=(_WIDTH, height), layout="constrained").subplots()


def _shares_held(hands: Range) -> dict[str, float]:
    fractions = class_fractions(store_of(hands).listed())
    return {str(name): fraction or nan for name, fraction in fractions.items()}


def _numbers_by_class(values: Mapping[str, float] | ArrayLike) -> dict[str, float]:
    """Read numbers by class as they are, and average numbers by combo, leaving out NaN."""
    import numpy as np

    values = refuse_masked(values, "values")
    try:
        numbers = np.array([*values.values()] if isinstance(values, Mapping) else values, float)
    except (TypeError, ValueError):
        raise ArgumentError("the grid takes a range, a by_combo result or numbers") from None
    if np.isinf(numbers).any():
        raise ArgumentError("the grid's numbers must be finite, or NaN for an empty cell")
    if isinstance(values, Mapping):
        if numbers.ndim != 1:
            raise ArgumentError("the grid takes one number for each class")
        return dict(zip(map(str, values), numbers.tolist(), strict=True))
    if numbers.shape != (len(ALL_COMBOS),):
        raise ArgumentError(f"numbers by combo must have the shape (1326,), not {numbers.shape}")
    by_combo = dict(zip(ALL_COMBOS, numbers.tolist(), strict=True))
    means = {}
    for name, combos in CLASS_COMBOS.items():
        known = [by_combo[combo] for combo in combos if not isnan(by_combo[combo])]
        means[str(name)] = sum(known) / len(known) if known else nan
    return means


def _heat_map(
    axes: Axes,
    names: list[list[str]],
    values: dict[str, float],
    colours: list[tuple[int, int, int]],
    meaning: str,
) -> None:
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.ticker import PercentFormatter

    known = [value for value in values.values() if not isnan(value)]
    are_shares = all(-1e-6 <= value <= 1 + 1e-6 for value in known)
    # Other numbers, such as profits, are pale at zero.
    top = 1 if are_shares else max(map(abs, known))
    scale = LinearSegmentedColormap.from_list(
        "", [(r / 255, g / 255, b / 255) for r, g, b in colours]
    )
    cells = [[values.get(name, nan) for name in row] for row in names]
    bottom = 0 if are_shares else -top
    mesh = axes.pcolormesh(
        cells, cmap=scale, vmin=bottom, vmax=top, edgecolors="#ddd", linewidth=0.4
    )
    spec = "z.0%" if are_shares else "z.2f" if top < 10 else "z.1f" if top < 100 else "z.0f"
    for y, row in enumerate(names):
        for x, name in enumerate(row):
            absent = isnan(cells[y][x])
            text = name if absent else f"{name}\n{cells[y][x]:{spec}}"
            colour = "#aaa" if absent else "black"
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", size=7.5, color=colour)
    axes.set(xticks=[], yticks=[], ylim=(len(names), 0), aspect="equal")
    # Given as text, the format fails on matplotlib 3.7.
    ticks = PercentFormatter(1, 0) if are_shares else None
    axes.figure.colorbar(mesh, ax=axes, format=ticks, label=meaning, shrink=0.8)
