"""The Celery application: `celery -A litproj worker`, or what `serve` runs beside the pages."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

import django
from celery import Celery, bootsteps
from kombu import Queue

from litproj.cli import configure
from translation.jobs.processes import exit_with_parent

if TYPE_CHECKING:
    from translation.jobs.dispatcher import Dispatcher

configure()
app = Celery("litproj", include=["translation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")


class Leasing(bootsteps.StartStopStep):
    """Leases jobs for a worker while it is connected to its broker.

    They travel by a queue of its own. In a shared one, a job could wait behind a busy worker
    until its lease ran out, and a person's decision behind a whole novel.
    """

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, **options: Any) -> None:
        self.consumer = consumer
        self.queue = Queue(f"litproj.{uuid4()}", auto_delete=True)
        consumer.app.amqp.queues.select_add(self.queue)

    def start(self, consumer: Any) -> None:
        self.dispatcher.is_open = True

    def stop(self, consumer: Any) -> None:
        self.dispatcher.is_open = False

    shutdown = stop

    @cached_property
    def dispatcher(self) -> "Dispatcher":
        from translation.jobs.dispatcher import Dispatcher  # Django is set up by now.

        dispatcher = Dispatcher(self._send, threads=self.consumer.controller.concurrency)
        dispatcher.is_open = False
        threading.Thread(target=dispatcher.serve, daemon=True).start()
        return dispatcher

    def _send(self, job_id: int, token: UUID) -> None:
        app.send_task("translation.jobs.tasks.perform", (job_id, token), queue=self.queue.name)


app.steps["consumer"].add(Leasing)


def run_worker() -> None:
    """The worker of `serve`, which lives no longer than it does."""
    exit_with_parent()
    django.setup()
    app.WorkController(without_heartbeat=True).start()
