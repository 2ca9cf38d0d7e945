"""Has one passage translated again, with a person's instruction."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.contrib.auth.models import User
from django.db.models import QuerySet

from glossary.commissions.briefing import Translating
from translation.agents.attempts import Failure
from translation.agents.brief import Brief
from translation.commissions.options import Options
from translation.errors import InputError
from translation.jobs import runs
from translation.llm.errors import ModelStopped
from translation.llm.messages import Ask
from translation.locks import exclusive
from translation.models import Chunk, Edition, LanguageModel, Retranslation


def models_for(edition: Edition, is_manager: bool) -> QuerySet[LanguageModel]:
    """Managers choose what is paid for, so others may use only what a manager has used here."""
    models = LanguageModel.objects.all()
    return models if is_manager else models.filter(pk__in=edition.calls.values("model"))


def pending(chunk: Chunk) -> QuerySet[Retranslation]:
    return chunk.retranslations.filter(candidate=None, run__state="running")


@exclusive
def request(chunk: Chunk, model: LanguageModel, instruction: str, by: User) -> None:
    if pending(chunk).exists():
        raise InputError("This passage is being translated already.")
    options = asdict(Options(translators=[model.pk]))
    run = runs.start(chunk.edition, ["retranslate"], by=by, options=options, urgent=True)
    chunk.retranslations.create(model=model, instruction=instruction, author=by, run=run)


class Retranslating(Translating):
    agent = "retranslator"

    def prepare(self) -> None:
        """It writes no draft."""

    def passed(self) -> None:
        """One passage says too little about a model."""

    def outstanding(self, chunks: QuerySet[Chunk]) -> QuerySet[Chunk]:
        return chunks.filter(pk__in=self.run.retranslations.filter(candidate=None).values("chunk"))

    def brief(self, chunks: Sequence[Chunk]) -> Brief:
        brief, asked = super().brief(chunks), self.run.retranslations.get()
        # The number keeps a second request from being answered with the first one's reply.
        number = chunks[0].retranslations.filter(pk__lte=asked.pk).count() + 1
        return replace(brief, style=f"{brief.style} Version {number}. {asked.instruction}".strip())

    def ask(self, ask: Ask, chunks: Sequence[Chunk]) -> Sequence[str | Failure]:
        try:
            return super().ask(ask, chunks)
        except ModelStopped as error:
            return [Failure(str(error))]

    def store(self, results: dict[Chunk, str]) -> None:
        for chunk, text in results.items():
            self.run.retranslations.update(candidate=chunk.candidates.create(text=text))


stage = Retranslating.stage
