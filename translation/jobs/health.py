"""Tells when work is waiting and nothing is doing it."""

from django.db.models import Q
from django.utils import timezone

from translation.jobs.leases import TERM
from translation.jobs.models import Job, Run

STALLED = (
    "No worker is taking jobs. Check that one is running, that it can reach the database and the "
    "broker, and that the disk is not full. The work then goes on by itself."
)


def is_stalled() -> bool:
    now = timezone.now()
    overdue = Job.objects.filter(
        Q(model=None) | Q(model__busy_until__lt=now - TERM),
        run__state=Run.State.RUNNING,
        available__lt=now - TERM,
    )
    leased = Job.objects.filter(available__gt=now).exclude(token=None)
    # For a moment between two jobs, and when a run begins, none is leased.
    lively = Run.objects.filter(moved__gt=now - TERM)
    return overdue.exists() and not leased.exists() and not lively.exists()
