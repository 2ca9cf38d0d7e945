"""Tells the translator and the editor about the terms in their text."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from ahocorasick_rs import AhoCorasick

from glossary.mining.script import simplified
from glossary.models import Entry
from glossary.rulebook import Rulebook
from translation.agents.brief import Brief
from translation.commissions import editing, translating
from translation.models import Chunk, Edition


class _Glossary:
    def __init__(self, edition: Edition) -> None:
        entries = edition.entries.exclude(status=Entry.Status.REJECTED).filter(term__sense=0)
        self.entries = list(entries.values_list("pk", "term__key", "term__gender"))
        self.rulebook = Rulebook([pk for pk, _, _ in self.entries])
        self.search = AhoCorasick([key for _, key, _ in self.entries])

    def add_to(self, brief: Brief, chunks: Sequence[Chunk]) -> Brief:
        if not self.entries:
            return brief
        # Chinese drops subjects, so someone named just before may still be in the scene.
        source = brief.preceding + "".join(chunk.source for chunk in chunks)
        chapter = chunks[0].chapter.number
        terms, genders = {}, {}
        # Short names count inside long ones too: a decision for 黛玉 holds in 林黛玉.
        for index, start, end in self.search.find_matches_as_indexes(simplified(source), True):
            entry, _, gender = self.entries[index]
            wanted = self.rulebook.rule(entry, chapter).wanted
            if wanted and start >= len(brief.preceding):
                terms[source[start:end]] = wanted
            if gender:
                genders[source[start:end]] = gender
        return replace(brief, terms=list(terms.items()), genders=list(genders.items()))


@lru_cache(maxsize=4)
def _glossary(edition: Edition, run_created: datetime) -> _Glossary:
    """Read once for a run: its prompts must stay the same for replies to be reused."""
    return _Glossary(edition)


class _WithTerms(translating.Briefed):
    def brief(self, chunks: Sequence[Chunk]) -> Brief:
        return _glossary(self.edition, self.run.created).add_to(super().brief(chunks), chunks)


class Translating(_WithTerms, translating.Translating):
    pass


class Editing(_WithTerms, editing.Editing):
    pass


translate = Translating.stage
edit = Editing.stage
