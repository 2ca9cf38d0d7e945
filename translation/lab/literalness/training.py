"""Trains a copy of a detector."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from tempfile import TemporaryDirectory
from typing import Any

import torch
from tqdm import tqdm
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments
from transformers.trainer_pt_utils import LengthGroupedSampler

from translation.lab.literalness.batching import Features, collate, length
from translation.lab.literalness.detector import Detector
from translation.lab.literalness.settings import Schedule
from translation.lab.runtime import device

_WARM_UP = 0.06
_WEIGHT_DECAY = 0.1


def train(
    start: Detector,
    pairs: Sequence[Features],
    schedule: Schedule,
    after_epoch: Callable[[Detector], object] = lambda detector: None,
) -> Detector:
    """`start` stays as it is, so that every fold can begin from it."""
    network = deepcopy(start.network)
    detector = replace(start, network=network)
    groups = [
        {"params": network.head.parameters(), "lr": schedule.head_learning_rate},
        {"params": network.layers.parameters(), "lr": schedule.learning_rate},
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)
    with TemporaryDirectory() as scratch, tqdm(desc="Training", disable=None, leave=False) as bar:
        arguments = TrainingArguments(
            output_dir=scratch,
            num_train_epochs=schedule.epochs,
            per_device_train_batch_size=schedule.batch_size,
            warmup_steps=_WARM_UP,
            seed=schedule.seed,
            use_cpu=device() == "cpu",
            dataloader_pin_memory=False,
            remove_unused_columns=False,
            save_strategy="no",
            logging_strategy="no",
            disable_tqdm=True,
            report_to=[],
        )
        trainer = _Trainer(
            network,
            arguments,
            collate,
            train_dataset=pairs,
            optimizers=(optimizer, None),
            callbacks=[_Watcher(bar, lambda: after_epoch(detector))],
        )
        trainer.remove_callback(PrinterCallback)
        trainer.train()
    return detector


class _Trainer(Trainer):  # type: ignore[misc,unused-ignore]
    def _get_train_sampler(self, train_dataset: Any = None) -> Any:
        """The library groups by length only what has token ids."""
        lengths = list(map(length, train_dataset))
        return LengthGroupedSampler(self.args.train_batch_size, lengths=lengths)


class _Watcher(TrainerCallback):  # type: ignore[misc,unused-ignore]
    def __init__(self, bar: "tqdm[Any]", after_epoch: Callable[[], object]) -> None:
        self.bar, self.after_epoch = bar, after_epoch

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.total = state.max_steps
        self.bar.update()

    def on_epoch_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.after_epoch()
