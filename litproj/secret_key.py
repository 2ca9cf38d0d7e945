"""Holds every process to one secret key, which signs sessions and links and encrypts model keys."""

from django.utils.crypto import salted_hmac

from litproj.datadir import KEY_FILE, KEY_VARIABLE
from litproj.models import KeyFingerprint
from translation.errors import InputError

FIRST_KEPT_IN = ("litproj", "0002_key_fingerprint")
MISMATCH = (
    f"The database was set up with another secret key. Set {KEY_VARIABLE} to that one, which is in "
    f"the file {KEY_FILE} in the first machine's data folder. If it is lost, run adopt_secret_key."
)


def require_secret_key() -> None:
    """The first process to use a database settles its key."""
    known, _ = KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": _digest()})
    if known.digest != _digest():
        raise InputError(MISMATCH)


def adopt_secret_key() -> None:
    KeyFingerprint.objects.update_or_create(pk=1, defaults={"digest": _digest()})


def _digest() -> str:
    return salted_hmac("litproj.fingerprint", "", algorithm="sha256").hexdigest()
