"""A person's work in a campaign. Nothing here tells which system wrote a text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.db.models import Exists, F, Max, Min, OuterRef, Prefetch, QuerySet
from django.utils.crypto import salted_hmac

from translation.evaluation import campaigns
from translation.evaluation.measures.agreement import DISPUTED
from translation.evaluation.models import Campaign, Item, Passage, Rating
from translation.models import Edition, Role


@dataclass(frozen=True)
class Assignment:
    """To rate every item of a campaign or, as its reviewer, the disputed ones."""

    campaign: Campaign
    annotator: str
    is_review: bool = False

    def __str__(self) -> str:
        return f"{self.campaign.blind_name}{': review' if self.is_review else ''}"

    def url(self, *number: int) -> str:
        """The address of a passage, or else of the place to go on from."""
        name = "review-sheet" if self.is_review else "rating-sheet"
        return self.campaign.edition.url(name, self.campaign.pk, *number)

    @property
    def is_endless(self) -> bool:
        return self.campaign.is_standing and not self.is_review

    def passages(self) -> QuerySet[Passage]:
        return self.campaign.passages.filter(pk__in=self._items().values("passage"))

    def passages_left(self) -> QuerySet[Passage]:
        unscored = self._items().filter(~Exists(self.ratings().filter(item=OuterRef("pk"))))
        return self.campaign.passages.filter(pk__in=unscored.values("passage"))

    def next_passage(self) -> Passage | None:
        passage = self.passages_left().first()
        return campaigns.extend(self.campaign) if self.is_endless and not passage else passage

    def sheet(self, passage: Passage) -> list[Item]:
        """A passage's items, in an order that is this annotator's own and stays the same."""

        def place(item: Item) -> bytes:
            subject = f"{self.annotator} {item.code}"
            return salted_hmac("litproj.rating", subject, algorithm="sha256").digest()

        items = self._items().filter(passage=passage).defer("systems")
        return sorted(items.prefetch_related("ratings"), key=place)

    def ratings(self) -> QuerySet[Rating]:
        return Rating.objects.filter(annotator=self.annotator, is_verdict=self.is_review)

    def owns(self, rating: Rating) -> bool:
        return (rating.annotator, rating.is_verdict) == (self.annotator, self.is_review)

    def _items(self) -> QuerySet[Item]:
        """Nobody both rates and reviews a text, as a reviewer sees the others' scores."""
        everything = Item.objects.filter(passage__campaign=self.campaign)
        items = disputed(self.campaign) if self.is_review else everything
        in_other_role = replace(self, is_review=not self.is_review).ratings()
        return items.filter(~Exists(in_other_role.filter(item=OuterRef("pk"))))


def assignments(edition: Edition, user: User, role: Role) -> list[Assignment]:
    """The oldest campaign first, and open rating last."""
    name, running = user.get_username(), edition.campaigns.filter(is_closed=False).order_by("pk")
    # An annotator who has since been promoted can look up which text is which.
    blind = running.filter(annotators=user) if role == Role.ANNOTATOR else []
    return [
        *(Assignment(campaign, name) for campaign in blind),
        *(Assignment(campaign, name, is_review=True) for campaign in running.filter(reviewer=user)),
        Assignment(campaigns.standing(edition), name),
    ]


def disputed(campaign: Campaign) -> QuerySet[Item]:
    ratings = Rating.objects.filter(item__passage__campaign=campaign, is_verdict=False)
    spread = ratings.values("item").alias(low=Min("score"), high=Max("score"))
    return Item.objects.filter(pk__in=spread.filter(high__gte=F("low") + DISPUTED).values("item"))


def remarked(campaign: Campaign) -> QuerySet[Item]:
    """The items that are disputed or have a comment, with their ratings and any verdict."""
    comments = Rating.objects.filter(item__passage__campaign=campaign).exclude(comment="")
    items = disputed(campaign) | Item.objects.filter(pk__in=comments.values("item"))
    ratings = Prefetch("ratings", Rating.objects.order_by("is_verdict", "annotator"))
    return items.select_related("passage").prefetch_related(ratings).order_by("pk")


def record(ratings: Iterable[Rating]) -> None:
    """Store ratings, each in place of any that its annotator has given the item before."""
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["item", "annotator", "is_verdict"],
        update_fields=["score", "comment", "changed"],
    )
