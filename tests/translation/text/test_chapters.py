import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import corpus
from translation.errors import InputError
from translation.formats.txt import decode
from translation.text import chapters
from translation.text.chapters import Book, ChapterText, require_source, split_book

PROSE = "林远下了山。"


def book(outline):
    """Lines are parted by "|". A "." is a paragraph of prose."""
    return "".join(f"{PROSE if line == '.' else line}\n" for line in outline.split("|"))


@pytest.mark.parametrize(
    ("outline", "titles"),
    [
        ("第1章下山|.|第2章入门|.|第5章夜试|.", "第1章下山|第2章入门|第5章夜试"),
        ("书名|第7章下山|.|第8章入门|.", "第7章下山|第8章入门"),
        ("第一章 甲|.|第二章写得真好|.|第二章 乙|.", "第一章 甲|第二章 乙"),
        ("第一章 甲|第1章 甲|.|第一章 甲|.|第二章 乙|.", "第一章 甲|第二章 乙"),
        ("第一章 甲|.|第一章 乙|.", "第一章 甲|第一章 乙"),
        ("第一章|.|第三章|.|第二章|.|第四章|.", "第一章|第三章|第二章|第四章"),
        ("第八章 甲|.|第一章：炼气|.|第二章：筑基|.|第九章 乙|.", "第八章 甲|第九章 乙"),
        ("第一章 甲|第二章 乙|.", "第一章 甲|第二章 乙"),
        ("第一章 甲|.|第二章 乙|.|第二卷|第一章丙|.", "第一章 甲|第二章 乙|第一章丙"),
        ("第一卷|第一章|.|第二卷|第一章|.", "第一章|第一章"),
        ("第一章 甲|.|第二卷：筑基篇|.|.|.|.|第二章 乙|.", "第一章 甲|第二章 乙"),
        ("卷一|.|卷二|.", "卷一|卷二"),
        ("第一章 甲|第一节|.|第二节|.|第二章 乙|.", "第一章 甲|第二章 乙"),
        ("第一节 甲|.|第二节 乙|.", "第一节 甲|第二节 乙"),
        ("1. Down|.|2. Up|.|3. Out|.", "1. Down|2. Up|3. Out"),
        ("Chapter 1|.|1. Rice|.|2. Salt|.", "Chapter 1"),
        (".|1. Rice|2. Salt|3. Tea|.", ""),
        ("Chapter 1|.|[Introduction: an old sword]|.|Chapter 2|.", "Chapter 1|Chapter 2"),
        ("Prologue|.|Chapter One|.|Epilogue|.", "Prologue|Chapter One|Epilogue"),
        ("第一章 甲|.|番外 乙|.|番外 丙|.", "第一章 甲|番外 乙|番外 丙"),
    ],
)
def test_finds_the_headings(outline, titles):
    assert "|".join(chapter.title for chapter in split_book(book(outline)).chapters) == titles


@pytest.mark.parametrize(
    ("front", "rest"),
    [
        ("目录|第一章 甲|第二章 乙", "第一章 甲|.|第二章 乙|."),
        ("目录|第一章 甲|第二章 乙|.", "第一章 甲|.|第二章 乙|."),
        ("第一卷|第一章|第二卷|第一章|第二章", "第一卷|第一章|.|第二卷|第一章|.|第二章|."),
        ("第一章 甲|第二章 乙", "楔子|.|第一章 甲|.|第二章 乙|."),
        ("Contents|Chapter 1 ..... 5|Chapter 2 ..... 9", "Chapter 1|.|Chapter 2|."),
    ],
)
def test_a_table_of_contents_is_front_matter(front, rest):
    assert split_book(book(f"{front}|{rest}")).front_matter == book(front)


def test_a_volume_joins_the_heading_of_its_first_chapter():
    first, second = split_book(book("第一章 甲|.|第一卷 完|第二卷 风起|第一章 乙|.")).chapters
    assert first.text.endswith("第一卷 完\n")
    assert second.text[: second.heading_length] == "第二卷 风起\n第一章 乙\n"
    assert (second.title, second.number) == ("第一章 乙", 1)


def test_text_without_headings_is_one_chapter():
    assert split_book("　　林远下了山。") == Book("", [ChapterText("", "林远下了山。\n", 0, None)])


def test_refuses_too_many_chapters(monkeypatch):
    monkeypatch.setattr(chapters, "MAX_CHAPTERS", 1)
    with pytest.raises(InputError, match="2 chapters"):
        split_book(book("第一章|.|第二章|."))


LINES = [
    "",
    " ",
    "\x0c",
    "楔子",
    "第一卷",
    "第1章",
    "第2章入门",
    "1.",
    "2.",
    "Chapter 2",
    "番外",
    PROSE,
]
LINES += ["山" * 20, "a line that stops in mid-", "  And goes on to its end."]
texts = st.lists(st.sampled_from(LINES) | st.text(max_size=30), min_size=1, max_size=30).map(
    lambda lines: "\n".join(lines) + "\n"
)


def joined(found):
    return found.front_matter + "".join(chapter.text for chapter in found.chapters)


@given(texts)
def test_only_whitespace_is_lost(text):
    assert "".join(joined(split_book(text)).split()) == "".join(text.split())


@given(texts)
def test_by_line_nothing_changes(text):
    assert joined(split_book(text, by_line=True)) == text


@pytest.mark.parametrize("name", ["serial.txt", "serial-big5.txt"])
def test_serials(name):
    found = split_book(decode(corpus(f"inputs/{name}").read_bytes()))
    assert [chapter.number for chapter in found.chapters] == [None, 1, 2, 3, 1, None]
    assert found.front_matter.count("\n") == 6


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("classics/journey-to-the-west.hans.txt", range(1, 101)),
        ("classics/journey-to-the-west.hant.txt", range(1, 101)),
        ("classics/red-chamber.hans.txt", range(1, 121)),
        ("classics/three-kingdoms.hans.txt", range(1, 121)),
        ("classics/three-kingdoms.hant.txt", range(1, 121)),
        ("classics/water-margin.hans.txt", [None, *range(1, 121)]),
        ("red-chamber/source.txt", range(1, 57)),
        ("red-chamber/joly.txt", range(1, 57)),
        ("red-chamber/drifted.txt", range(1, 57)),
    ],
)
def test_classics(name, numbers):
    found = split_book(decode(corpus(f"data/{name}").read_bytes()))
    assert [chapter.number for chapter in found.chapters] == list(numbers)


def test_chinese_may_hold_some_latin():
    assert require_source("林远打开了 iPhone，看见一条 WeChat 消息。") is None


@pytest.mark.parametrize(
    "text",
    ["", "123", "Lin Yuan (林远) went down the mountain.", "彼は古い剣を背負って山を下りた。"],
)
def test_refuses_a_source_that_is_not_chinese(text):
    with pytest.raises(InputError, match="not Chinese"):
        require_source(text)
