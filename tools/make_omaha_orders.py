"""Makes the orders of Omaha starting hands that slices such as ``15%`` are cut from.

The method is the one that ProPokerTools published. A hand puts in a chip, as does one random
hand. The rest of the table puts in a chip with a good hand and folds otherwise. A hand is good if
it wins back more than its chip on average. All hands start as good, and the run is repeated ten
times with ever more deals. The last averages give the order.

It needs a C compiler as ``cc``, and about six minutes. Name some orders to make only those.
"""

import argparse
import ctypes
import subprocess
import tempfile
import zlib
from math import ceil, comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank import evaluate_many
from handrank._ranges.store import ComboStore, class_number

ORDERS_FOLDER = Path(__file__).parents[1] / "src/handrank/_ranges/omaha/orders"
SEED = 1
ROUNDS = 10
GROWTH = 1.5
LAST_ROUND_GROWTH = 8
PLACES = 10_000
NO_HAND = 0xFFFF


class Order(NamedTuple):
    hand_size: int
    hi_lo: bool
    players: int
    pool: int  # Every hand that this many cards make is played against one deal.
    deals: int  # in the last round
    step: int  # Places are stored to so many hundredths of a percent.


ORDERS = {
    "4-high-10": Order(4, False, 10, 11, 6_000_000, 1),
    "4-high-6": Order(4, False, 6, 15, 2_000_000, 1),
    "4-hi-lo-10": Order(4, True, 10, 11, 6_000_000, 1),
    "4-hi-lo-6": Order(4, True, 6, 15, 2_000_000, 1),
    "5-high-6": Order(5, False, 6, 17, 2_000_000, 1),
    "5-hi-lo-6": Order(5, True, 6, 17, 2_000_000, 1),
    "6-high-6": Order(6, False, 6, 17, 3_000_000, 10),
}


def five_rank_tables() -> list[NDArray[np.uint16]]:
    """Rank every row of five ranks: in mixed suits, in one suit, and as an eight-or-better low."""
    ranks = np.sort(np.indices((13,) * 5, np.uint8).reshape(5, -1).T)
    plain, flush, low = np.full((3, len(ranks)), NO_HAND, np.uint16)
    possible, unpaired = ranks[:, 0] != ranks[:, 4], np.diff(ranks).all(axis=1)
    plain[possible] = evaluate_many(4 * ranks[possible] + np.array([0, 1, 2, 3, 0], np.uint8))
    flush[unpaired] = evaluate_many(4 * ranks[unpaired])
    ace_low = (1 << (ranks.astype(int) + 1) % 13).sum(axis=1)
    qualifies = unpaired & (ace_low < 1 << 8)
    low[qualifies] = ace_low[qualifies]
    return [plain, flush, low]


def compile_trials(folder: Path) -> ctypes.CDLL:
    source, built = Path(__file__).with_name("omaha_trials.c"), folder / "omaha_trials.so"
    options = ["-O3", "-march=native", "-shared", "-fPIC"]
    subprocess.run(["cc", *options, source, "-o", built], check=True)
    trials = ctypes.CDLL(str(built))
    trials.play.argtypes = [ctypes.c_uint64, *[ctypes.c_int] * 4, *[ctypes.c_void_p] * 5]
    return trials


def make_order(order: Order, trials: ctypes.CDLL) -> tuple[NDArray[np.uint16], str]:
    """Return each class's place, and a note of the noise that is left."""
    size = order.hand_size
    every_hand = ComboStore.from_bits(b"\xff" * 8 * ceil(comb(52, size) / 64), size)
    class_of = np.fromiter(map(class_number, every_hand), np.uint32)
    combos = np.bincount(class_of)
    plain, flush, low = five_rank_tables()
    tables = plain.ctypes.data, flush.ctypes.data, low.ctypes.data if order.hi_lo else None
    seeds = iter(np.random.SeedSequence([SEED, *order[:3]]).generate_state(ROUNDS + 1, np.uint64))

    def averages(good: NDArray[np.bool_], deals: int) -> NDArray[np.float64]:
        bits = np.packbits(good[class_of], bitorder="little")
        won = np.zeros(len(class_of), np.float32)
        table = size, order.players - 1, order.pool
        trials.play(int(next(seeds)), deals, *table, *tables, bits.ctypes.data, won.ctypes.data)
        times_dealt = deals * comb(order.pool, size) / len(class_of)
        return np.bincount(class_of, won) / (combos * times_dealt)

    good = np.ones(len(combos), bool)
    for rounds_left in range(ROUNDS - 2, -1, -1):
        good = averages(good, int(order.deals / LAST_ROUND_GROWTH / GROWTH**rounds_left)) > 1
    halves = [averages(good, order.deals // 2) for _ in range(2)]
    first, second = (places_of(half, combos) < 0.15 * PLACES for half in halves)
    overlap = combos[first & second].sum() / combos[first].sum()
    chips = (halves[0] + halves[1]) / 2
    before, after = (combos[each].sum() / len(class_of) for each in (good, chips > 1))
    note = f"halves share {overlap:.1%} of the top 15%; good hands {before:.1%}, then {after:.1%}"
    return places_of(chips, combos), note


def places_of(chips: NDArray[np.float64], combos: NDArray[np.intp]) -> NDArray[np.uint16]:
    """Where the middle of each class falls among all hands, in hundredths of a percent."""
    best_first = np.argsort(-chips, kind="stable")
    middles = np.cumsum(combos[best_first]) - combos[best_first] / 2
    places = np.empty(len(chips), np.uint16)
    places[best_first] = middles * PLACES // combos.sum()
    return places


def packed(places: NDArray[np.uint16], step: int) -> bytes:
    """The step, then the places in steps, as the changes that ``add_up_places`` reads."""
    changes = np.diff((places // step).astype(int), prepend=0)
    folded = np.where(changes < 0, ~(2 * changes), 2 * changes)
    apart = folded.astype("<u2").view(np.uint8).reshape(-1, 2).T
    packer = zlib.compressobj(9, memLevel=9, strategy=zlib.Z_FILTERED)
    return bytes([step]) + packer.compress(apart.tobytes()) + packer.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(ORDERS), help=", ".join(ORDERS))
    names = parser.parse_args().names
    with tempfile.TemporaryDirectory() as folder:
        trials = compile_trials(Path(folder))
        for name in names:
            places, note = make_order(ORDERS[name], trials)
            (ORDERS_FOLDER / f"{name}.bin").write_bytes(packed(places, ORDERS[name].step))
            print(f"{name}: {note}", flush=True)


if __name__ == "__main__":
    main()
