"""Adds source chapters, editions and drafts. Nothing that is already stored is replaced."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Length

from translation.chunking import add_chunks
from translation.errors import InputError
from translation.models import Chapter, Draft, DraftChapter, Edition, Novel
from translation.prose import counted, list_chapters
from translation.text.chapters import (
    MAX_CHAPTERS,
    MAX_CHARACTERS,
    Book,
    ChapterText,
    require_source,
    split_book,
)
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

    def __str__(self) -> str:
        count = sum(chapter.number != Chapter.FRONT_MATTER for chapter in self.added)
        summary = f"{self.subject}: added {counted(count, 'chapter')}."
        if self.differing:
            places = list_chapters(chapter.number for chapter in self.differing)
            summary += f" The file differs from the stored text in {places}; the stored text stays."
        return summary


@transaction.atomic
def add_source(novel: Novel, text: str | Book) -> Imported:
    """Append the chapters of a Chinese text that the novel does not have yet."""
    book = split_book(text, by_line=novel.line_aligned) if isinstance(text, str) else text
    require_source(book.text)
    front, created = novel.chapters.get_or_create(
        number=Chapter.FRONT_MATTER, defaults={"text": book.front_matter}
    )
    result = Imported("Source", [front], added=[front] if created else [])
    if book.front_matter.strip() not in ("", front.text.strip()):
        result.differing.append(front)

    stored = list(novel.chapters.exclude(pk=front.pk))
    new: list[Chapter] = []
    for part, chapter in zip(book.chapters, recognise(book.chapters, stored), strict=True):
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
        elif differs(chapter, part):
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


@transaction.atomic
def add_edition(novel: Novel, language: str) -> Edition:
    edition, created = novel.editions.get_or_create(language=language)
    if created:
        add_chunks(edition, novel.chapters.all())
    return edition


def require_draft_name(name: str) -> None:
    if not 0 < len(name) <= 60 or name in RESERVED_NAMES:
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
    chapters: Sequence[Chapter] = (),
    is_reference: bool = False,
    is_vouched_for: bool = False,
) -> Imported:
    """Store a translation of some chapters (by default all), to be cut into candidates later.

    One that seems to be of another book is refused, unless a person vouches for it.
    """
    if not (chapters := chapters or list(edition.novel.chapters.all())):
        raise InputError("The novel has no Chinese text yet.")
    texts, doubt = _pair(chapters, text, edition.novel.line_aligned)
    if not is_vouched_for:
        require_translation(edition, texts)
    if doubt:
        raise InputError(doubt)
    return store_draft(edition, name, texts, is_reference=is_reference)


def require_translation(edition: Edition, texts: Mapping[Chapter, str]) -> None:
    pairs = [(chapter.text, text) for chapter, text in texts.items() if chapter.number]
    if is_another_book(pairs, edition.language):
        raise AnotherBook


@transaction.atomic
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


def differs(chapter: Chapter, part: ChapterText) -> bool:
    """Spacing does not count, as it changes from one format to the next."""
    return "".join(chapter.text.split()) != "".join(part.text.split())


def recognise(parts: Sequence[ChapterText], stored: Sequence[Chapter]) -> list[Chapter | None]:
    """Find each part among the stored chapters: by what follows its heading, or else by title."""
    if not stored:
        return [None] * len(parts)
    by_body: defaultdict[str, list[Chapter]] = defaultdict(list)
    by_name: defaultdict[str, list[Chapter]] = defaultdict(list)
    for chapter in stored:
        by_body[_body(chapter)].append(chapter)
        by_name[_name(chapter)].append(chapter)
    matches: list[Chapter | None] = []
    last = Chapter.FRONT_MATTER
    for part in parts:
        alike = chain(by_body[_body(part)], by_name[_name(part)])
        matches.append(match := next((c for c in alike if c.number > last), None))
        last = match.number if match else last
    if len(parts) == len(stored) == 1 and not (parts[0].title or stored[0].title):
        return [stored[0]]  # Two texts with no headings are taken for copies of one.
    return matches


def _pair(
    chapters: Sequence[Chapter], draft: str | Book, by_line: bool
) -> tuple[dict[Chapter, str], str]:
    """The draft's text for each chapter, and what keeps the pairing from being sure."""
    front, *body = chapters
    source = [as_part(chapter) for chapter in body]
    if by_line:
        book = split_like(Book(front.text, source), draft if isinstance(draft, str) else draft.text)
        texts = [book.front_matter, *(part.text for part in book.chapters)]
        return dict(zip(chapters, texts, strict=True)), ""
    book = split_book(draft) if isinstance(draft, str) else draft
    parts = book.chapters
    proposal = propose_pairs(source, parts, {})
    if proposal.doubt and parts[0].title:
        parts = fold_asides(parts)
        proposal = propose_pairs(source, parts, {})
    pairs = zip(proposal.partners, parts, strict=True)
    paired = {body[index]: part.text for index, part in pairs if index is not None}
    return {front: book.front_matter} | paired, proposal.doubt


def _body(chapter: Chapter | ChapterText) -> str:
    return "".join(chapter.text[chapter.heading_length :].split()) or chapter.title


def _name(chapter: Chapter | ChapterText) -> str:
    return chapter.title or chapter.text.lstrip().partition("\n")[0]
