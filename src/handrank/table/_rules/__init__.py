"""The rules of play. They read a table's fields, and know nothing else of ``Hand``."""

from . import house_rules
from .action_text import as_ids, parse_action, with_cards, with_total, without_stamps
from .decimals import (
    CENT,
    UNKNOWN_STACK,
    Money,
    exact_arithmetic,
    is_float,
    money_text,
    plain_text,
    shortest_decimal,
)
from .deck import following_digest, following_seed, is_secret, secret_seed, shuffled
from .event import Event
from .events import told
from .house_rules import HOUSE_RULES, STANDARD_RULES
from .money import MAX_PLACES, MAX_STACK, as_money
from .play import HandPlay
from .positions import clockwise_after, position_names
from .setup import half_of, inferred_button
from .variants import FAMILIES, FIXED_LIMIT, VARIANTS, Variant
from .words import BETTING_VERBS, CARD_TEXTS, UNKNOWN, Action, Phase, Pot, Verb, cards_text

__all__ = [
    "BETTING_VERBS",
    "CARD_TEXTS",
    "CENT",
    "FAMILIES",
    "FIXED_LIMIT",
    "HOUSE_RULES",
    "MAX_PLACES",
    "MAX_STACK",
    "STANDARD_RULES",
    "UNKNOWN",
    "UNKNOWN_STACK",
    "VARIANTS",
    "Action",
    "Event",
    "HandPlay",
    "Money",
    "Phase",
    "Pot",
    "Variant",
    "Verb",
    "as_ids",
    "as_money",
    "cards_text",
    "clockwise_after",
    "exact_arithmetic",
    "following_digest",
    "following_seed",
    "half_of",
    "house_rules",
    "inferred_button",
    "is_float",
    "is_secret",
    "money_text",
    "parse_action",
    "plain_text",
    "position_names",
    "secret_seed",
    "shortest_decimal",
    "shuffled",
    "told",
    "with_cards",
    "with_total",
    "without_stamps",
]
