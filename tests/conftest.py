import os

import pytest
from django.contrib.auth.models import User
from hypothesis import settings

from litproj.demo import load_demo
from tests.books import work
from tests.servers.services import PostgreSQL
from translation.members import set_role
from translation.models import Edition

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """An empty database of each kind, for an `Installation`."""
    return "" if request.param == "sqlite" else request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def demo(db):
    """The demo's edition, after its first run."""
    load_demo()
    work()
    return Edition.objects.get()


@pytest.fixture
def member(db, client):
    """Signs the test client in with a role in an edition's novel."""

    def sign_in(edition, role):
        user = User.objects.create(username=role)
        set_role(edition.novel, role, role)
        client.force_login(user)
        return user

    return sign_in


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, leave out the tests that bring their own database, and so would not differ."""
    if os.environ.get("TEST_ON_POSTGRESQL"):
        same = [item for item in items if _has_own_database(item)]
        config.hook.pytest_deselected(items=same)
        items[:] = [item for item in items if item not in same]


def _has_own_database(item):
    return not {"database_url", "postgresql"}.isdisjoint(item.fixturenames)
