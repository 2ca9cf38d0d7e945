import pytest

from glossary.mining.languages import fold, language_of
from glossary.mining.resemblance import resemblance


def compare(source, phrase, code):
    words = tuple(map(fold, phrase.replace("-", " ").split()))
    return resemblance(source, words, language_of(code))


@pytest.mark.parametrize(
    ("source", "phrase", "code"),
    [
        ("许志强", "Xu Zhiqiang", "en"),
        ("许志强", "Hsü Chih-ch'iang", "en"),
        ("吕长安", "Lyu Chang'an", "en"),
        ("许志强", "Xu Zhiqiangs", "de"),
        ("许志强", "Сюй Чжицян", "ru"),
        ("林远", "Линь Юанем", "ru"),
    ],
)
def test_romanisations_are_spelt(source, phrase, code):
    assert compare(source, phrase, code).spelt


@pytest.mark.parametrize(
    ("source", "phrase", "code"),
    [
        ("青云宗", "Qingyun Sect", "en"),
        ("青云宗", "Green Cloud School", "en"),
        ("霜月剑", "Frostmoon Blade", "en"),
        ("林远", "Yuan Lin", "en"),
        ("青云宗", "Azurwolkensekte", "de"),
        ("青云宗", "Sekte der Blauen Wolke", "de"),
        ("青云宗", "сектой Лазурного Облака", "ru"),
    ],
)
def test_translations_are_complete(source, phrase, code):
    likeness = compare(source, phrase, code)
    assert likeness.complete
    assert not likeness.spelt


@pytest.mark.parametrize(
    ("source", "phrase", "code"),
    [
        ("林枫", "Lin Fang", "en"),
        ("林远", "Lin", "en"),
        ("青云宗", "Azure Cloud", "en"),
        ("青云宗", "Azure Cloud Peak", "en"),
        ("林远", "Лин Юань", "ru"),
    ],
)
def test_near_misses_are_not_complete(source, phrase, code):
    assert not compare(source, phrase, code).complete


@pytest.mark.parametrize(
    ("source", "phrase", "code", "alike"),
    [
        ("克里斯蒂娜", "Christina", "en", True),
        ("罗伯特", "Robert", "de", True),
        ("罗伯特", "Роберт", "ru", True),
        ("罗伯特", "Christina", "en", False),
    ],
)
def test_foreign_names_echo(source, phrase, code, alike):
    assert compare(source, phrase, code).echoes is alike
