import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from litproj.models import Token
from litproj.tokens import issue
from tests.books import demo_text, make_edition, work
from tests.documents import upload
from translation.models import Novel

pytestmark = pytest.mark.django_db

ONE = "第一章 下山\n林远下山了。\n"
FOR_TRANSLATORS = "get_report list_chapters list_runs get_run list_terms get_term decide undo"
OPEN_TO = {
    "annotator": {"list_novels", "get_novel"},
    "translator": {"list_novels", "get_novel", "export_glossary", *FOR_TRANSLATORS.split()},
}
BODIES = {"create_novel": {"title": "a", "language": "en"}, "add_edition": {"language": "de"}}


class Api(Client):
    def __init__(self, secret):
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def send(self, address, **body):
        return self.post(address, body, content_type="application/json")


def api_for(user):
    return Api(issue(user, "test"))


def answers(api, slug="book"):
    """The response of every operation that the OpenAPI document lists."""
    for path, methods in Client().get("/api/openapi.json").json()["paths"].items():
        address = re.sub(r"\{\w+_id\}", "999", path).format(slug=slug, language="en")
        for method, operation in methods.items():
            name = operation["operationId"].split("_", 3)[3]
            if "multipart" in str(operation.get("requestBody")):
                yield name, api.post(address, {"file": upload("a", "x")})
            elif method == "post":
                yield name, api.send(address, **BODIES.get(name, {}))
            else:
                yield name, getattr(api, method)(address)


def test_a_publisher_goes_from_a_new_novel_to_its_export(admin_user, admin_client):
    api = api_for(admin_user)
    slug = api.send("/api/novels", title="Bad Debts", language="en").json()["slug"]
    assert admin_client.get(f"/novels/{slug}/en/").status_code == 200
    here = f"/api/novels/{slug}/en"
    added = api.send(f"{here}/chapters", source=demo_text("source")).json()
    assert added["results"] == ["Source: added 5 chapters."]
    api.post(
        f"{here}/files", {"drafts": [upload(f"{n}.txt", demo_text(f"draft-{n}")) for n in "ab"]}
    )
    run = api.send(f"{here}/runs").json()
    assert run["state"] == "queued"
    assert "not been processed" in api.get(f"{here}/export").json()["detail"]
    work()
    assert api.get(f"{here}/runs/{run['id']}").json()["percent"] == 100
    assert api.get(f"{here}/chapters", {"limit": 1}).json()["count"] == 5

    [term] = api.get(f"{here}/terms", {"q": "栖霞宗"}).json()["items"]
    address = f"{here}/terms/{term['id']}"
    decision = api.send(f"{address}/decisions", rendering="Afterglow Sect").json()
    assert api.get(address).json()["in_force"] == [decision]
    assert api.send(f"{address}/decisions", rendering="Unseen Sect").status_code == 422
    assert b"the Afterglow Sect was finished" in api.get(f"{here}/export").getvalue()
    assert b"Afterglow" in api.get(f"{here}/glossary", {"format": "json"}).getvalue()
    assert api.delete(f"{here}/decisions/{decision['id']}").status_code == 204
    assert b"Afterglow" not in api.get(f"{here}/export", {"format": "md"}).getvalue()


def test_every_operation_needs_a_token(admin_user):
    make_edition(ONE)
    (api := Api("litproj_guess")).force_login(admin_user)
    assert {response.status_code for _, response in answers(api)} == {401}


@pytest.mark.parametrize("role", ["annotator", "translator", "manager"])
def test_a_token_has_its_owners_role(member, role):
    for name, response in answers(api_for(member(make_edition(ONE), role))):
        assert (response.status_code != 403) == (name in OPEN_TO.get(role, [name])), name


def test_a_hidden_novel_answers_like_a_missing_one():
    make_edition(ONE)
    api = api_for(User.objects.create(username="stranger"))
    hidden, missing = (
        [(name, response.status_code, response.content) for name, response in answers(api, slug)]
        for slug in ("book", "absent")
    )
    assert hidden == missing
    assert api.get("/api/novels").json()["items"] == []


def test_an_archived_novel_can_only_be_read(admin_user):
    make_edition(ONE)
    Novel.objects.update(is_archived=True)
    for name, response in answers(api_for(admin_user)):
        is_change = response.request["REQUEST_METHOD"] != "GET" and name != "create_novel"
        assert (response.status_code == 403) == is_change, name


@pytest.mark.parametrize(
    ("address", "body", "cause"),
    [
        ("novels", {"title": " ", "language": "en"}, "Title"),
        ("novels", {"title": "a", "language": "fr"}, "fr is not one"),
        ("novels/book/en/chapters", {"source": "In English."}, "not Chinese"),
        ("novels/book/en/chapters", {"drafts": {"final": "He left."}}, "needs a name"),
        ("novels/book/en/runs", {"translator": "m"}, "translator: Extra inputs"),
        ("novels/book/en/runs", {"translators": ["m"]}, "No model is called “m”"),
    ],
)
def test_a_refusal_names_its_cause(admin_user, address, body, cause):
    make_edition(ONE)
    response = api_for(admin_user).send(f"/api/{address}", **body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_token_is_shown_once_stored_hashed_and_revocable(admin_client, client):
    [secret] = re.findall(r"litproj_[\w-]+", admin_client.post("/tokens/", {"name": "CMS"}).text)
    assert secret not in admin_client.get("/tokens/").text + str(Token.objects.values().get())
    revoke = f"/tokens/{Token.objects.get().pk}/revoke/"
    client.force_login(User.objects.create(username="other"))
    assert client.post(revoke).status_code == 404
    assert Api(secret).get("/api/novels").status_code == 200
    admin_client.post(revoke)
    assert Api(secret).get("/api/novels").status_code == 401


def test_the_documentation_needs_no_other_server(client):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs").text)
    assert len(addresses) == 4
    assert all(client.head(address).status_code == 200 for address in addresses)


def test_absurd_input_gets_a_cause(admin_user, client, settings):
    edition = make_edition(ONE)
    api, book = api_for(admin_user), "/api/novels/book/en"
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 1

    def files():
        return {"source": [upload(f"{n}.txt", ONE) for n in range(2)]}

    responses = [
        api.get("/api/novels", {"offset": 10**30}),
        api.get(f"{book}/chapters", {"limit": 10**30}),
        api.send(f"{book}/runs", translators=["a\ud800"]),
        api.post(f"{book}/files", files()),
    ]
    assert [response.status_code for response in responses] == [422] * 4
    client.force_login(admin_user)
    assert "as a ZIP" in client.post(edition.url("files"), files()).text
