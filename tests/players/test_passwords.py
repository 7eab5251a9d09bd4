import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from players.passwords import Hasher


@pytest.mark.django_db(transaction=True)
def test_hashing_is_djangos_and_holds_no_connection():
    connection.ensure_connection()
    assert Hasher().encode("taş", "salt", 9) == PBKDF2PasswordHasher().encode("taş", "salt", 9)
    assert connection.connection is None
