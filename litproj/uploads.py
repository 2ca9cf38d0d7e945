"""Takes in the files of one form, all or nothing, and queues the work that they bring."""

from collections.abc import Sequence
from pathlib import PurePath

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from glossary.exchange import import_glossary
from glossary.mining.script import pinyin
from litproj import pipeline
from translation import importing
from translation.errors import blaming
from translation.formats import glossaries, txt
from translation.forms import Upload
from translation.models import Chapter, Edition, Novel, Role


def open_novel(by: User, title: str, language: str, line_aligned: bool) -> Edition:
    # Every slug has a random ending, or a clash would betray a novel that the user cannot see.
    ending = get_random_string(6, "abcdefghjkmnpqrstuvwxyz23456789")
    slug = f"{slugify(pinyin(title))[:40]}-{ending}".lstrip("-")
    novel = Novel.objects.create(slug=slug, title=title, line_aligned=line_aligned)
    novel.memberships.create(user=by, role=Role.MANAGER)
    return importing.add_edition(novel, language)


@transaction.atomic
def receive(
    edition: Edition,
    by: User,
    source: "Upload | None",
    drafts: Sequence[Upload],
    glossary: "Upload | None",
) -> list[str]:
    """Returns a line about each file."""
    results: list[object] = []
    chapters: list[Chapter] = []
    if source:
        with blaming(source.name):
            results.append(imported := importing.add_source(edition.novel, _text(source)))
            chapters = imported.chapters
    for draft in drafts:
        name = PurePath(str(draft.name)).stem[:50]
        name += " draft" if name in importing.RESERVED_NAMES else ""
        with blaming(draft.name):
            results.append(importing.add_draft(edition, name, _text(draft), chapters=chapters))
    if glossary:
        with blaming(glossary.name):
            data = glossary.read(glossaries.MAX_BYTES + 1)
            rows = glossaries.read_glossary(str(glossary.name), data, edition.language)
            results.append(import_glossary(edition, rows, by))
    for affected in edition.novel.editions.all() if source else [edition]:
        pipeline.start(affected, by=by)
    return [str(result) for result in results]


def _text(upload: Upload) -> str:
    return txt.decode(upload.read(txt.MAX_BYTES + 1))
