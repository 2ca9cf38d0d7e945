"""Both stages, on a tiny encoder. The toy language is easy, so what works must learn it."""

import re
import shutil

import pytest
from django.core.management import CommandError

torch = pytest.importorskip("torch")

from translation.errors import InputError  # noqa: E402
from translation.lab.literalness import stages  # noqa: E402
from translation.lab.literalness.annotations import read_corpus  # noqa: E402
from translation.lab.literalness.detector import DESIGN_FILE, WEIGHTS_FILE, Detector  # noqa: E402
from translation.lab.literalness.encoder import MAX_TOKENS  # noqa: E402
from translation.lab.literalness.pairs import Pair, Phrase  # noqa: E402
from translation.lab.literalness.scoring import free_shares  # noqa: E402
from translation.lab.literalness.settings import Design, Schedule  # noqa: E402
from translation.lab.literalness.training import train  # noqa: E402


def figure(report, name):
    return float(re.search(rf"{name}: ([\d.]+)%", report)[1])


@pytest.fixture(scope="module")
def detector(trained):
    return Detector.load(trained[0])


@pytest.fixture(scope="module")
def read(detector, toy_corpus):
    centres = detector.encoder.centres(read_corpus(toy_corpus).training)
    return lambda *pairs: detector.encoder.read(pairs, centres)


def test_the_second_stage_learns_sentences_and_phrases(trained):
    _, report = trained
    assert "Training on 200 sentences, 800 phrases." in report
    assert figure(report, "Sentences, test talk") >= 85
    assert figure(report, "Phrases, test talk") >= 85
    assert report.count("of 40; majority 50.0%") == 2


def test_cross_validation_averages_the_best_and_the_last_epochs(trained):
    _, report = trained
    lines = [line for line in report.splitlines() if line.startswith("Fold")]
    folds = [[float(share) for share in re.findall(r"([\d.]+)%", line)] for line in lines]
    assert [len(fold) for fold in folds] == [6, 6]
    assert figure(report, "2 folds, best epoch") == sum(map(max, folds)) / 2
    assert figure(report, "2 folds, last epoch") == sum(fold[-1] for fold in folds) / 2


def test_nothing_is_scored_on_what_it_was_trained_on(detector, toy_corpus, tmp_path, monkeypatch):
    seen, scored, judge = [], [], Detector.judge

    def spy_on_training(start, pairs, schedule, after_epoch=lambda _: None):
        seen[:] = map(id, pairs)
        after_epoch(start)
        return start

    def spy_on_judging(self, pairs):
        assert set(seen).isdisjoint(map(id, pairs))
        scored.append(len(pairs))
        return judge(self, pairs)

    monkeypatch.setattr(stages, "train", spy_on_training)
    monkeypatch.setattr(Detector, "judge", spy_on_judging)
    list(stages.learn_free(detector, read_corpus(toy_corpus), Schedule(), tmp_path, folds=10))
    assert scored == [40, 20, *[20] * 10]


def test_the_second_stage_goes_on_from_the_first(
    command, tiny_encoder, toy_versions, toy_corpus, tmp_path
):
    first, second = tmp_path / "first", tmp_path / "second"
    options = "--encoder", tiny_encoder, "--layers", 2, "--epochs", 6
    report = command("pretrain_detector", toy_versions[0], first, *toy_versions[1:], *options)
    assert figure(report, "held out") >= 85
    # With next to no training of its own, it can know only what the first stage taught.
    idle = "--epochs", 1, "--learning-rate", 1e-9, "--head-learning-rate", 1e-9
    report = command("train_detector", toy_corpus, second, "--start", first, *idle)
    assert figure(report, "Sentences, test talk") >= 80
    assert [Detector.load(folder).design.task for folder in (first, second)] == ["human", "free"]


