"""A detector, and the folder that keeps it: its design, and only the weights that were trained."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from translation.errors import InputError
from translation.lab.literalness.batching import Features, by_length, collate, length
from translation.lab.literalness.encoder import Encoder
from translation.lab.literalness.network import Network
from translation.lab.literalness.pairs import Verdict
from translation.lab.literalness.settings import Design, Task
from translation.lab.runtime import device

DESIGN_FILE = "detector.json"
WEIGHTS_FILE = "detector.safetensors"

_BATCH_SIZE = 16
# Training learns its few free phrases by heart, and so comes to expect too few among new ones.
_FREE_PHRASE_OFFSET = 1.0


@dataclass
class Detector:
    design: Design
    encoder: Encoder
    network: Network

    @classmethod
    def create(cls, design: Design, seed: int = 0) -> "Detector":
        if design.tuned_layers > design.layers:
            raise InputError(f"No more than the {design.layers} layers that are kept can be tuned.")
        if (folder := Path(design.encoder)).is_dir():
            design = design.model_copy(update={"encoder": str(folder.resolve())})
        encoder = Encoder(design)
        torch.manual_seed(seed)
        return cls(design, encoder, Network(encoder).to(device()))

    @classmethod
    def load(cls, folder: Path) -> "Detector":
        if not (folder / DESIGN_FILE).is_file():
            raise InputError(f"{folder} is not a detector: it has no {DESIGN_FILE}.")
        try:
            design = Design.model_validate_json((folder / DESIGN_FILE).read_bytes())
            weights = load_file(folder / WEIGHTS_FILE)
        except (ValidationError, SafetensorError) as error:
            raise InputError(f"The detector in {folder} is damaged.") from error
        detector = cls.create(design)
        try:
            detector.network.load_state_dict(weights)
        except RuntimeError as error:
            raise InputError(f"The weights in {folder} do not fit {design.encoder}.") from error
        return detector

    def save(self, folder: Path, task: Task) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(self.network.state_dict(), folder / WEIGHTS_FILE)
        design = self.design.model_copy(update={"task": task})
        (folder / DESIGN_FILE).write_text(design.model_dump_json(indent=2) + "\n", "utf-8")

    def judge(self, pairs: Sequence[Features]) -> list[Verdict]:
        """`pairs` are as the encoder read them."""
        self.network.eval()
        verdicts = {}
        for numbers in by_length(list(map(length, pairs)), _BATCH_SIZE):
            batch = collate([pairs[n] for n in numbers])
            with torch.no_grad():
                logits = self.network.logits({name: batch[name].to(device()) for name in batch})
            logits = logits._replace(phrases=logits.phrases + _FREE_PHRASE_OFFSET)
            rows = (part.sigmoid().tolist() for part in logits)
            for n, sentence, phrases, source, target in zip(numbers, *rows, strict=True):
                pair = pairs[n]
                # Each side starts and ends with a token that is no part of its text.
                tokens = source[1 : len(pair["source"]) - 1] + target[1 : len(pair["target"]) - 1]
                verdicts[n] = Verdict(sentence, phrases[: len(pair["phrase_labels"])], tokens)
        return [verdicts[n] for n in range(len(pairs))]
