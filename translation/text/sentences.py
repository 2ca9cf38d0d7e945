"""Sentences and clauses. Each keeps the whitespace after it, so that they join back up."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from translation.text.languages import HAN, LANGUAGES

# A longer run is cut at a clause, or failing that anywhere.
_MAX_CHINESE_LENGTH = 200
_MAX_LENGTH = 1000

_PARAGRAPH = re.compile(r"\S[^\n]*\s*")
_CLAUSE_END = re.compile(
    r"""(?: [,;:.!?…]["'”’»«“)]*(?=\s)
          | [，；：、﹔][”’」』）]*
          | (?:—|--)(?=\w)
          | (?<=\w)(?=\s[—–]\s)  # A spaced dash opens the next clause.
        )\s*""",
    re.VERBOSE,
)

_CHINESE_MARK = re.compile(
    rf"""(?P<stop>
           (?: [。｡！？!?﹗﹖]
             | (?<![\dA-Za-zＡ-ｚ])． | ．(?![\dA-Za-zＡ-ｚ])  # Not a decimal point.
             | (?<=[{HAN}])\.(?![.\dA-Za-z])
             | (?:…|\.\.\.|——)(?=[”」』])  # Elsewhere these are only a pause.
           ) [。｡！？!?．.…~～]* [”’」』）)】》〉\]]*
         ) | ["“”]""",
    re.VERBOSE,
)
# What carries a sentence on past a quotation: a comma, “砰！”的一声, or “谁？”他问。
_CHINESE_CONTINUATION = re.compile(
    rf"[，,、；;]|的[{HAN}]|[{HAN}]{{0,10}}(?<!知)[说說道问問喊](?:[。．]|，(?=\s?[“「]))"
)
_SPACE = re.compile(r"\s*")

_STOP = re.compile(r"""([.!?…。！？]+)(["'”’“‘»«›‹」』)\]*_]*)(\s*)""")
_SENTENCE_START = re.compile(r"""[—–-]?\s?["'“‘„‚«»‹›(\[*_….]*(.?)""")
_SPEECH_TAG = re.compile(
    r"(?:[A-Z][\w'’.-]* ){1,3}(?:\w+ly )?"
    r"(?:said|asked|cried|shouted|replied|exclaimed|whispered|muttered|inquired)(?: \w+ly)?[.,]"
)
_GERMAN_ORDINAL = re.compile(
    r"\b(?:[ai]m|vom|zum|zur|beim|de[mnrs]|die|das|bis|[ms]eine?[mnrs]?|ihre?[mnrs]?) \d{1,3}$",
    re.I,
)
_GERMAN_MONTH = re.compile(r"Januar|Februar|März|April|Mai\b|Ju[nl]i|August|Oktober|\w+ember")


def split_sentences(text: str, language: str) -> list[str]:
    """The sentences of `text`. None runs past the end of a paragraph."""
    cuts = []
    for match in _PARAGRAPH.finditer(text):
        paragraph = match[0].rstrip()
        ends = _chinese_ends(paragraph) if language == "zh" else _spaced_ends(paragraph, language)
        cuts += [match.start() + end for end in ends if end < len(paragraph)]
        # The next line's indentation belongs to that line.
        cuts.append(match.start() + max(len(paragraph), match[0].rfind("\n") + 1))
    limit = _MAX_CHINESE_LENGTH if language == "zh" else _MAX_LENGTH
    return [part for sentence in _cut(text, cuts[:-1]) for part in _shorten(sentence, limit)]


def split_clauses(sentence: str) -> list[str]:
    """Cut a sentence after its commas, colons and dashes."""
    last = len(sentence.rstrip())
    return _cut(sentence, (m.end() for m in _CLAUSE_END.finditer(sentence) if m.end() < last))


def _cut(text: str, cuts: Iterable[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if start < end]


def _shorten(sentence: str, limit: int) -> Iterator[str]:
    start, last = 0, len(sentence.rstrip())
    position = len(sentence) - len(sentence.lstrip())
    while last - position > limit:
        window = sentence[position : position + limit]
        length = limit - len(split_clauses(window)[-1]) or window.rfind(" ") + 1 or limit
        position = _after_space(sentence, position + length)
        yield sentence[start:position]
        start = position
    yield sentence[start:]


def _after_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _chinese_ends(paragraph: str) -> Iterator[int]:
    quoting = False  # A straight quote after a stop closes a speech only if one is open.
    closed = 0
    for match in _CHINESE_MARK.finditer(paragraph):
        if not match["stop"]:
            if match.start() >= closed:
                quoting = match[0] == "“" or (match[0] == '"' and not quoting)
            continue
        end = match.end()
        quoting = quoting and "”" not in match[0]
        if quoting and paragraph.startswith('"', end):
            quoting, end = False, end + 1
            closed = end
        enclosed = paragraph[end - 1] in '”’」』）)】》〉]"'
        if paragraph[end - 1] == "》" or (enclosed and _CHINESE_CONTINUATION.match(paragraph, end)):
            continue
        yield _after_space(paragraph, end)


def _spaced_ends(paragraph: str, language: str) -> Iterator[int]:
    for match in _STOP.finditer(paragraph):
        stop, closers, space = match.groups()
        if stop[-1] in "。！？":
            yield match.end()
            continue
        start = _SENTENCE_START.match(paragraph, match.end())
        if not space or not start or not start[1].isalnum() or start[1].islower():
            continue
        if closers and stop != "." and _SPEECH_TAG.match(paragraph, match.end()):
            continue
        before = paragraph[max(0, match.start() - 20) : match.start()]
        after = paragraph[match.end() : match.end() + 12]
        if closers or stop != "." or not _is_abbreviation(before, after, language):
            yield match.end()


def _is_abbreviation(before: str, after: str, language: str) -> bool:
    """Whether the full stop between `before` and `after` only shortens a word."""
    word = before.rpartition(" ")[2].lstrip("\"'“‘„«»([")
    if word.isdecimal():
        ordinal = _GERMAN_ORDINAL.search(before) or _GERMAN_MONTH.match(after)
        return word == before.strip() or (language == "de" and bool(ordinal))
    if word.lower() in {"no", "vol", "ch", "pp", "fig"}:
        return after[:1].isdecimal()
    if all(len(part) == 1 and part.isalpha() for part in word.split(".")):
        return word not in {"I", "я"}
    return word.lower() in LANGUAGES[language].abbreviations
