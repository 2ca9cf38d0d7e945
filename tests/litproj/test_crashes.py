"""Real processes, killed while calls are in flight."""

import os
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.servers import diary
from tests.servers.installation import Installation
from tests.servers.server import ModelServer
from tests.servers.waiting import wait_until

SOURCE = diary.source(20)
CHUNKS = 40
WIDTH = 4


@pytest.fixture
def server():
    with ModelServer(diary.roles(), latency=0.03) as running:
        yield running


@pytest.fixture
def litproj(tmp_path, server):
    installation = Installation(tmp_path)
    (tmp_path / "source.txt").write_text(SOURCE, "utf-8")
    installation("import_novel", "book", tmp_path / "source.txt")
    installation.add_model(server, "a", "--concurrency", WIDTH)
    return installation


def assert_only_calls_in_flight_were_repeated(litproj, server, most):
    asked = Counter((call.model, call.system, call.user) for call in server.calls)
    [(unanswered,)] = litproj.query("SELECT count(*) FROM translation_call WHERE stop = ''")
    [(answered,)] = litproj.query("SELECT count(*) FROM translation_call WHERE stop != ''")
    assert answered == len(asked)
    assert 0 < asked.total() - len(asked) <= unanswered <= most


def test_run_is_killed_three_times(litproj, server):
    litproj.add_model(server, "b", "--concurrency", WIDTH)
    run = [
        "run",
        "book",
        "--preset",
        "paper",
        "--translator",
        "a",
        "--translator",
        "b",
        "--editor",
        "a",
    ]
    for agent in ("translator", "editor", "extractor"):
        # One call that is never answered keeps the run from slipping into its next stage.
        server.inject("hang", agent=agent)
        with litproj.start(*run) as process:
            try:
                wait_until(lambda agent=agent: server.totals(agent=agent)["calls"] > CHUNKS / 2)
            finally:
                process.kill()
    litproj(*run)

    assert litproj.export("book").read_text("utf-8") == diary.translation(SOURCE)
    assert litproj.query("SELECT count(*) FROM translation_candidate") == [(2 * CHUNKS,)]
    assert litproj.query("SELECT count(*) FROM translation_revision") == [(CHUNKS,)]
    assert_only_calls_in_flight_were_repeated(litproj, server, 4 * WIDTH)


def worker_of(process):
    tasks = Path(f"/proc/{process.pid}/task").glob("*/children")
    children = (int(pid) for task in tasks for pid in task.read_text().split())
    [pid] = (pid for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text())
    return pid


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
def test_the_worker_of_serve_is_killed(litproj, server):
    litproj.queue("a")
    server.inject("hang")
    with litproj.start("serve", "--port", 0) as process:
        try:
            wait_until(lambda: len(server.calls) > 2 * WIDTH)
            os.kill(worker_of(process), signal.SIGKILL)
            litproj.query("UPDATE jobs_job SET available = '2000-01-01'")  # The leases run out.
            count = "SELECT count(*) FROM translation_revision"
            wait_until(lambda: litproj.query(count) == [(CHUNKS,)])
        finally:
            process.terminate()
    texts = litproj.query("SELECT text FROM translation_candidate ORDER BY chunk_id")
    assert "".join(text for (text,) in texts) == diary.translation(SOURCE).replace("\n\n", "\n")
    assert_only_calls_in_flight_were_repeated(litproj, server, WIDTH)
