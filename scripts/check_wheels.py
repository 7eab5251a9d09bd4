"""Checks that installing needs no compiler, on each system and Python that the site supports.

It asks the package index, and needs uv, which can resolve for another system: pip install uv
"""

import itertools
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
OLDEST_MACOS = "12.0"
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple silicon": "aarch64-apple-darwin",
    "ARM Linux": "aarch64-manylinux_2_28",
    "Linux": "x86_64-manylinux_2_28",
}
# numba has no build for it.
UNSUPPORTED = {("Intel Mac", "3.14")}
WAYS = {"pinned": ["--constraints", "constraints.txt"], "newest": []}


def resolve(*options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *options]
    command += ["--extra=mesh", "--extra=terminal", "--no-header", "--no-annotate", "--quiet"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS, "UV_PYTHON_DOWNLOADS": "never"}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise LookupError(done.stderr.strip())
    return set(done.stdout.split())


def problem_with(system: str, python: str, way: str) -> str:
    """pip takes the newest version even if it is only a source, so the two must agree."""
    target = ["--python-platform", SYSTEMS[system], "--python-version", python, *WAYS[way]]
    try:
        with_wheels = resolve(*target, "--only-binary=:all:")
        chosen = resolve(*target)
    except LookupError as error:
        return str(error)
    if chosen == with_wheels:
        return ""
    return f"takes {sorted(chosen - with_wheels)}, but wheels need {sorted(with_wheels - chosen)}"


def main() -> int:
    failed = False
    for system, python, way in itertools.product(SYSTEMS, PYTHONS, WAYS):
        if (system, python) not in UNSUPPORTED:
            problem = problem_with(system, python, way)
            print(f"{system}, Python {python}, {way}: {problem or 'wheels'}", flush=True)
            failed |= bool(problem)
    return failed


if __name__ == "__main__":
    sys.exit(main())
