"""Fields that several of the quality forms have."""

from collections.abc import Sequence

from django import forms

from translation.evaluation import systems
from translation.evaluation.campaigns import DEFAULT_SEED, MAX_SEED


def systems_field(label: str, names: Sequence[str], chosen: Sequence[str]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label,
        choices={name: systems.label(name) for name in names},
        initial=chosen,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one text."},
    )


def seed_field() -> forms.Field:
    return forms.IntegerField(
        initial=DEFAULT_SEED,
        min_value=0,
        max_value=MAX_SEED,
        help_text="The same seed draws the same sample.",
    )
