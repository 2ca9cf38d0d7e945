"""Times pages and decisions over HTTP, one at a time, on the long novel."""

import random
import time
from collections import defaultdict
from itertools import islice
from statistics import median

from tests.benchmarks import long_novel
from tests.benchmarks.long_novel import CHAPTERS, EDITION
from tests.benchmarks.people import Person, add_accounts, serving, wait_until_idle
from tests.benchmarks.tables import p95, print_table

ROUNDS = 40


def requests(litproj, person, chance):
    """Rounds of one of each kind of request."""
    entries = long_novel.entries_by_use(litproj)
    [(chunks,)] = litproj.query("SELECT max(id) FROM translation_chunk")
    while True:
        entry = long_novel.draw_entry(entries, chance)
        chapter, chunk = chance.randint(1, CHAPTERS), chance.randint(1, chunks)
        pages = {
            "Novels": "/",
            "Dashboard": EDITION,
            "Review": f"{EDITION}terms/?term={entry}",
            "Review, searched": f"{EDITION}terms/?q={chance.choice(['lin', '瑶', 'Wu Jin'])}",
            "Review, one chapter": f"{EDITION}terms/?chapter={chapter}",
            "Concordance": f"{EDITION}terms/{entry}/mentions/?page=2",
            "Preview": f"{EDITION}terms/{entry}/preview/?rendering=Someone+Else",
            "Bulk preview": f"{EDITION}terms/accept/",
            "Flags": f"{EDITION}flags/",
            "Chapters": f"{EDITION}chapters/?page={chapter // 50 + 1}",
            "Reader": f"{EDITION}chapters/{chapter}/",
            "Editor": f"{EDITION}passages/{chunk}/edit/",
            "Search": f"{EDITION}search/?action=find&pattern={chance.choice(['dawn', 'zebra'])}",
            **{n.title(): f"{EDITION}{n}/" for n in ("rate", "quality", "files", "run", "export")},
        }
        yield {name: lambda a=address: person.get(a) for name, address in pages.items()} | {
            "Decision": lambda e=entry: person.decide(EDITION, e, f"Name {chance.randrange(10**6)}")
        }


def measure(litproj, person, before_each_round):
    """Milliseconds, less a first round that loads code and templates."""
    times = defaultdict(list)
    for batch in islice(requests(litproj, person, random.Random(2)), ROUNDS + 1):
        before_each_round()
        for name, request in batch.items():
            started = time.perf_counter()
            request()
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: each[1:] for name, each in times.items()}


def decide_the_commonest(litproj, person):
    [(entry, mentions)] = litproj.query(
        "SELECT id, occurrences FROM glossary_entry ORDER BY occurrences DESC LIMIT 1"
    )
    wait_until_idle(litproj)
    started = time.perf_counter()
    person.decide(EDITION, entry, "The Hero")
    answered = time.perf_counter() - started
    wait_until_idle(litproj)
    applied = time.perf_counter() - started
    print(f"{mentions:,} mentions: answered in {answered:.2f} s, applied in {applied:.1f} s\n")


def main(folder):
    with long_novel.installed(folder) as litproj:
        add_accounts(litproj, {"mei": "admin"})
        with serving(litproj) as address:
            person = Person(address).sign_in("mei")
            idle = measure(litproj, person, lambda: wait_until_idle(litproj))
            decide_the_commonest(litproj, person)
            busy = measure(litproj, person, lambda: long_novel.keep_busy(litproj, person))
    print_table(
        ["Milliseconds", "Median", "p95", "p95 during a run"],
        (
            [name, *(f"{ms:.0f}" for ms in (median(times), p95(times), p95(busy[name])))]
            for name, times in idle.items()
        ),
    )
