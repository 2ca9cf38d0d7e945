"""The proofreader: rewrites a passage to use the decided terms, and nothing more."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from glossary.agents.corrections import Correction, check_rewrite
from translation.agents.attempts import Failure, Round, attempt, gather
from translation.agents.instructions import instructions
from translation.agents.labels import labelled, numbered, read_numbered
from translation.agents.paragraphs import has_words, regroup, worded_lines
from translation.llm.messages import Ask, Prompt, Reply

_RETRY_ONCE = (Round.TOGETHER, Round.SINGLY)


class Proof(NamedTuple):
    source: str
    text: str
    corrections: Sequence[Correction]


def proofread(
    ask: Ask,
    language: str,
    items: Sequence[tuple[str, str, Sequence[tuple[str, str, Sequence[str]]]]],
) -> list[str | Failure]:
    """Correct each (source, text, corrections). Lines and separators stay as they are."""
    proofs = [Proof(source, text, [Correction(*c) for c in fixes]) for source, text, fixes in items]
    settled = [_settle(proof, language) for proof in proofs]
    asked = [proof for proof, result in zip(proofs, settled, strict=True) if result is None]
    write, read = partial(write_prompt, language), partial(_read_reply, language)
    answers = iter(attempt(ask, asked, write, read, _RETRY_ONCE))
    return [next(answers) if result is None else result for result in settled]


def write_prompt(language: str, proofs: Sequence[Proof]) -> Prompt:
    parts = []
    number = 1
    for source, text, corrections in proofs:
        lines = worded_lines(text)
        fixes = "; ".join(map(_describe, corrections))
        parts += [labelled("source", source), labelled("fix", fixes), numbered(lines, number)]
        number += len(lines)
    return Prompt(instructions(__package__, "proofreader", language), "".join(parts))


def _describe(correction: Correction) -> str:
    rejected = "".join(f", not {rendering}" for rendering in correction.rejected)
    return f"{correction.source} = {correction.wanted}{rejected}"


def _settle(proof: Proof, language: str) -> str | Failure | None:
    """The result, if it needs no model."""
    if not check_rewrite(proof.text, proof.text, proof.corrections, language):
        return proof.text
    return None if has_words(proof.text) else Failure("there is no translation to proofread")


def _read_reply(language: str, proofs: Sequence[Proof], reply: Reply) -> list[str | Failure]:
    groups = [worded_lines(proof.text) for proof in proofs]
    answers = regroup(read_numbered(reply, sum(map(len, groups))), groups)
    return [
        lines if isinstance(lines, Failure) else _accept(proof, lines, language)
        for proof, lines in zip(proofs, map(gather, answers), strict=True)
    ]


def _accept(proof: Proof, lines: list[str], language: str) -> str | Failure:
    if not all(map(has_words, lines)):
        return Failure("a paragraph was emptied")
    remaining = iter(lines)
    text = "\n".join(
        line.replace(line.strip(), next(remaining), 1) if has_words(line) else line
        for line in proof.text.split("\n")
    )
    return check_rewrite(proof.text, text, proof.corrections, language) or text
