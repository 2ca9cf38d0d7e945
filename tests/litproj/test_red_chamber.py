"""A real novel, through the commands, scored by a program that shares no code with the product."""

import pytest

from tests.benchmarks.loop import proofread
from tests.corpora import corpus
from tests.servers.installation import Installation


@pytest.mark.parametrize("draft", ["drifted", "joly"])
def test_nearly_every_mention_is_fixed_and_little_else_is_touched(draft, tmp_path):
    corpus("data/red-chamber")
    scored, own, _ = proofread(Installation(tmp_path), draft)
    assert scored["fixed"] >= 0.995
    assert scored["collateral_per_1000"] <= 2
    assert scored["renderings_after"] <= 1.06
    assert own["flagged"] <= 150
    after = own["decided_terms"]["renderings_per_term_after"]
    assert after == pytest.approx(scored["renderings_after"], abs=0.05)
