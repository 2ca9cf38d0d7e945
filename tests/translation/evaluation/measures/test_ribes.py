import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpora import corpus
from translation.evaluation.measures.ribes import align, ribes


def test_each_score_matches_the_official_script_to_six_places():
    hypotheses, references, official = (
        (corpus("data/ribes") / name).read_text("utf-8").lower().splitlines()
        for name in ("hyp.txt", "ref.txt", "official.out")
    )
    scores = [ribes(h.split(), r.split()) for h, r in zip(hypotheses, references, strict=True)]
    assert [f"{score:.6f}" for score in scores] == [line.split()[0] for line in official[:-1]]


@pytest.mark.parametrize(
    ("hypothesis", "reference", "order"),
    [
        ("x a y", "a y x a", [2, 3, 1]),  # Both sides would place "a", and the left one does.
        ("z a y", "a y x a", [0, 1]),
        ("a a", "a", []),
        ("q", "a", []),
    ],
)
def test_an_ambiguous_word_is_placed_by_its_context(hypothesis, reference, order):
    assert align(hypothesis.split(), reference.split()) == order


def by_definition(hypothesis, reference):
    def starts(words, part):
        return [n for n in range(len(words)) if words[n : n + len(part)] == part]

    for position in range(len(hypothesis)):
        for width in range(len(hypothesis)):
            contexts = [(position - width, position + 1), (position, position + width + 1)]
            places = [
                found[0] + position - start
                for start, end in contexts
                if start >= 0 and end <= len(hypothesis)
                for found in [starts(reference, hypothesis[start:end])]
                if len(found) == len(starts(hypothesis, hypothesis[start:end])) == 1
            ]
            if places:
                yield places[0]
                break


@settings(max_examples=300)
@given(*[st.lists(st.sampled_from("abc"), max_size=14)] * 2)
def test_the_alignment_is_that_of_the_definition(hypothesis, reference):
    assert align(hypothesis, reference) == list(by_definition(hypothesis, reference))
    assert 0 <= ribes(hypothesis, reference) <= 1


def test_a_whole_chapter_can_be_one_segment():
    words = [f"w{n * n % 9973}" for n in range(4000)]
    assert ribes(words, words) == 1
