"""How Chinese characters are spelt: in pinyin, Wade-Giles and Palladius' Cyrillic."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from glossary.mining.languages import Language
from glossary.mining.script import join_pinyin, readings, spell_names

_SYLLABLE = re.compile("(zh|ch|sh|[bpmfdtnlgkhjqxrzcs]?)(.*)")


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


# Apostrophes and accents are left out, as they are from the folded words being matched.
_WADE_INITIALS = _table("b=p d=t g=k j=ch q=ch x=hs zh=ch r=j z=ts c=ts")
_WADE_FINALS = _table("ong=ung iong=iung ian=ien ie=ieh ue=ueh ve=ueh v=u")
_WADE_SYLLABLES = _table(
    "zhi=chih chi=chih shi=shih ri=jih zi=tzu ci=tzu si=ssu/szu er=erh yan=yen ye=yeh you=yu "
    "yong=yung yue=yueh/yo a=ah yi=i ge=ko ke=ko he=ho e=o gui=kuei kui=kuei duo=to tuo=to nuo=no "
    "luo=lo zuo=tso cuo=tso suo=so zhuo=cho chuo=cho ruo=jo"
)
_CYRILLIC_INITIALS = _table(
    "b=б p=п m=м f=ф d=д t=т n=н l=л g=г k=к h=х j=цз q=ц x=с zh=чж ch=ч sh=ш r=ж z=цз c=ц s=с"
)
_CYRILLIC_FINALS = _table(
    "a=а ai=ай an=ань ang=ан ao=ао e=э ei=эй en=энь eng=эн er=эр i=и ia=я ian=янь iang=ян iao=яо "
    "ie=е in=инь ing=ин iong=юн iu=ю o=о ong=ун ou=оу u=у ua=уа uai=уай uan=уань uang=уан ui=уй "
    "un=унь uo=о v=юй ve=юэ van=юань vn=юнь"
)
_CYRILLIC_SYLLABLES = _table(
    "zi=цзы ci=цы si=сы hui=хуэй/хой/хуэи ya=я yan=янь yang=ян yao=яо ye=е/йе yi=и yin=инь ying=ин "
    "yo=йо yong=юн you=ю yu=юй/ю yuan=юань yue=юэ/юе yun=юнь wa=ва wai=вай wan=вань wang=ван "
    "wei=вэй wen=вэнь weng=вэн wo=во wu=у"
)
# What a case ending leaves of a name's last letter, and the endings that may follow.
_CYRILLIC_CASES = {
    "ь": ("я", "ю", "ем", "е", "и"),
    "й": ("я", "ю", "ем", "е"),
    "а": ("ы", "и", "е", "у", "ой"),
    "я": ("и", "е", "ю", "ей"),
}
_HARD_CASES = ("а", "у", "ом", "е", "ы", "ов")
_MEANT = _table("нг=н э=е кс=с чж=ж дж=цз онг=ун")
_SLIPS = re.compile("|".join([*_MEANT, "ь", "ъ"]))
_NG_BEFORE_VOWEL = re.compile("(?<=н) (?=[аеиоуэюя])")  # As in Чанъань.
_MOST_SPELLINGS = 64
_MOST_SYLLABLES = 3
_VOWELS = re.compile("[aeiouаеиоуыэюя]+")


def _split(syllable: str) -> tuple[str, str]:
    match = _SYLLABLE.fullmatch(syllable)
    return (match[1], match[2]) if match else ("", syllable)


def _latin(syllable: str) -> list[str]:
    initial, final = _split(syllable)
    wade = _WADE_INITIALS.get(initial, initial) + _WADE_FINALS.get(final, final)
    typed = [syllable, syllable.replace("v", "yu")] if "v" in syllable else []
    return [syllable.replace("v", "u"), *_WADE_SYLLABLES.get(syllable, wade).split("/"), *typed]


def _cyrillic(syllable: str) -> list[str]:
    if syllable in _CYRILLIC_SYLLABLES:
        return _CYRILLIC_SYLLABLES[syllable].split("/")
    initial, final = _split(syllable)
    if initial in {"j", "q", "x"} and final.startswith("u"):
        final = "v" + final[1:]
    if final not in _CYRILLIC_FINALS:
        return []
    standard = _CYRILLIC_INITIALS.get(initial, "") + _CYRILLIC_FINALS[final]
    return [standard, standard.replace("э", "е")]


def romanised(source: str, code: str, *, personal: bool) -> str:
    """A name in the standard spelling of a language: Palladius' for Russian, else pinyin."""
    return spell_names(source, _join_cyrillic if code == "ru" else join_pinyin, personal=personal)


