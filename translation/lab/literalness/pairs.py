"""What a detector reads, and what it says."""

from collections.abc import Sequence
from typing import NamedTuple

from translation.text.spans import Span


class Phrase(NamedTuple):
    """Words that translate each other. Those of one side need not be adjacent."""

    source: Sequence[Span]
    target: Sequence[Span]
    is_free: bool = False

    def words(self, side: int) -> Sequence[Span]:
        return (self.source, self.target)[side]


class Pair(NamedTuple):
    """A sentence and its translation, with whatever is known of them."""

    source: str
    target: str
    label: bool = False
    """What is to be learned: that a person wrote it, or that some of it is free."""
    phrases: Sequence[Phrase] = ()
    free_words: Phrase | None = None
    """All of its freely translated words, where words are labelled."""


class Verdict(NamedTuple):
    sentence: float
    """The probability of the pair's label."""
    phrases: list[float]
    """That each phrase is free, given even odds beforehand."""
    tokens: list[float]
    """That each token is free: the source's, then the target's."""
