import pytest

from tests.books import make_edition, novel_text, run
from tests.documents import read
from translation import importing
from translation.chunking import set_chunk_size
from translation.errors import InputError
from translation.exporting import export_text
from translation.prose import list_chapters

pytestmark = pytest.mark.django_db

ONE = "第一章 下山\n林远下山了。天很冷。\n"
TWO = "第二章 入门\n他走进了大门。里面没有人。\n"
THREE = "第三章 夜试\n夜里下起了大雨。\n"
DRAFT = "Chapter 1: Down\nLin Yuan went down the mountain. It was very cold.\n"


def titles(edition):
    return [chapter.title for chapter in edition.novel.chapters.filter(number__gt=0)]


@pytest.mark.parametrize("text", [ONE + TWO + THREE, THREE, TWO + THREE])
def test_only_new_chapters_are_added(text):
    edition = make_edition(ONE + TWO)
    result = importing.add_source(edition.novel, text)
    assert titles(edition) == ["第一章 下山", "第二章 入门", "第三章 夜试"]
    assert str(result) == "Source: added 1 chapter."


def test_a_changed_chapter_is_reported_and_kept():
    edition = make_edition(ONE + TWO)
    result = importing.add_source(edition.novel, ONE + TWO.replace("大门", "山门"))
    assert "differs from the stored text in chapter 2" in str(result)
    assert "大门" in novel_text(edition, "source")


def test_a_chapter_cannot_be_slipped_into_the_middle():
    edition = make_edition(ONE + THREE)
    with pytest.raises(InputError, match="only at the end"):
        importing.add_source(edition.novel, ONE + TWO + THREE)
    assert len(titles(edition)) == 2


def test_every_edition_gets_chunks_that_add_up_to_the_source():
    english = make_edition(ONE, size=1)
    russian = importing.add_edition(english.novel, "ru")
    importing.add_source(english.novel, TWO)
    for edition, count in (english, 6), (russian, 4):
        chunks = edition.chunks.order_by("chapter__number", "position")
        assert "".join(chunk.source for chunk in chunks) == ONE + TWO
        assert len(chunks) == count


def test_a_new_chunk_size_spares_translated_chapters():
    edition = make_edition(ONE + TWO, a=DRAFT)
    run(edition)
    set_chunk_size(edition, 1)
    assert [edition.chunks.filter(chapter__number=n).count() for n in (1, 2)] == [2, 3]


def test_a_draft_never_changes():
    edition = make_edition(ONE, a=DRAFT)
    result = importing.add_draft(edition, "a", DRAFT.replace("cold", "warm"))
    assert "differs from the stored text in chapter 1" in str(result)
    assert "cold" in novel_text(edition, "a")


def test_a_draft_with_a_chapter_too_many_is_refused_whole():
    edition = make_edition(ONE)
    with pytest.raises(InputError, match="Chapter 2"):
        importing.add_draft(edition, "a", DRAFT + "Chapter 2: In\nHe walked in through the gate.\n")
    assert not edition.drafts.exists()


def test_a_source_must_be_chinese():
    with pytest.raises(InputError, match="Chinese"):
        make_edition(DRAFT)


@pytest.mark.parametrize(
    ("numbers", "phrase"),
    [
        ([4], "chapter 4"),
        ([3, 1, 2, 7, 0, 2], "the front matter and chapters 1–3, 7"),
        (range(1, 60, 2), "chapters 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, … (30 in all)"),
    ],
)
def test_chapters_are_named_briefly(numbers, phrase):
    assert list_chapters(numbers) == phrase


def test_titles_without_numbers_pair_in_order():
    edition = make_edition(read("a.md", "# 下山\n林远下山了。\n# 入门\n他走进了大门。\n"))
    importing.add_draft(edition, "a", "Chapter 1\nHe left.\nChapter 2\nHe went in.\n")
    assert export_text(edition, "a").incomplete == []


def test_a_drafts_back_matter_joins_its_last_chapter():
    edition = make_edition(ONE + TWO)
    draft = read("a.md", "# Chapter 1\nHe left.\n# Chapter 2\nHe went in.\n# Thanks\nTo all.\n")
    importing.add_draft(edition, "a", draft)
    assert novel_text(edition, "a").endswith("He went in.\n\nThanks\n\nTo all.\n")


@pytest.mark.parametrize(
    "copy",
    [
        (ONE + TWO).replace("第一章", "第1章").replace("第二章", "第2章").replace("。\n", "！\n"),
        "第一章 下山\n林遠下山了。天很冷。\n第二章 入門\n他走進了大門。裡面沒有人。\n",
    ],
    ids=["another site", "traditional"],
)
def test_a_copy_with_other_titles_and_small_changes_is_not_added_again(copy):
    edition = make_edition(ONE + TWO)
    assert "in chapters 1–2" in str(importing.add_source(edition.novel, copy + THREE))
    assert len(titles(edition)) == 3


@pytest.mark.parametrize(
    ("stored", "sent", "added"),
    [
        ("第一章\n甲走了。\n第二章\n乙来了。\n", "第二卷\n第一章\n风起云涌。\n第二章\n大雨。\n", 2),
        ("第一章\n甲走了。\n第二章\n乙来了。\n第一章\n大雨。\n", "第二章\n风起云涌。\n", 1),
        (ONE + "番外\n甲走了。\n", "番外\n风起云涌。\n", 1),
        ("林远下山了。\n", "夜里风起云涌。\n", 1),
        ("林远下山了。\n", "林远上山了。\n", 0),
        ("第一章\n甲走了。\n第二章\n稍后更新。\n", "第二章\n风起云涌。\n", 0),
    ],
)
def test_a_title_that_comes_round_again_does_not_hide_a_new_chapter(stored, sent, added):
    assert len(importing.add_source(make_edition(stored).novel, sent).added) == added


@pytest.mark.parametrize("longer", [True, False], ids=["a longer copy", "the next chapter"])
def test_a_line_aligned_novel_goes_on_in_step(longer):
    source, draft = f"书名\n\n{ONE}", f"Title\n\n{DRAFT}"
    edition = make_edition(source, aligned=True, a=draft)
    more = TWO, "Chapter 2: In\nHe walked in through the gate. Nobody was there.\n"
    sent = (f"{source}\n{more[0]}", f"{draft}\n{more[1]}") if longer else more
    for _ in range(2):
        imported = importing.add_source(edition.novel, sent[0])
        assert not importing.add_draft(edition, "a", sent[1], beside=imported).differing
    run(edition)
    assert novel_text(edition) == (sent[1] if longer else draft + more[1])
