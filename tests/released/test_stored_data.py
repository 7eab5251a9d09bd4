"""What a release stored opens whole. Its folder was written by that release, and never changes."""

import json
import shutil
from pathlib import Path

import pytest

from mangala_site.backups import archive
from tests.clients import play
from tests.commands import ROOT

RELEASES = [path.parent for path in Path(__file__).parent.glob("*/backup.zip")]
# Django keeps these in step with the code.
DESCRIBE_THE_CODE = ("django_content_type", "auth_permission")


def read(release, name):
    return json.loads((release / f"{name}.json").read_text())


def rows_in(backup):
    with archive.opened(backup) as opened:
        return {
            table.name: [dict(zip(table.columns, row, strict=True)) for row in opened.rows(table)]
            for table in opened.manifest.tables
        }


def data_in(backup, release):
    """Without the moderators' permissions and the bots that have been added since the release."""
    released = rows_in(release / "backup.zip")
    known = {row["id"] for row in released["auth_permission"]}
    levels = {row["level"] for row in released["players_botprofile"]}
    tables = {name: rows for name, rows in rows_in(backup).items() if name not in DESCRIBE_THE_CODE}
    granted = [row for row in tables["auth_group_permissions"] if row["permission_id"] in known]
    bots = [row for row in tables["players_botprofile"] if row["level"] in levels]
    return tables | {"auth_group_permissions": granted, "players_botprofile": bots}


def as_far_as(old, new):
    """`new` without the fields that were added since, which programs are told to ignore."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
@pytest.mark.parametrize(
    "form", [pytest.param("data folder", marks=pytest.mark.one_database), "backup"]
)
def test_released_site_opens_whole_and_its_games_go_on(release, form, new_site, visit, tmp_path):
    site, keys = new_site(serving=False, sqlite=form == "data folder"), read(release, "keys")
    if form == "data folder":
        shutil.unpack_archive(release / "data.zip", site.folder / "data")
        assert site.run("migrate").returncode == 0
    else:
        assert site.run("restore", release / "backup.zip").returncode == 0

    printed = site.shell(
        f"import json, sys; sys.path.insert(0, {str(ROOT)!r})\n"
        "from pathlib import Path; from mangala_site.backups.saving import save\n"
        "from tests.released.looking import look\n"
        f"save(Path({str(tmp_path / 'now.zip')!r})); print(json.dumps(look({keys!r})))"
    )
    stored, seen = data_in(release / "backup.zip", release), read(release, "seen")
    assert as_far_as(stored, data_in(tmp_path / "now.zip", release)) == stored
    assert as_far_as(seen, json.loads(printed)) == seen

    site.add_server()
    people = [
        visit(site).connect(cookies=f"sessionid={keys[f'{who}_session']}")
        for who in ("member", "guest")
    ]
    running = [pk for name, pk in keys["games"].items() if name.startswith("running")]
    for game in set(running) - {keys["games"]["running friend"], keys["games"]["running mesh"]}:
        assert [each.ask("watch", game=game) for each in people] == [None, None]
        state = people[0].latest("game")
        assert play(people, state["legal"][:1])["moves"] == [*state["moves"], state["legal"][0]]
    member = people[0]
    assert member.ask("move", game=keys["games"]["running mesh"], ply=3, move="b8c6") is None
    assert member.ask("answer_challenge", game=keys["games"]["waiting none"], accept=True) is None
