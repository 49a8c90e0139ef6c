"""A long table, which is laid out by hand, looks as rich would have made it."""

import pytest

from handrank.cli.render import output


@pytest.mark.parametrize("width", [10_000, 25, 24, 15])
def test_a_long_table_is_as_rich_lays_it_out(capsys, monkeypatch, width):
    names = ["al", "玩家玩家", "é\x1b[0m", "", "[b]a b[/b]"]
    rows = [(names[n % 5], 3**n % 10**5 - 50, "x" * (n % 4)) for n in range(30)]
    monkeypatch.setattr(output, "_UNLIMITED_WIDTH", width)
    output.print_table(["Player", ">Net", "Note"], rows)
    quick = capsys.readouterr().out
    monkeypatch.setattr(output, "_MAX_RICH_ROWS", len(rows))
    output.print_table(["Player", ">Net", "Note"], rows)
    assert quick == capsys.readouterr().out
