"""Finds the terms of a book and their renderings, with no language model."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from glossary.mining.chinese.candidates import Candidates
from glossary.mining.corpus.bitext import Bitext
from glossary.mining.findings import Findings, FoundMention, FoundTerm, Kind, KnownTerm, Passage
from glossary.mining.languages import language_of
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.ledger import Link
from glossary.mining.linking.stages import link_terms
from glossary.mining.reporting.kinship import Kinship
from glossary.mining.reporting.mentions import Mentions
from glossary.mining.reporting.profile import Profiles
from glossary.mining.reporting.selection import new_terms
from glossary.mining.reporting.senses import share_out
from glossary.mining.reporting.suggestion import suggest
from glossary.mining.script import simplified


def mine(
    passages: Sequence[Passage],
    language: str,
    known: Sequence[KnownTerm] = (),
    ignored: Collection[str] = (),
) -> Findings:
    """Locate the known terms and find new ones. The same input gives the same findings.

    The `ignored` strings, in simplified characters, are never proposed and claim no words.
    """
    bitext = Bitext(passages, language_of(language))
    candidates = Candidates(bitext.source, ignored)
    senses: dict[str, dict[int, KnownTerm]] = defaultdict(dict)
    for index, term in enumerate(known):
        senses[simplified(term.source)][index] = term
    entries = {source: list(terms.values()) for source, terms in senses.items()}

    claims = link_terms(bitext, candidates, entries)
    links = claims.ledger.links_by_source()
    new = new_terms(claims, candidates, links)
    by_source = Mentions(claims, candidates.segmentation, links, entries).of({*senses, *new})

    terms = list(known)
    for source in sorted(filter(by_source.get, new), key=lambda s: (-len(by_source[s]), s)):
        offset = claims.ledger.offsets[source][0]
        terms.append(KnownTerm(bitext.written[offset : offset + len(source)]))
        senses[source][len(terms) - 1] = terms[-1]
    mentions = [m for source, own in senses.items() for m in share_out(by_source[source], own)]
    return Findings(_describe(terms, mentions, claims, links), sorted(mentions, key=_reading_order))


def _reading_order(mention: FoundMention) -> tuple[int, ...]:
    place = mention.source_start if mention.start is None else mention.start
    return mention.passage, mention.draft, mention.start is None, place or 0, mention.term


def _describe(
    terms: Sequence[KnownTerm],
    mentions: Sequence[FoundMention],
    claims: Claims,
    links: Mapping[str, Sequence[Link]],
) -> list[FoundTerm]:
    by_term: dict[int, list[FoundMention]] = defaultdict(list)
    for mention in mentions:
        by_term[mention.term].append(mention)
    profiles, language = Profiles(claims, links), claims.words.language
    sources = [simplified(term.source) for term in terms]
    kinds = [term.kind or profiles.kind(s).value for s, term in zip(sources, terms, strict=True)]
    people = {i for i, kind in enumerate(kinds) if kind in {Kind.person, Kind.title}}
    genders = defaultdict(str, profiles.genders({sources[index] for index in people}))
    # Where a string has several senses, the first stands for it.
    first = {source: index for index, source in reversed(list(enumerate(sources)))}
    kind_of = {source: kinds[first[source]] for source in sources}
    fuller = Kinship(kind_of, genders, claims.ledger.offsets).full_names()
    for short, full in fuller.items():
        genders[full] = genders[full] or genders[short]
    for short, full in fuller.items():
        genders[short] = genders[full]
    return [
        FoundTerm(
            term.source,
            kinds[index],
            genders[source] if index in people else "",
            *suggest(term, kinds[index], fuller.get(source, ""), by_term[index], language),
            full_name=first[fuller[source]] if source in fuller else None,
        )
        for index, (source, term) in enumerate(zip(sources, terms, strict=True))
    ]
