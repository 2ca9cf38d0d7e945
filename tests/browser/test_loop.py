import csv
import io

from playwright.sync_api import expect

from litproj.accounts import setup_token
from tests.books import DEMO
from tests.browser.conftest import PASSWORD

RUN_TIMEOUT = 90_000


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text("utf-8-sig")


def test_from_upload_to_download(page, open_page):
    page.goto(f"/setup/{setup_token()}/")
    page.get_by_label("Username").fill("mei")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_text("No novels yet")).to_be_visible()

    page.get_by_role("link", name="Add a novel").click()
    page.get_by_label("Title").fill("Bad Debts")
    page.get_by_label("Chinese text").set_input_files(DEMO / "source.txt")
    page.get_by_label("Drafts").set_input_files([DEMO / "draft-a.txt", DEMO / "draft-b.txt"])
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Source: added 5 chapters.")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden(timeout=RUN_TIMEOUT)
    dashboard = page.url

    page.get_by_role("link", name="Terms", exact=True).click()
    page.get_by_label("Search terms").fill("qixia")
    expect(page.locator("h1")).to_contain_text("栖霞宗")
    expect(page.locator(".renderings")).to_contain_text("Qixia Sect")
    expect(page.locator("#concordance mark").nth(0)).to_have_text("栖霞宗")
    expect(page.locator("#concordance mark").nth(1)).to_contain_text("Sect")
    page.get_by_role("button", name="Qixia Sect").click()
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(page.locator(".term s")).to_have_text("Qixia Sect")
    page.get_by_label("Another rendering").fill("Afterglow Sect")
    page.get_by_role("button", name="Use it").click()
    expect(page.get_by_role("status")).to_contain_text("Afterglow Sect")

    annotator = open_page("ana")
    page.get_by_text("Manage", exact=True).click()
    page.get_by_role("link", name="Members").click()
    page.locator("#member").get_by_label("Account").fill("ana")
    page.locator("#member").get_by_label("Role").select_option("annotator")
    page.get_by_role("button", name="Save member").click()
    annotator.goto(dashboard)
    assert "draft-a" not in annotator.content()
    for score in annotator.locator("input[type=radio][value='4']").all():
        score.check()
    annotator.get_by_role("button", name="Save and go on").click()
    expect(annotator.get_by_text("1 passage rated")).to_be_visible()

    page.goto(dashboard)
    expect(page.locator("#progress")).to_be_hidden(timeout=RUN_TIMEOUT)
    expect(page.locator("#ratings tr", has_text="Final")).to_contain_text("4.00")
    ratio = page.locator("#consistency tr", has_text="Renderings per term")
    expect(ratio.locator("td").last).to_have_text("1.00")
    novel = downloaded(page, page.get_by_role("button", name="Download"))
    assert "the Afterglow Sect was finished" in novel
    assert "Rosy Cloud Sect" not in novel
    assert "Qixia Sect" not in novel
    glossary = downloaded(page, page.get_by_role("link", name="decided terms"))
    [row] = csv.DictReader(io.StringIO(glossary))
    assert (row["source"], row["target"]) == ("栖霞宗", "Afterglow Sect")
