"""What a decision would change, worked out on a sample of passages without storing anything."""

from dataclasses import dataclass, replace
from decimal import Decimal

from glossary.agents.estimates import estimate_proofreader
from glossary.concordance import Excerpt, excerpt
from glossary.models import Entry, TermPair
from glossary.proofreading import passages
from glossary.proofreading.correction import Rule
from translation.agents.estimates import Workload
from translation.agents.presets import STANDARD
from translation.models import Chunk, Edition, LanguageModel

SAMPLE = 40
SHOWN = 8


@dataclass(frozen=True)
class Change:
    chunk: Chunk
    old: Excerpt
    new: str
    doubt: str


@dataclass(frozen=True)
class Preview:
    mentions: int
    passages: int
    flagged: int
    """Passages that would need a model or a person. An estimate, if there are many."""
    changes: list[Change]
    model: LanguageModel | None
    cost: Decimal | None

    @property
    def is_estimate(self) -> bool:
        return self.passages > SAMPLE


def preview(entry: Entry, rendering: str) -> Preview:
    edition = entry.edition
    allowed = entry.pairs.filter(rule=TermPair.Rule.ALLOWED).values_list("rendering", flat=True)
    rule = Rule(None, rendering, frozenset(allowed), kind=entry.term.kind, gender=entry.term.gender)
    changed = entry.pairs.exclude(rendering__in=[rendering, *rule.allowed])
    wrong = entry.mentions.filter(candidate=None, pair__in=changed)
    chunk_ids = list(wrong.order_by("chunk").values_list("chunk", flat=True))
    distinct = list(dict.fromkeys(chunk_ids))
    sample = distinct[:: max(1, len(distinct) // SAMPLE)][:SAMPLE]

    changes = []
    for passage in passages.load(edition, Chunk.objects.filter(pk__in=sample).order_by("pk")):
        outcome = replace(passage, rules={**passage.rules, entry.pk: rule}).corrected()
        for finding in outcome.flags + outcome.fixes:
            if finding.sighting.entry == entry.pk:
                patch = finding.patch(outcome.base, finding.edit)
                old = excerpt(outcome.base, patch.start, patch.end)
                changes.append(Change(passage.chunk, old, patch.new, finding.doubt))

    doubtful = {change.chunk for change in changes if change.doubt}
    scale = len(distinct) / max(1, len(sample))
    flagged = round(len(doubtful) * scale)
    characters = round(sum(len(chunk.source) for chunk in doubtful) * scale)
    shown = sorted(changes, key=lambda change: not change.doubt)[:SHOWN]
    return Preview(
        len(chunk_ids), len(distinct), flagged, shown, *_cost(edition, flagged, characters)
    )


def _cost(
    edition: Edition, chunks: int, characters: int
) -> tuple[LanguageModel | None, Decimal | None]:
    """At the prices of the edition's last proofreader, or else of the cheapest model."""
    if not chunks:
        return None, None
    priced = LanguageModel.objects.exclude(input_price=None).exclude(output_price=None)
    used = edition.runs.order_by("-pk").values_list("options", flat=True)[:20]
    last = next(filter(None, (options.get("proofreader") for options in used)), 0)
    model = priced.filter(pk=last).first() or priced.order_by("output_price").first()
    if model is None:
        return None, None
    estimate = estimate_proofreader(Workload(edition.language, STANDARD, chunks, characters))
    return model, model.cost(estimate.input, estimate.output)
