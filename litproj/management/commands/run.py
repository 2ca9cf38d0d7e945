from argparse import ArgumentParser
from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from filelock import FileLock, Timeout
from tqdm import tqdm

from litproj import pipeline
from litproj.delivery import require_translated
from litproj.forms import RunForm
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition
from litproj.report import report
from litproj.validation import validated
from translation.agents.presets import PRESETS, STANDARD
from translation.commissions.options import DEFAULT_CONTEXT
from translation.commissions.outcomes import spending, troubles
from translation.errors import InputError
from translation.jobs import runs
from translation.jobs.models import Run
from translation.jobs.stages import progress
from translation.jobs.worker import work_until_ended
from translation.locks import locked
from translation.models import Edition


class Command(LitprojCommand):
    help = "Do all of an edition's outstanding work. No server needs to be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        add = parser.add_argument
        add("--translator", dest="translators", metavar="NAME", action="append", default=[])
        add("--editor", metavar="NAME")
        add("--proofreader", metavar="NAME")
        add("--extractor", metavar="NAME", help="default: the proofreader, or else the editor")
        add("--preset", choices=PRESETS, default=STANDARD.name)
        add("--first-chapter", metavar="N", help="the first that models are given")
        add("--last-chapter", metavar="N", help="the last that models are given")
        add("--context", metavar="N", default=DEFAULT_CONTEXT, help="preceding characters to show")
        add("--with-translation", action="store_true", help="show their translation too")
        add("--budget", metavar="AMOUNT", help="pause before spending more")
        add("--estimate", action="store_true", help="show the likely cost, and do nothing")
        add("--accept-suggestions", action="store_true", help="decide every open term as suggested")

    def handle(self, slug: str, to: str | None, **options: Any) -> None:
        edition = find_edition(slug, to)
        options["extractor"] = options["extractor"] or options["proofreader"] or options["editor"]
        form = validated(RunForm(edition, options))
        if options["estimate"]:
            from litproj.estimates import estimate  # Slow to import, and seldom needed.

            for line in estimate(edition, form.options):
                self.stdout.write(str(line))
            return

        with self._turn(edition):
            with locked(edition):
                # This run does whatever an earlier command left undone, with today's options.
                for earlier in edition.runs.filter(state__in=Run.UNFINISHED, started_by=None):
                    runs.end(earlier, Run.State.CANCELLED, "A newer run took this one's place.")
                run = pipeline.start(edition, form.options, budget=form.cleaned_data["budget"])
            _work(run)
        if form.options.models:
            self.stdout.write(spending(run))
            for trouble in troubles(run):
                self.stderr.write(trouble)
        if run.state != Run.State.FINISHED:
            raise InputError(run.message or f"The run was {run.state}.")
        require_translated(edition)
        self.stdout.write(report(edition).summary())

    def _turn(self, edition: Edition) -> AbstractContextManager[object]:
        """Wait for another `run` of the edition. A killed one holds no lock, and is taken over."""
        lock = FileLock(settings.DATA_DIR / f"run-{edition.pk}.lock")
        try:
            return lock.acquire(blocking=False)
        except Timeout:
            self.stderr.write(f"Waiting for another run of {edition} to end.")
            return lock.acquire()


def _work(run: Run) -> None:
    layout = "{desc:34} {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=100, bar_format=layout, disable=None, leave=False) as bar:

        def show(run: Run) -> None:
            now = progress(run)
            bar.n, bar.desc = now.percent, str(now)
            bar.refresh()

        work_until_ended(run, show)
