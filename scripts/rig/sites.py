"""A site of real `mangala serve` processes, in a folder that is deleted afterwards."""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import psutil

from scripts.rig.services import PgBouncer, Postgres, Redis, free_port

ROOT = Path(__file__).resolve().parents[2]
WAYS = {"default": "SQLite", "services": "PostgreSQL and Redis"}
# Building the solver's table would take a core for the first minutes of every run.
_NO_TABLE = {"MANGALA_SOLVER_STONES": "0"}


def cpu_s_of(processes: Iterable[psutil.Process]) -> float:
    """With that of their children which have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in processes)


class Server:
    def __init__(self, arguments: list[str], environment: dict[str, str]) -> None:
        self.port = free_port()
        self.log: list[str] = []
        self._command = [sys.executable, *arguments, "--port", str(self.port)]
        self._environment = environment
        self._process: subprocess.Popen[str] | None = None

    @property
    def process(self) -> psutil.Process:
        assert self._process is not None
        return psutil.Process(self._process.pid)

    @property
    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    @property
    def workers(self) -> dict[int, int]:
        """The process id that each worker last had, by its number."""
        found = re.findall(r"Worker (\d+) is process (\d+)", "".join(self.log))
        return {int(number): int(pid) for number, pid in found}

    async def start(self) -> None:
        earlier = len(self.log)
        # A pipe, because a limit on the size of files would silence a log file too.
        self._process = process = subprocess.Popen(  # noqa: ASYNC220
            self._command,
            env=self._environment,
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        threading.Thread(target=self.log.extend, args=[process.stdout], daemon=True).start()
        async with asyncio.timeout(300):
            while not any("is running at" in line for line in self.log[earlier:]):
                if process.poll() is not None:
                    raise RuntimeError(f"A server did not start:\n{''.join(self.log)}")
                await asyncio.sleep(0.05)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def terminate(self) -> int:
        assert self._process is not None
        self._process.terminate()
        return self._process.wait(60)

    def cpu_s(self) -> float:
        return cpu_s_of([self.process])

    def memory_kb(self) -> float:
        return self.process.memory_info().rss / 1024


class Site:
    postgres: Postgres
    redis: Redis
    pgbouncer: PgBouncer | None = None

    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        ours = ("MANGALA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: v for name, v in os.environ.items() if not name.startswith(ours)}
        self.data = folder / "data"
        self.environment = inherited | _NO_TABLE | settings | {"MANGALA_DATA_DIR": str(self.data)}
        self.servers: list[Server] = []

    def new_server(self, *, workers: int = 1) -> Server:
        several = ["--workers", str(workers)] if workers > 1 else []
        server = Server([str(ROOT / "manage.py"), "serve", *several], self.environment)
        self.servers.append(server)
        return server

    async def add_server(self, *, workers: int = 1) -> Server:
        server = self.new_server(workers=workers)
        await server.start()
        return server

    async def records(self, function: str, **arguments: Any) -> Any:
        """Calls a function of `rig.records` on this site's database, in a process of its own."""
        return (await self.all_records((function, arguments)))[0]

    async def all_records(self, *calls: tuple[str, dict[str, Any]]) -> Any:
        """Several in one process, which takes seconds to start."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "scripts.rig.records", json.dumps(calls)),
            env=self.environment | {"DJANGO_SETTINGS_MODULE": "mangala_site.settings"},
            cwd=ROOT,
            stdout=subprocess.PIPE,
        )
        printed, _ = await process.communicate()
        if process.returncode:
            raise RuntimeError(f"One of these failed: {calls}")
        return json.loads(printed)

    def tracebacks(self) -> list[str]:
        """One for each different error, with the line that was logged above it."""
        logs = ("".join(server.log) for server in self.servers)
        records = (each for log in logs for each in re.split(r"(?m)^(?=\d{4}-\d\d-\d\d )", log))
        found = {each.splitlines()[-1]: each for each in records if "Traceback" in each}
        return [
            each if len(each) < 5000 else f"{each[:2000]}\n…\n{each[-3000:]}"
            for each in found.values()
        ]


@asynccontextmanager
async def new_site(way: str, pooled: bool = False, /, **settings: str) -> AsyncIterator[Site]:
    """`pooled` puts PgBouncer in front of PostgreSQL."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mangala-rig-")))
        site = Site(folder, settings)
        if way == "services":
            site.postgres, site.redis = Postgres(folder / "postgres"), Redis(folder)
            for service in (site.postgres, site.redis):
                cleanup.callback(service.stop)
                service.start()
            site.environment |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
            if pooled:
                site.pgbouncer = PgBouncer(folder, site.postgres)
                cleanup.callback(site.pgbouncer.stop)
                site.pgbouncer.start()
                site.environment["DATABASE_URL"] = site.pgbouncer.url
        try:
            yield site
        finally:
            for server in site.servers:
                server.kill()
