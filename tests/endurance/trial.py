"""A model translates a book while people work on it, and afterwards nothing may be missing."""

import re
import threading
from contextlib import contextmanager

from tests.endurance.people import ACCOUNTS, PASSWORD, Annotator, Editor, Linguist
from tests.servers import diary

CHAPTERS = 120
SOURCE = diary.source(CHAPTERS)
CHUNKS = 2 * CHAPTERS
WIDTH = 6
TRANSLATE = "run", "book", "--translator", "a", "--preset", "paper"
SHARE = 4 * WIDTH


class Ration(threading.Semaphore):
    """Lets a model server answer only so many calls, so that a slow test stays in mid-run."""

    wait = threading.Semaphore.acquire

    def set(self):
        """Lift the limit."""
        self.release(10 * CHUNKS)


class Trial:
    """The team's own draft, "b", leads. The model "a" adds a second."""

    def __init__(self, cluster, server):
        self.cluster, self.server, self.people = cluster, server, []
        self.ration = server.answering = Ration(SHARE)
        cluster.python(
            "from django.contrib.auth.hashers import make_password\n"
            "from django.contrib.auth.models import User\n"
            "from tests.books import make_edition, run\n"
            "from tests.servers import diary\n"
            f"source = diary.source({CHAPTERS})\n"
            "run(make_edition(source, b=diary.translation(source, 'b')))\n"
            f"account = dict(is_superuser=True, password=make_password({PASSWORD!r}))\n"
            f"User.objects.bulk_create(User(username=name, **account) for name in {ACCOUNTS})"
        )
        cluster.litproj.add_model(server, "a", "--concurrency", WIDTH)

    @contextmanager
    def under_way(self, address, begin=None):
        """The block is entered in mid-run. People go on until the site has served each again."""
        self.people = [role(address, self.cluster) for role in (Linguist, Editor, Annotator)]
        for person in self.people:
            person.start()
        try:
            self._let_everyone_work()
            begun = begin() if begin else self.cluster.queue(("book", "a", None))
            self._wait_for_calls(SHARE)
            yield begun
            self.ration.set()
            self._let_everyone_work()
        finally:
            for person in self.people:
                person.leaving.set()
            for person in self.people:
                person.join()

    @contextmanager
    def failure(self):
        """The block is entered while replies are coming in. After it, all work must go on."""
        before = self._count_answered()
        self.ration.release(SHARE)
        self._wait_for_calls(before + WIDTH)
        yield
        self._wait_for_calls(before + SHARE)
        self._let_everyone_work()

    @property
    def calls_repeated(self):
        asked = [call.user for call in self.server.calls]
        return len(asked) - len(set(asked))

    def wait_for_refusal(self, words):
        def told():
            return [text for person in self.people for text in person.refusals.copy()]

        self.cluster.wait_until(lambda: any(words in text for text in told()))

    def assert_nothing_is_lost(self, *, calls_repeated=0):
        cluster, (linguist, editor, annotator) = self.cluster, self.people
        cluster.wait_for_runs()
        assert cluster.litproj.query("SELECT message FROM jobs_run WHERE state = 'failed'") == []
        assert {status for person in self.people for status in person.statuses} <= {200, 302, 503}

        names = cluster.column("SELECT rendering FROM glossary_decision ORDER BY id")
        assert set(linguist.acknowledged) <= set(names)
        remarks = cluster.column("SELECT comment FROM evaluation_rating")
        assert set(annotator.acknowledged) <= set(remarks)

        # Read before the export, which would apply any decision that the jobs had missed.
        stored = "".join(
            cluster.column(
                "SELECT r.text FROM translation_chunk c"
                " JOIN translation_revision r ON r.id = c.head_id ORDER BY c.id"
            )
        )
        edited = set(map(int, re.findall(r"Early on day (\d+)", stored)))
        assert set(editor.acknowledged) <= edited
        expected = diary.translation(SOURCE, "b").replace("Lin Yuan", names[-1])
        for day in edited:
            expected = expected.replace(f"On day {day},", f"Early on day {day},")
        assert stored == expected.replace("\n\n", "\n")
        assert self._export("final") == expected

        assert self._export("a") == diary.translation(SOURCE, "a")
        assert cluster.column("SELECT count(*) FROM translation_candidate") == [2 * CHUNKS]
        merged = "SELECT count(*) FROM translation_revision WHERE cause = 'merged'"
        assert cluster.column(merged) == [CHUNKS]
        assert self.calls_repeated <= calls_repeated

    def _count_answered(self):
        return sum(call.finished is not None for call in self.server.calls)

    def _wait_for_calls(self, many):
        self.cluster.wait_until(lambda: self._count_answered() >= many)

    def _let_everyone_work(self):
        def has_worked(person, before):
            assert person.is_alive()
            return len(person.acknowledged) > before + 1

        before = {person: len(person.acknowledged) for person in self.people}
        self.cluster.wait_until(lambda: all(has_worked(*item) for item in before.items()))

    def _export(self, text):
        return self.cluster.litproj.export("book", text).read_text("utf-8")
