from django.conf import settings
from django.db import models

from translation.models.novels import Chapter, Edition


class EditionChapter(models.Model):
    """Where a chapter stands in one edition: who has it, and what was signed off or sent out."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="chapters", db_index=False)
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="states")
    assignee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    approver = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    version = models.PositiveIntegerField(default=0, help_text="Rises whenever the text changes.")
    approved_version = models.PositiveIntegerField(null=True)
    delivered_version = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "chapter"], name="one_state")]

    def __str__(self) -> str:
        return f"{self.chapter} of {self.edition}"

    @property
    def is_approved(self) -> bool:
        return self.approved_version == self.version

    @property
    def needs_reapproval(self) -> bool:
        return self.approved_version not in (None, self.version)

    @property
    def changed_since_delivery(self) -> bool:
        return self.delivered_version not in (None, self.version)


class Delivery(models.Model):
    """An export of the final text."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="deliveries")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)
    format = models.CharField(max_length=10)
    chapters = models.TextField(help_text="In words, such as “chapters 1–20”.")

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return f"{self.chapters} as {self.format.upper()}"
