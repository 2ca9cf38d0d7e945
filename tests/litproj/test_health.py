from datetime import timedelta

import pytest
from django.utils import timezone

from litproj.demo import load_demo
from litproj.views import health
from translation.jobs.models import Job, Run

pytestmark = pytest.mark.django_db

WELL = {"status": "ok", "database": "ok", "jobs": "ok", "disk": "ok"}


def answer(client, query=""):
    response = client.get(f"/health/{query}")
    return response.status_code, response.json()


def test_anyone_may_ask(client):
    assert answer(client) == (200, WELL)


def test_the_slash_may_be_left_out(client):
    assert client.get("/health").json() == WELL


def test_jobs_that_nobody_takes_are_reported(client):
    load_demo()
    assert answer(client) == (200, WELL)
    Job.objects.update(available=(long_ago := timezone.now() - timedelta(hours=1)))
    Run.objects.update(moved=long_ago)
    assert answer(client) == (503, WELL | {"status": "failing", "jobs": "stalled"})
    assert answer(client, "?only=database") == (200, {"status": "ok", "database": "ok"})


def test_a_disk_that_is_nearly_full_is_reported(client, monkeypatch):
    monkeypatch.setattr(health, "SPARE_BYTES", 10**18)
    assert answer(client) == (503, WELL | {"status": "failing", "disk": "nearly full"})


def test_a_process_that_a_restore_left_behind_is_reported(client, settings):
    assert answer(client) == (200, WELL)
    settings.SECRET_KEY = "the old one"
    assert answer(client, "?only=database")[0] == 503
