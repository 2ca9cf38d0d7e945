"""What a run will cost in calls and tokens, from counts alone. Retries and reasoning are extra."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from translation.agents import client, editor, translator
from translation.agents.brief import Brief
from translation.agents.presets import Preset
from translation.llm.messages import Prompt, estimate_tokens

# Tokens for each character of modern Chinese. Classical prose yields up to twice the translation.
_SOURCE_RATE = 0.72
_TARGET_RATES = {"en": 0.85, "de": 1.2, "ru": 1.45}
_LABEL_TOKENS = 12  # In one copy of a chunk.
_ASSESSMENT_TOKENS = 30
_VERDICT_TOKENS = 60
_NAMED_SHARE = 0.5
_SHARED_WORDING = 0.3  # Of each candidate after the first.


class Estimate(NamedTuple):
    calls: int
    input: int
    output: int


@dataclass(frozen=True)
class Workload:
    """The source that an agent is to see. `context` is the characters that precede a request."""

    language: str
    preset: Preset
    chunks: int
    characters: int
    chapters: int = 1
    context: int = 0
    style: str = ""
    target_rate: float | None = None
    """Tokens of translation for each character, if some of the book has been translated."""

    @property
    def source_tokens(self) -> float:
        return self.characters * _SOURCE_RATE + self.chunks * _LABEL_TOKENS

    @property
    def target_tokens(self) -> float:
        rate = self.target_rate or _TARGET_RATES[self.language]
        return self.characters * rate + self.chunks * _LABEL_TOKENS

    @property
    def calls(self) -> int:
        if not self.preset.request_characters:
            return self.chunks
        # A chapter's last request is half full on average.
        full = self.characters / self.preset.request_characters
        return min(self.chunks, max(self.chapters, math.ceil(full + self.chapters / 2)))

    def estimate(self, empty: Prompt, read: float, written: float) -> Estimate:
        """For an agent whose prompt is `empty` before any text goes into it."""
        overhead = self.calls * estimate_tokens(empty.system)
        return Estimate(self.calls, round(overhead + read), round(written))


def estimate_translator(work: Workload) -> Estimate:
    """For one model."""
    empty = translator.write_prompt(Brief(work.language, work.style), [])
    context = work.calls * work.context * _SOURCE_RATE
    return work.estimate(empty, context + work.source_tokens, work.target_tokens)


def estimate_editor(work: Workload, candidates: int) -> Estimate:
    empty = editor.write_prompt(Brief(work.language, work.style), work.preset, [])
    written = work.target_tokens * (1 - _NAMED_SHARE * work.preset.editor_may_name)
    shown = candidates - (candidates - 1) * _SHARED_WORDING * work.preset.editor_may_name
    read = work.source_tokens + shown * work.target_tokens
    return work.estimate(empty, read, written + work.chunks * _ASSESSMENT_TOKENS)


def estimate_client(work: Workload) -> Estimate:
    """Each of the workload's chunks is one pair of texts, in one order."""
    empty = client.write_prompt(Brief(work.language, work.style), "", "", "")
    read = work.calls * work.context * _SOURCE_RATE + work.source_tokens + 2 * work.target_tokens
    return work.estimate(empty, read, work.calls * _VERDICT_TOKENS)
