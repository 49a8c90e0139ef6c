"""The notation of Omaha ranges."""

from .recipes import checked_recipe, combine_recipes, recipe_of
from .slices import Ordering, check_order_is_stored, class_names, slice_store
from .spelling import spell_omaha
from .terms import MIN_CARDS, omaha_size, read_omaha

__all__ = [
    "MIN_CARDS",
    "Ordering",
    "check_order_is_stored",
    "checked_recipe",
    "class_names",
    "combine_recipes",
    "omaha_size",
    "read_omaha",
    "recipe_of",
    "slice_store",
    "spell_omaha",
]
