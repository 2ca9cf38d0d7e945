import signal
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.urls import reverse
from waitress import create_server

from litproj.accounts import setup_token
from litproj.celery import check_broker, run_worker
from litproj.demo import load_demo
from litproj.management.base import LitprojCommand
from litproj.schema import schema_lock
from litproj.startup import load_site
from translation.errors import InputError
from translation.formats.txt import MAX_BYTES
from translation.jobs.processes import CONTEXT
from translation.jobs.writing import release_connection

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(LitprojCommand):
    help = "Run the web server and the worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load the demo novel")
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--no-worker", action="store_true", help="leave jobs to other processes"
        )

    def handle(self, demo: bool, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if not no_worker:
            check_broker()
        name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        try:
            server = create_server(
                load_site(),
                host=host,
                port=port,
                threads=8,
                max_request_body_size=4 * MAX_BYTES,
                clear_untrusted_proxy_headers=False,  # litproj.web.proxy decides whom to believe.
            )
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot listen on {host}, port {port}: {error}.") from error
        if demo:
            with schema_lock():  # Of two servers that start together, one loads it.
                load_demo()

        address = f"http://{name}:{getattr(server, 'effective_port', port)}"
        self.stdout.write(f"Litproj is at {address}/ and keeps its data in {settings.DATA_DIR}.")
        if settings.PUBLIC_HOST:
            address = f"https://{settings.PUBLIC_HOST}"
            self.stdout.write(f"People reach it through your proxy, at {address}/.")
        if token := setup_token():
            link = address + reverse("setup", args=[token])
            self.stdout.write(f"Create the administrator with this one-time link:\n{link}")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        release_connection()  # SQLite's stays open, which tells `restore` that a server is up.
        with nullcontext() if no_worker else _worker():
            server.run()


@contextmanager
def _worker() -> Iterator[None]:
    """Keep a worker process running. Its jobs are leased, so it is safe to kill at any time."""
    stopping = threading.Event()

    def supervise() -> None:
        while not stopping.is_set():
            process = CONTEXT.Process(target=run_worker)
            process.start()
            while not stopping.wait(1) and process.is_alive():
                pass
            process.kill()
            process.join()  # Only the last to close SQLite leaves it as one whole file.

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
