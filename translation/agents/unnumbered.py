"""Serves models that ignore the numbered format, and simply translate all that they are given.

Such a model gets the bare text, as it would translate any notes too. Its reply counts only if it
has as many lines as the text.
"""

from collections.abc import Sequence
from dataclasses import replace

from translation.agents.asides import sounds_like_refusal
from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.agents.instructions import instructions
from translation.agents.labels import REFUSED, UNLABELLED, reply_lines
from translation.llm.messages import Prompt, Reply, Stop

UNNUMBERED = replace(UNLABELLED, is_final=True)


def write_prompt(brief: Brief, lines: Sequence[str]) -> Prompt:
    system = instructions(__package__, "translator-plain", brief.language, brief.style)
    notes = replace(brief, preceding="", preceding_translation="").notes()
    return Prompt(f"{system}\n{notes}".strip(), "\n".join(lines))


def read_lines(sources: Sequence[str], reply: Reply, had_notes: bool) -> list[str | Failure]:
    """A line for each source, from a reply that has no labels."""
    lines = reply_lines(reply)
    if len(lines) == 1 and sounds_like_refusal(" ".join(sources), lines[0]):
        return [REFUSED] * len(sources)
    if had_notes or len(lines) != len(sources) or reply.stop in (Stop.TRUNCATED, Stop.REFUSED):
        return [UNNUMBERED] * len(sources)
    return list(lines)
