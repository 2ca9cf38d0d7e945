import logging

import pytest
from django.apps import apps

from tests.books import final, make_edition, run
from tests.servers import diary
from translation.commissions.keys import PROVIDER_VARIABLES, encrypt, endpoint
from translation.commissions.outcomes import troubles
from translation.forms import LanguageModelForm
from translation.models import LanguageModel

KEY = "sk-made-up-0123456789"
SOURCE = diary.source(1)


@pytest.mark.parametrize(("api", "variable"), PROVIDER_VARIABLES.items())
@pytest.mark.parametrize("is_named", [False, True])
def test_a_provider_s_key_goes_elsewhere_only_if_named(
    server, hire, monkeypatch, api, variable, is_named
):
    monkeypatch.setenv(variable, KEY)
    run(make_edition(SOURCE), translators=[hire("a", api, key_variable=variable * is_named)])
    [call] = server.calls
    assert (KEY in str(call.headers)) == is_named
    assert endpoint(LanguageModel(api=api)).key == KEY


@pytest.mark.parametrize("api", PROVIDER_VARIABLES)
@pytest.mark.parametrize("fault", [None, "bad_key", "forbidden"])
def test_a_stored_key_is_sent_but_never_written_down(server, db, caplog, api, fault):
    caplog.set_level(logging.DEBUG)
    server.key = KEY
    if fault:
        server.inject(fault)  # Both repeat the key.
    fields = {"name": "a", "api": api, "model_id": "a", "base_url": server.base_url(api)}
    form = LanguageModelForm(fields | {"key": KEY, "concurrency": 1, "max_output_tokens": 999})
    edition = make_edition(SOURCE)
    ended = run(edition, translators=[form.save().pk])
    assert server.calls[0].key == KEY
    assert ended.stopped_models if fault else final(edition)
    rows = [list(model.objects.values()) for model in apps.get_models()]
    assert KEY not in caplog.text + repr(rows)


def test_a_key_that_cannot_be_had_stops_the_model_before_any_call(server, hire, settings):
    translators = [hire("a", key_variable="NO_SUCH_KEY"), hire("b", encrypted_key=encrypt(KEY))]
    settings.SECRET_KEY = "another"
    assert list(troubles(run(make_edition(SOURCE), translators=translators))) == [
        "a was stopped: the environment variable NO_SUCH_KEY is not set.",
        "b was stopped: its key was stored under another secret key; enter it again.",
    ]
    assert server.calls == []
