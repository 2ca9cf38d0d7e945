"""What one line says, if it is read as a heading. Its neighbours decide whether it is one."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import Enum, auto

from translation.text.languages import HAN
from translation.text.numerals import CHINESE_NUMERALS, parse_number


class Kind(Enum):
    VOLUME = auto()
    CHAPTER = auto()  # 第三章, Chapter 3
    SECTION = auto()  # 第三节, Episode 3: a chapter where the book has nothing larger
    NUMERAL = auto()  # "3. Title": a chapter where the book has nothing else
    OPENING = auto()
    EXTRA = auto()
    CLOSING = auto()


@dataclass(frozen=True)
class Heading:
    kind: Kind
    number: int | None
    name: str
    """The letters and digits after the number, for telling a repeat from a new chapter."""
    doubtful: bool = False
    """Prose could begin like this, so it counts only where the numbering expects it."""
    volume: int | None = None


_MAX_LENGTH = 200
_MAX_CHINESE_TITLE = 40
_MAX_NUMBER_WORDS = 7
_SENTENCE_ENDS = (".", ",", ":", '."', ".”")
_NUMBER = rf"[\d{CHINESE_NUMERALS}]{{1,12}}|[IVXLCDM]{{1,15}}"
_DECORATION = "#*=_~-—–☆★◆◇●■▲、【[〖《 \ufeff\u200b"
_CHINESE_NUMBERED = {
    Kind.VOLUME: re.compile(
        rf"第 ?({_NUMBER}) ?(?:[卷篇册冊]|部(?!分))|卷之? ?({_NUMBER})|[上中下终終]卷"
    ),
    Kind.CHAPTER: re.compile(rf"第 ?({_NUMBER}) ?(?:章|回(?!合))|章 ?({_NUMBER})(?= |$)"),
    Kind.SECTION: re.compile(rf"第 ?({_NUMBER}) ?[节節话話集幕](?![课課])"),
}
_LABELS = {
    Kind.VOLUME: r"volume|vol\.?|book|part|arc|band|buch|teil|том|книга|часть",
    Kind.CHAPTER: r"chapter|chap\.|ch\.?|kapitel|kap\.|глава|гл\.",
    Kind.SECTION: r"section|episode|abschnitt|folge|эпизод|раздел",
}
_LABEL_FIRST = {
    kind: re.compile(rf"(?:{labels})(?: [#№]? ?|(?=\d))", re.I) for kind, labels in _LABELS.items()
}
_LABEL_LAST = {
    kind: re.compile(rf"(?:the )?([\w-]+(?: [\w-]+)?)\.? (?:{labels})\b", re.I)
    for kind, labels in _LABELS.items()
}
_UNNUMBERED = {
    kind: re.compile(labels, re.I)
    for kind, labels in {
        Kind.OPENING: "楔 ?子|引 ?子|序 ?[章言幕曲]?|自序|前 ?言|引言"
        "|prologue|prolog|prelude|preface|foreword|introduction|vorwort|vorspiel|einleitung"
        "|пролог|предисловие|вступление",
        Kind.EXTRA: "番外篇?|外[传傳]|[间間]章|特[别別]篇"
        "|side[ -]story|(?:extra|bonus|special)[ -]?(?:chapter|story|kapitel)|extra|interlude"
        "|zusatzkapitel|sonderkapitel|nebengeschichte|zwischenspiel"
        "|экстра|интерлюдия|(?:дополнительная|бонусная|побочная) (?:глава|история)",
        Kind.CLOSING: "尾 ?[声聲]|最?[终終]章|[后後] ?[记記]|大[结結]局|(?:完本|完[结結])感言"
        "|epilogue|epilog|afterword|final chapter|nachwort|эпилог|послесловие",
    }.items()
}
_BARE_NUMBER = re.compile(rf"\(?({_NUMBER})(?:$|[.、:)](?!\d)| (?=[{HAN}]))")
_SEPARATOR = re.compile(r" ?(?:$|[:.、·—–|(\[【\]】〗》*=_~-])")
_CHINESE = re.compile(f"[{HAN}]")
_WORDS = re.compile(r"\d+|[^\W\d]+")


def parse_heading(line: str) -> Heading | None:
    """The heading that `line` could be, or None if it can only be prose."""
    line = line.strip()
    if not 0 < len(line) <= _MAX_LENGTH:
        return None
    line = " ".join(unicodedata.normalize("NFKC", line).split()).lstrip(_DECORATION)
    line = line.removeprefix("正文").lstrip()
    for kind in _LABELS:
        if found := _read_label(line, kind):
            number, rest = found
            if kind is Kind.VOLUME and (chapter := _chapter_within(rest)):
                return replace(chapter, volume=number)
            return _judge(kind, number, rest)
    for kind, pattern in _UNNUMBERED.items():
        if not line[:1].islower() and (match := pattern.match(line)):
            rest = line[match.end() :]
            heading = _judge(kind, *(_read_number(rest) or (None, rest)))
            # No numbering can vouch for these, but no sentence begins with 番外.
            sure = heading and (not heading.doubtful or _is_chinese_extra(line))
            return replace(heading, doubtful=False) if heading and sure else None
    if (match := _BARE_NUMBER.match(line)) and (number := parse_number(match[1])) is not None:
        heading = _judge(Kind.NUMERAL, number, ":" + line[match.end() :])
        return replace(heading, doubtful=True) if heading and not heading.doubtful else None
    return None


def _is_chinese_extra(line: str) -> bool:
    return line.startswith("番外") and not re.search("[,。.]", line)


def _read_label(line: str, kind: Kind) -> tuple[int | None, str] | None:
    """The number in a label such as 第三章, "Chapter Three" or "3. Kapitel", and what follows."""
    if match := _CHINESE_NUMBERED[kind].match(line):
        return parse_number(match[match.lastindex] if match.lastindex else ""), line[match.end() :]
    if match := _LABEL_FIRST[kind].match(line):
        return _read_number(line[match.end() :])
    if (match := _LABEL_LAST[kind].match(line)) and _SEPARATOR.match(line, match.end()):
        number = parse_number(match[1])
        return None if number is None else (number, line[match.end() :])
    return None


def _read_number(text: str) -> tuple[int, str] | None:
    """The longest number that `text` begins with, and what follows it."""
    for word in reversed(list(_WORDS.finditer(text))[:_MAX_NUMBER_WORDS]):
        if (number := parse_number(text[: word.end()])) is not None:
            return number, text[word.end() :]
    return None


def _chapter_within(rest: str) -> Heading | None:
    """The chapter in a line that names its volume first."""
    match = re.search(rf"第 ?(?:{_NUMBER}) ?[章回节節]|\b(?:{_LABELS[Kind.CHAPTER]})", rest, re.I)
    return parse_heading(rest[match.start() :]) if match else None


def _judge(kind: Kind, number: int | None, rest: str) -> Heading | None:
    """Tell a title from a sentence by the words that follow the label."""
    title = rest.strip()
    separated, spaced = bool(_SEPARATOR.match(rest)), rest.startswith(" ")
    if _CHINESE.search(title):
        sentence = "。" in title or (title.endswith((".", ":", ",")) and not title.endswith(".."))
        bare = not (separated or spaced)
        if len(title) > _MAX_CHINESE_TITLE * (1 if bare or sentence else 2):
            return None
        if bare and (sentence or title[0] == "的"):
            return None
        doubtful = bare or sentence
    elif separated:
        doubtful = len(title.split()) > 8 and title.endswith(_SENTENCE_ENDS)
    elif spaced and not title[0].islower():
        doubtful = kind is not Kind.CHAPTER or title.endswith(_SENTENCE_ENDS)
    else:
        return None
    return Heading(kind, number, "".join(_WORDS.findall(title)).casefold(), doubtful)
