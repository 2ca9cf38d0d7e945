from importlib.util import find_spec
from pathlib import Path

import environ
import platformdirs

from litproj.database import database_settings
from litproj.datadir import open_secret_key

env = environ.Env()

DATA_DIR = Path(
    env.str("LITPROJ_DATA_DIR", default="") or platformdirs.user_data_dir("litproj")
).resolve()
SECRET_KEY = open_secret_key(DATA_DIR)
DEBUG = env.bool("LITPROJ_DEBUG", default=False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.list("LITPROJ_HOSTS", default=[])]

INSTALLED_APPS = [
    "litproj",
    "glossary",
    "translation",
    "translation.evaluation",
    "translation.jobs",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "litproj.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "litproj.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "translation.templatetags.editions",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "litproj.rendering.FormRenderer"

DATABASES = {"default": database_settings(env.str("DATABASE_URL", default=""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "novels"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True
# The API's page needs ninja's files. As an installed app, it would slow the start of every command.
STATICFILES_DIRS = [Path(str(getattr(find_spec("ninja"), "origin", ""))).with_name("static")]

# A file to each chapter. Large uploads hold a descriptor each, and systems often allow only 1,024.
DATA_UPLOAD_MAX_NUMBER_FILES = 900
# The API takes chapters as JSON.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000

# The database is the record of outstanding work, so the broker may forget everything.
CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", default="") or "memory://localhost/"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
CELERY_DB_REUSE_MAX = 1000
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CONCURRENCY = 256
CELERY_WORKER_DIRECT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_REDIRECT_STDOUTS = False

# Lower packages ask for a stage by name. This is where the names are looked up.
PIPELINE_STAGES = "litproj.pipeline.STAGES"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "file": {
            "class": "logging.FileHandler",
            "filename": DATA_DIR / "litproj.log",
            "encoding": "utf-8",
            "delay": True,
            "formatter": "plain",
        }
    },
    "root": {"handlers": ["file"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
