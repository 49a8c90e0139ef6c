"""``handrank icm``: the prize money that each stack of a tournament is worth."""

import argparse
import re
from math import fsum

from handrank._errors import ArgumentError, quote

from ..options import Commands, add_command, amounts, prize_list
from ..render.output import decimals_for, print_json, print_table
from ..render.progress import progress_bar


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "icm", "value tournament stacks in prize money", run)
    parser.add_argument("stacks", nargs="+", type=_checked, help="each player's chips")
    parser.add_argument(
        "--prizes",
        required=True,
        # Otherwise, in "--prizes 50 30 20" the last two would quietly become stacks.
        nargs="+",
        type=prize_list,
        action="extend",
        metavar="A,B,...",
        help="the prize for each place, from the first; give these after the stacks",
    )
    parser.add_argument("--threads", type=int)


def run(arguments: argparse.Namespace) -> None:
    from handrank._equity.icm import icm  # This loads NumPy, which --help does without.

    stacks = _read_stacks(arguments.stacks)
    prizes = [prize for listed in arguments.prizes for prize in listed]
    with progress_bar("ICM") as report:
        money = icm(stacks, prizes, threads=arguments.threads, progress=report).tolist()
    if arguments.json:
        print_json({"stacks": stacks, "prizes": prizes, "prize_money": money})
        return
    chips, pool = fsum(stacks), fsum(prizes[: len(stacks)])
    chip_decimals = 0 if all(map(float.is_integer, stacks)) else decimals_for(max(stacks))
    money_decimals = decimals_for(max(money))
    print_table(
        (">Player", ">Stack", ">Of the chips", ">Prize money", ">Of the prizes"),
        (
            (
                number,
                f"{stack:,.{chip_decimals}f}",
                f"{stack / chips:.3%}",
                f"{value:,.{money_decimals}f}",
                f"{value / pool:.3%}" if pool else "-",
            )
            for number, (stack, value) in enumerate(zip(stacks, money, strict=True), start=1)
        ),
    )
    if any(prizes[len(stacks) :]):
        print(f"\nThe prizes below place {len(stacks):,} are left out: no player is left for them.")


def _checked(word: str) -> str:
    amounts(word)
    return word


def _read_stacks(words: list[str]) -> list[float]:
    """Where spaces separate the stacks, a comma may well mark thousands."""
    parts = " ".join(words).split()
    for part in parts if len(parts) > 1 else ():
        if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d*)?", part):
            raise ArgumentError(
                f"{quote(part)} could be one stack or several: "
                f"write {quote(part.replace(',', ''))} or {quote(part.replace(',', ' '))}"
            )
    return [stack for word in words for stack in amounts(word)]
