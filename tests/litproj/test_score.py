import json
from io import StringIO

import pytest
import sacrebleu
from django.core.management import CommandError, call_command

from tests.corpora import corpus

pytestmark = pytest.mark.django_db

LINES = "".join(f"On day {n}, Lin Yuan walked the mountain path.\n" for n in range(12))


def score(*arguments):
    call_command("score", *map(str, arguments), stdout=(output := StringIO()))
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def test_ribes_is_the_official_scripts():
    folder = corpus("data/ribes")
    figures = score(folder / "hyp.txt", "--reference", folder / "ref.txt", "--json")
    assert f"{figures['ribes']:.6f}" == (folder / "official.out").read_text().split()[-4]


def test_bleu_and_chrf_are_sacrebleus_with_several_references():
    folder = corpus("data/ted-mqm")
    paths = [folder / f"{name}.en" for name in ("NiuTrans", "ref", "refB")]
    figures = score(
        paths[0], "--reference", *paths[1:], "--documents", folder / "documents.txt", "--json"
    )
    text, *references = (path.read_text("utf-8").splitlines() for path in paths)
    assert figures["bleu"] == sacrebleu.corpus_bleu(text, references).score
    assert figures["chrf"] == sacrebleu.corpus_chrf(text, references).score
    assert figures["d_bleu"] > figures["bleu"]
    assert figures["signatures"]["bleu"].startswith("nrefs:2|")


def test_encodings_and_line_endings_change_nothing(write):
    saved = write("windows.txt", LINES.replace("\n", "\r\n").rstrip(), "utf-16")
    figures = score(saved, "--reference", write("ref.txt", LINES), "--json")
    assert [figures[name] for name in ("bleu", "d_bleu", "chrf")] == pytest.approx([100] * 3)


def test_chinese_gets_its_own_tokenizer_unless_another_is_named(write):
    files = (
        write("hyp", "林远在山路上走了很久。"),
        "--reference",
        write("ref", "林远在山路上走了一天。"),
    )
    assert "tok:zh" in score(*files)
    assert score(*files, "--json")["bleu"] > 50
    assert score(*files, "--tokenize", "13a", "--json")["bleu"] == 0


def test_a_system_is_no_different_from_itself(write):
    text = write("hyp.txt", LINES.replace("day 1", "night 1"))
    arguments = text, "--reference", write("ref.txt", LINES), "--baseline", text
    assert score(*arguments, "--json")["p_values"] == {
        "d_bleu": None,
        **dict.fromkeys(["bleu", "chrf", "ribes"], 1),
    }
    assert "p = 1.000" in score(*arguments)


@pytest.mark.parametrize(
    ("reference", "message"),
    [("One line.\n", r"ref.txt has 1 line, where .*hyp.txt has 12"), ("", "ref.txt: ")],
)
def test_a_bad_file_is_named_in_one_line(write, reference, message):
    with pytest.raises(CommandError, match=message):
        score(write("hyp.txt", LINES), "--reference", write("ref.txt", reference))
