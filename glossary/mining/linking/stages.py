"""Links spans of the translation to terms, surest evidence first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from glossary.mining.chinese import morphemes
from glossary.mining.chinese.candidates import Candidates, locate
from glossary.mining.chinese.segmentation import Segmentation
from glossary.mining.corpus.bitext import Bitext
from glossary.mining.corpus.words import Span, keys_of
from glossary.mining.equivalents.places import names_of_place
from glossary.mining.equivalents.romanisation import whole_spellings
from glossary.mining.findings import KnownTerm
from glossary.mining.linking import proposals
from glossary.mining.linking.association import Association
from glossary.mining.linking.attribution import Attribution
from glossary.mining.linking.boundaries import corrected
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.discovery import Discovery, Match
from glossary.mining.linking.forms import Basis, Forms
from glossary.mining.linking.ledger import Ledger, Link, Pairing
from glossary.mining.linking.nesting import accept_parts, face_short_forms, nest, uncover
from glossary.mining.linking.plausibility import Plausibility
from glossary.mining.linking.search import Search
from glossary.mining.linking.sharing import share_loose, suspend_borrowed
from glossary.mining.linking.widening import widen
from glossary.mining.script import is_han


def link_terms(
    bitext: Bitext, candidates: Candidates, known: Mapping[str, Sequence[KnownTerm]]
) -> Claims:
    """Find every rendering of the known terms and of new ones. The links are in the ledger."""
    matches = list(corrected(Discovery(bitext, candidates).matches(), candidates, known))
    offsets = candidates.offsets | locate({*known, *(m.source for m in matches)}, bitext.source)
    ledger = Ledger(bitext, offsets)
    claims = Claims(ledger, Forms(bitext, known), known)
    for source, entries in known.items():
        _accept_known(claims, source, [r for entry in entries for r in entry.renderings])
    for match in matches:
        _accept_match(claims, match, known.get(match.source, ()))
    claims.search(set(claims.owners))
    borrowed = suspend_borrowed(claims)
    for key in claims.in_claiming_order():
        claims.drop_chance_owners(key)
        claims.settle(key, Room.ISOLATED)
    _look_up_places(claims)
    widen(claims)
    short_forms = face_short_forms(claims)
    held = _hold_back(claims, candidates)
    bitext.tighten((link.span, link.position) for link in ledger.links if link.position is not None)
    plausibility = Plausibility(claims, held)
    _associate(claims, candidates, plausibility)
    ledger.withheld.clear()
    for source, key in borrowed:
        claims.accept(source, key, Basis.KNOWN)
    accept_parts(claims)
    for source, keys in claims.forms.usual_names.items():
        for key in keys:
            claims.accept(source, key, Basis.ASSOCIATED)
    for room in (Room.ALONE, Room.UNHYPHENATED, Room.ANY):
        for key in claims.in_claiming_order():
            claims.settle(key, room)
    share_loose(claims)
    search = Search(claims, plausibility, candidates.segmentation)
    search.accept_clear_leads()
    Attribution(claims).run()
    ledger.links += nest(claims, short_forms)
    uncover(claims)
    search.doubt_other_leads()
    return claims


def _accept_known(claims: Claims, source: str, renderings: list[str]) -> None:
    """Accept the renderings that a known term comes with, and its romanisations."""
    language = claims.words.language
    keys = keys_of(renderings, language)
    for key in filter(None, keys):
        claims.accept(source, key, Basis.KNOWN)
    if source.isascii() and (itself := keys_of([source], language)[0]):
        claims.accept(source, itself, Basis.TRANSLATED)
    if source in claims.ledger.offsets and len(source) > 1 and is_han(source):
        spelt = [language.stem(spelling) for spelling in whole_spellings(source, language)]
        for key in spelt:
            claims.accept(source, key, Basis.SPELT)
        if keys and keys[0] in spelt:
            claims.forms.note_romanised(source, capitalised=not renderings[0].islower())


def _accept_match(claims: Claims, match: Match, entries: Sequence[KnownTerm]) -> None:
    """Accept a discovered rendering, unless it is the decided one with a gloss after it."""
    if match.spelt:
        claims.forms.note_romanised(match.source, capitalised=match.capitals[0])
    elif match.capitals == (True, False):
        # With "Golden Core" decided, "Golden Core stage" needs no change.
        decided = keys_of((r for e in entries for r in e.renderings[:1]), claims.words.language)
        if any(key and match.key.startswith(key) for key in decided):
            return
    claims.accept(match.source, match.key, Basis.SPELT if match.spelt else Basis.TRANSLATED)


def _look_up_places(claims: Claims) -> None:
    """Note the usual names of the known terms that are real places and have no rendering yet."""
    ledger, forms, language = claims.ledger, claims.forms, claims.words.language
    listed = {
        source: keys_of(names, language)
        for source in filter(ledger.offsets.get, claims.known)
        if not (source in ledger.rendered or source in forms.proper or source in forms.common)
        and (names := names_of_place(source, language.code))
    }
    claims.search({key for keys in listed.values() for key in keys})
    for source, keys in listed.items():
        near = [ledger.bitext.words_near(position) for position in ledger.positions(source)]
        forms.usual_names[source] = [k for k in keys if _is_among(claims.spans.get(k, []), near)]


def _is_among(spans: Sequence[Span], stretches: Iterable[Span]) -> bool:
    """Whether any of some ordered spans begins within one of the stretches."""
    return any(
        bisect_left(spans, (first,)) < bisect_left(spans, (end,)) for first, end in stretches
    )


def _hold_back(claims: Claims, candidates: Candidates) -> dict[int, list[str]]:
    """Deal with the renderings that other names touch, like "Qingyun" in "Qingyun Abode".

    Each is linked now, unless the source may have a longer term there, which gets its chance
    first. Returns the owners of those left waiting, by first word.
    """
    ledger = claims.ledger
    held = {}
    for key in claims.in_claiming_order():
        spans = claims.free_spans(key, Room.UNHYPHENATED)
        for pairing in claims.pair(key, spans):
            if _is_within_longer(pairing, claims, candidates):
                ledger.withheld.add((pairing.source, pairing.position))
            elif ledger.span_is_free(pairing.span):
                ledger.record(Link(pairing.source, pairing.span, pairing.position))
        for span in filter(claims.words.has_name, filter(ledger.span_is_free, spans)):
            if owners := claims.fitting_owners(key, span):
                held[span[0]] = owners
    return held


def _is_within_longer(pairing: Pairing, claims: Claims, candidates: Candidates) -> bool:
    text, start = claims.ledger.bitext.source, pairing.position % claims.ledger.bitext.size
    end = start + len(pairing.source)
    return any(
        longer in claims.known or candidates.is_possible(longer)
        for before in range(min(start, 4) + 1)
        for after in range(5)
        if (longer := text[start - before : end + after]) != pairing.source
    )


def _associate(claims: Claims, candidates: Candidates, plausibility: Plausibility) -> None:
    ledger = claims.ledger
    priors = {
        s: prior
        for s in candidates.termhood
        if (prior := candidates.prior(s, ledger.bitext.language)) is not None
    }
    accepted = [*(link.source for link in ledger.links), *filter(ledger.offsets.get, claims.known)]
    priors |= dict.fromkeys(accepted, 0.0)
    _withhold_fragments(ledger, priors, candidates.segmentation, claims.known)
    proposed, names = proposals.from_names(claims, priors)
    for source, prior in priors.items():
        if source not in claims.forms.proper and (
            not prior or candidates.may_lack_capitals(source)
        ):
            proposals.add_by_meaning(claims, source, proposed)
    association = Association(claims, plausibility, priors, names)
    association.run(proposed)
    if nouns := [s for s, prior in priors.items() if not prior and s in claims.forms.common]:
        association.run(proposals.from_repetition(claims, nouns, Counter(claims.words.stems)))


def _withhold_fragments(
    ledger: Ledger, sources: Iterable[str], words: Segmentation, known: Collection[str]
) -> None:
    """Position alone must not link a phrase to a string that is only part of a longer word."""
    size = ledger.bitext.size
    for source in sources:
        for offset in ledger.offsets[source]:
            # A known place is still itself in the name of its team or its city.
            headed = words.text[offset + len(source)] in morphemes.HEADS and source in known
            in_word = words.is_inside_word(offset, source) and not headed
            if in_word or words.is_inside_name(offset, source):
                positions = range(offset, ledger.bitext.drafts * size, size)
                ledger.withheld.update((source, position) for position in positions)
