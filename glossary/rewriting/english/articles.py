"""Which article an English term takes."""

import re

from glossary.rewriting.english.forms import split_head
from glossary.rewriting.patterns import word_set

DETERMINERS = word_set(
    "the a an this that these those my your his her its our their whose which what each every "
    "any some no another either neither one two three both all many several few"
)
# Words after which a noun phrase begins, and before which one ends.
LINKS = word_set(
    "about above across after against along among and around as at because before behind below "
    "beneath beside between beyond but by despite during for from if in inside into like near "
    "nor of off on once onto or outside over past since so than then though through throughout "
    "to toward towards under unless until upon when where whether while who with within without "
    "is are was were has have had will would shall should can could may might must do does did "
    "said says saw see met meet told tell left leave took take gave give went came knew know "
    "found join enter reach visit use ask stood sat lay fell spoke drew held sent"
)
_RANKS = word_set(
    "abbot ancestor chief dowager duke elder emperor empress general goddess immortal king "
    "leader lord marquis master matriarch monarch monk patriarch priest prince princess queen "
    "sage saint sovereign venerable"
)
_THINGS = word_set(
    "academy alliance array art association blade cauldron clan continent court cult desert "
    "dynasty empire family fist forest formation garden guild hall kingdom league mansion manual "
    "mountains ocean order pagoda palace palm pavilion plains range realm river saber sabre "
    "school scripture sea sect society stage sutra sword technique temple tower tribe valley"
)
_SOUNDS_LIKE_VOWEL = re.compile(
    r"(?!uni(?![mn])|us[eu]|ut[io]|eu|ew|one\b|once\b)[aeiouàáâäèéêìíòóöùúüāēīōū]"
    r"|hour|hono|hones|heir|8|1[18]\b",
    re.IGNORECASE,
)
_SPELLED_OUT = re.compile(r"([A-Z])(?:[A-Z]{1,2})?(?:-|$)")


def indefinite(term: str) -> str:
    if letters := _SPELLED_OUT.match(term):
        return "an" if letters[1] in "AEFHILMNORSX" else "a"
    return "an" if _SOUNDS_LIKE_VOWEL.match(term) else "a"


def is_description(term: str, kind: str) -> bool:
    """Whether the term is built on a common noun, and so takes "the": "Third Elder"."""
    front, head, back = split_head(term)
    if not (front.endswith(" ") or back) or re.search(r"['’]s ", front):
        return False
    return head.lower() in (_RANKS if kind in ("person", "title") else _THINGS)


def refuses_article(term: str, kind: str) -> bool:
    """Whether the term is a name that stands without "the": "Elder Zhang", "Mount Tai"."""
    first, _, rest = term.lower().partition(" ")
    if is_description(term, kind) or term.islower():
        return False
    if kind == "place":
        return not rest or first in ("mount", "mt.", "lake")
    return kind == "person" or (kind == "title" and bool(rest) and first in _RANKS)
