"""What more than one part of the API sends or takes."""

from typing import Annotated

from ninja import Field, Schema
from pydantic import AfterValidator, ConfigDict

from translation.formats.txt import clean

Line = Annotated[str, AfterValidator(lambda text: " ".join(clean(text).split()))]
ChapterNumber = Annotated[int, Field(ge=1, le=10**6)]


class Input(Schema):
    """A misspelt field is an error, since ignoring it could start the wrong work."""

    model_config = ConfigDict(extra="forbid")


class Outcome(Schema):
    results: list[str] = Field(description="A line about each file.")
    run: int | None = Field(None, description="The run that now processes them.")
