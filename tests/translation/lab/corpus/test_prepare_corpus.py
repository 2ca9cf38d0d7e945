import json
import random
import re
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError

from tests.books import demo_text
from tests.corpora import corpus
from translation import workflow
from translation.errors import InputError
from translation.lab.examples import read_examples
from translation.lab.hints import unmark
from translation.lab.prompts import read_context
from translation.llm.messages import estimate_tokens

HEADINGS = {
    "zh": "第{}章 赶路",
    "en": "Chapter {}: Away",
    "de": "Kapitel {}: Fort",
    "ru": "Глава {}",
}
LINES = {
    "zh": "第{}天，林远走了很远的路。",
    "en": "On day {}, Lin Yuan walked a very long way.",
    "de": "Am Tag {} ging Lin Yuan über eine große Brücke.",
    "ru": "В день {} Линь Юань прошёл очень долгий путь.",
}


def lines(language, numbers):
    return "".join(LINES[language].format(number) + "\n" for number in numbers)


def chapter(language, number, length=4):
    days = range(1000 * number, 1000 * number + length)
    return HEADINGS[language].format(number) + "\n" + lines(language, days)


def days(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.fixture
def prepare(command, tmp_path, monkeypatch):
    """Gives the examples and the report. A text is a file's content, or a folder's by name."""
    monkeypatch.chdir(tmp_path)

    def run(source, target, options="", **others):
        for name, text in {"source": source, "target": target, **others}.items():
            files = text if isinstance(text, dict) else {"": text}
            for path, content in ((Path(name, file), it) for file, it in files.items()):
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
        report = command("prepare_corpus", "source", "target", "out.jsonl", *options.split())
        return read_examples(Path("out.jsonl")), report

    return run


@pytest.mark.parametrize("language", ["en", "de", "ru"])
def test_lines_become_chunks_of_ten_sentences(prepare, language):
    source = lines("zh", range(25)).replace("\n", "\r\n").encode("gb18030")
    examples, _ = prepare(source, lines(language, range(25)).encode("utf-16"))
    assert [len(days(example.source)) for example in examples] == [10, 10, 5]
    assert examples[0].languages == ("zh", language)
    last = json.loads(Path("out.jsonl").read_text("utf-8").splitlines()[-1])["messages"]
    assert [message["role"] for message in last] == ["system", "user", "assistant"]
    assert last[1]["content"].startswith("第20天,林远走了很远的路.\n")
    assert last[2]["content"] == lines(language, range(20, 25)).strip()


def test_each_filter_s_removals_are_counted_and_listed(prepare):
    source = "他走了。\n没有译文。\n……\n\n好啊😀\n坏\ufffd了。\n"
    target = "He left.\n\n...\n\nGood :)\nIt broke.\n"
    [example], report = prepare(source, target, "--removed removed.tsv")
    assert (example.source, example.translation) == ("他走了.\n好啊", "He left.\nGood")
    for line in [
        "unpaired lines: 1 line removed",
        "punctuation-only lines: 1 pair removed",
        "garbled text: 1 pair removed",
        "emoji: 0 pairs removed, and cut out of 1",
        "emoticons: 0 pairs removed, and cut out of 1",
        "Kept 2 of 5 pairs; punctuation normalised in 1.",
    ]:
        assert line in report.splitlines()
    assert "unpaired lines\t1\t没有译文。\n" in Path("removed.tsv").read_text("utf-8")


@pytest.mark.parametrize(("language", "kept"), [("de", [1, 5]), ("ru", [1, 5]), ("en", [1, 3, 5])])
def test_unaligned_and_overlong_chapters_are_removed(prepare, language, kept):
    source = {f"{n}.txt": chapter("zh", n, {3: 900, 4: 40}.get(n, 4)) for n in range(1, 6)}
    target = {
        "1-3.txt": chapter(language, 1) + chapter(language, 3, 900),
        "4-6.txt": "".join(chapter(language, n) for n in (4, 5, 6)),
    }
    examples, report = prepare(source, target, f"--to {language}")
    assert list(dict.fromkeys(days(example.document)[0] for example in examples)) == kept
    assert all(days(example.source) == days(example.translation) for example in examples)
    assert "unaligned chapters: 3 chapters removed" in report
    assert f"overlong chapters: {3 - len(kept)} chapter" in report


def test_equal_line_counts_do_not_pair_different_chapters(prepare):
    source = "".join(chapter("zh", n) for n in (1, 2, 4))
    examples, _ = prepare(source, "".join(chapter("de", n) for n in (1, 3, 4)))
    assert [days(example.translation)[0] for example in examples] == [1, 4]


@pytest.mark.parametrize("numbers", [(1, 3, 4), (1, 3)])
def test_files_without_headings_are_paired_by_their_numbers(prepare, numbers):
    source = {f"{n}.txt": lines("zh", [n]) for n in (1, 2, 3)}
    examples, report = prepare(source, {f"de-{n:03}.txt": lines("de", [n]) for n in numbers})
    assert [days(e.source + e.translation) for e in examples] == [[1, 1], [3, 3]]
    assert f"unaligned chapters: {len(numbers) - 1} chapter" in report


def test_files_that_nothing_pairs_are_refused(prepare):
    source = {f"{name}.txt": lines("zh", [1]) for name in "abc"}
    with pytest.raises(CommandError, match="3 chapters and the target 2, with no headings"):
        prepare(source, {f"{name}.txt": lines("de", [1]) for name in "ac"})


@pytest.mark.parametrize(("language", "end"), [("en", 25), ("de", 70), ("ru", 70)])
def test_lines_that_slip_and_recover_are_not_paired_out_of_step(prepare, language, end):
    ours, theirs = (
        corpus(f"data/ntrex/text.{code}").read_text("utf-8").splitlines(keepends=True)
        for code in ("zh", language)
    )
    assert "out of step" not in prepare("".join(ours), "".join(theirs))[1]
    ours, theirs = ours[:80], theirs[:80]
    truth, _ = prepare("".join(ours), "".join(theirs), "--chunk-size 1")
    ours.insert(10, "\n")
    theirs.insert(end, "\n")
    examples, report = prepare("".join(ours), "".join(theirs), "--chunk-size 1")
    assert "out of step in 1 document" in report
    right = [
        any(e.source in t.source and e.translation in t.translation for t in truth)
        for e in examples
    ]
    assert sum(right) > 0.9 * len(right)


def test_sentences_are_aligned_where_paragraphs_differ_and_none_is_lost(prepare):
    source, target = demo_text("source"), demo_text("draft-b")
    examples, _ = prepare(source, target, "--chunk-size 3 --removed removed.tsv")
    removed = [row.split("\t")[2] for row in Path("removed.tsv").read_text("utf-8").splitlines()]
    kept = "".join(example.source + example.translation for example in examples)
    letters = [sorted(filter(str.isalpha, t)) for t in (kept + "".join(removed), source + target)]
    assert letters[0] == letters[1]
    assert len(kept) > 0.95 * len(source + target)


def test_the_split_and_the_context_stay_within_documents(prepare):
    source, target = ("".join(chapter(code, n, 99) for n in range(1, 5)) for code in ("zh", "en"))
    training, _ = prepare(source, target, "--dev dev.jsonl --dev-share 0.25 --context both")
    development = read_examples(Path("dev.jsonl"))
    assert (len(training), len(development)) == (30, 10)
    assert not {e.document for e in training} & {e.document for e in development}
    for index, example in enumerate(training):
        for context in read_context(example.prompt):
            assert days(context)[-1:] == ([days(example.source)[0] - 1] if index % 10 else [])
            assert estimate_tokens(context) <= 512
    assert estimate_tokens(read_context(training[9].prompt)[1]) > 500


@pytest.mark.parametrize("extra", ["", "\n"])
def test_the_corpus_s_own_tags_part_documents(prepare, extra):
    source, target = (
        "".join(f'<CHAPTER id="{n}">\n{lines(code, [n])}</CHAPTER>\n' for n in (1, 2))
        for code in ("zh", "en")
    )
    examples, _ = prepare(source, extra + target)
    assert [days(e.source + e.translation) for e in examples] == [[1, 1], [2, 2]]


def test_shuffled_pairs_get_their_context_back(prepare):
    numbers = random.Random(0).sample(range(20), 20)
    originals = {"a.txt": lines("en", [*range(10), 5]), "b.txt": lines("en", range(10, 19))}
    examples, report = prepare(
        lines("zh", numbers), lines("en", numbers), "--target-originals web", web=originals
    )
    contexts = {days(e.source)[0]: days(read_context(e.prompt)[1]) for e in examples}
    expected = {n: list(range(n - n % 10, n)) for n in numbers}
    assert contexts == expected | {5: [], 19: []}  # One is there twice, and one not at all.
    assert "Found 18 of 20" in report


def test_no_context_carries_a_shuffled_pair_across_the_split(prepare):
    days_of = {"a.txt": [*range(10), 5], "b.txt": [*range(10, 20), 15]}
    ours = {name: lines("zh", numbers[2:]) for name, numbers in days_of.items()}
    theirs = {name: lines("en", numbers) for name, numbers in days_of.items()}
    options = "--source-originals zh --target-originals en --dev dev.jsonl --dev-share 0.5"
    training, _ = prepare(
        lines("zh", range(20)), lines("en", range(20)), options, zh=ours, en=theirs
    )
    held_out = {days(example.source)[0] for example in read_examples(Path("dev.jsonl"))}
    assert len(held_out) == 9
    assert not held_out & {
        day for e in training for turn in e.messages for day in days(turn.content)
    }


@pytest.mark.parametrize("name", ["source/1.txt", "link"])
def test_no_input_is_overwritten_under_another_name(prepare, name):
    source, target = {"1.txt": lines("zh", [1])}, lines("en", [1])
    prepare(source, target)
    Path("link").hardlink_to("target")
    with pytest.raises(CommandError, match="would be overwritten"):
        prepare(source, target, f"--removed {name}")


def test_seven_in_a_hundred_aligned_words_are_marked_but_none_held_out(command, tmp_path):
    folder, out, dev = corpus("data/ntrex"), tmp_path / "out.jsonl", tmp_path / "dev.jsonl"
    report = command(
        *("prepare_corpus", folder / "text.en", folder / "text.de", out, "--from", "en"),
        *("--documents", folder / "documents.txt", "--hints", "--dev", dev),
    )
    marked, aligned = days(re.search("Marked .*", report)[0].replace(",", ""))
    assert marked / aligned == pytest.approx(0.07, abs=0.005)
    hints = [(h, e) for e in read_examples(out) for h in re.findall(r"\[= (.*?)\]", e.source)]
    assert len(hints) == marked
    assert all(hint in example.translation for hint, example in hints)
    assert all(unmark(example.source) == example.source for example in read_examples(dev))
    assert ("Freitag", 1) in {(h, "Friday [= Freitag]" in e.source) for h, e in hints}


def test_only_an_edition_s_approved_chapters_are_taken(demo, command, tmp_path):
    arguments = "prepare_corpus", "--edition", demo.novel.slug, tmp_path / "out.jsonl"
    with pytest.raises(CommandError, match="no approved chapter"):
        command(*arguments)
    approver = User.objects.create(username="approver")
    for state in demo.chapters.filter(chapter__number__in=[1, 2]):
        workflow.approve(state, state.version, approver)
    workflow.mark_changed(demo.chunks.filter(chapter__number=1))
    command(*arguments)
    examples = read_examples(tmp_path / "out.jsonl")
    assert {example.document for example in examples} == {"chapter 2"}
    approved = "".join(c.text for c in demo.chunks.filter(chapter__number=2).order_by("position"))
    assert " ".join(example.translation for example in examples).split() == approved.split()


@pytest.mark.parametrize(
    ("source", "target", "options", "cause"),
    [
        (lines("zh", range(3)), lines("en", range(2)), "--aligned", "2 lines and the source has 3"),
        (lines("zh", range(3)), lines("en", range(3)), "--dev dev.jsonl", "whole documents"),
        (lines("zh", range(3)), lines("en", range(3)), "--dev source", "would be overwritten"),
        (lines("zh", range(3)), lines("en", range(3)), "--removed no/such", "folder that exists"),
        (lines("zh", range(3)), lines("en", range(3)), "--chunk-size 0", "1 or more"),
        (lines("zh", range(3)), lines("en", range(3)), "--edition book", "or --edition"),
        (lines("en", range(3)), lines("zh", range(3)), "", "The source comes first"),
        (lines("zh", range(3)), lines("ru", range(3)), "--to de", "left .foreign scripts: 3"),
        (lines("zh", range(3)), "", "", "target: The file is empty"),
    ],
)
def test_bad_input_is_refused(db, prepare, source, target, options, cause):
    with pytest.raises(CommandError, match=cause):
        prepare(source, target, options)
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n", "no examples"), ("{", "line 1 is not JSON"), ('{"messages": []}', "does not end with")],
)
def test_a_file_of_other_examples_is_refused(tmp_path, text, cause):
    (tmp_path / "in.jsonl").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_examples(tmp_path / "in.jsonl")


def test_unrelated_files_with_as_many_lines_are_refused(prepare):
    def prose(name):
        return [line for line in demo_text(name).splitlines(True) if len(line) > 25]

    source, target = prose("source"), prose("draft-a")
    size = min(len(source), len(target))
    unrelated = "".join(source[:size]), "".join(reversed(target[:size]))
    with pytest.raises(CommandError, match=r"as many lines.*--aligned"):
        prepare(*unrelated)
    assert prepare(*unrelated, "--aligned")[0]
