"""Values that SQLite would store, and PostgreSQL would not."""

import random
import string
from dataclasses import replace

import pytest

from glossary.models import TermPair
from glossary.names import MAX_LENGTH
from litproj.tokens import issue
from tests.books import entry, final, make_edition, run
from tests.servers import diary, faults
from tests.servers import server as model_server
from tests.servers.fixtures import hire, server  # noqa: F401
from translation.commissions.outcomes import troubles
from translation.models import Call

pytestmark = pytest.mark.django_db

SOURCE = diary.source(2)
UNSTORABLE = "a\0b\ud800c"


@pytest.mark.parametrize("status", [400, 403])
def test_a_model_server_s_error(server, hire, monkeypatch, status):  # noqa: F811
    monkeypatch.setitem(faults.HTTP_FAULTS, "forbidden", (status, {"error": UNSTORABLE}))
    server.inject("forbidden", None)
    finished = run(make_edition(SOURCE), translators=[hire("a")])
    assert f"HTTP {status}: abc" in next(troubles(finished))


@pytest.mark.parametrize("tokens", [-1, 2**31, 10**30])
def test_a_model_server_s_token_count(server, hire, monkeypatch, tokens):  # noqa: F811
    write = model_server.write_response
    monkeypatch.setattr(model_server, "write_response", lambda c: write(replace(c, output=tokens)))
    edition = make_edition(SOURCE)
    run(edition, translators=[hire("a", output_price=10)])
    assert final(edition) == diary.translation(SOURCE)
    assert all(0 < call.output_tokens < 1000 for call in Call.objects.all())


def test_a_name_too_long_for_an_index():
    name = "Linyuan" + "".join(random.Random(1).choices(string.ascii_lowercase, k=4000))
    source = SOURCE.replace("很久", "很久" + "，山高水长风又急" * 100)
    text = diary.translation(SOURCE).replace("Lin Yuan", name)
    edition = make_edition(source, aligned=True, a=text.replace("\n\n", "\n"))
    run(edition)
    assert final(edition).count(name) == SOURCE.count("林远")
    assert all(len(pair.rendering) <= MAX_LENGTH for pair in TermPair.objects.all())


@pytest.mark.parametrize("value", [UNSTORABLE, "x" * 5000, 2**70], ids=["odd", "long", "huge"])
def test_no_field_of_the_api_fails_on_one(client, admin_user, value):
    edition = make_edition(SOURCE, a=diary.translation(SOURCE))
    run(edition)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {issue(admin_user, 'test')}"
    document = client.get("/api/openapi.json").json()
    ids = {"term_id": entry(edition, "林远").pk, "run_id": edition.runs.get().pk}
    tried = 0
    for path, methods in document["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if "application/json" not in content:
            continue
        name = content["application/json"]["schema"]["$ref"].rpartition("/")[2]
        schema = document["components"]["schemas"][name]
        usual = {"title": "a", "language": "de", "rendering": "Lin", "text": SOURCE, "seen": 10**6}
        usual = {key: usual[key] for key in usual.keys() & schema["properties"].keys()}
        for field, kind in schema["properties"].items():
            body = usual | {field: [value] if kind.get("type") == "array" else value}
            address = path.format(slug="book", language="en", **ids)
            assert client.post(address, body, "application/json").status_code < 500
            tried += 1
    assert tried > 20
