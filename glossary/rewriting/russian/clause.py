"""The words around a mention: those of its sentence, and those of its own clause."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from glossary.rewriting.mention import Mention
from glossary.rewriting.patterns import word_set
from glossary.rewriting.russian.government import PREPOSITIONS
from glossary.rewriting.russian.words import NOTHING, Word, read

DASHES = word_set("— – -")
JOINERS = word_set("и или либо")
SUBORDINATORS = word_set("будто где если когда пока поскольку хотя что чтобы")
_CONJUNCTIONS = SUBORDINATORS | word_set("а но чем")
_QUOTES = word_set('« » " “ ” „')
_STOPS = word_set(". ! ? …")
_ABBREVIATIONS = word_set("проф св")


class Clause:
    """`left` and `right` run outwards from the mention, to the ends of its sentence.

    A `place` counts words back from the mention: those nearer than it are taken as part of it.
    """

    def __init__(self, mention: Mention) -> None:
        self.left = _in_sentence(pairwise([*mention.left, ""]))
        right = pairwise([mention.surface, *mention.right])
        self.right = _in_sentence((token, earlier) for earlier, token in right)

    def before(self, place: int) -> Word:
        return self.left[place] if place < len(self.left) else NOTHING

    def after(self, place: int) -> Word:
        return self.right[place] if place < len(self.right) else NOTHING

    def words_before(self, place: int = 0) -> list[Word]:
        """The clause up to a place, in reading order, with any subject before an aside."""
        own, *earlier = (part[::-1] for part in segments(self.left[place:]))
        if any(word.mostly("VERB") for word in own):
            rest = _past_asides(earlier, self.left[place + len(own) :])
            return own if any(word.is_verb for word in rest) else rest + own
        return own

    def words_after(self, *, to_verb: bool = False) -> list[Word]:
        """The rest of the clause. `to_verb` reads on past asides: "Мэй, не думая, ушла"."""
        own, *later = segments(self.right)
        if to_verb and not any(word.is_verb for word in own):
            return own + _past_asides(later, self.right[len(own) :])
        return own


def segments(words: Sequence[Word]) -> Iterator[list[Word]]:
    """The runs of words between punctuation marks and conjunctions."""
    run: list[Word] = []
    for word in words:
        if word.text[0].isalnum() and word.lower not in _CONJUNCTIONS:
            run.append(word)
        else:
            yield run
            run = []
    yield run


def _in_sentence(tokens: Iterable[tuple[str, str]]) -> list[Word]:
    """The words up to a sentence's end. Each token comes with the one before it in the text."""
    words = []
    for token, earlier in tokens:
        if token == "." and earlier.lower() in _ABBREVIATIONS:
            continue
        if token in _STOPS:
            break
        if token not in _QUOTES:
            words.append(read(token, opens_sentence=not (earlier[:1].isalnum() or earlier == ",")))
    return words


def _past_asides(parts: list[list[Word]], words: list[Word]) -> list[Word]:
    """The part in which a clause goes on after asides in commas or brackets. `words` spell them."""
    at = 0
    for number, part in enumerate(parts):
        if words[at].text not in (",", "(", ")") or not part:
            break
        if not _is_aside(part, last=number == len(parts) - 1):
            return part if number else []
        at += len(part) + 1
    return []


def _is_aside(words: list[Word], *, last: bool) -> bool:
    opener = next((w for w in words if not w.is_filler and w.lower not in PREPOSITIONS), NOTHING)
    if opener.mostly("GRND", "PRTF") or opener.lemma == "который":
        return True
    return not (last or any(word.is_verb for word in words))
