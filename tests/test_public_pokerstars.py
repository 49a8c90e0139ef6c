"""Real PokerStars files, against a ledger summed from their text."""

import json
from decimal import Decimal

import pytest

from handrank import formats


@pytest.mark.exhaustive
def test_the_ledger(public_data):
    folder, stacks = public_data / "hands/pokerstars", {}
    for path in folder.rglob("*.txt"):
        errors = []
        hands = list(formats.read(path, on_error=errors.append))
        assert hands or errors, path
        for hand in hands:
            found = stacks.setdefault((path.relative_to(folder).as_posix(), hand.hand or 0), [])
            found.append(dict(zip(hand.players, hand.finishing_stacks, strict=True)))

    lines = (public_data / "hands/pokerstars_ledger.jsonl").read_text("utf-8").splitlines()
    matched = 0
    for entry in map(json.loads, lines):
        if found := stacks.get((entry["file"], int(entry["hand"]))):
            assert {name: Decimal(stack) for name, stack in entry["finish"].items()} in found, entry
            matched += 1
    assert matched >= 0.99 * len(lines)
