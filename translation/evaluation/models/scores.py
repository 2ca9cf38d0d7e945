from django.db import models

from translation.models import Chunk, Edition


class Metric(models.TextChoices):
    D_BLEU = "d_bleu", "d-BLEU"
    BLEU = "bleu", "BLEU"
    CHRF = "chrf", "chrF"
    RIBES = "ribes", "RIBES"

    @property
    def places(self) -> int:
        """The decimals to show. RIBES runs to 1, and the others to 100."""
        return 4 if self is Metric.RIBES else 2


class Scoring(models.Model):
    """Some texts measured against the references, over the chapters that all of them have."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="scorings")
    systems = models.JSONField()
    references = models.JSONField(default=list)
    chapters = models.JSONField(default=list, help_text="Their numbers.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Scoring {self.pk} of {self.edition}"


class Score(models.Model):
    scoring = models.ForeignKey(Scoring, models.CASCADE, related_name="scores", db_index=False)
    metric = models.CharField(max_length=6, choices=Metric)
    system = models.CharField(max_length=60)
    value = models.FloatField()
    interval = models.JSONField(null=True)
    p_values = models.JSONField(help_text="For its difference from each other system.")
    signature = models.CharField(max_length=200, help_text="The settings that made it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scoring", "metric", "system"], name="score_once")
        ]

    def __str__(self) -> str:
        return f"{self.system}: {self.get_metric_display()} {self.value}"


class Sweep(models.Model):
    """A few chapters, translated at every chunk size. None of it becomes a candidate."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="sweeps")
    chapters = models.JSONField(help_text="Their numbers.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Sweep {self.pk} of {self.edition}"


class Trial(models.Model):
    """One model at one chunk size."""

    sweep = models.ForeignKey(Sweep, models.CASCADE, related_name="trials")
    model = models.CharField(max_length=60)
    size = models.PositiveSmallIntegerField()
    d_bleu = models.FloatField(null=True, help_text="None until every piece has been tried.")
    signature = models.CharField(max_length=200, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Pieces left untranslated.")

    class Meta:
        ordering = ["model", "size"]

    def __str__(self) -> str:
        return f"{self.model} at {self.size}"


class Piece(models.Model):
    """A trial's own chunk. It is translated by the job of the edition's chunk that it starts in."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="pieces")
    chunk = models.ForeignKey(Chunk, models.CASCADE, related_name="+")
    is_tried = models.BooleanField(default=False)
    failure = models.TextField(blank=True)
    source = models.TextField()
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.source
