"""Whether a span is written the way a given term would be: its capitals and its edges."""

from collections.abc import Mapping, Sequence
from enum import IntEnum

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.lexicon import look_up
from glossary.mining.corpus.bitext import Bitext
from glossary.mining.corpus.phrases import is_surely_german_noun
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.findings import Kind, KnownTerm
from glossary.mining.resemblance import CLEAR_ECHO, Resemblance, may_be_foreign, resemblance
from glossary.rewriting.german.terms import analyse

_THINGS = {Kind.item, Kind.technique, Kind.realm, Kind.title}
NEAR_PERFECT = 0.9
"""The likeness of sound that needs no support from position."""


class Basis(IntEnum):
    """Why a phrase is taken for a rendering of a term, weakest reason first."""

    GUESSED = 0
    ASSOCIATED = 1
    TRANSLATED = 2
    SPELT = 3
    KNOWN = 4


class Forms:
    """Knows which terms are personal names and which are common nouns."""

    def __init__(self, bitext: Bitext, known: Mapping[str, Sequence[KnownTerm]]) -> None:
        self._words = bitext.words
        self._sounds = bitext.sounds
        self.proper: set[str] = set()
        """Bare names, whose meaning in lower case ("amber") is not the term."""
        self.common: set[str] = set(morphemes.STOCK_TERMS)
        """Terms that even one word in lower case can render."""
        self.impersonal: set[str] = set()
        """Known terms that are surely no one's name."""
        self.usual_names: dict[str, list[str]] = {}
        """Known terms that are real places, with the keys of their usual names that stand near."""
        for source, entries in known.items():
            kinds = {entry.kind for entry in entries}
            lower = any(r.islower() for entry in entries for r in entry.renderings)
            if Kind.person not in kinds and (lower or kinds - {"", Kind.other}):
                self.impersonal.add(source)
            if lower or kinds & _THINGS:
                self.common.add(source)
            elif Kind.person in kinds:
                self.common.discard(source)
                if not morphemes.title_of(source):
                    self.proper.add(source)

    def note_romanised(self, source: str, *, capitalised: bool) -> None:
        """Learn from a rendering that spells the term."""
        if not capitalised:
            self.common.add(source)
        elif source not in self.common and len(morphemes.title_of(source)) < 2 and (
            len(source) == 2 or morphemes.given_name(source) or not morphemes.head_of(source)
        ):  # fmt: skip
            self.proper.add(source)

    def resemblance(self, source: str, span: Span) -> Resemblance:
        """How far a span accounts for a term. A place's usual name counts as a perfect echo."""
        words = self._words
        likeness = resemblance(source, tuple(words.folds[span[0] : span[1]]), words.language)
        return likeness._replace(echo=1.0) if self.is_usual_name(source, span) else likeness

    def is_usual_name(self, source: str, span: Span) -> bool:
        """Whether the term is a real place, and the span what it is usually called."""
        return source in self.usual_names and self._words.key(span) in self.usual_names[source]

    def transcription_within(self, source: str, span: Span) -> Span | None:
        """The one word of several that sounds like a term: "Woods" in "Tiger Woods" for 伍兹.

        A surname comes last. Any other word must leave no doubt, unlike "New" for 纽约.
        """
        gaps, least = self._words.gaps, CLEAR_ECHO if source.isascii() else NEAR_PERFECT
        for index in reversed(range(*span)):
            likeness = self.resemblance(source, (index, index + 1))
            alike = likeness.echoes if index == span[1] - 1 else likeness.echo >= least
            if alike and not likeness.sounded and Gap.HYPHEN not in gaps[index : index + 2]:
                return index, index + 1
        return None

    def opens_another_name(self, source: str, span: Span) -> bool:
        """Whether a foreign place begins a name, as in "die New York Times", «Бостон Глоб»."""
        words, (first, end) = self._words, span
        if source not in self.impersonal or not may_be_foreign(source):
            return False
        if words.gaps[end] is not Gap.SPACE or not words.is_name(end):
            return False
        if not words.language.capitalises_nouns:
            return words.text[words.starts[first] - 1] == "«"
        relative = words.gaps[first - 1] is Gap.PUNCTUATION
        articled = words.folds[first - 1] in words.language.articles and not relative
        return articled and not analyse(words.phrase(span), "place").takes_article

    def is_spare(self, source: str, index: int) -> bool:
        """Whether a word accounts for no part of a term."""
        likeness = self.resemblance(source, (index, index + 1))
        return likeness.spare > 0 and not likeness.name

    def fits(self, source: str, span: Span, basis: Basis) -> bool:
        """Whether a span that has the key of a rendering can be the term."""
        first, end = span
        if self._words.gaps[first] is Gap.APOSTROPHE or self._opens_a_full_name(source, span):
            return False
        if basis is Basis.SPELT and not self._sounds_right(source, span):
            return False
        if basis is Basis.ASSOCIATED and (
            self.is_demonym(source, span) or self._is_common_noun(source, span)
        ):
            return False
        if basis is not Basis.KNOWN and self._has_stray_edge(source, span, basis):
            return False
        if any(self._words.capitals[first:end]) or source in self.common:
            return True
        return (end - first > 1 or basis is Basis.KNOWN) and source not in self.proper

    def _opens_a_full_name(self, source: str, span: Span) -> bool:
        """Whether a span is "Elder Lin" in "Elder Lin Yuan"."""
        words, after = self._words, span[1]
        return (
            words.gaps[after] is Gap.SPACE
            and words.is_name(after)
            and morphemes.is_address(source)
            and (
                not words.language.capitalises_nouns
                or bool(self._sounds.openers(words.folds[after]))
            )
        )

    def _sounds_right(self, source: str, span: Span) -> bool:
        """A key is not enough: Russian stems lose the soft sign that tells 林 from 凌."""
        likeness = self.resemblance(source, span)
        foreign = len(source) > 2 and morphemes.is_phonetic(source)
        return likeness.spelt or (foreign and likeness.echoes)

    def is_demonym(self, source: str, span: Span) -> bool:
        """Whether a span is "Londoner" and the term is London."""
        tag = look_up(source).tag
        # The dictionary takes some countries for people.
        mistagged = tag == "nr" and source in self.impersonal and span[1] - span[0] == 1
        is_place = tag == "ns" or (mistagged and self.resemblance(source, span).echoes)
        return is_place and any(map(self._words.is_adjective_of_place, range(*span)))

    def _is_common_noun(self, source: str, span: Span) -> bool:
        """Whether a span is "die Todesstrafe" and the term a place, which would have no article."""
        words, (first, end) = self._words, span
        if not words.language.capitalises_nouns or end - first > 1 or look_up(source).tag != "ns":
            return False
        if (
            not is_surely_german_noun(words, first)
            or analyse(words.surfaces[first], "place").takes_article
        ):
            return False
        likeness = self.resemblance(source, span)
        return not (likeness.echo >= CLEAR_ECHO or likeness.name or likeness.generic)

    def _is_its_noun(self, source: str, index: int, first: int) -> bool:
        """Whether a lower-case word completes the adjective before it, as the term's head."""
        return index > first and self.awaits_its_noun(source, index - 1)

    def awaits_its_noun(self, source: str, index: int) -> bool:
        """Whether a word is a German or Russian adjective, with the term's head to follow."""
        words = self._words
        if morphemes.head_of(source[2:]) and words.is_attribute(index):
            return True
        if not (words.language.adjective_endings and morphemes.head_of(source[1:])):
            return False
        likeness, noun = self.resemblance(source, (index, index + 1)), index + 1
        return (
            likeness.name > 0
            and not (likeness.sounded or likeness.generic)
            and words.gaps[noun] is Gap.SPACE
            and glosses_of(words.language).is_head(words.folds[noun])
        )

    def _is_its_article(self, index: int) -> bool:
        """Whether a German article has a capital within a sentence, as in "Den Haag"."""
        words = self._words
        is_article = words.folds[index] in words.language.articles
        return is_article and words.language.capitalises_nouns and words.is_name(index)

    def _is_its_syllable(self, source: str, span: Span) -> bool:
        """Whether a name's last word only looks like grammar: "Han Do" for 韩铎."""
        words, last = self._words, span[1] - 1
        is_name = words.is_name(last) and not words.capital_is_forced(last)
        one_each = span[1] - span[0] == len(source)
        return is_name and one_each and self.resemblance(source, span).echo >= CLEAR_ECHO

    def _has_stray_edge(self, source: str, span: Span, basis: Basis) -> bool:
        """Whether a span begins or ends with a word that is no part of a name ("Lin he")."""
        words, (first, end) = self._words, span
        if end - first == 1:
            return words.is_function_word(first) and not words.is_abbreviation(first)
        for edge, gap in ((first, first + 1), (end - 1, end - 1)):
            if words.gaps[gap] is Gap.HYPHEN:
                continue
            grammar, lower = words.is_function_word(edge), not words.capitals[edge]
            if grammar and lower:
                return True
            if grammar and edge == first and self._is_its_article(edge):
                continue
            if grammar and edge > first and self._is_its_syllable(source, span):
                continue
            odd = grammar or (
                lower and words.has_name(span) and not self._is_its_noun(source, edge, first)
            )
            if odd and basis <= Basis.ASSOCIATED and self.is_spare(source, edge):
                return True
        return False
