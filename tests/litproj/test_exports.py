import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from glossary.exchange import export_glossary, glossary_of, import_glossary
from glossary.proofreading import editing
from litproj.roundtrip import import_xliff
from tests.books import final, make_edition, novel_text, run
from tests.documents import epub, read, titles, upload
from translation import workflow
from translation.errors import InputError
from translation.formats.glossaries import GlossaryEntry, read_glossary
from translation.formats.writers import FORMATS
from translation.models import Novel

pytestmark = pytest.mark.django_db

SOURCE = "第一章 下山\n林远下山了。\n第二章 入门\n他走进了大门。\n第三章 夜试\n夜里下起了雨。\n"
DRAFT = "Chapter 1\nLin Yuan left.\nChapter 2\nHe went in.\nChapter 3\nIt rained that night.\n"
PNG = b"\x89PNG\r\n\x1a\n picture"


@pytest.fixture
def edition():
    run(edition := make_edition(SOURCE, a=DRAFT))
    return edition


@pytest.fixture
def manager(edition, member):
    return member(edition, "manager")


@pytest.fixture
def download(edition, manager, client):
    return lambda **query: client.get(edition.url("export-novel"), query).getvalue()


def passage(edition, number):
    return edition.chunks.get(chapter__number=number, is_heading=False)


def reword(edition, number, text, by):
    chunk = passage(edition, number)
    editing.reword(edition, chunk.pk, chunk.head.number, text, by)


