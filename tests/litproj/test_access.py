"""Every address, as each role, as a stranger and signed out."""

import re

import pytest
from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver

from tests.books import decide, entry, make_edition
from translation.models import LanguageModel

MANAGER, LINGUIST, MEMBER = (
    ["manager"],
    ["manager", "translator"],
    ["manager", "translator", "annotator"],
)
EDITION = "novels/<slug:slug>/<str:language>/"

LINGUISTS_PAGES = """
    terms mentions decide set-rule describe undo chapter flags checks passage edit-passage settle
    accept add-term preview comment pronouns fix-boundaries give-away split remove-rendering exclude
    undo-correction approve leave-out add-footnote candidates take restore remove-footnote search
    undo-book-edit chapters progress export-glossary
"""

# Any other address of an edition is for managers alone, so a new one is safe until it is listed.
OPEN_TO = {
    **dict.fromkeys(["dashboard", "rate"], MEMBER),
    **dict.fromkeys(LINGUISTS_PAGES.split(), LINGUIST),
}
PUBLIC = {"login", "logout", "setup", "choose-password", "join", "health"}
FOR_ANYONE = {"novels", "novel", "change-password", "tokens", "revoke-token"}


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern


def owned(route, pattern):
    """Ratings and the API have tests of their own."""
    theirs = ("translation.evaluation", "litproj.views.quality", "ninja")
    return not pattern.callback.__module__.startswith(theirs) and not route.startswith("api/")


@pytest.fixture
def addresses(demo):
    values = {
        "slug": "demo",
        "language": "en",
        "number": 1,
        "entry_id": entry(demo, "栖霞宗").pk,
        "decision_id": decide(demo, "栖霞宗", "Glow Sect").pk,
        "chunk_id": demo.chunks.last().pk,
        "run_id": demo.runs.get().pk,
        "model_id": LanguageModel.objects.create(name="m", api="openai", key_variable="UNSET").pk,
    }

    def fill(parameter):
        unknown = "0" * 8 + "-0000" * 3 + "-" + "0" * 12 if parameter[1] == "uuid:" else 999
        return str(values.get(parameter[2], unknown))

    return [
        ("/" + re.sub(r"<(\w+:)?(\w+)>", fill, route), route, pattern.name, owned(route, pattern))
        for route, pattern in routes()
    ]


def statuses(client, address):
    return {client.get(address).status_code, client.post(address).status_code}


def test_every_page_needs_a_login(addresses, client):
    for address, route, name, _ in addresses:
        if name not in PUBLIC and not route.startswith("api/"):
            assert client.get(address).url.startswith("/login/"), address
            assert client.post(address, headers={"HX-Request": "true"}).status_code == 401, address


def test_a_stranger_cannot_tell_that_the_novel_exists(addresses, client):
    client.force_login(User.objects.create(username="stranger"))
    assert "Bad Debts" not in client.get("/").text
    for address, route, _, _ in addresses:
        if route.startswith("novels/"):
            assert statuses(client, address) == {404}, address
            assert "Bad Debts" not in client.get(address).text


@pytest.mark.parametrize("role", MEMBER)
def test_each_role_reaches_its_own_pages_and_no_others(addresses, client, member, demo, role):
    member(demo, role)
    for address, route, name, is_owned in addresses:
        if not is_owned or name in PUBLIC:
            continue
        if route.startswith(EDITION):
            may = role in OPEN_TO.get(name, MANAGER)
        else:
            # A preview is its sender's alone, so to anyone else it does not exist.
            is_open = name in FOR_ANYONE or route.startswith("uploads/")
            may = is_open or (route.startswith("new/") and role == "manager")
        found = statuses(client, address)
        assert (403 not in found and max(found) < 500) if may else found == {403}, (address, found)


def test_an_administrator_reaches_everything(addresses, admin_client):
    for address, _, name, is_owned in addresses:
        if is_owned and name not in PUBLIC:
            assert not statuses(admin_client, address) & {403, 500}, address


def test_one_novels_rows_are_out_of_reach_through_another(addresses, client, member):
    other = make_edition("第一章 下山\n林远下山了。\n", slug="other")
    member(other, "manager")
    for address, route, _, is_owned in addresses:
        if is_owned and route.startswith(EDITION) and "_id>" in route:
            found = statuses(client, address.replace("/demo/", "/other/"))
            assert found <= {404, 405}, address
