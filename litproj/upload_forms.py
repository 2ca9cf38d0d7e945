from typing import Any

from django import forms

from translation.forms import SeveralFilesField
from translation.models.novels import language_choices

TEXT_FILES = {"accept": ".txt,text/plain"}


class FilesForm(forms.Form):
    source = forms.FileField(
        label="Chinese text",
        required=False,
        widget=forms.FileInput(TEXT_FILES),
        help_text="A longer copy of the novel, or its next chapters.",
    )
    drafts = SeveralFilesField(
        required=False,
        help_text="Translations, as TXT. Each is named after its file, and the first one leads.",
    )
    glossary = forms.FileField(
        required=False, help_text="CSV, XLSX, TBX or JSON. Its translations become decisions."
    )

    def clean(self) -> None:
        if not self.files and not self.errors:
            raise forms.ValidationError("Choose a file.")

    @property
    def uploads(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("source", "drafts", "glossary")}


class NovelForm(FilesForm):
    title = forms.CharField(max_length=200)
    language = forms.ChoiceField(label="Translated into", choices=language_choices)
    source = forms.FileField(
        label="Chinese text",
        widget=forms.FileInput(TEXT_FILES),
        help_text="TXT in UTF-8, GB18030, Big5 or UTF-16.",
    )
    line_aligned = forms.BooleanField(
        label="Line N of each draft translates line N of the Chinese", required=False
    )
    field_order = ["title", "language"]


class EditionForm(forms.Form):
    language = forms.ChoiceField(choices=language_choices)
