from django.conf import settings
from django.db import models
from django.utils import timezone

from translation.models import Edition, LanguageModel


class Run(models.Model):
    """A request to take an edition through some stages of the pipeline, in order."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)
    UNFINISHED = (*ACTIVE, State.PAUSED)

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="runs")
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    is_urgent = models.BooleanField(default=False, help_text="Someone is waiting at the keyboard.")
    stages = models.JSONField()
    position = models.PositiveSmallIntegerField(default=0, help_text="Of the current stage.")
    jobs_done = models.PositiveIntegerField(default=0, help_text="In the current stage.")
    moved = models.DateTimeField(null=True, help_text="When it last began, or a job of it ended.")
    options = models.JSONField(default=dict)
    budget = models.DecimalField(max_digits=12, decimal_places=2, null=True)
    spent = models.DecimalField(max_digits=20, decimal_places=8, default=0)
    message = models.TextField(blank=True, help_text="Why it paused or failed.")
    stopped_models = models.JSONField(default=dict, help_text="Why each was stopped, by name.")

    def __str__(self) -> str:
        return f"Run {self.pk} of {self.edition}"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE


class Job(models.Model):
    """Outstanding work in a run's current stage. The row goes when the work is done."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="jobs")
    model = models.ForeignKey(LanguageModel, models.CASCADE, null=True, related_name="jobs")
    chunk_ids = models.JSONField(null=True, help_text="None: whatever the stage finds to do.")
    token = models.UUIDField(null=True, db_index=True, help_text="Set while it is leased.")
    available = models.DateTimeField(
        default=timezone.now, help_text="When its lease or its back-off ends."
    )
    setbacks = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Job {self.pk} of run {self.run_id}"
