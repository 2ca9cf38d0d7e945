import hashlib
from typing import Any

from django import forms
from django.db.models import QuerySet

from glossary.mining.script import is_han
from glossary.models import KINDS, Comment, Entry, Term, TermPair
from glossary.names import MAX_LENGTH
from translation.models import BookEdit, Footnote, LanguageModel

MAX_SOURCE = 40
MAX_PASSAGE = 100_000


class RenderingField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(max_length=MAX_LENGTH, required=required)

    def to_python(self, value: Any) -> str:
        return " ".join(str(value or "").split())


class SourceField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(label="Chinese", max_length=MAX_SOURCE, required=required)

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and (len(value.split()) > 1 or not any(map(is_han, value))):
            raise forms.ValidationError("Give the term in Chinese, with no spaces.")


class ChapterField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(required=False, min_value=1, max_value=10**6)


class FilterForm(forms.Form):
    q = forms.CharField(required=False, max_length=MAX_LENGTH)
    status = forms.ChoiceField(required=False, choices=[("", "Any status"), *Entry.Status.choices])
    kind = forms.ChoiceField(required=False, choices={"": "Any kind", **KINDS})
    chapter = ChapterField()

    def chosen(self) -> dict[str, Any]:
        """The filters that are set. One that makes no sense is ignored."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class DecisionForm(forms.Form):
    seen = forms.IntegerField(help_text="The newest decision in force when the page was drawn.")
    rendering = RenderingField(required=False)
    reject = forms.BooleanField(required=False)
    first_chapter = ChapterField()
    last_chapter = ChapterField()

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["reject"] == bool(data["rendering"]):
            raise forms.ValidationError("Type a rendering, or say that this is not a term.")
        first, last = data.get("first_chapter"), data.get("last_chapter")
        if first and last and first > last:
            raise forms.ValidationError("The first chapter comes after the last.")


class RenderingForm(forms.Form):
    rendering = RenderingField()


class RuleForm(RenderingForm):
    rule = forms.ChoiceField(required=False, choices=TermPair.Rule.choices)


class SourceForm(forms.Form):
    source = SourceField()
    rendering = RenderingField(required=False)


class TermForm(forms.ModelForm):  # type: ignore[type-arg]
    """Refuses to save over what someone else saved after the page was drawn."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Term
        fields = ["kind", "gender", "note"]
        widgets = {"note": forms.Textarea({"rows": 2})}

    def __init__(self, term: Term, data: Any = None) -> None:
        super().__init__(data, instance=term)
        self.stored = ", ".join(filter(None, [term.kind, term.gender, term.note]))
        self.version = hashlib.sha256(self.stored.encode()).hexdigest()[:16]

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("seen") != self.version:
            raise forms.ValidationError(
                f"Someone has just saved “{self.stored}”. Save again to replace that with yours."
            )


class CommentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Comment
        fields = ["text"]


class SeenForm(forms.Form):
    seen = forms.IntegerField(help_text="The number of the revision that was on the page.")


class EditForm(SeenForm):
    text = forms.CharField(required=False, max_length=MAX_PASSAGE)


class SettleForm(SeenForm):
    start = forms.IntegerField(required=False, help_text="Of a flag. None: the failed check.")
    accept = forms.BooleanField(required=False)


class FootnoteForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Footnote
        fields = ["anchor", "text"]


class RetranslationForm(forms.Form):
    model = forms.ModelChoiceField(LanguageModel.objects.none(), empty_label=None)
    instruction = forms.CharField(required=False, max_length=500)

    def __init__(self, models: QuerySet[LanguageModel], data: Any = None) -> None:
        super().__init__(data)
        self.fields["model"].queryset = models  # type: ignore[attr-defined]


class SearchForm(forms.ModelForm):  # type: ignore[type-arg]
    FIND, REPLACE, LEAVE_OUT = "find", "replace", "leave-out"

    action = forms.ChoiceField(choices={name: name for name in (FIND, REPLACE, LEAVE_OUT)})
    pattern = forms.RegexField(r"\A[^\r\n]*\Z", max_length=200, strip=False, label="Find")
    replacement = forms.RegexField(
        r"\A[^\r\n]*\Z", max_length=200, strip=False, required=False, label="Replace with"
    )

    class Meta:
        model = BookEdit
        fields = ["pattern", "replacement", "match_case", "whole_words"]

    def clean(self) -> None:
        super().clean()
        self.instance.leaves_out = self.cleaned_data.get("action") == self.LEAVE_OUT
        if self.instance.leaves_out and len(self.cleaned_data.get("pattern", "").strip("* ")) < 2:
            raise forms.ValidationError("Give at least two characters of the text to leave out.")
