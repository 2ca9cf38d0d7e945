"""Has the editor merge the chunks that have several candidates."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from django.db.models import Count, Q, QuerySet

from translation.agents.attempts import Failure
from translation.agents.editor import Edited, edit
from translation.agents.passages import letter
from translation.bulk import update_rows
from translation.candidates import contenders
from translation.commissions.translating import Briefed
from translation.llm.messages import Ask
from translation.merging import adopt
from translation.models import Candidate, Chunk

NOTHING_TO_COMPARE = "The candidates do not differ."


class Editing(Briefed):
    agent = "editor"

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        worded = Q(candidates__draft__is_reference=False, candidates__text__gt="")
        unseen = chunks.filter(is_edited=False, assessment="")
        return unseen.alias(rivals=Count("candidates", filter=worded)).filter(rivals__gt=1)

    def plan(self, chunks: Iterable[Chunk]) -> Iterator[Sequence[Chunk]]:
        for _, chapter in groupby(chunks, lambda chunk: chunk.chapter_id):
            yield from self.requests(chapter)

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[Edited | Failure]:
        self.candidates = contenders([chunk.pk for chunk in chunks])
        items = [(chunk.source, [c.text for c in self.candidates[chunk.pk]]) for chunk in chunks]
        by_line = self.edition.novel.line_aligned
        return edit(ask, self.brief(chunks), items, self.options.preset, by_line=by_line)

    def store(self, results: dict[Chunk, Edited]) -> None:
        names: dict[int | None, str] = dict(self.edition.drafts.values_list("pk", "name"))
        chunks = Chunk.objects.filter(pk__in=[chunk.pk for chunk in results], is_edited=False)
        chosen, rows = [], []
        for chunk in chunks.select_related("head"):
            edited, candidates = results[chunk], self.candidates[chunk.pk]
            if edited.chosen is None:
                winner = Candidate.objects.create(chunk=chunk, text=edited.text)
            else:
                winner = candidates[edited.chosen]
            chosen.append((chunk, winner, edited.text))
            key = ", ".join(f"{letter(n)} is {names[c.draft_id]}" for n, c in enumerate(candidates))
            assessment = f"{edited.assessment}{self._signature}{key})"
            rows.append(
                (assessment if edited.assessment else NOTHING_TO_COMPARE, False, "", chunk.pk)
            )
        adopt(chosen, agent=self.model.name)
        update_rows(Chunk, ["assessment", "is_untranslated", "problem"], rows)

    def passed(self) -> QuerySet[Chunk]:
        return self.edition.chunks.filter(assessment__contains=self._signature)

    @property
    def _signature(self) -> str:
        return f"\n({self.model}; "
