import io
import zipfile
from itertools import pairwise

import docx as python_docx
import pytest

from tests.corpora import corpus
from tests.documents import docx, epub, read, titles, zipped
from translation.errors import InputError
from translation.formats import limits
from translation.formats.readers import File, read_manuscript
from translation.formats.readers.files import natural_order
from translation.text.chapters import split_book

ONE, TWO = "第一章 下山\n林远下山了。\n", "第二章 入门\n他走进了大门。\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    ("name", "prologues", "count"),
    [
        ("journey-to-the-west.hans", 0, 100),
        ("journey-to-the-west.hant", 0, 100),
        ("red-chamber.hans", 0, 120),
        ("three-kingdoms.hans", 0, 120),
        ("three-kingdoms.hant", 0, 120),
        ("water-margin.hans", 1, 120),
    ],
)
def test_the_classics_have_their_chapters(name, prologues, count, encoding):
    text = corpus(f"data/classics/{name}.txt").read_bytes().decode()
    book = read("novel.txt", text.encode(encoding), is_source=True)
    assert [c.number for c in book.chapters] == [*[None] * prologues, *range(1, count + 1)]


@pytest.mark.parametrize("name", ["serial.txt", "serial-big5.txt"])
def test_the_serials_have_their_chapters(name):
    book = read(name, corpus(f"inputs/{name}").read_bytes(), is_source=True)
    assert [chapter.number for chapter in book.chapters] == [None, 1, 2, 3, 1, None]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>林<b>远<i>下</i></b>山<span/>了。</p>", "林远下山了。\n"),
        ("<div>前言<p>一</p>夹在中间<p>二</p>结尾</div>", "前言\n一\n夹在中间\n二\n结尾\n"),
        ("<p>上句<br/>下句<br>末句</p>", "上句\n下句\n末句\n"),
        (
            "<p><ruby>林<rp>(</rp><rt>lín</rt><rp>)</rp>远<rt><b>yuǎn</b></ruby>下山</p>",
            "林远下山\n",
        ),
        ("<p>林远\n  下山了</p><p>He\n  went</p>", "林远下山了\nHe went\n"),
        ("<p>a&nbsp;&amp;&#x6797;<![CDATA[<远>]]><!-- no --></p>", "a\xa0&林<远>\n"),
        ("<style>p {}</style><script/><p>正文<p>没有结尾", "正文\n没有结尾\n"),
        (
            "<pre>一行\n两行</pre><table><tr><td>甲</td><td>乙</td></tr></table>",
            "一行\n两行\n甲\n乙\n",
        ),
        ("<span>" * 2000 + "深处", "深处\n"),
    ],
    ids=range(9),
)
def test_an_epub_keeps_its_words_and_no_others(body, text):
    assert read("book.epub", epub(body)).text == text


@pytest.mark.parametrize(
    ("bodies", "labels", "expected"),
    [
        (
            ["<h2>第一章<br/>下山</h2>甲", "<p>第二章 入门</p>乙"],
            [],
            ["第一章 下山", "第二章 入门"],
        ),
        (["<h1>下山</h1>甲<h2>小节</h2>乙", "<h1>入门</h1>丙"], [], ["下山", "入门"]),
        (["<h1>书</h1>简介", "<h2>下山</h2>甲<h2>入门</h2>乙"], [], ["书", "下山", "入门"]),
        (["<p>下山</p>甲", "<p>入门</p>乙", "丙"], ["下山", "入门"], ["下山", "入门"]),
        (["甲。", "乙。"], ["第1章 下山", "第2章 入门"], ["第1章 下山", "第2章 入门"]),
        (
            ["<h1>简介</h1>甲", "<h1>第一章</h1>乙", "<h1>上架感言</h1>丙", "<h1>第二章</h1>丁"],
            [],
            ["第一章", "上架感言", "第二章"],
        ),
    ],
)
def test_an_epub_has_its_chapters_in_the_order_of_its_spine(bodies, labels, expected):
    assert titles(read("book.epub", epub(*bodies, labels=labels))) == expected


def encrypting(path):
    reference = f'<EncryptedData><CipherReference URI="{path}"/></EncryptedData>'
    return {"META-INF/encryption.xml": f"<encryption>{reference}</encryption>"}


def test_obfuscated_fonts_are_not_drm():
    assert read("book.epub", epub("正文", extra=encrypting("OEBPS/font.otf"))).text == "正文\n"


