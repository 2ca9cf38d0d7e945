from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString

from glossary.reading import Piece

register = template.Library()


@register.filter
def marked(pieces: Iterable[Piece], terms_url: str = "") -> SafeString:
    """Text with its marks. A filter, as a chapter has too many for a template loop to be quick."""
    terms_url = escape(terms_url)
    return SafeString("".join(_html(piece, terms_url) for piece in pieces))


def _html(piece: Piece, terms_url: str) -> str:
    text, entry, status = escape(piece.text), piece.entry, piece.status
    if entry:
        return f'<a class="mention {status}" href="{terms_url}?term={entry}">{text}</a>'
    return f"<{status}>{text}</{status}>" if status else text
