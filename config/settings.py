"""Django's and Celery's settings. All that differs between sites comes from the environment."""

import os
from typing import Any

import dj_database_url
import django_stubs_ext
import fontpkg_lilita_one
import fontpkg_nunito

from config.addresses import allowed_hosts, public_origin
from config.data_folder import data_folder, secret_key
from rules.problems import Refused

django_stubs_ext.monkeypatch()


def _number(name: str, default: int, least: int = 1) -> int:
    text = os.environ.get(name) or str(default)
    if not (text.isdecimal() and len(text) <= 6 and int(text) >= least):
        raise Refused(f"{name} must be a whole number from {least} to 999999.")
    return int(text)


DATA_FOLDER = data_folder()
SECRET_KEY = os.environ.get("PLAYBENCH_SECRET_KEY") or secret_key(DATA_FOLDER)
DEBUG = False

# Addresses

PUBLIC_URL = os.environ.get("PLAYBENCH_PUBLIC_URL", "")
PUBLIC_URL = PUBLIC_URL and public_origin(PUBLIC_URL)
# `serve` sets these two from --host.
LAN_URL = os.environ.get("PLAYBENCH_LAN_URL", "")
ALLOWED_HOSTS = allowed_hosts(os.environ.get("PLAYBENCH_HOST", "127.0.0.1"), PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
# Only the proxy knows which requests came over HTTP, so it redirects them (W008). A site does not
# decide for its host's subdomains (W005) or for browsers' preload lists (W021).
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]
# Cookies ignore the port, and a laptop may serve other Django sites.
SESSION_COOKIE_NAME = "playbench_session"
CSRF_COOKIE_NAME = "playbench_csrf"

# Data

_database: dict[str, Any] = {"ENGINE": "config.sqlite"}
if _url := os.environ.get("DATABASE_URL"):
    try:
        _database = dict(dj_database_url.parse(_url, conn_health_checks=True))
    except ValueError:
        _database = {}
    if _database.get("ENGINE") != "django.db.backends.postgresql":
        raise Refused("DATABASE_URL must be like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    _database["OPTIONS"] = {
        "connect_timeout": 10,
        # Without `reconnect_timeout`, the pool waits longer after each failure: minutes, after a
        # long outage.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 3},
        **_database.get("OPTIONS", {}),
    }
else:
    _database["NAME"] = DATA_FOLDER / "playbench.sqlite3"
    # Opening the file reads its whole schema, so each thread keeps its connection.
    _database["CONN_MAX_AGE"] = None
    # A transaction that starts as a reader fails at once, without waiting, when it needs to write.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_FOLDER / "media"
# A form carries its sheets as text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8_000_000

# Messages between processes

REDIS_URL = os.environ.get("REDIS_URL", "")
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise Refused("REDIS_URL must be like redis://HOST:PORT/0.")
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "playbench"},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # Work that is lost is queued again when its lease runs out, so nothing needs to wait for Redis.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        # An acknowledgement that failed to reach Redis would hold its place in a worker for ever.
        "ack_emulation": False,
        "max_retries": 0,
        "socket_connect_timeout": 3,
        "socket_timeout": 3,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost//"
    CELERY_BROKER_TRANSPORT = "config.workers.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "folder": str(DATA_FOLDER / "queue"),
        "polling_interval": 0.05,
    }
CELERY_TASK_ROUTES = {"simulations.*": {"queue": "simulations"}, "*": {"queue": "images"}}
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
# Work that could not be queued is still in the database, where the recovery round finds it.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Celery waits this many seconds before it gives up on the task of a process that has died.
CELERY_WORKER_LOST_WAIT = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# How many chunks of one job are queued or running at a time: more than there are workers.
CHUNKS_AHEAD = _number("PLAYBENCH_CHUNKS_AHEAD", 2 * (os.cpu_count() or 1) + 2)
# What a quick simulation may take. With 0, it has random bots play without looking for better.
QUICK_SECONDS = _number("PLAYBENCH_QUICK_SECONDS", 10, least=0)
# Work that a worker has not finished or renewed in this time is queued again.
LEASE_SECONDS = _number("PLAYBENCH_LEASE_SECONDS", 30)
# What one designer's uploaded pictures, and the card images kept for their versions, may take up.
ART_MB = _number("PLAYBENCH_ART_MB", 2900)
IMAGES_MB = _number("PLAYBENCH_IMAGES_MB", 3000)

# Django

INSTALLED_APPS = [
    "config",
    "frontend",
    "variants",
    "cards",
    "tables",
    "simulations",
    "config.apps.Admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.ContentSecurityPolicy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.middleware.RateLimits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "config.middleware.NoNul",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.WrongMethod",
    "variants.drafting.Vetting",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.health.warnings",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "variants.Designer"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

STATIC_URL = "/static/"
STATICFILES_DIRS = [("fonts", font.ROOT / "files") for font in (fontpkg_nunito, fontpkg_lilita_one)]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "frontend.ace_files.AceFinder",
    "frontend.game_files.GameFinder",
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        # The page that refuses an unknown host says what to do; Django's advice is not ours.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
