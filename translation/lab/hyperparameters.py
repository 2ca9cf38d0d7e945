"""The choices of a fine-tuning run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hyperparameters:
    """A run is resumed only with the same ones."""

    epochs: float = 1
    steps: int = -1
    """If positive, it overrides the epochs."""
    learning_rate: float = 2e-4
    batch_size: int = 4
    accumulate: int = 1
    rank: int = 16
    max_length: int = 4096
    """Tokens in a prompt and its translation together."""
    dev_size: int = 250
