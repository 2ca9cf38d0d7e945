"""The translator: one-shot translation of consecutive chunks, paragraph for paragraph."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from translation.agents import unnumbered
from translation.agents.attempts import RETRY_THEN_SPLIT, Failure, Round, attempt, gather
from translation.agents.brief import Brief
from translation.agents.decorations import undecorate
from translation.agents.faults import check_lines
from translation.agents.instructions import instructions
from translation.agents.labels import UNLABELLED, numbered, read_numbered
from translation.agents.paragraphs import has_words, lay_out, regroup, worded_lines
from translation.llm.messages import Ask, Prompt, Reply, Stop
from translation.text.sentences import split_sentences

MOST_PIECES = 8

_COPIED = Failure("the example was copied instead of translating the text")


def translate(ask: Ask, brief: Brief, sources: Sequence[str]) -> list[str | Failure]:
    """Translate the chunks in one request. The results join up as the sources do.

    A chunk that fails for its size or its paragraphs is tried last in up to `MOST_PIECES` pieces,
    until one of them fails. One that comes back without numbers is asked for as bare text.
    """
    results = _translate(ask, brief, sources, RETRY_THEN_SPLIT)
    if bare := [index for index, result in enumerate(results) if result == UNLABELLED]:
        texts = _translate_bare(ask, brief, [sources[index] for index in bare])
        for index, text in zip(bare, texts, strict=True):
            results[index] = text
    for index, result in enumerate(results):
        if isinstance(result, Failure) and result.smaller_may_work:
            moved = brief_after(brief, sources[:index])
            results[index] = _translate_in_pieces(ask, moved, sources[index]) or result
    return results


def write_prompt(brief: Brief, sources: Sequence[str]) -> Prompt:
    example = f"example-{brief.language}"
    system = instructions(__package__, "translator", brief.language, brief.style, example=example)
    return Prompt(system, brief.notes() + numbered(_lines(sources)))


def _lines(sources: Sequence[str]) -> list[str]:
    return [line for source in sources for line in worded_lines(source)]


def _translate(
    ask: Ask, brief: Brief, sources: Sequence[str], rounds: Sequence[Round]
) -> list[str | Failure]:
    def write(batch: Sequence[int]) -> Prompt:
        return write_prompt(brief_after(brief, sources[: batch[0]]), [sources[i] for i in batch])

    def read(batch: Sequence[int], reply: Reply) -> list[str | Failure]:
        chunks = [sources[i] for i in batch]
        lines = _lines(chunks)
        answers = read_numbered(reply, len(lines))
        if UNLABELLED in answers:
            answers = unnumbered.read_lines(lines, reply, had_notes=bool(brief.notes()))
        return check_chunks(brief.language, chunks, answers, reply.stop)

    worded = [index for index, source in enumerate(sources) if has_words(source)]
    results = dict(zip(worded, attempt(ask, worded, write, read, rounds), strict=True))
    return [results.get(index) or lay_out(source, []) for index, source in enumerate(sources)]


def _translate_bare(ask: Ask, brief: Brief, sources: Sequence[str]) -> list[str | Failure]:
    """All the lines at once, or else each chunk's lines one at a time until one of them fails."""

    def read(lines: Sequence[str], reply: Reply) -> list[str | Failure]:
        answers = unnumbered.read_lines(lines, reply, had_notes=False)
        return check_lines(lines, answers, brief.language, reply.stop)

    def request(lines: Sequence[str]) -> list[str | Failure]:
        return attempt(ask, lines, partial(unnumbered.write_prompt, brief), read, [Round.TOGETHER])

    answers: list[str | Failure] = []
    groups = [worded_lines(source) for source in sources]
    for lines, texts in zip(groups, regroup(request(_lines(sources)), groups), strict=True):
        for index, line in enumerate(lines):
            if isinstance(texts[index], Failure):
                [texts[index]] = request([line])
            if isinstance(texts[index], Failure):
                break
        answers += texts
    return check_chunks(brief.language, sources, answers, Stop.FINISHED)


def check_chunks(
    language: str, sources: Sequence[str], answers: Sequence[str | Failure], stop: Stop
) -> list[str | Failure]:
    """Each chunk's translation, from the answers for all their lines."""
    groups, lines = [worded_lines(source) for source in sources], _lines(sources)
    given = undecorate(lines, {i: text for i, text in enumerate(answers) if isinstance(text, str)})
    example = instructions(__package__, f"example-{language}", language)
    answers = [
        _COPIED if f"] {text}\n" in f"{example}\n" and line not in example else given.get(i, text)
        for i, (line, text) in enumerate(zip(lines, answers, strict=True))
    ]
    checked = check_lines(lines, answers, language, stop)
    return [
        texts if isinstance(texts, Failure) else lay_out(source, texts)
        for source, texts in zip(sources, map(gather, regroup(checked, groups)), strict=True)
    ]


def _translate_in_pieces(ask: Ask, brief: Brief, source: str) -> str | None:
    sentences = split_sentences(source, "zh")
    if len(sentences) < 2:
        return None
    size = math.ceil(len(sentences) / MOST_PIECES)
    pieces = ["".join(sentences[i : i + size]) for i in range(0, len(sentences), size)]
    texts = []
    for index, piece in enumerate(pieces):
        [text] = _translate(ask, brief_after(brief, pieces[:index]), [piece], [Round.SINGLY])
        if isinstance(text, Failure):
            return None
        texts.append(text)
    return "".join(texts)


def brief_after(brief: Brief, passed: Sequence[str]) -> Brief:
    """The brief for text that comes later in the request, with as much context as was asked for."""
    if not any(map(has_words, passed)):
        return brief
    amount = len(brief.preceding)
    preceding = (brief.preceding + "".join(passed))[-amount:] if amount else ""
    return replace(brief, preceding=preceding, preceding_translation="")
