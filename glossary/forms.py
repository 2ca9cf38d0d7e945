from typing import Any

from django import forms

from glossary.models import KINDS, MAX_LENGTH, Entry, Term, TermPair

MAX_PASSAGE = 100_000


class RenderingField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(max_length=MAX_LENGTH, required=required)

    def to_python(self, value: Any) -> str:
        return " ".join(str(value or "").split())


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=MAX_LENGTH)
    status = forms.ChoiceField(required=False, choices=[("", "Any status"), *Entry.Status.choices])
    kind = forms.ChoiceField(required=False, choices={"": "Any kind", **KINDS})
    term = forms.IntegerField(required=False)
    page = forms.IntegerField(required=False)
    decision = forms.IntegerField(required=False)


class DecisionForm(forms.Form):
    seen = forms.IntegerField(help_text="The newest decision in force when the page was drawn.")
    rendering = RenderingField(required=False)
    reject = forms.BooleanField(required=False)
    first_chapter = forms.IntegerField(required=False, min_value=1, max_value=10**6)
    last_chapter = forms.IntegerField(required=False, min_value=1, max_value=10**6)

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["reject"] == bool(data["rendering"]):
            raise forms.ValidationError("Type a rendering, or say that this is not a term.")
        first, last = data.get("first_chapter"), data.get("last_chapter")
        if first and last and first > last:
            raise forms.ValidationError("The first chapter comes after the last.")


class RuleForm(forms.Form):
    rendering = RenderingField()
    rule = forms.ChoiceField(required=False, choices=TermPair.Rule.choices)


class TermForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Term
        fields = ["kind", "gender", "note"]
        widgets = {"note": forms.Textarea({"rows": 2})}


class EditForm(forms.Form):
    seen = forms.IntegerField(help_text="The number of the revision that was on the page.")
    text = forms.CharField(required=False, max_length=MAX_PASSAGE)


class SettleForm(forms.Form):
    seen = forms.IntegerField()
    start = forms.IntegerField(required=False, help_text="Of a flag. None: the failed check.")
    accept = forms.BooleanField(required=False)
