"""Short names within the mentions of longer ones: 黛玉 "Daiyu" in 林黛玉 "Lin Daiyu"."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import pairwise

from glossary.mining.chinese.lexicon import is_ordinary, look_up
from glossary.mining.chinese.morphemes import TITLES, given_name, is_short_form, parts_of
from glossary.mining.corpus.words import Gap, Span
from glossary.mining.linking.attribution import PARTIAL
from glossary.mining.linking.claims import Claims
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.ledger import Link

ShortForms = Mapping[tuple[Span, str], int]


def face_short_forms(claims: Claims) -> ShortForms:
    """Explain the short names of the source for which the translation has the full name."""
    ledger = claims.ledger
    positions = {}
    for span, (full, *_) in claims.loose:
        shorts = [part for _, part in parts_of(full, claims.keys) if is_short_form(part, full)]
        for pairing in ledger.pair([span], shorts):
            ledger.explain(pairing.source, pairing.position)
            positions[span, pairing.source] = pairing.position
    return positions


def accept_parts(claims: Claims) -> None:
    """Learn a known surname's rendering from the foreign full names that hold it."""
    found = {
        (part, claims.words.key(span))
        for link in claims.ledger.links
        if "·" in link.source and (claims.basis(link.source, link.span) or 0) > Basis.GUESSED
        for part in link.source.split("·")
        if part in claims.known and (span := _span_within(claims, part, link))
    }
    claims.search({key for _, key in found})
    for part, key in sorted(found):
        claims.accept(part, key, Basis.ASSOCIATED)


def nest(claims: Claims, short_forms: ShortForms) -> list[Link]:
    """Links for the short names that stand inside the links of longer ones."""
    links = claims.ledger.links
    terms = {*(link.source for link in links), *claims.known, *(s for _, s in short_forms)}
    return [
        inner
        for link in links
        if len(link.source) > 2
        for inner in _within(link, terms, claims, short_forms)
    ]


def uncover(claims: Claims) -> None:
    """Link a known name that a proposed term took with its own: "Johnny English" for 强尼 alone.

    That is sure where the Chinese has the two as one full name, and otherwise worth a question.
    """
    ledger = claims.ledger
    is_full_name = cache(
        lambda a, b: any(n in ledger.bitext.source for n in (f"{a}·{b}", f"{b}·{a}"))
    )
    for outer in [link for link in ledger.links if link.source not in claims.known]:
        for span, source in _known_within(outer, claims):
            position = next((pairing.position for pairing in ledger.pair([span], [source])), None)
            if is_full_name(outer.source, source):
                ledger.record(Link(source, span, position, outer.doubt))
            elif position is not None:
                ledger.record(Link(source, span, position, PARTIAL))


def _known_within(outer: Link, claims: Claims) -> list[tuple[Span, str]]:
    """The longest end of a link's span that renders a known term, which its source lacks."""
    words, (first, end) = claims.words, outer.span
    cuts = [index for index in range(first + 1, end) if words.gaps[index] is Gap.SPACE]
    if not cuts or (claims.basis(outer.source, outer.span) or 0) > Basis.ASSOCIATED:
        return []
    ends = [span for cut in cuts for span in ((first, cut), (cut, end))]
    return [
        (span, source)
        for span in sorted(ends, key=lambda span: span[0] - span[1])
        if (key := words.key(span)) in claims.owners
        for source in claims.fitting_owners(key, span)
        if source in claims.known and source not in outer.source
    ][:1]


def _within(
    outer: Link, terms: Collection[str], claims: Claims, short_forms: ShortForms
) -> list[Link]:
    inner: list[Link] = []
    for offset, part in parts_of(outer.source, terms):
        doubt = _doubt(part, offset, outer, claims)
        span = None if doubt is None else _span_within(claims, part, outer)
        if span and all(span[1] <= other.span[0] or other.span[1] <= span[0] for other in inner):
            position = short_forms.get((outer.span, part))
            if outer.position is not None:
                position = outer.position + offset
            if not doubt and claims.forms.opens_another_name(part, span):
                doubt = PARTIAL
            inner.append(Link(part, span, position, doubt or outer.doubt))
    return inner


def _doubt(part: str, offset: int, outer: Link, claims: Claims) -> str | None:
    """The doubt about a term's standing within another; None if it is no mention at all."""
    full, forms = outer.source, claims.forms
    hidden = part in claims.known and full not in claims.known
    personal = given_name(full) and forms.resemblance(full, outer.span).spelt
    if personal and not offset and full.removeprefix(part) not in TITLES:
        # 林远 is not within 林远山, a different person; but a name seen once may be no name.
        return PARTIAL if hidden and len(claims.ledger.offsets.get(full, ())) == 1 else None
    if personal and (part in forms.impersonal or (is_ordinary(part) and part not in forms.proper)):
        return None  # 成功 "success" is not within 郑成功.
    if is_short_form(part, full):
        return ""
    # A term that the miner proposed must not hide one from the glossary. But a name from the
    # dictionary ("New York Times") is no chance string, and seldom changes with its part.
    return (PARTIAL if look_up(full).frequency else "") if hidden else None


def _span_within(claims: Claims, source: str, outer: Link) -> Span | None:
    """The longest part of a link's span that renders a shorter term."""
    words, (first, end) = claims.words, outer.span
    glued = words.language.capitalises_nouns  # German hyphenates whole words.
    cuts = [i for i in range(first + 1, end) if glued or words.gaps[i] is not Gap.HYPHEN]
    names = outer.source.split("·")
    if source in names and len(names) == len(cuts) + 1:
        return list(pairwise([first, *cuts, end]))[names.index(source)]
    spans = [(a, b) for a in (first, *cuts) for b in (*cuts, end) if a < b and (a, b) != outer.span]
    spans.sort(key=lambda span: span[0] - span[1])
    accepted = (s for s in spans if (claims.basis(source, s) or Basis.GUESSED) > Basis.GUESSED)
    alike = (s for s in spans if claims.forms.resemblance(source, s).echoes)
    best = max(alike, key=lambda span: claims.forms.resemblance(source, span).echo, default=None)
    return next(accepted, best)
