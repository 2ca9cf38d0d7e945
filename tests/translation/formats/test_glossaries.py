import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translation.errors import InputError
from translation.formats.glossaries import MAX_BYTES, GlossaryEntry, read_glossary
from translation.formats.glossaries.limits import MAX_ENTRIES, MAX_EXPANDED_BYTES

SAMPLES = sorted((Path(__file__).parents[2] / "data" / "glossaries").iterdir())
PAIRS = [("林远", "Lin Yuan"), ("青云宗", "Azure Cloud Sect"), ("苏婉儿", "Su Wan'er")]
NOTES = ["the hero", "a sect", "his senior"]
SHEET = "xl/worksheets/sheet1.xml"


def read(content, language=""):
    data = content.encode() if isinstance(content, str) else content
    return read_glossary("terms.txt", data, language)


def pairs(entries):
    return [(entry.source, entry.target) for entry in entries]


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited_workbook(edit):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(terms=PAIRS))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == SHEET else old.read(name))
    return file.getvalue()


def tbx(**terms):
    sections = "".join(
        f'<langSet xml:lang="{code}"><tig><term>{term}</term></tig></langSet>'
        for code, term in terms.items()
    )
    return f"<martif><text><body><termEntry>{sections}</termEntry></body></text></martif>"


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_the_same_entries(path):
    entries = read_glossary(path.name, path.read_bytes())
    has_notes = path.name not in ("auto-novel.txt", "flat.json", "glossarion.csv")
    assert pairs(entries) == PAIRS
    assert [entry.note for entry in entries] == (NOTES if has_notes else ["", "", ""])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("top", "line", "bottom"),
    [
        ("SOURCE;TARGET\r\n", "{s};{t}\r\n;\r\n", ""),
        ("Book one, terms\n\nNote,English,Chinese\n", "x,{t},{s}\n", "Note,English,Chinese\n"),
        ("序号,譯名,原文\n", "1,{t},{s}\n", ""),
        ("sep=;\n", "{s};{t};one, two, three\n", ""),
        ("```csv\nsource, target\n", '"{s}", "{t}"\n', "```\n"),
        ("| Chinese | English |\n", "| {s} | {t} |\n", ""),
        ("术语表\n", "{s}，{t}\n", ""),
        ("", "{t},{s}\n", ""),
        ("", ",7,{s},{t},主角\n", ""),
        ("# terms, by chapter\n", '{s}\t{t}\t"Old" friend\n', "# end\n"),
        ("My terms\n", "{s} = {t}\n", ""),
        ("", "{s}：{t}\n", ""),
        ("", "{s} - {t}\n", ""),
        ("", "{s}  {t}\n", ""),
    ],
)
def test_layouts(top, line, bottom, encoding):
    text = top + "".join(line.format(s=source, t=target) for source, target in PAIRS) + bottom
    assert pairs(read(text.encode(encoding))) == PAIRS


def test_gb18030_with_long_english_notes():
    text = "".join(f"{source};{target};one, two, three\n" for source, target in PAIRS)
    assert pairs(read(text.encode("gb18030"))) == PAIRS


def test_big5():
    text = "原文,譯文\n林遠,Lin Yuan\n青雲宗,Azure Cloud Sect\n"
    assert pairs(read(text.encode("big5"))) == [
        ("林遠", "Lin Yuan"),
        ("青雲宗", "Azure Cloud Sect"),
    ]


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("林远", {}),
        ("source\n林远", {}),
        ("林远\t\tthe hero", {"note": "the hero"}),
        ('[{"src": "林远", "case_sensitive": false}]', {}),
        ('{"林远": null}', {}),
        ('source,target\n林远\u200b," Lin\u00a0\n Yuan"', {"target": "Lin Yuan"}),
        ("林远->Puppet #3 #a toy", {"target": "Puppet #3", "note": "a toy"}),
        ("原文,类型,性别\n林远,人物,男", {"kind": "person", "gender": "male"}),
        ("type,raw_name,gender\ncharacter,林远,Female", {"kind": "person", "gender": "female"}),
        ("type,raw_name,gender\nterm,林远,unknown", {}),
        ("source,kind\n林远,beast", {"kind": "other"}),
        (
            "source,status,forbidden\n林远,Draft,A|B",
            {"status": "suggested", "forbidden": ("A", "B")},
        ),
        ('{"src": "林远", "info": "男性"}', {"gender": "male", "note": "男性"}),
        ('{"v": 1, "terms": [{"src": "林远", "allowed": ["A", "B"]}]}', {"allowed": ("A", "B")}),
        ('{"林远": {"translation": "Lin", "type": "place"}}', {"target": "Lin", "kind": "place"}),
        ("林远,,one\n林远,Lin,two\n林远,Lin,one", {"target": "Lin", "note": "one\ntwo"}),
    ],
)
def test_fields(content, fields):
    assert read(content) == [GlossaryEntry("林远", **fields)]


def test_kind_and_gender_are_recognised_without_a_header():
    assert read("character,林远,Lin Yuan,male\nsect,青云宗,Qingyun,\ncharacter,苏,Su,female") == [
        GlossaryEntry("林远", "Lin Yuan", "person", "male"),
        GlossaryEntry("青云宗", "Qingyun", "sect"),
        GlossaryEntry("苏", "Su", "person", "female"),
    ]


