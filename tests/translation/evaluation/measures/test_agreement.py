import csv
from collections import Counter, defaultdict

import pytest

from tests.corpora import corpus
from translation.evaluation.measures.agreement import agreement, ordinal_alpha, weighted_kappa


def test_the_published_figures_for_three_human_raters():
    units = defaultdict(dict)
    with (corpus("data/ratings") / "ratings.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            units[row["item"], row["system"]][row["rater"]] = int(row["score"])
    found = agreement(units.values())
    pair = found.pairs[0]
    assert (found.shared, round(found.alpha, 4)) == (1960, 0.7773)
    assert (pair.first, pair.second, round(pair.kappa, 4)) == ("A", "B", 0.6815)
    assert pair.differences == (1160, 510, 205, 71, 14)
    assert sum(found.differences) == 3 * 1960


def test_alpha_allows_for_missing_scores():
    """The example in Krippendorff's "Computing Krippendorff's Alpha-Reliability"."""
    observers = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    units = [{n: int(row[i]) for n, row in observers.items() if row[i] != "."} for i in range(12)]
    assert round(agreement(units).alpha, 3) == 0.815


@pytest.mark.parametrize(
    ("pairs", "kappa"),
    [
        ([(1, 1), (3, 3), (5, 5)], 1),
        ([(1, 5), (5, 1)], -1),
        ([(1, 1), (1, 5), (5, 1), (5, 5)], 0),
        ([(4, 4), (4, 4)], None),
    ],
)
def test_kappa_at_its_extremes(pairs, kappa):
    assert weighted_kappa(Counter(pairs)) == kappa


def test_alpha_cares_for_order_and_not_for_spacing():
    near = [{"a": a, "b": b} for a, b in [(1, 2), (2, 2), (3, 3), (3, 2)]]
    far = [{name: {3: 5}.get(s, s) for name, s in unit.items()} for unit in near]
    assert ordinal_alpha(near) == ordinal_alpha(far)


@pytest.mark.parametrize(
    ("units", "statement"),
    [
        ([], "Too few texts"),
        ([{"a": n % 5 + 1} for n in range(50)], "Too few texts"),
        ([{"a": n % 5 + 1, "b": 3} for n in range(9)], "9, where it takes 10"),
        ([{"a": 4, "b": 4}] * 20, "Every score is the same"),
    ],
)
def test_too_little_data_gives_a_statement_and_no_number(units, statement):
    found = agreement(units)
    assert (found.alpha, found.kappa) == (None, None)
    assert statement in str(found)
