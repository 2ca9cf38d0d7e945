"""How fast a long novel goes in and out, and how well a draft of another book is told apart.

python -m tests.benchmarks.formats [speed] [drafts]
"""

import os
import random
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.corpora import SHARED
from translation.formats.txt import decode
from translation.formats.writers import FORMATS
from translation.text.chapters import split_book
from translation.text.provenance import is_another_book
from translation.text.sentences import split_sentences

ROOT = Path(__file__).parents[2]
DATA = SHARED / "data"
COPIES = 8
# The miner is left out: it takes long, and bears on no export.
MERGE = """
from translation.jobs import runs, worker
from translation.jobs.dispatcher import Dispatcher
runs.start(Edition.objects.get(), ["align", "merge"])
while Dispatcher(worker.perform).dispatch():
    pass
assert not Chunk.objects.filter(due=Chunk.Due.MERGE).exists()
"""


def chapters(path):
    return split_book(decode(path.read_bytes())).chapters


def litproj(folder, *arguments):
    """Run a command, start-up included. Returns its CPU time and peak memory in words."""
    command = [sys.executable, ROOT / "manage.py", *arguments]
    environment = os.environ | {"LITPROJ_DATA_DIR": str(folder / "data")}
    process = subprocess.Popen(command, env=environment, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, arguments
    return f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss // 1024:4} MB"


def speed(folder):
    """The Red Chamber with Joly's English, eight times over."""
    for name, file, heading in ("zh", "source", "第{}章 红楼"), ("en", "joly", "Chapter {}"):
        parts = chapters(DATA / "red-chamber" / f"{file}.txt") * COPIES
        text = "".join(
            f"{heading.format(n)}\n{part.text[part.heading_length :]}"
            for n, part in enumerate(parts, 1)
        )
        (folder / f"{name}.txt").write_text(text, "utf-8")
        print(f"{name}: {len(text):,} characters in {len(parts)} chapters")
    litproj(folder, "add_user", "nobody")  # Creates the database.
    litproj(folder, "import_novel", "book", "zh.txt", "--draft=a=en.txt")
    litproj(folder, "shell", "-c", MERGE)
    for format in FORMATS:
        export = ["export_novel", "book", "--allow-incomplete"]
        line = f"{format:6} export {litproj(folder, *export, f'en.{format}')}"
        if format not in ("xliff", "tmx"):
            line += f"   bilingual {litproj(folder, *export, f'both.{format}', '--bilingual')}"
            litproj(folder, *export, f"zh.{format}", "--text=source")
            source, draft = f"zh.{format}", f"--draft=a=en.{format}"
            line += f"   import {litproj(folder, 'import_novel', format, source)}"
            line += f"   with draft {litproj(folder, 'import_novel', f'{format}2', source, draft)}"
        print(line, flush=True)


def drafts():
    def texts(path):
        return [chapter.text for chapter in chapters(path)]

    def blocks(path, size=100):
        lines = decode(path.read_bytes()).splitlines(keepends=True)
        return ["".join(lines[n : n + size]) for n in range(0, len(lines) - size + 1, size)]

    def abridged(texts, language):
        """With each sentence dropped at the toss of a coin."""
        coin = random.Random(0)
        sentences = (split_sentences(text, language) for text in texts)
        return ["".join(s for s in some if coin.random() < 0.5) for some in sentences]

    def tally(name, books):
        """Each book whole, and each of its chapters or blocks as a draft of its own."""
        books = [(list(zip(a, b, strict=False)), language) for a, b, language in books]
        whole = [is_another_book(pairs, language) for pairs, language in books]
        parts = [is_another_book([pair], language) for pairs, language in books for pair in pairs]
        print(f"{name:28} refused {sum(whole)}/{len(whole)} whole, {sum(parts)}/{len(parts)} parts")

    demo, red = ROOT / "litproj" / "demo", DATA / "red-chamber"
    joly, news = texts(red / "joly.txt"), blocks(DATA / "ntrex" / "text.zh")
    ntrex = {code: blocks(DATA / "ntrex" / f"text.{code}") for code in ("en", "de", "ru")}
    tally("Red Chamber, Joly", [(texts(red / "source.txt"), joly, "en")])
    tally("NTREX", [(news, text, code) for code, text in ntrex.items()])
    unbroken = {code: [text.replace("\n", " ") for text in ntrex[code]] for code in ntrex}
    tally("NTREX, paragraphs removed", [(news, text, code) for code, text in unbroken.items()])
    for name in ("wmt23-mqm", "ted-mqm"):
        source = blocks(DATA / name / "source.zh")
        tally(name, [(source, blocks(path), "en") for path in (DATA / name).glob("*.en")])
    tally("Demo", [(texts(demo / "source.txt"), texts(p), "en") for p in demo.glob("draft-*")])
    tally("Joly, abridged", [(texts(red / "source.txt"), abridged(joly, "en"), "en")])
    tally("NTREX, abridged", [(news, abridged(text, code), code) for code, text in ntrex.items()])
    others = [path for path in (DATA / "classics").glob("*.hans.txt") if "red" not in path.name]
    tally("Wrong: other classics, Joly", [(texts(path), joly[:12], "en") for path in others])
    tally("Wrong: other news", [(news[1:], text, code) for code, text in ntrex.items()])


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["speed", "drafts"]
    if "drafts" in wanted:
        drafts()
    if "speed" in wanted:
        with TemporaryDirectory() as name:
            speed(Path(name))
