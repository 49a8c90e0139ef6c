"""Draws the comparison: for each job, the ratio to the fastest other library."""

from matplotlib.figure import Figure


def draw(bars: list[tuple[str, float]], path: str) -> None:
    figure = Figure(figsize=(9, 1.2 + 0.36 * len(bars)), layout="constrained")
    axes = figure.subplots()
    labels, ratios = zip(*bars, strict=True)
    drawn = axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, color="#2a6f97", height=0.6)
    axes.bar_label(drawn, [f"{r:,.0f}×" if r >= 20 else f"{r:.1f}×" for r in ratios], padding=4)
    axes.set_xscale("log")
    axes.set_xlim(min(1, *ratios), max(ratios) * 1.8)
    axes.xaxis.set_major_formatter("{x:,.0f}×")
    axes.tick_params(which="minor", labelbottom=False)
    axes.invert_yaxis()
    axes.set_xlabel("times as fast as the fastest peer (log scale)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)
