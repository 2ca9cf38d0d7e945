"""Judges tokens, phrases and sentences by comparing each token with its counterpart.

A small corpus cannot teach an encoder to align, so the head is given the alignment: how alike
every two tokens are in each layer.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

WIDTH = 96
DROPOUT = 0.2

_NEVER = -1e4
_SHARPNESS = 5.0  # Of the soft alignment.
_TOKEN_PRIOR = -2.0  # The log odds that a token is free.


class Side(NamedTuple):
    states: Tensor
    """Pair × token × 2 × width: the token alone, and in its context."""
    mask: Tensor
    phrases: Tensor
    """Pair × phrase × token."""


class Logits(NamedTuple):
    sentences: Tensor
    phrases: Tensor
    source: Tensor
    target: Tensor


class _Compared(NamedTuple):
    tokens: Tensor
    phrase_meanings: Tensor
    phrase_evidence: Tensor


class Head(nn.Module):  # type: ignore[misc,unused-ignore]
    def __init__(self, width: int, channels: int) -> None:
        """`channels` is the number of similarities that two tokens have."""
        super().__init__()
        self.drop = nn.Dropout(DROPOUT)
        self.project = nn.Sequential(
            nn.LayerNorm(width, elementwise_affine=False),
            nn.Flatten(-2),
            nn.Linear(2 * width, WIDTH),
            self.drop,
        )
        self.mix = nn.Parameter(torch.ones(channels) / channels)
        self.token_links = nn.Linear(3 * channels + 2, WIDTH)
        self.token_meanings = nn.Linear(4 * WIDTH, WIDTH)
        self.neighbours = nn.Conv1d(WIDTH, WIDTH, 3, padding=1)
        self.token = nn.Linear(WIDTH, 2)
        self.phrase_links = nn.Linear(5 * channels + 4, WIDTH)
        self.phrase_meanings = nn.Linear(6 * WIDTH, WIDTH)
        self.phrase = nn.Linear(WIDTH, 1)
        self.sentence = nn.Parameter(torch.tensor([1.0, 0.0]))

    def forward(self, source: Side, target: Side, cosines: Tensor) -> Logits:
        """`cosines` is pair × source token × target token × channel."""
        source, target = (s._replace(states=self.project(s.states)) for s in (source, target))
        alike = 4 * cosines - 1  # Roughly standard scores.
        ours = self._compare(source, target, alike)
        theirs = self._compare(target, source, alike.transpose(1, 2))
        here, there = (
            (self.token(self.drop(compared.tokens))[..., n] + _TOKEN_PRIOR).masked_fill(
                ~side.mask, _NEVER
            )
            for n, (side, compared) in enumerate([(source, ours), (target, theirs)])
        )
        # A sentence is free if any of its words is.
        sentences = torch.cat([here, there], 1).logsumexp(1) * self.sentence[0] + self.sentence[1]
        return Logits(sentences, self._phrases(source, target, ours, theirs, alike), here, there)

    def _compare(self, side: Side, other: Side, alike: Tensor) -> _Compared:
        real = side.mask[:, :, None] & other.mask[:, None]
        scores = (_SHARPNESS * alike @ self.mix).masked_fill(~real, _NEVER)
        chooses, is_chosen = scores.softmax(2) * real, scores.softmax(1) * real
        mutual = chooses * is_chosen
        best = alike.masked_fill(~other.mask[:, None, :, None], _NEVER).amax(2)
        links = [
            best,
            *(torch.einsum("bst,bstc->bsc", weights, alike) for weights in (chooses, mutual)),
            *(weights.sum(2, keepdim=True).clamp(max=3) for weights in (mutual, is_chosen)),
        ]
        meanings = _contrast(side.states, chooses @ other.states)
        tokens = gelu(self.token_links(torch.cat(links, -1)) + self.token_meanings(meanings))
        tokens = tokens * side.mask[..., None]
        tokens = tokens + gelu(self.neighbours(self.drop(tokens).mT).mT)

        # Each token's best match within the opposite phrase (a soft maximum), and anywhere.
        within, opposite = _shares(side), _shares(other)
        matched = torch.einsum("bstc,bpt->bpsc", (3 * alike).exp(), opposite).add(1e-6).log() / 3
        evidence = [
            torch.einsum("bps,bpsc->bpc", within, matched),
            within @ best,
            (within @ mutual * other.phrases).sum(2, keepdim=True),
            _sizes(side).log(),
        ]
        return _Compared(tokens, within @ side.states, torch.cat(evidence, -1))

    def _phrases(
        self, source: Side, target: Side, ours: _Compared, theirs: _Compared, alike: Tensor
    ) -> Tensor:
        here, there = _shares(source), _shares(target)
        mean = torch.einsum("bps,bstc,bpt->bpc", here, alike, there)
        links = torch.cat([mean, ours.phrase_evidence, theirs.phrase_evidence], -1)
        contrast = _contrast(ours.phrase_meanings, theirs.phrase_meanings)
        meanings = torch.cat([contrast, here @ ours.tokens, there @ theirs.tokens], -1)
        hidden = gelu(self.phrase_links(links) + self.phrase_meanings(self.drop(meanings)))
        logits: Tensor = self.phrase(self.drop(hidden))
        return logits[..., 0]


def _contrast(one: Tensor, other: Tensor) -> Tensor:
    return torch.cat([one, other, one * other, (one - other).abs()], -1)


def _sizes(side: Side) -> Tensor:
    return side.phrases.sum(2, keepdim=True).clamp(min=1)


def _shares(side: Side) -> Tensor:
    """Weights that average each phrase's tokens."""
    return side.phrases / _sizes(side)
