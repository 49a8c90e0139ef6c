"""The compiled shortcuts for recorded hands give what the code that they stand for gives."""

from dataclasses import replace

import pytest

from handrank import formats
from handrank._stats import per_hand
from handrank._stats.fingerprint import identifying_text
from handrank.formats import FormatError, pokerstars
from handrank.formats.pokerstars._header import read_header
from handrank.formats.pokerstars._usual_header import usual_header
from handrank.table._interface import HandBuilder, parse_action, plain_text
from handrank.table._rules import VARIANTS
from support.histories import elaborate, random_hands, steal


def written(variant):
    for hand in random_hands(variant, 3):
        try:
            yield pokerstars.dumps(hand)
        except FormatError:  # It is not complete, or the room has no such game.
            continue


def outcome(text):
    try:
        return formats.json.dumps(pokerstars.loads(text))
    except FormatError as error:
        return str(error)


def test_a_transcript_is_played_alike_at_once_and_entry_by_entry(monkeypatch):
    texts = [text for variant in VARIANTS for text in written(variant)]
    texts.append(pokerstars.dumps(elaborate()))
    texts += [text.replace(": calls", ": bets", 1) for text in texts[::3]]
    taken, shortcut = [], HandBuilder.follow_plainly

    def watched(*given):
        taken.append(shortcut(*given))
        return taken[-1]

    monkeypatch.setattr(HandBuilder, "follow_plainly", watched)
    quick = list(map(outcome, texts))
    monkeypatch.setattr(HandBuilder, "follow_plainly", lambda *given: None)
    assert quick == list(map(outcome, texts))
    assert taken.count(True) > 50
    assert False in taken


def test_decisions_are_counted_alike_from_actions_and_from_events(monkeypatch):
    hands = [hand for variant in VARIANTS for hand in random_hands(variant, 3)] + [elaborate()]
    quick = [hand.stats() for hand in hands]
    monkeypatch.setattr(per_hand, "compiled_play_of", lambda hand: None)
    assert quick == [hand.stats() for hand in hands]


@pytest.mark.parametrize(
    ("spelt", "plain"),
    [("10", "10"), ("010", "10"), ("10.00", "10"), ("10.", "10"), ("10.50 # up", "10.5")],
)
def test_a_fingerprint_spells_an_amount_one_way(spelt, plain):
    hand = steal()
    deals = [action for action in hand.actions if action.startswith("d dh")]
    blank = dict.fromkeys(("finishing_stacks", "winnings", "rake", "total_pot"))
    hand = replace(hand, actions=[*deals, f"p3 cbr {spelt}", "p1 f"], chip=0.5, **blank)
    text = identifying_text(hand, ["a", "b", "c"], [], None, parse_action, plain_text)
    assert text.split("\n") == ["c", "cbr", plain, "a", "f", "0"]


@pytest.mark.parametrize(
    "game",
    [
        "Hold'em No Limit ($0.05/$0.10 USD)",
        "Omaha Hi/Lo Pot Limit (€1/€2)",
        "HORSE (Razz Limit, 10/20)",
        "Tournament #7, $1+$0.10 USD Hold'em No Limit - Level IV (25/50)",
    ],
)
def test_a_usual_first_line_is_read_alike_at_one_pass_and_in_full(game):
    usual = ["2023/05/06 9:05:01 ET", "2023/05/06 20:00:00 CET [2023/05/06 14:00:00 ET]"]
    odd = ["2023/03/12 2:30:00 ET", "2023/11/05 1:30:00 ET", "2023/02/30 1:00:00 ET"]
    odd += ["2023/11/05 6:30:00 UTC [2023/11/05 1:30:00 ET]", "2023/05/06 24:00:00 ET"]
    for time in usual + odd:
        quick = usual_header(line := f"PokerStars Hand #12:  {game} - {time}")
        assert quick or time in odd
        assert quick is None or repr(quick) == repr(read_header(line)[0])
