"""``handrank icm``, and ``handrank equity`` in prize money."""

import json

import pytest

ALL_IN = "equity AsAh KsKh --board 2c3d7h8s9c"


@pytest.mark.parametrize(
    "words", ["3000 1000 0 --prizes 50,30,20", "3000,1000,0 --prizes 50 30 20"]
)
def test_stacks_are_valued(command, words):
    status, out, errors = command("icm", *words.split(), "--json")
    expected = {"stacks": [3000, 1000, 0], "prizes": [50, 30, 20], "prize_money": [45, 35, 20]}
    assert (status, json.loads(out), errors) == (0, expected, "")
    rows = [line.split() for line in command("icm", *words.split())[1].splitlines()]
    assert ["1", "3,000", "75.000%", "45.00", "45.000%"] in rows


def test_spare_prizes_are_mentioned(command):
    assert "below place 2 are left out" in command("icm", "3", "1", "--prizes", "50,30,20")[1]


def test_an_all_in_is_valued(command):
    words = f"{ALL_IN} --invested 10,10 --behind 10,0 --others 10 --prizes 50,30,20".split()
    found = json.loads(command(*words, "--json")[1])["all_in"]
    assert found["prize_money"] == pytest.approx([45, 20, 35])
    assert (found["behind"], found["others"], found["prizes"]) == ([10, 0], [10], [50, 30, 20])
    rows = [line.split() for line in command(*words)[1].splitlines()]
    assert ["AsAh", "30.00", "45.00"] in rows
    assert ["Other", "1", "10.00", "35.00"] in rows


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("icm 0 0 --prizes 5", "every stack is 0"),
        ("icm 5 -1 --prizes 5", "'-1' is not an amount"),
        ("icm 1,500 2,500 --prizes 5", "write '1500' or '1 500'"),
        ("icm 5 5 --prizes 2500,1,500", 'write 1500 or "1 500"'),
        (f"{ALL_IN} --prizes 5 --behind 0,0", "--prizes needs --invested"),
        (f"{ALL_IN} --invested 5,5 --prizes 5", "--prizes needs --behind"),
        (f"{ALL_IN} --invested 5,5 --behind 0,0", "--behind needs --prizes"),
        (f"{ALL_IN} --invested 5,5 --behind 0 --prizes 5", "--behind has 1 amount for 2 players"),
    ],
)
def test_errors_name_the_cause(command, words, said):
    status, out, errors = command(*words.split())
    assert (status, out) == (2, "")
    assert said in errors
