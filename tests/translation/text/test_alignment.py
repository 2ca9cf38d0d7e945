import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text import alignment
from translation.text.alignment import cut_draft

# Model-written.
CHAPTER = [
    ("第一章 下山\n", "Chapter 1. Down the Mountain\n"),
    (
        "林远背着旧剑下了山。没有人来送他。\n",
        "Lin Yuan went down the mountain with the old sword on his back. Nobody saw him off.\n",
    ),
    ("“你是谁？”苏婉儿问。\n", '"Who are you?" Su Wan\'er asked.\n'),
    (
        "山下的小镇一共有365户人家，家家户户都在门前种着桃树，到了春天，整条街都是香的。镇上的人从不上山，也不许孩子们靠近山脚。\n",
        "The town at the foot of the mountain had 365 households, and each had planted peach trees "
        "at its door, so that in spring the whole street was fragrant. The townsfolk never climbed "
        "the mountain, nor let their children near it.\n",
    ),
    ("***\n", "***\n"),
    ("“快跑！”林远喊道。\n", '"Run!" Lin Yuan shouted.\n'),
    ("夜里，钟响了三声。\n", "In the night the bell rang three times.\n"),
]
CHUNKS, PIECES = map(list, zip(*CHAPTER, strict=True))


def cut(chunks, pieces, language="en"):
    return cut_draft([(chunks, "".join(pieces))], language)[0]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {3: ""},
        {0: ""},
        {0: "CHAPTER I.\nDown the Mountain\n"},
        {0: "Volume 1: The Gate\nChapter 1\n"},
        {0: "Down the Mountain\n"},
        {6: PIECES[6] + "Translator's note: thank you all for reading, and see you next week.\n"},
        dict.fromkeys(range(3, 7), ""),
        dict.fromkeys(range(7), ""),
    ],
    ids=[
        "whole",
        "omission",
        "no heading",
        "title below",
        "volume",
        "title",
        "note",
        "cut",
        "none",
    ],
)
def test_cuts_a_single_short_chapter(changes):
    pieces = [changes.get(index, piece) for index, piece in enumerate(PIECES)]
    assert cut(CHUNKS, pieces) == pieces


@pytest.mark.parametrize(
    ("language", "pieces"),
    [
        ("en", ["Lin Yuan went down the mountain, ", "and nobody came to see him off.\n"]),
        ("de", ["Lin Yuan stieg den Berg hinab, ", "und niemand verabschiedete ihn.\n"]),
        ("ru", ["Линь Юань спустился с горы, ", "и никто не пришёл его проводить.\n"]),
    ],
)
def test_a_sentence_that_straddles_chunks_is_cut_at_a_clause(language, pieces):
    assert cut(["林远走下了山。", "没有人来送他。\n"], pieces, language) == pieces


def test_a_long_book_is_cut_in_batches(monkeypatch):
    monkeypatch.setattr(alignment, "_BATCH_CHARACTERS", 300)
    assert cut_draft([(CHUNKS, "".join(PIECES))] * 7, "en") == [PIECES] * 7


chunk_lists = st.lists(st.text("山林1。？“”\n *", max_size=30), min_size=1, max_size=6)


@given(st.lists(st.tuples(chunk_lists, st.text('Ab1 .,?"\n山', max_size=120)), max_size=3))
def test_the_pieces_are_the_draft(chapters):
    found = cut_draft(chapters, "en")
    assert [(len(pieces), "".join(pieces)) for pieces in found] == [
        (len(chunks), text) for chunks, text in chapters
    ]
