import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossary.mining.script import pinyin, simplified


@pytest.mark.parametrize(
    ("text", "expected"),
    [("蘇婉兒", "苏婉儿"), ("青雲宗 Sect", "青云宗 Sect"), ("乾坤袋", "乾坤袋"), ("𠮷", "𠮷")],
)
def test_simplified(text, expected):
    assert simplified(text) == expected


@given(st.text() | st.text("後髮麼裡雲劍，a\n\0"))
def test_simplifying_keeps_every_offset_and_ignores_context(text):
    assert len(simplified(text)) == len(text)
    assert simplified(text) == "".join(map(simplified, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("林远", "Lin Yuan"),
        ("蘇婉兒", "Su Wan'er"),
        ("欧阳雪", "Ouyang Xue"),
        ("单雄信", "Shan Xiongxin"),
        ("吕布", "Lü Bu"),
        ("青云宗", "Qingyun Zong"),
        ("莫长老", "Mo Zhanglao"),
        ("X战警", "X Zhan Jing"),
        ("", ""),
    ],
)
def test_pinyin(text, expected):
    assert pinyin(text) == expected
