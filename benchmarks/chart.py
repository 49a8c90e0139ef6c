"""Draws the comparison: for each job, the ratio to the fastest other library."""

from matplotlib.figure import Figure


def draw(bars: list[tuple[str, float]], path: str) -> None:
    figure = Figure(figsize=(13, 1.2 + 0.28 * len(bars)), layout="constrained")
    axes = figure.subplots()
    labels, ratios = zip(*bars, strict=True)
    colours = ["#2a6f97" if ratio >= 1 else "#d9772b" for ratio in ratios]
    drawn = axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, color=colours, height=0.6)
    axes.bar_label(drawn, [f"{r:,.0f}×" if r >= 20 else f"{r:.2g}×" for r in ratios], padding=4)
    axes.set_xscale("log")
    axes.set_xlim(1 if min(ratios) >= 1 else min(ratios) / 4, max(ratios) * 3)
    axes.xaxis.set_major_formatter("{x:,g}×")
    axes.tick_params(which="minor", labelbottom=False)
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.set_xlabel("times as fast as the fastest peer (log scale)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)
