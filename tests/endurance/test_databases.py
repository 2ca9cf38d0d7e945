"""Nothing may depend on the order in which a database happens to return rows."""

import pytest

from tests.benchmarks.loop import BOOK
from tests.corpora import corpus
from tests.servers.installation import Installation

pytestmark = pytest.mark.endurance


def deliver(litproj):
    drafts = [f"--draft={name}={BOOK / name}.txt" for name in ("drifted", "joly")]
    litproj("import_novel", "red", BOOK / "source.txt", "--to", "en", *drafts)
    litproj("import_glossary", "red", BOOK / "glossary.csv")
    litproj("run", "red", "--accept-suggestions")
    litproj("export_glossary", "red", glossary := litproj.folder / "glossary.csv", "--all")
    files = glossary, litproj.export("red", "final", "--allow-incomplete")
    return [litproj("report", "red", "--json"), *(path.read_bytes() for path in files)]


def test_both_databases_give_the_same_book_to_the_byte(tmp_path, postgresql):
    corpus("data/red-chamber")
    one = deliver(Installation(tmp_path / "sqlite"))
    other = deliver(Installation(tmp_path / "postgresql", postgresql.new_database()))
    assert [a == b for a, b in zip(one, other, strict=True)] == [True] * 3
