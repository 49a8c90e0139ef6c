"""The JSON of ``handrank replay``, and the text made from it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from ..table import Hand
from ..table._actions import CARD_TEXTS
from ..table._cash_outs import cash_outs, pot_rows, room_rake
from ..table._money import UNKNOWN, Money, plain_text
from ..table._odds import equities, holes_at
from ..table._results import names, unit
from .output import hand_text, print_table, printable
from .showdown import _json as showdown_json
from .showdown import _verdict as verdict
from .story import Chapter, Contest, chapters, contests

Document = dict[str, Any]

_STRUCTURES = {"N": "no-limit", "P": "pot-limit", "F": "fixed-limit"}
_WORDS = {
    "ante": "antes {amount}",
    "dead blind": "posts a dead blind of {amount}",
    "blind": "posts a blind of {amount}",
    "bring-in": "brings in for {amount}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {amount}",
    "bet": "bets {amount}",
    "raise": "raises to {amount}",
    "uncalled": "takes back {amount}, uncalled",
    "discard": "discards {cards}",
    "stand pat": "stands pat",
    "show": "shows {cards}",
    "muck": "mucks",
    "message": 'says "{message}"',
}


def _cards(ids: Iterable[int]) -> list[str]:
    return [CARD_TEXTS[card] for card in ids]


def _amount(amount: Money | None) -> str | None:
    return None if amount is None or amount == UNKNOWN else plain_text(amount)


def retold(hand: Hand) -> Document:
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
    who, start = names(hand), chapter.start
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
    game = hand._play.setup.variant.game
    described = {
        row.id: hand_text(row.hand, game)
        + (f"; {hand_text(row.low_hand, game)}" if game.low_ranking else "")
        for row in contest.result.players
        if row.hand
    }
    return {
        "pot": contest.pot,
        "amount": _amount(contest.amount),
        "run_out": contest.run_out,
        **showdown_json(contest.result, game),
        "hands": described,
        "verdict": verdict(contest.result, game),
    }


def print_for_people(story: Any) -> None:
    title = "Hand" if story["hand"] is None else f"Hand #{story['hand']}"
    when = " ".join(filter(None, (story["time"], story["time_zone"])))
    table = None if story["table"] is None else f"table {story['table']}"
    about = filter(None, (story["game"], f"in {story['unit']}", story["venue"], table, when))
    _say(f"{title}: {', '.join(about)}")
    run_twice = any(street["run_out"] > 1 for street in story["streets"])
    for street in story["streets"]:
        _print_street(street)
    side_pots = any(contest["pot"] for contest in story["showdowns"])
    for contest in story["showdowns"]:
        name = f"Side pot {contest['pot']}" if contest["pot"] else "Main pot"
        board = f", run-out {contest['run_out']}" if run_twice else ""
        print(f"\n{name if side_pots else 'Pot'} ({_money(contest['amount'])}){board}")
        for player, held in contest["hands"].items():
            _say(f"  {player}: {held}")
        _say(f"  {contest['verdict']}")
    print()
    _print_result(story)


def _say(line: str) -> None:
    print(printable(line))


def _money(text: str | None, sign: str = "") -> str:
    if text is None:
        return "?"
    places = len(text.partition(".")[2])
    return format(Decimal(text), f"{sign * (text != '0')},.{places and max(2, places)}f")


def _print_street(street: Document) -> None:
    heading = street["street"].capitalize()
    if heading != "Showdown":
        heading += f", run-out {street['run_out']}" if street["run_out"] > 1 else ""
        heading += f": {' '.join(street['board'])}" if street["board"] else ""
    print(f"\n{heading} (pot {_money(street['pot'])})")
    known = [row for row in street["players"] if set(row["cards"]) - {"??"}]
    width = max((len(printable(row["player"])) for row in known), default=0)
    for row in known if heading != "Showdown" else ():
        share = "" if row["equity"] is None else f"  {row['equity']:6.1%}"
        print(f"  | {printable(row['player']):{width}}  {' '.join(row['cards'])}{share}")
    for action in street["actions"]:
        words = _WORDS[action["action"]].format(
            amount=_money(action["amount"]),
            cards=" ".join(action["cards"]),
            message=action["message"],
        )
        _say(f"  {action['player']} {words}{' and is all-in' * action['all_in']}")


def _print_result(story: Document) -> None:
    amounts = {">Stack": "stack", ">Put in": "invested"}
    if story["complete"]:
        sold = any(row["cash_out"] for row in story["players"])
        amounts |= {">Won": "won", **({">Cashed out": "cash_out"} if sold else {}), ">Net": "net"}

    def cells(row: Document) -> list[str]:
        row = row | {"cash_out": row["cash_out"] or "0"}
        figures = [_money(row[name], "+" * (name == "net")) for name in amounts.values()]
        return [row["player"], row["position"], *figures]

    print_table(("Player", "Position", *amounts), map(cells, story["players"]))
    ending = f"rake {_money(story['rake'])}" if story["complete"] else "and the hand is not over"
    print(f"\nPot {_money(story['pot'])}, {ending}.")
