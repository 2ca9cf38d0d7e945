from collections import Counter

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from tests.corpora import corpus
from translation.errors import InputError
from translation.lab.literalness.splits import FOLDS, human_and_machine, stratified_folds


@given(st.lists(st.booleans(), min_size=1, max_size=200))
def test_folds_are_even_stratified_and_unshuffled(labels):
    folds = stratified_folds(labels)
    by_label = [[f for f, label in zip(folds, labels, strict=True) if label == k] for k in (0, 1)]
    for group in folds, *by_label:
        sizes = [group.count(fold) for fold in range(FOLDS)]
        assert max(sizes) - min(sizes) <= 1
    assert all(group == sorted(group) for group in by_label)


def test_only_versions_that_differ_are_contrasted():
    source = ["一", "二", "三", "", "五"]
    human = [["a", "same", "c", "d", "e"]]
    machine = [["x", "y", "", "z", "v"], ["x", "same", "", "z", "v"]]
    training, test = human_and_machine(source, human, machine, None, seed=0)
    assert [pair[:3] for pair in training] == [("一", "a", True), ("一", "x", False)]
    assert [pair[:3] for pair in test] == [("五", "e", True), ("五", "v", False)]


def test_one_document_cannot_be_both_trained_and_tested_on():
    with pytest.raises(InputError, match="each need a document"):
        human_and_machine(["一", "二"], [["a", "b"]], [["x", "y"]], ["talk", "talk"], seed=0)


def test_real_talks_are_held_out_whole_and_balanced():
    folder = corpus("data/ted-mqm")
    files = {path.name: path.read_text("utf-8").splitlines() for path in folder.iterdir()}
    source, documents = files.pop("source.zh"), files.pop("documents.txt")
    human = [files.pop("ref.en"), files.pop("refB.en")]
    training, test = human_and_machine(source, human, list(files.values()), documents, seed=0)
    last = {line for line, name in zip(source, documents, strict=True) if name == documents[-1]}
    assert {pair.source for pair in test} <= last
    for pairs in training, test:
        labels = Counter(pair.label for pair in pairs)
        assert labels[True] == labels[False] > 200


def test_files_of_unequal_length_are_refused(command, toy_versions, tmp_path):
    (short := tmp_path / "short").write_text("One line.\n")
    with pytest.raises(CommandError, match=r"short has 1 line, where .*source has 150"):
        command("pretrain_detector", toy_versions[0], tmp_path, *toy_versions[1:], short)
