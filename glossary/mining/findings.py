"""What the miner is given and what it reports, as plain data."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a term names."""

    person = "person"
    place = "place"
    sect = "sect"
    technique = "technique"
    item = "item"
    title = "title"  # type: ignore[assignment]  # It hides str.title.
    realm = "realm"
    other = "other"


@dataclass(frozen=True, slots=True)
class Passage:
    """One chunk of source with its text in each draft ("" where a draft has none)."""

    chapter: int
    source: str
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class KnownTerm:
    """A glossary entry or a term found earlier. A decided rendering comes first."""

    source: str
    renderings: tuple[str, ...] = ()
    kind: str = ""


@dataclass(frozen=True, slots=True)
class FoundTerm:
    """A term with its proposed rendering.

    `full_name` is the index of the fullest name of the same person or thing.
    """

    source: str
    kind: str
    gender: str
    suggestion: str
    reason: str
    full_name: int | None = None


@dataclass(frozen=True, slots=True)
class FoundMention:
    """One use of a term: a span of a passage's source, of one of its texts, or of both.

    `draft` is -1 when the passage has no text. `rendering` is the dictionary form of the
    target span. A mention with a `doubt` must not be rewritten without a person's consent.
    """

    term: int
    passage: int
    draft: int
    source_start: int | None
    source_end: int | None
    start: int | None
    end: int | None
    rendering: str
    doubt: str = ""


@dataclass(frozen=True, slots=True)
class Findings:
    """The known terms in their given order, then new ones, best first; and their mentions."""

    terms: list[FoundTerm]
    mentions: list[FoundMention]
