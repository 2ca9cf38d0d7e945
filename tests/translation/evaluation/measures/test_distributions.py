"""Against Table 11 of Higashiyama's report on the WAT/WMT 2024 patent translation task."""

import re
from statistics import fmean

import pytest

from tests.corpora import corpus
from translation.evaluation.measures.distributions import Distribution

ROUNDING = 0.00501


@pytest.fixture(scope="module")
def table():
    """For each system: A's and B's printed means and counts, their mean, and their differences."""
    text = corpus("papers/wat24-patent-evaluation.txt").read_text("utf-8")
    rows = re.findall(r"\tA\t(.+)\n(\S+\t\S+)\t\d+\t[BВ]\t(.+)\n\t+Both\t(\S+) ± \S+\t+(.+)", text)
    return {
        " ".join(name.split()): (
            {who: _annotator(*cells.split()) for who, cells in (("A", a), ("B", b))},
            float(both),
            [int(count) for count in differences.split()],
        )
        for a, name, b, both, differences in rows
    }


def _annotator(mean, *counts):
    return float(mean), Distribution(tuple(map(int, counts)))


def test_the_means_follow_from_the_distributions_except_in_one_row(table):
    rows = {(name, who): row for name, (both, _, _) in table.items() for who, row in both.items()}
    assert len(rows) == 16
    assert {given.ratings for _, given in rows.values()} == {200}
    astray = {
        row: (printed, given.mean)
        for row, (printed, given) in rows.items()
        if abs(printed - given.mean) > ROUNDING
    }
    assert astray == {("ko-ja GenAI", "A"): (4.84, 4.805)}


def test_the_mean_of_both_annotators_follows_in_every_row(table):
    for annotators, printed, _ in table.values():
        mean = fmean(given.mean for _, given in annotators.values())
        assert mean == pytest.approx(printed, abs=ROUNDING)


def test_three_rows_of_differences_do_not_add_up_to_the_sample(table):
    totals = {name: sum(differences) for name, (_, _, differences) in table.items()}
    astray = {name: total for name, total in totals.items() if total != 200}
    assert astray == {"ja-zh sakura": 202, "en-ja sakura": 196, "ja-en sakura": 230}


def test_the_shares_count_a_score_and_all_above_it():
    given = Distribution.of([1, 2, 3, 3, 4, 4, 4, 5, 5, 5])
    assert (given.mean, given.lqr3, given.lqr4, given.lqr5) == (3.6, 80, 60, 30)
