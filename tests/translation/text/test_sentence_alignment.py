import random

import numpy as np
import pytest

from tests.benchmarks.alignment import damage, exact_pieces, ntrex_documents, strict_f1
from tests.corpora import corpus
from translation.text.bitext import Side, source_words, target_words
from translation.text.evidence import Evidence
from translation.text.lexicon import link_known_words
from translation.text.sentence_alignment import align_sentences


def documents(language):
    corpus("data/ntrex")
    return ntrex_documents(language)


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_aligns_documents_with_sentences_dropped_and_merged(language):
    rng = random.Random(0)
    assert strict_f1([damage(pairs, rng) for pairs in documents(language)], language) >= 0.97


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_aligns_a_short_document_with_nothing_else_to_learn_from(language):
    rng = random.Random(0)
    damaged = [damage(pairs, rng) for pairs in documents(language)[1::2]]
    assert strict_f1(damaged, language, alone=True) >= 0.96


def test_a_name_that_two_sentences_share_counts_once():
    source = Side.read(["Zed。", "山。"], "en", source_words)
    target = Side.read(["Zed bowed. ", "Zed knelt. "], "en", target_words)
    nothing = np.empty((0, 2), np.int64)
    evidence = Evidence(source, target, link_known_words(source, target, "en"), nothing, nothing)
    odds = evidence.score([(1, 1), (1, 2)], range(1, 2), range(2, 3))
    assert odds[1, 2].item() == pytest.approx(odds[1, 1].item())
    assert odds[1, 1].item() > 0


def test_chunks_get_exactly_their_own_translation():
    assert exact_pieces(documents("en"), "en") >= 0.97


@pytest.mark.parametrize("side", [0, 1], ids=["source", "draft"])
def test_finds_the_thread_again_after_one_side_lacks_a_long_passage(side):
    pairs = [pair for document in documents("en") for pair in document]
    sides = [list(half) for half in zip(*pairs, strict=True)]
    del sides[side][900:1100]
    (beads,) = align_sentences([sides], "en").beads
    found = {(sides[0][i], sides[1][j]) for i, _, j, _ in beads}
    expected = set(pairs[:900] + pairs[1100:])
    assert len(found & expected) / len(expected) >= 0.97
