"""Tables of hands, checked against ``Hand.stats``."""

from itertools import islice

import pandas as pd

from contest import Contest, check, public_data
from handrank import formats

HANDS = 500


def data_frames() -> Contest:
    hands = list(islice(formats.read(public_data() / "hands/phh/pluribus.tar.gz"), HANDS))

    def ours() -> list[pd.DataFrame]:
        return [pd.DataFrame(table) for table in formats.columns(hands).values()]

    nets = [float(row.net) for hand in hands for row in hand.stats()]
    check(list(ours()[1].net) == nets, "Hand.stats")
    return Contest("Pluribus hands to DataFrames", ours, items=HANDS)


CONTESTS = [data_frames]
