"""Adds source chapters, editions and drafts. Nothing that is already stored is replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Sum
from django.db.models.functions import Length

from translation.chunking import add_chunks
from translation.errors import InputError
from translation.formats.txt import clean
from translation.locks import exclusive
from translation.models import Chapter, Draft, DraftChapter, Edition, Novel
from translation.prose import counted, list_chapters
from translation.text import recognition
from translation.text.chapters import (
    MAX_CHAPTERS,
    MAX_CHARACTERS,
    Book,
    ChapterText,
    require_source,
    split_book,
)
from translation.text.lines import refit
from translation.text.pairing import fold_asides, propose_pairs, split_like
from translation.text.provenance import is_another_book

RESERVED_NAMES = {"final", "merged", "source"}


class AnotherBook(InputError):
    def __init__(self) -> None:
        super().__init__(
            "The draft seems to be of a different book, or of other chapters: "
            "its sentences do not follow the Chinese anywhere."
        )


@dataclass
class Imported:
    """What became of one file's chapters."""

    subject: str
    chapters: list[Chapter] = field(default_factory=list)
    """All that it holds, starting with the front matter."""
    added: list[Chapter] = field(default_factory=list)
    differing: list[Chapter] = field(default_factory=list)
    book: Book | None = None
    """A source, as the file has it."""

    def __str__(self) -> str:
        count = sum(chapter.number != Chapter.FRONT_MATTER for chapter in self.added)
        summary = f"{self.subject}: added {counted(count, 'chapter')}."
        if self.differing:
            places = list_chapters(chapter.number for chapter in self.differing)
            summary += f" The file differs from the stored text in {places}; the stored text stays."
        return summary


@exclusive
def add_source(novel: Novel, text: str | Book) -> Imported:
    """Append the chapters of a Chinese text that the novel does not have yet."""
    book = split_book(text, by_line=novel.line_aligned) if isinstance(text, str) else text
    require_source(book.text)
    front, created = novel.chapters.get_or_create(
        number=Chapter.FRONT_MATTER, defaults={"text": book.front_matter}
    )
    result = Imported("Source", [front], added=[front] if created else [], book=book)
    if book.front_matter.strip() not in ("", front.text.strip()):
        result.differing.append(front)

    stored = list(novel.chapters.exclude(pk=front.pk))
    new: list[Chapter] = []
    gap = ""
    for part, chapter in zip(book.chapters, recognise(book.chapters, stored), strict=True):
        if chapter is None:
            part, gap = _after(gap, part), ""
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
        else:
            # A longer copy has blank lines after the chapter with which the last one ended.
            gap = "\n" * (_blank_end(part.text) - _blank_end(chapter.text))
            if differs(chapter, part):
                result.differing.append(chapter)
        result.chapters.append(chapter)

    if len(stored) + len(new) > MAX_CHAPTERS:
        raise InputError(f"A novel may have up to {MAX_CHAPTERS:,} chapters.")
    length = novel.chapters.aggregate(n=Sum(Length("text")))["n"] + sum(len(c.text) for c in new)
    if length > MAX_CHARACTERS:
        raise InputError(f"A novel may have up to {MAX_CHARACTERS:,} characters.")
    result.added += Chapter.objects.bulk_create(new)
    for edition in novel.editions.all():
        add_chunks(edition, result.added)
    return result


@exclusive
def add_edition(novel: Novel, language: str) -> Edition:
    edition, created = novel.editions.get_or_create(language=language)
    if created:
        add_chunks(edition, novel.chapters.all())
    return edition


def require_draft_name(name: str) -> None:
    if not 0 < len(name) <= 60 or name in RESERVED_NAMES or clean(name) != name:
        raise InputError(
            f"A draft needs a name of up to 60 characters, other than "
            f"{', '.join(sorted(RESERVED_NAMES))}."
        )