def test_a_document_from_another_program():
    document = python_docx.Document()
    for title, text in ("下山", "林远\n下山了。"), ("入门", "他走进了大门。"):
        document.add_heading(title)
        document.add_paragraph(text).add_run("好。").bold = True
    document.add_table(1, 1).cell(0, 0).text = "力量：十"
    document.save(file := io.BytesIO())
    book = read("book.docx", file.getvalue())
    assert titles(book) == ["下山", "入门"]
    assert book.text == "下山\n林远\n下山了。好。\n入门\n他走进了大门。好。\n力量：十\n"


def test_a_docx_gives_what_word_shows():
    def run(text):
        return f"<w:r><w:t>{text}</w:t></w:r>"

    box = f"<w:txbxContent><w:p>{run('框')}</w:p></w:txbxContent>"
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>"
        f"<w:ruby><w:rt>{run('lín')}</w:rt><w:rubyBase>{run('林')}</w:rubyBase></w:ruby>"
        f"<w:ins>{run('远')}</w:ins><w:moveFrom>{run('旧')}</w:moveFrom>"
        f"<w:hyperlink>{run('下山')}</w:hyperlink><w:r><w:instrText>PAGE</w:instrText></w:r>"
        '<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
        f"<w:p>{box}<w:Fallback>{box}</w:Fallback></w:p>"
    )
    footnotes = f'<w:footnote w:id="2"><w:p>{run("注")}</w:p></w:footnote>'
    assert read("book.docx", docx(body, footnotes=footnotes)).text == "林远下山\n注\n框\n"


def test_markdown_loses_its_marks_and_no_words():
    book = read(
        "book.md",
        "---\ntitle: x\n---\n# 书名\n\n## 下山 ##\n**林远**用了<火球>。\n> [信](http://x)\n\n***\n"
        "1. 第一条\n\n## 入门\n3 * 4 \\* 5\n",
    )
    assert titles(book) == ["下山", "入门"]
    assert book.text == "书名\n下山\n林远用了<火球>。\n信\n***\n1. 第一条\n入门\n3 * 4 * 5\n"


@pytest.mark.parametrize(
    "names",
    [
        ["1.txt", "2.txt", "10.txt"],
        ["ch9.txt", "ch10.txt", "Ch11.md"],
        ["楔子.txt", "第九章 乙.txt", "第10章.txt", "第十一章 甲.txt", "尾声.txt", "番外一.txt"],
        ["第二卷/第9章.txt", "第二卷/第10章.txt", "第十卷/第1章.txt"],
        ["3（上）.txt", "3（中）.txt", "3（下）.txt"],
        ["Prologue.txt", "Chapter Two.txt", "Chapter IX.txt", "Chapter 10.txt", "Epilogue.txt"],
        ["1.txt", "1.5.txt", "2.txt"],
    ],
)
def test_files_go_in_natural_order(names):
    keys = list(map(natural_order, names))
    assert all(earlier < later for earlier, later in pairwise(keys))


def test_a_zip_has_a_chapter_to_each_file():
    files = {
        "书/10.txt": "没有标题。".encode("utf-16"),
        "书/2.txt": TWO.encode("gb18030"),
        "书/1.md": "# " + ONE,
        "书/0 简介.txt": "一本好书。",
        "书/cover.jpg": b"\xff\xd8\xff",
        "__MACOSX/书/._1.md": b"\0\5",
    }
    book = read("book.zip", zipped(files), is_source=True)
    assert titles(book) == ["第一章 下山", "第二章 入门", ""]
    assert book.text == f"一本好书。\n{ONE}{TWO}没有标题。\n"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_name_stands_in_for_a_missing_heading(encoding):
    data = zipped({"A" * 30: "他走进了大门。", "B" * 30: "林远下山了。"})
    for mask, name in (b"A", "第十章 入门.txt"), (b"B", "第九章 下山.txt"):
        data = data.replace(mask * 30, name.encode(encoding).rjust(30, b"/"))
    names = [File(name, b"x") for name in ("第2章.txt", "第1章.txt")]
    assert titles(split_book(read_manuscript(names))) == ["第1章", "第2章"]
    book = read("book.zip", data)
    assert titles(book) == ["第九章 下山", "第十章 入门"]


def test_paths_in_an_archive_stay_in_it(tmp_path, monkeypatch):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert read("book.zip", zipped({"../out.txt": ONE})).text == ONE
    assert {path.name for path in tmp_path.rglob("*")} == {"secret.txt", "inner"}
    package = '<package><item id="a" href="../../secret.txt"/><itemref idref="a"/></package>'
    with pytest.raises(InputError, match="missing"):
        read("book.epub", epub("正文", extra={"OEBPS/content.opf": package}))


