import io
import zipfile

import pytest

from translation.errors import InputError
from translation.formats import txt

SIMPLIFIED = "第一章 下山\n林远背着旧剑下了山。剑柄上刻着一个“𠮷”字。\n"
TRADITIONAL = "第一章 下山\n林遠背著舊劍下了山。夜裡，青雲宗的鐘響了三聲。\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in [*UNICODE, "gb18030"]),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gb18030"),
        ("Chapter 1\nHe didn’t go.\n", "cp1252"),
        ("Kapitel 1\nEr ging über die Straße. „Schön!“\n", "cp1252"),
        ("Глава 1\nЛинь Юань спустился с горы.\n", "cp1251"),
        ("PK大赛开始了。\n", "utf-8"),
    ],
)
def test_reads_the_encodings_that_novels_come_in(text, encoding):
    assert txt.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    text = "He went home.\n" * 20_000 + "Pao-yü didn’t.\n"
    assert txt.decode(text.encode(encoding)) == text


def test_line_endings_become_newlines():
    assert txt.decode(b"one\r\ntwo\rthree\n") == "one\ntwo\nthree\n"


def test_control_characters_are_dropped_without_joining_words():
    assert txt.decode("林远\x00下山\x1a\tone\x0ctwo\n".encode() + b"three\n" * 99).startswith(
        "林远下山\tone two\n"
    )


def test_big5_has_the_marks_that_windows_gives_it():
    text = TRADITIONAL + "約翰‧史密斯來了～\n"
    assert txt.decode(text.encode("cp950")) == text


def archive():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        file.writestr("1.txt", SIMPLIFIED)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.4\n1 0 obj\n<<>>\nendobj\n", "pdf"),
        (archive(), "zip"),
        (SIMPLIFIED.encode()[:-2], "damaged"),
    ],
    ids=["empty", "blank", "pdf", "zip", "truncated"],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        txt.decode(data)


def test_refuses_an_oversized_file():
    with pytest.raises(InputError, match="limit"):
        txt.decode(bytes(txt.MAX_BYTES + 1))
