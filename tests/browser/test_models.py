from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.books import demo_text, final, make_edition
from tests.servers.replay import Replay
from tests.servers.roles import Roles
from tests.servers.server import ModelServer

KEY = "sk-a-key-that-no-page-may-show"
RUN_TIMEOUT = 60_000


def test_a_model_is_added_tested_and_run_within_a_budget(open_page):
    edition = make_edition(demo_text("source").partition("\n")[2])
    User.objects.create(username="mei", is_superuser=True)
    page = open_page("mei")
    roles = Roles({"poet": Replay.of_book(demo_text("source"), demo_text("draft-b"))})
    with ModelServer(roles, key=KEY) as server:
        page.goto("/models/new/")
        fields = {"Name": "poet", "Model id": "poet", "Base URL": server.base_url(), "Key": "wrong"}
        for label, value in (fields | {"Input price": "100", "Output price": "100"}).items():
            page.get_by_label(label, exact=True).fill(value)
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Test").click()
        expect(page.locator("article")).to_contain_text("The test failed", timeout=RUN_TIMEOUT)
        page.get_by_role("link", name="Edit").click()
        page.get_by_label("Key", exact=True).fill(KEY)
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Test").click()
        expect(page.locator("article")).to_contain_text("It works")
        page.get_by_role("link", name="Edit").click()
        assert KEY not in page.content()

        page.goto(edition.url("run"))
        page.get_by_label("poet").check()
        expect(page.locator("#estimate")).to_contain_text("Total")
        page.get_by_label("Budget").fill("0.50")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#progress")).to_contain_text("over the budget", timeout=RUN_TIMEOUT)

        server.inject("no_quota", None)
        page.get_by_label("Budget").fill("100")
        page.get_by_role("button", name="Resume").click()
        expect(page.locator("#progress")).to_contain_text("poet was stopped", timeout=RUN_TIMEOUT)
        expect(page.get_by_text("cannot be exported")).to_be_visible(timeout=RUN_TIMEOUT)

        server.heal()
        page.get_by_role("button", name="Retry what is left").click()
        expect(page.locator("#progress")).to_contain_text("Run finished", timeout=RUN_TIMEOUT)
    expect(page.get_by_text("cannot be exported")).to_be_hidden()
    assert "Chapter 5" in final(edition)
