"""Writes the folder 87e3032/. It runs on that release, and so uses the names of that time.

cd CHECKOUT_OF_87e3032 && .venv/bin/python THIS_FILE
"""

import json
import os
import re
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import django

OUT = Path(__file__).parent / "87e3032"
PASSWORD = "kuyu-hazine-48"


def story():
    from django.contrib.sessions.models import Session
    from django.utils import timezone

    from accounts.tokens import create_token
    from bots.actions import start_bot_game
    from bots.keeper import table_file
    from bots.review import queue
    from bots.review.findings import Study
    from bots.worker import review
    from games import actions
    from games.clock import TIME_CONTROLS
    from moderation.actions import report_opponent
    from players.actions import block, create_guest
    from series.actions import ask_rematch
    from tests import tables
    from tests.members import ban, browser_of, member, moderator
    from tests.mesh.letters import Pair, mesh_member

    now = tables.T0 = timezone.now()
    actions.stamp_uptime(now=now)
    ayla, guest, rude, games = mesh_member(name="Işık"), create_guest(), member("Kaba"), {}
    for rules, moves in tables.WON_GAMES.items():
        for name, played in (("won", moves), ("running", moves[:3])):
            table = tables.Table.challenge(rules, players=(ayla, guest))
            games[f"{name} {rules}"] = table.accept().play(played).id

    def start(players, kind, clock):
        control = TIME_CONTROLS.get(clock)
        return tables.Table(
            actions.start_game(players=players, kind=kind, time_control=control, now=now)
        )

    first = start((ayla, guest), "lobby", "5+3").play(tables.WON_GAMES["mangala.1"])
    for player in (ayla, guest):
        ask_rematch(game_id=first.id, player_id=player.pk, now=now)
    games["series"] = first.id
    games["running rematch"] = tables.Table(first.game.series_entry.successor.game).play("11").id
    games["running friend"] = start((ayla, member()), "friend", None).play("1").id
    for name, control in (("bot", None), ("clocked bot", TIME_CONTROLS["3+2"])):
        player = create_guest() if control else ayla
        games[name] = start_bot_game(player=player, level="hard", time_control=control, now=now).pk
    for clock in ("none", "5+3"):
        players, control = (guest, ayla), TIME_CONTROLS.get(clock)
        games[f"waiting {clock}"] = tables.Table.challenge(clock=clock, players=players).id
        link = actions.invite_friend(host=create_guest(), time_control=control, now=now)
        games[f"waiting link {clock}"] = link.pk
    games["running mesh"] = Pair("chess.1", ayla).begin().play_chess("e2e4 e7e5 g1f3").game.pk

    games["reported"] = start((ayla, rude), "friend", None).play("11").id
    details = 'İpek\'in "taş"ı 🪨\n<b>'
    report_opponent(
        game_id=games["reported"], player_id=ayla.pk, category="other", details=details, now=now
    )
    ban(rude.pk, now=now)
    block(player_id=ayla.pk, other_id=rude.pk, now=now)
    moderator()

    reviewed = tables.Game.objects.get(pk=games["won mangala.1"])
    row = queue.request_review(game=reviewed, line="", player_id=ayla.pk, address="", now=now)
    for _ in range(2):
        queue.save_step(
            review=row, study=review(Study.from_stored(row.study), table_file()), now=now
        )
        row.refresh_from_db()

    people = {"member": ayla, "guest": guest, "banned": rude}
    keys = {
        f"{name}_session": browser_of(each).session.session_key for name, each in people.items()
    }
    Session.objects.update(expire_date=datetime(3000, 1, 1, tzinfo=UTC))
    token = create_token(member=ayla, name="terminal", now=now)
    return keys | {"games": games, "guest": guest.pk, "token": token, "password": PASSWORD}


def offered():
    import surface

    from live.commands import commands_of
    from mangala_site.consumers import SiteConsumer

    source = surface.source_of(".", but=("tests", "terminal"))
    raised = re.findall(r'RefusedError\((.*)\)|code=("\w+")|_refusal\((.*)\)', source)
    return {
        # The log and the series had no buttons, so these two addresses only ever gave a 404.
        "routes": sorted(
            r for r in surface.routes() if not re.search("(logentry|series)/.*/do/", r)
        ),
        "flags": sorted(surface.flags()),
        "terminal_flags": sorted(surface.terminal_flags(".")),
        "variables": sorted(surface.variables(".")),
        "socket_commands": {
            name: {field: kind.__name__ for field, kind in each.fields.items()}
            for name, each in commands_of(SiteConsumer).items()
        },
        "refusals": sorted({"banned", "unavailable", *re.findall('"([a-z_]+)"', str(raised))}),
        "names": surface.names(),
    }


def main(data):
    os.environ |= {"MANGALA_DATA_DIR": data, "MANGALA_SOLVER_STONES": "0"}
    os.environ |= {"DJANGO_SETTINGS_MODULE": "mangala_site.settings"}
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from looking import look

    call_command("migrate", verbosity=0)
    keys = story()
    OUT.mkdir()
    call_command("backup", OUT / "backup.zip")
    connection.close()
    shutil.make_archive(OUT / "data", "zip", data)
    for name, value in (("keys", keys), ("seen", look(keys)), ("offered", offered())):
        (OUT / f"{name}.json").write_text(json.dumps(value, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
