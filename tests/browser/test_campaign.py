"""A manager, three annotators and a reviewer take a campaign from its form to the report."""

from pathlib import Path

from django.contrib.auth.models import User
from playwright.sync_api import expect

from tests import books
from tests.servers import diary
from translation.evaluation.models import Rating
from translation.members import set_role

PASSAGES = 5
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


def scores(page, for_alpha, for_beta):
    """For the texts on the page in turn, told apart as an annotator would: by their wording."""
    texts = page.locator("fieldset .prose").all_inner_texts()
    return [str(for_beta if "ages" in text else for_alpha) for text in texts]


def expect_rated(page, count):
    page.wait_for_load_state()
    expect(page.get_by_text(f"{count} of {PASSAGES} passages rated")).to_be_visible()


def rate_by_keys(page, numbers, *wanted):
    for number in numbers:
        with page.expect_navigation():
            page.keyboard.type("".join(scores(page, *wanted)))
        expect_rated(page, number + 1)


def test_three_annotators_take_a_campaign_to_the_report(transactional_db, request):
    source = diary.source(chapters=3, days=8)
    drafts = {"alpha": diary.translation(source, "a"), "beta": diary.translation(source, "b")}
    edition = books.make_edition(source, size=2, **drafts)
    books.run(edition)
    for name in ("ana", "bo", "cy", "rex", "boss"):
        User.objects.create(username=name)
        set_role(edition.novel, name, "manager" if name == "boss" else "annotator")
    open_page, dashboard = request.getfixturevalue("open_page"), edition.get_absolute_url()

    boss = open_page("boss")
    boss.goto(dashboard)
    boss.get_by_role("link", name="Quality").click()
    boss.get_by_role("link", name="Start a campaign").click()
    boss.get_by_label("Passages").fill(str(PASSAGES))
    boss.get_by_label("Reviewer").select_option(label="rex")
    boss.get_by_role("button", name="Start campaign").click()
    expect(boss.locator("#people tr")).to_have_count(3)

    # Ana slips, and goes back to mend the score and leave a comment.
    ana = open_page("ana")
    ana.goto(dashboard)
    expect(ana.get_by_text("Mostly correct, minor errors").first).to_be_visible()
    assert "beta" not in ana.content()
    rate_by_keys(ana, [0], 1, 1)
    with ana.expect_navigation():
        ana.keyboard.press("b")
    ana.keyboard.type("cOnly 1 slip.")
    ana.keyboard.press("Escape")
    rate_by_keys(ana, range(PASSAGES), 3, 5)
    expect(ana.get_by_text("All done")).to_be_visible()
    assert Rating.objects.filter(comment="Only 1 slip.").count() == 1
    assert ana.goto(boss.url).status == 403
    ana.goto(dashboard)
    expect(ana.get_by_text("You have finished all that was assigned to you")).to_be_visible()

    # Bo stops halfway, and finishes in another browser.
    for numbers in range(2), range(2, PASSAGES):
        bo = open_page("bo")
        bo.goto(dashboard)
        rate_by_keys(bo, numbers, 3, 4)

    # Cy is on a phone, and alone finds fault with one text.
    cy = open_page("cy", **PHONE)
    cy.goto(dashboard)
    assert cy.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    for number in range(PASSAGES):
        for place, score in enumerate(scores(cy, 3 if number else 1, 5)):
            cy.locator("fieldset").nth(place).locator(f"[value='{score}']").tap()
            expect(cy.locator(".rated")).to_be_in_viewport()
        cy.get_by_role("button", name="Save and go on").tap()
        expect_rated(cy, number + 1)

    rex = open_page("rex")
    rex.goto(dashboard)
    expect(rex.locator(".disputed li")).to_have_count(3)
    rex.keyboard.press("3")
    expect(rex.get_by_text("All done")).to_be_visible()

    boss.get_by_role("link", name="Report", exact=True).click()
    best = boss.locator("#systems tbody tr").first
    expect(best.locator("th, td")).to_have_text(
        ["beta", "15", "4.67", "too few passages", "4.67", "100%", "100%", "67%"]
    )
    expect(boss.locator("#agreement")).to_contain_text("over 10 texts")
    expect(boss.locator("#agreement")).to_contain_text("1 text, 1 reviewed")
    expect(boss.locator("#pairs tr", has_text="ana and bo").locator("td").first).to_have_text("5")

    with boss.expect_download() as download:
        boss.get_by_role("link", name="Download HTML").click()
    offline = open_page(offline=True)
    offline.set_content(Path(download.value.path()).read_text("utf-8"))
    expect(offline.get_by_role("img", name="Share of each score")).to_be_visible()
    assert offline.locator("#systems").inner_text() == boss.locator("#systems").inner_text()
