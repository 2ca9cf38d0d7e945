import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from glossary.mentions import flags
from tests.books import decide, demo_text, entry, final
from tests.servers.replay import Replay
from tests.servers.roles import Roles
from tests.servers.server import ModelServer
from translation.models import LanguageModel

SELECT = """(element, words) => {
  const node = [...element.childNodes].find((child) => child.data?.includes(words));
  const start = node.data.indexOf(words);
  getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


@pytest.fixture
def visit(live_demo, open_page):
    def visit(name, *args, user="mei"):
        User.objects.create(username=user, is_superuser=True)
        page = open_page(user)
        page.goto(live_demo.url(name, *args))
        return page

    return visit


def open_editor(page):
    passage = page.locator(".passage").nth(1)
    passage.get_by_role("button", name="Edit").click()
    return passage, passage.get_by_label("Translation")


def test_flags_are_cleared_from_the_keyboard(visit, live_demo):
    sect = entry(live_demo, "栖霞宗")
    mentions = sect.mentions.filter(
        candidate__draft__name="draft-a", pair__rendering="Rosy Cloud Sect"
    )
    doubtful = list({mention.chunk_id: mention.pk for mention in mentions}.values())[:3]
    mentions.filter(pk__in=doubtful).update(doubt="It may be another sect.")
    decide(live_demo, "栖霞宗", "Glow Sect")
    assert final(live_demo).count("Rosy Cloud Sect") == 3

    page = visit("flags")
    expect(page.locator(".flag del")).to_have_text("Rosy Cloud Sect")
    expect(page.locator(".flag ins")).to_have_text("Glow Sect")
    for key, left in ("l", 2), ("u", 3), ("a", 2), ("l", 1):
        page.keyboard.press(key)
        expect(page.locator("#flags")).to_contain_text(f"Passage 1 of {left}")
    page.keyboard.press("e")
    editor = page.get_by_label("Translation")
    editor.fill(editor.input_value().replace("Rosy Cloud Sect", "Glow Sect"))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    assert not flags(live_demo).exists()
    assert final(live_demo).count("Rosy Cloud Sect") == 1
    assert entry(live_demo, "栖霞宗").renderings_after == 1


def test_two_people_editing_one_passage_lose_nothing(visit, live_demo):
    mei, bo = visit("chapter", 1), visit("chapter", 1, user="bo")
    (first, mine), (second, theirs) = open_editor(mei), open_editor(bo)
    mine.fill("The sect was out of money, and he knew it well.")
    first.get_by_role("button", name="Save").click()
    expect(mine).to_be_hidden()
    theirs.fill("He counted three times, and the sect was still ruined.")
    second.get_by_role("button", name="Save").click()
    expect(second).to_contain_text("has changed since you opened it")
    expect(second).to_contain_text("The sect was out of money")
    expect(theirs).to_have_value("He counted three times, and the sect was still ruined.")
    second.get_by_role("button", name="Save").click()
    expect(theirs).to_be_hidden()

    mei.get_by_role("button", name="Approve this chapter").click()
    expect(mei.get_by_role("status")).to_contain_text("has changed since you opened it")
    passage, editor = open_editor(mei)
    passage.get_by_text("History").click()
    passage.get_by_role("button", name="Restore").first.click()
    expect(editor).to_be_hidden()
    mei.get_by_role("button", name="Approve this chapter").click()
    expect(mei.locator("h1")).to_contain_text("Approved by mei")
    assert "The sect was out of money" in final(live_demo)


def test_a_term_is_added_by_selecting_it(visit, live_demo):
    page = visit("chapter", 1)
    passage = page.locator(".passage").nth(1)
    passage.locator("p:lang(zh)").evaluate(SELECT, "账本")
    expect(page.get_by_label("Chinese term")).to_have_value("账本")
    passage.locator("p:lang(en)").first.evaluate(SELECT, "ledger")
    expect(page.get_by_label("Its rendering")).to_have_value("ledger")
    page.get_by_role("button", name="Add as a term").click()
    expect(page.locator("h1")).to_contain_text("账本")
    assert entry(live_demo, "账本").rendering == "ledger"


def test_a_passage_is_translated_again_with_an_instruction(visit, live_demo):
    roles = Roles({"poet": Replay.of_book(demo_text("source"), demo_text("draft-c"))})
    with ModelServer(roles) as server:
        LanguageModel.objects.create(
            name="poet", api="openai", model_id="poet", base_url=server.base_url()
        )
        passage, editor = open_editor(visit("chapter", 1))
        passage.get_by_text("Candidates").click()
        passage.get_by_label("Instruction").fill("Less formal.")
        passage.get_by_role("button", name="Translate again").click()
        offered = passage.locator("h3", has_text="poet, asked again: Less formal.")
        offered.get_by_role("button", name="Take this one").click()
        expect(editor).to_be_hidden()
    [call] = server.calls
    assert "Less formal." in call.system
    assert live_demo.chunks.get(chapter__number=1, position=1).merged.request.model.name == "poet"


def test_a_stray_click_on_a_term_does_not_lose_an_edit(visit):
    page = visit("chapter", 1)
    passage, editor = open_editor(page)
    editor.fill("An hour's work.")
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        passage.locator(".mention").first.click(no_wait_after=True)
    expect(editor).to_have_value("An hour's work.")
    editor.press("Control+Enter")
    expect(editor).to_be_hidden()
    passage.locator(".mention").first.click()
    expect(page.locator(".renderings")).to_be_visible()
