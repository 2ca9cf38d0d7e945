import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossary.rewriting.edits import Doubt
from glossary.rewriting.inflection import dictionary_forms, find_forms
from glossary.rewriting.rewriter import reword
from tests.benchmarks import inflection as benchmark
from tests.corpora import corpus
from translation.errors import InputError

WORDS = (
    "the a An A Lin James 's ' ’ - , . “ ” \n Sect of der die Das im zur des Ältesten Großer "
    "Meister Straße İ о в со на и Линь Юаня Секта Небесный камень сказала « » 7 林 _ ("
)
pieces = st.sampled_from([*WORDS.split(" "), " ", " ", " "])
passages = st.lists(pieces, max_size=8).map(" ".join) | st.text(max_size=12)
terms = passages.filter(str.strip)
languages = st.sampled_from(["en", "de", "ru"])
kinds = st.sampled_from(["", "person", "place", "sect", "item", "title"])
genders = st.sampled_from(["", "male", "female"])


@given(passages, terms, passages, terms, languages, kinds, genders)
def test_an_edit_covers_the_mention_and_stays_close(
    before, found, after, wanted, language, kind, gender
):
    text, start = f"{before} {found}{after}", len(before) + 1
    end = start + len(found)
    result = reword(text, start, end, found, wanted, language, kind, gender)
    edit = result.guess if isinstance(result, Doubt) else result
    assert 0 <= edit.start <= start
    assert end <= edit.end <= min(end + 2, len(text))
    assert "\n" not in text[edit.start : start]
    assert 0 <= edit.name_start < edit.name_end <= len(edit.text)


@given(passages, terms, languages)
def test_the_same_rendering_changes_nothing(before, term, language):
    text = before + term
    assert reword(text, len(before), len(text), term, term, language).apply(text) == text


@given(st.lists(passages), languages)
def test_every_phrase_gets_a_dictionary_form_in_any_order(phrases, language):
    forms = dictionary_forms(phrases, language)
    assert forms.keys() == set(phrases)
    assert forms == dictionary_forms(reversed(phrases), language)


@pytest.mark.parametrize(
    ("language", "text", "found", "wanted"),
    [
        ("en", "Qingyun fell.", "Qingyun", "the Azure Sect"),
        ("de", "Er ging zur Qingyun-Sekte.", "Qingyun-Sekte", "der Himmlische Palast"),
        ("ru", "Речь о Секте Цинъюнь.", "Секта Цинъюнь", "Обитель Облаков"),
    ],
)
def test_the_new_name_is_found_where_the_edit_says(language, text, found, wanted):
    [span] = find_forms(text, found, language)
    edit = reword(text, *span, found, wanted, language, "sect")
    name = edit.start + edit.name_start, edit.start + edit.name_end
    assert find_forms(edit.apply(text), wanted, language) == [name]


@pytest.mark.parametrize(
    ("wanted", "language", "message"),
    [("Li", "fr", "'fr'"), (" ", "en", "cannot be empty"), ("Li" * 300, "de", "500 characters")],
)
def test_bad_input_is_named(wanted, language, message):
    with pytest.raises(InputError, match=message):
        reword("Lin", 0, 3, "Lin", wanted, language)


def test_only_russian_loads_the_dictionary():
    script = (
        "import sys; from glossary.rewriting.rewriter import reword;"
        "[reword('Lin', 0, 3, 'Lin', 'Li', language) for language in ('en', 'de')];"
        "sys.exit('pymorphy3' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_news_has_no_silently_wrong_ending():
    corpus("data/ntrex")
    assert [label for label in benchmark.labels() if "wrong" in benchmark.judge(label)[0]] == []
