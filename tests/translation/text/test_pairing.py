import pytest

from translation.errors import InputError
from translation.text.chapters import split_book
from translation.text.pairing import pair_chapters, split_like

SERIAL = "楔子|第一卷\n第一章|第二章|第三章|第二卷\n第一章|番外一|番外二"


def chapters(headings):
    return split_book("".join(f"{heading}\nText.\n" for heading in headings.split("|"))).chapters


@pytest.mark.parametrize(
    ("source", "draft", "indices"),
    [
        ("", "", [0]),
        ("第一章", "", [0]),
        ("第一章|第二章|第三章", "Chapter 1|Chapter 2|Chapter 3", [0, 1, 2]),
        ("第一章|第二章|第三章", "Chapter 1|Chapter 3", [0, 2]),
        ("第一章|第二章|第二卷\n第一章", "Chapter 1|Chapter 2|Chapter 3", [0, 1, 2]),
        ("第一章 甲|第一章 乙|第三章", "Chapter 1|Chapter 2|Chapter 3", [0, 1, 2]),
        (SERIAL, "Prologue", [0]),
        (SERIAL, "Chapter 1|Chapter 2", [1, 2]),
        (SERIAL, "Volume 2\nChapter 1", [4]),
        (SERIAL, "Chapter 3|Side Story 2", [3, 6]),
    ],
)
def test_pairs_chapters(source, draft, indices):
    draft = chapters(draft)
    assert pair_chapters(chapters(source), draft) == dict(zip(indices, draft, strict=True))


@pytest.mark.parametrize(
    ("source", "draft", "message"),
    [
        ("第一章|第二章", "", "draft has no chapter headings"),
        ("", "Chapter 1|Chapter 2", "source has no chapter headings"),
        ("第一章|第二章", "Chapter 2|Chapter 3", "“Chapter 3” has no chapter in the source"),
        ("第一章|第二章", "Prologue|Chapter 1", "“Prologue” has no chapter in the source"),
        ("第一章|第二章|第三章", "Chapter 2|Chapter 1", "“Chapter 1” is repeated or out of order"),
        ("第一章|第二章|第三章", "Chapter 1|Chapter 3|Chapter 2", "out of order"),
        ("第一章|第二章|第三章", "Chapter 1: A|Chapter 1: B|Chapter 2", "repeated"),
        (SERIAL, "Chapter 1", "“Chapter 1” could translate either"),
    ],
)
def test_says_which_chapter_does_not_correspond(source, draft, message):
    with pytest.raises(InputError, match=message):
        pair_chapters(chapters(source), chapters(draft))


LINED = split_book("书名\n第一章 下山\n\n他走了。\n第二章 入门\n他来了。\n\n", by_line=True)


@pytest.mark.parametrize("end", ["", "\n", "\n\n", "\n\n \n\n"])
def test_cuts_a_lined_draft_where_the_source_is_cut(end):
    book = split_like(LINED, "Title\nDown\n\nHe left.\nIn\nHe came." + end)
    assert book.front_matter == "Title\n"
    assert [(c.title, c.text.rstrip(), c.heading_length, c.number) for c in book.chapters] == [
        ("Down", "Down\n\nHe left.", 5, 1),
        ("In", "In\nHe came.", 3, 2),
    ]
    assert book.chapters[1].text.count("\n") == 3


def test_a_lined_draft_of_another_length_is_refused_with_both_counts():
    with pytest.raises(InputError, match="2 lines and the source has 6"):
        split_like(LINED, "Title\nDown\n")