def test_tbx_3_carries_usage_statuses():
    text = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>
      <descrip type="subjectField">person</descrip><note>the hero</note>
      <langSec xml:lang="zh_CN"><termSec><term>林远</term></termSec></langSec>
      <langSec xml:lang="en">
        <termSec><term>Young Lin</term></termSec>
        <termSec><term>Forest</term><termNote type="usageStatus">deprecated</termNote></termSec>
        <termSec><term>Lin <hi>Yuan</hi></term>
          <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
          <termNote type="gender">male</termNote></termSec>
      </langSec></conceptEntry></body></text></tbx>"""
    assert read(text) == [
        GlossaryEntry(
            "林远", "Lin Yuan", "person", "male", "the hero", "", ("Young Lin",), ("Forest",)
        )
    ]


@pytest.mark.parametrize(
    "content", ["zh,en,ru\n林远,Lin,Линь", tbx(zh="林远", en="Lin", ru="Линь")], ids=["csv", "tbx"]
)
def test_the_language_picks_one_of_several_translations(content):
    assert pairs(read(content, "ru")) == [("林远", "Линь")]
    with pytest.raises(InputError, match=r"en.*ru"):
        read(content)
    with pytest.raises(InputError, match=r"no column holds|no terms in de"):
        read(content, "de")


def test_a_workbook_is_read_from_every_visible_sheet_with_chinese():
    data = workbook(
        about=[["Read me", "first"]],
        people=[["术语表"], [], ["译文", "原文"], PAIRS[0][::-1]],
        others=PAIRS[1:],
        hidden=[["林远", "Forest"]],
    )
    assert pairs(read(data)) == PAIRS


REFUSALS = [
    ("source,target\n", "no entries"),
    ("source,target\n林远,Lin\n\n林远,Forest", "row 4, 林远 .*“Forest”.* row 2 .*“Lin”"),
    ('{"林远": "Lin", "林远": "Forest"}', "entry 2, 林远 has the target"),
    (workbook(a=[["林远", "Lin"]], b=[["林远", "Forest"]]), "row 1 of sheet “b”"),
    ("source,target\n,Lin", "row 2, the source term is missing"),
    ("source,target\nLin,林远", "No source term is Chinese"),
    ("source,target\n林远,Lin, the hero", "row 2, “the hero” lies beyond"),
    ('source,target\n林远,"Lin\n青云宗,Sect', "row 2, a quotation mark"),
    ("source,note,Anna\n林远,,Lin", "row 1, no column holds .* column 3"),
    ("source,status\n林远,maybe", "row 2, the status “maybe”"),
    ("Wort,Bedeutung\n林远,Lin\n青云宗,Sect", "row 1, the column names are unknown"),
    ("原文,Anna\n林远,Lin", "row 1, the column names are unknown"),
    ("林远,the hero,Lin Yuan", "row 1, it is unclear"),
    ("the hero,Lin Yuan,林远", "row 1, it is unclear"),
    ("林远下了山，天还没有亮。", "row 1, it is unclear"),
    ("apple,Apfel", "No column .* Chinese"),
    ("林远," + "n" * 201, "row 1, .* longer than 200"),
    ("林远" + ",x" * 100, "more than 100 columns"),
    ("林,Lin\n" * (MAX_ENTRIES + 1), "more than 50,000 entries"),
    (b"x" * (MAX_BYTES + 1), "larger than 10 MB"),
    ('[{"src": "林.", "dst": "Lin", "regex": true}]', "entry 1, .* regular expression"),
    ('[{"src": "林远", "anna": "Lin"}]', "entry 1, .*“anna”"),
    ('[{"src": "林远", "dst": {"a": 1}}]', "entry 1, “dst” is not text"),
    ('[["林远"]]', "entry 1, there is no object"),
    ('{"林远": "\\ud800"}', "entry 1, a character is damaged"),
    ('{"林远":\n"Lin",', "line 2, the JSON is broken"),
    ('{"林远": ' * 10_000, "nested too deeply"),
    (tbx(zh="林远", en="Lin")[:-9], "XML is broken"),
    (tbx(zh="林远", en="<hi/>" * 1000), "entry 1, .* 1000 XML elements"),
    ("<html><p>林远</p></html>", "not a TBX glossary"),
    (b"%PDF-1.7", "a PDF"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
    (workbook(terms=PAIRS)[:-100], "damaged or cut short"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_an_xml_entity_cannot_read_another_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("Lin")
    doctype = f'<!DOCTYPE martif [<!ENTITY name SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="entity &name; is not read"):
        read(doctype + tbx(zh="林远", en="&name;"))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda xml: xml + b" " * MAX_EXPANDED_BYTES, "expands to more than 50 MB"),
        (lambda xml: b'<!DOCTYPE worksheet [<!ENTITY a "b">]>' + xml, "XML entities"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999"'), "1,048,576 rows"),
    ],
)
def test_a_workbook_cannot_expand_past_the_limits(edit, cause):
    with pytest.raises(InputError, match=cause):
        read(edited_workbook(edit))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(SAMPLES), st.integers(0, 5000), st.integers(0, 20), st.binary(max_size=3))
def test_a_damaged_file_gives_entries_or_one_line(path, position, length, noise):
    data = path.read_bytes()
    start = position % len(data)
    try:
        entries = read_glossary(path.name, data[:start] + noise + data[start + length :])
    except InputError as error:
        lines = str(error).splitlines()
        assert len(lines) == 1
    else:
        assert entries
        assert all(entry.source for entry in entries)
