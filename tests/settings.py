"""The product's settings, on a data folder that lasts as long as the test run.

With TEST_ON_POSTGRESQL set, the database is a PostgreSQL server that lasts as long too.
"""

import atexit
import os
from tempfile import TemporaryDirectory

_folder = TemporaryDirectory(prefix="litproj-tests-")
os.environ["LITPROJ_DATA_DIR"] = _folder.name
os.environ["DATABASE_URL"] = os.environ["CELERY_BROKER_URL"] = ""
if os.environ.get("TEST_ON_POSTGRESQL"):
    from tests.servers.services import PostgreSQL

    _server = PostgreSQL().__enter__()
    atexit.register(_server.close)
    os.environ["DATABASE_URL"] = _server.url()

from litproj.settings import *  # noqa: E402, F403
from litproj.settings import DATA_DIR, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, not memory, so that threads share the database as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
