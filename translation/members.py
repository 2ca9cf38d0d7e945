from django.contrib.auth.models import User

from translation.errors import InputError
from translation.models import Membership, Novel


def set_role(novel: Novel, username: str, role: str) -> Membership:
    user = User.objects.filter(username=username).first()
    if user is None:
        raise InputError(f"There is no account called “{username}”.")
    return novel.memberships.update_or_create(user=user, defaults={"role": role})[0]
