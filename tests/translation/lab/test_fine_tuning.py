import shutil
from unittest.mock import Mock

import pytest
from django.core.management import CommandError

from translation.lab.examples import read_examples
from translation.lab.habits import Habits, Record

torch = pytest.importorskip("torch")

from safetensors.torch import load_file  # noqa: E402
from transformers import TrainingArguments  # noqa: E402

from translation.lab import fine_tuning  # noqa: E402
from translation.lab.loading import load  # noqa: E402
from translation.lab.local_model import IGNORED  # noqa: E402
from translation.lab.measuring import held_out_figures  # noqa: E402
from translation.lab.progress import Progress  # noqa: E402

KINDS = ["chat", "seq2seq"]


@pytest.fixture
def train(tiny, toy_corpus, command):
    def run(folder, *options, model=None):
        return command(
            *("fine_tune", model or tiny["chat"], toy_corpus / "train.jsonl", folder),
            *("--steps", 12, "--learning-rate", 0.01, "--dev-size", 8, *options),
        )

    return run


@pytest.mark.parametrize("kind", KINDS)
def test_the_loss_is_on_the_translation_alone(tiny, toy_corpus, kind):
    model = load(str(tiny[kind]))
    short = read_examples(toy_corpus / "train.jsonl")[0]
    pairs = [
        (model.prompt(short.prompt), model.reply(short.translation)),
        (model.prompt([{"role": "user", "content": "师父" * 9}]), model.reply("Master waits and")),
    ]
    batch = model.collate([model.features(*pair) for pair in pairs])
    taught = [model.tokenizer.decode(row[row != IGNORED]).strip() for row in batch["labels"]]
    assert taught == [f"{short.translation}</s>", "Master waits and</s>"]

    scores = [score for row in model.log_probabilities(pairs) for score in row]
    assert model.network(**batch).loss.item() == pytest.approx(-sum(scores) / len(scores), abs=0.05)


def test_training_improves_both_held_out_figures(house, toy_corpus):
    record = Record.read(house)
    assert record.after.loss < record.before.loss / 4
    assert record.before.d_bleu < 5 < 50 < record.after.d_bleu
    assert record.habits == Habits(hints=True)

    reloaded = held_out_figures(load(str(house)), read_examples(toy_corpus / "dev.jsonl"))
    assert reloaded.loss == pytest.approx(record.after.loss, abs=0.02)


def test_an_encoder_decoder_trains_too(train, tiny, tmp_path):
    printed = train(tmp_path, model=tiny["seq2seq"])
    record = Record.read(tmp_path)
    assert record.after.loss < record.before.loss
    assert "Step 10 of 12: loss" in printed
    assert f"after   {record.after.loss:8.3f}" in printed


@pytest.mark.parametrize("kind", KINDS)
def test_a_gpu_s_way_of_saving_memory_trains_too(train, tiny, tmp_path, monkeypatch, kind):
    def arguments(*given, **options):
        return TrainingArguments(*given, **options | {"activation_checkpointing": True})

    monkeypatch.setattr(fine_tuning, "TrainingArguments", arguments)
    train(tmp_path, "--dev-size", 2, model=tiny[kind])
    weights = load_file(tmp_path / "adapter_model.safetensors")
    assert all(weight.any() for weight in weights.values())  # Half of them start as zeros.


def test_an_interrupted_run_ends_as_an_unbroken_one_does(train, tmp_path, monkeypatch):
    def interrupt(self, args, state, control, **kwargs):
        if state.global_step == 9:
            raise KeyboardInterrupt

    broken, whole = tmp_path / "broken", tmp_path / "whole"
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "on_step_end", interrupt)
        with pytest.raises(CommandError, match="Interrupted"):
            train(broken, "--save-every", 4)
    (broken / "checkpoint-8" / "trainer_state.json").write_text('{"half')

    assert f"Resuming from {broken / 'checkpoint-4'}" in train(broken, "--save-every", 4)
    train(whole)
    ours, theirs = (load_file(f / "adapter_model.safetensors") for f in (broken, whole))
    torch.testing.assert_close(ours, theirs)
    assert "already finished" in train(broken)
    with pytest.raises(CommandError, match="differs in: batch size"):
        train(broken, "--batch-size", 2)


def test_after_a_full_gpu_a_smaller_batch_may_use_the_folder(train, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "on_step_begin", Mock(side_effect=torch.OutOfMemoryError))
        with pytest.raises(CommandError, match="Lower --batch-size"):
            train(tmp_path, "--dev-size", 1)
    train(tmp_path, "--dev-size", 1, "--batch-size", 1)
    assert Record.read(tmp_path).settings["batch_size"] == 1


def test_what_cannot_be_trained_is_refused_in_one_line(train, tiny, house, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    pickled = shutil.copytree(tiny["chat"], tmp_path / "pickled")
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    for folder, options, model, cause in [
        (tmp_path, [], None, "holds other files"),
        (tmp_path / "new", ["--max-length", 5], None, "No training example fits"),
        (tmp_path / "new", [], house, "is an adapter"),
        (tmp_path / "new", [], tmp_path / "nowhere", "neither a folder nor a hub id"),
        (tmp_path / "new", [], pickled, "cannot be loaded"),
    ]:
        with pytest.raises(CommandError, match=cause):
            train(folder, *options, model=model)
