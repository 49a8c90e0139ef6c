"""Puts the output of ``compare.py`` into the manual's tables, and draws their chart."""

import argparse
import re
from pathlib import Path

from chart import draw

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
# The chart shows other libraries, and not NumPy or another question of our own.
LIBRARIES = {
    *("eval7", "holdem-hand-evaluator", "native OMPEval", "open-spiel", "phevaluator", "pkcore-py"),
    *("pkrbot", "poker-equity", "pokerfast", "pokerkit", "pokers", "treys", "xiapl"),
}
_SECTION = re.compile(r"^## (?P<name>.+)\n(?:(?!## |\|).*\n)*(?P<table>(?:\|.*\n)+)", re.MULTILINE)
_ROW = re.compile(r"^\| (.+) \| .+ \| (.*×.*) \|$", re.MULTILINE)
_RATIO = re.compile(r"([\d,.]+)× ([^,]+)")
_MEMORY = re.compile(r"Import and first call add \S+ MB")


def updated(page: str, figures: str) -> str:
    """Return the page with each section's first table replaced by that of the figures."""
    for measured in _SECTION.finditer(figures):
        sections = {section["name"]: section for section in _SECTION.finditer(page)}
        if measured["name"] not in sections:
            raise SystemExit(f"the page has no table under the heading {measured['name']!r}")
        start, end = sections[measured["name"]].span("table")
        page = page[:start] + measured["table"] + page[end:]
    memory = _MEMORY.search(figures)
    return _MEMORY.sub(memory[0], page) if memory else page


def bars_of(page: str) -> list[tuple[str, float]]:
    """Return, for each row that has another library, its label and its ratio to the fastest."""
    bars = []
    for title, cell in _ROW.findall(page):
        ratios = {rival: float(ratio.replace(",", "")) for ratio, rival in _RATIO.findall(cell)}
        if peers := sorted(ratios.keys() & LIBRARIES):
            fastest = min(peers, key=ratios.__getitem__)
            bars.append((f"{title.replace('`', '')} ({fastest})", ratios[fastest]))
    return bars


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="a file that holds what compare.py printed")
    page = updated(PAGE.read_text("utf-8"), parser.parse_args().figures.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
    draw(bars_of(page), str(PAGE.with_suffix(".png")))


if __name__ == "__main__":
    main()
