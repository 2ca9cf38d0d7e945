"""A short model-written novel with three drafts, which goes through the real pipeline."""

from importlib.resources import files

from litproj import pipeline
from translation import importing
from translation.locks import Lock, locked
from translation.models import Novel

SLUG = "demo"


@locked(Lock.NEW_NOVEL)
def load_demo() -> None:
    """Import the demo and queue its run, unless that has been done."""
    if Novel.objects.filter(slug=SLUG).exists():
        return
    novel = Novel.objects.create(
        slug=SLUG,
        title=_read("draft-a.txt").partition("\n")[0],
        description="A demo. The novel and its three drafts are model-written.",
    )
    edition = importing.add_edition(novel, "en")
    importing.add_source(novel, _read("source.txt"))
    for name in ("draft-a", "draft-b", "draft-c"):
        importing.add_draft(edition, name, _read(f"{name}.txt"))
    pipeline.start(edition)


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
