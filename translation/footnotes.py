from django.contrib.auth.models import User

from translation.errors import InputError
from translation.locks import exclusive
from translation.models import Chunk, Footnote
from translation.workflow import mark_changed


@exclusive
def add(chunk: Chunk, anchor: str, text: str, by: User) -> None:
    if anchor not in chunk.text:
        raise InputError(f"“{anchor}” is not in this passage.")
    chunk.footnotes.create(anchor=anchor, text=" ".join(text.split()), author=by)
    mark_changed([chunk])


@exclusive
def remove(footnote: Footnote) -> None:
    mark_changed([footnote.chunk])
    footnote.delete()
