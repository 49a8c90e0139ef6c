"""What a caller is told who leaves out ``game=``."""

import pytest

import handrank as hr


@pytest.mark.parametrize(
    "player", ["AsAhKsKh", "AA**", "AAxx,KKxx", "JT98ds", hr.Range("AAKK", game="omaha")]
)
def test_omaha_hands_in_holdem(player):
    with pytest.raises(hr.HandrankError, match='If this is Omaha, pass game="omaha"'):
        hr.equity([player, "random"])


@pytest.mark.parametrize("player", ["AsAhKs", "AKs-QQ", "T9s+", "AKQ"])
def test_other_mistakes_get_no_such_hint(player):
    with pytest.raises(hr.HandrankError) as caught:
        hr.equity([player, "random"])
    assert "Omaha" not in str(caught.value)


def test_the_command_names_its_own_option(command):
    status, _, errors = command("equity", "AsAhKsKh", "QdJdTc9c")
    assert (status, "add --game omaha" in errors) == (2, True)


@pytest.mark.parametrize("board", ["", "Ks7h6d9c"])
@pytest.mark.parametrize("game", ["short-deck", "short-deck-trips"])
def test_a_short_deck_range_in_holdem_warns(game, board):
    aces = hr.Range("AA", game=game)
    with pytest.warns(hr.HandrankWarning, match='game="short-deck"'):
        found = hr.equity([aces, "QQ"], board)
    assert found == hr.equity([hr.Range.from_weights(aces.to_weights()), "QQ"], board)
    assert hr.equity([aces, "QQ"], board, game=game).deals < found.deals
