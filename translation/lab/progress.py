"""Reports a trainer's progress in plain lines, which suit a log file as well as a terminal."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from transformers import TrainerCallback


class Progress(TrainerCallback):  # type: ignore[misc,unused-ignore]
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say

    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.started, self.first_step = time.monotonic(), state.global_step

    def on_log(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if (loss := kwargs["logs"].get("loss")) is not None:
            step, steps = state.global_step, state.max_steps
            pace = (time.monotonic() - self.started) / (step - self.first_step)
            left = timedelta(seconds=round(pace * (steps - step)))
            self.say(f"Step {step:,} of {steps:,}: loss {loss:.3f}, {left} left.")
