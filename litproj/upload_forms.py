from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict

from litproj.uploads import Parcel
from translation.access import LINGUISTS
from translation.formats.readers import SUFFIXES
from translation.forms import SeveralFilesField, SeveralFilesInput
from translation.models import Edition, Novel
from translation.models.novels import language_choices

BOOKS = {"accept": ",".join(SUFFIXES)}


class FilesForm(forms.Form):
    source = SeveralFilesField(
        label="Chinese text",
        required=False,
        widget=SeveralFilesInput(BOOKS),
        help_text="A longer copy of the novel, or its next chapters.",
    )
    drafts = SeveralFilesField(
        required=False,
        widget=SeveralFilesInput(BOOKS),
        help_text="Translations. Each is named after its file, and the first one leads.",
    )
    draft_name = forms.CharField(
        label="Or treat those files as one draft, called",
        required=False,
        max_length=60,
        help_text="For a file to each chapter, or to continue a draft that is already here.",
    )
    glossary = forms.FileField(
        required=False,
        help_text="CSV, XLSX, TBX, JSON or another tool's list. Translations become decisions.",
    )

    def clean(self) -> None:
        if not self.files and not self.errors:
            raise forms.ValidationError("Choose a file.")

    def parcel(self) -> Parcel:
        names = ("source", "drafts", "glossary", "draft_name")
        return Parcel.of(**{name: self.cleaned_data[name] for name in names})


class TitleForm(forms.Form):
    title = forms.CharField(max_length=200)
    language = forms.ChoiceField(label="Translated into", choices=language_choices)
    line_aligned = forms.BooleanField(
        label="Line N of each draft translates line N of the Chinese", required=False
    )


class NovelForm(TitleForm, FilesForm):
    source = SeveralFilesField(
        label="Chinese text",
        widget=SeveralFilesInput(BOOKS),
        help_text="TXT, Markdown, EPUB or DOCX. For a file to each chapter, choose all or a ZIP.",
    )
    field_order = ["title", "language"]

    def clean(self) -> None:
        if not self.cleaned_data.get("source") and "source" not in self.errors:
            self.add_error("source", "Choose the Chinese text.")


class EditionForm(forms.Form):
    language = forms.ChoiceField(choices=language_choices)

    @classmethod
    def offer(cls, novel: Novel) -> "EditionForm | None":
        """A blank form with the languages that the novel lacks, if it lacks any."""
        taken = set(novel.editions.values_list("language", flat=True))
        free = {code: name for code, name in dict(language_choices()).items() if code not in taken}
        form = cls()
        form.fields["language"] = forms.ChoiceField(choices=free)
        return form if free else None


class CopyForm(forms.Form):
    """Offers the other editions in the same language whose terms the user may read."""

    prefix = "copy"

    def __init__(self, edition: Edition, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data)
        others = Edition.objects.filter(language=edition.language).exclude(pk=edition.pk)
        if not user.is_superuser:
            novels = user.memberships.filter(role__in=LINGUISTS).values("novel")
            others = others.filter(novel__in=novels)
        self.sources = others.select_related("novel")
        self.fields["source"] = forms.ModelChoiceField(
            self.sources, label="Copy the decided terms of", empty_label="Choose a novel"
        )


class XliffForm(forms.Form):
    xliff = forms.FileField(label="Edited XLIFF", widget=forms.FileInput({"accept": ".xliff,.xlf"}))


class OverruleForm(forms.Form):
    place = forms.IntegerField(min_value=0)
    is_overruling = forms.BooleanField(required=False)


class SplitForm(forms.Form):
    offset = forms.IntegerField()
    is_titled = forms.BooleanField(required=False)


class PairForm(forms.Form):
    number = forms.IntegerField(error_messages={"required": "Give a chapter's number."})
    with_following = forms.BooleanField(required=False)
