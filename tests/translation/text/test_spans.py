from hypothesis import given
from hypothesis import strategies as st

from translation.text import patches
from translation.text.patches import Patch
from translation.text.spans import WordDiff

words = st.lists(st.sampled_from(["Lin", "Tai-yü", "the", "sect", ",", "\n", "came"]), max_size=12)
texts = words.map(" ".join)


def as_patches(old, new):
    return [
        Patch(was[0], old[slice(*was)], new[slice(*now)], [1])
        for was, now in WordDiff(old, new).changes
    ]


def test_a_span_follows_its_words():
    diff = WordDiff("Then Tai-yü's maid left.", "And then, Tai-yü's servant left.")
    assert diff.carry(5, 11) == (10, 16)
    assert diff.carry(14, 18) is None
    assert diff.touches(19, 26)
    assert not diff.touches(10, 16)


def test_a_longer_hyphenated_name_is_another_word():
    assert WordDiff("Pao came", "Pao-yü came").carry(0, 3) is None


@given(texts, texts, st.integers(0, 40), st.integers(1, 10))
def test_a_carried_span_holds_the_same_text(old, new, start, length):
    end = min(start + length, len(old))
    if start < end and (span := WordDiff(old, new).carry(start, end)):
        assert new[slice(*span)] == old[start:end]


@given(texts, texts)
def test_patches_apply_and_revert(old, new):
    changes = as_patches(old, new)
    assert patches.apply(old, changes) == new
    assert patches.revert(new, changes) == old


@given(texts, texts, texts)
def test_carried_patches_still_describe_the_edited_text(base, patched, edited):
    carried = patches.carry(as_patches(base, patched), WordDiff(patched, edited))
    assert patches.apply(patches.revert(edited, carried), carried) == edited


def test_place_widens_over_a_patch_that_it_cuts():
    changes = [Patch(0, "a", "an", []), Patch(2, "Tai-yü came", "Daiyu", [])]
    assert patches.place(2, 8, changes) == (3, 8)
    assert patches.place(14, 17, changes) == (9, 12)
