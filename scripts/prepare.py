"""Makes the checkout's .venv and keeps it in step. Arguments name the extras to install."""

import hashlib
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
ON_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
PIP = PYTHON.with_name("pip" + PYTHON.suffix)


def fingerprint() -> str:
    """Changes when an install would: it also compiles the catalogues and records this path."""
    sources = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *ROOT.glob("locale/**/*.po")]
    contents = b"".join(path.read_bytes() for path in sorted(sources))
    return hashlib.sha256(bytes(ROOT) + contents).hexdigest()


def install(extras: list[str]) -> None:
    target = f".[{','.join(extras)}]" if extras else "."
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip.append("--prefer-binary")
    if subprocess.run([*pip, "-c", "constraints.txt", "-e", target], cwd=ROOT).returncode == 0:
        return
    # A Python newer than the pinned packages has no builds of them.
    print("The tested versions did not install. Trying the newest ones...", flush=True)
    if subprocess.run([*pip, "-e", target], cwd=ROOT).returncode != 0:
        sys.exit("Installing failed. Check the network connection and the messages above.")


def check_python() -> None:
    # A Mac's own python3 is too old.
    release = sys.version_info[:2]
    if release < (3, 11):
        sys.exit("Mangala needs Python 3.11 or newer. There is an installer at python.org.")
    if release > (3, 13) and (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        sys.exit("On an Intel Mac, Mangala needs Python 3.11 to 3.13: numba has no later build.")


def main(extras: list[str]) -> None:
    stamps = [VENV / f"installed-{name}" for name in ("site", *extras)]
    wanted = fingerprint()
    compiled = all(path.with_suffix(".mo").exists() for path in ROOT.glob("locale/**/*.po"))
    current = all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps)
    if PYTHON.exists() and compiled and current:
        return
    print("Installing into .venv. The first time takes a minute or two...", flush=True)
    if not (PYTHON.exists() and PIP.exists()):
        check_python()
        try:
            venv.create(VENV, clear=True, symlinks=not ON_WINDOWS, with_pip=True)
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("This Python has no pip. On Debian and Ubuntu, install python3-venv.")
    install(extras)
    for stamp in stamps:
        stamp.write_text(wanted)


if __name__ == "__main__":
    main(sys.argv[1:])
