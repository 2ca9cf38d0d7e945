"""Takes in files, all or nothing. Pages, commands and the API all come through here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from glossary import exchange, followups, reversal
from glossary.mining.script import pinyin
from litproj import pipeline
from litproj.models import GlossaryImport
from translation import importing
from translation.access import ARCHIVED
from translation.errors import InputError, blaming
from translation.formats import glossaries, limits
from translation.formats.readers import File, read_manuscript
from translation.forms import Upload
from translation.jobs.models import Run
from translation.locks import exclusive, locked
from translation.models import Edition, Novel, Role
from translation.text.chapters import Book, require_source, split_book


@dataclass(frozen=True)
class DraftFiles:
    name: str
    files: Sequence[File]
    is_reference: bool = False


@dataclass(frozen=True)
class Parcel:
    """The files that arrive together."""

    source: Sequence[File] = ()
    drafts: Sequence[DraftFiles] = ()
    glossary: File | None = None

    @classmethod
    def of(
        cls,
        source: Sequence[Upload],
        drafts: Sequence[Upload],
        glossary: "Upload | None",
        draft_name: str = "",
    ) -> "Parcel":
        """Each of `drafts` is named after its file, unless one name is given for them all."""
        groups = [drafts] if draft_name and drafts else [[draft] for draft in drafts]
        return cls(
            _files(source),
            [DraftFiles(draft_name or _draft_name(group[0]), _files(group)) for group in groups],
            _files([glossary])[0] if glossary else None,
        )


@transaction.atomic
def open_novel(by: User, title: str, language: str, line_aligned: bool) -> Edition:
    # Every slug has a random ending, or a clash would betray a novel that the user cannot see.
    ending = get_random_string(6, "abcdefghjkmnpqrstuvwxyz23456789")
    slug = f"{slugify(pinyin(title))[:40]}-{ending}".lstrip("-")
    novel = Novel.objects.create(slug=slug, title=title, line_aligned=line_aligned)
    novel.memberships.create(user=by, role=Role.MANAGER)
    return importing.add_edition(novel, language)


def read_book(files: Sequence[File], *, is_source: bool, by_line: bool) -> Book:
    with blaming(describe(files)):
        manuscript = read_manuscript(files, is_source=is_source, by_line=by_line)
        if is_source:
            require_source(manuscript.text)
        return split_book(manuscript)


def describe(files: Sequence[File]) -> str:
    return files[0].name if len(files) == 1 else f"{len(files):,} files"


def receive(
    edition: Edition, parcel: Parcel, by: User | None, *, is_vouched_for: bool = False
) -> list[str]:
    """Import files as they are. Returns a line about each."""
    _require_unarchived(edition)
    by_line = edition.novel.line_aligned
    # Reading comes first, so that other people's writes do not wait for it.
    source = read_book(parcel.source, is_source=True, by_line=by_line) if parcel.source else None
    drafts = [read_book(draft.files, is_source=False, by_line=by_line) for draft in parcel.drafts]
    results: list[object] = []
    imported = None
    with locked(edition):
        if source:
            with blaming(describe(parcel.source)):
                results.append(imported := importing.add_source(edition.novel, source))
        for draft, book in zip(parcel.drafts, drafts, strict=True):
            options = {"is_reference": draft.is_reference, "is_vouched_for": is_vouched_for}
            with blaming(describe(draft.files)):
                results.append(
                    importing.add_draft(edition, draft.name, book, beside=imported, **options)
                )
        if parcel.glossary:
            results.append(add_glossary(edition, parcel.glossary, by))
    return [str(result) for result in results]


def start_work(edition: Edition, by: User, *, has_source: bool) -> Run:
    """Queue a run for the edition and, as they share the source, perhaps for the others."""
    for other in edition.novel.editions.exclude(pk=edition.pk) if has_source else ():
        pipeline.start(other, by=by)
    return pipeline.start(edition, by=by)


@exclusive
def add_glossary(
    edition: Edition, file: File, by: User | None, *, overruling: Collection[int] = ()
) -> exchange.Imported:
    _require_unarchived(edition)
    with blaming(file.name):
        rows = glossaries.read_glossary(*file, edition.language)
        result = exchange.import_glossary(edition, rows, by, overruling=overruling)
    if result.decided or result.changes:
        edition.glossary_imports.create(
            author=by,
            name=PurePath(file.name).name,
            decided=result.decided,
            batch=result.batch,
            changes=result.changes,
        )
    return result


def copy_glossary(source: Edition, edition: Edition, by: User) -> exchange.Imported:
    """It goes through an export and an import, so that their rules and Undo hold here too."""
    if not source.entries.exclude(rendering="").exists():
        raise InputError(f"{source} has no decided terms.")
    file = File(f"Copy from {source.novel.slug}", exchange.export_glossary(source))
    with locked(edition):
        result = add_glossary(edition, file, by)
        followups.extract(edition, by)
    return result


@exclusive
def undo_glossary(record: GlossaryImport, by: User) -> None:
    if not GlossaryImport.objects.filter(pk=record.pk, is_undone=False).update(is_undone=True):
        raise InputError(f"The import of {record} has already been undone.")
    changes = [reversal.Change(*change) for change in record.changes]
    reversal.undo_import(record.edition, record.batch, changes, by)
    followups.proofread(record.edition, by)


def _require_unarchived(edition: Edition) -> None:
    if edition.novel.is_archived:
        raise InputError(ARCHIVED)


def _files(uploads: Sequence[Upload]) -> list[File]:
    limits.require_size(sum(upload.size or 0 for upload in uploads))
    return [File(str(upload.name), upload.read()) for upload in uploads]


def _draft_name(upload: Upload) -> str:
    name = PurePath(str(upload.name)).stem[:50]
    return f"{name} draft" if name in importing.RESERVED_NAMES else name
