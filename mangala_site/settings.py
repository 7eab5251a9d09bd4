"""Django settings. docs/settings.md lists the environment variables."""

import os
import re
from pathlib import Path
from typing import Any

from mangala_site import environment

_package = Path(__file__).resolve().parent
# A wheel carries the templates, static files and catalogues inside the package.
ASSET_DIR = _package / "_data" if (_package / "_data").is_dir() else _package.parent
DATA_DIR = environment.data_dir()

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
METRICS_TOKEN = os.environ.get("MANGALA_METRICS_TOKEN", "").strip()
CHESS_ENGINE = os.environ.get("MANGALA_CHESS_ENGINE", "").strip() or "stockfish"

PUBLIC_URL = environment.public_url()
TRUSTED_PROXIES = environment.networks(
    "MANGALA_TRUSTED_PROXIES", ["127.0.0.1", "::1"] if PUBLIC_URL else []
)
ALLOWED_HOSTS = environment.listed("MANGALA_ALLOWED_HOSTS")
if PUBLIC_URL:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    ALLOWED_HOSTS += [re.sub(r":[0-9]+$", "", SECURE_SSL_HOST), "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # Monitors ask each process directly.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    # Under the year that browsers' preload lists demand, so a site can still change its mind.
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore it on a classroom's plain HTTP, and complain on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
ALLOWED_HOSTS = ALLOWED_HOSTS or ["*"]

INSTALLED_APPS = [
    "modeltranslation",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "hosting",
    "players",
    "games",
    "bots",
    "series",
    "tutorial",
    "leisure",
    "history",
    "mesh",
    "ratings",
    "puzzles",
    "accounts",
    "tournaments",
    "classes",
    "moderation",
    "mangala_site",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "mangala_site.middleware.SiteHeaders",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "hosting.readers.ReaderLocale",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "classes.middleware.follow_pupil",
    "mangala_site.middleware.RefusalPages",
]
ROOT_URLCONF = "mangala_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "mangala_site.context.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "mangala_site.tags",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    # Redis publishes across its numbered databases, so sites that share one differ by prefix.
    _prefix = f"mangala:{Path(DATABASES['default']['NAME']).name}"
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            # Django would split a string at the commas and semicolons in its password.
            "LOCATION": [REDIS_URL],
            "KEY_PREFIX": _prefix,
            "OPTIONS": {
                "pool_class": "mangala_site.connections.SharedRedisPool",
                "timeout": 2,
                "socket_timeout": 2,
                "socket_connect_timeout": 2,
            },
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            # RedisChannelLayer silently drops messages past a capacity that all sockets share.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2}],
                "prefix": _prefix,
            },
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            # The default of 300 would evict rematch requests and rate counters in one school.
            "OPTIONS": {"MAX_ENTRIES": 1_000_000},
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["players.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "players.passwords.LongEnough"},
    {"NAME": "players.passwords.NotCommon"},
]
SESSION_ENGINE = "mangala_site.sessions"
# A guest's session is their only key to their games.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "mangala_site.errors.stale_form"
# A pasted list of 2,048 Turkish names, with their schools.
DATA_UPLOAD_MAX_MEMORY_SIZE = 512 * 1024
# The logo, or a class list.
DATA_UPLOAD_MAX_NUMBER_FILES = 1
# The largest body that live/adapter/requests.py lets in, so Django writes none to disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("tr", "Türkçe")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [ASSET_DIR / "locale"]
FORMAT_MODULE_PATH = "mangala_site.formats"
TIME_ZONE = "UTC"

# One hash in the path versions every file: it covers their sources, and the code that joins them.
RELEASE = environment.fingerprint(
    *(ASSET_DIR / name for name in ("static", "locale", "templates")), _package / "assets"
)
STATIC_URL = f"/static/{RELEASE}/"
STATIC_ROOT = DATA_DIR / "static" / RELEASE
STATICFILES_DIRS = [ASSET_DIR / "static"]

_secrets = [SECRET_KEY, METRICS_TOKEN, *environment.passwords_in("DATABASE_URL", "REDIS_URL")]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "mangala_site.logs.Discreet", "secrets": _secrets}},
    "filters": {"outages": {"()": "mangala_site.logs.BriefOutages"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": ["outages"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        # Anyone can cause these, and they are answered with a 400.
        "django.security": {"level": "CRITICAL"},
        **{
            name: {"level": environment.log_level()}
            for name in ("mangala_site", "live", "games.uptime")
        },
    },
}

FIRST_MOVE_SECONDS = environment.seconds("MANGALA_FIRST_MOVE_SECONDS", 30)
OFFLINE_SECONDS = environment.seconds("MANGALA_OFFLINE_SECONDS", 15)
ABSENCE_SECONDS = environment.seconds("MANGALA_ABSENCE_SECONDS", 60)
REMATCH_SECONDS = environment.seconds("MANGALA_REMATCH_SECONDS", 60)
NEXT_SET_SECONDS = environment.seconds("MANGALA_NEXT_SET_SECONDS", 20)
REMATCH_WINDOW_SECONDS = environment.seconds("MANGALA_REMATCH_WINDOW_SECONDS", 600)
SOLVER_STONES = environment.whole_number("MANGALA_SOLVER_STONES", 20, most=28)
BACKUP_DIR = environment.backup_dir()
BACKUPS_KEPT = environment.whole_number("MANGALA_BACKUPS_KEPT", 14, least=1, most=3650)
