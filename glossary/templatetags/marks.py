from collections.abc import Iterable

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from glossary.reading import Piece

register = template.Library()


@register.filter
def marked(pieces: Iterable[Piece], terms_url: str = "") -> SafeString:
    """Text with its marks. A filter, as a chapter has too many for a template loop to be quick."""
    return SafeString("".join(_html(piece, terms_url) for piece in pieces))


def _html(piece: Piece, terms_url: str) -> str:
    text, entry, status = piece
    if entry:
        link = '<a class="mention {}" href="{}?term={}">{}</a>'
        return format_html(link, status, terms_url, entry, text)
    return format_html("<{0}>{1}</{0}>", status, text) if status else escape(text)
