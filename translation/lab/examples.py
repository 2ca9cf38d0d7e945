"""Training examples, and the JSONL files that hold them: a line of chat `messages` for each."""

import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from translation.errors import InputError
from translation.lab.hints import Term, unmark
from translation.lab.prompts import Message

DEV_SHARE = 0.05


class Turn(BaseModel):
    role: str
    content: str


class Example(BaseModel):
    """Only `messages` is needed, so that files made elsewhere can be read."""

    messages: list[Turn]
    document: str = ""
    languages: tuple[str, str] | None = None
    terms: list[Term] = []
    """Of a held-out example: words of the source, with what its translation has for them."""

    @property
    def prompt(self) -> list[Message]:
        return [turn.model_dump() for turn in self.messages[:-1]]

    @property
    def source(self) -> str:
        return self.messages[-2].content

    @property
    def translation(self) -> str:
        return self.messages[-1].content

    def without_hints(self) -> "Example":
        """A hint would give away a word of the answer."""
        plain = self.model_copy(deep=True)
        plain.messages[-2].content = unmark(self.source)
        return plain


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(e.model_dump_json(exclude_defaults=True) + "\n" for e in examples)


def read_examples(path: Path) -> list[Example]:
    with path.open("rb") as file:
        examples = [_parse(line, path, n) for n, line in enumerate(file, 1) if line.strip()]
    if not examples:
        raise InputError(f"{path} holds no examples.")
    return examples


def _parse(line: bytes, path: Path, number: int) -> Example:
    try:
        example = Example.model_validate_json(line)
    except ValidationError:
        raise InputError(f"{path}: line {number:,} is not JSON with chat messages.") from None
    if [turn.role for turn in example.messages[-2:]] != ["user", "assistant"]:
        raise InputError(f"{path}: line {number:,} does not end with a text and its translation.")
    example.document = example.document or f"line {number}"
    return example


def held_out(documents: Sequence[str], share: float = DEV_SHARE) -> set[str]:
    """A seeded draw of whole documents: at least one, and never all."""
    names = list(dict.fromkeys(documents))
    if len(names) < 2:
        raise InputError(
            "A development split takes whole documents, and the corpus is all one. "
            "Give it chapter headings, or name each line's document with --documents."
        )
    return set(random.Random(0).sample(names, min(math.ceil(share * len(names)), len(names) - 1)))
