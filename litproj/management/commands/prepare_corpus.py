from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from litproj.management.base import LitprojCommand, find_edition
from litproj.management.books import read_files
from litproj.management.commands._numbers import count, share
from translation.errors import InputError
from translation.formats.readers import SUFFIXES
from translation.lab.corpus.editions import approved_pairs
from translation.lab.corpus.files import Layout, Text, read_pairs
from translation.lab.corpus.pairs import Ledger, Pair
from translation.lab.corpus.preparation import CHUNK_SIZE, HINT_SHARE, Recipe, prepare
from translation.lab.examples import DEV_SHARE, write_examples
from translation.lab.prompts import CONTEXT_LABELS, CONTEXT_TOKENS
from translation.prose import counted
from translation.text.chapters import split_book
from translation.text.languages import LANGUAGES

CONTEXTS = {"source": ["source"], "target": ["target"], "both": ["source", "target"]}
INPUTS = ("source", "target", "documents", "source_originals", "target_originals")
OUTPUTS = ("out", "dev", "removed")


class Command(LitprojCommand):
    help = "Filter parallel text, or an edition's approved chapters, into training chunks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("source", metavar="SOURCE", type=Path, nargs="?", help="a file, ZIP or folder")
        add("target", metavar="TARGET", type=Path, nargs="?", help="its translation")
        add("out", metavar="OUT.jsonl", type=Path)
        add("--edition", metavar="SLUG", help="take its approved chapters instead of files")
        add("--to", type=str.lower, choices=LANGUAGES, help="default: judged from the target")
        add("--from", type=str.lower, choices=["zh", *LANGUAGES], default="zh")
        add("--chunk-size", metavar="N", type=count, default=CHUNK_SIZE, help="in sentences")
        add("--aligned", action="store_true", help="insist that line N translates line N")
        add("--documents", metavar="FILE", type=Path, help="each line's document")
        add("--max-chapter-tokens", metavar="N", type=int, help="0 for no limit")
        add("--context", choices=CONTEXTS, help="give each example the text before it")
        add("--context-tokens", metavar="N", type=count, default=CONTEXT_TOKENS)
        for side in CONTEXT_LABELS:
            add(f"--{side}-originals", metavar="PATH", type=Path, help="of shuffled pairs")
        add("--hints", action="store_true", help="mark some words with their translation")
        add("--hint-share", metavar="SHARE", type=share, default=HINT_SHARE)
        add("--dev", metavar="FILE", type=Path, help="hold out some documents, and put them here")
        add("--dev-share", metavar="SHARE", type=share, default=DEV_SHARE)
        add("--removed", metavar="FILE", type=Path, help="list all that the filters took out")

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.uses_database = bool(options["edition"])
        return super().execute(*args, **options)

    def handle(self, **options: Any) -> None:
        _check(options)
        ledger = Ledger()
        pairs, languages = _read(options, ledger)
        training, development = prepare(pairs, _recipe(options, languages), ledger)
        if options["removed"]:
            options["removed"].write_text(ledger.listing(), encoding="utf-8")
        lines = [*ledger.summary(), *ledger.notes]
        for path, examples in (options["out"], training), (options["dev"], development):
            if path:
                write_examples(path, examples)
                documents = counted(len({example.document for example in examples}), "document")
                lines.append(f"Wrote {counted(len(examples), 'chunk')} of {documents} to {path}.")
        self.stdout.write("\n".join(lines))


def _check(options: dict[str, Any]) -> None:
    if not bool(options["source"]) == bool(options["target"]) != bool(options["edition"]):
        raise InputError("Give SOURCE TARGET OUT.jsonl, or --edition SLUG OUT.jsonl.")
    taken = [options[name].resolve() for name in INPUTS if options[name]]
    for path in filter(None, (options[name] for name in OUTPUTS)):
        if any(_is_part(path.resolve(), other) for other in taken):
            raise InputError(f"{path} is given twice, and would be overwritten.")
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path} should be a file, in a folder that exists.")
        taken.append(path.resolve())
    if options["context"] and _is_shuffled(options):
        raise InputError("Shuffled pairs take their context from the originals; omit --context.")


def _is_part(path: Path, other: Path) -> bool:
    """Whether it is that file by any name, or one that would be read from that folder."""
    if other.is_dir():
        return path.is_relative_to(other) and path.suffix.lower() in SUFFIXES
    return path.samefile(other) if path.exists() and other.exists() else path == other


def _is_shuffled(options: dict[str, Any]) -> bool:
    return bool(options["source_originals"] or options["target_originals"])


def _text(path: Path) -> Text:
    return Text(str(path), read_files(path))


def _read(options: dict[str, Any], ledger: Ledger) -> tuple[list[Pair], tuple[str, str]]:
    if options["edition"]:
        edition = find_edition(options["edition"], options["to"])
        return approved_pairs(edition), ("zh", edition.language)
    layout = Layout(
        source_language=options["from"],
        language=options["to"],
        is_aligned=options["aligned"] or _is_shuffled(options),
        documents=options["documents"] and _text(options["documents"]),
        # Among shuffled lines, a heading opens no chapter.
        most_tokens=0 if _is_shuffled(options) else options["max_chapter_tokens"],
    )
    return read_pairs(_text(options["source"]), _text(options["target"]), layout, ledger)


def _recipe(options: dict[str, Any], languages: tuple[str, str]) -> Recipe:
    return Recipe(
        languages,
        chunk_size=options["chunk_size"],
        context=CONTEXTS.get(options["context"], ()),
        context_tokens=options["context_tokens"],
        originals={
            side: split_book(_text(path).read(language))
            for side, language in zip(CONTEXT_LABELS, languages, strict=True)
            if (path := options[f"{side}_originals"])
        },
        hint_share=options["hint_share"] if options["hints"] else 0,
        dev_share=options["dev_share"] if options["dev"] else 0,
    )
