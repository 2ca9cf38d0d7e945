import sys
from argparse import ArgumentParser
from typing import Any

from kombu.exceptions import OperationalError

from litproj.celery import app
from litproj.management.base import LitprojCommand
from translation.errors import InputError
from translation.jobs.dispatcher import THREADS


class Command(LitprojCommand):
    help = "Run a Celery worker, with no web server. Any number may share a database."
    uses_database = False  # Celery's start prepares it.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--concurrency", type=int, default=THREADS, metavar="N", help="jobs at a time"
        )

    def handle(self, concurrency: int, **options: Any) -> None:
        if not 1 <= concurrency <= THREADS:
            raise InputError(f"The concurrency must be from 1 to {THREADS}.")
        worker = app.Worker(
            concurrency=concurrency, without_heartbeat=True, quiet=True, ready_callback=self._greet
        )
        with app.connection_for_read() as broker:
            try:
                broker.ensure_connection(max_retries=0)
            except OperationalError:
                self.stderr.write(f"Waiting for the broker at {broker.as_uri()} to answer.")
        worker.start()
        sys.exit(worker.exitcode)

    def _greet(self, consumer: object) -> None:
        self.stdout.write("The worker is running. Stop it with Ctrl+C.")
        self.stdout.flush()
