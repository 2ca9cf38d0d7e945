import pytest

from litproj.database import CONNECTIONS
from tests.servers import diary
from tests.servers.cluster import Cluster
from translation.jobs.dispatcher import THREADS

pytestmark = pytest.mark.endurance


def assert_whole(cluster, server, chapters, **translators):
    cluster.wait_for_runs()
    assert set(cluster.litproj.query("SELECT state, message FROM jobs_run")) == {("finished", "")}
    assert len(server.calls) == 2 * chapters * len(translators)
    for slug, name in translators.items():
        exported = cluster.litproj.export(slug).read_text("utf-8")
        assert exported == diary.translation(diary.source(chapters), name)


def test_hundreds_of_calls_in_flight_share_a_dozen_connections(tmp_path, postgresql, redis, server):
    with Cluster(tmp_path, postgresql.new_database(), redis.url()) as cluster:
        cluster.add_diaries(book=150, other=150)
        for name in "ab":
            cluster.litproj.add_model(server, name, "--concurrency", THREADS // 2)
        server.answering.clear()
        cluster.queue(("book", "a", None), ("other", "b", None))
        cluster.start("celery", "-A", "litproj", "worker", "-c", THREADS + 1, on="one")
        cluster.wait_until(lambda: server.in_flight == THREADS)
        others = "datname = current_database() AND pid != pg_backend_pid()"
        states = cluster.column(f"SELECT state FROM pg_stat_activity WHERE {others}")
        assert len(states) <= CONNECTIONS
        server.answering.set()
        assert_whole(cluster, server, 150, book="a", other="b")
        assert server.most_in_flight == THREADS
        assert " ERROR " not in cluster.log("one")


def test_workers_start_together_before_the_tables_and_the_broker(
    tmp_path, postgresql, redis, server
):
    redis.crash()
    with Cluster(tmp_path, postgresql.new_database(), redis.url()) as cluster:
        ours = [cluster.start("worker", on=name) for name in ("one", "two")]
        plain = cluster.start("celery", "-A", "litproj", "worker", on="three")
        for worker in ours:
            assert any(line.startswith("Waiting for the broker") for line in worker.stderr)
        redis.start()
        for worker in ours:
            assert worker.stdout.readline().startswith("The worker is running.")
        cluster.add_diaries(book=10)
        cluster.litproj.add_model(server, "a")
        cluster.queue(("book", "a", None))
        assert_whole(cluster, server, 10, book="a")
        assert plain.poll() is None
