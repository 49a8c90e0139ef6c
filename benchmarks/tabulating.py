"""Tables of hands, beside what a user would write with ``Hand.stats`` and ``Hand.events``."""

from itertools import islice

import pandas as pd

from contest import Contest, check, public_data
from handrank import formats

HANDS = 500


def data_frames() -> Contest:
    hands = list(islice(formats.read(public_data() / "hands/phh/pluribus.tar.gz"), HANDS))

    def ours() -> list[pd.DataFrame]:
        return [pd.DataFrame(table) for table in formats.columns(hands).values()]

    def by_hand() -> list[pd.DataFrame]:
        players = pd.DataFrame([vars(row) for hand in hands for row in hand.stats()])
        return [players, pd.DataFrame([event for hand in hands for event in hand.events()])]

    check(list(ours()[1].net) == list(map(float, by_hand()[0].net)), "a Python loop")
    return Contest("Pluribus hands to DataFrames", ours, {"a Python loop": by_hand}, items=HANDS)


CONTESTS = [data_frames]
