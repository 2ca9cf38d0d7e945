"""The parts of a chunk that an agent needs to see, when the rest needs no work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from translation.agents.paragraphs import has_words
from translation.text.sentences import split_sentences
from translation.text.spans import Span, overlap

_LINE = re.compile(r"[^\n]+")


@dataclass(frozen=True)
class Excerpt:
    """Some spans of a text, none with a line break. They are shown one to a line."""

    whole: str
    spans: Sequence[Span]

    @classmethod
    def of_all(cls, text: str) -> "Excerpt":
        """Every paragraph that has words."""
        return cls(text, [line.span() for line in _LINE.finditer(text) if has_words(line[0])])

    @classmethod
    def around(cls, text: str, targets: Sequence[Span], language: str) -> "Excerpt":
        """The sentences that hold the targets. Neighbours in a paragraph stay together."""
        spans: list[Span] = []
        lengths = map(len, split_sentences(text, language))
        for start, end in pairwise(accumulate(lengths, initial=0)):
            if any(overlap((start, end), target) for target in targets):
                runs_on = spans and spans[-1][1] == start
                spans.append((spans.pop()[0] if runs_on else start, end))
        lines = (line for span in spans for line in _LINE.finditer(text, *span))
        return cls(text, [line.span() for line in lines])

    @property
    def text(self) -> str:
        return "".join(f"{self.whole[start:end]}\n" for start, end in self.spans)

    def place(self, offset: int) -> int:
        """Where an offset into the excerpt lies in the whole."""
        for start, end in self.spans:
            if offset <= end - start:
                break
            offset -= end - start + 1
        return start + offset

    def put_back(self, text: str) -> str:
        """The whole, with a rewritten excerpt in this one's place."""
        parts, position = [], 0
        for (start, end), line in zip(self.spans, text.split("\n")[:-1], strict=True):
            parts += [self.whole[position:start], line]
            position = end
        return "".join(parts) + self.whole[position:]


def facing(source: str, text: str, targets: Sequence[Span]) -> tuple[Excerpt, Excerpt]:
    """The source's paragraphs that hold the targets, and their translations.

    If the two sides have different paragraphs, there is no telling which those are, so all stay.
    """
    sources, texts = Excerpt.of_all(source), Excerpt.of_all(text)
    if len(sources.spans) != len(texts.spans):
        return sources, texts
    kept = [n for n, span in enumerate(sources.spans) if any(overlap(span, t) for t in targets)]
    return (
        Excerpt(source, [sources.spans[n] for n in kept]),
        Excerpt(text, [texts.spans[n] for n in kept]),
    )
