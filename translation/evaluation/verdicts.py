"""What the client agent's verdicts say about each system, and about the judge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from operator import neg
from statistics import fmean
from typing import NamedTuple

from django.db.models import Max, QuerySet

from translation.agents.client import CRITERIA, Outcome
from translation.evaluation import systems
from translation.evaluation.measures.bootstrap import FEWEST_UNITS, Interval, mean_interval
from translation.evaluation.models import Campaign, Comparison, Judgement
from translation.evaluation.rated import RatedItem, rated_items
from translation.evaluation.results import CampaignResults
from translation.models import Edition
from translation.prose import counted

Outcomes = tuple[int, ...]
"""One for each criterion, of which the overall verdict is the last."""

_TIED: Outcomes = (Outcome.TIE,) * len(CRITERIA)


@dataclass(frozen=True)
class Record:
    """How a system fared, against one other or against all. The rates are percentages."""

    name: str
    win: float
    tie: float
    lose: float
    interval: Interval | None
    """Of the net win rate."""
    criteria: list[float]
    """The net win rates for accuracy, fluency and style."""

    @property
    def net(self) -> float:
        return self.win - self.lose


@dataclass(frozen=True)
class Concord:
    """The judge beside the annotators, on the pairs of texts that both have assessed."""

    pairs: int
    agreed: int
    decided: int
    """The pairs that neither side calls a tie."""
    agreed_decided: int

    def __str__(self) -> str:
        if self.pairs < FEWEST_UNITS:
            shared = counted(self.pairs, "pair")
            return f"People have rated {shared} that it judged: too few to compare it with them."
        summary = f"It agrees with people on {self.agreed / self.pairs:.0%} of {self.pairs:,} pairs"
        if self.decided < FEWEST_UNITS:
            return f"{summary}."
        share = self.agreed_decided / self.decided
        return f"{summary}, and on {share:.0%} of the {self.decided:,} that neither calls a tie."


@dataclass(frozen=True)
class Verdicts:
    campaign: Campaign
    judge: str
    passages: int
    pairs: int
    """Of different wordings. Systems that have the same one tie unjudged."""
    flipped: int
    ranking: list[Record]
    """Each system against all the others, the best first."""
    matches: list[Record]
    concord: Concord

    @property
    def flip_rate(self) -> float | None:
        return 100 * self.flipped / self.pairs if self.pairs >= FEWEST_UNITS else None

    def comparisons(self) -> QuerySet[Comparison]:
        """With the texts, to show beside the reasons."""
        found = _comparisons(self.campaign, self.judge).select_related("first__passage", "second")
        return found.order_by("judgement__passage", "pk")


class Sitting(NamedTuple):
    campaign: Campaign
    judge: str


def sittings(edition: Edition) -> list[Sitting]:
    """Each campaign that has been judged, with its judge. The latest comes first."""
    judgements = Judgement.objects.filter(passage__campaign__edition=edition)
    found = judgements.values_list("passage__campaign", "judge").annotate(last=Max("pk"))
    rows = list(found.order_by("-last"))
    campaigns = edition.campaigns.in_bulk()
    return [Sitting(campaigns[pk], judge) for pk, judge, _ in rows]


def chosen(held: Sequence[Sitting], campaign_id: str, judge: str = "") -> Sitting:
    """The sitting that is asked for, or else the nearest to it."""
    return max(held, key=lambda s: (str(s.campaign.pk) == campaign_id, s.judge == judge))


def verdicts(campaign: Campaign, judge: str, rated: CampaignResults | None = None) -> Verdicts:
    """`rated` saves reading a campaign's ratings a second time."""
    items = rated.items if rated and rated.campaign == campaign else rated_items(campaign)
    # A run may be adding to these, so only what was whole at the first reading is used.
    judgements = Judgement.objects.filter(passage__campaign=campaign, judge=judge)
    judged = set(judgements.values_list("passage", flat=True))
    stored = _comparisons(campaign, judge).values_list("first", "second", "is_flipped", *CRITERIA)
    rows = [row for row in stored if row[0] in items and items[row[0]].passage in judged]
    outcomes = {(row[0], row[1]): row[3:] for row in rows}

    meetings: defaultdict[str, defaultdict[str, dict[int, Outcomes]]]
    meetings = defaultdict(lambda: defaultdict(dict))
    for passage, first, second, result in _meetings(items, judged, outcomes):
        meetings[first][second][passage] = result
        meetings[second][first][passage] = tuple(map(neg, result))
    records = {
        system: _record(systems.label(system), meetings[system].values())
        for system in systems.in_order(meetings)
    }
    ranked = sorted(records, key=lambda system: -records[system].net)
    return Verdicts(
        campaign,
        judge,
        passages=len(judged),
        pairs=len(rows),
        flipped=sum(row[2] for row in rows),
        ranking=[records[system] for system in ranked],
        matches=[
            _record(f"{records[first].name} against {records[second].name}", [results])
            for first, second in combinations(ranked, 2)
            if (results := meetings[first].get(second))
        ],
        concord=_concord(items, outcomes),
    )


def _comparisons(campaign: Campaign, judge: str) -> QuerySet[Comparison]:
    return Comparison.objects.filter(judgement__passage__campaign=campaign, judgement__judge=judge)


def _meetings(
    items: Mapping[int, RatedItem], judged: set[int], outcomes: Mapping[tuple[int, int], Outcomes]
) -> Iterator[tuple[int, str, str, Outcomes]]:
    """A passage, two systems, and how the first of them fared there."""
    for item in items.values():
        if item.passage in judged:
            yield from ((item.passage, *pair, _TIED) for pair in combinations(item.systems, 2))
    for (first, second), result in outcomes.items():
        for pair in product(items[first].systems, items[second].systems):
            yield items[first].passage, *pair, result


def _record(name: str, opponents: Iterable[Mapping[int, Outcomes]]) -> Record:
    by_passage = defaultdict(list)
    results: list[Outcomes] = []
    for meetings in opponents:
        results += meetings.values()
        for passage, result in meetings.items():
            by_passage[passage].append(100 * result[-1])
    *criteria, overall = zip(*results, strict=True)
    tally = Counter(overall)
    win, tie, lose = (100 * tally[outcome] / len(results) for outcome in reversed(Outcome))
    net_rates = [100 * fmean(column) for column in criteria]
    return Record(name, win, tie, lose, mean_interval(by_passage.values()), net_rates)


def _concord(
    items: Mapping[int, RatedItem], outcomes: Mapping[tuple[int, int], Sequence[int]]
) -> Concord:
    both = []
    for (first, second), result in outcomes.items():
        if gaps := items[first].gaps(items[second]):
            both.append((result[-1], (sum(gaps) > 0) - (sum(gaps) < 0)))
    agreed = [judge == people for judge, people in both]
    decided = [judge == people for judge, people in both if judge and people]
    return Concord(len(agreed), sum(agreed), len(decided), sum(decided))
