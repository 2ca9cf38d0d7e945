import shutil

import pytest

from translation.errors import InputError
from translation.lab.literalness.annotations import CORPUS, read_corpus


@pytest.fixture
def read_with(toy_corpus, tmp_path):
    """Reads the toy corpus with some of its files replaced."""

    def read(files):
        shutil.copytree(toy_corpus, tmp_path, dirs_exist_ok=True)
        for name, text in files.items():
            (tmp_path / CORPUS / name).write_text(text, "utf-8")
        return read_corpus(tmp_path)

    return read


def words(pair, phrase):
    sides = zip(pair[:2], phrase[:2], strict=True)
    return tuple(" ".join(text[slice(*span)] for span in spans) for text, spans in sides)


def test_phrases_are_read_with_gaps_and_without_punctuation(read_with):
    files = {
        "all.crp": "7\nhe swam it , yes \nil l' a traversé à la nage , oui \n",
        "all.aln": "\n7 0:0:literal 1:6,2,3,4,5:modulation 2:1:lexical_shift 3,4:7,8:literal\n",
    }
    [pair] = read_with(files).training
    assert [(*words(pair, phrase), phrase.is_free) for phrase in pair.phrases] == [
        ("he", "il", False),
        ("swam", "a traversé à la nage", True),
        ("it", "l'", False),
    ]
    assert words(pair, pair.free_words) == ("swam", "a traversé à la nage")


@pytest.mark.parametrize(
    ("link", "is_free", "phrases"),
    [
        ("1:1:equivalence", False, 2),
        ("1:1:figurative", True, 2),
        ("1:1:uncertain", True, 1),
        ("1::unaligned", False, 1),
        ("1::unaligned_reduction", True, 1),
        (":1:unaligned_explicitation", False, 1),
    ],
)
def test_a_sentence_is_labelled_as_the_authors_did(read_with, link, is_free, phrases):
    [pair] = read_with({"all.crp": "1\na b\nc d\n", "all.aln": f"1 0:0:literal {link}\n"}).training
    assert (pair.label, len(pair.phrases)) == (is_free, phrases)


def test_the_test_sample_counts_subwords(read_with):
    files = {
        "en": "Placebos do work",
        "en.bpe": "pl@@ ace@@ bos do work",
        "fr": "ça marche",
        "fr.bpe": "ca mar@@ che",
        "data": "[1, 2, 3]:[1]:generalization\t[4, 5]:[2, 3]:literal \t",
    }
    [pair] = read_with({f"sub10.balanced.{name}": files[name] for name in files}).balanced_test
    assert [(*words(pair, phrase), phrase.is_free) for phrase in pair.phrases] == [
        ("Placebos", "ça", True),
        ("do work", "marche", False),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"all.aln": "1 0:0:literal"}, "all.aln does not align"),
        ({"all.crp": "1\na\nb", "all.aln": "1 0:9:literal"}, "all.aln does not align"),
        ({"all.crp": "1\na\nb", "all.aln": "1 0-0"}, "all.aln does not align"),
        ({"all.crp": ""}, "all.crp: The file is empty"),
        ({"sub10.balanced.data": "[1]:[1]:literal"}, "do not agree"),
    ],
)
def test_a_damaged_corpus_is_refused(read_with, files, message):
    with pytest.raises(InputError, match=message):
        read_with(files)


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="should be a copy of"):
        read_corpus(tmp_path)
