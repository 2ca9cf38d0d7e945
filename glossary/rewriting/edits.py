"""What the rewriter answers: a safe edit, or a doubt for a person to settle."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace passage[start:end] with `text`, in which text[name_start:name_end] is the term.

    The range covers the mention, and reaches beyond it only as far as an article, a preposition
    or a possessive must change.
    """

    start: int
    end: int
    text: str
    name_start: int
    name_end: int

    def apply(self, passage: str) -> str:
        return passage[: self.start] + self.text + passage[self.end :]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A change that cannot be made safely: why, and the best attempt, which a person may accept."""

    reason: str
    guess: Edit
