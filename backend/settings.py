"""Every setting, each safe when its variable is unset. docs/settings.md lists the variables."""

import hashlib
import os
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

from backend.secret_key import stored_secret_key


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


DATA_DIR = Path(os.environ.get("YOMIBA_DATA_DIR") or platformdirs.user_data_dir("yomiba")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SEARCH_ENGINE = os.environ.get("YOMIBA_SEARCH") or "tantivy"
OPENSEARCH: dict[str, Any] = {
    "shards": int(os.environ.get("YOMIBA_SEARCH_SHARDS") or 1),
    "replicas": int(os.environ.get("YOMIBA_SEARCH_REPLICAS") or 1),
    "ca_file": os.environ.get("YOMIBA_SEARCH_CA") or None,
}
REDIS_URL = os.environ.get("REDIS_URL", "")
AUDIENCE = os.environ.get("YOMIBA_AUDIENCE", "").strip().lower() or "children"
if AUDIENCE not in ("children", "general"):
    raise SystemExit(f"YOMIBA_AUDIENCE must be children or general, not {AUDIENCE!r}.")

# A class of 40 shares one address, and each pupil types and taps.
ANON_RATE = os.environ.get("YOMIBA_ANON_RATE") or "6000/min"
USER_RATE = os.environ.get("YOMIBA_USER_RATE") or "600/min"
LINK_RATE = os.environ.get("YOMIBA_LINK_RATE") or "30/hour"
DUPLICATE_MATCHER = os.environ.get("YOMIBA_MATCHER", "")
CRAWLER_CONTACT = os.environ.get("YOMIBA_CRAWLER_CONTACT", "")
PASSWORD_RATE = os.environ.get("YOMIBA_PASSWORD_RATE") or "240/min"  # that class signs in at once, with slips
METRICS_TOKEN = os.environ.get("YOMIBA_METRICS_TOKEN", "")
PROXY_COUNT = int(os.environ.get("YOMIBA_PROXIES") or 0)

DEBUG = False
SECRET_KEY = os.environ.get("YOMIBA_SECRET_KEY") or stored_secret_key(DATA_DIR / "secret-key")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_listed("YOMIBA_HOSTS")]
# Keeps installations apart on an OpenSearch or a Redis that they share.
INSTALLATION_NAME = "yomiba-" + hashlib.sha256(f"name of {SECRET_KEY}".encode()).hexdigest()[:8]
ROOT_URLCONF = "backend.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    # Ours come first, so that their commands and templates win over those of the same name below.
    "console",
    "classroom",
    "mobile_api",
    "crawler",
    "backend.operations",
    "backend.essays",
    "backend.accounts",
    "backend.reading",
    "backend.moderation",
    "backend.library",
    "backend.sources",
    "backend.intake",
    "backend.search",
    "backend.dictionary",
    "backend.duplicates",
    "backend.corpus",
    "backend.policy",
    "backend.jobs",
    "unfold",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "knox",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "backend.operations.middleware.OperationsMiddleware",
    "mobile_api.conventions.shortcut.ShortcutMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "mobile_api.conventions.sessionless.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "mobile_api.conventions.errors.ApiMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "mobile_api.conventions.sessionless.AuthenticationMiddleware",
    "mobile_api.conventions.sessionless.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.config(conn_max_age=None, conn_health_checks=True)}
    DATABASE_CONNECTIONS: int | None = int(os.environ.get("YOMIBA_DATABASE_CONNECTIONS") or 32)
else:
    DATABASE_CONNECTIONS = None
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(DATA_DIR / "yomiba.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that starts to write fails at once as locked; an immediate one waits.
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": (
                    "PRAGMA page_size=8192; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                    "PRAGMA mmap_size=17179869184; PRAGMA cache_size=-32000; PRAGMA wal_autocheckpoint=8000"
                ),
            },
        }
    }

