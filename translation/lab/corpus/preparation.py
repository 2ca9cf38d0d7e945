"""From pairs of text to examples: filtered, chunked, and given their context and hints."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from translation.errors import InputError
from translation.lab.corpus.filters import filter_pairs
from translation.lab.corpus.originals import recover
from translation.lab.corpus.pairs import Ledger, Pair
from translation.lab.corpus.punctuation import normalise
from translation.lab.examples import Example, Turn, held_out
from translation.lab.hints import Hint, Term, mark
from translation.lab.prompts import CONTEXT_LABELS, CONTEXT_TOKENS, Request, context_before
from translation.prose import counted
from translation.text.chapters import Book
from translation.text.sentences import split_sentences

CHUNK_SIZE = 10
HINT_SHARE = 0.07

_UNPLACED = "not found"
"""Such pairs are not held out: the context of others in training may have them."""
_TEST_TERMS = 2  # For each held-out pair.
_SHORTEST_TERM = 5  # In bytes: two Chinese characters, or a word that is seldom grammatical.


@dataclass(frozen=True)
class Recipe:
    languages: tuple[str, str]
    chunk_size: int = CHUNK_SIZE
    context: Sequence[str] = ()
    """The sides, "source" and "target", whose preceding text is given."""
    context_tokens: int = CONTEXT_TOKENS
    originals: Mapping[str, Book] = field(default_factory=dict)
    """By side, the documents that the pairs were shuffled out of."""
    hint_share: float = 0
    dev_share: float = 0


@dataclass
class _Chunk:
    document: str
    pairs: range
    context: dict[str, str] = field(default_factory=dict)


def prepare(
    raw: Sequence[Pair], recipe: Recipe, ledger: Ledger
) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and those held out."""
    ours, theirs = recipe.languages
    kept = list(filter_pairs(raw, recipe.languages, ledger))
    if not kept:
        causes = [line for line in ledger.summary() if ": 0 " not in line]
        raise InputError(" ".join([*ledger.notes, f"No text is left ({'; '.join(causes)})."]))
    pairs = [Pair(name, normalise(a, ours), normalise(b, theirs)) for name, a, b in kept]
    changed = sum(before != after for before, after in zip(kept, pairs, strict=True))
    given = counted(sum(bool((a + b).strip()) for _, a, b in raw), "pair")
    ledger.notes.append(f"Kept {len(pairs):,} of {given}; punctuation normalised in {changed:,}.")

    if recipe.originals:
        chunks = _scattered(pairs, recipe, ledger)
    else:
        # Sentences are counted while they still have their Chinese stops.
        lengths = [len(split_sentences(pair.source, ours)) for pair in kept]
        chunks = list(_running(pairs, lengths, recipe))
    known = [chunk.document for chunk in chunks if chunk.document != _UNPLACED]
    names = held_out(known, recipe.dev_share) if recipe.dev_share else set()
    writer = _Writer(pairs, recipe)
    training = [writer.example(chunk) for chunk in chunks if chunk.document not in names]
    if recipe.hint_share:
        ledger.notes.append(
            f"Marked {writer.marked:,} of {counted(writer.aligned, 'aligned word')}."
        )
    return training, [writer.test(chunk) for chunk in chunks if chunk.document in names]


def _running(pairs: Sequence[Pair], lengths: Sequence[int], recipe: Recipe) -> Iterator[_Chunk]:
    """Runs of pairs. None crosses into another document, and neither does its context."""
    for name, group in groupby(range(len(pairs)), lambda index: pairs[index].document):
        indices = list(group)
        texts = {side: "".join(getattr(pairs[n], side) for n in indices) for side in recipe.context}
        offsets = dict.fromkeys(texts, 0)
        start, sentences = indices[0], 0
        for index in indices:
            sentences += lengths[index]
            if sentences >= recipe.chunk_size or index == indices[-1]:
                chunk = _Chunk(name, range(start, index + 1))
                for side, text in texts.items():
                    chunk.context[side] = context_before(text, offsets[side], recipe.context_tokens)
                    offsets[side] += sum(len(getattr(pairs[n], side)) for n in chunk.pairs)
                yield chunk
                start, sentences = index + 1, 0


def _scattered(pairs: Sequence[Pair], recipe: Recipe, ledger: Ledger) -> list[_Chunk]:
    """Shuffled pairs stay single. Each belongs to the document in which it is found."""
    chunks = [_Chunk(_UNPLACED, range(index, index + 1)) for index in range(len(pairs))]
    for side, language in zip(CONTEXT_LABELS, recipe.languages, strict=True):
        if side in recipe.originals:
            sentences = [getattr(pair, side) for pair in pairs]
            places = recover(sentences, recipe.originals[side], language, recipe.context_tokens)
            found = [(chunk, at) for chunk, at in zip(chunks, places, strict=True) if at]
            # A document and its translation are one, and must not be split.
            names = {at.document: c.document for c, at in found if c.document != _UNPLACED}
            for chunk, at in found:
                chunk.context[side] = at.context
                if chunk.document == _UNPLACED:
                    chunk.document = names.get(at.document, f"{side} {at.document}")
            ledger.notes.append(
                f"Found {len(found):,} of {len(pairs):,} in the {side}'s originals."
            )
    return chunks


class _Writer:
    def __init__(self, pairs: Sequence[Pair], recipe: Recipe) -> None:
        self.pairs, self.recipe, self.random = pairs, recipe, random.Random(0)
        self.marked = self.aligned = 0
        self.links: list[list[Hint]] = [[]] * len(pairs)
        if recipe.hint_share:
            from translation.lab.corpus.word_alignment import align_words  # Slow to import.

            self.links = list(align_words([pair[1:] for pair in pairs], recipe.languages))

    def example(self, chunk: _Chunk) -> Example:
        return self._write(chunk, "".join(map(self._hinted, chunk.pairs)), [])

    def test(self, chunk: _Chunk) -> Example:
        """A held-out example has no hints. It lists some terms instead, for measuring recall."""
        terms = dict(term for index in chunk.pairs for term in self._terms(index))
        source = "".join(self.pairs[index].source for index in chunk.pairs)
        return self._write(chunk, source, list(terms.items()))

    def _hinted(self, index: int) -> str:
        hints = [h for h in self.links[index] if self.random.random() < self.recipe.hint_share]
        self.aligned += len(self.links[index])
        self.marked += len(hints)
        return mark(self.pairs[index].source, hints)

    def _terms(self, index: int) -> list[Term]:
        source = self.pairs[index].source
        linked = [(source[start:end], rendering) for start, end, rendering in self.links[index]]
        terms = [
            (word, rendering)
            for word, rendering in linked
            if word != rendering and min(len(word.encode()), len(rendering)) >= _SHORTEST_TERM
        ]
        return self.random.sample(terms, min(_TEST_TERMS, len(terms)))

    def _write(self, chunk: _Chunk, source: str, terms: list[Term]) -> Example:
        ours, theirs = (chunk.context.get(side, "") for side in CONTEXT_LABELS)
        prompt = Request(source.strip(), self.recipe.languages, ours, theirs).messages()
        translation = "".join(self.pairs[index].target for index in chunk.pairs).strip()
        return Example(
            messages=[
                *(Turn(**turn) for turn in prompt),
                Turn(role="assistant", content=translation),
            ],
            document=chunk.document,
            languages=self.recipe.languages,
            terms=terms,
        )
