"""A mention in its sentence: the words around it, its capitals, and edits that replace it."""

import re
from dataclasses import dataclass
from functools import cached_property

from glossary.rewriting.edits import Edit

REACH = 160  # Characters read on either side, so the cost never depends on the passage's length.
TOKEN = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*|[^\w\s]")
_OPENING_QUOTE = re.compile(r"""(?:^|[:,]\s*)["'“‘„‚«»]$""")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!?…]$")
_END_OF_SPEECH = re.compile(r"""[!?]|[.,]["'”’“«]""")
_HEADING = re.compile(r"(?:\w+ \d+[.:]?(?: [-–—])? )?(?:(?:Der|Die|Das) )?")
_SILENT = " \t\u00a0\"'“”‘’„‚«»([*_—–-"


def capitalised(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def cased_like(model: str, word: str) -> str:
    """A lower-case word with the capitals of another."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word


@dataclass(frozen=True)
class Mention:
    text: str
    start: int
    end: int

    @property
    def surface(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def before(self) -> str:
        """The nearby text before the mention, within its paragraph."""
        return self.text[max(0, self.start - REACH) : self.start].rpartition("\n")[2]

    @cached_property
    def after(self) -> str:
        """The nearby text after the mention, within its paragraph."""
        return self.text[self.end : self.end + REACH].partition("\n")[0]

    @cached_property
    def left(self) -> list[str]:
        """Words and punctuation marks before the mention, nearest first."""
        return TOKEN.findall(self.before)[::-1]

    @cached_property
    def right(self) -> list[str]:
        """Words and punctuation marks after the mention, nearest first."""
        return TOKEN.findall(self.after)

    @property
    def previous(self) -> str:
        """The token before the mention, in lower case."""
        return self.left[0].lower() if self.left else ""

    @property
    def following(self) -> str:
        """The token after the mention, in lower case."""
        return self.right[0].lower() if self.right else ""

    @property
    def starts_sentence(self) -> bool:
        tail = self.before.rstrip(_SILENT)[-6:]
        return not tail or bool(
            _SENTENCE_END.search(tail) or _OPENING_QUOTE.search(self.before[-4:])
        )

    @property
    def is_called(self) -> bool:
        """Whether someone is addressed by the name: “Elder Zhang, wait!”, “Thank you, Lin.”"""
        closes = bool(_END_OF_SPEECH.match(self.after))
        if _OPENING_QUOTE.search(self.before[-4:]) or self.before.endswith((' "', "“", "„")):
            return closes or self.after.startswith(",")
        return closes and self.previous == ","

    @property
    def is_heading(self) -> bool:
        """Whether the name is all of a title: “Kapitel 3: Die Qingyun-Sekte”."""
        return not self.after.strip() and bool(_HEADING.fullmatch(self.before))

    def in_capitals(self, found: str) -> bool:
        """Whether the mention is in capitals as a heading is, rather than as an acronym is."""
        if not self.surface.isupper():
            return False
        if not found.isupper():
            return len(self.surface) > 1
        around = self.before + self.after
        return around.isupper() and sum(map(str.isalpha, around)) > 3

    def replaced(
        self,
        name: str,
        found: str,
        *,
        words_before: int = 0,
        lead: str = "",
        characters_after: int = 0,
        tail: str = "",
    ) -> Edit:
        """Put `name` in the mention's place, with the capitals that the place calls for.

        `lead`, in lower case and with its space, replaces `words_before` words before the
        mention. `tail` replaces `characters_after` characters after it.
        """
        start = self.start
        for word in self.left[:words_before]:
            start = self.text.rindex(word, 0, start)
        text = lead + name + tail
        if self.in_capitals(found):
            lead, name = lead.upper(), name.upper()
            text = text.upper()
        elif text[:1].islower() and self._opens_with_capital(start, found, bool(lead)):
            text = capitalised(text)
        return Edit(start, self.end + characters_after, text, len(lead), len(lead) + len(name))

    def unchanged(self) -> Edit:
        return Edit(self.start, self.end, self.surface, 0, len(self.surface))

    def _opens_with_capital(self, start: int, found: str, inserted: bool) -> bool:
        if start < self.start or found[:1].islower():
            return self.text[start].isupper()
        return self.starts_sentence or (inserted and self.previous == ":" and not self._is_last)

    @property
    def _is_last(self) -> bool:
        """After a colon, a clause or a heading takes a capital, and a closing phrase does not."""
        return self.following in (".", ",", "!", "?", ";")