def with_password(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


def declaring(size, data):
    place = data.index(b"PK\x01\x02") + 24
    return data[:place] + size.to_bytes(4, "little") + data[place + 4 :]


ENTITY = '<!DOCTYPE d [<!ENTITY e SYSTEM "secret.txt">]>'
REFUSALS = {
    "a.txt": (b"%PDF-1.7\n", "PDF"),
    "a.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
    "a.azw3": (b"\0" * 60 + b"BOOKMOBI", "Kindle"),
    "a.rar": (b"Rar!\x1a\x07", "not a ZIP"),
    "empty.epub": (b"", "empty"),
    "blank.docx": (docx("<w:p/>"), "empty"),
    "empty.zip": (zipped({}), "empty"),
    "text.docx": (ONE.encode(), "no DOCX"),
    "drm.epub": (epub("x", extra=encrypting("OEBPS/Text/第%201.xhtml")), "DRM"),
    "cut.epub": (epub("正文")[:-60], "truncated"),
    "locked.zip": (with_password(zipped({"1.txt": ONE})), "password"),
    "bzip.zip": (zipped({"1.txt": ONE}, zipfile.ZIP_BZIP2), "compression"),
    "bomb.zip": (declaring(4 * 10**9, zipped({"1.txt": ONE})), "expands"),
    "liar.zip": (declaring(10, zipped({"1.txt": "a" * 10**6})), "damaged"),
    "nested.zip": (zipped({"a.zip": zipped({"1.txt": ONE})}), "inside a ZIP"),
    "mixed.zip": (zipped({"1.txt": ONE, "2.pdf": "%PDF-1.4"}), "2.pdf: The file is a PDF"),
    "entity.docx": (docx("<w:p><w:t>&e;</w:t></w:p>", prolog=ENTITY), "entities"),
    "entity.epub": (epub(ENTITY + "&e;"), "entities"),
    "comment.epub": (epub("正文" + "<!--" * 100_000), "never closed"),
    "broken.docx": (docx("<w:p>"), "XML is broken"),
    "sheet.xlsx": (zipped({"[Content_Types].xml": "<a/>"}), "not DOCX"),
    "lines.txt": (b"a\n" * (limits.MAX_LINES + 1), "limit"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_name_the_cause(name):
    data, cause = REFUSALS[name]
    with pytest.raises(InputError, match=cause):
        read(name, data)


def test_contents_at_the_end_open_no_chapters():
    book = read("book.txt", f"{ONE}{TWO}目录\n第一章 下山\n第二章 入门\n")
    assert titles(book) == ["第一章 下山", "第二章 入门"]


def test_the_numbers_of_notes_and_pages_do_not_join_words():
    body = (
        '<h2>Chapter 1<a href="#a"><sup>1</sup></a></h2><p>Lin<a epub:type="noteref">2</a> ran'
        '<span role="doc-pagebreak">37</span> <span epub:type="pagebreak"/>5<sup>2</sup> li.</p>'
    )
    assert read("book.epub", epub(body)).text == "Chapter 1[1]\nLin[2] ran 52 li.\n"


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    body = paragraph("He went ", "<w:rPr><w:del/></w:rPr>") + paragraph("down.")
    assert read("book.docx", docx(body)).text == "He went down.\n"


@pytest.mark.parametrize(
    ("format", "pattern", "expected"),
    [
        ("chineseCountingThousand", "第%1章", ["第九章 下山", "第十章 入门"]),
        ("upperRoman", "Chapter %1", ["Chapter IX 下山", "Chapter X 入门"]),
        ("bullet", "o", ["下山", "入门"]),
    ],
)
def test_words_automatic_numbers_are_written_out(format, pattern, expected):
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="9"/>'
        f'<w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="4"><w:abstractNumId w:val="0"/></w:num>'
    )
    styles = (
        '<w:style w:styleId="1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:numPr><w:numId w:val="4"/></w:numPr></w:pPr></w:style>'
    )
    body = "".join(paragraph(f"{title}</w:t><w:tab/><w:t>3") for title in expected)
    for title in "下山", "入门":
        body += paragraph(title, '<w:pStyle w:val="1"/>') + paragraph("他走了。")
    assert titles(read("book.docx", docx(body, styles=styles, numbering=numbering))) == expected
