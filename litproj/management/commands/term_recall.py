from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand, read_file
from litproj.management.commands._numbers import count
from translation.errors import blaming
from translation.formats import glossaries
from translation.lab.examples import read_examples
from translation.lab.hints import Term
from translation.lab.runtime import require_lab


class Command(LitprojCommand):
    uses_database = False
    help = "Compare a local model's term recall: plain, with constraints, with hints and with both."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("model", metavar="MODEL", help="a hub id or a folder")
        add("examples", metavar="DEV.jsonl", type=Path, help="from prepare_corpus --dev")
        add("--glossary", metavar="FILE", type=Path, help="default: the examples' aligned words")
        add("--limit", metavar="N", type=count, help="take only the first examples")

    def handle(self, model: str, examples: Path, **options: Any) -> None:
        require_lab()
        held_out = read_examples(examples)[: options["limit"]]
        _, language = held_out[0].languages or ("", "")
        glossary = _terms(options["glossary"], language) if options["glossary"] else None

        from translation.lab.loading import load
        from translation.lab.measuring import term_recall

        for method, found, terms, d_bleu in term_recall(load(model), held_out, glossary):
            recall = f"recall {found / terms:6.1%} ({found:,} of {terms:,})"
            self.stdout.write(f"{method:12} {recall}, d-BLEU {d_bleu:.2f}")


def _terms(path: Path, language: str) -> list[Term]:
    with blaming(path):
        data = read_file(path, glossaries.MAX_BYTES)
        entries = glossaries.read_glossary(path.name, data, language)
    usable = (entry for entry in entries if entry.status != "rejected" and not entry.sense)
    return [(entry.source, entry.target) for entry in usable if entry.target]