def open_draft(
    edition: Edition, name: str, *, is_uploaded: bool = True, is_reference: bool = False
) -> Draft:
    """The edition's draft of this name. A new one ranks after all the others."""
    require_draft_name(name)
    kind = {"is_uploaded": is_uploaded, "is_reference": is_reference}
    draft, _ = edition.drafts.get_or_create(
        name=name, defaults={"rank": edition.drafts.count() + 1, **kind}
    )
    if (draft.is_uploaded, draft.is_reference) != (is_uploaded, is_reference):
        raise InputError(f"The name “{name}” belongs to another kind of draft in this edition.")
    return draft


def add_draft(
    edition: Edition,
    name: str,
    text: str | Book,
    *,
    beside: Imported | None = None,
    is_reference: bool = False,
    is_vouched_for: bool = False,
) -> Imported:
    """Store a translation of the novel, or of a source that came `beside` it, to be cut later.

    One that seems to be of another book is refused, unless a person vouches for it.
    """
    if not (chapters := beside.chapters if beside else list(edition.novel.chapters.all())):
        raise InputError("The novel has no Chinese text yet.")
    if edition.novel.line_aligned:
        source = beside.book if beside and beside.book else as_book(chapters)
        texts = pair_by_line(chapters, source, text if isinstance(text, str) else text.text)
        doubt = ""
    else:
        texts, doubt = _pair(chapters, text)
    if not is_vouched_for:
        require_translation(edition, texts)
    if doubt:
        raise InputError(doubt)
    return store_draft(edition, name, texts, is_reference=is_reference)


def require_translation(edition: Edition, texts: Mapping[Chapter, str]) -> None:
    pairs = [(chapter.text, text) for chapter, text in texts.items() if chapter.number]
    if is_another_book(pairs, edition.language):
        raise AnotherBook


@exclusive
def store_draft(
    edition: Edition, name: str, texts: Mapping[Chapter, str], *, is_reference: bool = False
) -> Imported:
    """Store a draft whose chapters are already paired with the novel's."""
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


def as_part(chapter: Chapter) -> ChapterText:
    return ChapterText(chapter.title, chapter.text, chapter.heading_length, chapter.stated_number)


def as_book(chapters: Sequence[Chapter]) -> Book:
    """`chapters` start with the front matter."""
    return Book(chapters[0].text, [as_part(chapter) for chapter in chapters[1:]])


def differs(chapter: Chapter, part: ChapterText) -> bool:
    """Spacing does not count, as it changes from one format to the next."""
    return "".join(chapter.text.split()) != "".join(part.text.split())


def recognise(parts: Sequence[ChapterText], stored: Sequence[Chapter]) -> list[Chapter | None]:
    places = recognition.recognise(parts, [as_part(chapter) for chapter in stored])
    return [None if place is None else stored[place] for place in places]


def pair_by_line(chapters: Sequence[Chapter], source: Book, draft: str) -> dict[Chapter, str]:
    """A line-aligned draft's text for each of the chapters that `source` was stored as.

    A chapter is left out if the stored text has other lines than that copy of it.
    """
    parts = zip(chapters, source.texts, split_like(source, draft).texts, strict=True)
    fitted = {chapter: refit(text, copy, chapter.text) for chapter, copy, text in parts}
    return {chapter: text for chapter, text in fitted.items() if text is not None}


def _blank_end(text: str) -> int:
    return text.count("\n", len(text.rstrip()))


def _after(gap: str, part: ChapterText) -> ChapterText:
    heading_length = part.heading_length and len(gap) + part.heading_length
    return replace(part, text=gap + part.text, heading_length=heading_length)


def _pair(chapters: Sequence[Chapter], draft: str | Book) -> tuple[dict[Chapter, str], str]:
    """The draft's text for each chapter, and what keeps the pairing from being sure."""
    front, *body = chapters
    source = [as_part(chapter) for chapter in body]
    book = split_book(draft) if isinstance(draft, str) else draft
    parts = book.chapters
    proposal = propose_pairs(source, parts, {})
    if proposal.doubt and parts[0].title:
        parts = fold_asides(parts)
        proposal = propose_pairs(source, parts, {})
    pairs = zip(proposal.partners, parts, strict=True)
    paired = {body[index]: part.text for index, part in pairs if index is not None}
    return {front: book.front_matter} | paired, proposal.doubt