def command(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return output.getvalue()


def test_chapters_are_chosen_by_range_approval_or_change(edition, manager, download):
    def chosen(**query):
        return titles(read("book.txt", download(**query)))

    assert chosen(first=2, last=2) == ["Chapter 2"]
    assert chosen(chapters="changed") == ["Chapter 1", "Chapter 3"]
    assert b"No chapter matches" in download(chapters="changed")
    reword(edition, 1, "Lin Yuan went down.", manager)
    assert chosen(chapters="changed") == ["Chapter 1"]
    state = edition.chapters.get(chapter__number=3)
    workflow.approve(state, state.version, manager)
    assert chosen(chapters="approved") == ["Chapter 3"]


def test_only_the_final_text_is_a_delivery(edition, download):
    download(text="merged")
    download(format="docx")
    assert [str(delivery) for delivery in edition.deliveries.all()] == ["chapters 1–3 as DOCX"]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_keeps_footnotes(edition, manager, download, format):
    passage(edition, 1).footnotes.create(anchor="Yuan", text="It means far.", author=manager)
    data = download(format=format)
    assert "It means far." in (data.decode() if data[:2] != b"PK" else read("book", data).text)


def test_a_line_aligned_novel_keeps_a_line_for_each_source_line(admin_user):
    edition = make_edition(
        "他来了。\n\n他走了。\n", aligned=True, size=1, a="He came.\n\nHe left.\n"
    )
    run(edition)
    first, last = edition.chunks.order_by("position")
    editing.leave_out(edition, first.pk, first.head.number, admin_user)
    last.footnotes.create(text="For\ngood.", author=admin_user)
    assert final(edition) == "\n\nHe left. [For good.]\n"


def test_untranslated_text_is_shown_and_blocks_only_its_chapters(client, member):
    run(edition := make_edition(SOURCE, a=DRAFT.partition("Chapter 3")[0]))
    member(edition, "manager")
    address = edition.url("export-novel")
    assert "untranslated in chapter 3" in client.get(edition.url("export")).text
    assert "no usable translation in chapter 3" in client.get(address).text
    assert client.get(address, {"last": 2}).getvalue().endswith(b"He went in.\n")
    assert "夜里" in client.get(address, {"incomplete": "on"}).getvalue().decode()


def test_an_epub_takes_the_books_details(edition, client, download):
    address = edition.url("imprint")
    assert "not a JPEG or PNG" in client.post(address, {"image": upload("a.gif", "GIF89a")}).text
    client.post(address, {"title": "Clouds", "image": upload("a.png", PNG)})
    book = zipfile.ZipFile(io.BytesIO(download(format="epub")))
    assert book.read("EPUB/cover.png") == PNG
    assert b"<dc:title>Clouds<" in book.read("EPUB/package.opf")


def test_an_edited_xliff_comes_back_as_revisions(edition, manager, client, download):
    data = download(format="xliff").replace(b"left", b"set off").replace(b"went in", b"entered")
    reword(edition, 2, "He walked in.", manager)
    reword(edition, 3, "It poured.", manager)
    page = client.post(edition.url("return-xliff"), {"xliff": upload("a.xlf", data)}, follow=True)
    assert "revised 1 passage. Left 1 passage in chapter 2" in page.text
    texts = [passage(edition, number).text for number in (1, 2, 3)]
    assert texts == ["Lin Yuan set off.\n", "He walked in.\n", "It poured.\n"]
    assert passage(edition, 1).head.author == manager
    assert import_xliff(edition, data, manager).revised == 0


def test_another_editions_xliff_is_refused(download):
    other = make_edition(SOURCE, slug="other")
    with pytest.raises(InputError, match="not from this edition"):
        import_xliff(other, download(format="xliff"), User.objects.get())


@pytest.mark.parametrize("format", ["csv", "xlsx", "tbx", "json"])
def test_a_glossary_moves_to_another_novel_unchanged(format):
    rows = [
        GlossaryEntry("鸳鸯", "Faithful", "person", "female", "=A maid", "decided", ("Yuanyang",)),
        GlossaryEntry("鸳鸯", "mandarin ducks", status="decided", forbidden=("geese",), sense=1),
        GlossaryEntry("林远", "Lin Yuan", status="suggested"),
    ]
    first, second = (make_edition(SOURCE, slug=slug) for slug in "ab")
    import_glossary(first, rows, None)
    data = export_glossary(first, format, everything=True)
    import_glossary(second, read_glossary(f"a.{format}", data, "en"), None)
    assert set(glossary_of(second, everything=True)) == set(rows)
    assert import_glossary(first, read_glossary(f"a.{format}", data, "en"), None).unchanged == 2


def test_the_commands_take_any_format(tmp_path):
    (source := tmp_path / "book.epub").write_bytes(epub(SOURCE.replace("\n", "<br/>")))
    (folder := tmp_path / "draft").mkdir()
    for number, text in enumerate(DRAFT.split("Chapter")[1:], 9):
        (folder / f"{number}.txt").write_text(f"Chapter{text}")
    assert "Draft a: added 3" in command("import_novel", "book", source, f"--draft=a={folder}")
    (terms := tmp_path / "terms.txt").write_text("林远 => Lin Yuen", encoding="gb18030")
    command("import_glossary", "book", terms)
    run(Novel.objects.get().editions.get())
    command("export_novel", "book", tmp_path / "out.docx", "--last-chapter=1", "--appendix")
    text = read("out.docx", (tmp_path / "out.docx").read_bytes()).text
    assert text == "Chapter 1\nLin Yuen left.\nGlossary\nLin Yuen (林远)\n"
    command("export_glossary", "book", tmp_path / "out.tbx")
    assert read_glossary("out.tbx", (tmp_path / "out.tbx").read_bytes())[0].target == "Lin Yuen"


def test_the_command_says_what_is_still_open(edition, tmp_path):
    edition.chunks.filter(chapter__number=1, is_heading=False).update(problem="far too short")
    assert "1 passage to check" in command("export_novel", "book", tmp_path / "out.txt")


@pytest.mark.parametrize(
    ("name", "cause"), [("out.pdf", "must end in one of"), ("absent/out.txt", "No such file")]
)
def test_a_failed_export_is_no_delivery(edition, tmp_path, name, cause):
    with pytest.raises(CommandError, match=cause):
        command("export_novel", "book", tmp_path / name)
    assert not edition.deliveries.exists()


def test_a_failed_import_leaves_nothing(tmp_path):
    (tmp_path / "source.txt").write_text(SOURCE)
    (tmp_path / "a.txt").write_text(DRAFT + "Chapter 4\nMore.\n")
    with pytest.raises(CommandError, match="Chapter 4"):
        command("import_novel", "book", tmp_path / "source.txt", f"--draft=a={tmp_path}/a.txt")
    assert not Novel.objects.exists()


@pytest.mark.parametrize("text", ["final", "merged"])
def test_the_chinese_stands_in_where_a_draft_was_cut_off(text):
    source = "林远下山了。\n他走进了大门。\n"
    run(edition := make_edition(source, aligned=True, size=1, a="Lin Yuan left.\n\n"))
    assert novel_text(edition, text, allow_incomplete=True) == "Lin Yuan left.\n他走进了大门。\n"


def test_a_forced_export_says_that_a_glossary_is_not_applied(edition, tmp_path):
    import_glossary(edition, [GlossaryEntry("林远", "Lin Far")], None)
    call_command(
        "export_novel", "book", tmp_path / "a.txt", incomplete=True, stdout=(out := io.StringIO())
    )
    assert "has not been processed" in out.getvalue()


def test_a_file_decides_a_forbidden_rendering_only_when_told_to(edition):
    import_glossary(edition, [GlossaryEntry("林远", forbidden=("Lin Far",))], None)
    rows = [GlossaryEntry("林远", "Lin Far")]
    assert import_glossary(edition, rows, None).conflicts
    import_glossary(edition, rows, None, overruling=[0])
    assert [(entry.target, entry.forbidden) for entry in glossary_of(edition)] == [("Lin Far", ())]


def test_asking_for_headers_is_no_delivery(edition, admin_client):
    admin_client.head(edition.url("export-novel"))
    assert not edition.deliveries.exists()


def test_nothing_is_ticked_off_before_an_import_is_processed(admin_client):
    page = admin_client.get(make_edition(SOURCE, a=DRAFT).url("export")).text
    assert "has not been processed" in page
    assert "No term is undecided" not in page


def test_only_new_languages_are_offered(edition, admin_client):
    page = admin_client.get(edition.url("files")).text
    assert '<option value="de"' in page
    assert '<option value="en"' not in page


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ('Bad Debts: "A/B"\n..', "bad-debts-ab"),
        ("红楼梦", "红楼梦"),
        ("Сон в тереме", "сон-в-тереме"),
        ("???", "novel"),
        ("长" * 200, "长" * 40),
    ],
)
def test_a_download_is_named_after_the_title(edition, manager, client, title, stem):
    Novel.objects.update(title=title)
    book = client.get(edition.url("export-novel"), {"format": "epub"})
    assert book.filename == f"{stem}-en-final.epub"
    glossary = client.get(edition.url("export-glossary"), {"format": "csv"})
    assert glossary.filename == f"{stem}-en-glossary.csv"