def _join_cyrillic(syllables: list[str]) -> str:
    spaced = " ".join((_cyrillic(syllable) or [syllable])[0] for syllable in syllables)
    return _NG_BEFORE_VOWEL.sub("ъ", spaced).replace(" ", "")


@cache
def spellings(character: str, code: str) -> tuple[str, ...]:
    """The folded spellings of a character in a language, the standard one first."""
    spell = _cyrillic if code == "ru" else _latin
    return tuple(dict.fromkeys(s for syllable in readings(character) for s in spell(syllable)))


def whole_spellings(source: str, language: Language) -> Iterator[str]:
    """The likeliest folded spellings of a whole term, without spaces."""
    choices = (spellings(character, language.code) for character in source)
    return map("".join, islice(product(*choices), _MOST_SPELLINGS))


def blur(letters: str, language: Language) -> str:
    """Russian without its ending, and without the slips of those who spell from the pinyin."""
    if language.code != "ru":
        return letters
    return language.stem(_SLIPS.sub(lambda slip: _MEANT.get(slip[0], ""), letters))


@cache
def _final_spellings(character: str, code: str) -> frozenset[str]:
    """A character's spellings at the end of a word, where it may take an ending."""
    forms = set(plain := spellings(character, code))
    for spelling in plain:
        if code != "ru":
            forms.add(spelling + "s")
        elif spelling[-1] in _CYRILLIC_CASES:
            forms.update(spelling[:-1] + ending for ending in _CYRILLIC_CASES[spelling[-1]])
        elif spelling[-1] in "нр":
            forms.update(spelling + ending for ending in _HARD_CASES)
    return frozenset(forms)


def spelt_until(letters: str, source: str, start: int, code: str) -> int | None:
    """Where the characters that `letters` spell from `start` end; None if they spell none."""
    if start >= len(source):
        return None
    if letters in _final_spellings(source[start], code):
        return start + 1
    for spelling in spellings(source[start], code):
        if letters.startswith(spelling):
            rest = letters[len(spelling) :].removeprefix("ъ")
            if end := spelt_until(rest, source, start + 1, code):
                return end
    return None


class SoundIndex:
    """Finds the characters of a book with which a word could begin."""

    def __init__(self, characters: set[str], code: str) -> None:
        self._inner: dict[str, set[str]] = {}
        self._final: dict[str, set[str]] = {}
        self.openers = cache(self._openers)
        for character in characters:
            for spelling in spellings(character, code):
                self._inner.setdefault(spelling, set()).add(character)
            for spelling in _final_spellings(character, code):
                self._final.setdefault(spelling, set()).add(character)

    def could_be_name(self, word: str) -> bool:
        """Whether a word divides into few enough syllables: "Wanyue", but not "Angelina"."""
        return bool(self.openers(word)) and len(_VOWELS.findall(word)) <= _MOST_SYLLABLES

    def _openers(self, letters: str) -> frozenset[str]:
        """Empty unless the whole word divides into syllables."""
        found = set(self._final.get(letters, ()))
        if len(letters) <= 30:
            for cut in range(1, min(len(letters), 8)):
                if letters[:cut] in self._inner and self.openers(letters[cut:].removeprefix("ъ")):
                    found |= self._inner[letters[:cut]]
        return frozenset(found)
