"""The order of the cards, which follows from the seed alone."""

from hashlib import sha256, shake_256
from struct import Struct

_KEYS = Struct(">52Q")


def _seed_text(seed: int | str) -> str:
    return f"text {seed}" if isinstance(seed, str) else f"number {seed}"


def shuffled(seed: int | str, purpose: str = "deck") -> list[int]:
    """The ids, sorted by 64-bit keys drawn from SHAKE-256."""
    keys = _KEYS.unpack(
        shake_256(f"handrank {purpose} {_seed_text(seed)}".encode()).digest(_KEYS.size)
    )
    return sorted(range(52), key=keys.__getitem__)


def following_seed(seed: int | str) -> int:
    return int.from_bytes(sha256(f"handrank next {_seed_text(seed)}".encode()).digest()[:16])
