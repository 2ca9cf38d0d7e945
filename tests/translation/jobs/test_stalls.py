"""Work that nothing is doing is called so, and work that is merely waiting is not."""

import pytest
from django.db.models import F
from django.utils import timezone

from litproj.tokens import issue
from tests.books import make_edition
from tests.servers import diary
from translation.jobs import runs, worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.health import STALLED, is_stalled
from translation.jobs.leases import TERM
from translation.jobs.models import Job, Run
from translation.jobs.stages import Stage
from translation.models import LanguageModel


@pytest.fixture
def run(db):
    return runs.start(make_edition(diary.source(1)), ["merge"])


def let_time_pass():
    Job.objects.update(available=F("available") - 3 * TERM)
    Run.objects.update(moved=F("moved") - 3 * TERM)
    LanguageModel.objects.update(busy_until=F("busy_until") - 3 * TERM)


def lease_out():
    Dispatcher(lambda job_id, token: None).dispatch()


def test_the_page_and_the_api_say_so_until_a_worker_comes(run, admin_client, admin_user):
    def told():
        headers = {"Authorization": f"Bearer {issue(admin_user, 'test')}"}
        answer = admin_client.get(f"/api/novels/book/en/runs/{run.pk}", headers=headers).json()
        pages = (admin_client.get(run.edition.url(name)) for name in ("dashboard", "progress"))
        return {answer["message"] == STALLED, *(STALLED in page.text for page in pages)}

    assert told() == {False}
    let_time_pass()
    assert told() == {True}
    lease_out()
    assert told() == {False}


def test_the_only_worker_dies(run):
    lease_out()
    let_time_pass()
    assert is_stalled()


def test_a_paused_run_is_not_stalled_nor_is_it_when_resumed(run):
    runs.pause(run)
    let_time_pass()
    assert not is_stalled()
    runs.resume(run, None)
    assert not is_stalled()


def test_waiting_for_a_rate_limit_is_no_stall(run):
    model = LanguageModel.objects.create(name="a", busy_until=timezone.now() + 4 * TERM)
    Job.objects.update(model=model)
    let_time_pass()
    assert not is_stalled()
    let_time_pass()
    assert is_stalled()


def test_the_moment_between_two_jobs_is_no_stall(run, monkeypatch):
    monkeypatch.setattr(Stage, "work", lambda stage, lease: ())
    Job.objects.create(run=run)
    let_time_pass()
    assert Dispatcher(worker.perform, threads=1).dispatch() == 1
    assert not is_stalled()
