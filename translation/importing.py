"""Adds source chapters, editions and drafts. Nothing that is already stored is replaced."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from translation.chunking import add_chunks
from translation.errors import InputError
from translation.models import Chapter, Draft, DraftChapter, Edition, Novel
from translation.prose import counted, list_chapters
from translation.text.chapters import MAX_CHAPTERS, Book, ChapterText, require_chinese, split_book
from translation.text.pairing import pair_chapters, split_like

RESERVED_NAMES = {"final", "merged", "source"}


@dataclass
class Imported:
    """What became of one file's chapters."""

    subject: str
    chapters: list[Chapter] = field(default_factory=list)
    """All that it holds, starting with the front matter."""
    added: list[Chapter] = field(default_factory=list)
    differing: list[Chapter] = field(default_factory=list)

    def __str__(self) -> str:
        count = sum(chapter.number != Chapter.FRONT_MATTER for chapter in self.added)
        summary = f"{self.subject}: added {counted(count, 'chapter')}."
        if self.differing:
            places = list_chapters(chapter.number for chapter in self.differing)
            summary += f" The file differs from the stored text in {places}; the stored text stays."
        return summary


@transaction.atomic
def add_source(novel: Novel, text: str) -> Imported:
    """Append the chapters of a Chinese text that the novel does not have yet."""
    require_chinese(text)
    book = split_book(text, by_line=novel.line_aligned)
    front, created = novel.chapters.get_or_create(
        number=Chapter.FRONT_MATTER, defaults={"text": book.front_matter}
    )
    result = Imported("Source", [front], added=[front] if created else [])
    if book.front_matter.strip() not in ("", front.text.strip()):
        result.differing.append(front)

    stored = list(novel.chapters.exclude(pk=front.pk))
    new: list[Chapter] = []
    for part, chapter in zip(book.chapters, _recognise(book.chapters, stored), strict=True):
        if chapter is None:
            chapter = Chapter(
                novel=novel,
                number=len(stored) + len(new) + 1,
                title=part.title,
                stated_number=part.number,
                heading_length=part.heading_length,
                text=part.text,
            )
            new.append(chapter)
        elif new:
            raise InputError(
                f"“{new[0]}” is new but comes before “{chapter}”, which is already stored. "
                "Chapters can be added only at the end."
            )
        elif chapter.text.split() != part.text.split():
            result.differing.append(chapter)
        result.chapters.append(chapter)

    if len(stored) + len(new) > MAX_CHAPTERS:
        raise InputError(f"A novel may have up to {MAX_CHAPTERS:,} chapters.")
    result.added += Chapter.objects.bulk_create(new)
    for edition in novel.editions.all():
        add_chunks(edition, result.added)
    return result


@transaction.atomic
def add_edition(novel: Novel, language: str) -> Edition:
    edition, created = novel.editions.get_or_create(language=language)
    if created:
        add_chunks(edition, novel.chapters.all())
    return edition


def open_draft(
    edition: Edition, name: str, *, is_uploaded: bool = True, is_reference: bool = False
) -> Draft:
    """The edition's draft of this name. A new one ranks after all the others."""
    if not 0 < len(name) <= 60 or name in RESERVED_NAMES:
        raise InputError(
            f"A draft needs a name of up to 60 characters, other than "
            f"{', '.join(sorted(RESERVED_NAMES))}."
        )
    kind = {"is_uploaded": is_uploaded, "is_reference": is_reference}
    draft, _ = edition.drafts.get_or_create(
        name=name, defaults={"rank": edition.drafts.count() + 1, **kind}
    )
    if (draft.is_uploaded, draft.is_reference) != (is_uploaded, is_reference):
        raise InputError(f"The name “{name}” belongs to another kind of draft in this edition.")
    return draft


@transaction.atomic
def add_draft(
    edition: Edition,
    name: str,
    text: str,
    *,
    chapters: Sequence[Chapter] = (),
    is_reference: bool = False,
) -> Imported:
    """Store a translation of some chapters (by default all), to be cut into candidates later."""
    chapters = chapters or list(edition.novel.chapters.all())
    texts = _pair(chapters, text, edition.novel.line_aligned)
    draft = open_draft(edition, name, is_reference=is_reference)
    stored = dict(draft.chapters.values_list("chapter", "text"))
    result = Imported(f"{'Reference' if is_reference else 'Draft'} {name}", list(texts))
    for chapter, translation in texts.items():
        if chapter.pk not in stored:
            result.added.append(chapter)
        elif translation.split() not in ([], stored[chapter.pk].split()):
            result.differing.append(chapter)
    DraftChapter.objects.bulk_create(
        DraftChapter(draft=draft, chapter=chapter, text=texts[chapter]) for chapter in result.added
    )
    return result


def _pair(chapters: Sequence[Chapter], text: str, by_line: bool) -> dict[Chapter, str]:
    front, *body = chapters
    source = [ChapterText(c.title, c.text, c.heading_length, c.stated_number) for c in body]
    if by_line:
        book = split_like(Book(front.text, source), text)
        pairs = dict(enumerate(book.chapters))
    else:
        book = split_book(text)
        pairs = pair_chapters(source, book.chapters)
    return {front: book.front_matter} | {body[n]: part.text for n, part in pairs.items()}


def _recognise(parts: Iterable[ChapterText], stored: Sequence[Chapter]) -> list[Chapter | None]:
    """Find each part among the stored chapters: by what follows its heading, or else by title."""
    by_body: defaultdict[str, list[Chapter]] = defaultdict(list)
    by_title: defaultdict[str, list[Chapter]] = defaultdict(list)
    for chapter in stored:
        by_body[_body(chapter)].append(chapter)
        by_title[chapter.title].append(chapter)
    matches: list[Chapter | None] = []
    last = Chapter.FRONT_MATTER
    for part in parts:
        alike = [*by_body[_body(part)], *by_title[part.title]]
        matches.append(match := next((c for c in alike if c.number > last), None))
        last = match.number if match else last
    return matches


def _body(chapter: Chapter | ChapterText) -> str:
    return "".join(chapter.text[chapter.heading_length :].split()) or chapter.title
