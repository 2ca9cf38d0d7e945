"""What all of Litproj's commands share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from litproj.outages import explaining_failures
from litproj.upgrading import prepare_database
from translation.errors import InputError
from translation.models import Edition, Novel
from translation.text.languages import LANGUAGES


class LitprojCommand(BaseCommand):
    """Works on an empty data folder, and reports a failure as one line."""

    uses_database = True
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        with failing_plainly():
            if self.uses_database:
                prepare_database()
            return super().execute(*args, **options)


@contextmanager
def failing_plainly() -> Iterator[None]:
    try:
        with explaining_failures():
            yield
    except InputError as error:
        raise CommandError(" ".join(str(error).split())) from error
    except KeyboardInterrupt:
        raise CommandError("Interrupted.", returncode=130) from None


def add_edition_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("slug", help="the novel's short name")
    parser.add_argument(
        "--to",
        type=str.lower,
        choices=LANGUAGES,
        help="the target language; needed when the novel has several",
    )


def find_novel(slug: str) -> Novel:
    novel = Novel.objects.filter(slug=slug).first()
    if novel is None:
        raise InputError(f"There is no novel called “{slug}”.")
    return novel


def find_edition(slug: str, language: str | None) -> Edition:
    editions = {edition.language: edition for edition in find_novel(slug).editions.all()}
    if language in editions:
        return editions[language]
    if language is None and len(editions) == 1:
        return editions.popitem()[1]
    raise InputError(f"Choose one of the editions of “{slug}” with --to: {', '.join(editions)}.")


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes, up to just past its reader's limit, so that a huge one is refused at once."""
    with path.open("rb") as file:
        return file.read(limit + 1)
