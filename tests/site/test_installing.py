"""Installed copies run the whole site, with no checkout beside them."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest

from tests.bots.test_games import play_to_the_end
from tests.commands import ROOT

pytestmark = [
    pytest.mark.journey,
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git and a clone"
    ),
]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """The working tree as a repository, so that uncommitted changes are tested too."""
    folder = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.test"]
    run("git", *identity, "commit", "--no-gpg-sign", "-m", "Copy", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_copy_runs_the_site_in_both_languages(source, clone, tmp_path, new_site, visit):
    venv.create(tmp_path / "venv", symlinks=True)
    python = str(tmp_path / "venv/bin/python")
    # The libraries are borrowed. Their folder's own .pth files, and so the checkout, are not.
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    target = f"git+file://{clone}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, clone)
        (target,) = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", "--no-deps", "--ignore-installed", target)
    shutil.rmtree(clone)
    where = run(python, "-c", "import mangala_site; print(mangala_site.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(packages)

    assert (packages / "terminal/app.tcss").exists()
    helped = run(tmp_path / "venv/bin/mangala-terminal", "--language", "tr", "--help", cwd=tmp_path)
    assert "sitenin adresi" in helped
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert run(tmp_path / "venv/bin/mangala", "--version", cwd=tmp_path) == f"{version}\n"

    site = new_site(command=[str(tmp_path / "venv/bin/mangala")], serving=False)
    visitor = visit(site.add_server())
    assert "Find an opponent" in visitor.get("/")
    visitor.post("/language/", language="tr")
    assert "Rakip bul" in visitor.get("/")
    game = visitor.start("/play/bot/")
    addresses = re.findall(r'"(/static/[^"#]+)', visitor.get(f"/game/{game}/"))
    assert "Sıra sende" in "".join(map(visitor.get, set(addresses)))
    assert play_to_the_end(visitor.connect(watch=game))["outcome"]
