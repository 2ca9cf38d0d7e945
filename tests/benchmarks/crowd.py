"""Thirty people review and rate the long novel at once, during a run, on each database."""

import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

import httpx2

from tests.benchmarks import long_novel
from tests.benchmarks.long_novel import CHAPTERS, EDITION
from tests.benchmarks.people import Person, add_accounts, running, serving
from tests.benchmarks.tables import p95, print_table
from tests.servers.installation import Installation
from tests.servers.services import PostgreSQL, Redis

PEOPLE, REVIEWERS = 30, 20
WARM_UP, SECONDS = 10, 60
THOUGHT = (1, 5)
"""Seconds between one person's requests."""


def review(person, chance, entries):
    """Goes down the queue from a place of its own, with a look at the evidence now and then."""
    start = entries.index(long_novel.draw_entry(entries, chance))
    for entry in entries[start:]:
        if chance.random() < 0.3:
            yield "Evidence", lambda e=entry: person.get(f"{EDITION}terms/{e}/mentions/")
        if chance.random() < 0.1:
            yield "Reader", lambda: person.get(f"{EDITION}chapters/{chance.randint(1, CHAPTERS)}/")
        yield "Decision", lambda e=entry: person.decide(EDITION, e, f"Name {chance.random():.6f}")


def rate(person, chance, entries):
    page = person.get(f"{EDITION}rate/").text

    def submit():
        nonlocal page
        [action] = re.findall(r'action="([^"]+)" class="sheet"', page)
        items = set(re.findall(r'type="radio" name="([^"]+)"', page))
        page = person.submit(action, {item: chance.randint(1, 5) for item in items}).text

    while True:
        yield "Rating", submit


def work(actions, chance, start):
    """Each action with its milliseconds, or None if it failed."""
    outcomes = []
    for name, action in actions:
        time.sleep(chance.uniform(*THOUGHT))
        if (started := time.monotonic()) > start + SECONDS:
            break
        try:
            action()
        except httpx2.HTTPError:
            outcomes.append((name, None))
        else:
            outcomes += [(name, 1000 * (time.monotonic() - started))] if started > start else []
    return outcomes


def measure(title, litproj, addresses):
    roles = {f"person{n}": "translator" if n < REVIEWERS else "annotator" for n in range(PEOPLE)}
    add_accounts(litproj, roles | {"mei": "admin"})
    manager, entries = Person(addresses[0]).sign_in("mei"), long_novel.entries_by_use(litproj)
    people = [Person(addresses[n % len(addresses)]).sign_in(name) for n, name in enumerate(roles)]
    start = time.monotonic() + WARM_UP
    with ThreadPoolExecutor(len(people)) as pool:
        sittings = []
        for number, person in enumerate(people):
            chance, task = random.Random(number), review if number < REVIEWERS else rate
            sittings.append(pool.submit(work, task(person, chance, entries), chance, start))
        while not all(sitting.done() for sitting in sittings):
            long_novel.keep_busy(litproj, manager)
            time.sleep(1)
    times = defaultdict(list)
    for sitting in sittings:
        for name, milliseconds in sitting.result():
            times["All"].append(milliseconds)
            times[name].append(milliseconds)
    for name, each in sorted(times.items()):
        good = [milliseconds for milliseconds in each if milliseconds is not None]
        figures = len(each), len(each) - len(good), median(good), p95(good)
        yield [title, name, *(f"{figure:.0f}" for figure in figures)]


def main(folder):
    with long_novel.installed(folder) as litproj, ExitStack() as stack:
        litproj("backup", backup := litproj.folder / "backup.zip")
        with serving(litproj) as address:
            rows = list(measure("SQLite", litproj, [address]))

        postgresql, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
        team = Installation(litproj.folder / "team", postgresql.new_database(), redis.url())
        team("restore", backup)
        stack.enter_context(running(team, "worker"))
        addresses = [stack.enter_context(serving(team, "--no-worker")) for _ in range(2)]
        rows += measure("PostgreSQL", team, addresses)
    print_table(["Database", "Action", "Times", "Errors", "Median ms", "p95 ms"], rows)
