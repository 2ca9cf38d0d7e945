from typing import TypeVar

from django.forms import BaseForm

from translation.errors import InputError

Form = TypeVar("Form", bound=BaseForm)


def validated(form: Form) -> Form:
    """Check input with the form that the page uses, where there is no form to show errors in."""
    for name, errors in form.errors.items():
        subject = f"{form[name].label}: " if name in form.fields else ""
        raise InputError(f"{subject}{errors[0]}")
    return form
