from hypothesis import given
from hypothesis import strategies as st

from translation.evaluation.charts import PLOT_HEIGHT, Axis, Plot, bar


@given(st.lists(st.integers(-(10**6), 10**6).map(lambda n: n / 10**4), min_size=1))
def test_an_axis_takes_in_its_values_with_a_few_ticks(values):
    axis = Axis.over(values)
    assert 2 <= len(axis.ticks) <= 6
    assert all(0 <= axis.percent(value) <= 100 for value in values)


def test_the_parts_of_a_bar_lie_end_to_end():
    parts = bar("", "", [1, 0, 19], {"a": "A", "b": "B", "c": "C"}, 20).parts
    assert [(p.tone, p.x, p.width, p.middle) for p in parts] == [
        ("a", 0, 5, None),
        ("c", 5, 95, 52.5),
    ]


def test_a_higher_score_is_plotted_higher():
    [curve] = Plot.of(["1", "5"], {"model": [20, 24]}).curves
    assert [(dot.x, dot.y) for dot in curve.dots] == [(25, PLOT_HEIGHT), (75, 0)]


def test_values_that_differ_only_by_rounding_still_get_an_axis():
    values = [0.9, 0.9000000000000004, 0.8999999999999998]
    axis = Axis.over(values)
    assert len({label for _, label in axis.marks()}) == len(axis.ticks) > 1
    assert all(0 <= axis.percent(value) <= 100 for value in values)
