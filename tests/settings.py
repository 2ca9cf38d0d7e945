"""The product's settings, on a data folder that lasts as long as the test run."""

import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="litproj-tests-")
os.environ["LITPROJ_DATA_DIR"] = _folder.name

from litproj.settings import *  # noqa: E402, F403
from litproj.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, not memory, so that threads share the database as they do in use.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
