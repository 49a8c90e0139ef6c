"""Damage to JSON and PHH is refused for its true cause, or leaves a hand that can be used."""

from dataclasses import replace
from decimal import Decimal

import pytest

from handrank.formats import FormatError, json, phh
from support.histories import simple, steal


def with_field(module, json_key, phh_key, value):
    text = module.dumps(simple())
    if module is json:
        return text.replace("{", f'{{"{json_key}": {value}, ', 1)
    return f"{text}{phh_key} = {value}\n"


@pytest.mark.parametrize("module", [json, phh])
class TestEitherFormat:
    def test_an_integer_of_thousands_of_digits_is_out_of_range(self, module):
        with pytest.raises(FormatError, match="a number is out of range"):
            module.loads(with_field(module, "_note", "_note", "9" * 5000))

    @pytest.mark.parametrize("version", ["-1", "1", "false", "2.5", '"two"', "[2]"])
    def test_only_a_later_version_asks_for_a_later_release(self, module, version):
        keys = "_handrankVersion", "_handrank_version"
        with pytest.raises(FormatError, match="version must be 2, not"):
            module.loads(with_field(module, *keys, version))
        with pytest.raises(FormatError, match="version 3 needs a later release"):
            module.loads(with_field(module, *keys, "3"))

    def test_a_missing_deal_brings_no_advice_to_call_anything(self, module):
        text = module.dumps(steal()).replace("AsKs", "As")
        with pytest.raises(FormatError, match=r"it is the dealer's turn$"):
            module.loads(text)

    @pytest.mark.parametrize("value", [-1, Decimal("1e-10"), 10**18])
    def test_extras_that_are_no_amounts_record_no_cash_out(self, module, value):
        extras = {"_siteRake": value, "_cashedOut": {"cy": value}}
        hand = module.loads(module.dumps(replace(simple(), extras=extras)))
        assert hand.cash_outs == (None, None, None)
        assert hand.events() == simple().events()


def test_phh_names_its_own_key_for_trimming_antes():
    text = phh.dumps(simple()).replace("ante_trimming_status = false", "ante_trimming_status = 3")
    with pytest.raises(FormatError, match="ante_trimming_status must be true or false") as error:
        phh.loads(text)
    assert error.value.line == 2


def test_a_cash_out_of_more_than_the_pot_needs_no_total_pot():
    # The pot is 5: the blinds of 1 and 2, and 2 of cy's raise. The room pays 1 more than that.
    result = {"finishing_stacks": (99, 98, 104), "winnings": (0, 0, 6), "rake": -1}
    hand = json.loads(json.dumps(replace(steal(), total_pot=None, **result))).finish()
    assert (hand.total_pot, hand.rake, hand.winnings) == (5, -1, (0, 0, 6))
