"""The real settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_data_dir = tempfile.mkdtemp(prefix="mangala-test-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in [*os.environ]:
    if _name.startswith("MANGALA_") and not _name.startswith("MANGALA_TEST_"):
        del os.environ[_name]
os.environ["MANGALA_DATA_DIR"] = _data_dir
os.environ["MANGALA_SOLVER_STONES"] = "0"
os.environ["DATABASE_URL"] = os.environ.get("MANGALA_TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ.get("MANGALA_TEST_REDIS_URL", "")
os.environ["PYTHONPATH"] = str(Path(__file__).with_name("startup"))

from mangala_site.settings import *  # noqa: E402, F403
from mangala_site.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads get real connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
# In-process tests hash hundreds of passwords.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
