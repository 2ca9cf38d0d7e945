"""People who go on working over HTTP whatever happens, and note what the site acknowledged."""

import html
import re
import threading
from collections import Counter
from contextlib import closing, suppress
from itertools import count, cycle, product

import httpx2

PAGES = "/novels/book/en/"
ACCOUNTS = [f"admin{number}" for number in range(20)]
PASSWORD = "a long way home"
PAUSE = 0.4


class Unavailable(Exception):
    pass


class Person(threading.Thread):
    def __init__(self, address, database):
        super().__init__()
        self.acknowledged = []
        self.statuses, self.refusals = Counter(), set()
        self.leaving = threading.Event()
        self._client = httpx2.Client(base_url=address, timeout=60, trust_env=False)
        self.sign_in(ACCOUNTS[0])
        self.prepare(database)

    def sign_in(self, name):
        self.get("/login/")
        self.post("/login/", username=name, password=PASSWORD)

    def prepare(self, database):
        """Look up what the pages would show."""

    def act(self):
        """Make one change. Returns what tells it from the others, if it was acknowledged."""
        raise NotImplementedError

    def run(self):
        with closing(self._client):
            while not self.leaving.wait(PAUSE):
                with suppress(httpx2.TransportError, Unavailable):
                    if change := self.act():
                        self.acknowledged.append(change)

    def get(self, path):
        return self._checked(self._client.get(path)).text

    def post(self, path, **data):
        data["csrfmiddlewaretoken"] = self._client.cookies["csrftoken"]
        return self._checked(self._client.post(path, data=data))

    def _checked(self, response):
        self.statuses[response.status_code] += 1
        if response.is_error:
            self.refusals.add(response.text)
            raise Unavailable
        return response


class Linguist(Person):
    """Gives the hero one new name after another."""

    def prepare(self, database):
        [self._entry] = database.column(
            "SELECT e.id FROM glossary_entry e JOIN glossary_term t ON t.id = e.term_id"
            " WHERE t.source = '林远'"
        )
        self._names = map("".join, product("BDFGKMPT", "aeiou", "lmnrsvz", "aeiou"))

    def act(self):
        name = f"Lin {next(self._names)}"
        path = f"{PAGES}terms/{self._entry}/decide/"
        return self.post(path, rendering=name, seen=10**9).is_redirect and name


class Editor(Person):
    """Goes round the passages, and each time begins one more day with "Early"."""

    def prepare(self, database):
        self._ids = cycle(database.column("SELECT id FROM translation_chunk WHERE NOT is_heading"))

    def act(self):
        path = f"{PAGES}passages/{next(self._ids)}/edit/"
        page = self.get(path)
        seen = re.search(r'"seen": (\d+)', page)[1]
        text = html.unescape(re.search(r"<textarea[^>]*>\n([^<]*)", page)[1])
        if not (day := re.search(r"On day (\d+)", text)):
            return None
        answer = self.post(path, seen=seen, text=text.replace("On day", "Early on day", 1))
        return "passageChanged" in answer.headers.get("HX-Trigger-After-Swap", "") and int(day[1])


class Annotator(Person):
    """Rates passages, each with a remark of its own."""

    def prepare(self, database):
        self._numbers, self._accounts = count(), cycle(ACCOUNTS)

    def act(self):
        page = self.get(f"{PAGES}rate/")
        form = re.search(r'action="([^"]+)" class="sheet"', page)
        if form is None:  # This account has rated the whole book.
            self.sign_in(next(self._accounts))
            return None
        comment, data = f"Remark {next(self._numbers)}", {}
        for code in set(re.findall(r'type="radio" name="([^"]+)"', page)):
            data |= {code: 4, f"{code}-comment": comment}
        return self.post(form[1], **data).is_redirect and comment
