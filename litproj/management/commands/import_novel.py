from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from litproj.management.base import (
    LitprojCommand,
    add_edition_arguments,
    find_edition,
    read_file,
)
from translation import importing
from translation.errors import InputError, blaming
from translation.formats import txt
from translation.models import Novel


def named_file(argument: str) -> tuple[str, Path]:
    name, _, path = argument.partition("=")
    if not name or not path:
        raise ArgumentTypeError(f"“{argument}” should be NAME=FILE")
    return name, Path(path)


class Command(LitprojCommand):
    help = "Create a novel, or add chapters, drafts or an edition to it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_edition_arguments(parser)
        parser.add_argument("source", type=Path, help="the Chinese text")
        parser.add_argument("--title", help="of a new novel (default: the slug)")
        parser.add_argument(
            "--draft",
            type=named_file,
            action="append",
            default=[],
            metavar="NAME=FILE",
            help="a translation; the first one leads",
        )
        parser.add_argument(
            "--reference",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="a translation to compare with, which is never merged",
        )
        parser.add_argument("--aligned", action="store_true", help="line N translates line N")

    def handle(self, slug: str, source: Path, to: str | None, **options: Any) -> None:
        drafts = [(name, path, False) for name, path in options["draft"]]
        drafts += [(path.name, path, True) for path in options["reference"]]
        with transaction.atomic():
            novel = _open_novel(slug, options["title"], options["aligned"])
            if to or not novel.editions.exists():
                importing.add_edition(novel, to or "en")
            with blaming(source):
                results = [importing.add_source(novel, _read(source))]
            for name, path, is_reference in drafts:
                edition = find_edition(slug, to)
                with blaming(path):
                    results.append(
                        importing.add_draft(
                            edition,
                            name,
                            _read(path),
                            chapters=results[0].chapters,
                            is_reference=is_reference,
                        )
                    )
        for result in results:
            self.stdout.write(str(result))


def _read(path: Path) -> str:
    return txt.decode(read_file(path, txt.MAX_BYTES))


def _open_novel(slug: str, title: str | None, aligned: bool) -> Novel:
    if novel := Novel.objects.filter(slug=slug).first():
        if aligned and not novel.line_aligned:
            raise InputError(f"“{slug}” was imported without --aligned, and that cannot change.")
        return novel
    novel = Novel(slug=slug, title=title or slug, line_aligned=aligned)
    try:
        novel.full_clean()
    except ValidationError as error:
        raise InputError(f"“{slug}”: {error.messages[0]}") from None
    novel.save()
    return novel
