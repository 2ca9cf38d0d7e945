from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand
from litproj.management.commands._numbers import amount, count
from translation.lab.examples import held_out, read_examples
from translation.lab.hyperparameters import Hyperparameters
from translation.lab.runtime import require_lab

HELP = {
    "steps": "instead of whole epochs",
    "accumulate": "batches in a step",
    "rank": "of the adapter",
    "max_length": "tokens in an example; longer ones are left out",
    "dev_size": "the most held-out examples to measure on",
}


class Command(LitprojCommand):
    uses_database = False
    help = "Fine-tune a model on prepare_corpus's examples. Run it again to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("model", metavar="MODEL", help="a hub id or a folder")
        add("corpus", metavar="CORPUS.jsonl", type=Path)
        add("folder", metavar="FOLDER", type=Path, help="for the adapter and its checkpoints")
        add("--dev", metavar="FILE", type=Path, help="default: 5%% of the corpus's documents")
        for field in fields(Hyperparameters):
            kind, name = amount if field.type is float else count, field.name.replace("_", "-")
            add(
                f"--{name}",
                metavar="N",
                type=kind,
                default=field.default,
                help=HELP.get(field.name),
            )
        add("--save-every", metavar="N", type=count, default=50, help="steps between checkpoints")

    def handle(self, model: str, corpus: Path, folder: Path, **options: Any) -> None:
        require_lab()
        training = read_examples(corpus)
        if options["dev"]:
            development = read_examples(options["dev"])
        else:
            names = held_out([example.document for example in training])
            development = [example for example in training if example.document in names]
            training = [example for example in training if example.document not in names]
        chosen = Hyperparameters(**{f.name: options[f.name] for f in fields(Hyperparameters)})

        from translation.lab.fine_tuning import fine_tune

        record = fine_tune(
            model, training, development, folder, chosen, self._say, options["save_every"]
        )
        self.stdout.write(f"{'':8}{'loss':>8}{'d-BLEU':>8}")
        for name, figures in ("before", record.before), ("after", record.after):
            if figures:
                self.stdout.write(f"{name:8}{figures.loss:8.3f}{figures.d_bleu:8.2f}")
        if not record.habits.hints:
            self.stdout.write("The corpus has no hints, so this model will be given none.")
        self.stdout.write(f"Register it with: add_model NAME --api local --model {folder}")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
