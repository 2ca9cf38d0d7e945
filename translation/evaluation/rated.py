"""A campaign's items with their scores, read in bulk for statistics."""

from collections.abc import Collection
from dataclasses import dataclass, field

from translation.evaluation.measures.agreement import DISPUTED
from translation.evaluation.models import Campaign, Item, Rating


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

    @property
    def settled_scores(self) -> Collection[int]:
        """A verdict lapses if the annotators come to agree after all."""
        return self.verdicts if self.verdicts and self.is_disputed else self.scores.values()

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
