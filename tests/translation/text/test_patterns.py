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
        ("(read at *)", "He left. \nAuthor's note: vote!\n"),
        ("author's note*", "He left. (Read at a.example)\n\n"),
        ("*a.example*", "\nAuthor's note: vote!\n"),
        ("作者的话*", "He left. (Read at a.example)\n\n"),
        ("*的*", "He left. (Read at a.example)\n\n"),
        ("他走", "He left. (Read at a.example)\nAuthor's note: vote!\n"),
    ],
)
def test_leaving_out(pattern, expected):
    source, text = (
        "他走了。\n作者的话：求票！\n",
        "He left. (Read at a.example)\nAuthor's note: vote!\n",
    )
    assert Pattern(pattern, wildcards=True).leave_out(source, text) == expected


@given(st.text("ab*", min_size=1), st.text("ab\n"), st.text("ab \n"))
def test_leaving_out_keeps_every_line_break(pattern, source, text):
    assert Pattern(pattern, wildcards=True).leave_out(source, text).count("\n") == text.count("\n")
