"""Reads the authors' English–French TED talks, in which people labelled each aligned phrase."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from translation.errors import InputError, blaming
from translation.formats import txt
from translation.lab.literalness.pairs import Pair, Phrase
from translation.text.spans import Span

CORPUS = Path("annotated-ted-talks", "corpus")
LITERAL = {"literal", "equivalence", "lexical_shift"}
FREE = {
    *("transposition", "modulation", "modulation_transposition"),
    *("generalization", "particularization", "figurative"),
}
_UNALIGNED = "unaligned"  # A word that only grammar calls for.
_CONTINUED = "@@"


class Corpus(NamedTuple):
    training: list[Pair]
    test: list[Pair]
    """One further talk."""
    balanced_test: list[Pair]
    """The authors' sample of that talk's phrases, half of them free."""


def read_corpus(folder: Path) -> Corpus:
    """`folder` is a copy of the authors' repository."""
    files = folder / CORPUS
    if not files.is_dir():
        raise InputError(f"{folder} has no {CORPUS}. It should be a copy of YumingZHAI/nlt_xlm.")
    return Corpus(_talks(files, "all"), _talks(files, "subCorpus10"), _sample(files))


def _talks(folder: Path, name: str) -> list[Pair]:
    # Each sentence takes three lines: its number, the English and the French.
    texts, path = _lines(folder / f"{name}.crp"), folder / f"{name}.aln"
    try:
        return [_pair(*row) for row in zip(texts[1::3], texts[2::3], _lines(path), strict=True)]
    except (ValueError, IndexError) as error:
        raise InputError(f"{path} does not align the words of {name}.crp.") from error


def _pair(source: str, target: str, links: str) -> Pair:
    """A link reads "0,1:2:modulation": the source's words, the target's, and the technique."""
    ours, theirs = _words(source), _words(target)
    phrases = []
    free_source: list[Span] = []
    free_target: list[Span] = []
    for link in links.split()[1:]:
        here, there, technique = link.split(":")
        phrase = Phrase(
            _choose(ours, here.split(",")), _choose(theirs, there.split(",")), technique in FREE
        )
        if technique not in {*LITERAL, _UNALIGNED}:
            free_source += phrase.source
            free_target += phrase.target
        is_punctuated = any(set(source[slice(*word)]) & set(".,!?") for word in phrase.source)
        if technique in LITERAL | FREE and not is_punctuated:
            phrases.append(phrase)
    # As the authors count, words that were added do not make a sentence free.
    return Pair(source, target, bool(free_source), phrases, Phrase(free_source, free_target, True))


def _sample(folder: Path) -> list[Pair]:
    endings = "en", "fr", "en.bpe", "fr.bpe", "data"
    columns = [_lines(folder / f"sub10.balanced.{ending}") for ending in endings]
    try:
        return [_sampled_pair(*row) for row in zip(*columns, strict=True)]
    except (ValueError, IndexError, TypeError) as error:
        raise InputError(f"The files {folder / 'sub10.balanced.*'} do not agree.") from error


def _sampled_pair(source: str, target: str, source_bpe: str, target_bpe: str, links: str) -> Pair:
    """Here a link reads "[1, 2]:[3]:literal", and counts the authors' subwords from 1."""
    ours, theirs = list(_subwords(source, source_bpe)), list(_subwords(target, target_bpe))
    phrases = [
        Phrase(
            _choose(ours, (number - 1 for number in json.loads(here))),
            _choose(theirs, (number - 1 for number in json.loads(there))),
            technique.strip() in FREE,
        )
        for here, there, technique in (link.split(":") for link in links.split("\t"))
    ]
    return Pair(source, target, True, phrases)


def _subwords(text: str, bpe: str) -> Iterator[Span]:
    """The word that each subword is part of."""
    words, index = _words(text), 0
    for subword in bpe.split():
        yield words[index]
        index += not subword.endswith(_CONTINUED)


def _words(text: str) -> list[Span]:
    return [word.span() for word in re.finditer(r"\S+", text)]


def _choose(words: Sequence[Span], numbers: Iterable[int | str]) -> list[Span]:
    return sorted({words[int(number)] for number in numbers if number != ""})


def _lines(path: Path) -> list[str]:
    with blaming(path):
        lines = txt.decode(path.read_bytes(), ["utf-8", "ascii"]).split("\n")
    return [line.strip() for line in lines if line.strip()]
