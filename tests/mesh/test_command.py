"""How `mangala mesh` refuses to start. None of these may get as far as Reticulum."""

import subprocess

import pytest

from mesh.gateway.configuration import EXAMPLE, ConfigurationError, find_folder
from mesh.gateway.reticulum import check_configuration
from tests.clients import friend_game, play, without_token
from tests.commands import MANGALA
from tests.mesh.network import write_config
from tests.servers import clean_environment


@pytest.fixture
def without_the_extra(tmp_path):
    """A path on which importing either library fails as if it were not installed."""
    folder = tmp_path / "hiding"
    folder.mkdir()
    for name in ("RNS", "LXMF"):
        (folder / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    return str(folder)


@pytest.fixture
def refusal(tmp_path, without_the_extra):
    def run(*options):
        settings = {"MANGALA_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": without_the_extra}
        done = subprocess.run(
            [*MANGALA, "mesh", *options],
            env=clean_environment(**settings),
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        return done.stderr

    return run


def test_it_refuses_with_an_example_unless_a_configuration_is_named(refusal, tmp_path):
    assert EXAMPLE in refusal()
    assert EXAMPLE in refusal("--config", str(tmp_path))
    assert not (tmp_path / "config").exists()


def test_it_names_the_extra_and_bad_options(refusal, tmp_path, dead_port):
    config = str(write_config(tmp_path / "reticulum", dead_port))
    assert 'pip install ".[mesh]"' in refusal("--config", config)
    assert "32 hexadecimal digits" in refusal("--config", config, "--node", "abc")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[[broken",
        "[reticulum]\nshare_instance = perhaps",
        "interfaces = none",
        "[interfaces]\n[[Off]]\ntype = TCPClientInterface\nenabled = no",
    ],
)
def test_a_useless_configuration_is_refused(tmp_path, text):
    (tmp_path / "config").write_text(text)
    with pytest.raises(ConfigurationError):
        check_configuration(tmp_path)


def test_the_example_is_a_configuration(tmp_path):
    (tmp_path / "config").write_text(EXAMPLE[EXAMPLE.index("[reticulum]") : EXAMPLE.index("Then")])
    check_configuration(find_folder(str(tmp_path / "config")))
    assert find_folder(str(tmp_path)) == tmp_path


@pytest.mark.one_database
@pytest.mark.slow
def test_the_site_runs_without_the_extra(new_site, visit, without_the_extra):
    site = new_site(command=MANGALA, PYTHONPATH=without_the_extra)
    host = visit(site)
    _, sockets = friend_game(host, visit(site))
    assert play(sockets, "21")["moves"] == ["2", "1"]
    assert "mesh" not in without_token(host.get("/games/") + host.get("/games/new/")).lower()
