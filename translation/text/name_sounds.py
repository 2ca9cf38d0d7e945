"""Names that a translation spells by their sound."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pypinyin import Style, lazy_pinyin

from translation.text.bitext import STEM_LENGTH, Pair, Side, simplifier

_CAPITALISED = re.compile(r"[A-ZА-Я]\w+")
_CAPITALISED_WITHIN_SENTENCE = re.compile(r"(?<=[\w,] )[A-ZА-Я]\w+")
_LOWER_CASE = re.compile(r"\b[a-zа-я]\w+")
_LATIN = re.compile("[a-z]{3,}")
# Chinese writes foreign names with a small, conventional set of characters.
_TRANSCRIBED = re.compile(
    "["
    "阿埃艾爱安昂奥巴芭拜班邦保鲍贝本比彼毕宾波伯博勃布查达戴黛丹当道德登邓迪狄蒂丁东杜顿多厄恩"
    "尔法凡范菲费芬丰佛夫弗福芙盖甘冈戈哥格葛根贡古瓜圭哈海汉豪赫黑亨洪胡华怀惠霍基吉加贾杰金卡"
    "凯坎康考柯科可克肯库夸奎昆拉莱赖兰朗劳勒雷蕾黎里理莉丽利林琳隆卢鲁路露伦罗洛萝马玛迈麦曼芒"
    "梅门蒙米密敏明摩莫默姆穆拿纳娜奈南内尼妮宁纽农努诺欧帕派潘庞培佩彭蓬皮珀普齐奇契恰乔切琼丘"
    "瑞若撒萨塞赛桑瑟森沙莎山尚绍舍申圣施什史舒司丝斯松苏索塔泰坦汤唐陶特滕提廷通图托妥瓦万旺威"
    "韦维薇魏温文翁沃乌伍西希锡夏肖谢辛欣休雅亚延扬耶叶伊依因英尤约泽曾扎詹珍朱兹卓佐"
    "]{2,}"
)
# Consonants that one language's spelling of a name exchanges for another's.
_ALIKE = "pbfvwбпфв", "tdдт", "kgqcгк", "szxjсзцчшщж", "lrлр", "mм", "nн"
_CONSONANTS = {letter: letters[0] for letters in _ALIKE for letter in letters}
_SIBILANT = re.compile("s?ch|t[sz]|дж|c(?=[eiy])")
_PINYIN_SIBILANT = re.compile("^[qc]")
_DOUBLED = re.compile(r"(.)\1")
_MIN_CONSONANTS, _MAX_CONSONANTS = 2, 3
_MAX_SYLLABLES = 4


def pair_chinese_names(source: Side, target: Side, language: str) -> Iterator[Pair]:
    """林远 and Lin Yuan: a capitalised word that is the reading of a character or two."""
    syllables = _syllables(source, Style.CYRILLIC if language == "ru" else Style.NORMAL)
    found = _CAPITALISED_WITHIN_SENTENCE.findall(" ".join(target.sentences))
    names = {name.lower()[:STEM_LENGTH] for name in found}
    for word in source.vocabulary:
        if all(character in syllables for character in word):
            sound = "".join(syllables[character] for character in word)[:STEM_LENGTH]
            if sound in names:
                yield word, sound


def pair_foreign_names(source: Side, target: Side) -> Iterator[Pair]:
    """克莱恩 or Klein, and Клейн: names that begin with the same consonants."""
    text = " ".join({token for sentence in target.sentences for token in sentence.split()})
    names = defaultdict(set)
    for name in {*map(str.lower, _CAPITALISED.findall(text))} - {*_LOWER_CASE.findall(text)}:
        if len(consonants := _consonants(name)) >= _MIN_CONSONANTS:
            names[consonants].add(name[:STEM_LENGTH])
    for word, spelling in _foreign_words(source, target):
        for name in names.get(_consonants(spelling), ()):
            yield word, name


def _foreign_words(source: Side, target: Side) -> set[tuple[str, str]]:
    """The source's words that may be part of a foreign name, each with its sound in letters."""
    text = " ".join(source.sentences)
    words = {
        (word[:STEM_LENGTH], word)
        for word in _LATIN.findall(text.lower())
        if word[:STEM_LENGTH] not in target.vocabulary
    }
    syllables = {
        character: _PINYIN_SIBILANT.sub("s", syllable).replace("ng", "n")
        for character, syllable in _syllables(source, Style.NORMAL).items()
    }
    for run in _TRANSCRIBED.finditer(text.translate(simplifier(source))):
        # An ordinary word may run into the name, so the name may start anywhere.
        for start in range(run.start(), max(run.start() + 1, run.end() - 2)):
            name = text[start : min(start + _MAX_SYLLABLES, run.end())]
            words.add((name[:2], "".join(syllables.get(character, "") for character in name)))
    return words


def _consonants(word: str) -> str:
    letters = "".join(_CONSONANTS.get(letter, "") for letter in _SIBILANT.sub("s", word))
    return _DOUBLED.sub(r"\1", letters)[:_MAX_CONSONANTS]


def _syllables(source: Side, style: Style) -> dict[str, str]:
    return {
        character: reading.rstrip("12345")
        for character in source.characters
        for reading in lazy_pinyin(character, style, errors="ignore")
    }
