"""What people's ratings say about each system, and about the annotators."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from django.db.models import Count

from translation.evaluation import systems
from translation.evaluation.differences import Difference, best_first, differences
from translation.evaluation.measures.agreement import Agreement, agreement
from translation.evaluation.measures.bootstrap import FEWEST_UNITS, Interval, mean_interval
from translation.evaluation.measures.distributions import SCORES, Distribution
from translation.evaluation.models import Campaign, Rating, Scale
from translation.evaluation.rated import RatedItem, rated_items
from translation.exporting import FINAL, MERGED
from translation.models import Draft, Edition


@dataclass(frozen=True)
class Result(Distribution):
    system: str

    @property
    def name(self) -> str:
        return systems.label(self.system)


def results(edition: Edition) -> list[Result]:
    """Each system's LQR ratings, from all of an edition's campaigns."""
    campaigns = edition.campaigns.filter(scale=Scale.LQR)
    ratings = Rating.objects.filter(item__passage__campaign__in=campaigns, is_verdict=False)
    tallies: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for names, score, count in ratings.values_list("item__systems", "score").annotate(Count("pk")):
        for system in names:
            tallies[system][score] += count
    return [Result(tuple(tallies[s][n] for n in SCORES), s) for s in systems.in_order(tallies)]


@dataclass(frozen=True)
class SystemResult(Result):
    interval: Interval | None
    reviewed_mean: float
    """With each verdict in place of the scores that it settles."""
    annotators: dict[str, Distribution]
    agreement: Agreement


@dataclass(frozen=True)
class CampaignResults:
    campaign: Campaign
    systems: list[SystemResult]
    """The best first."""
    annotators: dict[str, Distribution]
    agreement: Agreement
    items: dict[int, RatedItem]
    disputed: int
    reviewed: int
    best_draft: Draft | None
    differences: list[Difference]


def campaign_results(campaign: Campaign) -> CampaignResults:
    everything = rated_items(campaign)
    items = [item for item in everything.values() if item.scores]
    rated: defaultdict[str, dict[int, RatedItem]] = defaultdict(dict)
    for item in items:
        for system in item.systems:
            rated[system][item.passage] = item
    ranked = [_system_result(system, rated[system].values()) for system in systems.in_order(rated)]
    ranked.sort(key=lambda result: -result.mean)
    drafts = {draft.name: draft for draft in campaign.edition.drafts.all()}
    apart = {MERGED, FINAL, *(name for name, draft in drafts.items() if draft.is_reference)}
    contenders = best_first([r.system for r in ranked if r.system not in apart], rated)
    # A handful of lucky ratings does not make a draft the best.
    eligible = (drafts[s] for s in contenders if s in drafts and len(rated[s]) >= FEWEST_UNITS)
    disputed = [item for item in items if item.is_disputed]
    return CampaignResults(
        campaign,
        ranked,
        _by_annotator(items),
        agreement(item.scores for item in items),
        items=everything,
        disputed=len(disputed),
        reviewed=sum(bool(item.verdicts) for item in disputed),
        best_draft=next(eligible, None),
        differences=list(differences(contenders, rated)),
    )


def _system_result(system: str, items: Collection[RatedItem]) -> SystemResult:
    scores = [list(item.scores.values()) for item in items]
    sizes = [len(unit) for unit in scores]
    return SystemResult(
        Distribution.of(score for unit in scores for score in unit).counts,
        system,
        mean_interval(scores),
        fmean([fmean(item.settled_scores) for item in items], sizes),
        _by_annotator(items),
        agreement(item.scores for item in items),
    )


def _by_annotator(items: Collection[RatedItem]) -> dict[str, Distribution]:
    scores = defaultdict(list)
    for item in items:
        for annotator, score in item.scores.items():
            scores[annotator].append(score)
    return {annotator: Distribution.of(scores[annotator]) for annotator in sorted(scores)}
