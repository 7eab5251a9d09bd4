"""Accepts every challenge and plays random legal moves, in all four games.

MANGALA_TOKEN=… python answer_challenges.py http://127.0.0.1:8000
"""

import json
import os
import random
import sys
import time
from typing import Any

from websockets.sync.client import ClientConnection, connect

ACCEPTING = 1  # a `ref`, by which a refusal names its command


def play(socket: ClientConnection) -> None:
    def send(kind: str, **fields: Any) -> None:
        socket.send(json.dumps({"type": kind, **fields}))

    row: dict[str, Any] = {}
    for text in socket:
        match message := json.loads(text):
            case {"type": "ping"}:
                send("pong")
                # Asking again brings the whole list, so whatever was refused gets another try.
                send("list_my_games", show="all", page=0)
            case {"type": "my_games", "games": games}:
                # A socket watches one game at a time. One with a clock goes first.
                due = [game for game in games if game["standing"] == "live"]
                due += [game for game in games if game["waiting"]]
                row = due[0] if due else {}
                if row.get("standing") == "challenged":
                    send("answer_challenge", game=row["id"], accept=True, ref=ACCEPTING)
                elif row.get("standing") == "draw_offered":
                    send("answer_draw", game=row["id"], accept=False)
                elif row:
                    send("watch", game=row["id"])
            case {"type": "game"} if message["id"] == row.get("id"):
                if message["turn"] == row["seat"]:
                    time.sleep(0.2)  # well within the limit on messages
                    move = random.choice(message["legal"])
                    send("move", game=row["id"], ply=len(message["moves"]), move=move)
            case {"type": "refused", "ref": ref} if ref == ACCEPTING and row.get("time_control"):
                # Its sender has left, or is in another game with a clock.
                send("answer_challenge", game=row["id"], accept=False)


if __name__ == "__main__":
    if len(sys.argv) != 2 or "MANGALA_TOKEN" not in os.environ:
        sys.exit(__doc__)
    address = sys.argv[1].rstrip("/").replace("http", "ws", 1) + "/api/v1/socket/"
    headers = {"Authorization": f"Bearer {os.environ['MANGALA_TOKEN']}"}
    with connect(address, additional_headers=headers) as opened:
        play(opened)
