"""The JSON of ``handrank replay``."""

from collections.abc import Iterable
from typing import Any

from handrank.table import Hand
from handrank.table._actions import CARD_TEXTS
from handrank.table._cash_outs import cash_outs, pot_rows, room_rake
from handrank.table._money import UNKNOWN_STACK, Money, exact_arithmetic, plain_text
from handrank.table._odds import equities, holes_at
from handrank.table._results import unit

from .output import hand_text
from .story import Chapter, Contest, chapters, contests
from .verdicts import showdown_json, verdict

Document = dict[str, Any]

_STRUCTURES = {"N": "no-limit", "P": "pot-limit", "F": "fixed-limit"}


def _cards(ids: Iterable[int]) -> list[str]:
    return [CARD_TEXTS[card] for card in ids]


def _amount(amount: Money | None) -> str | None:
    return None if amount is None or amount == UNKNOWN_STACK else plain_text(amount)


@exact_arithmetic
def story_json(hand: Hand) -> Document:
    complete = hand.is_complete()
    hand = hand.finish() if complete else hand
    variant, sold = hand._play.setup.variant, cash_outs(hand)
    players = [
        {
            "player": row.player,
            "position": row.position,
            "stack": _amount(row.stack),
            "cards": _cards(hand._play.holes[seat]),
            "invested": _amount(row.invested),
            "won": _amount(row.won if complete else None),
            "cash_out": _amount(sold.get(seat)),
            "net": _amount(row.net + sold.get(seat, 0) if complete else None),
        }
        for seat, row in pot_rows(hand).items()
    ]
    return {
        **{name: getattr(hand, name) for name in ("hand", "venue", "table", "time", "time_zone")},
        "variant": hand.variant,
        "game": f"{_STRUCTURES[variant.structure]} {variant.game.name}",
        "unit": unit(hand),
        "players": players,
        "streets": [_street(hand, chapter) for chapter in chapters(hand)],
        "showdowns": [_showdown(hand, contest) for contest in contests(hand)],
        "complete": complete,
        "pot": _amount(hand.state.pot),
        "rake": _amount(room_rake(hand) if complete else None),
    }


def _street(hand: Hand, chapter: Chapter) -> Document:
    who, start = hand._play.setup.labels, chapter.start
    holes = holes_at(start, hand._play)
    shares = None if chapter.name == "showdown" else equities(start, hand._play, start.live)
    return {
        "street": chapter.name,
        "run_out": chapter.run_out,
        "board": _cards(start.boards[-1]),
        "pot": _amount(start.pot),
        "players": [
            {"player": who[seat], "cards": _cards(holes[seat]), "equity": shares and shares[seat]}
            for seat in start.live
        ],
        "actions": [
            {
                "player": who[event.seat],
                "action": event.kind,
                "amount": _amount(event.amount),
                "cards": _cards(event.cards),
                "message": event.message,
                "all_in": event.all_in,
            }
            for event in chapter.events
        ],
    }


def _showdown(hand: Hand, contest: Contest) -> Document:
    game, result = hand._play.setup.variant.game, contest.result
    described = {
        row.id: hand_text(row.hand, game)
        + (f"; {hand_text(row.low_hand, game)}" if game.low_ranking else "")
        for row in result.players
        if row.hand
    }
    return {
        "pot": contest.pot,
        "amount": _amount(contest.amount),
        "run_out": contest.run_out,
        **showdown_json(result, game),
        "hands": described,
        "verdict": verdict(result, game) if result.complete else f"Not checked: {result.reason}.",
    }
