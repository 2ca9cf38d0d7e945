"""A toy language pair in the authors' file formats, and a tiny encoder that reads it.

A literal translation repeats a word, and a free one puts another in its place.
"""

import random
from io import StringIO

import pytest
from django.core.management import call_command

from translation.lab.literalness.annotations import CORPUS

WORDS = [f"w{number}" for number in range(40)]


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def sentence(chance, is_free):
    *source, spare = chance.sample(WORDS, 5)
    target, techniques = list(source), ["literal"] * len(source)
    if is_free:
        place = chance.randrange(len(source))
        target[place], techniques[place] = spare, "modulation"
    return " ".join(source), " ".join(target), techniques


def write_talks(folder, name, sentences):
    rows = list(enumerate(sentences, 1))
    write(folder / f"{name}.crp", [f"{n}\n{source}\n{target}" for n, (source, target, _) in rows])
    links = [[str(n), *(f"{i}:{i}:{t}" for i, t in enumerate(row[2]))] for n, row in rows]
    write(folder / f"{name}.aln", map(" ".join, links))


def write_sample(folder, sentences):
    for side, language in enumerate(["en", "fr"]):
        for ending in language, f"{language}.bpe":
            write(folder / f"sub10.balanced.{ending}", [row[side] for row in sentences])
    links = []
    for _, _, techniques in sentences:
        places = {techniques.index(t) + 1: t for t in ("literal", "modulation")}
        links.append("\t".join(f"[{n}]:[{n}]:{t}" for n, t in places.items()))
    write(folder / "sub10.balanced.data", links)


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    root, chance = tmp_path_factory.mktemp("corpus"), random.Random(0)
    (folder := root / CORPUS).mkdir(parents=True)
    write_talks(folder, "all", [sentence(chance, n % 2) for n in range(200)])
    write_talks(folder, "subCorpus10", test := [sentence(chance, n % 2) for n in range(40)])
    write_sample(folder, test[1::2])
    return root


@pytest.fixture
def toy_versions(tmp_path):
    """The arguments for files in which the machine is literal and the person is not."""
    chance = random.Random(1)
    source, human, _ = zip(*(sentence(chance, True) for _ in range(150)), strict=True)
    return [
        write(tmp_path / "source", source),
        *("--human", write(tmp_path / "human", human)),
        *("--machine", write(tmp_path / "machine", source)),
    ]


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    torch = pytest.importorskip("torch")
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast, XLMRobertaConfig, XLMRobertaModel

    folder = tmp_path_factory.mktemp("encoder")
    vocabulary = {word: n for n, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *WORDS])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>").save_pretrained(folder)
    config = XLMRobertaConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=32,
        num_attention_heads=2,
        num_hidden_layers=3,
    )
    torch.manual_seed(0)
    XLMRobertaModel(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def command():
    """Runs a command, and returns what it printed."""

    def run(name, *arguments):
        call_command(name, *map(str, arguments), stdout=(output := StringIO()))
        return output.getvalue()

    return run


@pytest.fixture(scope="session")
def trained(command, tiny_encoder, toy_corpus, tmp_path_factory):
    """The folder of a detector of free translation, and the report of its training."""
    folder = tmp_path_factory.mktemp("detector")
    options = "--encoder", tiny_encoder, "--layers", 2, "--epochs", 6, "--folds", 2
    return folder, command("train_detector", toy_corpus, folder, *options)
