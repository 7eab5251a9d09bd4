"""The `mangala` command."""

import io
import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

FOR_A_HOST = """
To host the site, these are enough:

  serve            Run the site. With --host 0.0.0.0, other devices can reach it
  createsuperuser  Make an administrator, who signs in at /admin/
  backup FOLDER/   Save the whole site to a file
  restore FILE     Bring a saved site back

"mangala help COMMAND" explains any of them."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding.lower() != "utf-8":
        # Sent to a file on Windows, it has a code page that lacks most letters.
        sys.stdout.reconfigure(errors="replace")
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would print its own.
        print(version("mangala-site"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mangala_site.settings")
    try:
        # Django would swallow a settings error here and report an unknown command instead.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(f"mangala: {error}")
    execute_from_command_line()
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        # Last, where they stay in view: Django's list buries them among sixty.
        print(FOR_A_HOST)
