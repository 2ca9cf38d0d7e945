"""The Celery application: `celery -A litproj worker`, or what `serve` runs beside the pages."""

import sys
import threading
from functools import cached_property
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

import django
from celery import Celery, bootsteps
from celery.concurrency.thread import TaskPool
from celery.signals import celeryd_init
from kombu import Exchange, Queue

from litproj.cli import configure
from translation.jobs.processes import exit_with_parent

if TYPE_CHECKING:
    from translation.jobs.dispatcher import Dispatcher

configure()
app = Celery("litproj", include=["translation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")


@celeryd_init.connect
def check_broker(**signal: Any) -> None:
    """Refuse an address that could never work. A broker that is merely down is waited for."""
    try:
        app.connection_for_read().transport  # noqa: B018
    except (ImportError, AttributeError):
        sys.exit('CELERY_BROKER_URL needs more packages. For Redis: pip install "celery[redis]"')
    except (KeyError, ValueError):
        sys.exit("CELERY_BROKER_URL must look like redis://HOST:6379/0.")


class Leasing(bootsteps.StartStopStep):
    """Leases jobs for a worker while it is connected to its broker.

    They travel by a queue of its own. In a shared one, a job could wait behind a busy worker
    until its lease ran out, and a person's decision behind a whole novel.
    """

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def __init__(self, consumer: Any, **options: Any) -> None:
        if not isinstance(consumer.pool, TaskPool):
            # Leases are renewed by the process that took them, while its other threads work.
            sys.exit("Litproj's worker needs the threads pool. Leave out --pool.")
        self.consumer = consumer
        name = f"litproj.{uuid4()}"
        self.queue = Queue(name, Exchange("litproj"), routing_key=name, auto_delete=True)
        queues = consumer.app.amqp.queues
        queues.add(self.queue)
        queues.select([name])  # The default queue may be another application's.

    def start(self, consumer: Any) -> None:
        self.dispatcher.is_open = True

    def stop(self, consumer: Any) -> None:
        self.dispatcher.is_open = False

    def close(self, consumer: Any) -> None:
        self.dispatcher.wind_down()

    def shutdown(self, consumer: Any) -> None:
        self.dispatcher.hand_back()

    @cached_property
    def dispatcher(self) -> "Dispatcher":
        from translation.jobs.dispatcher import Dispatcher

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
