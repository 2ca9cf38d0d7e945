import zipfile

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests.books import demo_text

RUN_TIMEOUT = 90_000


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_files_are_corrected_in_the_preview_and_leave_as_an_epub(open_page):
    User.objects.create(username="mei", is_superuser=True)
    page = open_page("mei")
    page.goto("/new/")
    page.get_by_label("Title").fill("Bad Debts")
    source = demo_text("source").replace("第二章 ", "")
    page.get_by_label("Chinese text").set_input_files(file("source.txt", source))
    page.get_by_label("Drafts").set_input_files(file("ours.txt", demo_text("draft-b")))
    page.get_by_label("Glossary").set_input_files(file("terms.txt", "栖霞宗 => Afterglow Sect"))
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("link", name="Draft ours")).to_contain_text("1 to check")

    heading = demo_text("source").partition("第二章 ")[2].partition("\n")[0]
    page.get_by_role("row", name="第一章").get_by_role("link", name="Split").click()
    paragraph = page.get_by_role("listitem").filter(has=page.get_by_text(heading, exact=True))
    paragraph.get_by_role("button", name="Begin here").click()
    page.get_by_role("link", name="Draft ours").click()
    row = page.get_by_role("row", name="Chapter 2")
    row.get_by_title("Pair with another chapter").click()
    row.get_by_role("spinbutton").fill("2")
    row.get_by_role("button", name="Pair").click()
    expect(row).to_contain_text(heading)
    page.get_by_role("link", name="Glossary").click()
    expect(page.get_by_role("row", name="栖霞宗")).to_contain_text("new")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Draft ours: added 5 chapters.")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden(timeout=RUN_TIMEOUT)

    home = page.url
    page.goto(f"{home}export/")
    page.get_by_label("To chapter").fill("2")
    page.get_by_label("Add the glossary").check()
    expect(page.locator("#readiness")).to_contain_text("chapters 1–2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    book = zipfile.ZipFile(download.value.path())
    assert b"Afterglow Sect" in book.read("EPUB/chapter-1.xhtml")
    assert "EPUB/chapter-3.xhtml" not in book.namelist()

    page.goto("/api/docs")
    expect(page.get_by_text("Create Novel")).to_be_visible()
