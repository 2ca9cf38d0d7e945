"""Supervised fine-tuning of a LoRA adapter, with the loss on the translation alone."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import PrinterCallback, Trainer, TrainerState, TrainingArguments, set_seed

from translation.errors import InputError
from translation.lab.examples import Example
from translation.lab.habits import Habits, Record
from translation.lab.hyperparameters import Hyperparameters
from translation.lab.loading import load
from translation.lab.local_model import LocalModel, Tokens
from translation.lab.measuring import held_out_figures
from translation.lab.names import locate
from translation.lab.progress import Progress
from translation.lab.runtime import device, prefers_bf16
from translation.prose import counted

_WARM_UP = 0.05
_SAMPLE = 50
_LEAST_READABLE = 0.8


def fine_tune(
    name: str,
    training: Sequence[Example],
    development: Sequence[Example],
    folder: Path,
    chosen: Hyperparameters,
    say: Callable[[str], None],
    save_every: int,
) -> Record:
    """Train into `folder`, going on from its last checkpoint if it has one."""
    name = locate(name)
    settings = {"model": name, "corpus": _digest([*training, *development]), **asdict(chosen)}
    record = _earlier(folder, settings)
    if record and record.after:
        say(f"The training in {folder} has already finished.")
        return record

    model = load(name)
    _require_trainable(model, training)
    longest = min(chosen.max_length, model.window)
    encoded = _fitting(model, training, longest, "training", say)
    tests = [example.without_hints() for example in development]
    tests = [e for e, _ in _fitting(model, tests, longest, "held-out", say)][: chosen.dev_size]
    say(f"Training on {counted(len(encoded), 'example')}, measuring on {len(tests):,}.")
    if record is None:
        before = held_out_figures(model, tests)
        record = Record(settings=settings, habits=Habits.of(training), before=before)
        record.write(folder)

    set_seed(0)
    adapter = LoraConfig(
        task_type="CAUSAL_LM" if model.is_causal else "SEQ_2_SEQ_LM",
        target_modules="all-linear",
        r=chosen.rank,
        lora_alpha=2 * chosen.rank,
    )
    model.network = get_peft_model(model.network, adapter)
    trainer = Trainer(
        model.network,
        _arguments(folder, chosen, save_every),
        model.collate,
        [features for _, features in encoded],
        callbacks=[Progress(say)],
    )
    trainer.remove_callback(PrinterCallback)
    if checkpoint := _last_checkpoint(folder):
        say(f"Resuming from {checkpoint}.")
    try:
        trainer.train(resume_from_checkpoint=checkpoint)
    except torch.OutOfMemoryError:
        raise InputError("The GPU's memory is full. Lower --batch-size or --max-length.") from None
    trainer.save_model()
    model.network = trainer.accelerator.unwrap_model(model.network, keep_fp32_wrapper=False).eval()
    record.after = held_out_figures(model, tests)
    record.write(folder)
    return record


def _arguments(folder: Path, chosen: Hyperparameters, save_every: int) -> TrainingArguments:
    is_cpu = device() == "cpu"
    return TrainingArguments(
        str(folder),
        num_train_epochs=chosen.epochs,
        max_steps=chosen.steps,
        learning_rate=chosen.learning_rate,
        warmup_steps=_WARM_UP,
        per_device_train_batch_size=chosen.batch_size,
        gradient_accumulation_steps=chosen.accumulate,
        train_sampling_strategy="group_by_length",
        bf16=prefers_bf16(),
        use_cpu=is_cpu,
        # A GPU is short of memory, and a CPU of time.
        activation_checkpointing=not is_cpu,
        dataloader_pin_memory=device() == "cuda",
        save_steps=save_every,
        save_total_limit=2,
        logging_steps=10,
        disable_tqdm=True,
    )


def _digest(examples: Sequence[Example]) -> str:
    digest = hashlib.sha256()
    for example in examples:
        digest.update(example.model_dump_json().encode())
    return digest.hexdigest()


def _earlier(folder: Path, settings: dict[str, str | float]) -> Record | None:
    record = Record.read(folder)
    if record is None and folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} holds other files. Choose a new folder.")
    if record and (changed := [k for k, v in settings.items() if record.settings.get(k) != v]):
        if not (record.after or _last_checkpoint(folder)):
            return None  # It failed early, perhaps for its settings, and has nothing to lose.
        names = ", ".join(changed).replace("_", " ")
        raise InputError(f"{folder} holds a run that differs in: {names}. Choose a new folder.")
    return record


def _last_checkpoint(folder: Path) -> str | None:
    """The state is written last, so a checkpoint that was interrupted has none."""
    steps = {}
    for path in folder.glob("checkpoint-*/trainer_state.json"):
        with suppress(ValueError):
            steps[TrainerState.load_from_json(str(path)).global_step] = str(path.parent)
    return steps[max(steps)] if steps else None


def _require_trainable(model: LocalModel, examples: Sequence[Example]) -> None:
    if isinstance(model.network, PeftModel):
        raise InputError("That is an adapter. Fine-tune its base model, on all the examples.")
    sample = examples[:: 1 + len(examples) // _SAMPLE]
    sides = {"source": [e.source for e in sample], "target": [e.translation for e in sample]}
    for side, texts in sides.items():
        text = " ".join(texts)
        kept, given = (sum(map(str.isalpha, t)) for t in (model.text(model.tokens(text)), text))
        if kept < _LEAST_READABLE * given:
            raise InputError(f"The model's tokenizer cannot read the {side} language.")


def _fitting(
    model: LocalModel,
    examples: Sequence[Example],
    longest: int,
    kind: str,
    say: Callable[[str], None],
) -> list[tuple[Example, dict[str, Tokens]]]:
    """An example that is cut short would teach the model to stop early, so it is left out."""
    kept = []
    for example in examples:
        prompt, reply = model.prompt(example.prompt), model.reply(example.translation)
        if len(prompt) + len(reply) <= longest:
            kept.append((example, model.features(prompt, reply)))
    if not kept:
        raise InputError(f"No {kind} example fits into {longest:,} tokens. Make smaller chunks.")
    if left_out := len(examples) - len(kept):
        say(f"Left out {counted(left_out, f'{kind} example')} of over {longest:,} tokens.")
    return kept
