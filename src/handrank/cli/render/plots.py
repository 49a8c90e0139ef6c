"""The commands' pictures, as rows of panels. Needs matplotlib, the extra ``plot``."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, NamedTuple

from handrank import plot
from handrank._equity import ComboEquity
from handrank._errors import ArgumentError
from handrank._ranges import Conditioned, Hits, Range, store_of

from ..writing import check_output, whole_file
from .output import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from handrank._equity.bulk import FlopEquities

_FORMATS = (".png", ".svg", ".pdf", ".jpg", ".jpeg")
_MAX_TITLE_LENGTH = 48
_HEIGHT = 6.4


class Panel(NamedTuple):
    """One part of a picture, with the inches that it needs."""

    draw: Callable[[Axes], object]
    width: float
    height: float = _HEIGHT


def check_can_plot(path: str, inputs: Sequence[str]) -> None:
    """Fail before the work is done, not after."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise ArgumentError(f"the plot's file name must end in {', '.join(_FORMATS)}")
    check_output(path, inputs)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise ArgumentError("--plot needs matplotlib: install handrank's extra 'plot'") from None


def save(panels: Sequence[Panel], heading: str, path: str) -> None:
    """Draw the panels side by side, and write the picture."""
    from matplotlib.figure import Figure

    widths = [panel.width for panel in panels]
    size = sum(widths), max(panel.height for panel in panels)
    figure = Figure(figsize=size, layout="constrained")
    row = figure.subplots(1, len(panels), width_ratios=widths, squeeze=False)[0]
    for panel, axes in zip(panels, row, strict=True):
        panel.draw(axes)
    if heading:
        figure.suptitle(heading, fontweight="bold", parse_math=False)
    write_figure(figure, path)


def write_figure(figure: Figure, path: str) -> None:
    with whole_file(path) as draft, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(draft, format=Path(path).suffix[1:].lower(), dpi=130)


def title(words: Sequence[str], hands: object) -> str:
    """Name a player. Files go by their names, and the end of a long path says most."""
    if not words[0].startswith("@"):
        is_wide = isinstance(hands, Range) and store_of(hands).hand_size > 2
        if is_wide or isinstance(hands, Conditioned):
            hands = " ".join(words)  # Its own spelling may run to megabytes.
        return shorten(str(hands).replace(",", ", "), _MAX_TITLE_LENGTH, placeholder=" ...")
    names = printable(" ".join(words))
    return names if len(names) <= _MAX_TITLE_LENGTH else f"...{names[3 - _MAX_TITLE_LENGTH :]}"


def on_flops(text: str) -> str:
    return f"On flops: {shorten(printable(text), _MAX_TITLE_LENGTH, placeholder=' ...')}"


def grid_panel(name: str, values: Range | ComboEquity, game: str) -> Panel:
    def draw(axes: Axes) -> None:
        plot.grid(values, axes, game=game).set_title(name, parse_math=False)

    return Panel(draw, 7.2)


def curves_panel(sides: Sequence[tuple[str, ComboEquity]]) -> Panel:
    def draw(axes: Axes) -> None:
        for name, result in sides:
            plot.equity_curve(result, axes, label=f"{result.equity:.1%}  {name}")
        axes.set_title("Equity curve")
        legend = axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.1), frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)

    return Panel(draw, 6.2)


def hits_panel(name: str, hits: Hits) -> Panel:
    def draw(axes: Axes) -> None:
        plot.hits(hits, axes).set_title(name, parse_math=False)

    return Panel(draw, 6.2, plot._height_of_hits(hits))


def flop_panels(found: FlopEquities) -> list[Panel]:
    """Draw the first player's equity by texture, and over all flops from best to worst."""
    return [
        Panel(lambda axes: plot.textures(found, axes), 6.5),
        Panel(lambda axes: plot.flop_curve(found, axes), 6.5),
    ]
