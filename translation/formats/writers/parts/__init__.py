"""The fixed parts of an EPUB and of a DOCX, as files with $placeholders."""

from functools import cache
from importlib.resources import files
from string import Template


def part(name: str, /, **markup: str) -> str:
    return _template(name).substitute(markup)


@cache
def _template(name: str) -> Template:
    return Template(files(__name__).joinpath(name).read_text(encoding="utf-8"))
