from math import isnan

import numpy as np
import pytest

import handrank as hr
from handrank import Range
from support.brute_force import brute_force


@pytest.mark.parametrize("board", ["", "Ks7h2h", "Ks7h2h9c"])
def test_each_combo_has_its_own_equity(board):
    hands, against = Range("KK+,AKs:0.5,76s"), Range("QQ+:0.3,AK,98s")
    result = hr.combo_equity(hands, against, board)
    for combo, share in zip(Range("random"), result.combos, strict=True):
        if combo in hands.without(board):
            assert (
                share
                == result[combo]
                == pytest.approx(hr.equity([combo, against], board).equity[0])
            )
        else:
            assert isnan(share)
    for name in ("AA", "KK", "AKs", "76s"):
        assert result.classes[name] == pytest.approx(hr.equity([name, against], board).equity[0])
    assert (len(result.classes), isnan(result.classes["72o"])) == (169, True)
    assert result.equity == pytest.approx(hr.equity([hands, against], board).equity[0])
    assert np.nansum(result.combos * result.chances) == pytest.approx(result.equity)
    assert result._repr_html_().count("<td") == 169


def test_combos_against_brute_force():
    against, board = Range("QQ:0.5,AhKh,87s"), "Qh9h6d2c"
    result = hr.combo_equity("random", against, board, "3s")
    assert np.count_nonzero(result.chances) == 47 * 46 // 2
    for hand in ("AhAd", "Th8h", "QsJs"):
        assert result[hand] == pytest.approx(brute_force([hand, against], board, "3s")["equity"][0])


def test_equity_by_next_card_and_outs():
    players = ["AhKh", "QsQd"]
    result = hr.next_card_equity(players, "2h7h9c")
    assert len(result) == 45
    assert "Ah" not in result
    assert result["Qh"].equity[0] == pytest.approx(brute_force(players, "2h7h9cQh")["equity"][0])
    assert np.mean([after.equity[0] for after in result.values()]) == pytest.approx(
        result.now.equity[0]
    )
    # Nine hearts, three aces and three kings.
    assert set(result.outs[0]) == set(hr.parse_cards("3h4h5h6h8h9hThJhQh AsAdAc KsKdKc"))
    assert result.outs[1] == result.tying_outs[0] == ()


def test_outs_to_tie_and_against_a_range():
    # The nine plays as a kicker until the board pairs or brings a higher card.
    behind = hr.next_card_equity(["As3d", "Ad9c"], "AhKsQh2c")
    assert {card.rank for card in behind.tying_outs[0]} == {14, 13, 12, 11, 10, 2}
    assert behind.outs[0] == hr.parse_cards("3s3h3c")
    assert hr.next_card_equity(["5s5d", "QQ+"], "9c7h2d").outs[0] == hr.parse_cards("5h5c")
    assert "Qs" not in hr.next_card_equity(["5s5d", "QQ"], "Qc7hQd")
    with pytest.raises(hr.CardCountError, match="flop or a turn"):
        hr.next_card_equity(["AA", "KK"], "")


@pytest.mark.parametrize(
    ("hand", "board", "made", "draws"),
    [
        ("9h8h", "7h6h5h", "straight flush", ""),
        ("7s7d", "7h7c5h", "four of a kind", ""),
        ("2s2d", "7h7c7d", "full house", ""),
        ("Ah2h", "Kh9h5h", "flush", ""),
        ("9h8h", "7h6h5c", "straight", "flush draw"),
        ("7s7d", "Kh7c2h", "set", ""),
        ("As7d", "7h7c2c", "trips", ""),
        ("Ks7d", "Kh7c2c", "two pair", ""),
        ("AsAd", "Kh7c7h", "overpair", ""),
        ("KsQs", "Kh7s7d", "top pair", "backdoor flush draw"),
        ("9s9d", "Kh7c2c", "pocket pair below top pair", ""),
        ("8s7d", "Kh7c2c", "middle pair", ""),
        ("5s5d", "Kh7c2c", "weak pair", ""),
        ("3s3d", "KhKcQhQc", "no made hand", ""),
        ("AsQd", "7h7c7d7s", "ace high", "overcards"),
        ("AhKh", "QhJh2c", "ace high", "combo draw,flush draw,nut flush draw,gutshot,overcards"),
        ("Kh2s", "Ah9h5h", "no made hand", "flush draw,nut flush draw"),
        ("9s8d", "7h6cKc", "no made hand", "open-ended straight draw"),
        ("9s7d", "Jh8c5c", "no made hand", "open-ended straight draw"),
        ("As2d", "3h4cKc", "ace high", "gutshot"),
        ("2s2d", "9h8c7c6h", "weak pair", ""),
        ("Ah3h", "KhQh9c8d2s", "ace high", ""),
        ("2s2d", "AhKcQcJhTd", "board plays", ""),
    ],
)
def test_what_a_hand_hits(hand, board, made, draws):
    hits = hr.board_hits(hand, board)
    assert [name for name, share in hits.made.items() if share] == [made]
    assert ",".join(name for name, share in hits.draws.items() if share) == draws


def test_what_a_range_hits():
    hits = hr.board_hits("AA,KK,AK:0.5", "Ks7h2d", dead="Ac")
    # Three combos of aces, three of kings, and nine of ace-king at half weight.
    assert [hits.made[name] * 10.5 for name in ("overpair", "set", "top pair")] == pytest.approx(
        [3, 3, 4.5]
    )
    assert hits["set"] == Range("KK").without("Ks")
    assert sum(hr.board_hits("random", "Ks7h7d").made.values()) == pytest.approx(1)
    with pytest.raises(hr.DealError, match="blocked"):
        hr.board_hits("KK", "KsKhKd")
    with pytest.raises(hr.ArgumentError, match="'best pair' is not a known name"):
        hits["best pair"]


def test_hits_answer_in_and_iteration():
    hits = hr.board_hits("77,AA,9h8h", "Kh7h6c")
    assert ("set" in hits, "flush draw" in hits, "top pair" in hits) == (True, True, False)
    assert list(hits)[:3] == ["set", "overpair", "no made hand"]
    assert list(hits) == [name for name, share in (hits.made | hits.draws).items() if share]
    assert "sets" in hits
    with pytest.raises(hr.ArgumentError, match="'monster' is not a known name"):
        assert "monster" in hits


def test_combo_equity_answers_in_and_iteration():
    result = hr.combo_equity("AKs", "QQ", "Ks7h2d")
    assert [cards in result for cards in ("AhKh", "AKs", "AsKs", "AA")] == [1, 1, 0, 0]
    assert list(result) == list(hr.Range("AcKc,AdKd,AhKh"))
    assert all(0 < result[combo] < 1 for combo in result)


def test_next_cards_answer_in_and_iteration():
    turn = hr.next_card_equity(["AhKh", "QsQd"], "2h7h9c")
    assert ("Qh" in turn, "2h" in turn, turn.get("Ah")) == (True, False, None)
    assert set(turn) == set(hr.Deck()) - set(hr.parse_cards("AhKhQsQd2h7h9c"))
