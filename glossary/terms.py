"""Finds or creates an edition's entries."""

from collections.abc import Sequence

from glossary.mining.script import pinyin, simplified
from glossary.models import Entry, Term
from translation.bulk import batches
from translation.models import Edition, Novel

TERMS_A_QUERY = 1000


def open_entries(edition: Edition, sources: Sequence[str]) -> dict[str, Entry]:
    """The entry for each Chinese string, in either script. Missing ones are created."""
    entries: dict[str, Entry] = {}
    for batch in batches(sources, TERMS_A_QUERY):
        keys = {source: simplified(source) for source in batch}
        by_key = _open_entries(edition, _open_terms(edition.novel, keys))
        entries |= {source: by_key[key] for source, key in keys.items()}
    return entries


def share_pinned_terms(edition: Edition) -> None:
    """Give an edition the terms that people have vouched for in the novel's other editions."""
    terms = edition.novel.terms.filter(is_pinned=True, sense=0).exclude(entries__edition=edition)
    Entry.objects.bulk_create(Entry(edition=edition, term=term) for term in terms)


def _open_terms(novel: Novel, keys: dict[str, str]) -> list[Term]:
    terms = {term.key: term for term in novel.terms.filter(key__in=keys.values(), sense=0)}
    new = {
        key: Term(novel=novel, source=source, key=key, pinyin=pinyin(source))
        for source, key in keys.items()
        if key not in terms
    }
    return [*terms.values(), *Term.objects.bulk_create(new.values())]


def _open_entries(edition: Edition, terms: Sequence[Term]) -> dict[str, Entry]:
    stored = edition.entries.filter(term__in=terms).select_related("term")
    entries = {entry.term.key: entry for entry in stored}
    new = [Entry(edition=edition, term=term) for term in terms if term.key not in entries]
    return entries | {entry.term.key: entry for entry in Entry.objects.bulk_create(new)}
