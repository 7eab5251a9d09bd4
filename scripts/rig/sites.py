"""A site of real `mangala serve` processes, in a folder that is deleted afterwards."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import psutil

from scripts.rig.services import Postgres, Redis, free_port

ROOT = Path(__file__).resolve().parents[2]
WAYS = {"default": "SQLite", "services": "PostgreSQL and Redis"}
# Building the solver's table would take a core for the first minutes of every run.
_NO_TABLE = {"MANGALA_SOLVER_STONES": "0"}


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
        times = self.process.cpu_times()
        return times.user + times.system

    def memory_kb(self) -> float:
        return self.process.memory_info().rss / 1024


class Site:
    postgres: Postgres
    redis: Redis

    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        ours = ("MANGALA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: v for name, v in os.environ.items() if not name.startswith(ours)}
        self.data = folder / "data"
        self.environment = inherited | _NO_TABLE | settings | {"MANGALA_DATA_DIR": str(self.data)}
        self.servers: list[Server] = []

    async def add_server(self) -> Server:
        server = Server([str(ROOT / "manage.py"), "serve"], self.environment)
        self.servers.append(server)
        await server.start()
        return server

    async def records(self, function: str, **arguments: Any) -> Any:
        """Calls a function of `rig.records` on this site's database, in a process of its own."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "scripts.rig.records", function, json.dumps(arguments)),
            env=self.environment | {"DJANGO_SETTINGS_MODULE": "mangala_site.settings"},
            cwd=ROOT,
            stdout=subprocess.PIPE,
        )
        printed, _ = await process.communicate()
        if process.returncode:
            raise RuntimeError(f"{function} failed")
        return json.loads(printed)

    def tracebacks(self) -> list[str]:
        logs = ("".join(server.log) for server in self.servers)
        return [log[log.index("Traceback") :][:5000] for log in logs if "Traceback" in log]


@asynccontextmanager
async def new_site(way: str, **settings: str) -> AsyncIterator[Site]:
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mangala-rig-")))
        site = Site(folder, settings)
        if way == "services":
            site.postgres, site.redis = Postgres(folder / "postgres"), Redis(folder)
            for service in (site.postgres, site.redis):
                cleanup.callback(service.stop)
                service.start()
            site.environment |= {"DATABASE_URL": site.postgres.url, "REDIS_URL": site.redis.url}
        try:
            yield site
        finally:
            for server in site.servers:
                server.kill()
