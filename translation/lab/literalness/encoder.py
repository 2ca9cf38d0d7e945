"""The pretrained encoder, which never changes, so that its work serves every epoch and fold."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from translation.errors import InputError
from translation.lab.literalness.batching import UNKNOWN, Features, by_length
from translation.lab.literalness.pairs import Pair
from translation.lab.literalness.settings import Design
from translation.lab.runtime import device, loading_plainly, prefers_bf16
from translation.text.spans import Span, overlap

MAX_TOKENS = 256
"""Of each side of a pair. The rest is not read."""
SAMPLE = 128
"""How many pairs it takes to find the centres."""

_PAIRS_AT_ONCE = 128
_TEXTS_AT_ONCE = 16
_FAMILIES = {"xlm-roberta", "roberta", "bert"}  # Their layers are called alike.


class _Text(NamedTuple):
    states: Tensor
    """Token × layer × width, where layer 0 is the embeddings."""
    spans: list[Span]


class Encoder:
    def __init__(self, design: Design) -> None:
        self.frozen_layers = design.layers - design.tuned_layers
        self.dtype = torch.bfloat16 if prefers_bf16() else torch.float32
        # The library would list every layer that is left out.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        name = design.encoder
        with loading_plainly(name):
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            if config.model_type not in _FAMILIES:
                raise InputError(f"{name} is not a BERT or RoBERTa encoder.")
            if config.num_hidden_layers < design.layers:
                raise InputError(f"{name} has only {config.num_hidden_layers} layers.")
            config.num_hidden_layers = design.layers
            self.tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            network = AutoModel.from_pretrained(
                name, config=config, dtype=self.dtype, use_safetensors=True, trust_remote_code=False
            )
        self.network = network.to(device()).eval().requires_grad_(False)

    def centres(self, pairs: Sequence[Pair]) -> Tensor:
        """Side × layer × width: each language's mean state, which says nothing of meaning."""
        sample = pairs[:: 1 + (len(pairs) - 1) // SAMPLE]
        sides = [pair.source for pair in sample], [pair.target for pair in sample]
        return torch.stack(
            [
                torch.cat([text.states[1:-1] for text in self._encode(side).values()])
                .float()
                .mean(0)
                for side in sides
            ]
        )

    def read(self, pairs: Sequence[Pair], centres: Tensor) -> list[Features]:
        features = {}
        with tqdm(desc="Reading", total=len(pairs), disable=None, leave=False) as bar:
            for numbers in by_length([len(pair.source) for pair in pairs], _PAIRS_AT_ONCE):
                texts = self._encode([text for n in numbers for text in pairs[n][:2]])
                for n in numbers:
                    pair = pairs[n]
                    sides = texts[pair.source], texts[pair.target]
                    features[n] = self._features(pair, *sides, centres)
                bar.update(len(numbers))
        return [features[n] for n in range(len(pairs))]

    def _encode(self, texts: Sequence[str]) -> dict[str, _Text]:
        encoded, distinct = {}, list(dict.fromkeys(texts))
        for numbers in by_length(list(map(len, distinct)), _TEXTS_AT_ONCE):
            batch = [distinct[n] for n in numbers]
            inputs = self.tokenizer(
                batch,
                padding=True,
                truncation=True,
                max_length=MAX_TOKENS,
                return_offsets_mapping=True,
                return_tensors="pt",
            )
            offsets, lengths = inputs.pop("offset_mapping"), inputs["attention_mask"].sum(1)
            output = self.network(**inputs.to(device()), output_hidden_states=True)
            states = torch.stack(output.hidden_states, 2).cpu()
            for text, row, spans, length in zip(batch, states, offsets, lengths, strict=True):
                encoded[text] = _Text(row[:length], spans[:length].tolist())
        return encoded

    def _features(self, pair: Pair, source: _Text, target: _Text, centres: Tensor) -> Features:
        ours = normalize(source.states - centres[0], dim=-1)
        theirs = normalize(target.states - centres[1], dim=-1)
        features = {
            "similarities": torch.einsum("sld,tld->stl", ours, theirs).half(),
            "centres": centres[:, [0, -1]],
            "label": torch.tensor(float(pair.label)),
            "phrase_labels": torch.tensor([float(phrase.is_free) for phrase in pair.phrases]),
        }
        for side, (name, text) in enumerate({"source": source, "target": target}.items()):
            free = torch.full([len(text.spans)], UNKNOWN)
            if pair.free_words:
                free = _members([pair.free_words.words(side)], text)[0]
            features |= {
                name: text.states[:, [0, self.frozen_layers]],
                f"{name}_mask": torch.ones(len(text.spans), dtype=torch.bool),
                f"{name}_phrases": _members([phrase.words(side) for phrase in pair.phrases], text),
                f"{name}_labels": free,
            }
        return features


def _members(phrases: Sequence[Sequence[Span]], text: _Text) -> Tensor:
    """Phrase × token: 1 where the token is part of the phrase."""
    rows = [
        [any(overlap(token, word) for word in words) for token in text.spans] for words in phrases
    ]
    return torch.tensor(rows, dtype=torch.float32).view(len(phrases), len(text.spans))
