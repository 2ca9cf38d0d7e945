"""From a file in any format, through the database, to a file in any format."""

import html
from string import punctuation

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from litproj import delivery, uploads
from tests.documents import docx, epub, read, zipped
from translation import importing
from translation.formats.readers import File
from translation.formats.writers import FORMATS
from translation.models import Novel

MARKS = "<>&\"'*_#[]()`\\~|=+-!1.$"


def prose(letters, ending):
    text = st.text(letters + MARKS + " ", max_size=30)
    return st.lists(text.map(lambda words: (words + ending).strip()), min_size=1, max_size=3)


chapters = st.lists(
    st.tuples(prose("林远𠮷，。“”…", "林远背着旧剑下了山。"), prose("LinüЖ“”…", " went.")),
    min_size=1,
    max_size=3,
)


def tagged(template, lines):
    return "".join(template.format(html.escape(line)) for line in lines)


def escaped(line):
    return "".join(
        f"\\{character}" if character in punctuation else character for character in line
    )


WRITE = {
    "txt": lambda parts: "\r\n".join(line for part in parts for line in part).encode("utf-16"),
    "md": lambda parts: "".join("# " + "\n\n".join(map(escaped, p)) + "\n" for p in parts).encode(),
    "epub": lambda parts: epub(*(tagged("<p><i>{}</i></p>", part) for part in parts)),
    "docx": lambda parts: docx("".join(tagged("<w:p><w:t>{}</w:t></w:p>", p) for p in parts)),
    "zip": lambda parts: zipped({f"{n}.txt": "\n".join(p) for n, p in enumerate(parts, 9)}),
}


def paragraphs(text):
    return [line.split() for line in text.splitlines() if line.strip()]


def bare(text):
    return "".join(text.split())


def exported(edition, format, text):
    with delivery.delivering(edition, delivery.Order(format, text, incomplete=True), None) as file:
        return file


@pytest.mark.django_db
@pytest.mark.parametrize("format_in", WRITE)
@settings(max_examples=10)
@given(chapters)
def test_every_word_and_paragraph_comes_out(format_in, book):
    source = [[f"第{n}章 下山", *lines] for n, (lines, _) in enumerate(book, 1)]
    draft = [[f"Chapter {n}: Down", *lines] for n, (_, lines) in enumerate(book, 1)]
    files = [[File(f"book.{format_in}", WRITE[format_in](parts))] for parts in (source, draft)]
    texts = ["".join(f"{line}\n" for part in parts for line in part) for parts in (source, draft)]
    with transaction.atomic():
        edition = importing.add_edition(Novel.objects.create(slug="book", title="Book"), "en")
        uploads.receive(
            edition, uploads.Parcel(files[0], [uploads.DraftFiles("a", files[1])]), None
        )
        for format in FORMATS.keys() - {"xliff", "tmx"}:
            for name, text in zip(["source", "a"], texts, strict=True):
                file = exported(edition, format, name)
                assert paragraphs(read(file.name, file.data).text) == paragraphs(text), format
        xliff, tmx = (etree.fromstring(exported(edition, f, "a").data) for f in ("xliff", "tmx"))
        sides = [list(xliff.iter(f"{{*}}{tag}")) for tag in ("source", "target")]
        sides += [tmx.findall(f".//tuv[{n}]/seg") for n in (1, 2)]
        for nodes, text in zip(sides, texts * 2, strict=True):
            assert bare("".join(node.text for node in nodes)) == bare(text)
        transaction.set_rollback(True)
