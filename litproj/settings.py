from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path

import environ
import platformdirs
from django.http.request import split_domain_port

from litproj.database import database_settings
from litproj.datadir import open_secret_key
from litproj.logs import logging_settings
from litproj.web.proxy import proxy_networks, public_host

env = environ.Env()

DATA_DIR = Path(
    env.str("LITPROJ_DATA_DIR", default="") or platformdirs.user_data_dir("litproj")
).resolve()
SECRET_KEY = open_secret_key(DATA_DIR)
DEBUG = env.bool("LITPROJ_DEBUG", default=False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *env.list("LITPROJ_HOSTS", default=[])]

# Behind an HTTPS proxy.
PUBLIC_HOST = public_host(env.str("LITPROJ_URL", default=""))
PROXIES = proxy_networks(env.list("LITPROJ_PROXIES", default=[]) or ["127.0.0.1", "::1"])
if PUBLIC_HOST:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_HOST)[0])
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/?$"]
    # Browsers' preload lists ask for a year, so nobody can put the domain on one by accident.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{name: ["'self'"] for name in ("script-src", "style-src", "connect-src", "form-action")},
        "img-src": ["'self'", "data:"],  # The API's page has icons in its stylesheet.
    }
}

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
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "litproj.web.proxy.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "litproj.web.static_files.StaticFilesMiddleware",
    "litproj.middleware.PrivateCacheMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "litproj.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "litproj.middleware.NulMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "litproj.urls"
WSGI_APPLICATION = "litproj.wsgi.application"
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

# One backend, so that a new account can be signed in without naming it.
AUTHENTICATION_BACKENDS = ["litproj.web.throttling.ThrottledBackend"]
# A name is locked at one address only. Otherwise any stranger could lock out an account.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "litproj.web.throttling.client_address"
AXES_FAILURE_LIMIT = "litproj.web.throttling.failure_limit"
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_DISABLE_ACCESS_LOG = True
# People type passwords in the box for the name, too.
AXES_SENSITIVE_PARAMETERS = ["username", "next", "old_password", "new_password1", "new_password2"]
AXES_VERBOSE = False

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "litproj.web.static_files.FingerprintedStorage"},
}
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
CELERY_IMPORTS = ["litproj.startup"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_CONCURRENCY = 256
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_REDIRECT_STDOUTS = False

# Lower packages ask for a stage by name. This is where the names are looked up.
PIPELINE_STAGES = "litproj.pipeline.STAGES"

LOGGING = logging_settings(
    env.str("LITPROJ_LOG", default="") or str(DATA_DIR / "litproj.log"),
    env.str("LITPROJ_LOG_LEVEL", default="") or "warning",
)
