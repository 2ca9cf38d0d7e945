"""An edition's figures, as the dashboard and the `report` command show them."""

from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Count

from glossary.counts import Consistency, consistency
from glossary.decisions import clashes, unmatched
from glossary.mentions import flags
from glossary.models import Entry
from translation.exporting import untranslated_chapters
from translation.models import Chapter, Edition
from translation.prose import counted


@dataclass(frozen=True)
class Report:
    chapters: int
    chunks: int
    untranslated_chapters: list[int]
    terms: int
    decided: int
    flagged: int
    """Mentions that go against a decision and wait for a person."""
    failed_checks: int
    """Passages that look incomplete and wait for a person."""
    clashes: int
    unmatched: int
    """Decided terms that nothing in the translation was found to render."""
    all_terms: Consistency
    decided_terms: Consistency

    @property
    def undecided(self) -> int:
        return self.terms - self.decided

    def summary(self) -> str:
        notes = [f"{counted(self.terms, 'term')}, {self.decided:,} decided."]
        if self.flagged:
            notes.append(f"{counted(self.flagged, 'mention')} flagged for a person.")
        if self.failed_checks:
            notes.append(f"{counted(self.failed_checks, 'passage')} to check for missing text.")
        if self.clashes:
            notes.append(f"{self.clashes:,} terms share a rendering with another.")
        if self.unmatched:
            notes.append(f"{counted(self.unmatched, 'decided term')} not found in the translation.")
        return " ".join(notes)

    def as_json(self) -> dict[str, Any]:
        figures = asdict(self)
        all_terms = figures.pop("all_terms")
        return {"rendered_terms": all_terms.pop("terms"), **all_terms, **figures}

    def table(self) -> list[tuple[str, list[str]]]:
        """Before and after for all terms, then before and after for the decided ones."""
        sets = self.all_terms, self.decided_terms
        rows: list[tuple[str, str, list[tuple[float | None, float | None]]]] = [
            ("Chinese terms", ",", [(s.terms, s.terms) for s in sets]),
            ("Renderings", ",", [(s.renderings_before, s.renderings_after) for s in sets]),
            (
                "Renderings per term",
                ".2f",
                [(s.renderings_per_term_before, s.renderings_per_term_after) for s in sets],
            ),
            ("Same as first mention", ".1%", [(s.ltcr_1_before, s.ltcr_1_after) for s in sets]),
            ("Term success rate", ".1%", [(None, None), (None, sets[1].term_success_rate)]),
        ]
        return [
            (label, ["–" if n is None else format(n, style) for pair in pairs for n in pair])
            for label, style, pairs in rows
        ]


def report(edition: Edition) -> Report:
    terms = edition.entries.filter(status__in=Entry.TERMS)
    statuses = dict(terms.values_list("status").annotate(Count("pk")))
    return Report(
        chapters=edition.novel.chapters.exclude(number=Chapter.FRONT_MATTER).count(),
        chunks=edition.chunks.count(),
        untranslated_chapters=untranslated_chapters(edition),
        terms=sum(statuses.values()),
        decided=statuses.get(Entry.Status.DECIDED, 0),
        flagged=flags(edition).count(),
        failed_checks=edition.chunks.exclude(problem="").count(),
        clashes=clashes(edition).count(),
        unmatched=unmatched(edition).count(),
        all_terms=consistency(terms),
        decided_terms=consistency(terms.filter(status=Entry.Status.DECIDED)),
    )
