from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from translation.jobs.models import Job, Run

if TYPE_CHECKING:
    from translation.jobs.leases import Lease


@dataclass(frozen=True)
class Stage:
    """A step of the pipeline.

    Its function does the work that is outstanding, so that running it twice is harmless, and may
    return further jobs for the same stage. It is named by path, as some are slow to import.
    """

    label: str
    path: str

    def work(self, lease: "Lease") -> Iterable[Job]:
        function: Callable[[Lease], Iterable[Job] | None] = import_string(self.path)
        return function(lease) or ()


def current_stage(run: Run) -> Stage:
    stages: dict[str, Stage] = import_string(settings.PIPELINE_STAGES)
    return stages[run.stages[run.position]]


@dataclass(frozen=True)
class Progress:
    label: str
    step: int
    steps: int
    jobs_done: int
    jobs: int

    def __str__(self) -> str:
        return (
            f"{self.label} ({self.jobs_done:,} of {self.jobs:,})" if self.jobs > 1 else self.label
        )

    @property
    def percent(self) -> int:
        return int(100 * (self.step - 1 + self.jobs_done / max(1, self.jobs)) / self.steps)


def progress(run: Run) -> Progress:
    return Progress(
        label=current_stage(run).label,
        step=run.position + 1,
        steps=len(run.stages),
        jobs_done=run.jobs_done,
        jobs=run.jobs_done + run.jobs.count(),
    )
