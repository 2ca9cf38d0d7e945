import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand
from litproj.management.parallel_files import ParallelFiles
from translation.evaluation.measures.metrics import Measurement, measure
from translation.evaluation.measures.tokenizers import TOKENIZERS, tokenizer_for
from translation.evaluation.models import Metric

SYSTEM, BASELINE = "system", "baseline"


class Command(LitprojCommand):
    uses_database = False
    help = "Score a translation against references. Line N of every file is the same segment."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("hypothesis", metavar="HYP", type=Path)
        add("--reference", metavar="FILE", type=Path, nargs="+", action="extend", required=True)
        add("--documents", metavar="FILE", type=Path, help="each line's document; default: one")
        add("--baseline", metavar="FILE", type=Path, help="test the difference from this system")
        add("--tokenize", choices=TOKENIZERS, help="default: by the script of the first reference")
        add("--json", action="store_true")

    def handle(self, hypothesis: Path, **options: Any) -> None:
        files = ParallelFiles(hypothesis)
        systems = {SYSTEM: files.lines}
        if options["baseline"]:
            systems[BASELINE] = files.read(options["baseline"])
        references = [files.read(path) for path in options["reference"]]
        documents = [""] * len(files.lines)
        if options["documents"]:
            documents = files.read(options["documents"])
        tokenizer = options["tokenize"] or tokenizer_for(" ".join(references[0]))
        scores = measure(systems, references, documents, tokenizer)
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(scores), indent=2))
        else:
            for metric, by_system in scores.items():
                self.stdout.write(_describe(Metric(metric), by_system))


def _as_json(scores: dict[str, dict[str, Measurement]]) -> dict[str, Any]:
    ours = {metric: by_system[SYSTEM] for metric, by_system in scores.items()}
    figures: dict[str, Any] = {metric: score.value for metric, score in ours.items()}
    figures["intervals"] = {metric: score.interval for metric, score in ours.items()}
    figures["signatures"] = {metric: score.signature for metric, score in ours.items()}
    if BASELINE in scores[Metric.BLEU]:
        figures["baseline"] = {metric: found[BASELINE].value for metric, found in scores.items()}
        figures["p_values"] = {metric: s.p_values.get(BASELINE) for metric, s in ours.items()}
    return figures


def _describe(metric: Metric, by_system: dict[str, Measurement]) -> str:
    score, style = by_system[SYSTEM], f".{metric.places}f"
    parts = [f"{metric.label:7}{score.value:7{style}}"]
    if score.interval:
        parts.append(f"({score.interval.low:{style}} to {score.interval.high:{style}})")
    if BASELINE in by_system:
        p = score.p_values.get(BASELINE)
        test = "too little text for a test" if p is None else f"p = {p:.3f}"
        parts.append(f"baseline {by_system[BASELINE].value:{style}}, {test}")
    return "  ".join([*parts, score.signature])
