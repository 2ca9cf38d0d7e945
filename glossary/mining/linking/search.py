"""The last chance for a glossary term that a draft renders nowhere, or almost nowhere.

Its best lead is accepted if that is clear. Otherwise it is linked with a doubt, so that a decision
does not pass over the old name in silence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from glossary.mining.chinese.lexicon import NAME_TAGS, look_up
from glossary.mining.chinese.morphemes import PHONETIC, parts_of
from glossary.mining.chinese.segmentation import Segmentation
from glossary.mining.linking.attribution import GUESSED
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.forms import NEAR_PERFECT, Basis
from glossary.mining.linking.leads import Lead, Leads, Places
from glossary.mining.linking.ledger import Link
from glossary.mining.linking.plausibility import Plausibility, Verdict
from glossary.mining.resemblance import CLEAR_ECHO
from translation.text.spans import overlap

_FEW = 3  # A term is almost nowhere with at most 3 renderings, in at most 1 of 3 occurrences.
_CLEAR, _LIKELY = 4.0, 1.5  # Scores.
_AHEAD, _TIED = 2.0, 0.5  # Differences of score.
_FAINT_ECHO = 0.5
_MOST_QUESTIONS = 20  # About one lead.


class Search:
    """Works in two steps, since a term may yet be found within a longer one in between."""

    def __init__(self, claims: Claims, plausibility: Plausibility, words: Segmentation) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._plausibility = plausibility
        self._segmentation = words
        self._links: dict[str, list[Link]] = defaultdict(list)
        for link in claims.ledger.links:
            self._links[link.source].append(link)
        self._asked: list[tuple[Places, Lead]] = []

    def accept_clear_leads(self) -> None:
        """Accept the leads that leave no doubt, and keep the likeliest of the others."""
        if not (lacking := list(self._lacking())):
            return
        leads = Leads(self._claims, self._plausibility, (places for _, places in lacking))
        terms = [
            (found, places)
            for found, occurrences in lacking
            if (places := leads.unexplained(occurrences)) and len(places) >= (_FEW - 1) * found
        ]
        rankings = leads.rank([places for _, places in terms])
        for (found, places), ranked in zip(terms, rankings, strict=True):
            if ranked and _is_clear(ranked):
                self._accept(places, ranked[0])
            self._asked += [
                (places, lead)
                for lead in ranked
                if (lead.score >= _LIKELY or not found)
                and (_vies_with(lead, ranked[0]) or self._is_guess(places, lead))
            ]

    def doubt_other_leads(self) -> None:
        """Link the uses of the leads that were kept, unless a glossary term has them by now."""
        if not self._asked:
            return
        own = [link for link in self._ledger.links if link.source in self._claims.known]
        words = {index for link in own for index in range(*link.span)}
        faced = {link.position: link.doubt for link in own}
        for places, lead in self._asked:
            if all(faced.get(position) == "" for position in places):
                continue
            unfaced = lead.unfaced if lead.score > 0 or len(lead.unfaced) < _FEW else []
            for span in [*lead.meetings, *unfaced][:_MOST_QUESTIONS]:
                if words.isdisjoint(range(*span)):
                    at = lead.meetings.get(span, min(places))
                    is_free = span in lead.meetings and at not in faced
                    self._ledger.record(Link(places[at], span, at if is_free else None, GUESSED))
                    words.update(range(*span))
                    if is_free:
                        faced[at] = GUESSED

    def _accept(self, places: Places, lead: Lead) -> None:
        """Take a lead for the term, in place of whatever was guessed."""
        claims, sources = self._claims, dict.fromkeys(places.values())
        links = (link for source in sources for link in self._links[source])
        guesses = [link for link in links if link.position in places and self._is_weak(link)]
        parts = [
            link
            for span, position in lead.meetings.items()
            for _, part in parts_of(places[position], self._links)
            for link in self._links[part]
            if part not in claims.known and overlap(link.span, span)
        ]
        claims.reopen(lead.key, guesses + parts)
        for source in sources:
            claims.accept(source, lead.key, Basis.ASSOCIATED)
        claims.settle(lead.key, Room.ANY)

    def _is_weak(self, link: Link) -> bool:
        return self._claims.basis(link.source, link.span) is Basis.GUESSED

    def _is_guess(self, places: Places, lead: Lead) -> bool:
        """Whether association took the lead for the term, which links only its facing uses."""
        return any(
            link.span in lead.meetings and self._is_weak(link)
            for source in set(places.values())
            for link in self._links[source]
        )

    def _lacking(self) -> Iterator[tuple[int, Places]]:
        """For each such term and draft, the number of its sure links and all of its occurrences."""
        claims, bitext = self._claims, self._ledger.bitext
        done: set[str] = set()
        for source in filter(self._ledger.offsets.get, claims.known):
            if source in done:
                continue
            spellings = [source, *claims.other_spellings(source)]
            done.update(spellings)
            count = sum(len(self._ledger.offsets[s]) for s in spellings)
            drafts = [at // bitext.size for s in spellings for at in self._faced(s)]
            for draft in range(bitext.drafts):
                if (found := drafts.count(draft)) <= min(_FEW, count / _FEW):
                    yield found, dict(sorted(self._occurrences(spellings, draft)))

    def _faced(self, source: str) -> list[int]:
        claims, links = self._claims, self._links[source]
        if Basis.GUESSED in (claims.owners[key].get(source) for key in claims.keys.get(source, ())):
            links = [link for link in links if not self._is_weak(link)]
        return [link.position for link in links if link.position is not None]

    def _occurrences(self, spellings: Sequence[str], draft: int) -> Iterator[tuple[int, str]]:
        bitext = self._ledger.bitext
        for source in spellings:
            for offset in self._ledger.offsets[source]:
                cell = bitext.cell_at(position := draft * bitext.size + offset)
                is_translated = bitext.texts[cell].strip() or cell in bitext.spills
                if is_translated and self._is_itself(source, offset):
                    yield position, source

    def _is_itself(self, source: str, offset: int) -> bool:
        """A name is still itself in 西班牙政府, but 罗斯 is in neither 俄罗斯 nor 罗斯福."""
        words = self._segmentation
        if not words.is_inside_word(offset, source):
            return True
        is_name = len(source) > 1 and look_up(source).tag in NAME_TAGS
        opens_the_word = words.is_whole(offset, "")
        return is_name and opens_the_word and words.text[offset + len(source)] not in PHONETIC


def _vies_with(lead: Lead, best: Lead) -> bool:
    return lead is best or (len(lead.meetings) > 1 and best.score - lead.score <= _TIED)


def _is_clear(leads: Sequence[Lead]) -> bool:
    """Whether the first lead sounds like the term, and is well ahead of every other name."""
    best, *others = leads
    rivals = (lead for lead in others if lead.key not in best.key and best.key not in lead.key)
    is_plain = best.echo >= (CLEAR_ECHO if len(best.meetings) > 1 else NEAR_PERFECT)
    least = _LIKELY if is_plain else _CLEAR
    return (
        best.score >= max(least, next((rival.score + _AHEAD for rival in rivals), 0))
        and best.echo >= (_FAINT_ECHO if best.company >= 0.5 else CLEAR_ECHO)
        and best.verdict is not Verdict.DOUBTFUL
    )
