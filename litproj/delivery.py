"""The files that leave Litproj, and the reasons why a text may not be ready."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from glossary import exchange
from glossary.followups import is_editing_book
from glossary.mentions import flags
from glossary.models import Entry
from glossary.proofreading.embedded import catch_up
from litproj.models import Imprint
from translation import workflow
from translation.errors import InputError
from translation.exporting import FINAL, MERGED, SOURCE, Export, export_text, untranslated_chapters
from translation.formats.glossaries import writer as glossary_writer
from translation.formats.publication import Publication
from translation.formats.writers import FORMATS
from translation.models import Chapter, Chunk, DraftChapter, Edition, EditionChapter
from translation.prose import counted, list_chapters

SELECTIONS = {
    "all": Q(),
    "approved": workflow.APPROVED,
    "changed": workflow.CHANGED_SINCE_DELIVERY | Q(delivered_version=None),
}
_OTHER_EXTENSIONS = {"xlf": "xliff", "markdown": "md"}


@dataclass(frozen=True)
class Order:
    """What to export, and how."""

    format: str = "txt"
    text: str = FINAL
    chapters: str = "all"
    first: int | None = None
    last: int | None = None
    bilingual: bool = False
    appendix: bool = False
    incomplete: bool = False

    def states(self, edition: Edition) -> QuerySet[EditionChapter]:
        """The chapters it asks for. The front matter goes with the beginning of the book."""
        states = edition.chapters.filter(SELECTIONS[self.chapters])
        if self.first and self.first > 1:
            states = states.filter(chapter__number__gte=self.first)
        return states.filter(chapter__number__lte=self.last) if self.last else states

    def versions(self, edition: Edition) -> dict[int, int]:
        return dict(self.states(edition).values_list("chapter__number", "version"))


class Download(NamedTuple):
    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Readiness:
    """What is still open in some chapters."""

    numbers: list[int]
    is_unprocessed: bool
    untranslated: list[int]
    undecided: int
    flagged: int
    failed_checks: int

    @classmethod
    def of(cls, edition: Edition, order: Order) -> "Readiness":
        numbers = sorted(order.versions(edition))
        chunks = edition.chunks.filter(chapter__in=order.states(edition).values("chapter"))
        undecided = edition.entries.filter(status=Entry.Status.OPEN)
        if len(numbers) < edition.chapters.count():
            undecided = undecided.filter(mentions__chunk__in=chunks).distinct()
        return cls(
            numbers=[number for number in numbers if number != Chapter.FRONT_MATTER],
            is_unprocessed=has_outstanding_work(edition, numbers),
            untranslated=sorted(set(untranslated_chapters(edition)) & set(numbers)),
            undecided=undecided.count(),
            flagged=flags(edition).filter(chunk__in=chunks).count(),
            failed_checks=chunks.exclude(problem="").count(),
        )

    def warnings(self) -> Iterator[str]:
        if self.is_unprocessed:
            yield "The latest import has not been processed, so the file may lack it."
        if self.untranslated:
            yield f"Text has no usable translation in {list_chapters(self.untranslated)}."
        if self.flagged:
            yield f"{counted(self.flagged, 'mention')} still flagged for a person."
        if self.failed_checks:
            yield f"{counted(self.failed_checks, 'passage')} to check for missing text."
        if self.undecided:
            yield f"{counted(self.undecided, 'term')} still undecided."


def has_outstanding_work(edition: Edition, numbers: Collection[int] | None = None) -> bool:
    """Whether an import is waiting for a run to align, merge or search it."""
    chunks = edition.chunks.filter(due__lt=Chunk.Due.PROOFREAD)
    uncut = DraftChapter.objects.filter(draft__edition=edition, is_cut=False)
    within = Q() if numbers is None else Q(chapter__number__in=numbers)
    return (
        chunks.filter(within).exists()
        or uncut.filter(within).exists()
        or is_editing_book(edition)
        or edition.entries.filter(is_located=False, status=Entry.Status.DECIDED).exists()
    )


def require_translated(edition: Edition) -> None:
    _refuse(untranslated_chapters(edition))


def format_of(path: Path, formats: Collection[str]) -> str:
    """The format that a file's extension asks for."""
    extension = path.suffix.lower().removeprefix(".")
    format = _OTHER_EXTENSIONS.get(extension, extension)
    if format not in formats:
        endings = ", ".join(f".{known}" for known in formats)
        raise InputError(f"{path.name}: the name must end in one of {endings}.")
    return format


def imprint_of(edition: Edition) -> Imprint:
    return Imprint.objects.filter(edition=edition).first() or Imprint(edition=edition)


@contextmanager
def delivering(
    edition: Edition, order: Order, by: User | None, imprint: Imprint | None = None
) -> Iterator[Download]:
    """Make a file. If it is of the final text, and the block ends well, record its delivery."""
    export, versions = prepare(edition, order)
    book = _dress(export.book, edition, order, imprint or imprint_of(edition))
    format = FORMATS[order.format]
    name = edition.file_name(f"{order.text}.{order.format}")
    yield Download(name, format.media_type, format.write(book))
    if order.text == FINAL:
        workflow.record_delivery(edition, versions, order.format, by)


def glossary_file(edition: Edition, format: str, *, everything: bool) -> Download:
    if format not in glossary_writer.FORMATS:
        raise InputError(f"Choose a format from {', '.join(glossary_writer.FORMATS)}.")
    return Download(
        edition.file_name(f"glossary.{format}"),
        glossary_writer.FORMATS[format].media_type,
        exchange.export_glossary(edition, format, everything=everything),
    )


def prepare(edition: Edition, order: Order) -> tuple[Export, dict[int, int]]:
    """The text that an order asks for, if it is ready, and its chapters' versions."""
    if order.text == FINAL:
        catch_up(edition)
    versions = order.versions(edition)
    if not versions.keys() - {Chapter.FRONT_MATTER}:
        raise InputError("No chapter matches that choice.")
    is_worked_on = order.text in (FINAL, MERGED)
    if is_worked_on and not order.incomplete and has_outstanding_work(edition, list(versions)):
        raise InputError("The latest import has not been processed yet. Finish a run first.")
    export = export_text(edition, order.text, list(versions))
    if not order.incomplete:
        _refuse(export.incomplete)
    return export, versions


def _dress(book: Publication, edition: Edition, order: Order, imprint: Imprint) -> Publication:
    glossary = exchange.glossary_of(edition) if order.appendix else {}
    return replace(
        book,
        title=imprint.title if imprint.title and order.text != SOURCE else book.title,
        author=imprint.author,
        cover=imprint.image,
        glossary=sorted(glossary, key=lambda entry: entry.target.casefold()),
        is_bilingual=order.bilingual,
    )


def _refuse(chapters: list[int]) -> None:
    if chapters:
        raise InputError(f"Text has no usable translation in {list_chapters(chapters)}.")
