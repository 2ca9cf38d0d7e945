"""A pair as tensors, and batches of them."""

from collections.abc import Sequence

import torch
from torch import Tensor

Features = dict[str, Tensor]

UNKNOWN = -1.0
"""The label of padding, and of what nobody labelled."""


def length(features: Features) -> int:
    return len(features["source"]) + len(features["target"])


def by_length(lengths: Sequence[int], size: int) -> list[list[int]]:
    """Batches of indices. Items of like length go together, so that little is padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]


def collate(pairs: Sequence[Features]) -> Features:
    """Stack each kind of tensor, padded in every dimension."""
    batch = {}
    for name in pairs[0]:
        tensors = [pair[name] for pair in pairs]
        shape = map(max, zip(*(tensor.shape for tensor in tensors), strict=True))
        padding = UNKNOWN if name.endswith("labels") else 0
        batch[name] = torch.full([len(pairs), *shape], padding, dtype=tensors[0].dtype)
        for row, tensor in enumerate(tensors):
            batch[name][(row, *map(slice, tensor.shape))] = tensor
    return batch
