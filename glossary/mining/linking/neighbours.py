"""Whether the words beside a rendering make it part of a different name."""

import re
from collections import Counter
from functools import cache

from glossary.mining.corpus.phrases import (
    is_outsider,
    is_surely_german_noun,
    opens_a_compound,
    splits_a_name,
)
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.ledger import Link
from glossary.mining.linking.usage import Usage
from glossary.mining.resemblance import may_be_foreign

_OBLIQUE = tuple("иыеую")  # The last letters of Russian case endings.
_QUARTERS = frozenset("东西南北")
_OPENS_A_TITLE = re.compile(r"[„“«]\w+ $")


class Neighbours:
    """Judges links by what stands next to them, in the draft and in the Chinese."""

    def __init__(self, claims: Claims, usage: Usage) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._words = claims.words
        self._usage = usage
        self._followers = cache(self._count_followers)

    def may_hold(self, link: Link) -> bool:
        """Whether a longer name may hold the link's span, and not be the term's."""
        if self._claims.forms.opens_another_name(link.source, link.span):
            return True
        if link.source in self._claims.forms.impersonal and self._opens_a_fixed_name(link):
            return True
        if self._opens_an_untranslated_name(link.span) or self._lacks_its_noun(link):
            return True
        if splits_a_name(self._words, link.span):
            return not self._is_second_half(link)
        return link.position is None and (self._touches_a_name(link) or self._ends_a_title(link))

    def _opens_a_fixed_name(self, link: Link) -> bool:
        """Whether one name keeps following a foreign place, as in "Tennessee State"."""
        words, end = self._words, link.span[1]
        if words.gaps[end] is not Gap.SPACE or not words.is_name(end):
            return False
        if words.language.capitalises_nouns:
            is_apart = is_surely_german_noun(words, end)
        else:
            is_apart = is_outsider(words, end) or self._is_declined_name(link.span)
        # A word with a gloss is likely to translate the Chinese: "Norland Academy".
        is_glossed = glosses_of(words.language).parts(words.folds[end])
        if is_apart or is_glossed or not self._ledger.word_is_free(end):
            return False
        likeness = self._claims.forms.resemblance(link.source, link.span)
        is_foreign = may_be_foreign(link.source) or (likeness.echoes and not likeness.sounded)
        return is_foreign and self._followers(words.key(link.span))[words.folds[end]] > 1

    def _opens_an_untranslated_name(self, span: Span) -> bool:
        """Russian leaves the names of clubs and papers in Latin letters: "Texas Tribune"."""
        words, end = self._words, span[1]
        if words.language.code != "ru" or words.gaps[end] is not Gap.SPACE:
            return False
        is_latin = words.phrase((span[0], end + 1)).isascii()
        return is_latin and words.capitals[end] and self._ledger.word_is_free(end)

    def _lacks_its_noun(self, link: Link) -> bool:
        """Whether a Russian span ends in an adjective of the next word: "Чёрный хронометр"."""
        words, end = self._words, link.span[1]
        if words.language.code != "ru" or not words.is_attribute(end - 1) or words.capitals[end]:
            return False
        from glossary.rewriting.russian.dictionary import readings  # Only Russian loads it.

        own, following = (readings(words.folds[index]) for index in (end - 1, end))
        if not (own and following and own[0].has("ADJF") and following[0].has("NOUN", "ADJF")):
            return False
        agrees = any(a.case == b.case for a in own for b in following)
        return agrees and not self._claims.forms.resemblance(link.source, link.span).generic

    def _count_followers(self, key: str) -> Counter[str]:
        ends = (end for _, end in self._claims.spans.get(key, ()) if self._words.joined(end))
        return Counter(self._words.folds[end] for end in ends)

    def _is_second_half(self, link: Link) -> bool:
        """Whether the Chinese too has the term on its own, in "Black-Daley" or "West-Sumatra"."""
        words, bitext, (first, end) = self._words, self._ledger.bitext, link.span
        if link.position is None or words.gaps[end] is Gap.HYPHEN:
            return False
        if bitext.source[link.position % bitext.size - 1] in "·-":
            return True
        parts = glosses_of(words.language).parts(words.folds[first - 1])
        return link.source in self._claims.forms.impersonal and any(
            map(_QUARTERS.intersection, parts)
        )

    def _ends_a_title(self, link: Link) -> bool:
        """Whether the span ends a quoted title of two words with capitals: „True West“."""
        words, first = self._words, link.span[0]
        start, end = words.offsets(link.span)
        return (
            words.text[end] in "“”»"
            and words.capitals[first - 1]
            and not glosses_of(words.language).is_title(words.folds[first - 1])
            and _OPENS_A_TITLE.search(words.text, max(0, words.starts[first - 1] - 1), start)
            is not None
        )

    def _touches_a_name(self, link: Link) -> bool:
        """Whether another name follows ("Amber Hall") or a hyphen ties the span to a word."""
        words, (first, end) = self._words, link.span
        if Gap.HYPHEN in (words.gaps[first], words.gaps[end]):
            return not opens_a_compound(words, link.span)
        if link.source in self._claims.forms.impersonal and self._is_declined_name(link.span):
            return False
        followed = words.gaps[end] is Gap.SPACE and self._ledger.word_is_free(end)
        return (followed and not (is_outsider(words, end) or words.is_abbreviation(end))) or (
            end - first == 1 and self._usage.has_stranger(first)
        )

    def _is_declined_name(self, span: Span) -> bool:
        """A foreign name declines only at its end, so "Индонезии Йоханнес" holds two names."""
        word = self._words.folds[span[1] - 1]
        return word.endswith(_OBLIQUE) and not glosses_of(self._words.language).parts(word)
