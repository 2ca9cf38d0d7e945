"""Tells whether a text is in the language asked for, by its script and its commonest words."""

import re
from collections import Counter

_WORD = re.compile(r"[^\W\d_]+")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[a-z\u00c0-\u024f]", re.IGNORECASE)
_STRAY_LETTERS = 4  # Letters of another script that a name or a unit may bring along.

# Each word belongs to one language only: "was", "die" and "in" would tell nothing.
_COMMON = {
    "en": "the and of to is are were that this with for from you he she it they we his not have "
    "has had at by be on what but there would can",
    "de": "der das und ist nicht ein eine einen einem zu mit sich auf für von dem ich sie er wir "
    "aber auch noch dass sind wurde nach aus bei wie zum zur im sagte hatte",
    "other": "le les et est une dans pour pas qui que il elle vous el los las una por para pero "
    "está che di non sono não uma com",
}
_LANGUAGE_OF = {word: code for code, words in _COMMON.items() for word in words.split()}


def is_other_language(source: str, text: str, language: str) -> bool:
    """Words copied from the source are no evidence, and names hardly any."""
    copied = set(_WORD.findall(source.lower()))
    words = [word for word in _WORD.findall(text) if word.lower() not in copied]
    script = _CYRILLIC if language == "ru" else _LATIN
    native = sum(len(word) for word in words if script.match(word))
    foreign = [word for word in words if not script.match(word)]
    if sum(len(word) for word in foreign if not native or not word[0].isupper()) > (
        native + _STRAY_LETTERS
    ):
        return True
    if language == "ru":
        return False
    votes = Counter(_LANGUAGE_OF.get(word.lower()) for word in words)
    rival = max(votes[code] for code in _COMMON if code != language)
    return rival >= 2 + 2 * votes[language] and rival >= len(words) / 10
