import pytest
from django.contrib.auth.models import User

from litproj.models import Preview, PreviewChapter
from tests.books import decide, demo_text, entry, make_edition, work
from tests.documents import upload, zipped
from translation.models import Novel

pytestmark = pytest.mark.django_db

SOURCE = "广告\n第一章 下山\n林远下山了。\n入门\n他走进了大门。\n第三章 夜试\n下雨了。\n"
ONE, TWO = "第一章 下山\n林远下山了。\n", "第二章 入门\n他走进了大门。\n"


def start(client, source=SOURCE, **files):
    data = {"title": "Book", "language": "en", "source": upload("book.txt", source)}
    return client.post("/new/", data | files)


def act(client, action, title, **data):
    row = PreviewChapter.objects.filter(text__startswith=title).get()
    address = f"{row.owner.preview.get_absolute_url()}{row.pk}/{action}/"
    return client.post(address, data, follow=True).text


def confirm(client, **data):
    return client.post(
        f"{Preview.objects.get().get_absolute_url()}confirm/", data, follow=True
    ).text


def stored():
    return list(Novel.objects.get().chapters.values_list("text", flat=True))


def drafted():
    chapters = Novel.objects.get().editions.get().drafts.get().chapters
    return dict(chapters.exclude(text="").values_list("chapter__number", "text"))


def test_nothing_is_stored_until_the_preview_is_confirmed(admin_client):
    page = admin_client.get(start(admin_client).url).text
    assert "2 chapters" in page
    assert "第三章 夜试" in page
    assert not Novel.objects.exists()
    assert "Source: added 2 chapters." in confirm(admin_client)
    assert "".join(stored()) == SOURCE
    assert not PreviewChapter.objects.exists()


def test_chapters_can_be_split_joined_and_dropped(admin_client):
    start(admin_client)
    act(admin_client, "split", "第一章", offset=len(ONE), is_titled="on")
    act(admin_client, "join", "第三章")
    act(admin_client, "drop", "广告")
    confirm(admin_client)
    assert stored() == ["", ONE, "入门\n他走进了大门。\n第三章 夜试\n下雨了。\n"]
    assert Novel.objects.get().chapters.last().title == "入门"


