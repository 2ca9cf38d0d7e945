"""What people's ratings say about each system, and about the annotators."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from django.db.models import Count

from translation.evaluation import systems
from translation.evaluation.measures.agreement import DISPUTED, Agreement, agreement
from translation.evaluation.measures.bootstrap import Interval, mean_interval
from translation.evaluation.measures.distributions import SCORES, Distribution
from translation.evaluation.models import Campaign, Item, Rating, Scale
from translation.exporting import FINAL, MERGED
from translation.models import Draft, Edition
from translation.prose import counted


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


@dataclass
class RatedItem:
    passage: int
    systems: list[str]
    scores: dict[str, int] = field(default_factory=dict)
    """By annotator."""
    verdicts: list[int] = field(default_factory=list)

    @property
    def is_disputed(self) -> bool:
        scores = self.scores.values()
        return bool(scores) and max(scores) - min(scores) >= DISPUTED

    def gaps(self, other: "RatedItem") -> list[int]:
        """How much more each annotator who rated both gave this one."""
        return [score - other.scores[n] for n, score in self.scores.items() if n in other.scores]


def rated_items(campaign: Campaign) -> dict[int, RatedItem]:
    """All of a campaign's items by id, including those that have no scores yet."""
    ratings = Rating.objects.filter(item__passage__campaign=campaign)
    # Read first, so that every rating's item is found even while the campaign grows.
    rows = list(ratings.values_list("item", "annotator", "score", "is_verdict"))
    items = Item.objects.filter(passage__campaign=campaign).values_list("pk", "passage", "systems")
    found = {pk: RatedItem(passage, names) for pk, passage, names in items}
    for item, annotator, score, is_verdict in rows:
        if is_verdict:
            found[item].verdicts.append(score)
        else:
            found[item].scores[annotator] = score
    return found


@dataclass(frozen=True)
class SystemResult(Result):
    interval: Interval | None
    reviewed_mean: float
    """With each verdict in place of the scores that it settles."""
    annotators: dict[str, Distribution]
    agreement: Agreement


@dataclass(frozen=True)
class Difference:
    """One system's lead over another, where the same annotator rated both."""

    question: str
    first: str
    second: str
    passages: int
    mean: float
    interval: Interval | None

    def __str__(self) -> str:
        first, second = systems.label(self.first), systems.label(self.second)
        if self.interval is None:
            shared = counted(self.passages, "passage")
            return f"Too early to say: {first} and {second} have ratings for {shared} in common."
        low, high = self.interval
        gap = f"{self.mean:+.2f}, interval {low:+.2f} to {high:+.2f}".replace("-", "−")
        if low <= 0 <= high:
            return f"No clear difference between {first} and {second} ({gap})."
        return f"{first} is rated {'above' if low > 0 else 'below'} {second} ({gap})."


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
    by_system = defaultdict(list)
    for item in items:
        for system in item.systems:
            by_system[system].append(item)
    ranked = [_system_result(system, by_system[system]) for system in systems.in_order(by_system)]
    ranked.sort(key=lambda result: -result.mean)
    drafts = {draft.name: draft for draft in campaign.edition.drafts.filter(is_reference=False)}
    contenders = [result for result in ranked if result.system in drafts]
    # A handful of lucky ratings does not make a draft the best.
    best = next((drafts[result.system] for result in contenders if result.interval), None)
    disputed = [item for item in items if item.is_disputed]
    return CampaignResults(
        campaign,
        ranked,
        _by_annotator(items),
        agreement(item.scores for item in items),
        items=everything,
        disputed=len(disputed),
        reviewed=sum(bool(item.verdicts) for item in disputed),
        best_draft=best,
        differences=list(_differences([result.system for result in contenders], by_system)),
    )


def _system_result(system: str, items: Sequence[RatedItem]) -> SystemResult:
    scores = [list(item.scores.values()) for item in items]
    sizes = [len(unit) for unit in scores]
    return SystemResult(
        Distribution.of(score for unit in scores for score in unit).counts,
        system,
        mean_interval(scores),
        fmean([fmean(i.verdicts or unit) for i, unit in zip(items, scores, strict=True)], sizes),
        _by_annotator(items),
        agreement(item.scores for item in items),
    )


def _by_annotator(items: Sequence[RatedItem]) -> dict[str, Distribution]:
    scores = defaultdict(list)
    for item in items:
        for annotator, score in item.scores.items():
            scores[annotator].append(score)
    return {annotator: Distribution.of(scores[annotator]) for annotator in sorted(scores)}


def _differences(
    drafts: Sequence[str], by_system: dict[str, list[RatedItem]]
) -> Iterator[Difference]:
    questions = {
        "Which draft is best?": drafts[:2],
        "Did merging help?": [MERGED, *drafts[:1]],
        "Did proofreading help?": [FINAL, MERGED],
    }
    for question, pair in questions.items():
        if len(pair) == 2 and all(system in by_system for system in pair):
            first, second = pair
            gaps = _gaps(by_system[first], by_system[second])
            mean = fmean([gap for unit in gaps for gap in unit] or [0])
            yield Difference(question, first, second, len(gaps), mean, mean_interval(gaps))


def _gaps(first: Sequence[RatedItem], second: Sequence[RatedItem]) -> list[list[int]]:
    """For each passage that both systems have ratings for."""
    others = {item.passage: item for item in second}
    gaps = (item.gaps(others[item.passage]) for item in first if item.passage in others)
    return list(filter(None, gaps))
