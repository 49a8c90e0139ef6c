"""The order of the cards, which follows from the seed alone."""

from hashlib import sha256, shake_256

from handrank._core.record import sorted_by_keys


def _seed_text(seed: int | str) -> str:
    return f"text {seed}" if isinstance(seed, str) else f"number {seed}"


def shuffled(seed: int | str, purpose: str = "deck") -> bytes:
    """The ids, sorted by 64-bit keys drawn from SHAKE-256."""
    stream = shake_256(f"handrank {purpose} {_seed_text(seed)}".encode())
    return sorted_by_keys(stream.digest(8 * 52))


def following_seed(seed: int | str) -> int:
    return int.from_bytes(sha256(f"handrank next {_seed_text(seed)}".encode()).digest()[:16])