@pytest.mark.parametrize(
    ("action", "data", "cause"),
    [
        ("split", {"offset": 9}, "only at a paragraph"),
        ("split", {"offset": "x"}, "whole number"),
        ("join", {}, "At least one chapter"),
        ("drop", {}, "At least one chapter"),
        ("pair", {"number": 1}, "Only a draft"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(admin_client, action, data, cause):
    start(admin_client, ONE)
    assert cause in act(admin_client, action, "第一章", **data)


def test_a_stray_chapter_must_be_paired_before_importing(admin_client):
    parts = ["Chapter 11\nHe left.\n", "Chapter 12\nHe went in.\n", "Chapter 13\nIt rained.\n"]
    start(admin_client, ONE + TWO, drafts=upload("a.txt", "".join(parts)))
    assert "has no Chinese chapter" in confirm(admin_client)
    assert not Novel.objects.exists()
    act(admin_client, "pair", "Chapter 11", number=1, with_following="on")
    act(admin_client, "drop", "Chapter 13")
    confirm(admin_client)
    assert drafted() == {1: parts[0], 2: parts[1]}


def test_two_chapters_can_change_places(admin_client):
    parts = ["Chapter 1\nHe went in.\n", "Chapter 2\nHe left.\n"]
    start(admin_client, ONE + TWO, drafts=upload("a.txt", "".join(parts)))
    act(admin_client, "pair", "Chapter 1", number=2)
    act(admin_client, "pair", "Chapter 2", number=1)
    confirm(admin_client)
    assert drafted() == {2: parts[0], 1: parts[1]}


def test_several_files_make_one_draft(admin_client):
    source = zipped({"1.txt": "林远下山了。", "2.txt": "他走进了大门。"})
    files = [upload("10.txt", "He went in."), upload("9.txt", "He left.")]
    start(admin_client, source, drafts=files, draft_name="ours")
    confirm(admin_client)
    assert drafted() == {1: "He left.\n", 2: "He went in.\n"}


def test_a_longer_copy_shows_what_is_new_and_what_differs(client, member):
    member(edition := make_edition(ONE), "manager")
    longer = upload("book.txt", ONE.replace("下山了", "上山了") + TWO)
    page = client.post(edition.url("files"), {"source": longer}, follow=True).text
    assert "2 chapters, 1 new" in page
    assert ">differs<" in page
    assert "differs from the stored text in chapter 1" in confirm(client)
    assert stored() == ["", ONE, TWO]


def test_another_book_is_refused_unless_vouched_for(admin_client):
    first, *lines = reversed(demo_text("draft-a").splitlines())
    headings = iter(range(1, 6))
    lines = [f"Chapter {next(headings)}" if x.startswith("Chapter") else x for x in lines[:-2]]
    start(admin_client, demo_text("source"), drafts=upload("a.txt", "\n".join([first, *lines])))
    page = confirm(admin_client)
    assert "different book" in page
    assert "import it anyway" in page
    assert not Novel.objects.exists()
    assert "Draft a: added" in confirm(admin_client, vouch="")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"source": ("a.txt", "Chapter 1\nHe left.")}, "a.txt: The source is not Chinese"),
        ({"drafts": ("a.pdf", "%PDF-1.4")}, "a.pdf: The file is a PDF"),
        ({"drafts": ("a.txt", "")}, "empty"),
        ({"glossary": ("a.json", '{"林远": ')}, "a.json: In line 1"),
    ],
)
def test_bad_input_leaves_nothing_behind(admin_client, files, cause):
    data = {"title": "Book", "language": "en", "source": upload("book.txt", ONE)}
    data |= {name: upload(*file) for name, file in files.items()}
    assert cause in admin_client.post("/new/", data).text
    assert not Preview.objects.exists()


def test_a_preview_is_its_senders_while_they_manage_the_novel(client, member):
    manager = member(edition := make_edition(ONE), "manager")
    address = client.post(edition.url("files"), {"source": upload("2.txt", TWO)}).url
    Novel.objects.update(is_archived=True)
    assert client.post(f"{address}confirm/").status_code == 403
    manager.memberships.all().delete()
    assert client.get(address).status_code == 404
    client.force_login(User.objects.create(username="root", is_superuser=True))
    assert client.get(address).status_code == 404


GLOSSARY = """source,target,kind,note,forbidden
栖霞宗,Dusk Sect,,,
沈砚秋,Shen Yanqiu,,,
万宝阁,Treasure House,place,A shop,Wanbao
不在书里,Absent,,,
"""


def test_a_glossary_is_previewed_imported_and_undone(demo, client, member):
    decide(demo, "栖霞宗", "Glow Sect")
    decide(demo, "沈砚秋", "Shen Yanqiu")
    member(demo, "manager")
    before = client.get(demo.url("export-glossary"), {"all": ""}).getvalue()
    page = client.post(demo.url("files"), {"glossary": upload("g.csv", GLOSSARY)}, follow=True)
    assert all(tally in page.text for tally in ("2 new", "1 conflicting", "1 unchanged"))
    client.post(f"{page.request['PATH_INFO']}overrule/", {"place": 0, "is_overruling": "on"})
    assert "3 new decisions (1 in place of an earlier one)" in confirm(client)
    assert entry(demo, "栖霞宗").rendering == "Dusk Sect"

    client.post(demo.url("undo-glossary", demo.glossary_imports.get().pk))
    assert client.get(demo.url("export-glossary"), {"all": ""}).getvalue() == before
    work()
    assert "Treasure House" not in client.get(demo.url("export-novel")).getvalue().decode()
