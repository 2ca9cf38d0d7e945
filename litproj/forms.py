from typing import Any

from django import forms

from litproj import pipeline
from translation.agents.presets import STANDARD
from translation.commissions.options import DEFAULT_CONTEXT, MAX_CONTEXT, Options
from translation.forms import BudgetForm, errors_shown_in
from translation.models import Edition, LanguageModel

NO_SUCH_MODEL = {"invalid_choice": "No model is called “%(value)s”."}


class AccountForm(forms.Form):
    name = forms.CharField(max_length=150)
    is_admin = forms.BooleanField(label="Administrator", required=False)


def _model_field(help_text: str) -> "forms.ModelChoiceField[LanguageModel]":
    return forms.ModelChoiceField(
        LanguageModel.objects.all(),
        to_field_name="name",
        required=False,
        empty_label="None",
        help_text=help_text,
        error_messages=NO_SUCH_MODEL,
    )


class RunForm(BudgetForm):
    translators = forms.ModelMultipleChoiceField(
        LanguageModel.objects.all(),
        to_field_name="name",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages=NO_SUCH_MODEL,
    )
    editor = _model_field("Merges the candidates. With none, the lead draft is taken.")
    extractor = _model_field("Finds renderings that the embedded miner missed.")
    proofreader = _model_field("Corrects flagged passages.")
    preset = forms.ChoiceField(
        choices={"standard": "Standard", "paper": "As published, at a higher cost"},
        initial=STANDARD.name,
    )
    first_chapter = forms.IntegerField(required=False, min_value=1, max_value=10**6)
    last_chapter = forms.IntegerField(required=False, min_value=1, max_value=10**6)
    context = forms.IntegerField(
        initial=DEFAULT_CONTEXT,
        min_value=0,
        max_value=MAX_CONTEXT,
        help_text="Characters of the preceding Chinese that a translator is shown.",
    )
    with_translation = forms.BooleanField(
        label="Show their translation too (each chapter then runs in order)", required=False
    )
    accept_suggestions = forms.BooleanField(
        label="Decide every open term as suggested", required=False
    )

    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(data)
        self.edition = edition

    def clean(self) -> None:
        if not self.errors:
            with errors_shown_in(self):
                pipeline.check(self.edition, self.options, self.cleaned_data["budget"])

    @property
    def options(self) -> Options:
        data = self.cleaned_data
        # The order in which translators were given becomes the rank of their drafts.
        named = self["translators"].data
        translators = sorted(data["translators"], key=lambda model: named.index(model.name))
        return Options(
            translators=[model.pk for model in translators],
            preset_name=data["preset"],
            **{
                role: data[role] and data[role].pk
                for role in ("editor", "extractor", "proofreader")
            },
            **{name: data[name] for name in ("first_chapter", "last_chapter", "context")},
            **{name: data[name] for name in ("with_translation", "accept_suggestions")},
        )
