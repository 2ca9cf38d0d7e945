"""A model server for tests of the whole pipeline."""

import pytest

from tests.servers import diary
from tests.servers.server import ModelServer
from translation.commissions import commission
from translation.models import LanguageModel


@pytest.fixture
def server(monkeypatch):
    """Translates the diary until it is given other `roles`. Back-offs are short."""
    monkeypatch.setattr(commission, "FIRST_DELAY", 0.001)
    with ModelServer(diary.roles()) as running:
        yield running


@pytest.fixture
def hire(server, db):
    """Registers one of the server's models, and gives its id."""

    def register(name, api="openai", **fields):
        fields = {"model_id": name, "base_url": server.base_url(api)} | fields
        return LanguageModel.objects.create(name=name, api=api, **fields).pk

    return register
