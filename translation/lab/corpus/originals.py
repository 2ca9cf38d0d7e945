"""Gives shuffled sentences their context back, by finding each in its document (Pal et al.)."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from translation.lab.corpus.filters import cut_noise
from translation.lab.corpus.punctuation import normalise
from translation.lab.prompts import context_before
from translation.text.chapters import Book


class Found(NamedTuple):
    document: int
    context: str


def recover(
    sentences: Sequence[str], originals: Book, language: str, tokens: int
) -> list[Found | None]:
    """None for a sentence that is nowhere, or in several places and so of unknown context."""
    wanted = [_plain(sentence, language) for sentence in sentences]
    patterns = list(dict.fromkeys(filter(None, wanted)))
    # The longest match keeps "Yes." from being found at the end of a longer sentence.
    search = AhoCorasick(
        patterns, MatchKind.LeftmostLongest, implementation=Implementation.NoncontiguousNFA
    )
    documents = [_plain(cut_noise(text, language)[0], language) for text in originals.texts]
    places = defaultdict(list)
    for number, text in enumerate(documents):
        for pattern, start, _ in search.find_matches_as_indexes(text):
            places[patterns[pattern]].append((number, start))
    found = {
        sentence: Found(number, context_before(documents[number], start, tokens))
        for sentence, [(number, start), *others] in places.items()
        if not others
    }
    return [found.get(sentence) for sentence in wanted]


def _plain(text: str, language: str) -> str:
    return " ".join(normalise(text, language).split())
