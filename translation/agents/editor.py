"""The editor: assesses a chunk's candidates against the source, then merges their best parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count

from translation.agents.attempts import Failure, attempt, gather
from translation.agents.brief import Brief
from translation.agents.decorations import undecorate
from translation.agents.faults import check_lines, check_text
from translation.agents.instructions import instructions
from translation.agents.labels import labelled, read_labelled
from translation.agents.paragraphs import end_like, lay_out, regroup
from translation.agents.passages import Passage
from translation.agents.presets import Preset
from translation.llm.messages import Ask, Prompt, Reply, Stop

_NO_ASSESSMENT = Failure("the assessment is missing")
_NAMED_IN_PART = Failure("a whole candidate was named for only part of its passage")
_LACKS_A_LINE = Failure("the candidate taken lacks a line")
_ABRIDGED = Failure("words were abridged instead of written out")


@dataclass(frozen=True)
class Edited:
    """`chosen` is the index of the candidate that was taken unchanged, if one was.

    The assessment calls candidates by `passages.letter`, and is empty if no model was asked.
    """

    text: str
    assessment: str
    chosen: int | None = None


def edit(
    ask: Ask,
    brief: Brief,
    items: Sequence[tuple[str, Sequence[str]]],
    preset: Preset,
    *,
    by_line: bool = False,
) -> list[Edited | Failure]:
    """Merge each (source, candidates), in one request.

    The text has the source's paragraphs, except that a chosen draft keeps its own inside the chunk.
    `by_line` says that line N of every text translates line N of its source, and must go on to.
    """
    passages = [Passage.of(source, candidates, by_line) for source, candidates in items]
    settled = [_settle(passage, brief.language, preset) for passage in passages]
    asked = [passage for passage, result in zip(passages, settled, strict=True) if not result]
    write, read = partial(write_prompt, brief, preset), partial(_read_reply, brief.language)
    answers = iter(attempt(ask, asked, write, read))
    return [result or next(answers) for result in settled]


def write_prompt(brief: Brief, preset: Preset, passages: Sequence[Passage]) -> Prompt:
    naming = "editor-naming" if preset.editor_may_name else "editor-writing"
    system = instructions(__package__, "editor", brief.language, brief.style, naming=naming)
    parts = [brief.notes()]
    for passage, (heading, first, *_) in zip(passages, _labels(passages), strict=True):
        parts += [labelled(heading, ""), passage.show(int(first), preset.editor_may_name)]
    return Prompt(system, "".join(parts))


def _labels(passages: Sequence[Passage]) -> list[list[str]]:
    numbers = count(1)
    return [
        [f"P{index}", *(str(next(numbers)) for _ in passage.lines)]
        for index, passage in enumerate(passages, 1)
    ]


def _settle(passage: Passage, language: str, preset: Preset) -> Edited | Failure | None:
    """The result, if there is nothing for a model to compare."""
    if not passage.lines and not passage.candidates:
        return Edited(lay_out(passage.source, []), "")
    if not passage.candidates:
        return Failure("there is no translation to edit")
    first = next(iter(passage.candidates))
    if not passage.lines:  # A draft's cut can put words opposite a scene break; keep them.
        text = passage.candidates[first]
        return Edited(text if passage.by_line else end_like(passage.source, text), "", first)
    texts = [text.strip() for text in passage.candidates.values()]
    if len(set(texts) if preset.editor_may_name else texts) > 1:
        return None
    result = _take_whole(passage, first, "", language)
    return result if isinstance(result, Edited) else None


def _read_reply(language: str, passages: Sequence[Passage], reply: Reply) -> list[Edited | Failure]:
    labels = _labels(passages)
    answers = read_labelled(reply, [label for group in labels for label in group])
    return [
        lines if isinstance(lines, Failure) else _merge(passage, lines, language, reply.stop)
        for passage, lines in zip(passages, map(gather, regroup(answers, labels)), strict=True)
    ]


def _merge(passage: Passage, answer: list[str], language: str, stop: Stop) -> Edited | Failure:
    assessment, *lines = answer
    if not assessment:
        return _NO_ASSESSMENT
    if any(map(passage.is_abridged, lines)):
        return _ABRIDGED
    names = [passage.named(line) for line in lines]
    if names[0] is not None and len(set(names)) == 1:
        return _take_whole(passage, names[0], assessment, language)
    if any(name is not None and name not in passage.parallel for name in names):
        return _NAMED_IN_PART
    written = undecorate(passage.lines, {i: t for i, t in enumerate(lines) if names[i] is None})
    lines = [written[i] if n is None else passage.parallel[n][i] for i, n in enumerate(names)]
    checked = gather(check_lines(passage.lines, lines, language, stop))
    if isinstance(checked, Failure):
        return checked
    chosen = next((index for index, own in passage.parallel.items() if own == lines), None)
    return Edited(lay_out(passage.source, lines), assessment, chosen)


def _take_whole(passage: Passage, index: int, assessment: str, language: str) -> Edited | Failure:
    text = passage.candidates[index]
    if "" in passage.parallel.get(index, ()):
        return _LACKS_A_LINE
    if fault := check_text(passage.source, text, language):
        return Failure(f"the candidate taken is faulty: {fault.reason}")
    if index in passage.parallel:
        return Edited(lay_out(passage.source, passage.parallel[index]), assessment, index)
    return Edited(end_like(passage.source, text), assessment, index)
