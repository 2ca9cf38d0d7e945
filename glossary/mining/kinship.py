"""Names of the same person or thing: 黛玉, 林黛玉 and 林姑娘."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from glossary.mining import morphemes
from glossary.mining.claims import Claims
from glossary.mining.findings import Kind
from glossary.mining.forms import Basis
from glossary.mining.ledger import Link
from glossary.mining.words import Gap, Span

_SCENE = 300


def _parts(source: str, terms: Collection[str]) -> Iterator[tuple[int, str]]:
    """The shorter terms within a term, longest first, each with its offset."""
    for size in range(len(source) - 1, 1, -1):
        for offset in range(len(source) - size + 1):
            if source[offset : offset + size] in terms:
                yield offset, source[offset : offset + size]


def is_short_form(short: str, full: str) -> bool:
    """Whether one name is the other less its surname, title or generic head."""
    if "·" in full:
        return short in full.split("·")
    return short in (morphemes.given_name(full), morphemes.bare_name(full)) or (
        full.endswith(short) and len(full) == len(short) + 1 == 3
    )


def face_short_forms(claims: Claims) -> dict[tuple[Span, str], int]:
    """Explain the short names of the source for which the translation has the full name."""
    ledger = claims.ledger
    terms = {source for owners in claims.owners.values() for source in owners}
    positions = {}
    for span, owners in claims.loose:
        shorts = [part for _, part in _parts(owners[0], terms) if is_short_form(part, owners[0])]
        for pairing in ledger.pair([span], shorts):
            ledger.explain(pairing.source, pairing.position)
            positions[span, pairing.source] = pairing.position
    return positions


def nest(claims: Claims, short_forms: Mapping[tuple[Span, str], int]) -> list[Link]:
    """Links for the short names that stand inside the mentions of longer ones."""
    ledger = claims.ledger
    terms = {*(link.source for link in ledger.links), *claims.known, *(s for _, s in short_forms)}
    inner: dict[str, list[tuple[int, str]]] = {}
    nested = []
    for link in list(ledger.links):
        if link.source not in inner:
            inner[link.source] = [
                (offset, part)
                for offset, part in _parts(link.source, terms)
                if _nests(claims, offset, part, link)
            ]
        taken: set[int] = set()
        for offset, part in inner[link.source]:
            span = _span_within(claims, part, link.span)
            if span and taken.isdisjoint(range(*span)):
                taken.update(range(*span))
                position = short_forms.get((link.span, part))
                if link.position is not None:
                    position = link.position + offset
                nested.append(Link(part, span, position, link.doubt))
    return nested


def _nests(claims: Claims, offset: int, part: str, outer: Link) -> bool:
    """林远 is not within 林远山, a different person, though it is within 林远师兄."""
    if offset == 0 and claims.forms.resemblance(outer.source, outer.span).spelt:
        return not morphemes.given_name(outer.source) and is_short_form(part, outer.source)
    # A term that the miner proposed must never hide one from the glossary.
    return is_short_form(part, outer.source) or (
        part in claims.known and outer.source not in claims.known
    )


def _span_within(claims: Claims, source: str, outer: Span) -> Span | None:
    words, (first, end) = claims.words, outer
    edges = [first, *(i for i in range(first + 1, end) if words.gaps[i] is not Gap.HYPHEN), end]
    for index, start in enumerate(edges):
        for stop in reversed(edges[index + 1 :]):
            span = start, stop
            basis = claims.owners.get(words.key(span), {}).get(source, Basis.GUESSED)
            likeness = claims.forms.resemblance(source, span)
            if span != outer and (basis > Basis.GUESSED or likeness.spelt or likeness.echo >= 0.8):
                return span
    return None


def full_names(
    kinds: Mapping[str, str], genders: Mapping[str, str], offsets: Mapping[str, list[int]]
) -> dict[str, str]:
    """For each short name or form of address, the full name, where only one fits well."""
    options: dict[str, list[str]] = defaultdict(list)
    by_surname: dict[str, list[str]] = defaultdict(list)
    for full, kind in kinds.items():
        for _, part in _parts(full, kinds):
            if is_short_form(part, full) and not (
                kind == Kind.person and full.startswith(part) and morphemes.given_name(full)
            ):
                options[part].append(full)
        if kind == Kind.person and morphemes.given_name(full) and full in offsets:
            by_surname[morphemes.surname_of(full)].append(full)
    found = {}
    for short, fulls in options.items():
        counts = sorted(((len(offsets.get(full, ())), full) for full in fulls), reverse=True)
        if len(counts) == 1 or counts[0][0] > 3 * counts[1][0]:
            found[short] = counts[0][1]
    for source in kinds:
        if morphemes.title_of(source) and genders[source] and source in offsets:
            bearers = [
                full
                for full in by_surname.get(morphemes.bare_name(source), ())
                if genders[full] in {genders[source], ""} and full not in found
            ]
            sharing = [full for full in bearers if _shares_scenes(source, full, offsets)]
            if len(sharing) == 1 and genders[sharing[0]]:
                found[source] = sharing[0]
    return found


def _shares_scenes(address: str, full: str, offsets: Mapping[str, list[int]]) -> bool:
    """Whether the full name, or its given name, is near most uses of the form of address."""
    given = morphemes.given_name(full)
    scenes = {offset // _SCENE for offset in offsets.get(given, offsets[full])}
    near = sum(
        not scenes.isdisjoint(range(o // _SCENE - 1, o // _SCENE + 2)) for o in offsets[address]
    )
    return near >= 0.6 * len(offsets[address])
