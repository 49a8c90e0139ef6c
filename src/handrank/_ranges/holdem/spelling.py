"""Writes a hold'em range briefly, in forms that every tool reads the same way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..combos import ACE, ALL_COMBOS, CLASS_COMBOS, HandClass, Weights, combo_text

_Run = tuple[HandClass, HandClass]  # its top and its bottom
_MIN_ON_A_DIAGONAL = 3


def by_weight(weights: Weights) -> Iterator[tuple[set[int], str]]:
    """The combos of each weight, heaviest first, and the suffix that gives it."""
    combos_of = defaultdict(set)
    for combo, weight in weights.items():
        combos_of[weight].add(combo)
    for weight in sorted(combos_of, reverse=True):
        yield combos_of[weight], "" if weight == 1 else f":{weight!r}"


def spell_holdem(combos: set[int]) -> list[str]:
    if len(combos) == len(ALL_COMBOS):
        return ["random"]
    whole = {name for name, members in CLASS_COMBOS.items() if combos.issuperset(members)}
    pairs = _runs((HandClass(rank, rank, "") for rank in range(ACE, -1, -1)), whole)
    unpaired = _with_diagonals([run for high in range(ACE, 0, -1) for run in _row(high, whole)])
    unpaired.sort(key=lambda run: (run[0].suits == "o", -run[0].high, -run[0].low))
    loose = [
        combo_text(combo)
        for name, members in CLASS_COMBOS.items()
        if name not in whole
        for combo in members
        if combo in combos
    ]
    return [*map(_spell, pairs + unpaired), *loose]


def _runs(line: Iterable[HandClass], present: set[HandClass]) -> list[_Run]:
    runs: list[_Run] = []
    running = False
    for name in line:
        if name in present:
            runs.append((runs.pop()[0] if running else name, name))
        running = name in present
    return runs


def _row(high: int, whole: set[HandClass]) -> list[_Run]:
    """The runs of kickers under one high card. A run held both ways drops its s and o."""
    suited, offsuit = (
        {
            (top.low, bottom.low)
            for top, bottom in _runs((HandClass(high, low, s) for low in range(high)[::-1]), whole)
        }
        for s in "so"
    )
    kinds = {"": suited & offsuit, "s": suited - offsuit, "o": offsuit - suited}
    return [
        (HandClass(high, top, suits), HandClass(high, bottom, suits))
        for suits, spans in kinds.items()
        for top, bottom in spans
    ]


def _with_diagonals(runs: list[_Run]) -> list[_Run]:
    """Join lone classes with the same gap, as in T9s-65s."""
    lone = {top for top, bottom in runs if top == bottom}
    for gap, suits in {(name.high - name.low, name.suits) for name in lone}:
        diagonal = [HandClass(high, high - gap, suits) for high in range(ACE, gap - 1, -1)]
        for top, bottom in _runs(diagonal, lone):
            covered = [name for name in diagonal if bottom <= name <= top]
            if len(covered) >= _MIN_ON_A_DIAGONAL:
                runs = [run for run in runs if run[0] not in covered] + [(top, bottom)]
    return runs


def _spell(run: _Run) -> str:
    top, bottom = run
    if top == bottom:
        return str(top)
    highest = top.low == ACE or (top.high == bottom.high and top.low == top.high - 1)
    return f"{bottom}+" if highest else f"{top}-{bottom}"
