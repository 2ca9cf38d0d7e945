"""Finds the terms of a book and their renderings, with no language model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from glossary.mining import profile
from glossary.mining.bitext import Bitext
from glossary.mining.candidates import Candidates
from glossary.mining.claims import Claims
from glossary.mining.findings import Findings, FoundMention, FoundTerm, Kind, KnownTerm, Passage
from glossary.mining.forms import Basis
from glossary.mining.kinship import full_names
from glossary.mining.languages import language_of
from glossary.mining.ledger import Link
from glossary.mining.linking import link_terms
from glossary.mining.mentions import Mentions
from glossary.mining.script import simplified
from glossary.mining.senses import sense_of_each

_LISTED = 0.5  # The termhood at which the source alone is reason enough to propose a term.


def mine(passages: Sequence[Passage], language: str, known: Sequence[KnownTerm] = ()) -> Findings:
    """Locate the known terms and find new ones. The same input gives the same findings."""
    bitext = Bitext(passages, language_of(language))
    candidates = Candidates(bitext.source)
    senses: dict[str, dict[int, KnownTerm]] = defaultdict(dict)
    for index, term in enumerate(known):
        senses[simplified(term.source)][index] = term
    by_source = {source: [*terms.values()] for source, terms in senses.items()}
    claims = link_terms(bitext, candidates, by_source)
    lister = Mentions(claims, candidates, by_source)
    new = {source for source, links in lister.links.items() if _is_borne_out(source, links, claims)}
    new |= _untranslated(claims, candidates)
    mentions = lister.of([*senses, *sorted(new - senses.keys())])
    ranked = sorted(
        (s for s in new - senses.keys() if mentions[s]), key=lambda s: (-len(mentions[s]), s)
    )
    entries = list(known)
    for source in ranked:
        offset = claims.ledger.offsets[source][0]
        senses[source][len(entries)] = KnownTerm(bitext.written[offset : offset + len(source)])
        entries.append(senses[source][len(entries)])
    by_term: list[list[FoundMention]] = [[] for _ in entries]
    for source, terms in senses.items():
        for mention, index in zip(
            mentions[source], sense_of_each(mentions[source], terms), strict=True
        ):
            by_term[index].append(replace(mention, term=index))
    found = _describe(entries, by_term, claims, lister)
    ordered = sorted((m for own in by_term for m in own), key=_reading_order)
    return Findings(found, ordered)


def _reading_order(mention: FoundMention) -> tuple[int, ...]:
    place = mention.source_start if mention.start is None else mention.start
    return mention.passage, mention.draft, mention.start is None, place or 0, mention.term


def _is_borne_out(source: str, links: Sequence[Link], claims: Claims) -> bool:
    """Whether a new term is spelt or translated somewhere, or else rendered most of the time."""
    sure = [link for link in links if not link.doubt]
    if any(claims.basis(source, link.span) is not Basis.ASSOCIATED for link in sure):
        return True
    return len(sure) > 0 and len(sure) >= len(claims.ledger.unexplained(source))


def _untranslated(claims: Claims, candidates: Candidates) -> set[str]:
    """Likely terms of the passages that have no translation."""
    bitext = claims.ledger.bitext
    bare = [not any(map(str.strip, passage.texts)) for passage in bitext.passages]
    return {
        source
        for source, termhood in candidates.termhood.items()
        if termhood >= _LISTED
        and 2 * sum(bare[bitext.cell_at(at)] for at in candidates.offsets[source])
        > len(candidates.offsets[source])
    }


def _describe(
    entries: Sequence[KnownTerm],
    mentions: Sequence[Sequence[FoundMention]],
    claims: Claims,
    lister: Mentions,
) -> list[FoundTerm]:
    bitext, offsets = claims.ledger.bitext, claims.ledger.offsets
    sources = [simplified(entry.source) for entry in entries]
    kinds = []
    for source, entry in zip(sources, entries, strict=True):
        links = lister.links.get(source, [])[:50]
        spelt = 2 * sum(claims.forms.resemblance(source, link.span).spelt for link in links) > len(
            links
        )
        kinds.append(
            entry.kind
            or profile.kind_of(source, offsets.get(source, ()), bitext.source, spelt=spelt)
        )
    people = {
        s for s, kind in zip(sources, kinds, strict=True) if kind in {Kind.person, Kind.title}
    }
    named = {link.span[0] for source in people for link in lister.links.get(source, ())}
    genders = {
        source: profile.gender_of(source, lister.links.get(source, []), offsets.get(source, ()), bitext, named)
        if source in people else ""
        for source in sources
    }  # fmt: skip
    fuller = full_names(dict(zip(sources, kinds, strict=True)), genders, offsets)
    index_of = {source: index for index, source in reversed(list(enumerate(sources)))}
    terms = []
    for source, entry, kind, own in zip(sources, entries, kinds, mentions, strict=True):
        if entry.renderings:
            suggestion, reason = entry.renderings[0], "It is already in the glossary."
        else:
            suggestion, reason = profile.suggest(source, kind, own)
        full = index_of[fuller[source]] if source in fuller else None
        terms.append(FoundTerm(entry.source, str(kind), genders[source], suggestion, reason, full))
    return terms
