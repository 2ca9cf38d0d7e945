import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossary.agents.excerpts import Excerpt, facing

TEXT = "It rained. Lin left. Su stayed.\n\nNight fell. Lin came back. "


def test_sentences_are_taken_out_and_put_back():
    excerpt = Excerpt.around(TEXT, [(11, 14), (21, 23), (45, 48)], "en")
    assert excerpt.text == "Lin left. Su stayed.\nLin came back. \n"
    assert excerpt.put_back(excerpt.text.replace("Lin", "Yuan")) == TEXT.replace("Lin", "Yuan")


@given(st.text("Ab. \n", max_size=60), st.lists(st.integers(0, 60), max_size=4))
def test_every_character_keeps_its_place(text, starts):
    targets = [(start, start + 2) for start in starts]
    for excerpt in Excerpt.of_all(text), Excerpt.around(text, targets, "en"):
        shown = excerpt.text
        assert excerpt.put_back(shown) == text
        assert all(text[excerpt.place(n)] == c for n, c in enumerate(shown) if c != "\n")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Rain.\n\nHe left.\n", ["林远走了。\n", "He left.\n"]),
        ("In the rain he left.\n", ["下雨了。\n林远走了。\n", "In the rain he left.\n"]),
    ],
)
def test_paragraphs_face_each_other_only_if_there_are_as_many(text, shown):
    assert [side.text for side in facing("下雨了。\n林远走了。\n", text, [(5, 7)])] == shown
