"""Has models translate the chunks that their drafts lack."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet

from translation.agents import local_translator, translator
from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.candidates import add_candidates
from translation.commissions.commission import Commission
from translation.commissions.options import Options
from translation.importing import open_draft
from translation.llm.messages import Ask
from translation.models import Candidate, Chunk, Draft, LanguageModel

CONTEXT_CHUNKS = 40


def translate(
    model: LanguageModel, ask: Ask, brief: Brief, sources: Sequence[str]
) -> list[str | Failure]:
    """By the translator that suits the model."""
    agent = local_translator.translate if model.is_local else translator.translate
    return agent(ask, brief, sources)


class Briefed(Commission[Any]):
    """A commission whose agent is told about the book."""

    def brief(self, chunks: Sequence[Chunk]) -> Brief:
        """The glossary adds its terms to this."""
        return Brief(self.edition.language, self.edition.novel.style_note)


class Translating(Briefed):
    agent = "translator"

    @classmethod
    def model_ids(cls, options: Options) -> list[int]:
        return options.translators

    def prepare(self) -> None:
        open_draft(self.edition, self.model.name, is_uploaded=False)

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        return chunks.filter(~Exists(self._candidates().filter(chunk=OuterRef("pk")))).exclude(
            source=""
        )

    def plan(self, chunks: Iterable[Chunk]) -> Iterator[Sequence[Chunk]]:
        # A request reads as running text, so it never jumps over a chunk or into another chapter.
        for _, numbered in groupby(enumerate(chunks), _stretch):
            stretch = [chunk for _, chunk in numbered]
            yield from [stretch] if self.options.with_translation else self.requests(stretch)

    def requests(self, chunks: Iterable[Chunk]) -> list[list[Chunk]]:
        # A local model has no instructions to pay for, and each chunk gets its own context.
        return [[chunk] for chunk in chunks] if self.model.is_local else super().requests(chunks)

    def brief(self, chunks: Sequence[Chunk]) -> Brief:
        source, translation = self._preceding(chunks[0])
        return replace(super().brief(chunks), preceding=source, preceding_translation=translation)

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[str | Failure]:
        return translate(self.model, ask, self.brief(chunks), [chunk.source for chunk in chunks])

    def store(self, results: dict[Chunk, str]) -> None:
        add_candidates(self._draft, {chunk.pk: text for chunk, text in results.items()})

    def passed(self) -> QuerySet[Candidate] | None:
        return self._candidates()

    def distrust(self) -> None:
        # No check can tell a fluent invention from a translation.
        unmerged = self._candidates().filter(chunk__due=Chunk.Due.MERGE)
        unmerged.exclude(chunk__merged=F("pk")).delete()

    @cached_property
    def _draft(self) -> Draft:
        return self.edition.drafts.get(name=self.model.name)

    def _candidates(self) -> QuerySet[Candidate]:
        return Candidate.objects.filter(draft__edition=self.edition, draft__name=self.model.name)

    def _preceding(self, first: Chunk) -> tuple[str, str]:
        """The source that comes just before in the chapter and, if asked for, its translation."""
        amount = self.options.context
        if not (amount and first.position):
            return "", ""
        earlier = self.edition.chunks.filter(chapter=first.chapter_id, position__lt=first.position)
        sources: dict[int, str] = {}
        for pk, source in earlier.order_by("-position").values_list("pk", "source")[
            :CONTEXT_CHUNKS
        ]:
            if sum(map(len, sources.values())) < amount:
                sources = {pk: source, **sources}
        if not self.options.with_translation:
            return "".join(sources.values())[-amount:], ""
        texts = dict(self._candidates().filter(chunk__in=sources).values_list("chunk", "text"))
        return "".join(sources.values()), "".join(texts.get(pk, "") for pk in sources)


def _stretch(numbered: tuple[int, Chunk]) -> tuple[int, int]:
    index, chunk = numbered
    return chunk.chapter_id, chunk.position - index
