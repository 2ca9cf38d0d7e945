"""The Celery worker that `serve` runs beside the web server."""

import threading

import django
from celery import Celery

from litproj.cli import configure
from translation.jobs.processes import exit_with_parent

app = Celery("litproj")
app.config_from_object("django.conf:settings", namespace="CELERY")


def run_worker() -> None:
    exit_with_parent()
    configure()
    django.setup()

    from translation.jobs.dispatcher import THREADS, Dispatcher
    from translation.jobs.tasks import perform

    app.set_default()
    worker = app.WorkController(pool_cls="threads", concurrency=THREADS, without_heartbeat=True)
    threading.Thread(target=Dispatcher(perform.delay).serve, daemon=True).start()
    worker.start()
