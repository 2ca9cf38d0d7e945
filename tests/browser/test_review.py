import re

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from glossary.models import Decision, Entry
from tests.books import entry, final
from tests.browser.conftest import PASSWORD


@pytest.fixture
def review(live_demo, open_page):
    def review(name="mei", source=None):
        User.objects.create(username=name, is_superuser=True)
        page = open_page(name)
        page.goto(
            live_demo.url("terms") + (f"?term={entry(live_demo, source).pk}" if source else "")
        )
        return page

    return review


def press(page, key):
    """Press a key that leads to another term."""
    shown = page.locator("h1").inner_text()
    page.keyboard.press(key)
    expect(page.locator("h1")).not_to_have_text(shown)


def test_each_decision_takes_one_key(review, live_demo):
    page = review()
    order = page.locator("#queue :lang(zh)").all_inner_texts()
    first, second, third, fourth, fifth = (entry(live_demo, source) for source in order[:5])
    press(page, "Enter")
    runner_up = page.locator(".choice span").nth(1).inner_text()
    press(page, "2")
    press(page, "x")
    press(page, "j")
    page.keyboard.press("n")
    page.keyboard.type("Jinx 2")
    press(page, "Enter")
    assert list(Decision.objects.order_by("pk").values_list("entry", "rendering")) == [
        (first.pk, first.suggestion),
        (second.pk, runner_up),
        (third.pk, ""),
        (fifth.pk, "Jinx 2"),
    ]
    assert page.locator("#queue :lang(zh)").all_inner_texts() == order
    expect(page.locator(".settled progress")).not_to_have_attribute("value", "0")

    press(page, "u")
    press(page, "u")
    assert Decision.objects.filter(undone=None).count() == 2
    press(page, "j")
    page.reload()
    expect(page.locator("h1")).to_contain_text(fourth.term.source)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Accept the suggestion")


def test_keys_stay_quiet_while_chinese_is_composed(review):
    page = review()
    page.locator("body").dispatch_event("keydown", {"key": "1", "isComposing": True})
    page.keyboard.press("/")
    page.keyboard.type("xia")
    expect(page).to_have_url(re.compile("q=xia"))
    assert not Decision.objects.exists()


def test_a_preview_and_the_concordance_change_nothing(review):
    page = review(source="沈砚秋")
    page.keyboard.press("p")
    expect(page.locator("#concordance")).to_contain_text("would change")
    page.get_by_label("Another rendering").fill("Shen Ink")
    page.get_by_role("button", name="Preview", exact=True).click()
    expect(page.locator("#concordance ins").first).to_have_text("Shen Ink")
    page.keyboard.press("m")
    expect(page.locator("#concordance")).to_contain_text("1–8 of")
    page.keyboard.press("m")
    expect(page.locator("#concordance")).to_contain_text("9–")
    assert not Decision.objects.exists()


def test_a_rendering_is_forbidden_from_its_menu(review, live_demo):
    page = review(source="栖霞宗")
    row = page.locator(".renderings tr", has_text="Qixia Sect")
    row.get_by_text("More").click()
    row.get_by_role("button", name="Forbid it").click()
    expect(row.locator(".choice")).to_be_disabled()


def test_accepting_in_bulk_has_one_undo(review, live_demo):
    page, text = review(), final(live_demo)
    page.keyboard.press("b")
    page.get_by_role("checkbox").first.uncheck()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Accepted")
    assert live_demo.entries.filter(status=Entry.Status.OPEN).count() == 1
    assert final(live_demo) != text
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_have_text("Undone.")
    assert final(live_demo) == text


def test_two_people_deciding_one_term_lose_nothing(review, live_demo):
    mei, bo = review("mei", "栖霞宗"), review("bo", "栖霞宗")
    press(mei, "Enter")
    chosen = entry(live_demo, "栖霞宗").rendering
    bo.get_by_label("Another rendering").fill("Glow Sect")
    bo.keyboard.press("Enter")
    expect(bo.locator(".term [role=alert]")).to_contain_text(
        f"mei has just decided 栖霞宗 → {chosen}"
    )
    expect(bo.get_by_label("Another rendering")).to_have_value("Glow Sect")
    bo.get_by_role("button", name="Use it").click()
    expect(bo.get_by_role("status")).to_contain_text("Glow Sect")


def test_a_failed_request_is_visible_and_keeps_what_was_typed(review, live_demo):
    page = review(source="栖霞宗")
    field, trouble = page.get_by_label("Another rendering"), page.locator("#trouble")
    field.fill("Glow Sect")
    for failure, words in [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=500), "error 500"),
    ]:
        page.route("**/decide/*", failure, times=1)
        field.press("Enter")
        expect(trouble).to_contain_text(words)

    Session.objects.all().delete()
    field.press("Enter")
    expect(trouble).to_contain_text("signed out")
    tab = page.context.new_page()
    tab.goto("/login/")
    tab.get_by_label("Username").fill("mei")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.locator("h1")).to_have_text("Novels")
    field.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Glow Sect")
    expect(trouble).to_be_hidden()


def test_losing_the_cookies_is_being_signed_out(review):
    page = review()
    page.context.clear_cookies()
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("signed out")


def test_the_keys_work_after_a_search_a_click_and_a_skip(review, live_demo):
    page = review()
    page.keyboard.press("/")
    page.keyboard.type("qixia\n")
    expect(page.locator("h1")).to_contain_text("栖霞宗")
    expect(page.get_by_label("Search terms")).not_to_be_focused()

    page.goto(live_demo.url("terms"))
    first = page.locator("h1").inner_text()
    page.get_by_title("Preview").first.click()
    expect(page.locator("#concordance")).to_contain_text("would change")
    press(page, "Enter")
    press(page, "j")
    press(page, "u")
    expect(page.locator("h1")).to_have_text(first)


def test_the_counts_catch_up_with_an_undo(review, live_demo):
    page = review(source="栖霞宗")
    counts = page.locator(".renderings td:nth-of-type(3)")
    before = counts.all_inner_texts()
    press(page, "2")
    while entry(live_demo, "栖霞宗").needs_recount:
        page.wait_for_timeout(50)
    press(page, "u")
    expect(counts).to_have_text(before)
    expect(page.locator(".renderings caption")).to_have_count(0)


def test_an_unsent_comment_outlasts_other_work_on_the_page(review):
    page = review(source="栖霞宗")
    comment = page.get_by_label("Comment")
    comment.fill("Half a thought")
    page.get_by_label("Note").fill("The hero's sect.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".term > .notice")).to_have_text("The hero's sect.")
    press(page, "j")
    expect(comment).to_have_value("")
    press(page, "k")
    expect(comment).to_have_value("Half a thought")
    page.get_by_role("button", name="Add comment").click()
    expect(page.locator(".comment")).to_have_text("Half a thought")
    expect(comment).to_have_value("")
