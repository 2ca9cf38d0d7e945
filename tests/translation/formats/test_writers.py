import io
import shutil
import subprocess
import zipfile
from dataclasses import replace

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.documents import read, titles
from translation.formats.glossaries import GlossaryEntry, read_glossary
from translation.formats.glossaries.writer import FORMATS as GLOSSARY_FORMATS
from translation.formats.publication import Note, Passage, Publication, Section
from translation.formats.writers import FORMATS
from translation.formats.xliff import read_xliff

READABLE = ["txt", "md", "epub", "docx", "zip"]
BOOK = Publication(
    "book-en",
    "Swords & <Clouds>",
    "en",
    [
        Section(0, [Passage("青云\n", "Swords & <Clouds>\n", key="1.1")]),
        Section(
            1,
            [
                Passage("第一卷\n第一章 下山\n", "Volume 1\nChapter 1: Down\n", True, key="2.1"),
                Passage("林远下山。", "Lin Yuan left. ", notes=[Note(8, "A <name>.")], key="3.1"),
                Passage("很冷。\n***\n他走了。\n", "It was cold.\n***\nHe went.\n", key="4.1"),
            ],
        ),
        Section(2, [Passage("第二章\n", "Chapter 2\n", True), Passage("好。\n", "Good.\n")]),
    ],
    author="Anon",
)
FULL = replace(BOOK, is_bilingual=True, glossary=[GlossaryEntry("林远", "Lin Yuan", note="Hero")])


def write(format, book=BOOK):
    return FORMATS[format].write(book)


def part(data, name):
    return zipfile.ZipFile(io.BytesIO(data)).read(name).decode()


def test_txt_has_nothing_added_but_footnotes():
    assert write("txt").decode().split("\n\n") == [
        *("Swords & <Clouds>", "Volume 1", "Chapter 1: Down", "Lin Yuan[1] left. It was cold."),
        *("***", "He went.", "[1] A <name>.", "Chapter 2", "Good.\n"),
    ]


def test_a_line_aligned_txt_has_its_notes_inline():
    lines = write("txt", replace(BOOK, is_line_aligned=True)).decode().splitlines()
    assert len(lines) == 8
    assert lines[3] == "Lin Yuan [A <name>.] left. It was cold."


def test_a_bilingual_book_alternates_paragraphs():
    paragraphs = write("txt", FULL).decode().split("\n\n")
    assert paragraphs[6:8] == ["林远下山。很冷。", "Lin Yuan[1] left. It was cold."]
    assert paragraphs[-2:] == ["Glossary", "Lin Yuan (林远): Hero\n"]


def test_markdown_has_headings_and_footnotes():
    text = write("md").decode()
    assert "# Volume 1\n\n## Chapter 1: Down\n\nLin Yuan[^1] left." in text
    assert "[^1]: A \\<name>.\n\n## Chapter 2" in text


def test_a_zip_has_a_file_to_each_chapter():
    assert part(write("zip"), "002.txt") == "Chapter 2\n\nGood.\n"


def test_a_docx_has_styles_and_real_footnotes():
    document = docx.Document(io.BytesIO(data := write("docx")))
    assert [p.style.name for p in document.paragraphs] == [
        *("Title", "Heading 1", "Heading 2", "Body Text", "Scene Break", "Body Text"),
        *("Heading 2", "Body Text"),
    ]
    assert document.core_properties.title == BOOK.title
    assert "A &lt;name&gt;." in part(data, "word/footnotes.xml")


def test_an_epub_has_contents_languages_and_notes():
    data = write("epub", FULL)
    contents = etree.fromstring(part(data, "EPUB/nav.xhtml").encode())
    labels = [link.text for link in contents.iter("{*}a")]
    assert labels == [BOOK.title, "Volume 1", "Chapter 1: Down", "Chapter 2", "Glossary"]
    chapter = part(data, "EPUB/chapter-1.xhtml")
    assert 'xml:lang="en"' in chapter
    assert 'xml:lang="zh">林远下山。很冷。' in chapter
    assert 'epub:type="footnote"' in chapter


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="EPUBCheck is not installed")
def test_an_epub_passes_epubcheck(tmp_path):
    (path := tmp_path / "book.epub").write_bytes(write("epub", FULL))
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", shutil.which("epubcheck")]
    result = subprocess.run([*command, "--failonwarnings", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("format", READABLE)
def test_an_export_imports_with_its_chapters(format):
    assert titles(read(f"book.{format}", write(format))) == ["Chapter 1: Down", "Chapter 2"]


@pytest.mark.parametrize("format", ["epub", "docx"])
def test_a_control_character_does_not_break_the_xml(format):
    book = replace(BOOK, sections=[Section(1, [Passage("", "Ding\x07 dong\ufffe\n")])])
    assert read(f"book.{format}", write(format, book)).text.endswith("Ding dong\n")


def test_xliff_reads_back_through_a_tools_markup():
    data = write("xliff").replace(
        b"Lin Yuan left", b'<mrk>Lin<ph>{1}</ph> <g id="1">Yuan</g></mrk>'
    )
    assert read_xliff(data)[2] == ("3.1", "en", "林远下山。", "Lin Yuan.")


def test_tmx_pairs_passages():
    unit = etree.fromstring(write("tmx")).findall(".//tu")[2]
    assert [seg.text for seg in unit.iter("seg")] == ["林远下山。", "Lin Yuan left."]


AWKWARD = "林Lü𠮷=+-@#'\",;<>&_x0\\ "
terms = st.text(AWKWARD, max_size=6).map(lambda text: " ".join(text.split()))
renderings = st.lists(terms.filter(bool), max_size=2, unique=True).map(tuple)
entries = st.builds(
    GlossaryEntry,
    source=terms.map(lambda text: f"{text}宗"),
    target=terms,
    kind=st.sampled_from(["", "person", "sect", "other"]),
    gender=st.sampled_from(["", "male", "female"]),
    note=st.text(AWKWARD + "\n", max_size=12).map(str.strip) | st.just("male"),
    status=st.sampled_from(["decided", "suggested"]),
    allowed=renderings,
    forbidden=renderings,
    sense=st.integers(0, 2),
)


@pytest.mark.parametrize("format", GLOSSARY_FORMATS)
@given(st.lists(entries, min_size=1, max_size=3, unique_by=lambda e: (e.source, e.sense)))
def test_a_glossary_reads_back_unchanged(format, glossary):
    data = GLOSSARY_FORMATS[format].write(dict.fromkeys(glossary, 7), "de")
    assert read_glossary(f"terms.{format}", data, "de") == glossary
