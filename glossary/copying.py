"""Starts a novel's glossary from another's, as for a sequel."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from glossary.exchange import export_glossary, import_glossary
from translation.access import LINGUISTS
from translation.errors import InputError
from translation.formats.glossaries import read_glossary
from translation.models import Edition


def sources_for(edition: Edition, user: User) -> QuerySet[Edition]:
    """The other editions in the same language whose terms the user may read."""
    editions = Edition.objects.filter(language=edition.language).exclude(pk=edition.pk)
    if not user.is_superuser:
        novels = user.memberships.filter(role__in=LINGUISTS).values("novel")
        editions = editions.filter(novel__in=novels)
    return editions.select_related("novel")


def copy_glossary(source: Edition, edition: Edition, by: User) -> str:
    """It goes through the export and the import, so that their rules hold here too."""
    if not source.entries.exclude(rendering="").exists():
        raise InputError(f"{source} has no decided terms.")
    return str(import_glossary(edition, read_glossary("copy.csv", export_glossary(source)), by))
