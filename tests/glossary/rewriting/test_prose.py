import pytest

from tests.glossary.rewriting import prose


@pytest.mark.parametrize("renaming", prose.RENAMINGS, ids="-".join)
def test_most_endings_are_right_and_none_is_silently_wrong(renaming):
    outcomes = list(prose.outcomes(*renaming))
    assert [result for outcome, result in outcomes if outcome == "wrong"] == []
    assert sum(outcome == "right" for outcome, _ in outcomes) > len(outcomes) / 2
