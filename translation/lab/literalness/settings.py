"""How a detector is built and trained."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt

Task = Literal["human", "free"]


class Design(BaseModel):
    """It is saved with the weights."""

    model_config = ConfigDict(frozen=True)

    encoder: str = "FacebookAI/xlm-roberta-base"
    layers: PositiveInt = 9
    """How many of the encoder's layers are kept. Languages line up best below the top."""
    tuned_layers: NonNegativeInt = 1
    """How many of those, from the top, are fine-tuned. The rest read each text only once."""
    task: Task | None = None
    """What it was last trained to tell."""


class Schedule(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    epochs: PositiveInt = 2
    batch_size: PositiveInt = 16
    learning_rate: PositiveFloat = 1e-4
    """The encoder's."""
    head_learning_rate: PositiveFloat = 2e-3
    seed: int = Field(default=0, ge=0, lt=2**32)
