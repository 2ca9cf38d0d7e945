import json

import pytest

from tests.corpora import corpus
from translation.errors import InputError
from translation.lab.contrastive import SETS, Contrast, accuracy, read_contrasts

SOURCE = ["Here is a house.", "It is old."]
MASCULINE, FEMININE = "Il est vieux.", "Elle est vieille."
TARGETS = [
    {"correct": ["Un logis.", MASCULINE], "incorrect": ["Un logis.", FEMININE]},
    {"semi-correct": ["Une maison.", FEMININE], "incorrect": ["Une maison.", MASCULINE]},
]


@pytest.fixture
def sets(tmp_path):
    blocks = (
        {"src": SOURCE, "trg": TARGETS},
        {"examples": [{"src": SOURCE, "trg": t} for t in TARGETS]},
    )
    for name, block in zip(SETS, blocks, strict=True):
        (tmp_path / f"{name}.json").write_text(json.dumps({"1": block}))
    return tmp_path


@pytest.mark.parametrize("name", SETS)
def test_both_layouts_are_read(sets, name):
    assert read_contrasts(sets / f"{name}.json") == [
        Contrast(*SOURCE, "Un logis.", MASCULINE, FEMININE),
        Contrast(*SOURCE, "Une maison.", FEMININE, MASCULINE),
    ]


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"1": {"src": []}}'])
def test_another_file_is_refused(tmp_path, text):
    (tmp_path / "set.json").write_text(text)
    with pytest.raises(InputError, match="not a DiscEvalMT"):
        read_contrasts(tmp_path / "set.json")


@pytest.mark.parametrize("kind", ["chat", "seq2seq"])
def test_without_context_a_model_is_at_chance(tiny, kind, sets, command):
    rows = [line.split() for line in command("score_context", tiny[kind], sets).splitlines()]
    assert [row[0] for row in rows] == ["context", "none", "source", "target", "joined"]
    assert rows[1][1:] == ["50.0%", "50.0%"]


def test_the_real_sets_are_at_chance_too(tiny):
    from translation.lab.loading import load

    model, folder = load(str(tiny["seq2seq"])), corpus("data/discevalmt")
    for name in SETS:
        contrasts = read_contrasts(folder / f"{name}.json")
        assert len(contrasts) == 200
        # One anaphora pair has no mirror image.
        assert accuracy(model, contrasts, "none") == pytest.approx(0.5, abs=0.0051)


class Agreeing:
    """Finds a reply likelier if its gender is that of a noun that it has read or written."""

    tokens = reply = staticmethod(str.split)

    def prompt(self, messages):
        return " ".join(message["content"] for message in messages).split()

    def log_probabilities(self, pairs):
        pronouns = {"logis.": "Il", "maison.": "Elle"}
        return [
            [-1 + (w in map(pronouns.get, seen + reply)) for w in reply] for seen, reply in pairs
        ]


def test_only_the_preceding_translation_can_settle_a_gender(sets):
    contrasts = read_contrasts(sets / "anaphora.json")
    figures = [accuracy(Agreeing(), contrasts, c) for c in ("none", "source", "target", "joined")]
    assert figures == [0.5, 0.5, 1, 1]
