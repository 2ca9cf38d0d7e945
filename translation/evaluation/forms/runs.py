"""Forms that start a run."""

from abc import abstractmethod
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef

from translation.commissions.costs import Line, check_budget
from translation.evaluation import judging, sweeping, systems
from translation.evaluation.forms.fields import seed_field, systems_field
from translation.evaluation.models import Passage
from translation.formats.limits import require_size
from translation.formats.readers import SUFFIXES, File, read_manuscript
from translation.forms import BudgetForm, errors_shown_in
from translation.models import Edition, LanguageModel
from translation.text.chapters import Book, split_book


class PaidForm(BudgetForm):
    """For a run that calls models, and so has an estimate."""

    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(data)
        self.edition = edition
        self.lines: list[Line] = []

    @abstractmethod
    def estimate(self) -> list[Line]: ...

    @abstractmethod
    def start(self, by: User) -> None: ...

    def clean(self) -> None:
        if not self.errors:
            with errors_shown_in(self):
                lines = self.estimate()
                for line in lines:
                    check_budget(line.model, self.cleaned_data["budget"])
                self.lines = lines


class JudgingForm(PaidForm):
    judge = forms.ModelChoiceField(
        LanguageModel.objects.all(),
        to_field_name="name",
        empty_label=None,
        help_text="A model tends to favour its own translations.",
        error_messages={"required": "Choose a judge."},
    )

    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(edition, data)
        has_texts = Exists(Passage.objects.filter(campaign=OuterRef("pk"), chunk__isnull=False))
        self.campaigns = edition.campaigns.filter(has_texts).order_by("is_standing", "-pk")
        self.fields["campaign"] = forms.ModelChoiceField(
            self.campaigns,
            empty_label=None,
            help_text="It judges the very texts that the annotators see.",
        )

    def estimate(self) -> list[Line]:
        return [judging.estimate(self.cleaned_data["campaign"], self.cleaned_data["judge"])]

    def start(self, by: User) -> None:
        data = self.cleaned_data
        judging.start(data["campaign"], data["judge"], by, data["budget"])


class SweepForm(PaidForm):
    models = forms.ModelMultipleChoiceField(
        LanguageModel.objects.all(),
        to_field_name="name",
        initial=lambda: LanguageModel.objects.all()[:1],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one model."},
    )
    chapters = forms.IntegerField(
        initial=3,
        min_value=1,
        max_value=sweeping.MAX_CHAPTERS,
        help_text="Drawn from those with a reference.",
    )
    seed = seed_field()

    def estimate(self) -> list[Line]:
        return sweeping.estimate(self._sample(), self.cleaned_data["models"])

    def start(self, by: User) -> None:
        sweeping.start(self._sample(), self.cleaned_data["models"], by, self.cleaned_data["budget"])

    def _sample(self) -> sweeping.Sample:
        return sweeping.draw(self.edition, self.cleaned_data["chapters"], self.cleaned_data["seed"])


class ScoringForm(forms.Form):
    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(data)
        names = systems.available(edition.drafts.filter(is_reference=False))
        self.fields["systems"] = systems_field("Texts to score", names, names)


class ReferenceForm(forms.Form):
    file = forms.FileField(
        label="Add a reference",
        widget=forms.FileInput({"accept": ",".join(SUFFIXES)}),
        help_text="A trusted translation of some or all chapters. It is never merged.",
    )

    def book(self, by_line: bool) -> Book:
        upload = self.cleaned_data["file"]
        require_size(upload.size)
        manuscript = read_manuscript([File(upload.name, upload.read())], by_line=by_line)
        return split_book(manuscript, by_line=by_line)
