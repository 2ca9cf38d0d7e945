import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests import books
from tests.servers import diary
from tests.servers.fixtures import hire, server  # noqa: F401
from translation.members import set_role


@pytest.fixture
def edition(db):
    """Twelve passages of two sentences. "alpha" leads, and "beta" words each one differently."""
    source = diary.source(chapters=3, days=8)
    drafts = {"alpha": diary.translation(source, "a"), "beta": diary.translation(source, "b")}
    edition = books.make_edition(source, size=2, **drafts)
    books.run(edition)
    return edition


@pytest.fixture
def join(edition):
    """Gives a client that is signed in as a new member."""

    def sign_in(name, role="annotator"):
        client = Client()
        client.force_login(User.objects.create(username=name))
        set_role(edition.novel, name, role)
        return client

    return sign_in


@pytest.fixture
def manager(join):
    return join("boss", "manager")
