"""Every page is accessible and fits its screen. SCREENSHOTS names a folder for pictures of them."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import User

from tests.books import decide, entry, final
from translation.models import LanguageModel

SCREENS = {"laptop": (1360, 860, "light"), "tablet": (820, 1100, "dark")}
SPILLING = """[...document.querySelectorAll(".card > :is(table, .scale)")]
  .filter((part) => part.scrollWidth > part.parentElement.clientWidth - 2 * 16)
  .map((part) => part.outerHTML.slice(0, 60))"""


@pytest.mark.parametrize("screen", SCREENS)
def test_pages(screen, live_demo, open_page):
    width, height, scheme = SCREENS[screen]
    User.objects.create(username="mei", is_superuser=True)
    LanguageModel.objects.create(name="poet", api="openai", model_id="poet")
    page = open_page("mei", viewport={"width": width, "height": height}, color_scheme=scheme)
    for source, rendering in ("阿姜", "Jiang"), ("沈砚秋", "Shen Yanqiu"):
        decide(live_demo, source, rendering)
    final(live_demo)
    url = live_demo.url
    addresses = {
        **{name: f"/{name}/" for name in ("new", "models", "models/new", "accounts")},
        **{name: url(name) for name in ("dashboard", "chapters", "flags", "accept", "add-term")},
        **{name: url(name) for name in ("run", "members", "settings", "rate", "files", "export")},
        "novels": "/",
        "terms": url("terms") + f"?term={entry(live_demo, '栖霞宗').pk}",
        "search": url("search") + "?action=replace&pattern=ledger&replacement=daybook",
        "reader": url("chapter", 3),
    }
    problems = []
    for name, address in addresses.items():
        assert page.goto(address).ok, name
        if name == "reader":
            page.get_by_role("button", name="Edit").nth(2).click()
            page.get_by_text("Candidates").click()
            page.get_by_text("Take this one").first.wait_for()
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{screen}-{name.replace('/', '-')}.png")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            problems.append((name, "wider than the screen"))
        problems += [(name, "wider than its card", html) for html in page.evaluate(SPILLING)]
        problems += [
            (name, violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert problems == []
