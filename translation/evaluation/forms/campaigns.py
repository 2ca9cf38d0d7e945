from typing import Any, cast

from django import forms
from django.contrib.auth.models import User

from translation.evaluation import campaigns, rating_files, systems
from translation.evaluation.forms.fields import seed_field, systems_field
from translation.evaluation.models import Campaign
from translation.models import Role

USUAL_ANNOTATORS = 3


class PeopleForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Campaign
        fields = ["annotators", "reviewer"]
        widgets = {"annotators": forms.CheckboxSelectMultiple}
        help_texts = {"reviewer": "Settles the texts whose scores differ by 2 or more."}

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, instance=campaign)
        members = campaign.edition.novel.memberships.all()
        # Administrators and other roles can open the pages that show which text is which.
        blind = members.filter(role=Role.ANNOTATOR, user__is_superuser=False)
        for name, memberships in {"annotators": blind, "reviewer": members}.items():
            users = User.objects.filter(memberships__in=memberships).order_by("username")
            self.people(name).queryset = users
        self.people("reviewer").empty_label = "Nobody yet"
        if campaign.is_standing:
            del self.fields["annotators"]

    def people(self, name: str) -> "forms.ModelChoiceField[User]":
        return cast("forms.ModelChoiceField[User]", self.fields[name])

    def clean(self) -> None:
        if self.cleaned_data.get("reviewer") in self.cleaned_data.get("annotators", ()):
            self.add_error("reviewer", "The reviewer cannot be one of the annotators.")


class CampaignForm(PeopleForm):
    size = forms.IntegerField(
        label="Passages", initial=campaigns.DEFAULT_SIZE, min_value=1, max_value=campaigns.MAX_SIZE
    )
    seed = seed_field()

    class Meta(PeopleForm.Meta):
        fields = ["name", "scale", "seed", "annotators", "reviewer"]

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        drafts = campaign.edition.drafts
        usual = systems.available(drafts.filter(is_reference=False))
        self.fields["systems"] = systems_field(
            "Texts to compare", systems.available(drafts.all()), usual
        )
        self.initial["seed"] = campaigns.DEFAULT_SEED
        self.initial["annotators"] = list(self.people("annotators").queryset or ())[
            :USUAL_ANNOTATORS
        ]


class RatingsFileForm(forms.Form):
    file = forms.FileField(
        label="Spreadsheet", widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"})
    )
    annotator = forms.CharField(
        label="Rated by",
        required=False,
        max_length=rating_files.MAX_NAME_LENGTH,
        help_text="For rows that name no annotator.",
    )

    def rows(self) -> list[rating_files.RatingRow]:
        data = self.cleaned_data["file"].read(rating_files.MAX_BYTES + 1)
        return rating_files.read_ratings(data, self.cleaned_data["annotator"])


class OutsideRatingsForm(RatingsFileForm):
    scale = Campaign._meta.get_field("scale").formfield()