@pytest.mark.parametrize("tuned", [0, 2])
def test_training_changes_only_a_copy_of_the_top_layers(tiny_encoder, toy_corpus, tuned):
    start = Detector.create(Design(encoder=str(tiny_encoder), layers=3, tuned_layers=tuned))
    pairs = read_corpus(toy_corpus).test
    features = start.encoder.read(pairs, start.encoder.centres(pairs))
    before = start.judge(features)
    result = train(start, features, Schedule(epochs=1))
    assert start.judge(features) == before != result.judge(features)
    layers = zip(start.network.layers, result.network.layers, strict=True)
    changed = [not a.output.dense.weight.equal(b.output.dense.weight) for a, b in layers]
    assert changed == [True] * tuned


def test_untrained_top_layers_give_what_the_whole_encoder_gives(tiny_encoder):
    pairs, verdicts = [Pair("w1 w2", "w1 w3 w4"), Pair("w5 w6 w7 w8 w9", "w5")], []
    for tuned in 0, 2:
        made = Detector.create(Design(encoder=str(tiny_encoder), layers=3, tuned_layers=tuned))
        verdicts.append(made.judge(made.encoder.read(pairs, made.encoder.centres(pairs)))[0])
    assert verdicts[0].tokens == pytest.approx(verdicts[1].tokens, abs=0.002)


def test_a_saved_detector_points_at_the_free_words(detector, read):
    phrases = [Phrase([(start, start + 2)], [(start, start + 2)]) for start in (0, 3, 6, 9)]
    [verdict] = detector.judge(read(Pair("w1 w2 w3 w4", "w1 w2 w9 w4", phrases=phrases)))
    assert verdict.sentence > 0.5
    assert [probability > 0.5 for probability in verdict.phrases] == [False, False, True, False]
    assert set(sorted(range(8), key=verdict.tokens.__getitem__)[-2:]) == {2, 6}


def test_a_verdict_does_not_depend_on_the_rest_of_its_batch(detector, read):
    phrase = Phrase([(0, 2)], [(0, 2)])
    huge = Pair("w1 " * 5000, "w2 " * 20, phrases=[phrase, Phrase([(9000, 9002)], [(0, 2)])])
    features = read(Pair("w1 w2", "w3 w2 w5", phrases=[phrase]), huge)
    [alone], (padded, cut) = detector.judge(features[:1]), detector.judge(features)
    for one, other in zip(alone, padded, strict=True):
        assert one == pytest.approx(other, abs=0.005)
    assert len(cut.tokens) == MAX_TOKENS - 2 + 20
    assert all(0 <= probability <= 1 for probability in cut.phrases)


def test_freer_passages_score_higher(detector):
    def passage(first, changed):
        words = [f"w{(first + 3 * n) % 40}" for n in range(4 + changed)]
        return " ".join(words[:4]), " ".join(words[changed:])

    passages = [passage(first, changed) for changed in (0, 2) for first in range(60)]
    shares = list(free_shares(detector, passages, "en"))
    assert len(shares) == 120
    assert sum(shares[60:]) > 2 * sum(shares[:60])


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        (WEIGHTS_FILE, lambda data: data[:100], "is damaged"),
        (DESIGN_FILE, lambda data: data[:10], "is damaged"),
        (DESIGN_FILE, lambda data: data.replace(b'"layers": 2', b'"layers": 3'), "do not fit"),
    ],
)
def test_a_damaged_detector_is_refused(trained, tmp_path, name, damage, message):
    shutil.copytree(trained[0], tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        Detector.load(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--layers", 4], "has only 3 layers"),
        (["--layers", 2, "--tuned-layers", 3], "No more than the 2 layers"),
        (["--epochs", 0], "--epochs: Input should be greater than 0"),
        (["--learning-rate", "inf"], "--learning-rate: Input should be a finite number"),
        (["--start", "."], "With --start"),
        (["--encoder", "."], "cannot be loaded"),
    ],
)
def test_bad_options_are_one_line(command, tiny_encoder, toy_corpus, tmp_path, options, message):
    with pytest.raises(CommandError, match=message) as caught:
        command("train_detector", toy_corpus, tmp_path, "--encoder", tiny_encoder, *options)
    assert "\n" not in str(caught.value)
