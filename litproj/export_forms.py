from typing import Any

from django import forms

from litproj.delivery import Order
from litproj.models import Imprint
from translation.exporting import FINAL, MERGED, SOURCE
from translation.formats import images
from translation.formats.writers import FORMATS
from translation.forms import errors_shown_in
from translation.models import Edition

FOR_CAT_TOOLS = ("xliff", "tmx")


class OrderForm(forms.Form):
    """Whatever is left out takes the default of an `Order`."""

    format = forms.ChoiceField(required=False, choices={key: key for key in FORMATS})
    text = forms.ChoiceField(required=False)
    chapters = forms.ChoiceField(
        required=False,
        choices={"all": "All", "approved": "Approved", "changed": "New or changed since export"},
    )
    first = forms.IntegerField(label="From chapter", required=False, min_value=1, max_value=10**6)
    last = forms.IntegerField(label="To chapter", required=False, min_value=1, max_value=10**6)
    bilingual = forms.BooleanField(label="Put the Chinese above each paragraph", required=False)
    appendix = forms.BooleanField(label="Add the glossary as an appendix", required=False)
    incomplete = forms.BooleanField(
        label="Export even if incomplete; the Chinese stands in", required=False
    )

    def __init__(self, edition: Edition, data: Any) -> None:
        super().__init__(data)
        texts = {FINAL: "Final text", MERGED: "Merged text", SOURCE: "Chinese text"}
        texts |= {name: f"Draft {name}" for name in edition.drafts.values_list("name", flat=True)}
        self.fields["text"] = forms.ChoiceField(
            required=False,
            choices=texts,
            error_messages={
                "invalid_choice": "There is no text called “%(value)s”. "
                f"Choose from {', '.join(texts).replace('%', '%%')}."
            },
        )

    def clean(self) -> None:
        order = self.order
        if order.first and order.last and order.first > order.last:
            raise forms.ValidationError("The first chapter comes after the last.")
        if order.format == "xliff" and order.text != FINAL:
            raise forms.ValidationError(
                "XLIFF comes back as revisions, so it needs the final text."
            )
        if order.text == SOURCE and (order.bilingual or order.format in FOR_CAT_TOOLS):
            raise forms.ValidationError("A bilingual file needs a translation, not the source.")

    @property
    def order(self) -> Order:
        return Order(**{name: value for name, value in self.cleaned_data.items() if value})


class ImprintForm(forms.ModelForm):  # type: ignore[type-arg]
    image = forms.FileField(
        label="Cover",
        required=False,
        widget=forms.FileInput({"accept": ".jpg,.jpeg,.png"}),
        help_text="JPEG or PNG. Without one, an EPUB gets a plain cover with the title.",
    )
    without_cover = forms.BooleanField(label="Remove the cover", required=False)

    class Meta:
        model = Imprint
        fields = ["title", "author"]
        labels = {"title": "Translated title"}

    def clean(self) -> None:
        if upload := self.cleaned_data.get("image"):
            with errors_shown_in(self):
                self.instance.cover = images.read_image(upload.read(images.MAX_BYTES + 1)).data
        elif self.cleaned_data.get("without_cover"):
            self.instance.cover = b""
