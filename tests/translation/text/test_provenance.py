import random

import pytest

from tests.books import demo_text
from tests.corpora import corpus
from tests.documents import read
from translation.text.chapters import split_book
from translation.text.provenance import is_another_book
from translation.text.sentences import split_sentences


def demo(name):
    return [chapter.text for chapter in split_book(demo_text(name)).chapters]


def chapters(name):
    return [chapter.text for chapter in read(name, corpus(f"data/{name}").read_bytes()).chapters]


def judge(source, draft, language="en"):
    return is_another_book(list(zip(source, draft, strict=False)), language)


@pytest.mark.parametrize(
    "damage",
    [str, lambda text: text.replace("\n", " "), lambda text: text[: len(text) // 2]],
    ids=["whole", "without paragraphs", "cut off"],
)
def test_a_translation_is_accepted(damage):
    assert not judge(demo("source"), map(damage, demo("draft-b")))


def test_a_few_chapters_of_a_free_abridgement_are_accepted():
    coin = random.Random(2)
    source, joly = (chapters(f"red-chamber/{name}.txt")[18:21] for name in ("source", "joly"))
    sentences = (split_sentences(text, "en") for text in joly)
    assert not judge(
        source, ["".join(s for s in some if coin.random() < 0.5) for some in sentences]
    )


def test_the_same_names_do_not_make_a_translation():
    sentences = split_sentences("".join(demo("draft-a")), "en")
    assert judge(["".join(demo("source"))], ["".join(sorted(sentences))])


def test_a_short_text_is_not_judged():
    assert not judge(demo("source")[:1], demo("draft-a")[1:])


def test_a_free_translation_is_told_from_another_novels():
    joly = chapters("red-chamber/joly.txt")
    assert not judge(chapters("red-chamber/source.txt"), joly)
    assert judge(chapters("classics/water-margin.hans.txt"), joly)
