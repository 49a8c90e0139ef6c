"""The text of ``handrank replay``, made from its JSON."""

from decimal import Decimal

from .output import print_table, printable
from .story_json import Document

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


def print_story(story: Document) -> None:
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
