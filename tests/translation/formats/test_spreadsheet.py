import csv
import io
from dataclasses import astuple

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape as unescape_xlsx

from translation.formats.glossaries import GlossaryEntry, read_glossary
from translation.formats.spreadsheet import unescape, write_csv, write_xlsx

HEADER = [
    "source",
    "target",
    "kind",
    "gender",
    "status",
    "mentions",
    "note",
    "allowed",
    "forbidden",
]
AWKWARD = "林远Lиü=+-@#'\",;< \t\n"
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_excel_gets_a_byte_order_mark_and_windows_line_ends():
    assert write_csv([["林远", 3], ["a,b", 'c"d']]) == '\ufeff林远,3\r\n"a,b","c""d"\r\n'.encode()


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-san", "@home", "\t=1", " =1", "'=1"])
def test_a_formula_stays_text(cell):
    assert cells(write_csv([[cell]])) == [[f"'{cell}"]]


@pytest.mark.parametrize("cell", ["a=b", "'Tis", "Bao-yu", -3])
def test_other_cells_are_left_alone(cell):
    assert cells(write_csv([[cell]])) == [[str(cell)]]


@seeded
@given(st.text(AWKWARD))
def test_escaping_can_be_undone(cell):
    [[written, _]] = cells(write_csv([[cell, 1]]))
    assert not written.lstrip().startswith(("=", "+", "-", "@"))
    assert unescape(written) == cell


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-san", "@home", "#N/A", "bell\x07\x00\uffff", "_x0041_", "a\nb"]
)
def test_a_workbook_holds_any_string_as_text(text):
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx([["a", "b"], [text, 3]]))).active
    assert (sheet["A2"].data_type, unescape_xlsx(sheet["A2"].value)) == ("s", text)
    assert sheet["B2"].value == 3


terms = st.text(AWKWARD, max_size=8).map(lambda text: " ".join(text.split()))
renderings = st.lists(terms.filter(bool), max_size=2, unique=True).map(tuple)
entries = st.builds(
    GlossaryEntry,
    source=terms.map(lambda text: f"{text}宗"),
    target=terms,
    kind=st.sampled_from(
        ["", "person", "place", "sect", "technique", "item", "title", "realm", "other"]
    ),
    gender=st.sampled_from(["", "male", "female"]),
    note=st.text(AWKWARD, max_size=12).map(str.strip) | st.just("male"),
    status=st.sampled_from(["", "decided", "suggested", "rejected"]),
    allowed=renderings,
    forbidden=renderings,
)


def exported(entry):
    source, target, kind, gender, note, status, allowed, forbidden, _ = astuple(entry)
    return [source, target, kind, gender, status, 7, note, *map(" | ".join, (allowed, forbidden))]


@seeded
@given(st.lists(entries, min_size=1, max_size=4, unique_by=lambda entry: entry.source))
def test_an_exported_glossary_reads_back_unchanged(glossary):
    assert read_glossary("terms.csv", write_csv([HEADER, *map(exported, glossary)])) == glossary
