"""Works out what a passage should say under the decisions now in force.

It always starts from the base text, with earlier corrections undone. So applying it twice changes
nothing, undoing a decision needs no code of its own, and two names can be swapped.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from glossary.proofreading.sightings import Sighting, within
from glossary.rewriting.edits import Doubt, Edit
from glossary.rewriting.inflection import find_forms
from glossary.rewriting.rewriter import reword
from translation.text import patches
from translation.text.patches import Patch
from translation.text.spans import Span, overlap

FORBIDDEN = "This rendering is forbidden, and none is decided yet."
CROWDED = "Its change runs into the change of the term before it."


@dataclass(frozen=True)
class Rule:
    """What one term must be called in one chapter."""

    decision: str | None = None
    """Names the choice. Making the same choice again gives the same name."""
    wanted: str = ""
    allowed: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    kind: str = ""
    gender: str = ""

    def objects_to(self, rendering: str) -> bool:
        if self.wanted:
            return rendering != self.wanted and rendering not in self.allowed
        return rendering in self.forbidden


@dataclass(frozen=True)
class Finding:
    """A mention, placed in the base, that goes against its rule."""

    sighting: Sighting
    span: Span
    rule: Rule
    edit: Edit | None
    doubt: str = ""

    def patch(self, base: str, edit: Edit | None, *, settled: bool = False) -> Patch:
        """The patch that makes an edit or, given none, leaves the mention as it is."""
        start, end = (edit.start, edit.end) if edit else self.span
        decisions = [self.rule.decision] if self.rule.decision else []
        old = base[start:end]
        return Patch(start, old, edit.text if edit else old, decisions, settled)


@dataclass
class Outcome:
    base: str
    patches: list[Patch]
    dormant: list[Patch] = field(default_factory=list)
    """Settled patches that don't stand now, but will again if a decision is undone."""
    fixes: list[Finding] = field(default_factory=list)
    flags: list[Finding] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    """Placed in the corrected text. Only flagged ones have a doubt."""

    @property
    def text(self) -> str:
        return patches.apply(self.base, self.patches)


def correct(
    base: str,
    sightings: Sequence[Sighting],
    settled: Iterable[Patch],
    rules: Mapping[int, Rule],
    language: str,
) -> Outcome:
    # A decision for a long name governs the short name inside it.
    governing = [s.span for s in sightings if s.span and rules[s.entry].wanted]
    sightings = sorted(
        (s for s in sightings if not any(within(s.span, span) for span in governing)),
        key=lambda s: s.span or (0, 0),
    )
    outcome = Outcome(base, [])
    for patch in settled:
        stands = _stands(patch, sightings, rules) and not _collides(patch, outcome.patches)
        (outcome.patches if stands else outcome.dormant).append(patch)
    standing = list(outcome.patches)
    findings: dict[Sighting, Finding] = {}
    for sighting in sightings:
        rule, span = rules[sighting.entry], sighting.span
        if span and rule.objects_to(sighting.rendering) and not touching(span, standing):
            findings[sighting] = _attempt(outcome, sighting, span, rule, language)
    outcome.patches.sort()

    text = outcome.text
    for sighting in sightings:
        if finding := findings.get(sighting):
            placed = _place_finding(finding, outcome.patches)
        elif sighting.span and (beside := touching(sighting.span, standing)):
            placed = _place_settled(sighting, beside, outcome, rules[sighting.entry], language)
        else:
            placed = _place_bystander(sighting, outcome, text)
        if placed.span or placed.source:
            outcome.sightings.append(placed)
    return outcome


def touching(span: Span, among: Iterable[Patch]) -> list[Patch]:
    return [patch for patch in among if patch.start <= span[1] and span[0] <= patch.end]


def _collides(patch: Patch, others: Iterable[Patch]) -> bool:
    span = (patch.start, patch.end)
    return any(overlap(span, (p.start, p.end)) or p.start == patch.start for p in others)


def _stands(patch: Patch, sightings: Sequence[Sighting], rules: Mapping[int, Rule]) -> bool:
    """A settled wording lasts until its decisions go, or a new one objects to it."""
    if not set(patch.decisions) <= {rule.decision for rule in rules.values()}:
        return False
    return not any(
        rule.wanted and rule.decision not in patch.decisions and rule.objects_to(s.rendering)
        for s in sightings
        if s.span and touching(s.span, [patch])
        for rule in [rules[s.entry]]
    )


def _attempt(outcome: Outcome, seen: Sighting, span: Span, rule: Rule, language: str) -> Finding:
    """Fix a mention if that is safe, and flag it otherwise."""
    edit, doubt = None, FORBIDDEN
    if rule.wanted:
        result = reword(
            outcome.base, *span, seen.rendering, rule.wanted, language, rule.kind, rule.gender
        )
        edit = result.guess if isinstance(result, Doubt) else result
        doubt = seen.doubt or (result.reason if isinstance(result, Doubt) else "")
        if edit.text == outcome.base[edit.start : edit.end] and not isinstance(result, Doubt):
            return Finding(seen, span, rule, edit)
        if _collides(Finding(seen, span, rule, edit).patch(outcome.base, edit), outcome.patches):
            edit, doubt = None, CROWDED
    finding = Finding(seen, span, rule, edit, doubt)
    if doubt:
        outcome.flags.append(finding)
    else:
        outcome.fixes.append(finding)
        outcome.patches.append(finding.patch(outcome.base, edit))
    return finding


def _place_finding(finding: Finding, applied: Sequence[Patch]) -> Sighting:
    edit = finding.edit
    if finding.doubt or edit is None:
        span = patches.place(*finding.span, applied)
        return finding.sighting._replace(span=span, doubt=finding.doubt)
    start, _ = patches.place(edit.start, edit.end, applied)
    span = (start + edit.name_start, start + edit.name_end)
    return finding.sighting._replace(span=span, rendering=finding.rule.wanted, doubt="")


def _place_settled(
    sighting: Sighting, beside: Sequence[Patch], outcome: Outcome, rule: Rule, language: str
) -> Sighting:
    assert sighting.span
    region = patches.place(*sighting.span, outcome.patches)
    if all(patch.old == patch.new for patch in beside):
        # Leaving a doubtful mention alone says that it was not the term after all.
        is_dismissed = sighting.doubt and rule.objects_to(sighting.rendering)
        return sighting.unlocated() if is_dismissed else sighting._replace(span=region, doubt="")
    for rendering in filter(None, [rule.wanted, sighting.rendering]):
        for span in find_forms(outcome.text, rendering, language):
            if overlap(span, region):
                return sighting._replace(span=span, rendering=rendering, doubt="")
    return sighting.unlocated()


def _place_bystander(sighting: Sighting, outcome: Outcome, text: str) -> Sighting:
    """Place a mention that no rule objects to. A short name inside it may have changed."""
    if sighting.span is None:
        return sighting
    span, rendering = patches.place(*sighting.span, outcome.patches), sighting.rendering
    for fix in outcome.fixes:
        if within(fix.span, sighting.span):
            old = fix.sighting.rendering
            is_plain = old in rendering
            rendering = rendering.replace(old, fix.rule.wanted) if is_plain else text[slice(*span)]
    return Sighting(sighting.entry, sighting.source, span, rendering, origin=sighting.origin)
