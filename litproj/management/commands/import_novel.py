from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError

from litproj import uploads
from litproj.management.base import LitprojCommand, add_edition_arguments, find_edition
from litproj.management.books import read_files
from translation import importing
from translation.errors import InputError
from translation.locks import Lock, locked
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
        parser.add_argument(
            "source", type=Path, help="the Chinese text: TXT, Markdown, EPUB, DOCX, ZIP or a folder"
        )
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
        parser.add_argument(
            "--trust-drafts", action="store_true", help="even if one seems to be of another book"
        )

    def handle(self, slug: str, source: Path, to: str | None, **options: Any) -> None:
        drafts = [uploads.DraftFiles(name, read_files(path)) for name, path in options["draft"]]
        drafts += [uploads.DraftFiles(p.name, read_files(p), True) for p in options["reference"]]
        parcel = uploads.Parcel(read_files(source), drafts)
        with locked(Novel.objects.filter(slug=slug).first() or Lock.NEW_NOVEL):
            novel = _open_novel(slug, options["title"], options["aligned"])
            if to or not novel.editions.exists():
                importing.add_edition(novel, to or "en")
            # The source belongs to all editions, so only drafts need to be told which is meant.
            edition = find_edition(slug, to) if drafts else novel.editions.all()[0]
            results = uploads.receive(edition, parcel, None, is_vouched_for=options["trust_drafts"])
        self.stdout.write("\n".join(results))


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
