"""Real Chromium against a live server, with a worker thread doing the jobs."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.db import connection
from playwright.sync_api import sync_playwright

from litproj.demo import load_demo
from translation.jobs import worker
from translation.jobs.dispatcher import Dispatcher
from translation.jobs.models import Run
from translation.models import Edition

PASSWORD = "a long enough password"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
WATCH_POLICY = """document.addEventListener("securitypolicyviolation", (event) => reportViolation(
    `${event.documentURI}: ${event.effectiveDirective} refuses ${event.blockedURI}`))"""


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # Static files come from the product's own middleware, not from the test server.
        patch.setattr(StaticFilesHandler, "_should_handle", lambda *_: False)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def site(live_server):
    """The server's address."""
    stopping = threading.Event()

    def serve():
        with ThreadPoolExecutor(8) as pool:
            dispatcher = Dispatcher(lambda *lease: pool.submit(worker.perform, *lease))
            while not stopping.is_set():
                dispatcher.step()
        connection.close()

    thread = threading.Thread(target=serve)
    thread.start()
    yield live_server.url
    stopping.set()
    thread.join()


@pytest.fixture
def errors():
    """Scripts' errors and breaches of the content security policy. Any of them fails the test."""
    yield (found := [])
    assert not found


@pytest.fixture
def open_page(browser, site, errors):
    """Opens a separate browser session, signed in if given an account's name."""
    contexts = []

    def open_page(name=None, **options):
        contexts.append(context := browser.new_context(base_url=site, **options))
        context.expose_function("reportViolation", lambda violation: errors.append(violation))
        context.add_init_script(WATCH_POLICY)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if name:
            user, _ = User.objects.get_or_create(username=name)
            user.set_password(PASSWORD)
            user.save()
            page.goto("/login/")
            page.get_by_label("Username").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url(f"{site}/")
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def live_demo(site):
    """The demo's edition, once the worker has finished its first run."""
    load_demo()
    edition = Edition.objects.get()
    while edition.runs.filter(state__in=Run.ACTIVE).exists():
        time.sleep(0.05)
    return edition
