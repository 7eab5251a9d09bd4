"""Turns the environment and the data folder into settings, with plain errors."""

import hashlib
import ipaddress
import math
import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import django
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_dir() -> Path:
    chosen = os.environ.get("MANGALA_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("mangala", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def backup_dir() -> Path | None:
    chosen = os.environ.get("MANGALA_BACKUP_DIR", "").strip()
    return Path(chosen).expanduser().resolve() if chosen else None


def secret_key(folder: Path) -> str:
    if given := os.environ.get("MANGALA_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise _unusable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to get a new key.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Creates a private file whole. Of processes that start together, the first one wins."""
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        # Closed before it is linked, which Windows may insist on.
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        except OSError:  # a file system without hard links
            path.touch(mode=0o600)
            path.write_text(text, encoding="utf-8")


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Can't use {folder} as the data folder: {error.strerror}. "
        "Set MANGALA_DATA_DIR to a folder that you can write to."
    )


def database(folder: Path) -> dict[str, Any]:
    url = _service_url("DATABASE_URL", "postgresql", "postgres")
    if url is None:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(folder / "mangala.sqlite3"),
            # No CONN_MAX_AGE: each request has a thread, whose connection would wait for the GC.
            "OPTIONS": {
                # A deferred transaction that turns into a write fails at once, timeout or not.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # The system caches the file already. SQLite's own 2 MB would fill over many games.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA cache_size=-256",
            },
        }
    # Only here: loading the drivers would slow every command on SQLite.
    from mangala_site.connections import ImpatientConnection

    config: dict[str, Any] = environ.Env.db_url_config(url)
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database.")
    # A socket's folder is written with %2F, which django-environ leaves as it is.
    config["HOST"] = unquote(config["HOST"])
    config["CONN_HEALTH_CHECKS"] = True
    config["OPTIONS"] = {
        "connect_timeout": 5,
        # Without it, a query to a host that has vanished waits a quarter of an hour.
        "tcp_user_timeout": 15_000,
        "pool": {
            "connection_class": ImpatientConnection,
            "min_size": 2,
            "max_size": 12,
            "timeout": 10,
            # The pool's pauses would double up to minutes. This starts them afresh.
            "reconnect_timeout": 1,
            "reconnect_failed": _keep_reconnecting,
        },
        **config.get("OPTIONS", {}),
    }
    return config


def _keep_reconnecting(pool: Any) -> None:
    pool.check()


def redis_url() -> str | None:
    return _service_url("REDIS_URL", "redis", "rediss", "unix")


def _service_url(name: str, *schemes: str) -> str | None:
    url = os.environ.get(name, "").strip()
    if not url:
        return None
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - raises for a port that is not a number
        if parts.netloc and "@" not in parts.netloc and "@" in parts.path + parts.fragment:
            raise ValueError
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not a valid address. In a password, write / as %2F, ? as %3F, # as %23 "
            "and [ as %5B."
        ) from None
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {schemes[0]}://")
    return url


def passwords_in(*names: str) -> list[str]:
    """The passwords in these variables' addresses, as written and as meant."""
    urls = [urlsplit(os.environ.get(name, "").strip()) for name in names]
    found = [url.password or "" for url in urls]
    found += [each for url in urls for each in re.findall(r"password=([^&]*)", url.query)]
    return [*found, *map(unquote, found)]


def public_url() -> str | None:
    url = os.environ.get("MANGALA_PUBLIC_URL", "").strip().lower().removesuffix("/")
    if url and not re.fullmatch(r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(
            "MANGALA_PUBLIC_URL must be like https://mangala.example.org, with no path."
        )
    return url.removesuffix(":443") or None


def listed(name: str) -> list[str]:
    return [item.strip() for item in os.environ.get(name, "").split(",") if item.strip()]


def networks(name: str, default: list[str]) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(item, strict=False) for item in listed(name) or default]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} must list addresses or networks, such as 10.0.0.5,10.1.0.0/16."
        ) from None


def log_level() -> str:
    level = os.environ.get("MANGALA_LOG_LEVEL", "").strip().upper() or "INFO"
    if level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("MANGALA_LOG_LEVEL must be debug, info, warning or error.")
    return level


def seconds(name: str, default: float) -> float:
    text = os.environ.get(name, "").strip()
    try:
        value = float(text) if text else default
    except ValueError:
        value = math.nan
    if not 0 < value <= 86_400:
        raise ImproperlyConfigured(f"{name} must be a number of seconds, above 0 and up to 86400.")
    return value


def whole_number(name: str, default: int, *, least: int = 0, most: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if text not in map(str, range(least, most + 1)):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to {most}.")
    return int(text)


def fingerprint(*folders: Path) -> str:
    """A short hash of the files' names and contents, and of Django, which brings the admin's."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.parent.name != "__pycache__":
                digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
