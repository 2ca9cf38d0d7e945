"""Word lists, and pieces of regular expressions that match a name as whole words."""

import re
from collections.abc import Iterable

from glossary.rewriting.mention import capitalised

LETTER = r"[^\W_]"
# A hyphen or an apostrophe between letters joins one name: "Pao-yü", "Ch'in", "Ping'er".
WORD_START = rf"(?<!{LETTER})(?<!{LETTER}[-'’])"
WORD_END = rf"(?!{LETTER}|[-'’]{LETTER})"
SPACE = r"[ \u00a0]+"
_LOOSE = {"'": "['’]", "’": "['’]", " ": SPACE, "ё": "[её]", "Ё": "[ЕЁ]"}


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(forms: Iterable[str]) -> str:
    """Match any form, longest first: as written, opening a sentence, or in capitals."""
    cased = {variant for form in forms for variant in (form, capitalised(form), form.upper())}
    ordered = sorted(cased, key=lambda form: (-len(form), form))
    return "(?:" + "|".join(map(_literal, ordered)) + ")"


def _literal(form: str) -> str:
    return "".join(_LOOSE.get(character) or re.escape(character) for character in form)
