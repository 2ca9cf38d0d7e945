"""Finds renderings by where they stand: phrases that face what nothing else explains.

The best pair of a term and a phrase claims its mentions first, which takes them from its rivals.
"""

import heapq

from glossary.mining.chinese.morphemes import bare_name, given_name
from glossary.mining.corpus.phrases import continues
from glossary.mining.corpus.words import Span
from glossary.mining.linking.claims import Claims, Room
from glossary.mining.linking.forms import Basis
from glossary.mining.linking.odds import SURE, WORTH_ASKING, Odds, room_for
from glossary.mining.linking.plausibility import Plausibility, Verdict
from glossary.mining.linking.proposals import Proposals
from glossary.mining.resemblance import CLEAR_ECHO, may_be_foreign

_PLAIN = 6.0
_WORTH_RESCORING = -2.0

_Pair = tuple[str, str, Span]  # A term, a key, and a span that has the key.


class Association:
    """Accepts the proposals that score well. See `Odds` for `priors`."""

    def __init__(
        self,
        claims: Claims,
        plausibility: Plausibility,
        priors: dict[str, float],
        names: list[Span],
    ) -> None:
        self._claims = claims
        self._ledger = claims.ledger
        self._words = claims.words
        self._plausibility = plausibility
        self._priors = priors
        self._names = names

    def run(self, proposals: Proposals) -> None:
        """Accept the plain cases, and then weigh the rest afresh against what is left."""
        pairs = [
            (source, key, span)
            for (source, key), spans in proposals.items()
            if self._is_promising(source, spans)
            and (span := self._plainest(spans))
            and self._plausibility.verdict(source, span) is not Verdict.IMPOSSIBLE
        ]
        self._claims.search({key for _, key, _ in pairs})
        pairs = [pair for pair in pairs if not self._is_too_common(*pair)]
        rivals: dict[str, list[str]] = {}
        for source, key, _ in pairs:
            if source in self._claims.known:
                rivals.setdefault(key, []).append(source)
        usual = {key for keys in self._claims.forms.usual_names.values() for key in keys}
        pairs = [
            (source, key, span)
            for source, key, span in pairs
            if (source in self._claims.known or key not in usual)
            and not any(self._would_hide(source, span, known) for known in rivals.get(key, ()))
        ]
        # The Chinese may use a given name throughout where the translation has the surname.
        if sounded := [pair for pair in pairs if self._is_known_by_sound(*pair)]:
            self._accept_down_to(_PLAIN, sounded)
        scores = self._accept_down_to(_PLAIN, pairs)
        left = [
            p for p, score in scores.items() if score > _WORTH_RESCORING or not self._priors[p[0]]
        ]
        self._accept_down_to(WORTH_ASKING, left)

    def _accept_down_to(self, least: float, pairs: list[_Pair]) -> dict[_Pair, float]:
        """Accept pairs best first, scoring each again once its rivals have claimed.

        Returns the scores that they began with.
        """
        odds = Odds(self._claims, self._plausibility, self._priors, self._names)
        scores = {pair: odds.score(*pair) for pair in pairs}
        queue = [(-score, pair) for pair, score in scores.items() if score >= least]
        heapq.heapify(queue)
        while queue:
            earlier, pair = heapq.heappop(queue)
            score = odds.score(*pair)
            if score < -earlier:
                if score >= least:
                    heapq.heappush(queue, (-score, pair))
            elif score >= SURE or self._priors[pair[0]] == 0:
                self._accept(*pair, score)
                odds.note_claim(pair[0])
        return scores

    def _accept(self, source: str, key: str, span: Span, score: float) -> None:
        span = self._full_name(source, key, span)
        key = self._words.key(span)
        self._claims.search({key})
        likeness = self._claims.forms.resemblance(source, span)
        basis = Basis.TRANSLATED if likeness.complete else Basis.ASSOCIATED
        misspelt = not likeness.spelt and self._claims.basis(source, span) is Basis.SPELT
        if misspelt and (score >= SURE or source not in self._ledger.rendered):
            del self._claims.owners[key][source]  # Буш only shares its stem with Буши for 布什.
        self._claims.accept(source, key, basis if score >= SURE else Basis.GUESSED)
        self._claims.settle(key, room_for(likeness), is_early=likeness.echoes)
        # Where the rendering stands beside another name, the term is not to be had either.
        waiting = self._claims.pair(key, self._claims.free_spans(key, Room.UNHYPHENATED))
        self._ledger.withheld.update(
            (p.source, p.position) for p in waiting if not self._lacks_its_head(p.source, p.span)
        )

    def _would_hide(self, source: str, span: Span, known: str) -> bool:
        """Whether a new term is a known one cut otherwise, like 犹他州 for "Utah" beside 犹他."""
        if source in self._claims.known:
            return False
        if source in known:
            return len(self._ledger.offsets[source]) == len(self._ledger.offsets[known])
        if known not in (source[:-1], source[1:]) or len(known) < 2:
            return False
        new, old = (self._claims.forms.resemblance(term, span) for term in (source, known))
        if new.generic or new.complete:
            return False
        if known == bare_name(source):
            return old.echoes or may_be_foreign(known)
        return old.echoes and new.echo <= old.echo + 0.1

    def _is_known_by_sound(self, source: str, _: str, span: Span) -> bool:
        known = source in self._claims.known and "·" not in source
        return known and self._claims.forms.resemblance(source, span).echo >= CLEAR_ECHO

    def _full_name(self, source: str, key: str, span: Span) -> Span:
        """ "Kim Jong Un" for "Kim", if that often opens a name with a word for each character."""
        words, claims = self._words, self._claims
        if len(source) < 3 or not given_name(source) or span[1] - span[0] > 1:
            return span
        if claims.forms.resemblance(source, span).echoes:
            return span
        faced = self._ledger.pair(claims.free_spans(key, Room.ANY), [source])
        longer: dict[str, list[Span]] = {}
        for _, (first, _), _, _ in faced:
            if all(continues(words, first + step) for step in range(1, len(source))):
                whole = first, first + len(source)
                longer.setdefault(words.key(whole), []).append(whole)
        commonest = max(longer.values(), key=len, default=[])
        return self._plainest(commonest) if len(commonest) >= max(2, len(faced) / 4) else span

    def _lacks_its_head(self, source: str, span: Span) -> bool:
        """Whether a span is "Fireball" in "Fireball Spell", which is a rendering of its own."""
        forms, (first, end) = self._claims.forms, span
        wider = (max(0, first - 1), end), (first, end + 1)
        return not forms.resemblance(source, span).generic and any(
            forms.resemblance(source, other).generic for other in wider
        )

    def _plainest(self, spans: list[Span]) -> Span:
        """The span with the least inflection, which stands for them all."""
        words = self._words
        if words.language.capitalises_nouns:  # "Spanier" has the key of "Spanien".
            spans = [s for s in spans if not words.is_adjective_of_place(s[1] - 1)] or spans
        return min(spans, key=lambda span: sum(map(len, words.folds[span[0] : span[1]])))

    def _is_promising(self, source: str, meetings: list[Span]) -> bool:
        """A cheap test that spares most pairs their scoring."""
        prior, named = self._priors[source], self._words.has_name(meetings[0])
        if len(meetings) > (1 if prior > -4 else 2) or (prior == 0 and named):
            return True
        if prior == 0 and self._plausibility.is_stand_in(source, meetings[0]):
            return True
        return prior >= -3 and self._plausibility.bonus(source, meetings[0]) > (2 if named else 4)

    def _is_too_common(self, source: str, key: str, span: Span) -> bool:
        """Whether a phrase occurs far more often than the term that it would render."""
        occurrences = (len(self._ledger.offsets[source]) + 1) * self._ledger.bitext.drafts
        if len(self._claims.spans.get(key, ())) <= 8 * occurrences:
            return False
        return self._priors[source] < 0 or not self._claims.forms.resemblance(source, span).complete
