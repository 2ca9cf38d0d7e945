"""What the words of a phrase say for or against its being a rendering of a term."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.lexicon import NAME_TAGS, look_up
from glossary.mining.corpus.phrases import is_outsider
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.findings import Kind
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.resemblance import CLEAR_ECHO, Resemblance

_ABBREVIATION = re.compile("[A-Z]{2,}")


class Verdict(Enum):
    """The most that position may make of a phrase."""

    IMPOSSIBLE = auto()
    DOUBTFUL = auto()
    NEEDS_REPEATING = auto()
    POSSIBLE = auto()


class Plausibility:
    """Judges phrases. `held` has the owners of the renderings that begin at each word."""

    def __init__(self, claims: Claims, held: Mapping[int, Sequence[str]]) -> None:
        self._claims = claims
        self._forms = claims.forms
        self._words = claims.words
        self._held = held
        # An abbreviation that the Chinese has too mostly stands for itself.
        self._abbreviations = set(_ABBREVIATION.findall(claims.ledger.bitext.source))

    def bonus(self, source: str, span: Span) -> float:
        """What the phrase's resemblance to the term adds to the log-odds."""
        likeness = self._forms.resemblance(source, span)
        if likeness.complete:
            return 9.0
        telling = len(morphemes.bare_name(source)) > 1 and source not in self._forms.proper
        by_parts = (4 if telling else 1.5) * likeness.name + 2.5 * likeness.generic
        if self._has_other_title(source, span, likeness):
            return by_parts + 2
        if likeness.echoes:
            return max(by_parts, min(20 * (likeness.echo - 0.55), 6) + 2 * likeness.generic)
        if not likeness.is_unlike and source in self._claims.known:
            by_parts = max(by_parts, 10 * (likeness.echo - 0.45))
        return by_parts - 5 * self._is_romanised_otherwise(source, span)

    def _is_romanised_otherwise(self, source: str, span: Span) -> bool:
        """A romanised name that is not this term's is most likely somebody else's."""
        spare = [self._words.folds[i] for i in range(*span) if self._forms.is_spare(source, i)]
        return bool(spare) and all(map(self._claims.ledger.bitext.sounds.could_be_name, spare))

    def verdict(self, source: str, span: Span) -> Verdict:
        """Whether the phrase could be the term, and on how little evidence."""
        likeness = self._forms.resemblance(source, span)
        if likeness.complete:
            return Verdict.POSSIBLE
        if self._is_never_a_term(source, span) or self._holds_another_term(source, span):
            return Verdict.IMPOSSIBLE
        if self._pads_a_foreign_name(source, span, likeness):
            return Verdict.IMPOSSIBLE
        if likeness.echoes:
            return Verdict.POSSIBLE if likeness.echo >= CLEAR_ECHO else Verdict.NEEDS_REPEATING
        if self._is_address(source, span, likeness):
            return Verdict.IMPOSSIBLE
        if self._is_short_form(source, span, likeness):
            # Half of a two-character nickname may be all that a translator makes of it.
            halved = len(source) == 2 and not likeness.sounded and self._words.has_name(span)
            return Verdict.DOUBTFUL if halved else Verdict.IMPOSSIBLE
        unheard_of = source not in self._claims.keys and look_up(source).tag not in NAME_TAGS
        if unheard_of and not likeness.name and self._is_romanised_otherwise(source, span):
            return Verdict.IMPOSSIBLE
        whole = likeness.name == 1 and (likeness.generic or morphemes.bare_name(source) == source)
        nameless = morphemes.title_of(source) and not likeness.name
        quoted = self._words.surfaces[span[0]] in self._abbreviations
        padded = self._has_spare_segment(source, span) or self._has_spare_noun(source, span)
        untranslated = self._words.language.code == "ru" and self._words.phrase(span).isascii()
        if whole or nameless or quoted or padded or untranslated:
            return Verdict.DOUBTFUL
        generic = likeness.generic or self._has_other_title(source, span, likeness)
        return Verdict.POSSIBLE if generic else Verdict.NEEDS_REPEATING

    def is_stand_in(self, source: str, span: Span) -> bool:
        """Whether a phrase with no telling capital could yet be the term, like "healing potion"."""
        words, (first, end) = self._words, span
        if words.has_name(span) or words.is_function_word(first):
            return False
        if words.capitals[first] and not words.is_ever_lower(first):
            return not words.is_abbreviation(first)
        if end - first < 2:
            return False
        last = self._forms.resemblance(source, (end - 1, end))
        return not last.spare and self._forms.resemblance(source, span).spare <= 1

    def _is_never_a_term(self, source: str, span: Span) -> bool:
        if self._forms.awaits_its_noun(source, span[1] - 1):
            return True
        dated = self._words.folds[span[0]] in self._words.language.calendar
        return dated or self._forms.is_demonym(source, span)

    def _pads_a_foreign_name(self, source: str, span: Span, likeness: Resemblance) -> bool:
        """Whether one word sounds like a known term and the rest is extra: "Tiger" before 伍兹."""
        if span[1] - span[0] < 2 or likeness.generic or source not in self._claims.known:
            return False
        word = self._forms.transcription_within(source, span)
        echo = self._forms.resemblance(source, word).echo if word else 0
        transcribed = morphemes.is_phonetic(source) or source.isascii()
        return transcribed and echo >= max(CLEAR_ECHO, likeness.echo + 0.1)

    def _has_other_title(self, source: str, span: Span, likeness: Resemblance) -> bool:
        """Whether the name is all there, with a title that the glosses do not list for this one."""
        is_title = glosses_of(self._words.language).is_title
        spare = [self._words.folds[i] for i in range(*span) if self._forms.is_spare(source, i)]
        titled = bool(morphemes.title_of(source)) and likeness.name == 1
        return titled and bool(spare) and all(map(is_title, spare))

    def _holds_another_term(self, source: str, span: Span) -> bool:
        """Whether the phrase contains a rendering of something that is not part of this term."""
        return any(
            not any(owner in source and owner != source for owner in self._held[index])
            and not self._translates_a_part(source, index, span)
            for index in range(*span)
            if index in self._held
        )

    def _translates_a_part(self, source: str, index: int, span: Span) -> bool:
        """Whether a word is "West" in "West Virginia" for 西弗吉尼亚, whoever else bears it."""
        likeness = self._forms.resemblance(source, (index, index + 1))
        return span[1] - span[0] > 1 and likeness.name > 0 and not likeness.sounded

    def _is_short_form(self, source: str, span: Span, likeness: Resemblance) -> bool:
        """ "Lin" is not 林远, nor "Azure Cloud" 青云宗: a decision must not lengthen them."""
        stem = self._words.stems[span[0]]
        if span[1] - span[0] == 1 and any(
            len(key) > len(stem) + 3
            and (key.startswith(stem) or key.endswith(stem))
            and self._claims.owners[key].get(source) is not Basis.GUESSED
            for key in self._claims.keys.get(source, ())
        ):
            return True
        if likeness.spare or (likeness.generic and likeness.name):
            return False
        if morphemes.HEADS.get(morphemes.head_of(source)) is Kind.realm and likeness.name == 1:
            return False
        return likeness.sounded or morphemes.bare_name(source) != source

    def _is_address(self, source: str, span: Span, likeness: Resemblance) -> bool:
        """ "Elder Lin" is not 林远, and "her ladyship" is not 林夫人."""
        if morphemes.title_of(source):
            nameless = morphemes.is_address(source) and not likeness.name
            epithet = likeness.generic and likeness.spare and self._words.is_name(span[1] - 1)
            return nameless and (not epithet or self._is_romanised_otherwise(source, span))
        if likeness.generic or (morphemes.head_of(source[2:]) and source not in self._forms.proper):
            return False
        is_title = glosses_of(self._words.language).is_title
        return any(
            is_title(self._words.folds[edge]) and self._forms.is_spare(source, edge)
            for edge in (span[0], span[1] - 1)
        )

    def _has_spare_segment(self, source: str, span: Span) -> bool:
        """Whether the phrase is "something of the" term, and the term alone resembles it."""
        connectors = self._words.language.connectors
        cuts = [i for i in range(span[0] + 1, span[1] - 1) if self._words.folds[i] in connectors]
        if not cuts:
            return False
        sides = (span[0], cuts[0]), (cuts[-1] + 1, span[1])
        return any(
            likeness.name == 1 or (likeness.generic and likeness.name > 0)
            for likeness in (self._forms.resemblance(source, side) for side in sides)
        )

    def _has_spare_noun(self, source: str, span: Span) -> bool:
        """Whether a German or Russian phrase opens with a word that only chances to be there."""
        words, (first, end) = self._words, span
        rest = first + 1, end
        if not words.language.adjective_endings or end - first < 2:
            return False
        if words.gaps[first + 1] is not Gap.SPACE or not self._forms.is_spare(source, first):
            return False
        # An adjective may translate the term's first character, unless the rest does so already.
        needless = is_outsider(words, first) or self._forms.resemblance(source[0], rest).name > 0
        return needless and self._forms.resemblance(source, rest).generic
