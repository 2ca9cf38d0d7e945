"""Chinese script: one form for simplified and traditional characters, and their readings."""

import re
from collections.abc import Callable
from functools import cache

from glossary.mining.chinese.morphemes import bare_name, given_name, surname_of, title_of
from translation.text.languages import HAN

# Surnames that are not read as the ordinary word is.
_SURNAME_READINGS = {
    "单": "shan", "曾": "zeng", "仇": "qiu", "解": "xie", "查": "zha", "乐": "yue", "翟": "zhai",
    "缪": "miao", "覃": "qin", "柏": "bai", "薄": "bo", "卜": "bu", "沈": "shen", "尉迟": "yu chi",
    "长孙": "zhang sun", "万俟": "mo qi", "澹台": "tan tai",
}  # fmt: skip
# The second readings of other characters are so rare that they would only invite false matches.
_POLYPHONES = frozenset(
    "长行重朝都传藏调弹还降校率参什折区朴盖地得会大佛卡伽茜莎露血绿莘蔚尉陆阿给省宿剥落角壳色厦番秘泊沓奇乘称曝刹禅圈似识属提系削扎着"
)


@cache
def _converter() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


class _Simplifications(dict[int, str]):
    """A translation table that fills itself one character at a time.

    Converting without context makes a term and the text around it agree.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = _converter()(character)[0] if is_han(character) else character
        return self[code]


# 乾 is also a simplified character, and in names it is never 干.
_SIMPLIFICATIONS = _Simplifications({ord("乾"): "乾"})
_HAN_RUN = re.compile(f"[{HAN}]+")


def is_han(text: str) -> bool:
    """Whether the text consists of Chinese characters alone."""
    return _HAN_RUN.fullmatch(text) is not None


def simplified(text: str) -> str:
    """The text in simplified characters, each at its original offset."""
    return text.translate(_SIMPLIFICATIONS)


@cache
def readings(character: str) -> tuple[str, ...]:
    """The toneless pinyin syllables that a character stands for in names, commonest first."""
    import pypinyin

    several = character in _POLYPHONES or character in _SURNAME_READINGS
    found = pypinyin.pinyin(character, pypinyin.NORMAL, heteronym=several, errors="ignore")
    usual = found[0][:2] if found else []
    return tuple(dict.fromkeys([*usual, *_SURNAME_READINGS.get(character, "").split()]))


def pinyin(text: str) -> str:
    """The text written as a name in pinyin: "Lin Daiyu", "Su Wan'er", "Qingyun Zong"."""
    return spell_names(text, join_pinyin)


def spell_names(text: str, spell_word: Callable[[list[str]], str], *, personal: bool = True) -> str:
    """Write out each run of Chinese, given a way to spell a word from its pinyin syllables."""

    def spell(run: re.Match[str]) -> str:
        words = _words(run[0], personal=personal)
        return f" {' '.join(spell_word(word).capitalize() for word in words)} "

    return " ".join(_HAN_RUN.sub(spell, simplified(text)).replace("·", " ").split())


def _words(name: str, *, personal: bool) -> list[list[str]]:
    """The syllables of a name's words: a surname, a title and a generic head stand apart."""
    from pypinyin import lazy_pinyin

    bare = bare_name(name)
    if personal and given_name(name) not in {"", "儿"}:
        first = surname_of(name)
    elif len(bare) > 1 or (bare and title_of(name)):
        first = bare
    else:
        first = name
    reading = _SURNAME_READINGS.get(first, "").split()
    return list(filter(None, [reading or lazy_pinyin(first), lazy_pinyin(name[len(first) :])]))


def join_pinyin(syllables: list[str]) -> str:
    """Syllables as one word, with an apostrophe where they could be misread."""
    first, *rest = syllables
    return (first + "".join(f"'{s}" if s[0] in "aeo" else s for s in rest)).replace("v", "ü")
