"""The content security policy at work, and a server that cannot save."""

import errno

from django.contrib.auth.models import User
from django.db.models import QuerySet
from playwright.sync_api import expect

from litproj.tokens import issue
from translation.models import Revision


def test_an_injected_script_is_refused_and_would_fail_any_of_these_tests(page, errors):
    page.goto("/login/")
    with page.expect_console_message():
        page.evaluate("""document.body.insertAdjacentHTML(
            "beforeend", `<img src="/nothing/" onerror="document.title = 'taken'">`)""")
    for _ in range(200):
        if errors:
            break
        page.wait_for_timeout(50)
    assert "script-src-attr refuses inline" in errors.pop()
    assert page.title() != "taken"


def test_the_api_can_be_tried_from_its_page(page):
    token = issue(User.objects.create(username="mei"), "test")
    page.goto("/api/docs")
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".modal-ux input").fill(token)
    page.locator(".modal-ux .authorize").click()
    page.locator(".modal-ux .btn-done").click()
    page.locator(".opblock-summary-control").first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")


def test_an_edit_that_was_not_saved_stays_in_its_box(live_demo, open_page, monkeypatch):
    def fail(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    User.objects.create(username="mei", is_superuser=True)
    page = open_page("mei")
    page.goto(live_demo.url("chapter", 1))
    passage = page.locator(".passage").nth(1)
    passage.get_by_role("button", name="Edit").click()
    passage.get_by_label("Translation").fill("An hour's work.")
    with monkeypatch.context() as patch:
        patch.setattr(Revision, "save", fail)
        patch.setattr(QuerySet, "bulk_create", fail)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text(
            "disk is full. Your change was not saved."
        )
    expect(passage.get_by_label("Translation")).to_have_value("An hour's work.")
    passage.get_by_label("Translation").press("Control+Enter")
    expect(passage.locator("p.prose:lang(en)").first).to_contain_text("An hour's work.")
