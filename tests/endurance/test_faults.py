"""Each part of an installation fails in mid-run, while people decide, edit and rate."""

import signal
import time
from functools import partial

import pytest

from tests.endurance.trial import TRANSLATE, WIDTH, Trial
from tests.servers.cluster import Cluster
from tests.servers.services import PostgreSQL, free_port

pytestmark = pytest.mark.endurance

OUTAGE_SECONDS = 18
"""Longer than a lease."""


@pytest.fixture
def cluster(tmp_path, postgresql, redis):
    with Cluster(tmp_path, postgresql.new_database(), redis.url()) as machines:
        yield machines


def start_workers(cluster):
    """Two, of which neither has the threads to do all of the calls."""
    return [
        cluster.start("worker", "--concurrency", 5, on="one"),
        cluster.start("celery", "-A", "litproj", "worker", "-c", 5, on="two"),
    ]


def test_every_part_of_a_team_s_server_fails_in_turn(cluster, server, postgresql, redis):
    trial, port = Trial(cluster, server), free_port()
    one, two = start_workers(cluster)
    web, address = cluster.serve("--no-worker", port=port)
    with trial.under_way(address):
        with trial.failure():
            web.kill()
            web.wait()
            cluster.serve("--no-worker", port=port)
        with trial.failure():
            redis.process.send_signal(signal.SIGSTOP)  # So that jobs are on their way when it goes.
            time.sleep(3)
            redis.crash()
            time.sleep(3)
            redis.start()
        with trial.failure():
            postgresql.crash()
            postgresql.start()
        assert trial.calls_repeated == 0
        with trial.failure():
            postgresql.crash()
            time.sleep(OUTAGE_SECONDS)
            postgresql.start()
        with trial.failure():
            two.send_signal(signal.SIGSTOP)
            time.sleep(OUTAGE_SECONDS)
            two.send_signal(signal.SIGCONT)
        with trial.failure():
            one.kill()
        trial.ration.set()
        two.terminate()
        assert two.wait() == 0
        cluster.start("worker", on="three")
    trial.assert_nothing_is_lost(calls_repeated=3 * WIDTH)


def test_serve_is_killed_with_its_worker(tmp_path, server):
    with Cluster(tmp_path) as cluster:
        trial, port = Trial(cluster, server), free_port()
        victim, address = cluster.serve(port=port)
        with trial.under_way(address), trial.failure():
            victim.kill()
            victim.wait()
            cluster.serve(port=port)
        trial.assert_nothing_is_lost(calls_repeated=WIDTH)


def test_postgresql_crashes_under_the_run_command(cluster, server, postgresql):
    trial = Trial(cluster, server)
    address = cluster.serve("--no-worker")[1]
    with trial.under_way(address, partial(cluster.start, *TRANSLATE)) as run, trial.failure():
        postgresql.crash()
        time.sleep(3)
        postgresql.start()
    assert run.wait() == 0, run.stderr.read()
    cluster.litproj("run", "book")  # Decisions that came after its end.
    trial.assert_nothing_is_lost()


def test_the_run_command_gives_up_on_a_database_that_stays_down(cluster, server, postgresql):
    trial = Trial(cluster, server)
    address = cluster.serve("--no-worker")[1]
    with trial.under_way(address, partial(cluster.start, *TRANSLATE)) as run:
        postgresql.crash()
        trial.ration.set()
        trial.wait_for_refusal("The database cannot be reached.")
        assert run.wait() == 1
        [line] = run.stderr.readlines()
        assert f"at 127.0.0.1:{postgresql.port} failed" in line
        postgresql.start()
    cluster.litproj(*TRANSLATE)
    trial.assert_nothing_is_lost(calls_repeated=WIDTH)


def test_the_disk_fills_under_sqlite(disk, server):
    with Cluster(disk.folder) as cluster:
        trial = Trial(cluster, server)
        with trial.under_way(cluster.serve()[1]), disk.full():
            trial.ration.set()
            trial.wait_for_refusal("disk is full")
            time.sleep(OUTAGE_SECONDS)
        trial.assert_nothing_is_lost(calls_repeated=WIDTH)


def test_the_run_command_says_that_the_disk_is_full(disk, server):
    with Cluster(disk.folder) as cluster:
        trial = Trial(cluster, server)
        address = cluster.serve("--no-worker")[1]
        with trial.under_way(address, partial(cluster.start, *TRANSLATE)) as run, disk.full():
            trial.ration.set()
            assert run.wait(180) == 1
            assert "disk is full" in run.stderr.readlines()[-1]
        cluster.litproj(*TRANSLATE)
        trial.assert_nothing_is_lost(calls_repeated=2 * WIDTH)


def test_the_disk_fills_under_postgresql(tmp_path, disk, server, redis):
    with (
        PostgreSQL(disk.folder) as postgresql,
        Cluster(tmp_path, postgresql.new_database(), redis.url()) as cluster,
    ):
        trial = Trial(cluster, server)
        start_workers(cluster)
        with trial.under_way(cluster.serve("--no-worker")[1]):
            with disk.full():
                trial.ration.set()
                trial.wait_for_refusal("disk is full")
                time.sleep(OUTAGE_SECONDS)
            if not postgresql.is_running():  # It stops if it has no room for its own log.
                postgresql.start()
        trial.assert_nothing_is_lost(calls_repeated=3 * WIDTH)
