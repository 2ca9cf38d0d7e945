"""Recognises Chinese names in the Palladius transcription, which decline by rules of their own."""

import re
from functools import lru_cache

from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian.dictionary import CACHED_WORDS

_SYLLABLE = re.compile(
    r"""
      (?:чж|цз|[бпмфдтнлгкхчшжцсзв])?(?:ань|ан|ай|ао|а|энь|эн|эй|оу)
    | (?:чж|цз|[мдтнлгкхчшжцс])?э | эр
    | (?:чж|цз|[бпмфдтнлгкхчшжцсв])?(?:унь|ун|у|о)
    | (?:чж|цз|[дтнлгкхчшжцс])(?:уань|уан|уай|уа|уэй|уй|ой)
    | (?:цз|[бпмдтнлцс])?(?:инь|ин|и|янь|ян|яо|е|юань|юнь|юн|юй|юэ|ю)
    | (?:цз|[лцс])?я | (?:чж|[чшж])и | (?:цз|[цс])ы
    """,
    re.VERBOSE,
)
_LONGEST_SYLLABLE = 6
_LONGEST_WORD = 30
_DOUBLE_SURNAMES = word_set(
    "байли гунсунь дуаньму дугу дунфан линху мужун наньгун налань оуян симэнь сыкун сыма сыту "
    "сюаньюань сяхоу хуанфу чжугэ шангуань"
)
# Korean names follow the same rule: "Ким Чен Ына".
_KOREAN_SURNAMES = word_set("ким пак чхве чон мун")


@lru_cache(maxsize=CACHED_WORDS)
def syllables(word: str) -> int:
    """The fewest Palladius syllables that spell the word, or 0 if none do."""
    word = word.lower()
    if len(word) > _LONGEST_WORD:
        return 0
    if len(parts := re.split("[-ъ'’]", word)) > 1:
        counts = [syllables(part) for part in parts]
        return sum(counts) if all(counts) else 0
    if _SYLLABLE.fullmatch(word):
        return 1
    rests = [
        syllables(word[cut:])
        for cut in range(1, min(len(word), _LONGEST_SYLLABLE + 1))
        # A vowel after a final н would be set off by ъ.
        if _SYLLABLE.fullmatch(word[:cut]) and not re.match("н[аеиоуэюя]", word[cut - 1 :])
    ]
    return min((1 + rest for rest in rests if rest), default=0)


def is_full_name(words: list[str]) -> bool:
    """Whether the words are a surname and then a given name, of which only the last declines."""
    if len(words) < 2:
        return False
    surname = words[0].lower()
    if surname in _KOREAN_SURNAMES and len(words) == 3:
        return True
    is_surname = syllables(surname) == 1 or surname in _DOUBLE_SURNAMES
    return is_surname and all(map(syllables, words[1:]))
