"""How a local model is asked to translate: the same way in training, in tests and in a run."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from translation.agents.labels import labelled
from translation.lab.hints import Term, find_terms, mark
from translation.llm.messages import estimate_tokens
from translation.text.languages import LANGUAGES

CONTEXT_TOKENS = 512
CONTEXT_LABELS = {"source": "before", "target": "before, translated"}
LANGUAGE_NAMES = {"zh": "Chinese", "fr": "French"} | {c: it.name for c, it in LANGUAGES.items()}

_MOST_CHARACTERS_A_TOKEN = 5
_LONGEST_WORD = 30


Message = dict[str, str]
"""A `role` and its `content`."""


@dataclass(frozen=True)
class Request:
    source: str
    languages: tuple[str, str]
    preceding: str = ""
    preceding_translation: str = ""
    terms: Sequence[Term] = ()

    def messages(self, *, hinted: bool = False) -> list[Message]:
        """The instruction is worded as T5 knows it, and parts the context from the text."""
        contexts = zip(
            CONTEXT_LABELS.values(), (self.preceding, self.preceding_translation), strict=True
        )
        notes = "".join(labelled(label, text) for label, text in contexts if text.strip())
        ours, theirs = (LANGUAGE_NAMES[code] for code in self.languages)
        source = mark(self.source, find_terms(self.source, self.terms)) if hinted else self.source
        return [
            {"role": "system", "content": f"{notes}translate {ours} to {theirs}:"},
            {"role": "user", "content": source},
        ]


def read_context(messages: Sequence[Message]) -> tuple[str, str]:
    """The preceding source and translation that a prompt holds."""
    notes = dict(line.partition("] ")[::2] for line in messages[0]["content"].split("\n"))
    source, target = (notes.get(f"[{label}", "") for label in CONTEXT_LABELS.values())
    return source, target


def context_before(text: str, end: int, tokens: int = CONTEXT_TOKENS) -> str:
    """As much of text[:end] as fits into so many tokens, starting with a whole word."""
    first = max(0, end - tokens * _MOST_CHARACTERS_A_TOKEN)
    start = bisect_left(range(end), -tokens, first, key=lambda n: -estimate_tokens(text[n:end]))
    if start and (space := text.find(" ", start - 1, min(end, start + _LONGEST_WORD))) >= 0:
        start = space
    return text[start:end].strip()
