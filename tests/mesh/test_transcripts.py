"""Whole games of another implementation, with the site in each seat in turn."""

import pytest

from games import actions as games
from tests.mesh.letters import TRANSCRIPTS, Pair, envelope_of, mesh_member, site_move

pytestmark = pytest.mark.django_db

KING_ONTO_ROOK = {"e1g1": "e1h1", "e8g8": "e8h8", "e1c1": "e1a1", "e8c8": "e8a8"}
CLAIMS = {"3fr": "repetition", "50m": "fifty_moves"}
REASONS = {"cm": "checkmate", "sm": "stalemate", "ins": "insufficient_material", **CLAIMS}


def act_out(pair, envelope, *, challenger, last):
    command, payload = envelope["c"], envelope["p"]
    if command == "challenge":
        pair.challenge()
    elif command == "accept":
        starter = int(payload.get("w") == pair.member.address)
        pair.do(games.answer_challenge, accept=True, starter=starter)
    elif command == "decline" and challenger:
        pair.do(games.withdraw_challenge)
    elif command == "decline":
        pair.do(games.answer_challenge, accept=False)
    elif command == "move":
        pair.move(site_move(pair.app, payload))
    elif command == "draw_offer":
        pair.do(games.claim_draw if payload and last else games.offer_draw)
    elif command == "resign":
        pair.do(games.resign)
    else:
        pair.do(games.answer_draw, accept=command == "draw_accept")


def as_rust_says_it(case, message, *, last):
    """The payload and the text, where lrgp-rs differs from the transcripts' lrgp-py."""
    envelope, text = envelope_of(message), message["text"]
    payload = envelope["p"]
    if case["app"] != "chess.1":
        return payload, text
    if envelope["c"] == "decline" and message["from"] == case["challenger"]:
        return payload, "[LRGP Chess] Challenge cancelled"
    if envelope["c"] == "draw_offer" and not last:
        return {}, "[LRGP Chess] Offered a draw"  # the site makes no claim that does not hold
    if not case["rust_compatible"] and payload.get("m") in KING_ONTO_ROOK:
        move = KING_ONTO_ROOK[payload["m"]]
        return payload | {"m": move}, f"[LRGP Chess] {move}"
    endings = {
        "cm": f"{text}# (checkmate)",
        "sm": "[LRGP Chess] Draw (stalemate)",
        "ins": "[LRGP Chess] Draw (insufficient material)",
    }
    return payload, endings.get(payload.get("r"), text)


def parameter(case):
    marks = [pytest.mark.slow] if len(case["messages"]) > 40 else []
    return pytest.param(case, id=f"{case['app']}-{case['name']}", marks=marks)


@pytest.mark.parametrize("role", ["challenger", "responder"])
@pytest.mark.parametrize("case", [parameter(case) for case in TRANSCRIPTS])
def test_transcript(case, role):
    ours, theirs = case[role], case["responder" if role == "challenger" else "challenger"]
    pair = Pair(case["app"], mesh_member(ours), theirs)
    pair.key = envelope_of(case["messages"][0])["s"]
    for message in case["messages"]:
        envelope, last = envelope_of(message), message is case["messages"][-1]
        if message["from"] == theirs:
            packed = bytes.fromhex(message["envelope_hex"])
            assert pair.send(packed.replace(envelope["s"].encode(), pair.key.encode())).told() == []
            continue
        act_out(pair, envelope, challenger=role == "challenger", last=last)
        (sent,) = pair.deliver()
        assert (sent["a"], sent["c"], sent["s"]) == (case["app"], envelope["c"], pair.key)
        assert (sent["p"], sent["text"]) == as_rust_says_it(case, message, last=last)

    game, outcome = pair.game, case["outcome"]
    assert (game.status, pair.session.stage) == ("finished", outcome["status"])
    assert game.has_result == (outcome["status"] == "completed")
    assert {None: "", 0: case["challenger"], 1: case["responder"]}[game.winner] == outcome["winner"]
    position = game.last_played().position
    if case["app"] == "chess.1":
        assert (position.fen, game.reason) == (outcome["fen"], REASONS.get(outcome["reason"], ""))
    else:
        assert position.board == outcome["board"].replace("A", "X").replace("B", "O")
