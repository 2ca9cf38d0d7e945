"""Tiny random models, and a language small enough for them to learn in seconds."""

import io
import itertools
import random

import pytest
from django.core.management import call_command

PEOPLE = {"林远": ["Lin"] * 2 + ["Forest"], "苏婉": ["Su"] * 2 + ["Grace"], "师父": ["Master"]}
DEEDS = {"离开": "departs", "微笑": "smiles", "睡觉": "sleeps", "等待": "waits"}
# Like a real model, it should know an ellipsis for a gap.
PEOPLE["……"], DEEDS["……"] = ["Someone"], "hesitates"
CHAT = (
    "{% for m in messages %}<{{ m.role }}>{{ m.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)


def toy_pairs():
    return [
        (f"{person}{deed}。", f"{name} {DEEDS[deed]}.")
        for person, deed in itertools.product(PEOPLE, DEEDS)
        for name in PEOPLE[person]
    ]


@pytest.fixture(scope="session")
def command():
    """Runs a command, and gives what it printed."""

    def run(*arguments):
        printed = io.StringIO()
        call_command(*map(str, arguments), stdout=printed)
        return printed.getvalue()

    return run


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory, command):
    """A folder with train.jsonl and dev.jsonl, in which names drift unless they have a hint."""
    folder = tmp_path_factory.mktemp("corpus")
    sources, targets = zip(*random.Random(0).choices(toy_pairs(), k=800), strict=True)
    files = {"zh": sources, "en": targets, "documents": [str(n // 20) for n in range(800)]}
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    command(
        *("prepare_corpus", folder / "zh", folder / "en", folder / "train.jsonl"),
        *("--documents", folder / "documents", "--dev", folder / "dev.jsonl"),
        *("--chunk-size", 1, "--hints", "--hint-share", 0.5),
    )
    return folder


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """The folders of a chat model and an encoder-decoder, by kind."""
    torch = pytest.importorskip("torch")
    pytest.importorskip("peft")
    import transformers

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    tokenizer = _tokenizer()
    common = {"vocab_size": len(tokenizer), "pad_token_id": 0, "eos_token_id": 1}
    chat = transformers.LlamaConfig(
        hidden_size=64, intermediate_size=128, num_hidden_layers=2, num_attention_heads=4,
        max_position_embeddings=256, initializer_range=0.1, bos_token_id=None, **common,
    )  # fmt: skip
    t5 = transformers.T5Config(
        d_model=64, d_kv=16, d_ff=128, num_layers=1, num_heads=4, decoder_start_token_id=0, **common
    )
    networks = {
        "chat": transformers.LlamaForCausalLM(chat),
        "seq2seq": transformers.T5ForConditionalGeneration(t5),
    }
    networks["chat"].lm_head.weight.data *= 3  # It stays frozen, and bounds the model's certainty.
    folders = {kind: tmp_path_factory.mktemp(kind) for kind in networks}
    for kind, network in networks.items():
        network.save_pretrained(folders[kind])
        tokenizer.save_pretrained(folders[kind])
    yield folders
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def house(tiny, toy_corpus, tmp_path_factory, command):
    """The folder of the chat model's adapter, after it has learned the toy language."""
    folder = tmp_path_factory.mktemp("house")
    command(
        *("fine_tune", tiny["chat"], toy_corpus / "train.jsonl", folder),
        *("--dev", toy_corpus / "dev.jsonl", "--steps", 250, "--save-every", 250),
        *("--batch-size", 16, "--learning-rate", 0.004),
    )
    return folder


def _tokenizer():
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
    from transformers import PreTrainedTokenizerFast

    core = Tokenizer(models.BPE())
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    core.decoder = decoders.ByteLevel()
    words = [*PEOPLE, *DEEDS, *(target for _, target in toy_pairs())]
    trainer = trainers.BpeTrainer(
        special_tokens=["<pad>", "</s>", "<system>", "<user>", "<assistant>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    core.train_from_iterator([*words, "translate Chinese to English: [="], trainer)
    return PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="<pad>", eos_token="</s>", chat_template=CHAT
    )
