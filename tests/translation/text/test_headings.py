import pytest

from translation.text.headings import Kind, parse_heading

HEADINGS = {
    (Kind.CHAPTER, 3): [
        "第三章",
        "第3章入门",
        "　　第００３章：夜试（上）",
        "第 3 章 师兄，救我！",
        "第三章，下山",
        "第三回 议温明董卓叱丁原 馈金珠李肃说吕布",
        "正文 第三章 下山",
        "【第三章】下山",
        "第一卷 初入山门 第三章 下山",
        "Chapter 3",
        "CHAPTER III.",
        "Chapter Three: One Sword",
        "Chapter 3 The Old Sword",
        "## Chapter 3 – The Old Sword",
        "**Chapter 3: The Old Sword**",
        "Volume 2, Chapter 3",
        "The Third Chapter",
        "3. Kapitel: Das alte Schwert",
        "Drittes Kapitel",
        "Глава третья. Старый меч",
    ],
    (Kind.VOLUME, 2): ["第二卷 风起", "卷二", "Book Two", "Band 2: Der Wind", "Том 2"],
    (Kind.SECTION, 3): ["第三节 下山", "Episode 3"],
    (Kind.NUMERAL, 3): ["3. The Old Sword", "003 下山", "三、下山", "III"],
    (Kind.OPENING, None): ["楔子", "序章 风起", "Prologue", "Prolog: Der Berg", "Пролог"],
    (Kind.EXTRA, 1): [
        "番外一 苏婉儿的信",
        "Side Story 1: A Letter",
        "Extra One: A Letter",
        "Экстра 1",
    ],
    (Kind.EXTRA, None): ["番外苏婉儿的信", "Bonus Chapter: A Letter", "Extra: A Letter"],
    (Kind.CLOSING, None): ["尾声", "後記", "Epilogue", "Nachwort"],
}


@pytest.mark.parametrize(
    ("line", "label"), [(line, label) for label, lines in HEADINGS.items() for line in lines]
)
def test_reads_headings(line, label):
    heading = parse_heading(line)
    assert (heading.kind, heading.number) == label


@pytest.mark.parametrize(
    "line",
    [
        "第二回合他就输了，输得心服口服。",
        "第二回合开始！",
        "第三章的剑谱",
        "第四回中既将薛家母子在荣府内寄居等事略已表明，此回则暂不能写矣．",
        "第一节课是数学",
        "第一部分",
        "3:2，这是他记了一辈子的比分。",
        "序幕拉开了",
        "前言不搭后语。",
        "“第三章？”他问。",
        "Chapter 3 of the manual was missing.",
        "chapter will disclose it.",
        "Part of him wanted to stay.",
        "Extra guards stood at the gate.",
        "Bonus: +5 strength",
        "3.14 was close enough.",
        "I.Q. tests bored him, and he said so to anyone who would listen.",
        "***",
        "",
    ],
)
def test_prose_is_no_heading(line):
    assert parse_heading(line) is None