if REDIS_URL:
    _redis = "django.core.cache.backends.redis.RedisCache"
    CACHES = {"default": {"BACKEND": _redis, "LOCATION": REDIS_URL, "KEY_PREFIX": INSTALLATION_NAME}}

USE_TZ = True
TIME_ZONE = os.environ.get("YOMIBA_TIME_ZONE") or "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語"), ("zh-hans", "简体中文")]
# The readers of admins' files know no Django, so they are not apps.
LOCALE_PATHS = [Path(__file__).parents[1] / package / "locale" for package in ("lexicons/sensitive", "filters/urls")]

# Served straight from the packages: there is no collectstatic step to forget.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "backend.accounts.passwords.EndOldAccess"}]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a class shares one address
AXES_RESET_ON_SUCCESS = True
AXES_VERBOSE = False

CORS_ALLOWED_ORIGINS = _listed("YOMIBA_CORS_ORIGINS")
CORS_URLS_REGEX = r"^/api/"
CORS_EXPOSE_HEADERS = ["Content-Disposition", "ETag", "Retry-After"]
CORS_ALLOW_HEADERS = ["authorization", "content-type", "if-none-match"]
AXES_CLIENT_IP_CALLABLE = "backend.ratelimit.client_address"

EMAIL_HOST = os.environ.get("YOMIBA_SMTP_HOST", "")  # without one, passwords cannot be reset by e-mail
EMAIL_PORT = int(os.environ.get("YOMIBA_SMTP_PORT") or 587)
EMAIL_HOST_USER = os.environ.get("YOMIBA_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("YOMIBA_SMTP_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST not in ("localhost", "127.0.0.1")
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = os.environ.get("YOMIBA_MAIL_FROM") or "yomiba@localhost"
PASSWORD_RESET_TIMEOUT = 3600

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["mobile_api.conventions.requests.DeviceTokenAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["mobile_api.conventions.rendering.FastJSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["mobile_api.conventions.requests.BoundedJSONParser"],
    "DEFAULT_THROTTLE_CLASSES": ["mobile_api.conventions.requests.ClientThrottle"],
    "DEFAULT_PAGINATION_CLASS": "mobile_api.conventions.requests.NewestFirst",
    "DEFAULT_SCHEMA_CLASS": "mobile_api.conventions.schema.ApiSchema",
    "EXCEPTION_HANDLER": "mobile_api.conventions.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
KNOX_TOKEN_MODEL = "knox.AuthToken"  # the default, which a foreign key to tokens needs spelled out
REST_KNOX = {
    "AUTH_HEADER_PREFIX": "Bearer",
    "TOKEN_TTL": timedelta(days=30),
    "AUTO_REFRESH": True,
    "AUTO_REFRESH_MAX_TTL": timedelta(days=365),
    "MIN_REFRESH_INTERVAL": 86400,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Yomiba",
    "DESCRIPTION": "Safe Japanese pages at a learner's level. Offsets count Unicode code points, end exclusive.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [
        "mobile_api.conventions.named_types.name_typed_dicts",
        "drf_spectacular.hooks.postprocess_schema_enums",
    ],
    "ENUM_NAME_OVERRIDES": {"EssayStatus": "backend.essays.models.Status"},
    "SORT_OPERATIONS": False,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

if os.environ.get("YOMIBA_HTTPS", "").lower() in ("1", "true", "yes", "on"):  # a proxy ends TLS
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # probes come past the proxy
    SECURE_HSTS_SECONDS = 180 * 86400  # under a year, so no browser's preload list takes the domain for good
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {name: {"()": f"backend.operations.logs.{name}Formatter"} for name in ("Json", "Text")},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "Text" if sys.stderr.isatty() else "Json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "backend": {"level": (os.environ.get("YOMIBA_LOG_LEVEL") or "warning").upper()},  # info: a line per request
        "opensearch": {"level": "ERROR"},  # its warnings quote the query
        "django.request": {"level": "ERROR"},
        "_granian": {"level": "ERROR", "handlers": [], "propagate": True},
    },
}
