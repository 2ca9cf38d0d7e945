import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text.patterns import Pattern


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (Pattern("sect"), r"\1, \1s, 2*(3)"),
        (Pattern("sect", match_case=True), r"Sect, \1s, 2*(3)"),
        (Pattern("sect", whole_words=True), r"\1, sects, 2*(3)"),
        (Pattern("*("), r"Sect, sects, 2\13)"),
    ],
)
def test_both_sides_of_a_replacement_are_plain_text(pattern, expected):
    assert pattern.replace("Sect, sects, 2*(3)", r"\1") == expected


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("(read at *)", ["He left. \nNote: I was ill. ", "Vote!\nDawn came.\n"]),
        ("note:*", ["He left. (Read at a.example)\n", "\nDawn came.\n"]),
        ("*vote*", ["He left. (Read at a.example)\n", "\nDawn came.\n"]),
    ],
)
def test_a_wildcard_runs_to_the_end_of_its_paragraph_across_pieces(pattern, expected):
    pieces = ["He left. (Read at a.example)\nNote: I was ill. ", "Vote!\nDawn came.\n"]
    assert Pattern(pattern, wildcards=True).remove(pieces) == expected


@given(st.text("ab*", min_size=1), st.lists(st.text("ab \n")))
def test_removing_keeps_every_line_break(pattern, pieces):
    left = Pattern(pattern, wildcards=True).remove(pieces)
    assert [piece.count("\n") for piece in left] == [piece.count("\n") for piece in pieces]
