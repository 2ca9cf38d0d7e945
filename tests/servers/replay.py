"""A given translation, looked up for any piece of its source."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from translation.text.alignment import cut_draft
from translation.text.chapters import split_book
from translation.text.checks import find_fault
from translation.text.pairing import pair_chapters
from translation.text.sentences import split_sentences


class Replay:
    """Answers from (source, translation) pairs. A piece of a pair gets its share of the words."""

    def __init__(self, pairs, language="en"):
        pairs = [(_bare(source), " ".join(text.split())) for source, text in pairs]
        self._whole = dict(reversed(pairs))
        parts = [part for pair in pairs if pair[0] for part in _by_sentence(*pair, language)]
        self._source = "".join(source for source, _ in parts)
        self._starts = [0, *accumulate(len(source) for source, _ in parts)]
        self._words = [word for _, text in parts for word in text.split()]
        self._first_words = [0, *accumulate(len(text.split()) for _, text in parts)]
        self._letters = [0, *accumulate(map(len, self._words))]

    @classmethod
    def of_lines(cls, source, draft, language="en"):
        """From two texts in which line N translates line N."""
        return cls(zip(source.splitlines(), draft.splitlines(), strict=True), language)

    @classmethod
    def of_book(cls, source, draft, language="en"):
        """From two texts that have the same chapters."""
        originals = split_book(source).chapters
        pairs, bodies = [], []
        for index, chapter in pair_chapters(originals, split_book(draft).chapters).items():
            (heading, body), (title, text) = _parts(originals[index]), _parts(chapter)
            if find_fault(heading, title, language):  # The rest of the title is in the body.
                body, text = heading + body, title + text
            else:
                pairs.append((heading, title))
            bodies.append((split_sentences(body, "zh"), text))
        for (sentences, _), pieces in zip(bodies, cut_draft(bodies, language), strict=True):
            pairs += _evened(list(zip(sentences, pieces, strict=True)))
        return cls(pairs, language)

    def __call__(self, piece):
        """The translation of `piece`. A piece from another book comes back as it is."""
        bare = _bare(piece)
        if bare in self._whole:
            return self._whole[bare]
        start = self._source.find(bare)
        if start < 0:
            return piece
        first = min(self._word_at(start), len(self._words) - 1)
        return " ".join(self._words[first : max(self._word_at(start + len(bare)), first + 1)])

    def _word_at(self, offset):
        part = min(bisect_right(self._starts, offset), len(self._starts) - 1) - 1
        start, end = self._starts[part : part + 2]
        first, last = (self._letters[word] for word in self._first_words[part : part + 2])
        return bisect_left(self._letters, first + (last - first) * (offset - start) / (end - start))


def _bare(text):
    return "".join(text.split())


def _parts(chapter):
    return chapter.text[: chapter.heading_length], chapter.text[chapter.heading_length :]


def _by_sentence(source, text, language):
    sources, texts = split_sentences(source, "zh"), split_sentences(text, language)
    if len(sources) != len(texts):
        return [(source, text)]
    return _evened(list(zip(sources, texts, strict=True)))


def _evened(pairs):
    """Joins a pair that is much too short or too long to the next, as its cut is likely wrong."""
    usual = sum(len(text) for _, text in pairs) / max(1, sum(len(source) for source, _ in pairs))
    evened = []
    for source, text in pairs:
        if evened and not _fits(*evened[-1], usual):
            source, text = map("".join, zip(evened.pop(), (source, text), strict=True))
        evened.append((source, text))
    while len(evened) > 1 and not _fits(*evened[-1], usual):
        evened[-2:] = [tuple(map("".join, zip(*evened[-2:], strict=True)))]
    return evened


def _fits(source, text, usual):
    return 0.65 * usual * len(source) <= len(text) <= 1.5 * usual * len(source)
