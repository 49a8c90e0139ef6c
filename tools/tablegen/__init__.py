"""Generates every lookup table of the core as C headers. ``setup.py`` runs it on each build."""

from pathlib import Path

from . import badugi, c_source, cards, direct, kev, omaha, rankings, sorted_index


def write_headers(folder: Path) -> None:
    """Write the small tables that any module may include, and the large ones that one owns."""
    folder.mkdir(parents=True, exist_ok=True)
    hashes = direct.find_hashes()
    product_hash = kev.find_product_hash()

    small = (
        cards.tables(hashes.rank_keys) + sorted_index.term_tables() + kev.constants(product_hash)
    )
    large = direct.displacement_tables(hashes) + kev.displacement_table(product_hash)
    by_name = rankings.all_rankings()
    small += omaha.index_tables() + badugi.tables()
    large += omaha.tables(by_name["HIGH"], by_name["EIGHT_OR_BETTER"], hashes)
    # The other rankings' hashed tables compress badly, so `tables.pyx` fills them at run time.
    large += direct.tables(by_name["HIGH"], hashes)
    for ranking in by_name.values():
        large += kev.tables(ranking, product_hash)
        large += sorted_index.tables(ranking)
    c_source.write_header(folder / "small_tables.h", small)
    c_source.write_header(folder / "large_tables.h", large)


def refresh_headers(folder: Path) -> None:
    """Write the headers unless they are newer than this generator."""
    last_written = folder / "large_tables.h"
    changed = max(source.stat().st_mtime for source in Path(__file__).parent.glob("*.py"))
    if not last_written.exists() or last_written.stat().st_mtime <= changed:
        write_headers(folder)
