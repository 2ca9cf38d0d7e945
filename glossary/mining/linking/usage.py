"""How a rendering is usually written, and which names stand beside it where it faces its term."""

import re
from collections import Counter
from collections.abc import Iterable

from glossary.mining.corpus.phrases import is_german_noun, is_surely_german_noun
from glossary.mining.corpus.words import Gap, Span, Words
from glossary.mining.equivalents.glosses import glosses_of
from glossary.mining.linking.ledger import Link

_IN_OV = re.compile("[ео]в(?P<ending>[аеуы]|[оы][ймх]|[аы]ми|а[мх])?$")


class Usage:
    """Tells the uses of a word that are unlike its linked ones."""

    def __init__(self, words: Words, links: Iterable[Link]) -> None:
        self._words = words
        self._neighbours: set[tuple[str, str, bool]] = set()
        self._in_er: Counter[str] = Counter()  # By stem, links that end in -er, less the others.
        self._in_ov: Counter[tuple[str, str]] = Counter()  # Likewise -ов, by term and stem.
        self._faced: set[str] = set()
        for link in links:
            first, last = link.span[0], link.span[1] - 1
            self._in_er[words.stems[last]] += 1 if words.folds[last].endswith("er") else -1
            for index in range(*link.span) if words.language.code == "ru" else ():
                in_ov = _IN_OV.search(words.folds[index])
                self._in_ov[link.source, words.stems[index]] += 1 if in_ov else -1
            if link.position is not None:
                self._faced.add(words.folds[last].removesuffix("s"))
                self._neighbours.update((self._pair(first, first - 1), self._pair(last, last + 1)))

    def is_inhabitant(self, span: Span) -> bool:
        """Whether this is "Mazedonier", which only its stem ties to the usual "Mazedonien"."""
        words, (first, end) = self._words, span
        if not words.language.capitalises_nouns or end - first > 1:
            return False
        return words.folds[first].endswith("er") and self._in_er[words.stems[first]] < 0

    def is_derivative(self, link: Link) -> bool:
        """Whether this is Королева or Иванова, which only a stem ties to Король or Иван."""
        words = self._words
        return any(
            self._in_ov[link.source, words.stems[index]] < 0
            and (match := _IN_OV.search(words.folds[index]))
            and match["ending"]
            for index in range(*link.span)
        )

    def is_other_word(self, span: Span) -> bool:
        """Whether this is "Rahmen" beside "Rahm". A foreign name takes no German ending but s."""
        words, (first, end) = self._words, span
        alone = words.language.capitalises_nouns and end - first == 1
        return alone and words.folds[first].removesuffix("s") not in self._faced

    def has_stranger(self, index: int) -> bool:
        """Whether a word seems part of another name, like "West" in "West Virginia"."""
        words, after = self._words, index + 1
        genitive = words.language.capitalises_nouns and words.folds[index].endswith("s")
        if self._is_strange(index, after) and not (
            genitive or is_german_noun(words, after) or is_surely_german_noun(words, after)
        ):
            return True
        # Any given name may precede a surname, so that counts only against an everyday word.
        glosses = glosses_of(words.language)
        return (
            self._is_strange(index, index - 1)
            and bool(glosses.parts(words.folds[index]))
            and not glosses.is_title(words.folds[index - 1])
        )

    def _is_strange(self, index: int, neighbour: int) -> bool:
        """Whether a name stands beside a word, as it never does where the word faces its term."""
        words = self._words
        return (
            words.gaps[max(index, neighbour)] is Gap.SPACE
            and words.is_name(neighbour)
            and not (neighbour > index and words.is_abbreviation(neighbour))
            and self._pair(index, neighbour) not in self._neighbours
        )

    def _pair(self, index: int, neighbour: int) -> tuple[str, str, bool]:
        stems = self._words.stems
        return stems[index], "".join(stems[neighbour : neighbour + 1]), neighbour > index
