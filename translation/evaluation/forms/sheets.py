from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms

from translation.evaluation.models import Passage, Rating
from translation.evaluation.sheets import Assignment

MAX_COMMENT_LENGTH = 2000


class Entry(NamedTuple):
    text: str
    score: forms.BoundField
    comment: forms.BoundField
    disputed: list[Rating]
    """The ratings that a reviewer is to settle. An annotator sees nobody else's."""


class SheetForm(forms.Form):
    """A score and a comment for each of a passage's wordings."""

    def __init__(self, assignment: Assignment, passage: Passage, data: Any = None) -> None:
        super().__init__(data)
        self.assignment, self.items = assignment, assignment.sheet(passage)
        for item in self.items:
            own = next(filter(assignment.owns, item.ratings.all()), None)
            self.fields[item.code] = forms.TypedChoiceField(
                choices=assignment.campaign.meanings,
                coerce=int,
                widget=forms.RadioSelect,
                initial=own and own.score,
                error_messages={"required": "Choose a score."},
            )
            self.fields[f"{item.code}-comment"] = forms.CharField(
                required=False,
                max_length=MAX_COMMENT_LENGTH,
                widget=forms.Textarea({"rows": 2, "aria-label": "Comment"}),
                initial=own and own.comment,
            )

    def entries(self) -> Iterator[Entry]:
        for item in self.items:
            shown = item.ratings.all() if self.assignment.is_review else []
            disputed = sorted((r for r in shown if not r.is_verdict), key=lambda r: r.score)
            yield Entry(item.text, self[item.code], self[f"{item.code}-comment"], disputed)

    def ratings(self) -> Iterator[Rating]:
        for item in self.items:
            yield Rating(
                item=item,
                annotator=self.assignment.annotator,
                is_verdict=self.assignment.is_review,
                score=self.cleaned_data[item.code],
                comment=self.cleaned_data[f"{item.code}-comment"],
            )
