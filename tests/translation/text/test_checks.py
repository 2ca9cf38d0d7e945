import pytest

from tests.corpora import corpus
from translation.text.checks import Fault, find_fault, length_share

SOURCE = "林远背着旧剑下了山，没有人来送他。\n山路很长，雨已经下了三天。\n"
FIRST = "Lin Yuan went down the mountain with the old sword, and nobody saw him off.\n"
FULL = FIRST + "The road was long, and it had rained for three days.\n"


@pytest.mark.parametrize(
    ("source", "text", "fault"),
    [
        (SOURCE, FULL, None),
        ("是的。", "Yes.", None),
        ("***\n", "", None),
        ("……\n", "\n", None),
        (SOURCE, FULL + "The hilt bore the character “𠮷”.", None),
        (SOURCE, FULL + "He joined the Azure Cloud Sect (青云宗).", None),
        (SOURCE, FULL + "It read “天道酬勤，厚德载物”, in gold.", None),
        (SOURCE, "", Fault.MISSING),
        (SOURCE, " …\n", Fault.MISSING),
        (SOURCE, SOURCE, Fault.CHINESE),
        (SOURCE, FULL + "“好。”\n", Fault.CHINESE),
        (SOURCE, FULL + "He stopped. 雨停了。He went on.", Fault.CHINESE),
        (SOURCE, FULL + "Then 林远背着旧剑下了山，没有人来送他", Fault.CHINESE),
        (SOURCE, "Lin Yuan left.\n", Fault.SHORT),
    ],
)
def test_finds_the_fault(source, text, fault):
    assert find_fault(source, text, "en") is fault


def test_by_line_every_line_needs_its_translation():
    assert find_fault(SOURCE, FIRST + "\n", "en") is None
    assert find_fault(SOURCE, FIRST + "\n", "en", by_line=True) is Fault.MISSING


def test_length_share():
    assert 0.9 < length_share(SOURCE, FULL, "en") < 1.4
    assert length_share(SOURCE, "", "en") == 0
    assert length_share("***", "***", "en") == 1


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_human_translations_almost_never_fail(language):
    source, target = (
        corpus(f"data/ntrex/text.{code}").read_text(encoding="utf-8").splitlines()
        for code in ("zh", language)
    )
    assert sum(bool(find_fault(*pair, language)) for pair in zip(source, target, strict=True)) <= 4
