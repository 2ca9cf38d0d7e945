"""Links spans of the translation to terms, surest evidence first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from glossary.mining import morphemes, proposals
from glossary.mining.association import Association
from glossary.mining.attribution import Attribution
from glossary.mining.bitext import Bitext
from glossary.mining.boundaries import corrected
from glossary.mining.candidates import Candidates, locate
from glossary.mining.claims import Claims
from glossary.mining.discovery import Discovery
from glossary.mining.findings import Kind, KnownTerm
from glossary.mining.forms import Basis, Forms
from glossary.mining.languages import Language
from glossary.mining.ledger import Ledger, Link, Pairing
from glossary.mining.lexicon import is_ordinary, look_up
from glossary.mining.nesting import face_short_forms, nest
from glossary.mining.plausibility import Plausibility
from glossary.mining.romanisation import whole_spellings
from glossary.mining.script import is_han
from glossary.mining.segmentation import Segmentation
from glossary.mining.words import keys_of

_POSSIBLE = -4.5  # The least termhood at which a translation may still prove a term.
_LIKELY = -2.5  # The least at which a term is looked for among lower-case words too.
_EVERYDAY = 1000  # The dictionary frequency above which a word is hardly ever a name.
_LEAST_DENSITY = 1 / 300


def link_terms(
    bitext: Bitext, candidates: Candidates, known: Mapping[str, Sequence[KnownTerm]]
) -> Claims:
    """Find every rendering of the known terms and of new ones. The links are in the ledger."""
    matches = list(corrected(Discovery(bitext, candidates).matches(), candidates, known))
    offsets = candidates.offsets | locate({*known, *(m.source for m in matches)}, bitext.source)
    ledger = Ledger(bitext, offsets)
    claims = Claims(ledger, Forms(bitext.words, known), known)
    for source, entries in known.items():
        _accept_known(claims, source, [r for entry in entries for r in entry.renderings])
    for match in matches:
        claims.accept(match.source, match.key, Basis.SPELT if match.spelt else Basis.TRANSLATED)
        if match.spelt:
            claims.forms.note_romanised(match.source, capitalised=match.capitalised)
    claims.search(set(claims.owners))
    for key in claims.longest_first():
        claims.drop_chance_owners(key)
        claims.settle(key, alone=True)
    short_forms = face_short_forms(claims)
    held = _hold_back(claims, candidates)
    bitext.tighten((link.span, link.position) for link in ledger.links if link.position is not None)
    _associate(claims, candidates, Plausibility(claims, held))
    ledger.withheld.clear()
    for key in claims.longest_first():
        claims.settle(key, alone=False)
    Attribution(claims).run()
    ledger.links += nest(claims, short_forms)
    return claims


def _accept_known(claims: Claims, source: str, renderings: list[str]) -> None:
    """Accept the renderings that a known term comes with, and its romanisations."""
    language = claims.words.language
    keys = keys_of(renderings, language)
    for key in filter(None, keys):
        claims.accept(source, key, Basis.KNOWN)
    if source in claims.ledger.offsets and len(source) > 1 and is_han(source):
        spelt = [language.stem(spelling) for spelling in whole_spellings(source, language)]
        for key in spelt:
            claims.accept(source, key, Basis.SPELT)
        if keys and keys[0] in spelt:
            claims.forms.note_romanised(source, capitalised=not renderings[0].islower())


def _hold_back(claims: Claims, candidates: Candidates) -> dict[int, list[str]]:
    """Deal with the renderings that other capitalised words touch, like "Tianji" in "Tianji Abacus".

    Each is linked now, unless the source may have a longer term there, which gets its chance
    first. Returns the owners of those left waiting, by first word.
    """
    ledger = claims.ledger
    held = {}
    for key in claims.longest_first():
        spans = claims.free_spans(key, alone=False)
        for pairing in claims.pair(key, spans):
            if _is_within_longer(pairing, claims, candidates):
                ledger.withheld.add((pairing.source, pairing.position))
            elif ledger.span_is_free(pairing.span):
                ledger.record(Link(pairing.source, pairing.span, pairing.position))
        if owners := list(claims.owners[key]):
            waiting = filter(ledger.span_is_free, spans)
            held |= {span[0]: owners for span in waiting if claims.words.has_name(span)}
    return held


def _is_within_longer(pairing: Pairing, claims: Claims, candidates: Candidates) -> bool:
    text, start = claims.ledger.bitext.source, pairing.position % claims.ledger.bitext.size
    end = start + len(pairing.source)
    return any(
        longer in claims.known or candidates.termhood.get(longer, _POSSIBLE) > _POSSIBLE
        for before in range(min(start, 4) + 1)
        for after in range(5)
        if (longer := text[start - before : end + after]) != pairing.source
    )


def _associate(claims: Claims, candidates: Candidates, plausibility: Plausibility) -> None:
    ledger = claims.ledger
    priors = {
        s: prior
        for s in candidates.termhood
        if (prior := _prior(s, candidates, ledger.bitext.language)) is not None
    }
    accepted = [*(link.source for link in ledger.links), *filter(ledger.offsets.get, claims.known)]
    priors |= dict.fromkeys(accepted, 0.0)
    _withhold_fragments(ledger, priors, candidates.segmentation)
    proposed, names = proposals.from_names(claims, priors)
    for source, prior in priors.items():
        if source not in claims.forms.proper and (
            not prior or _may_lack_capitals(source, candidates)
        ):
            proposed = proposals.from_meaning(claims, source, proposed)
    faced = sum(len(p.source) for p in ledger.bitext.passages for text in p.texts if text)
    association = Association(
        claims, plausibility, priors, max(names / (faced + 1), _LEAST_DENSITY)
    )
    association.run(proposed)
    if nouns := [s for s, prior in priors.items() if not prior and s in claims.forms.common]:
        association.run(proposals.from_repetition(claims, nouns, Counter(claims.words.stems)))


def _withhold_fragments(ledger: Ledger, sources: Iterable[str], words: Segmentation) -> None:
    """Position alone must not link a phrase to a string that is only part of a longer word."""
    size = ledger.bitext.size
    for source in sources:
        for offset in ledger.offsets[source]:
            if words.is_inside_word(offset, source) or words.is_inside_name(offset, source):
                positions = range(offset, ledger.bitext.drafts * size, size)
                ledger.withheld.update((source, position) for position in positions)


def _prior(source: str, candidates: Candidates, language: Language) -> float | None:
    """The log-odds that a capitalised phrase translates this string; None if not worth a try."""
    termhood, count = candidates.termhood[source], len(candidates.offsets[source])
    entry = look_up(source)
    if source not in morphemes.STOCK_TERMS and not morphemes.bare_name(source):
        return None
    if entry.tag in {"ns", "nt", "nrt"} and count > 1:
        termhood = max(termhood, -1.5)
    elif is_ordinary(source) and entry.frequency > _EVERYDAY and termhood < _LIKELY:
        return None
    elif language.capitalises_nouns and not morphemes.is_phonetic(source):
        # Any noun would pass for a name, so the source must speak for itself.
        return min(termhood - 1, -0.5) if termhood > -1 else None
    if termhood < _POSSIBLE - 2 * (count > 3):
        return None
    return min(max(termhood - 1, -5), -0.5)


def _may_lack_capitals(source: str, candidates: Candidates) -> bool:
    """Whether the source alone suggests a term strongly enough to do without a capital letter."""
    if candidates.termhood[source] < _LIKELY or len(candidates.offsets[source]) < 2:
        return False
    if source in morphemes.STOCK_TERMS or morphemes.title_of(source) in morphemes.STOCK_TERMS:
        return True
    if look_up(source).frequency >= 10 or morphemes.title_of(source):
        return False
    if head := morphemes.head_of(source):
        return morphemes.HEADS[head] in {Kind.item, Kind.technique, Kind.realm}
    return candidates.termhood[source] > 0
