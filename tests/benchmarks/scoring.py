"""The speed of scoring and of the quality pages: python -m tests.benchmarks.scoring [words|pages]

`words` scores a million words with the `score` command, and with sacrebleu alone. The text is the
TED systems' output, eight times over, with every line numbered so that no cache can help.

`pages` opens each page on a novel of 1,000 chapters, after a campaign of the default size has been
rated by three people and judged.
"""

import os
import random
import resource
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.corpora import SHARED

TED = SHARED / "data/ted-mqm"
WORDS = 1_000_000
COMPARED = ["walked", "trod", "paced", "merged", "final"]
SACREBLEU = """
import itertools, sys, sacrebleu
text, reference, documents = (open(name).read().splitlines() for name in sys.argv[1:])
def whole(lines):
    groups = itertools.groupby(zip(documents, lines), lambda pair: pair[0])
    return [" ".join(line for _, line in group) for _, group in groups]
print(sacrebleu.corpus_bleu(whole(text), [whole(reference)]).score)
print(sacrebleu.corpus_bleu(text, [reference]).score)
print(sacrebleu.corpus_chrf(text, [reference]).score)
"""


def lines(name):
    return (TED / name).read_text("utf-8").splitlines()


def million_words():
    systems = [path.name for path in sorted(TED.glob("*.en")) if not path.stem.startswith("ref")]
    number = words = 0
    for copy, system in product(range(100), systems):
        rows = zip(lines(system), lines("ref.en"), lines("documents.txt"), strict=True)
        for text, reference, talk in rows:
            number, words = number + 1, words + len(text.split())
            yield f"{number} {text}", f"{number} {reference}", f"{copy} {system} {talk}"
            if words >= WORDS:
                return


def cpu_seconds(work):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(work())
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def words(folder):
    from tests.servers.installation import Installation

    text, reference, documents = files = [folder / name for name in ("hyp", "ref", "documents")]
    for path, column in zip(files, zip(*million_words(), strict=True), strict=True):
        path.write_text("\n".join(column) + "\n", "utf-8")
    litproj = Installation(folder / "data")
    litproj("add_user", "first")  # The database is made on first use, which is not scoring.
    ours = cpu_seconds(
        lambda: litproj("score", text, "--reference", reference, "--documents", documents)
    )
    theirs = cpu_seconds(lambda: subprocess.check_output([sys.executable, "-c", SACREBLEU, *files]))
    print(f"score, with RIBES and intervals: {ours:.1f} s. sacrebleu: {theirs:.1f} s.")
    print(f"Ratio {ours / theirs:.2f}")


def big_edition():
    """42,000 chunks, with three drafts and a reference that all differ."""
    from tests import books
    from tests.servers import diary
    from translation import importing
    from translation.jobs import runs

    source = diary.source(chapters=1000, days=41)
    text = diary.translation(source)
    drafts = {name: text.replace("walked", name) for name in ("walked", "trod", "paced")}
    edition = books.make_edition(source, aligned=True, size=1)
    for name, draft in {**drafts, "ref": text.replace("path", "road")}.items():
        importing.add_draft(edition, name, draft.replace("\n\n", "\n"), is_reference=name == "ref")
    runs.start(edition, ["align", "merge"])
    books.work()
    return edition


def assess(edition, annotators):
    from tests import books
    from tests.campaigns import launch, rate_all
    from tests.servers import diary
    from tests.servers.server import ModelServer
    from translation.evaluation import judging, sweeping
    from translation.models import LanguageModel

    chance = random.Random(1)
    campaign = launch(edition, *annotators, systems=COMPARED, size=200)
    for name in annotators:
        rate_all(campaign, name, lambda _: chance.randint(1, 5))
    with ModelServer(diary.roles()) as server:
        model = LanguageModel.objects.create(
            name="a", model_id="a", api="openai", base_url=server.base_url()
        )
        for start in (
            lambda: judging.start(campaign, model),
            lambda: sweeping.start(sweeping.draw(edition, 1, seed=1), [model]),
        ):
            start()
            books.work()
    return campaign


def pages(folder):
    import django

    os.environ.update(LITPROJ_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="litproj.settings")
    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from translation.evaluation import campaigns, scoring
    from translation.evaluation.models import Score
    from translation.jobs.worker import work_until_ended
    from translation.members import set_role

    call_command("migrate", verbosity=0)
    edition = big_edition()
    user = User.objects.create(username="boss", is_superuser=True)
    set_role(edition.novel, (ana := User.objects.create(username="ana")).username, "annotator")
    campaign = assess(edition, ["ana", "bo", "cy"])
    work_until_ended(scoring.start(edition, ["walked", "trod"]), lambda run: None)
    assert Score.objects.exists()
    (client := Client(SERVER_NAME="localhost")).force_login(user)
    (annotator := Client(SERVER_NAME="localhost")).force_login(ana)

    def show(name, request):
        times = []
        for _ in range(15):
            with CaptureQueriesContext(connection) as queries:
                started = time.process_time()
                assert request().status_code in (200, 302)
                times.append(time.process_time() - started)
        print(f"{name:28}{1000 * median(times):5.0f} ms {len(queries):3} queries")

    def draw_a_passage():
        campaigns.standing(edition).passages.all().delete()
        return client.get(edition.url("rate"))

    names = "quality download-quality campaigns new-campaign client metrics sweep"
    addresses = {name: edition.url(name) for name in names.split()}
    addresses["campaign"] = campaign.get_absolute_url()
    addresses["remarks"] = edition.url("remarks", campaign.pk)
    for name, address in addresses.items():
        show(name, lambda address=address: client.get(address))
    show("rating-sheet", lambda: annotator.get(edition.url("rating-sheet", campaign.pk, 100)))
    show("rate, drawing a passage", draw_a_passage)
    form = {"systems": COMPARED, "size": 200, "seed": 1, "scale": "lqr"}
    show("starting a campaign", lambda: client.post(edition.url("new-campaign"), form))
    assert edition.campaigns.count() > 15


if __name__ == "__main__":
    for name in sys.argv[1:] or ["words", "pages"]:
        with TemporaryDirectory() as scratch:
            {"words": words, "pages": pages}[name](Path(scratch))
