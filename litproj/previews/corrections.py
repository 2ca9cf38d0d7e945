"""What a person can do to what a preview shows."""

from django.db import transaction

from litproj.models import Preview, PreviewChapter
from litproj.previews.findings import Findings, kept
from translation.errors import InputError
from translation.text.chapters import as_chapter


@transaction.atomic
def split(row: PreviewChapter, offset: int, *, is_titled: bool) -> None:
    """Begin a new chapter at the paragraph that starts at `offset`."""
    least = 0 if row.is_front_matter else max(row.heading_length, 1)
    if not least <= offset < len(row.text) or row.text[offset - 1] != "\n":
        raise InputError("A chapter can begin only at a paragraph after the heading.")
    new = PreviewChapter(owner=row.owner, start=max(row.start, 0) + offset)
    new.part = as_chapter(row.text[offset:], is_titled=is_titled)
    new.save()
    row.text = row.text[:offset]
    row.save(update_fields=["text"])


@transaction.atomic
def join(row: PreviewChapter) -> PreviewChapter:
    """Make a chapter, with its heading, the end of the one before it, and return that."""
    before = row.owner.chapters.filter(start__lt=row.start).last()
    if before is None or before.is_dropped or row.is_dropped:
        raise InputError("A chapter can be joined only to one that is kept, right before it.")
    _require_another(row)
    before.text += row.text
    before.save(update_fields=["text"])
    row.delete()
    return before


@transaction.atomic
def set_dropped(row: PreviewChapter, is_dropped: bool) -> None:
    if row.owner.preview.line_aligned:
        raise InputError("In a line-aligned novel, dropping lines would put the texts out of step.")
    if is_dropped:
        _require_another(row)
    row.is_dropped, row.partner = is_dropped, None
    row.save(update_fields=["is_dropped", "partner"])


@transaction.atomic
def pair(row: PreviewChapter, number: int, *, with_following: bool) -> None:
    """Pair a draft's chapter with the source's chapter `number`, and perhaps the rest in order."""
    findings = Findings(row.owner.preview)
    rows = [other for other in kept(findings.rows(row.owner)) if other.start >= row.start]
    keys = [target.key for target in findings.targets if target.number >= number]
    if row not in rows or not row.owner.draft_name:
        raise InputError("Only a draft's chapters are paired.")
    if all(target.number != number for target in findings.targets):
        raise InputError(f"The Chinese text has no chapter {number}.")
    pairs = dict(zip(rows if with_following else [row], keys, strict=False))
    taken = set(pairs.values())
    displaced = [other for other in findings.rows(row.owner) if other.partner in taken]
    for other in (changed := list({*displaced, *pairs})):
        other.partner = pairs.get(other)
    PreviewChapter.objects.bulk_update(changed, ["partner"], batch_size=500)


def overrule(preview: Preview, place: int, is_overruling: bool) -> None:
    """Choose between a glossary's entry and the reviewer's decision that it conflicts with."""
    others = set(preview.overruling) - {place}
    preview.overruling = sorted(others | {place} if is_overruling else others)
    preview.save(update_fields=["overruling"])


def _require_another(row: PreviewChapter) -> None:
    others = row.owner.chapters.filter(is_dropped=False, start__gte=0).exclude(pk=row.pk)
    if not others.exists():
        raise InputError("At least one chapter must stay.")
