"""The translator for a local model, which was trained on bare text and knows no numbered lines."""

from collections.abc import Sequence

from translation.agents.attempts import Failure, Round, attempt
from translation.agents.brief import Brief
from translation.agents.labels import CUT_OFF, reply_lines
from translation.agents.paragraphs import lay_out, worded_lines
from translation.agents.translator import brief_after, check_chunks
from translation.llm.messages import Ask, Assignment, Reply, Stop
from translation.text.lines import split_lines
from translation.text.sentences import split_sentences

_OTHER_PARAGRAPHS = Failure("paragraphs were dropped, merged or split")


def translate(ask: Ask, brief: Brief, sources: Sequence[str]) -> list[str | Failure]:
    """A request for each chunk. The results join up as the sources do."""
    return [
        _translate(ask, brief_after(brief, sources[:index]), source)
        for index, source in enumerate(sources)
    ]


def _translate(ask: Ask, brief: Brief, source: str) -> str | Failure:
    """Asking again would give the same reply, so what fails goes by line, and then by sentence."""
    if not (lines := worded_lines(source)):
        return lay_out(source, [])
    [result] = attempt(
        ask,
        [source],
        lambda _: _assignment(brief, lines),
        lambda _, reply: [_read(brief.language, source, reply)],
        [Round.SINGLY],
    )
    pieces = split_lines(source) if len(lines) > 1 else split_sentences(source, "zh")
    if isinstance(result, str) or len(pieces) < 2:
        return result
    texts = []
    for index, piece in enumerate(pieces):
        text = _translate(ask, brief_after(brief, pieces[:index]), piece)
        if isinstance(text, Failure):
            return text
        texts.append(text)
    return "".join(texts)


def _assignment(brief: Brief, lines: Sequence[str]) -> Assignment:
    return Assignment(
        brief.notes(),
        "\n".join(lines),
        brief.language,
        tuple(brief.terms),
        brief.preceding,
        brief.preceding_translation,
    )


def _read(language: str, source: str, reply: Reply) -> str | Failure:
    if reply.stop is Stop.TRUNCATED:
        return CUT_OFF
    count, texts = len(worded_lines(source)), reply_lines(reply)
    # A translator whom the model learned from may have cut a long paragraph into several.
    texts = [" ".join(texts)] if count == 1 else texts
    if len(texts) != count:
        return _OTHER_PARAGRAPHS
    return check_chunks(language, [source], texts, reply.stop)[0]
