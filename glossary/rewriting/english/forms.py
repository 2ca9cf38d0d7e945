"""The forms an English term takes: singular and plural."""

import re
from collections.abc import Collection
from functools import lru_cache

from glossary.rewriting.mention import cased_like
from glossary.rewriting.patterns import LETTER, WORD_START, any_of, word_set

_HEAD = re.compile(r"(.*?)([^\W\d_]+)((?: (?:of|OF|Of) .+|\W*))", re.DOTALL)
_IRREGULAR = {
    "child": "children",
    "dwarf": "dwarves",
    "elf": "elves",
    "foot": "feet",
    "knife": "knives",
    "leaf": "leaves",
    "life": "lives",
    "staff": "staves",
    "thief": "thieves",
    "tooth": "teeth",
    "wife": "wives",
    "wolf": "wolves",
    "hero": "heroes",
    "monarch": "monarchs",
    "patriarch": "patriarchs",
    "matriarch": "matriarchs",
}
# "Swordsman" changes its vowel; "Talisman", "Shaman" and the pinyin "Xiaoman" do not.
_MAN = re.compile(r"(?:^|wo|(?<!tali)s|noble|gentle|horse|spear|fisher|bow|hench|beast)man$")
_PLURAL = re.compile(r"[^siua]s$|(?:wo|s)men$")
_SHORT_NAME = 5  # "Ye", "Han" and "Jame" plus an s are other words and other names.
_NAMES_WITH_S = word_set(
    "Andrea Andrew Brook Collin Daniel Edward France Jacob Matthew Michael Nicola Peter Phillip "
    "Richard Robert Roger Samuel Simon Stephen Steven Tobia Walter William"
)
_SHORT_NOUNS = word_set("art clan dao elf god hall king lord monk orb peak pill sect")


def split_article(rendering: str) -> tuple[str, str]:
    """The leading article and the name. A capital "A" or "An" is a name: "An Lushan"."""
    article, _, name = rendering.partition(" ")
    if name and article in ("the", "The", "a", "an"):
        return article.lower(), name
    return "", rendering


def split_head(term: str) -> tuple[str, str, str]:
    """The noun that takes the plural, with what precedes and follows it."""
    match = _HEAD.fullmatch(term)
    return (match[1], match[2], match[3]) if match else ("", term, "")


def is_plural(term: str) -> bool:
    head = split_head(term)[1].lower()
    return bool(_PLURAL.search(head)) or head in _IRREGULAR.values()


def plural(term: str, *, name: bool = False) -> str:
    """The plural. A personal `name` keeps its spelling: "the Marys"."""
    front, head, back = split_head(term)
    word = head.lower()
    if not name and is_plural(term):
        return term
    if not name and word in _IRREGULAR:
        head = cased_like(head, _IRREGULAR[word])
    elif not name and _MAN.search(word):
        head = head[:-2] + "en"
    elif not name and re.search(r"[^aeiou]y$", word):
        head = head[:-1] + "ies"
    else:
        head += "es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return front + head + back


@lru_cache(maxsize=4096)
def plurals(term: str) -> frozenset[str]:
    return frozenset({plural(term), plural(term, name=True)} - {term})


def pattern(term: str) -> str:
    many = any_of(plurals(term))
    if _plural_is_a_name(term):
        many = rf"(?<=\b(?i:the|two) ){many}"
    clitic = r"(?i:s|ll|d|ve|re)\b"
    return (
        rf"{WORD_START}(?:{many}|{any_of([term])})"
        rf"(?!{LETTER}|-(?!like\b){LETTER}|['’](?!{clitic}){LETTER})"
    )


def dictionary_forms(phrases: Collection[str], _ending: str) -> dict[str, str]:
    """Fold each plural whose singular is among the phrases."""
    singulars = {
        form: phrase
        for phrase in sorted(phrases)
        if not _plural_is_a_name(phrase)
        for form in plurals(phrase)
    }
    return {phrase: singulars.get(phrase, phrase) for phrase in phrases}


def _plural_is_a_name(term: str) -> bool:
    short = len(term) < _SHORT_NAME and term[:1].isupper() and term.lower() not in _SHORT_NOUNS
    return short or term in _NAMES_WITH_S
