"""What more than one part of the API sends or takes."""

from typing import Annotated

from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination
from pydantic import AfterValidator, ConfigDict

from translation.formats.txt import clean

Line = Annotated[str, AfterValidator(lambda text: " ".join(clean(text).split()))]
ChapterNumber = Annotated[int, Field(ge=1, le=10**6)]


class Input(Schema):
    """A misspelt field is an error, since ignoring it could start the wrong work."""

    model_config = ConfigDict(extra="forbid")


class Pages(LimitOffsetPagination):
    """Ninja's own has no bounds, and the database fails on a huge number."""

    class Input(LimitOffsetPagination.Input):
        limit: int = Field(100, ge=1, le=100_000)
        offset: int = Field(0, ge=0, le=10**9)


class Outcome(Schema):
    results: list[str] = Field(description="A line about each file.")
    run: int | None = Field(None, description="The run that now processes them.")
