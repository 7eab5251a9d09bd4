"""Django's password checks, in words that a child can read, and its hasher."""

import os
import threading

from django.contrib.auth import password_validation
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.utils.translation import gettext as _


class LongEnough(password_validation.MinimumLengthValidator):
    def get_error_message(self) -> str:
        return _("That password is too short. Use at least 8 characters.")


class NotCommon(password_validation.CommonPasswordValidator):
    def get_error_message(self) -> str:
        return _("That password is too common, so it is easy to guess.")


class Hasher(PBKDF2PasswordHasher):
    """Django's own, for a school that signs in at once: it holds no connection meanwhile."""

    _turns = threading.Semaphore(os.cpu_count() or 2)

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        if not connection.in_atomic_block:
            connection.close()
        with self._turns:
            return super().encode(password, salt, iterations)
