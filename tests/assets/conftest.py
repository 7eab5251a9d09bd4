import pytest

from mangala_site.assets.scripts import script_makers


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A folder with every script as it is served, which Node.js can import."""
    folder = tmp_path_factory.mktemp("published")
    (folder / "package.json").write_text('{"type": "module"}')
    for name, make in script_makers().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(make(), encoding="utf-8")
    return folder
