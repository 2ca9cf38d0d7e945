import re
import secrets
from functools import cached_property

from django.conf import settings
from django.db import models

from translation.models import Chunk, Edition

# Letters only, as a spreadsheet would take some mixtures for numbers or dates.
_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz", 10
CODE = re.compile(f"[{_LETTERS}]{{{_CODE_LENGTH}}}")


class Scale(models.TextChoices):
    LQR = "lqr", "Linguistic quality (LQR)"
    JPO = "jpo", "JPO adequacy"

    @property
    def meanings(self) -> dict[int, str]:
        return dict(enumerate(_MEANINGS[self], 1))


_MEANINGS = {
    Scale.LQR: (
        "Incomprehensible or incorrect",
        "Severe errors, hard to understand",
        "Some errors, but understandable",
        "Mostly correct, minor errors",
        "Completely correct and fluent",
    ),
    Scale.JPO: (
        "Almost none of what matters comes across (under 20%)",
        "Some of what matters comes across (20% or more)",
        "Over half of what matters comes across (50% or more)",
        "Almost all that matters comes across (80% or more)",
        "All that matters comes across (100%)",
    ),
}


class Campaign(models.Model):
    """A sample of passages, with copies of their translations, for people and models to assess.

    An edition's standing campaign is open to every member, and grows as its passages are rated.
    """

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=80, blank=True, help_text="Annotators never see it.")
    scale = models.CharField(max_length=3, choices=Scale, default=Scale.LQR)
    seed = models.PositiveIntegerField(null=True, help_text="None for imported ratings.")
    annotators = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_standing = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["edition"], condition=models.Q(is_standing=True), name="one_standing"
            )
        ]

    def __str__(self) -> str:
        return self.name or self.blind_name

    def get_absolute_url(self) -> str:
        return self.edition.url("campaign", self.pk)

    @property
    def is_imported(self) -> bool:
        return self.seed is None

    @cached_property
    def blind_name(self) -> str:
        if self.is_standing:
            return "Open rating"
        if self.is_imported:
            return "Imported"
        # Only imports can be deleted, so the number never changes.
        drawn = Campaign.objects.filter(edition=self.edition_id, is_standing=False)
        return f"Campaign {drawn.filter(pk__lte=self.pk).exclude(seed=None).count()}"

    @property
    def meanings(self) -> dict[int, str]:
        return Scale(self.scale).meanings


class Passage(models.Model):
    """A chunk as it was when it was drawn. It outlives the chunk."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages", db_index=False)
    number = models.PositiveIntegerField()
    chunk = models.ForeignKey(Chunk, models.SET_NULL, null=True, related_name="+")
    before = models.TextField(blank=True)
    source = models.TextField(blank=True)
    after = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="passage_place")]

    def __str__(self) -> str:
        return f"Passage {self.number}"


def new_code() -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in secrets.token_bytes(_CODE_LENGTH))


class Item(models.Model):
    """One wording of a passage. It never changes, so a rating stays tied to what was read."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="items")
    code = models.CharField(
        max_length=_CODE_LENGTH,
        default=new_code,
        help_text="Its name for annotators. An id would tell.",
    )
    systems = models.JSONField(help_text="All that have this wording: drafts, merged or final.")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text


class Rating(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="ratings", db_index=False)
    annotator = models.CharField(
        max_length=150, help_text="An account's name, or whoever a spreadsheet names."
    )
    is_verdict = models.BooleanField(default=False, help_text="A reviewer's, on a disputed item.")
    score = models.PositiveSmallIntegerField()
    comment = models.TextField(blank=True)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "annotator", "is_verdict"], name="rate_once"),
            models.CheckConstraint(condition=models.Q(score__range=(1, 5)), name="score_range"),
        ]

    def __str__(self) -> str:
        return f"{self.annotator} gave a {self.score}"
