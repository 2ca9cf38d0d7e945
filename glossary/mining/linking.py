"""Links spans of the translation to terms, surest evidence first."""

from collections import Counter
from collections.abc import Mapping, Sequence

from glossary.mining import morphemes, proposals
from glossary.mining.association import Association
from glossary.mining.attribution import Attribution
from glossary.mining.bitext import Bitext
from glossary.mining.candidates import Candidates, locate
from glossary.mining.claims import Basis, Claims
from glossary.mining.discovery import Discovery
from glossary.mining.findings import Kind, KnownTerm
from glossary.mining.kinship import face_short_forms, nest
from glossary.mining.ledger import Ledger
from glossary.mining.romanisation import whole_spellings
from glossary.mining.script import is_han
from glossary.mining.words import keys_of

_POSSIBLE = -4.5  # The least termhood at which a translation may still prove a term.
_LIKELY = -0.5  # The least at which a term is looked for among lower-case words too.


def link_terms(
    bitext: Bitext, candidates: Candidates, known: Mapping[str, Sequence[KnownTerm]]
) -> Claims:
    """Find every rendering of the known terms and of new ones. The links are in the ledger."""
    discovered = _vetted(Discovery(bitext, candidates).pairs(), bitext, candidates, known)
    offsets = candidates.offsets | locate({*known, *(s for s, _ in discovered)}, bitext.source)
    claims = Claims(Ledger(bitext, offsets), known)
    _accept_known(claims)
    for (source, key), basis in discovered.items():
        claims.accept(source, key, basis)
        if basis is Basis.SPELT:
            claims.note_romanised(source)
    claims.search(set(claims.owners))
    claims.settle_all(alone=True)
    short_forms = face_short_forms(claims)
    links = claims.ledger.links
    bitext.tighten((link.span, link.position) for link in links if link.position is not None)
    _associate(claims, candidates)
    claims.settle_all(alone=False)
    Attribution(claims).run()
    links += nest(claims, short_forms)
    return claims


def _vetted(
    pairs: dict[tuple[str, str], bool],
    bitext: Bitext,
    candidates: Candidates,
    known: Mapping[str, Sequence[KnownTerm]],
) -> dict[tuple[str, str], Basis]:
    """Drop pairs whose source is two names, and complete those whose source is part of one."""
    names = {source for (source, _), spelt in pairs.items() if spelt}
    offsets = locate({source for source, _ in pairs}, bitext.source)
    vetted = {}
    for (source, key), spelt in pairs.items():
        if source not in known and _is_two_names(source, names):
            continue
        whole = (
            source
            if source in known
            else _completed(source, offsets[source], bitext, candidates, spelt=spelt)
        )
        vetted[whole, key] = Basis.SPELT if spelt and whole == source else Basis.TRANSLATED
    return vetted


def _is_two_names(source: str, names: set[str]) -> bool:
    for cut in range(2, len(source) - 1):
        left, right = source[:cut], source[cut:]
        if right in morphemes.HEADS or right in morphemes.EPITHETS or left in morphemes.SURNAMES:
            continue
        owner = cut > 2 and morphemes.HEADS.get(morphemes.head_of(left)) in {"sect", "place"}
        if owner or (left in names and right in names):
            return True
    head = morphemes.head_of(source)
    return head == "家" and len(source) > 2 and source[:-1] not in morphemes.SURNAMES


def _completed(
    source: str, offsets: list[int], bitext: Bitext, candidates: Candidates, *, spelt: bool
) -> str:
    """Add the characters that always stand beside a source and that its phrase left unsaid."""
    text, size = bitext.source, len(source)
    best = source
    for before, after in ((0, 1), (1, 0), (0, 2), (2, 0), (1, 1)):
        wider = {text[max(0, offset - before) : offset + size + after] for offset in offsets}
        if (
            len(wider) == 1
            and source not in morphemes.STOCK_TERMS
            or len(wider) == 1
            and not before
        ):
            longer = wider.pop()
            realm = not before and morphemes.HEADS.get(longer[size:]) is Kind.realm
            rise = candidates.termhood.get(longer, -9) - candidates.termhood.get(best, -9)
            if morphemes.title_of(longer) != morphemes.title_of(source):
                continue
            if realm or (
                not spelt and rise > 0 and len(offsets) > 1 and longer in candidates.termhood
            ):
                best = longer
    return best


def _accept_known(claims: Claims) -> None:
    """Accept the renderings that known terms come with, and their romanisations."""
    language = claims.words.language
    for source, entries in claims.known.items():
        renderings = [rendering for entry in entries for rendering in entry.renderings]
        keys = keys_of(renderings, language)
        for key in filter(None, keys):
            claims.accept(source, key, Basis.KNOWN)
        if source in claims.ledger.offsets and len(source) > 1 and is_han(source):
            spelt = [language.stem(spelling) for spelling in whole_spellings(source, language)]
            for key in spelt:
                claims.accept(source, key, Basis.SPELT)
            if keys and keys[0] in spelt and not renderings[0].islower():
                claims.note_romanised(source)


def _associate(claims: Claims, candidates: Candidates) -> None:
    ledger, bitext = claims.ledger, claims.ledger.bitext
    priors = {s: min(t - 1, -0.5) for s, t in candidates.termhood.items() if t >= _POSSIBLE}
    priors |= {link.source: 0.0 for link in ledger.links}
    priors |= {source: 0.0 for source in claims.known if source in ledger.offsets}
    proposed, names = proposals.from_names(claims, priors)
    for source, prior in priors.items():
        if prior >= _LIKELY - 1 and not claims.is_proper(source):
            for pair, span in proposals.from_meaning(claims, source).items():
                proposed.setdefault(pair, span)
    translated = sum(len(p.source) for p in bitext.passages for text in p.texts if text)
    association = Association(claims, priors, max(names / max(translated, 1), 1 / 300))
    association.run(proposed)
    frequency = Counter(claims.words.stems)
    proposed = {}
    for source in claims.known:
        if source in priors and claims.is_common_noun(source):
            proposed |= proposals.from_repetition(claims, source, frequency)
    association.run(proposed)
