"""What a fine-tuned model saw in training, and so what it is given when it translates."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from translation.errors import InputError
from translation.lab.examples import Example
from translation.lab.hints import unmark
from translation.lab.prompts import read_context
from translation.llm.messages import estimate_tokens

FILE_NAME = "litproj.json"


class Habits(BaseModel):
    """A model from elsewhere has none: it would translate hints and context like any text."""

    hints: bool = False
    context_tokens: tuple[int, int] = (0, 0)
    """The most preceding source, and preceding translation, that an example had."""

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Habits":
        sides = zip(*(read_context(example.prompt) for example in examples), strict=True)
        source, target = (max(map(estimate_tokens, texts)) for texts in sides)
        hints = any(unmark(example.source) != example.source for example in examples)
        return cls(hints=hints, context_tokens=(source, target))


class Figures(BaseModel):
    """On the held-out examples."""

    loss: float
    """In nats, for each token of the translations."""
    d_bleu: float


class Record(BaseModel):
    """Kept beside an adapter from the start of its training."""

    settings: dict[str, str | float]
    habits: Habits
    before: Figures
    after: Figures | None = None

    @classmethod
    def read(cls, folder: Path) -> "Record | None":
        if not (path := folder / FILE_NAME).is_file():
            return None
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError:
            raise InputError(f"{path} is damaged.") from None

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE_NAME).write_text(self.model_dump_json(indent=2), encoding="utf-8")
