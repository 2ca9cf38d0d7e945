"""How a transcribed name ends. The draft alone may not show which form is the plain one.

"Айброкса" could be a nominative like "Невада", but 埃布罗克斯 ends in a consonant. "Sumatras"
could be one like "Texas", but 苏门答腊 has no s.
"""

import re
from collections.abc import Sequence

from glossary.mining.chinese.morphemes import PHONETIC
from glossary.mining.corpus.phrases import is_surely_german_noun
from glossary.mining.corpus.words import Span, Words
from glossary.mining.linking.forms import Forms
from glossary.mining.resemblance import may_be_foreign
from glossary.mining.script import readings

_FOR_CONSONANTS = "斯思丝茨兹什奇治特德克格赫夫弗普布尔勒姆日"
_IN_CONSONANT = "[бвгджзйклмнпрстфхцчшщь](?<!ом)(?<![жчшц]ем)$"  # Less the instrumental.
_FEMININE_VERB = re.compile("ла(?:сь)?$")


def likely_ending(source: str, spans: Sequence[Span], forms: Forms, words: Words) -> str:
    """A pattern for the end of a term's dictionary form, or "" if its Chinese does not tell."""
    if words.language.code == "en" or not (may_be_foreign(source) or source[0] in PHONETIC):
        return ""
    likeness = forms.resemblance(source, spans[0])
    if likeness.name or likeness.generic:
        return ""
    last = source[-1] if source.isascii() else "".join(readings(source[-1])[:1])
    if words.language.code == "de":
        sibilant = last.endswith("s") if source.isascii() else last[:1] in "sxzc"
        return "" if sibilant or any(_keeps_its_s(words, span) for span in spans) else "[^s]$"
    if last.endswith("a"):
        return "[ая]$"
    consonant = source[-1] in _FOR_CONSONANTS or re.search("[^aeiouyw]$", last)
    # A translator may have added the а, as in "Айрина" for 艾琳.
    is_person = source not in forms.impersonal
    if not consonant or any(_may_be_a_subject_in_a(words, s, is_person=is_person) for s in spans):
        return ""
    return "м$" if source[-1] in "姆m" else _IN_CONSONANT


def _keeps_its_s(words: Words, span: Span) -> bool:
    """Whether a span ends in s, with no article as a plural has and no noun as a genitive has."""
    first, end = span
    if not words.folds[end - 1].endswith("s") or words.folds[first - 1] in words.language.articles:
        return False
    adjective = words.joined(end) and words.folds[end].endswith(words.language.adjective_endings)
    noun = end + (adjective and not words.capitals[end])
    precedes = words.joined(noun) and words.capitals[noun]
    return not (precedes or (words.joined(first) and is_surely_german_noun(words, first - 1)))


def _may_be_a_subject_in_a(words: Words, span: Span, *, is_person: bool) -> bool:
    first, end = span
    if not words.folds[end - 1].endswith(("а", "я")):
        return False
    neighbours = words.folds[first - 1 : first] + words.folds[end : end + is_person]
    return not words.joined(first) or any(map(_FEMININE_VERB.search, neighbours))
