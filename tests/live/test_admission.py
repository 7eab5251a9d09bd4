"""What keeps a crowd's return from overwhelming a server."""

import asyncio
import threading

from live import admission
from live.adapter.consumer import LEFT_EXTENSION
from mangala_site import probes
from tests.live.test_hub import run, until


def test_sockets_are_set_up_in_turns_and_those_who_left_are_skipped(monkeypatch):
    monkeypatch.setattr(admission, "AT_ONCE", 2)
    entered = {}

    async def application(scope, receive, send):
        entered[scope["name"]] = scope[admission.ADMITTED]
        if scope["name"] != "refused":
            await asyncio.Event().wait()

    async def scenario():
        door = admission.Admission(application)
        tasks = []
        for name in ("a", "refused", "b", "left", "c", "d"):
            extensions = {LEFT_EXTENSION: lambda name=name: name == "left"}
            scope = {"name": name, "extensions": extensions}
            tasks.append(asyncio.create_task(door(scope, None, None)))
        await until(lambda: "b" in entered)
        assert [*entered] == ["a", "refused", "b"]
        for _ in range(2):
            entered["a"]()
        await until(lambda: "c" in entered)
        await asyncio.sleep(0.02)
        assert [*entered] == ["a", "refused", "b", "c"]

    run(scenario)


def test_probes_that_arrive_together_share_one_check(monkeypatch):
    gate, checks, statuses = threading.Event(), [], []

    def problems(names):
        gate.wait()
        checks.append(names)
        return {"database": "database unreachable"} if len(checks) == 1 else {}

    async def send(message):
        statuses.append(message.get("status"))

    async def scenario():
        application = probes.Probes(None)
        scope = {"method": "HEAD", "path": "/healthz", "query_string": b"only=database"}
        crowd = asyncio.gather(*(application(scope, None, send) for _ in range(100)))
        await asyncio.sleep(0.01)
        gate.set()
        await crowd
        await application(scope, None, send)

    monkeypatch.setattr(probes, "problems", problems)
    run(scenario)
    assert (len(checks), [*filter(None, statuses)]) == (2, [503] * 100 + [200])
