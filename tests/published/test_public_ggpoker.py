"""Real GGPoker files, against a ledger summed from their text."""

import json
from decimal import Decimal

from handrank import formats

# Neither is in the ledger. In the second, the text's own bets come to 14.30.
REFUSED = {
    "fpdb/PLO-6max-USD-0.01-0.02-202104.STP.txt": [
        "the house added money to the pot, which a hand cannot record"
    ],
    "italytoast/MultiplePosts.txt": ["the total pot is 13.3, but 14.30 was bet"],
}


def test_the_ledger(public_data):
    folder, nets, causes = public_data / "hands/ggpoker", {}, {}
    for path in folder.rglob("*.txt"):
        file, errors = path.relative_to(folder).as_posix(), []
        for hand in formats.read(path, on_error=errors.append):
            assert hand.venue == "GGPoker"
            stacks = zip(hand.players, hand.starting_stacks, hand.finishing_stacks, strict=True)
            nets[file, hand.hand] = {
                name: end - start for name, start, end in stacks if end != start
            }
        if errors:
            causes[file] = [error.cause for error in errors]

    lines = (public_data / "hands/ggpoker_ledger.jsonl").read_text("utf-8").splitlines()
    assert causes == REFUSED
    assert len(lines) == 98
    for entry in map(json.loads, lines):
        expected = {name: Decimal(net) for name, net in entry["nets"].items()}
        assert nets[entry["file"], entry["hand"]] == expected, entry
