"""The beginning and the end of a preview."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from litproj import uploads
from litproj.models import Preview, PreviewChapter, PreviewText
from litproj.previews.findings import Findings, book_of
from translation import importing
from translation.errors import InputError, blaming
from translation.formats.readers import File
from translation.locks import exclusive
from translation.models import Chapter, Edition
from translation.text.chapters import Book
from translation.text.pairing import split_like

LIFETIME = timedelta(days=1)


def stage(preview: Preview, parcel: uploads.Parcel) -> Preview:
    """Read the files into an unsaved preview, and save it. No novel changes."""
    by_line = preview.line_aligned
    books = {}
    if parcel.source:
        books[""] = uploads.read_book(parcel.source, is_source=True, by_line=by_line)
    for draft in parcel.drafts:
        importing.require_draft_name(draft.name)
        if draft.name in books:
            raise InputError(f"Two drafts would be called “{draft.name}”. Rename one file.")
        books[draft.name] = uploads.read_book(draft.files, is_source=False, by_line=by_line)
    if parcel.glossary:
        preview.glossary_name, preview.glossary = parcel.glossary
    with transaction.atomic():
        Preview.objects.filter(created__lt=timezone.now() - LIFETIME).delete()
        preview.save()
        for name, book in books.items():
            _store(preview.texts.create(draft_name=name), book)
        _check(Findings(preview))
    return preview


@transaction.atomic
def confirm(preview: Preview, *, is_vouched_for: bool = False) -> tuple[Edition, list[str]]:
    """Import a preview as it stands, and queue the work. Returns a line about each file."""
    if not Preview.objects.select_for_update().filter(pk=preview.pk).exists():
        raise InputError("These files have already been imported.")
    edition = preview.edition or uploads.open_novel(
        preview.user, preview.title, preview.language, preview.line_aligned
    )
    return edition, _import(edition, preview, is_vouched_for)


@exclusive
def _import(edition: Edition, preview: Preview, is_vouched_for: bool) -> list[str]:
    findings, by = Findings(preview), preview.user
    results: list[object] = []
    if findings.source:
        results.append(imported := importing.add_source(edition.novel, findings.source_book))
    chapters = imported.chapters if findings.source else list(edition.novel.chapters.all())
    for draft in findings.drafts:
        with blaming(f"Draft {draft}"):
            texts = _paired(findings, draft, chapters)
            if not is_vouched_for:
                importing.require_translation(edition, texts)
            results.append(importing.store_draft(edition, draft.draft_name, texts))
    if preview.glossary_name:
        file = File(preview.glossary_name, bytes(preview.glossary))
        results.append(uploads.add_glossary(edition, file, by, overruling=set(preview.overruling)))
    uploads.start_work(edition, by, has_source=findings.source is not None)
    Preview.objects.filter(pk=preview.pk).delete()
    return [str(result) for result in results]


def _store(owner: PreviewText, book: Book) -> None:
    rows = [PreviewChapter(owner=owner, start=PreviewChapter.FRONT_MATTER, text=book.front_matter)]
    start = len(book.front_matter)
    for part in book.chapters:
        rows.append(row := PreviewChapter(owner=owner, start=start))
        row.part = part
        start += len(part.text)
    PreviewChapter.objects.bulk_create(rows)


def _check(findings: Findings) -> None:
    """Refuse at once what no correction in the preview could mend."""
    if findings.drafts and not findings.targets:
        raise InputError("The novel has no Chinese text yet.")
    with blaming(findings.preview.glossary_name):
        findings.glossary()
    for draft in findings.drafts if findings.preview.line_aligned else ():
        with blaming(f"Draft {draft}"):
            split_like(findings.source_book, book_of(findings.rows(draft)).text)


def _paired(findings: Findings, draft: PreviewText, chapters: list[Chapter]) -> dict[Chapter, str]:
    book = book_of(findings.rows(draft))
    if findings.preview.line_aligned:
        return importing.pair_by_line(chapters, findings.source_book, book.text)
    front, *body = chapters
    texts = {}
    for row, index in findings.pairing(draft).partners.items():
        if index is None:
            raise InputError(f"“{row}” has no Chinese chapter. Pair, join or drop it.")
        texts[index] = row.text
    return {front: book.front_matter} | {body[index]: texts[index] for index in sorted(texts)}
