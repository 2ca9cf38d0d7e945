"""What is trained: copies of the encoder's top layers, and the head."""

from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from translation.lab.literalness.batching import UNKNOWN, Features
from translation.lab.literalness.encoder import Encoder
from translation.lab.literalness.head import Head, Logits, Side

_SENTENCE_WEIGHT = 0.5
_FREE_PHRASE_WEIGHT = 10.0  # About as many literal phrases come with each free one.


class Network(nn.Module):  # type: ignore[misc,unused-ignore]
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        config = encoder.network.config
        self.is_bf16 = encoder.dtype == torch.bfloat16
        top = encoder.network.encoder.layer[encoder.frozen_layers :]
        self.layers = deepcopy(top).float().requires_grad_(True)
        # A similarity for the embeddings, for each pretrained layer, and for the tuned states.
        self.head = Head(config.hidden_size, config.num_hidden_layers + 2)

    def forward(self, **batch: Tensor) -> dict[str, Tensor]:
        """The loss, as the trainer wants it. Whatever is labelled counts."""
        logits = self.logits(batch)
        loss = (
            _SENTENCE_WEIGHT * _loss(logits.sentences, batch["label"])
            + _loss(logits.source, batch["source_labels"])
            + _loss(logits.target, batch["target_labels"])
            + _loss(logits.phrases, batch["phrase_labels"], _FREE_PHRASE_WEIGHT)
        )
        return {"loss": loss}

    def logits(self, batch: Features) -> Logits:
        source, target = (
            self._side(batch, name, batch["centres"][:, None, n])
            for n, name in enumerate(["source", "target"])
        )
        ours, theirs = (normalize(side.states[:, :, 1], dim=-1) for side in (source, target))
        cosines = torch.cat([batch["similarities"].float(), (ours @ theirs.mT)[..., None]], -1)
        logits: Logits = self.head(source, target, cosines)
        return logits

    def _side(self, batch: Features, name: str, centre: Tensor) -> Side:
        (alone, states), mask = batch[name].float().unbind(2), batch[f"{name}_mask"]
        with torch.autocast(mask.device.type, torch.bfloat16, enabled=self.is_bf16):
            for layer in self.layers:
                states = layer(states, mask[:, None, None])
        return Side(
            torch.stack([alone, states.float()], 2) - centre, mask, batch[f"{name}_phrases"]
        )


def _loss(logits: Tensor, labels: Tensor, positive_weight: float = 1.0) -> Tensor:
    weights = torch.where(labels == 1, positive_weight, 1.0) * (labels != UNKNOWN)
    total = binary_cross_entropy_with_logits(logits, labels.clamp(min=0), weights, reduction="sum")
    return total / weights.sum().clamp(min=1)
