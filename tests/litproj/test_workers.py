"""Real processes that share one database."""

import re

import pytest

from tests.servers import diary
from tests.servers.cluster import Cluster
from tests.servers.server import ModelServer
from tests.servers.services import Redis
from translation.jobs.dispatcher import THREADS

WIDTH = 3
A_MINUTE = 5
BUDGET = 2


@pytest.fixture
def server():
    with ModelServer(diary.roles()) as running:
        yield running


def test_limits_hold_across_two_workers_and_several_novels(tmp_path, postgresql):
    with (
        Redis() as redis,
        ModelServer(diary.roles()) as narrow,
        ModelServer(diary.roles()) as others,
        Cluster(tmp_path, postgresql.new_database(), redis.url()) as cluster,
    ):
        # Each has two threads for calls, so it takes both to fill the model.
        workers = [
            cluster.start("worker", "--concurrency", WIDTH, on="one"),
            cluster.start("celery", "-A", "litproj", "worker", "-c", WIDTH, on="two"),
        ]
        cluster.add_diaries(p=4, q=4, r=4, s=4, t=8)
        cluster.python(
            "from translation.models import LanguageModel as M\n"
            "def add(name, id, url, **limits):\n"
            "    M.objects.create(name=name, api='openai', model_id=id, base_url=url, **limits)\n"
            f"add('narrow', 'a', {narrow.base_url()!r}, concurrency={WIDTH})\n"
            f"add('slow', 'a', {others.base_url()!r}, requests_per_minute={A_MINUTE})\n"
            f"add('dear', 'b', {others.base_url()!r}, input_price=1000, output_price=1000)"
        )
        narrow.answering.clear()
        cluster.queue(("p", "narrow", None), ("q", "narrow", None))
        cluster.wait_until(lambda: narrow.in_flight >= WIDTH)
        narrow.answering.set()
        cluster.wait_until(lambda: len(narrow.calls) == 16)
        assert narrow.most_in_flight == WIDTH

        cluster.queue(("r", "slow", None), ("s", "slow", None), ("t", "dear", BUDGET))
        resting = "SELECT name FROM translation_languagemodel WHERE busy_until > now()"
        paused = "SELECT message FROM jobs_run WHERE state = 'paused'"
        cluster.wait_until(lambda: cluster.column(resting) and cluster.column(paused))
        for worker in workers:
            worker.terminate()
        assert [worker.wait() for worker in workers] == [0, 0]

        started = [call.started for call in others.calls if call.model == "a"]
        assert len([time for time in started if time < started[0] + 50]) == A_MINUTE
        assert cluster.column(paused) == ["The next call would go over the budget of 2.00."]
        [spent] = cluster.column("SELECT spent FROM jobs_run WHERE budget IS NOT NULL")
        assert 0 < spent * 1000 == others.totals(model="b")["tokens"] <= BUDGET * 1000
        assert not cluster.column("SELECT id FROM jobs_job WHERE token IS NOT NULL OR setbacks > 0")
        for name in "one", "two":
            assert re.search(
                r"Job \d+ of run \d+ \(./en\): Translating, chunks \[\d", cluster.log(name)
            )


@pytest.mark.parametrize(
    ("command", "broker", "refusal"),
    [
        ("celery -A litproj worker --pool solo", "", "needs the threads pool"),
        ("worker", "pigeon://loft", "must look like redis://"),
        ("worker --concurrency 0", "", f"from 1 to {THREADS}"),
    ],
)
def test_a_worker_that_could_not_work_says_so(tmp_path, command, broker, refusal):
    with Cluster(tmp_path, broker=broker) as cluster:
        worker = cluster.start(*command.split())
        assert worker.wait(120) == 1
        assert refusal in worker.stderr.read().splitlines()[-1]


def assert_each_chunk_was_asked_for_and_stored_once(cluster, server, chunks):
    assert len(server.calls) == chunks
    for table in "candidate", "revision":
        assert cluster.column(f"SELECT count(*) FROM translation_{table}") == [chunks]
    assert set(cluster.column("SELECT state FROM jobs_run")) == {"finished"}


def test_a_second_serve_shares_the_work(tmp_path, server):
    with Cluster(tmp_path) as cluster:
        for _ in range(2):
            cluster.start("serve", "--port", 0)
        cluster.add_diaries(book=8)
        cluster.litproj.add_model(server, "a", "--concurrency", WIDTH)
        cluster.queue(("book", "a", None))
        cluster.wait_for_runs()
        assert_each_chunk_was_asked_for_and_stored_once(cluster, server, 16)
        assert server.most_in_flight <= WIDTH


def test_a_second_run_waits_for_the_first(tmp_path, server):
    with Cluster(tmp_path) as cluster:
        cluster.add_diaries(book=8)
        cluster.litproj.add_model(server, "a")
        command = "run", "book", "--translator", "a", "--preset", "paper"
        server.answering.clear()
        first = cluster.start(*command)
        cluster.wait_until(lambda: server.calls)
        second = cluster.start(*command)
        assert second.stderr.readline().startswith("Waiting for another run")
        server.answering.set()
        assert (first.wait(), second.wait()) == (0, 0)
        assert_each_chunk_was_asked_for_and_stored_once(cluster, server, 16)
