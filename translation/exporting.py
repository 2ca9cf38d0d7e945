"""Puts a book's text back together, for the writers."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from translation.errors import InputError
from translation.formats.publication import Note, Passage, Publication, Section
from translation.models import Chapter, Chunk, Draft, Edition, Footnote, Revision
from translation.text.lines import split_lines

FINAL, MERGED, SOURCE = "final", "merged", "source"


@dataclass(frozen=True)
class Export:
    book: Publication
    incomplete: list[int]
    """The numbers of the chapters in which text is missing."""


def untranslated_chapters(edition: Edition) -> list[int]:
    chunks = edition.chunks.filter(is_untranslated=True)
    chapters = edition.novel.chapters.filter(pk__in=chunks.values("chapter"))
    return list(chapters.values_list("number", flat=True))


def export_text(
    edition: Edition, which: str = FINAL, numbers: Collection[int] | None = None
) -> Export:
    """The final, merged or source text, or a draft's. Where it has none, the source stands in."""
    chunks = edition.chunks.order_by("chapter__number", "position")
    if numbers is not None:
        chunks = chunks.filter(chapter__number__in=numbers)
    if which == FINAL:
        sections = list(_final_sections(edition, chunks))
    elif which == MERGED:
        merges = Revision.objects.filter(chunk__in=chunks, cause=MERGED).order_by("number")
        texts = dict(merges.values_list("chunk", "text"))
        for pk in chunks.filter(is_untranslated=True).values_list("pk", flat=True):
            if not texts.get(pk, "").strip():
                texts.pop(pk, None)
        sections = list(_sections(chunks, texts))
    elif which == SOURCE:
        sections = list(_sections(chunks, {}))
    else:
        sections = _draft_sections(_find_draft(edition, which), chunks, numbers)

    if which in (FINAL, MERGED):
        lacking = set(untranslated_chapters(edition))
    else:
        lacking = {s.number for s in sections if not all(p.is_translated for p in s.passages)}
    novel, language = edition.novel, "zh" if which == SOURCE else edition.language
    name = f"{novel.slug}-{edition.language}-{which}"
    return Export(
        Publication(name, novel.title, language, sections, is_line_aligned=novel.line_aligned),
        [section.number for section in sections if section.number in lacking and which != SOURCE],
    )


def passage_key(chunk_id: int, revision_number: int) -> str:
    return f"{chunk_id}.{revision_number}"


def _final_sections(edition: Edition, chunks: QuerySet[Chunk]) -> Iterator[Section]:
    footnotes = defaultdict(list)
    for footnote in Footnote.objects.filter(chunk__edition=edition):
        footnotes[footnote.chunk_id].append(footnote)
    rows = chunks.values_list(
        *("chapter__number", "pk", "source", "is_heading", "is_untranslated"),
        *("head__number", "head__text"),
    )
    for number, group in groupby(rows, itemgetter(0)):
        passages = []
        for _, pk, source, is_heading, is_untranslated, revision, text in group:
            is_translated = text is not None and bool(text.strip() or not is_untranslated)
            if not is_translated:
                text = source
            elif edition.novel.line_aligned:  # A passage that was left out still has its lines.
                text += "\n" * (source.count("\n") - text.count("\n"))
            notes = [Note(note.place_in(text), note.text) for note in footnotes.get(pk, ())]
            key = passage_key(pk, revision or 0)
            passages.append(Passage(source, text, is_heading, notes, key, is_translated))
        yield Section(number, passages)


def _sections(chunks: QuerySet[Chunk], texts: dict[int, str]) -> Iterator[Section]:
    rows = chunks.values_list("chapter__number", "pk", "source", "is_heading")
    for number, group in groupby(rows, itemgetter(0)):
        passages = [
            Passage(source, texts.get(pk, source), is_heading, is_translated=pk in texts)
            for _, pk, source, is_heading in group
        ]
        yield Section(number, passages)


def _find_draft(edition: Edition, name: str) -> Draft:
    draft = edition.drafts.filter(name=name).first()
    if draft is None:
        names = [FINAL, MERGED, SOURCE, *edition.drafts.values_list("name", flat=True)]
        raise InputError(f"There is no text called “{name}”. Choose from {', '.join(names)}.")
    return draft


def _draft_sections(
    draft: Draft, chunks: QuerySet[Chunk], numbers: Collection[int] | None
) -> list[Section]:
    texts = dict(draft.candidates.filter(chunk__in=chunks).values_list("chunk", "text"))
    sections = {section.number: section for section in _sections(chunks, texts)}
    for part in draft.chapters.filter(is_cut=False).select_related("chapter"):
        if numbers is None or part.chapter.number in numbers:
            sections[part.chapter.number] = _uncut(part.chapter, part.text)
    return [sections[number] for number in sorted(sections)]


def _uncut(chapter: Chapter, text: str) -> Section:
    """A chapter that no run has aligned yet. Its heading has as many lines as the source's."""
    heading, body = chapter.text[: chapter.heading_length], chapter.text[chapter.heading_length :]
    end = sum(map(len, split_lines(text)[: heading.count("\n")]))
    return Section(chapter.number, [Passage(heading, text[:end], True), Passage(body, text[end:])])
