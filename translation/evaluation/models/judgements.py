from django.db import models

from translation.evaluation.models.campaigns import Item, Passage


class Judgement(models.Model):
    """A model has compared all of a passage's wordings."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="judgements", db_index=False)
    judge = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["passage", "judge"], name="judge_once")]

    def __str__(self) -> str:
        return f"{self.judge} on {self.passage}"


class Comparison(models.Model):
    """A verdict on two wordings, from both orders: 1 if the first wins, -1 if it loses, or 0."""

    judgement = models.ForeignKey(Judgement, models.CASCADE, related_name="comparisons")
    first = models.ForeignKey(Item, models.CASCADE, related_name="+")
    second = models.ForeignKey(Item, models.CASCADE, related_name="+")
    overall = models.SmallIntegerField()
    accuracy = models.SmallIntegerField()
    fluency = models.SmallIntegerField()
    style = models.SmallIntegerField()
    is_flipped = models.BooleanField(help_text="The overall verdict changed with the order.")
    reason = models.TextField(blank=True, help_text="Given when the first was shown as A.")
    reversed_reason = models.TextField(blank=True, help_text="Given when it was shown as B.")

    def __str__(self) -> str:
        return self.reason
