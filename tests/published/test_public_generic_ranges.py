import csv

from handrank import Range


def test_every_published_count(public_data):
    with (public_data / "ranges/generic_counts.csv").open() as file:
        counts = [(row["range"], int(row["hands"])) for row in csv.DictReader(file)]
    assert len(counts) == 1586
    found = [(text, len(Range(text, game="omaha", syntax="generic"))) for text, _ in counts]
    assert found == counts
