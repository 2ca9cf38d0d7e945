"""The rate of one Celery worker and of four, on PostgreSQL and Redis, with a slow model."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.people import running, wait_until_idle
from tests.benchmarks.tables import print_table
from tests.servers import diary
from tests.servers.installation import Installation
from tests.servers.server import ModelServer
from tests.servers.services import PostgreSQL, Redis

LATENCY = 1.0
THREADS = 9
"""Eight calls in flight, as a worker keeps one thread for urgent jobs."""
CHAPTERS = 480


def rate(database, broker, workers):
    """Calls a second, from the first call's arrival to the last one's answer."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        server = stack.enter_context(ModelServer(diary.roles(), latency=LATENCY))
        litproj = Installation(folder, database, broker)
        (folder / "source.txt").write_text(diary.source(CHAPTERS), "utf-8")
        litproj("import_novel", "book", folder / "source.txt")
        litproj.add_model(server, "a", "--concurrency", 128)
        for _ in range(workers):
            stack.enter_context(running(litproj, "worker", "--concurrency", THREADS))
        litproj.queue("a")
        wait_until_idle(litproj)
        calls = server.calls
        return len(calls) / (max(call.finished for call in calls) - calls[0].started)


def main():
    with PostgreSQL() as postgresql, Redis() as redis:
        rates = {many: rate(postgresql.new_database(), redis.url(), many) for many in (1, 4)}
    print_table(
        ["Workers", "Calls a second", "Times one worker's rate"],
        ([str(many), f"{each:.1f}", f"{each / rates[1]:.2f}"] for many, each in rates.items()),
    )
