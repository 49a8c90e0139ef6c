"""Shows a range as text, as a ``repr`` and as a notebook's grid."""

from math import comb

from handrank._core import game_named
from handrank._core.ranges import ComboStore
from handrank._support import counted

from .combos import HandClass, cards_of, class_fractions
from .holdem import by_weight, spell_holdem
from .html import html_grid
from .omaha import checked_recipe, spell_omaha

_MAX_REPR_LENGTH = 200


def range_text(store: ComboStore, game: str, recipe: str) -> str:
    """Return text that reads back, in this game, as these hands."""
    if not game_named(game).board_cards:
        return ",".join(
            "".join(map(str, cards_of(combo))) + (f"@{100 * weight:.15g}%" if weight < 1 else "")
            for combo, weight in store.items()
        )
    if store.hand_size > 2:
        return checked_recipe(recipe, store, game) or spell_omaha(store) or ""
    return ",".join(
        term + suffix
        for combos, suffix in by_weight(store.listed())
        for term in spell_holdem(combos)
    )


def range_repr(store: ComboStore, game: str, recipe: str) -> str:
    """Return the call that makes the range if that is short, and otherwise a summary."""
    rules = game_named(game)
    text: str | None
    if rules.two_must_play:
        text = checked_recipe(recipe, store, game) or spell_omaha(store, brief=True)
    elif store.hand_size > 2 and len(store) > _MAX_REPR_LENGTH:
        text = None
    else:
        text = range_text(store, game, recipe)
    if text is None:
        return f"<Range of {len(store):,} combos>"
    if len(text) > _MAX_REPR_LENGTH:
        return f"<Range of {len(store):,} combos: {text[:_MAX_REPR_LENGTH].rpartition(',')[0]},...>"
    options = "" if game == "holdem" else f", game={game!r}"
    options += "" if rules.board_cards else ", syntax='generic'"
    return f"Range({text!r}{options})"


def range_grid(store: ComboStore, game: str) -> str | None:
    """Return the 13 by 13 grid in HTML, if the game has one."""
    rules = game_named(game)
    if store.hand_size > 2 or not rules.board_cards:
        return None
    fractions = class_fractions(store.listed())

    def cell(hand_class: HandClass) -> tuple[str, str]:
        filled = f"{fractions[hand_class]:.0%}"
        return f"linear-gradient(to top,#7cc47f {filled},#eee {filled})", ""

    share = store.total_weight() / comb(52 - rules.lowest_id, 2)
    return html_grid(f"{counted(len(store), 'combo')}, {share:.1%} of hands by weight", cell)
