from dataclasses import dataclass, field

from django.db.models import QuerySet

from translation.agents.presets import PRESETS, STANDARD, Preset
from translation.models import Chunk, Edition

DEFAULT_CONTEXT = 200
MAX_CONTEXT = 5000


@dataclass(frozen=True)
class Options:
    """What a run is asked to do. Models are given by id."""

    translators: list[int] = field(default_factory=list)
    editor: int | None = None
    extractor: int | None = None
    proofreader: int | None = None
    preset_name: str = STANDARD.name
    first_chapter: int | None = None
    last_chapter: int | None = None
    context: int = DEFAULT_CONTEXT
    """Characters of the preceding source that a translator sees."""
    with_translation: bool = False
    """It sees their translation too, so each chapter runs in order."""
    accept_suggestions: bool = False
    evaluators: list[int] = field(default_factory=list)
    """The models that judge a campaign, or translate for a sweep."""
    subject: int | None = None
    """The id of the campaign, scoring or sweep that the run is about."""

    @property
    def preset(self) -> Preset:
        return PRESETS[self.preset_name]

    @property
    def models(self) -> set[int]:
        agents = filter(None, [self.editor, self.extractor, self.proofreader])
        return {*self.translators, *self.evaluators, *agents}

    def chunks(self, edition: Edition) -> QuerySet[Chunk]:
        """The chunks that models may be given. The front matter goes with the first chapter."""
        chunks = edition.chunks.all()
        if self.first_chapter and self.first_chapter > 1:
            chunks = chunks.filter(chapter__number__gte=self.first_chapter)
        if self.last_chapter:
            chunks = chunks.filter(chapter__number__lte=self.last_chapter)
        return chunks
