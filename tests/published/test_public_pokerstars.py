"""Real PokerStars files, against a ledger summed from their text."""

import json
from decimal import Decimal

import pytest

from handrank import formats

# The ledger's hands that are refused: the file of each, and the cause.
REFUSED = {
    "fpdb/cash/Draw/Triple Draw 2-7 Lowball-FL-USD-1.00-2.00-201206.duplicate.holecards.txt": (
        "too few unknown cards"
    ),
    "fpdb/cash/Flop/NLHE-Split-6max-USD-1.00-2.00-201803.txt": "Split Hold'em",
    "fpdb/cash/Flop/PLO-2max-USD-2.50-5.00-202310.bad.flop.txt": "Qh has already been dealt",
    "fpdb/tour/Stud/Triple-Stud-USD-2.00-0.20-MTT-201301.txt": "'of' is not a card",
    "hhsmithy/CashGame/StreetTests/River.txt": "5d has already been dealt",
}


@pytest.mark.exhaustive
def test_the_ledger(public_data):
    folder, stacks, causes = public_data / "hands/pokerstars", {}, {}
    for path in folder.rglob("*.txt"):
        file, errors = path.relative_to(folder).as_posix(), []
        hands = list(formats.read(path, on_error=errors.append))
        assert hands or errors, path
        causes[file] = [error.cause for error in errors]
        for hand in hands:
            found = stacks.setdefault((file, hand.hand or 0), [])
            found.append(dict(zip(hand.players, hand.finishing_stacks, strict=True)))

    lines = (public_data / "hands/pokerstars_ledger.jsonl").read_text("utf-8").splitlines()
    matched, refused = 0, []
    for entry in map(json.loads, lines):
        if found := stacks.get((entry["file"], int(entry["hand"]))):
            assert {name: Decimal(stack) for name, stack in entry["finish"].items()} in found, entry
            matched += 1
        else:
            refused.append(entry["file"])
    assert (matched, sorted(refused)) == (888, sorted(REFUSED))
    for file, expected in REFUSED.items():
        (cause,) = causes[file]
        assert expected in cause
