import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from django import forms
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.forms.models import model_to_dict

from translation.errors import InputError
from translation.lab.names import locate
from translation.lab.runtime import require_lab
from translation.models import Edition, LanguageModel, Role

Upload: TypeAlias = "UploadedFile[bytes]"


@contextmanager
def errors_shown_in(form: forms.BaseForm) -> Iterator[None]:
    """Put an input error from the operation behind a form above that form."""
    try:
        yield
    except InputError as error:
        form.add_error(None, str(error))


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Upload]:
        clean_one = super().clean
        return [clean_one(upload, initial) for upload in data or ()]


class BudgetForm(forms.Form):
    budget = forms.DecimalField(
        required=False,
        min_value=0,
        max_digits=12,
        decimal_places=2,
        help_text="In the currency of the models' prices. The run pauses before it spends more.",
    )


class SettingsForm(forms.Form):
    title = forms.CharField(max_length=200)
    lead = forms.ChoiceField(
        label="Lead draft", help_text="Taken for every passage in which it passes the checks."
    )
    chunk_size = Edition._meta.get_field("chunk_size").formfield(min_value=1, max_value=80)
    style_note = forms.CharField(
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="Sent to translator and editor models.",
    )

    def __init__(self, edition: Edition, data: Any = None) -> None:
        initial = model_to_dict(edition.novel, ["title", "style_note"])
        initial["chunk_size"] = edition.chunk_size
        super().__init__(data, initial=initial)
        drafts = edition.drafts.filter(is_reference=False)
        if choices := list(drafts.values_list("pk", "name")):
            self.fields["lead"].choices = choices  # type: ignore[attr-defined]
            self.initial["lead"] = choices[0][0]
        else:
            del self.fields["lead"]


class CorrectionForm(forms.Form):
    text = forms.CharField(
        max_length=100_000, strip=False, widget=forms.Textarea({"rows": 24, "lang": "zh"})
    )


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.TRANSLATOR)


class MemberForm(InvitationForm):
    name = forms.CharField(label="Account", max_length=150)
    field_order = ["name"]


class AssignmentForm(forms.Form):
    first = forms.IntegerField(min_value=1, max_value=10**6)
    last = forms.IntegerField(min_value=1, max_value=10**6)
    user = forms.ModelChoiceField(User.objects.none(), required=False, empty_label="nobody")

    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(data)
        linguists = edition.novel.memberships.exclude(role=Role.ANNOTATOR).values("user")
        users = User.objects.filter(pk__in=linguists).order_by("username")
        self.fields["user"].queryset = users  # type: ignore[attr-defined]


class LanguageModelForm(forms.ModelForm):  # type: ignore[type-arg]
    key = forms.CharField(
        required=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Stored encrypted, and never shown again. Leave empty to keep the stored key.",
    )

    class Meta:
        model = LanguageModel
        fields = [
            *("name", "api", "model_id", "base_url", "key_variable", "key"),
            *("input_price", "cached_price", "output_price"),
            *("concurrency", "requests_per_minute", "tokens_per_minute", "max_output_tokens"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["api"] = self.instance.api or LanguageModel.Api.OPENAI
        # A model's drafts bear its name.
        self.fields["name"].disabled = self.instance.pk is not None

    def clean_key_variable(self) -> str:
        """A key that was pasted here by mistake would be shown in messages."""
        name: str = self.cleaned_data["key_variable"]
        if name and not name.isupper() and name not in os.environ:
            raise forms.ValidationError("Give a variable's name, such as MY_API_KEY, not the key.")
        return name

    def clean(self) -> None:
        from translation.commissions.keys import encrypt  # Slow to import, and seldom needed.

        super().clean()
        key, variable = self.cleaned_data.get("key"), self.cleaned_data.get("key_variable")
        if self.cleaned_data.get("api") == LanguageModel.Api.LOCAL:
            self._clean_local()
        elif key and variable:
            self.add_error("key", "Give a key or a variable, not both.")
        elif key:
            self.instance.encrypted_key = encrypt(key)
        elif variable or {"api", "base_url"} & set(self.changed_data):
            # A stored key never follows its model to another server.
            self.instance.encrypted_key = ""

    def _clean_local(self) -> None:
        data = self.cleaned_data
        for name in ("base_url", "key_variable", "key"):
            if data.get(name):
                self.add_error(name, "A local model has no server and no key.")
        self.instance.encrypted_key = ""
        data["concurrency"] = 1  # Its requests take turns, and would only hold up threads.
        if data.get("model_id"):
            with errors_shown_in(self):
                data["model_id"] = locate(data["model_id"])
                require_lab()
