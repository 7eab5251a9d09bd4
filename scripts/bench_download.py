"""Measures a real server's memory while a player downloads their games, few and then many.

Run it as `python -m scripts.bench_download [default|services]`. Exits with 1 if a download is not
whole, or grows the server by more than a tenth.
"""

import asyncio
import http.client
import socket
import subprocess
import sys
import time
import zlib

from scripts.rig.sites import ROOT, Server, Site, new_site

SIZES = (1_000, 10_000, 30_000)
ALLOWED_RATIO = 1.1
READERS = {"a browser": ("gzip", 0), "stalls for 5 s": ("identity", 5)}
# Prints the session of a player with that many games, each of 60 timed moves.
FILL = """
import random
from django.test import Client
from scripts.bench_history import make_veteran
rng = random.Random(1)
player = make_veteran({size}, rng)
times = [[rng.randrange(600_000), rng.randrange(300_000)] for _ in range(60)]
Game.objects.filter(player0=player).update(moves=rng.choices("123456", k=60), move_times=times)
(client := Client()).force_login(player)
print(client.session.session_key)
"""


def fill(site: Site, size: int) -> str:
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", FILL.format(size=size)]
    return subprocess.check_output(command, env=site.environment, cwd=ROOT, text=True).strip()


def download(server: Server, session: str, encoding: str, stall_s: int) -> tuple[int, float]:
    """The lines that arrived, and the server's greatest size meanwhile."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 64 * 1024)
    headers = {"Cookie": f"sessionid={session}", "Accept-Encoding": encoding}
    connection.request("GET", "/history/download/", headers=headers)
    response = connection.getresponse()
    time.sleep(stall_s)
    # Like a browser, it stops at the end of the first gzip member.
    unzip = zlib.decompressobj(wbits=31) if response.getheader("Content-Encoding") else None
    lines, peak_kb = 0, server.memory_kb()
    while data := response.read(16 * 1024):
        lines += (unzip.decompress(data) if unzip else data).count(b"\n")
        peak_kb = max(peak_kb, server.memory_kb())
    connection.close()
    return lines, peak_kb


async def main(way: str) -> int:
    flat = True
    async with new_site(way) as site:
        server = await site.add_server()
        warm_up, *sessions = (fill(site, size) for size in (40, *SIZES))
        download(server, warm_up, "gzip", 0)
        before_kb = server.memory_kb()
        print(f"{way}: {before_kb / 1024:.0f} MB before. Greatest size, and its ratio to that:")
        for size, session in zip(SIZES, sessions, strict=True):
            for name, reader in READERS.items():
                lines, peak_kb = download(server, session, *reader)
                ratio = peak_kb / before_kb
                flat = flat and lines == size and ratio <= ALLOWED_RATIO
                print(f"{lines:6} of {size:6} {name:14} {peak_kb / 1024:4.0f} MB  x{ratio:.2f}")
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1] if sys.argv[1:] else "default")))
