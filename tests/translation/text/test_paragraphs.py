import textwrap

import pytest

from translation.text.paragraphs import split_paragraphs

ENGLISH = [
    "Chapter 1: Down the Mountain",
    "Lin Yuan went down the mountain with an old sword on his back. Nobody had come to see him "
    "off. The road was long, and it had rained on the pass for three days without a pause.",
    '"Wait!"',
    "Su Wan'er came running after him, with a letter in one hand and her shoes in the other. She "
    "had read Chapter 3 of the manual, and she did not like what it said about the sword at all.",
]
CHINESE = [
    "第一章 下山",
    "林远背着旧剑下了山，没有人来送他。山路很长，雨已经下了三天，一刻也没有停过。他走得很慢，心里想着师父的话。",
    "“等等！”",
    "苏婉儿追了上来，一只手拿着信，一只手提着鞋。她读过那本剑谱，很不喜欢上面关于这把剑的说法，非要告诉他不可。",
]


@pytest.mark.parametrize(
    ("paragraphs", "width", "indent", "line_end", "paragraph_end"),
    [
        (ENGLISH, 60, "", "\n", "\n\n"),
        (ENGLISH, 50, "    ", "\n", "\n"),
        (ENGLISH, 60, "", "\n\n", "\n\n\n\n"),
        (ENGLISH, 999, "", "\n", "\n"),
        (CHINESE, 20, "　　", "\n", "\n"),
        (CHINESE, 20, "", "\n", "\n\n"),
        (CHINESE, 20, "　　", "\n\n", "\n\n"),
        (CHINESE, 999, "　　", "\n", "\n\n"),
    ],
)
def test_finds_the_paragraphs_however_they_are_laid_out(
    paragraphs, width, indent, line_end, paragraph_end
):
    text = paragraph_end.join(
        line_end.join(textwrap.wrap(paragraph, width, initial_indent=indent))
        for paragraph in paragraphs
    )
    assert split_paragraphs(text) == paragraphs


def test_verse_in_wrapped_text_keeps_its_lines():
    verse = ["　　月明清露冷，八极迥无尘。", "　　深树幽禽宿，源头水溜汾。"]
    lines = [*textwrap.wrap(CHINESE[1] * 2, 25), *verse]
    assert split_paragraphs("\n".join(lines)) == [CHINESE[1] * 2, *map(str.strip, verse)]


def test_a_line_may_break_after_a_hyphen():
    paragraph = "They all said that the one who came down the hill was Pao-yü himself. " * 3
    text = textwrap.fill(paragraph, 58)
    assert "Pao-\n" in text
    assert split_paragraphs(text) == [paragraph.strip()]


def test_sentences_of_equal_length_are_not_taken_for_wrapping():
    lines = ["林远背着旧剑下了山，没有人来送他。"] * 20
    assert split_paragraphs("\n".join(lines)) == lines
