"""Finds the operator's Reticulum configuration. The library must never get to write its own."""

from pathlib import Path

EXAMPLE = """\
Make a folder, and in it a file named "config" such as this, with the address of a Reticulum node:

  [reticulum]
    share_instance = No

  [interfaces]
    [[Uplink]]
      type = TCPClientInterface
      enabled = yes
      target_host = 127.0.0.1
      target_port = 4242

Then run: mangala mesh --config FOLDER"""


class ConfigurationError(Exception):
    def __init__(self, problem: str) -> None:
        super().__init__(f"{problem}\n\n{EXAMPLE}")


def find_folder(named: str | None) -> Path:
    """Takes the folder, as Reticulum's own tools do, or the file in it."""
    if not named:
        raise ConfigurationError("The gateway uses only a Reticulum configuration that you name.")
    path = Path(named).expanduser().absolute()
    try:
        if path.name == "config" and path.is_file():
            return path.parent
        if (path / "config").is_file():
            return path
    except OSError as error:
        raise ConfigurationError(f"Can't read {path}: {error.strerror}.") from None
    raise ConfigurationError(f'{path} is not a folder with a Reticulum file named "config".')
