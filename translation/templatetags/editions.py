from django import template
from django.template import Context

register = template.Library()


@register.simple_tag(takes_context=True)
def page(context: Context, name: str, *args: int | str) -> str:
    """The address of a page of the edition being viewed."""
    return str(context["request"].edition.url(name, *args))
