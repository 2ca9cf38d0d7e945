"""What a model's work is expected to cost."""

from dataclasses import dataclass
from decimal import Decimal

from translation.agents.estimates import Estimate
from translation.errors import InputError
from translation.models import LanguageModel


@dataclass(frozen=True)
class Line:
    agent: str
    model: LanguageModel
    estimate: Estimate

    def __str__(self) -> str:
        calls, read, written = self.estimate
        cost = "" if self.cost is None else f", cost {self.cost:,.2f}"
        tokens = f"{read:,} tokens in, {written:,} out"
        return f"{self.model}, as {self.agent}: about {calls:,} calls, {tokens}{cost}."

    @property
    def cost(self) -> Decimal | None:
        if not self.model.is_priced:
            return None
        return self.model.cost(self.estimate.input, self.estimate.output)


def check_budget(model: LanguageModel, budget: Decimal | None) -> None:
    if budget is not None and not model.is_priced:
        raise InputError(f"A budget needs prices, and {model} has none.")
