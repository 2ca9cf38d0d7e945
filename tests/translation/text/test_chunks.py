from hypothesis import given
from hypothesis import strategies as st

from translation.text.chunks import split_chunks

TEXT = "第一章 谁？我！\n一。二。三。\n\n四。\n五。\n"


def test_the_heading_stands_alone_and_the_rest_go_by_size():
    assert split_chunks(TEXT, 9, 2) == ["第一章 谁？我！\n", "一。二。", "三。\n\n四。\n", "五。\n"]


def test_by_line_a_chunk_holds_whole_lines():
    assert split_chunks(TEXT, 9, 2, by_line=True)[1:] == ["一。二。三。\n\n", "四。\n五。\n"]


def test_a_giant_run_gives_no_giant_chunk():
    assert max(map(len, split_chunks("山" * 100_000, 0))) <= 1000


@given(st.text("山。”\n "), st.integers(1, 6), st.booleans())
def test_chunks_join_up(text, size, by_line):
    chunks = split_chunks(text + "\n", 0, size, by_line=by_line)
    assert "".join(chunks) == text + "\n"
    assert all(chunk.endswith("\n") if by_line else chunk for chunk in chunks)
