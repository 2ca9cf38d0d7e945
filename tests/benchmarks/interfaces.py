"""One job done three ways: by command, through the pages and through the API."""

import re
from contextlib import contextmanager

from tests.benchmarks.people import Person, add_accounts, serving

TOKEN = (
    "from django.contrib.auth.models import User; from litproj.tokens import issue;"
    "print(issue(User.objects.get(), 'benchmark'))"
)


class Commands:
    name = "Command"

    def __init__(self, litproj):
        self.litproj = litproj

    @classmethod
    @contextmanager
    def of(cls, litproj):
        add_accounts(litproj, {"mei": "admin"})  # It creates the tables, as `serve` does.
        yield cls(litproj)

    def add_novel(self, source, draft=None):
        self.slug = source.stem
        drafts = ["--draft", f"draft={draft}"] if draft else []
        self.litproj("import_novel", self.slug, source, *drafts)

    def finish(self):
        """The pages and the API queue a run by themselves."""
        self.litproj("run", self.slug)

    def translate(self):
        models = "--translator=a", "--translator=b", "--editor=editor"
        self.litproj("run", self.slug, *models, "--context=0")

    def add_glossary(self, path):
        self.litproj("import_glossary", self.slug, path)

    def report(self):
        return self.litproj("report", self.slug)

    def export(self, format):
        self.litproj("export_novel", self.slug, path := self.litproj.folder / f"book.{format}")
        return path.read_bytes()


class Served:
    def __init__(self, litproj, address):
        self.litproj, self.person = litproj, Person(address)

    @classmethod
    @contextmanager
    def of(cls, litproj):
        add_accounts(litproj, {"mei": "admin"})
        with serving(litproj) as address:
            yield cls(litproj, address).sign_in()

    def finish(self):
        pass


class Pages(Served):
    name = "Page"

    def sign_in(self):
        self.person.sign_in("mei")
        return self

    def add_novel(self, source, draft=None):
        details = {"title": source.stem, "language": "en"}
        self._upload("/new/", details, source=source, drafts=draft)

    def translate(self):
        models = {"translators": ["a", "b"], "editor": "editor", "extractor": "editor"}
        self.person.submit(f"{self.edition}run/", models | {"preset": "standard", "context": 0})

    def add_glossary(self, path):
        self._upload(f"{self.edition}files/", {}, glossary=path)

    def report(self):
        return self.person.get(self.edition).text

    def export(self, format):
        return self.person.get(f"{self.edition}export/novel/?format={format}").content

    def _upload(self, address, details, **paths):
        preview = self.person.submit(address, details, files=_files(paths))
        dashboard = self.person.submit(f"{preview.url.path}confirm/")
        [self.edition] = re.findall(r"^/novels/.+/en/$", dashboard.url.path)


class Api(Served):
    name = "API"

    def sign_in(self):
        token = self.litproj("shell", "--no-imports", "--command", TOKEN).strip()
        self.person.headers["Authorization"] = f"Bearer {token}"
        return self

    def add_novel(self, source, draft=None):
        novel = self.person.post("/api/novels", json={"title": source.stem, "language": "en"})
        self.edition = f"/api/novels/{novel.json()['slug']}/en"
        self.person.post(f"{self.edition}/files", files=_files({"source": source, "drafts": draft}))

    def translate(self):
        models = {"translators": ["a", "b"], "editor": "editor", "extractor": "editor"}
        self.person.post(f"{self.edition}/runs", json=models | {"context": 0})

    def add_glossary(self, path):
        self.person.post(f"{self.edition}/files", files=_files({"glossary": path}))

    def report(self):
        return self.person.get(f"{self.edition}/report").text

    def export(self, format):
        return self.person.get(f"{self.edition}/export?format={format}").content


def _files(paths):
    return {field: (path.name, path.read_bytes()) for field, path in paths.items() if path}
