import pytest

from translation.errors import InputError
from translation.text.lines import cut_lines


def test_each_piece_has_the_lines_of_its_chunk():
    chunks = ["一\n", "二\n\n三\n", "四\n"]
    assert cut_lines(chunks, "1\n2\u2028\n\n3\n\n") == ["1\n", "2\u2028\n\n3\n", "\n"]


def test_refuses_a_draft_with_other_lines():
    with pytest.raises(InputError, match="2 lines where the source has 1"):
        cut_lines(["一\n"], "1\n2\n")
