"""Two people, or a person and a job, at the same moment."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from glossary import reassigning
from glossary.models import Decision
from litproj.models import Preview
from tests.books import entry, make_edition, run, work
from tests.documents import upload
from tests.servers import diary
from tests.servers.racing import race
from translation import contention, importing, members
from translation.evaluation.models import Passage
from translation.jobs import runs, worker, writing
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.leases import Lease
from translation.jobs.models import Job, Run
from translation.locks import locked
from translation.merging import make_lead
from translation.models import LanguageModel, Membership, Novel, Revision

pytestmark = pytest.mark.django_db(transaction=True)

SOURCE = diary.source(2)
NAME = "林远"

either_order = pytest.mark.parametrize("order", [list, reversed])
on_postgresql = pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer")


def translated(slug="book"):
    edition = make_edition(SOURCE, slug=slug, a=diary.translation(SOURCE))
    run(edition)
    return edition


@pytest.fixture
def edition():
    return translated()


@pytest.fixture
def mei():
    return signed_in("mei")


@pytest.fixture
def tom():
    return signed_in("tom")


def signed_in(name):
    client = Client()
    client.force_login(User.objects.get_or_create(username=name, is_superuser=True)[0])
    return client


def deciding(client, edition, rendering, seen=0):
    address = edition.url("decide", entry(edition, NAME).pk)
    return partial(client.post, address, {"rendering": rendering, "seen": seen})


def editing(client, edition, old, new):
    chunk = passage(edition)
    data = {"text": chunk.text.replace(old, new, 1), "seen": chunk.head.number}
    return partial(client.post, edition.url("edit-passage", chunk.pk), data)


def passage(edition):
    return edition.chunks.get(chapter__number=1, position=1)


def leased():
    """The one job that is waiting, ready to be done."""
    sent = []
    Dispatcher(lambda *lease: sent.append(lease)).dispatch()
    [lease] = sent
    return partial(worker.perform, *lease)


def assert_named(edition, rendering):
    """As stored, since an export would apply any decision that the jobs had missed."""
    work()
    texts = edition.chunks.values_list("head__text", flat=True)
    assert "".join(texts).count(rendering) == SOURCE.count(NAME)


def assert_no_failure(*outcomes):
    assert not [outcome for outcome in outcomes if isinstance(outcome, Exception)]


def test_two_people_decide_one_term(edition, mei, tom):
    first, second, _ = race(deciding(mei, edition, "Lin Far"), deciding(tom, edition, "Lin Wide"))
    assert first.status_code == 302
    assert "mei has just decided" in second.text
    assert Decision.objects.get().rendering == "Lin Far"
    assert_named(edition, "Lin Far")


def test_a_term_is_decided_while_it_is_being_replaced(edition, mei):
    replace = partial(
        reassigning.fix_boundaries, entry(edition, NAME), "林远又", User.objects.get()
    )
    _, refusal, _ = race(replace, deciding(mei, edition, "Lin Far"))
    assert "was merged or replaced" in refusal.text
    assert not Decision.objects.filter(rendering="Lin Far").exists()


def test_two_people_edit_one_passage(edition, mei, tom):
    edits = editing(mei, edition, "walked", "ran"), editing(tom, edition, "walked", "crept")
    _, second, _ = race(*edits)
    assert "has changed since you opened it" in second.text
    assert "crept" in second.text
    assert "Yuan ran" in Revision.objects.get(cause="edited").text == passage(edition).text


@either_order
def test_a_decision_and_an_edit(edition, mei, tom, order):
    changes = [deciding(mei, edition, "Lin Far"), editing(tom, edition, "walked", "crept")]
    assert_no_failure(*race(*order(changes)))
    assert_named(edition, "Lin Far")
    assert "Lin Far crept" in passage(edition).text


@either_order
def test_a_decision_and_the_job_that_applies_the_one_before(edition, mei, order):
    deciding(mei, edition, "Lin Far")()
    overrule = deciding(mei, edition, "Lin Wide", seen=Decision.objects.get().pk)
    assert_no_failure(*race(*order([overrule, leased()])))
    assert_named(edition, "Lin Wide")


@either_order
def test_a_decision_and_the_dispatcher(edition, mei, order):
    """A decision adds no job if one is waiting, so that one must not begin without seeing it."""
    runs.start(edition, ["proofread"], urgent=True)
    changes = [deciding(mei, edition, "Lin Far"), Dispatcher(worker.perform).dispatch]
    assert_no_failure(*race(*order(changes)))
    assert_named(edition, "Lin Far")


@either_order
def test_an_edit_and_a_merge(edition, mei, order):
    importing.add_draft(edition, "b", diary.translation(SOURCE, "b"))
    run(edition)
    make_lead(edition.drafts.get(name="b"))
    merging = runs.start(edition, ["merge"])
    edit = editing(mei, edition, "walked", "crept")
    outcomes = race(*order([edit, leased()]))
    assert_no_failure(*outcomes)
    merging.refresh_from_db()
    assert merging.state == "finished"
    if order is list:
        assert "crept the mountain path for a long time" in passage(edition).text
    else:
        assert "has changed since you opened it" in outcomes[1].text
        assert "walked the mountain path for ages" in passage(edition).text


def test_an_upload_is_confirmed_twice(mei):
    mei.post("/new/", {"title": "Book", "language": "en", "source": upload("book.txt", SOURCE)})
    address = f"{Preview.objects.get().get_absolute_url()}confirm/"
    assert_no_failure(*race(partial(mei.post, address), partial(signed_in("mei").post, address)))
    assert Novel.objects.get().chapters.exclude(number=0).count() == 2
    assert Run.objects.count() == 1


def test_an_invitation_is_used_twice(mei):
    secret = members.invite(make_edition(SOURCE).novel, "translator", User.objects.get())

    def joining(name):
        data = {"username": name} | dict.fromkeys(["password1", "password2"], "a long way home")
        return partial(Client().post, f"/join/{secret}/", data)

    first, second, _ = race(joining("ann"), joining("bob"))
    assert (first.status_code, second.status_code) == (302, 404)
    assert Membership.objects.get().user.username == "ann"
    assert not User.objects.filter(username="bob").exists()


@pytest.mark.parametrize("is_open", [False, True])
def test_two_annotators_extend_open_rating(edition, mei, tom, is_open):
    if is_open:
        mei.get(edition.url("rate"))
        Passage.objects.all().delete()
    first, second, _ = race(*(partial(client.get, edition.url("rate")) for client in (mei, tom)))
    assert first.context["passage"] == second.context["passage"] == Passage.objects.get()


def states():
    return list(Run.objects.order_by("pk").values_list("state", flat=True))


def test_two_runs_start_together():
    start = partial(runs.start, make_edition(SOURCE), ["merge"])
    assert_no_failure(*race(start, start))
    assert states() == ["running", "queued"]


@either_order
def test_a_run_starts_as_another_is_cancelled(order):
    start = partial(runs.start, make_edition(SOURCE), ["merge"])
    cancel = partial(runs.end, start(), Run.State.CANCELLED)
    assert_no_failure(*race(*order([start, cancel])))
    assert states() == ["cancelled", "running"]


@either_order
def test_a_run_is_cancelled_as_it_goes_on_to_its_next_stage(order):
    started = runs.start(make_edition(SOURCE), ["merge", "extract"])
    assert_no_failure(*race(*order([leased(), partial(runs.end, started, Run.State.CANCELLED)])))
    assert states() == ["cancelled"]
    assert not Job.objects.exists()


def test_two_dispatchers_keep_to_a_model_s_limit():
    started = runs.start(make_edition(SOURCE), ["translator"])
    model = LanguageModel.objects.create(name="a", concurrency=2)
    started.jobs.all().delete()
    Job.objects.bulk_create(Job(run=started, model=model) for _ in range(9))
    first, second, _ = race(*(Dispatcher(lambda *lease: None).dispatch for _ in range(2)))
    assert (first, second) == (2, 0)


@on_postgresql
def test_different_novels_do_not_wait_for_each_other(edition, mei, tom):
    changes = deciding(mei, edition, "Lin Far"), deciding(tom, translated("other"), "Lin Wide")
    first, second, was_held_up = race(*changes)
    assert (first.status_code, second.status_code, was_held_up) == (302, 302, False)


@on_postgresql
def test_a_frozen_worker_does_not_keep_a_novel_locked(monkeypatch):
    monkeypatch.setattr(writing, "SILENCE_SECONDS", 0.2)
    edition, frozen, thawed = make_edition(SOURCE), threading.Event(), threading.Event()

    def freeze():
        try:
            with writing.write(edition):
                frozen.set()
                thawed.wait(60)
                Novel.objects.update(title="late")
        finally:
            connection.close()

    with ThreadPoolExecutor() as threads:
        late = threads.submit(freeze)
        frozen.wait(60)
        runs.start(edition, ["merge"])
        thawed.set()
    assert isinstance(late.exception(), writing.OUTAGE)
    assert Novel.objects.get().title == "book"


def test_a_job_s_commits_shrink_once_it_has_had_to_wait_for_someone(edition, monkeypatch):
    monkeypatch.setattr(contention, "_waits", {})
    monkeypatch.setattr(writing, "CROWDED_SECONDS", 3600)
    lease = Lease(runs.start(edition, ["merge"]).jobs.get())
    writing_now = threading.Event()

    def person():
        with locked(edition):
            writing_now.set()
            time.sleep(0.5)
        connection.close()

    with lease.commit():
        alone = lease.chunks_a_commit
    with lease.commit():
        assert lease.chunks_a_commit == alone
    with ThreadPoolExecutor(1) as pool:
        pool.submit(person)
        writing_now.wait()
        with lease.commit():
            assert 0 < lease.chapters_a_commit <= lease.chunks_a_commit < alone


def test_a_job_does_not_make_way_for_another_worker(edition, monkeypatch, settings, tmp_path):
    lease = Lease(runs.start(edition, ["merge"]).jobs.get())
    settings.DATA_DIR = tmp_path  # Where nobody has written lately.
    monkeypatch.setattr(contention, "_waits", {})
    monkeypatch.setattr(writing, "CROWDED_SECONDS", 3600)
    alone, writing_now = lease.chunks_a_commit, threading.Event()

    def other_worker():
        with contention.as_job(), locked(edition):
            writing_now.set()
            time.sleep(0.5)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(other_worker)
        writing_now.wait()
        with lease.commit():
            assert lease.chunks_a_commit == alone
