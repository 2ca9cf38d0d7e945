import random
from statistics import fmean, stdev

import pytest

from translation.evaluation.measures.bootstrap import mean_interval


def scores(count):
    return random.Random(1).choices(range(1, 6), k=count)


def test_a_large_sample_has_the_textbook_interval():
    values = scores(400)
    margin = 1.96 * stdev(values) / 20
    low, high = mean_interval([value] for value in values)
    assert (low, high) == pytest.approx((fmean(values) - margin, fmean(values) + margin), abs=0.02)


def test_annotators_who_echo_each_other_do_not_narrow_it():
    values = scores(50)
    assert mean_interval([v, v, v] for v in values) == mean_interval([v] for v in values)


def test_the_order_of_the_units_does_not_move_it():
    units = [[value] for value in scores(50)]
    assert mean_interval(units) == mean_interval(reversed(units))


def test_a_handful_of_units_has_none():
    assert mean_interval([[1, 2, 3]] * 9) is None
