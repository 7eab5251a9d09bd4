import random

import msgpack
import pytest

from games.state import game_state
from mesh.actions import inbox
from mesh.lrgp.envelope import Envelope, MalformedError, decode, encode, read_letter
from mesh.models import Incoming, Nonce, Note, Outgoing
from mesh.text import parse_address, printable
from tests.mesh.letters import TRANSCRIPTS, Pair, judge_all, letter
from tests.scripted import T0

EXAMPLE = bytes.fromhex(
    "85a161af666f75725f696e5f615f726f772e31a163a46d6f7665a173b0303132333435363738396162636465"
    "66a17083a16303a16e01a178a0a16ec4080203040506070809"
)
GOOD = msgpack.unpackb(EXAMPLE)
A, B = "aa" * 16, "bb" * 16


def test_the_specifications_example_both_ways():
    nonce, payload = bytes(range(2, 10)), {"c": 3, "n": 1, "x": ""}
    envelope = Envelope("four_in_a_row.1", "move", "0123456789abcdef", payload, nonce)
    assert (encode(envelope), decode(EXAMPLE)) == (EXAMPLE, envelope)
    assert decode(msgpack.packb(dict(reversed(GOOD.items())))) == envelope


def changed(**keys):
    return msgpack.packb(GOOD | keys)


def padded(size):
    return next(b for n in range(200) if len(b := changed(p={"z": "z" * n})) == size)


MALFORMED = {
    "empty": b"",
    "trailing byte": EXAMPLE + b"\x00",
    "cut short": EXAMPLE[:-1],
    "packed twice": msgpack.packb(EXAMPLE),
    "missing key": msgpack.packb({key: GOOD[key] for key in "acsp"}),
    "extra key": changed(v=1),
    "repeated key": b"\x86" + EXAMPLE[1:] + b"\xa1c\xa4move",
    "repeated payload key": EXAMPLE.replace(b"\x83\xa1c\x03", b"\x84\xa1c\x03\xa1c\x03"),
    "bytes as a key": changed(p={b"c": 3}),
    "number as a key": changed(p={1: 3}),
    "nil payload": changed(p=None),
    "text nonce": changed(n="12345678"),
    "short nonce": changed(n=bytes(7)),
    "capital session": changed(s="0123456789ABCDEF"),
    "session and a line feed": changed(s="0123456789abcdef\n"),
    "no version": changed(a="chess"),
    "leading zero": changed(a="chess.01"),
    "version too high": changed(a=f"chess.{2**32}"),
    "capital command": changed(c="Move"),
    "bad UTF-8": EXAMPLE.replace(b"move", b"mo\xff\xfe"),
    "201 bytes": padded(201),
    "a map in the payload": changed(p={"c": {}}),
    "a list in the payload": changed(p={"c": []}),
    "deep lists": b"\x91" * 199 + b"\x00",
    "deep maps": b"\x81\xa0" * 99 + b"\x00",
    "very deep": b"\x91" * 7000 + b"\x00",
    "a promise of 4 GB": b"\xdf\xff\xff\xff\xff",
}


@pytest.mark.parametrize("name", MALFORMED)
def test_malformed_envelope_is_refused(name):
    with pytest.raises(MalformedError):
        decode(MALFORMED[name])
    if name != "trailing byte":  # in a message, that byte is no part of the envelope
        with pytest.raises(MalformedError):
            read_letter(letter(A, B, MALFORMED[name]))


def test_200_bytes_is_the_most_either_way():
    largest = decode(padded(200))
    assert encode(largest) == padded(200)
    largest.payload["z"] += "z"
    with pytest.raises(MalformedError):
        encode(largest)


def message(fields, *rest, written=1.5):
    return bytes.fromhex(A + B) + bytes(64) + msgpack.packb([written, b"", b"", fields, *rest])


def test_other_fields_and_a_stamp_are_ignored():
    found = read_letter(message({4: ["icon", b"1"], 0xFD: GOOD, 0xFB: "lrgp.v1"}, bytes(32)))
    assert (found.recipient, found.sender, found.envelope) == (A, B, decode(EXAMPLE))


@pytest.mark.parametrize(
    "packed",
    [
        message({}),
        message(None),
        message({0xFD: GOOD}),
        message({0xFB: b"lrgp.v1", 0xFD: GOOD}),
        message({0xFB: "lrgp.v2", 0xFD: GOOD}),
        message({0xFB: "lrgp.v1", 0xFD: GOOD}, written=float("nan")),
        message({0xFB: "lrgp.v1", 0xFD: GOOD, 5: bytes(9000)}),
        letter(A, B, EXAMPLE).replace(b"\x82\xcc\xfb", b"\x83\xcc\xfb") + b"\xcc\xfd" + EXAMPLE,
    ],
    ids=range(8),
)
def test_a_message_that_is_not_lrgp_is_refused(packed):
    with pytest.raises(MalformedError):
        read_letter(packed)


def mutated(rng, packed):
    data = bytearray(packed)
    for _ in range(rng.choice([1, 1, 2, 6])):
        spot = rng.randrange(len(data) + 1)
        piece = rng.choice(
            [
                b"",
                rng.randbytes(1),
                rng.randbytes(rng.randrange(300)),
                rng.choice([b"\x91", b"\x81\xa0", b"\x81"]) * rng.choice([3, 60, 3000]),
                bytes([rng.randrange(0xC0, 0xE0)]) + b"\xff" * rng.randrange(13),
            ]
        )
        data[spot : spot + rng.choice([0, 1, 1, 4])] = piece
    return bytes(data)


def test_fuzzed_messages_are_read_faithfully_or_refused():
    rng, read = random.Random(9), 0
    seeds = [bytes.fromhex(m["envelope_hex"]) for case in TRANSCRIPTS for m in case["messages"]]
    for _ in range(30_000):
        packed = letter(A, B, rng.choice(seeds), written_s=1)
        packed = packed[:96] + mutated(rng, packed[96:])
        try:
            envelope = read_letter(packed).envelope
        except MalformedError:
            continue
        read += 1
        assert len(encode(envelope)) <= 200
        assert envelope.nonce in packed
        assert envelope.session.encode() in packed
    assert 300 < read < 10_000


@pytest.mark.django_db
def test_malformed_messages_cost_no_query(django_assert_num_queries):
    pair = Pair().begin()
    unknown = [changed(a="mancala.1"), changed(a="chess.2"), changed(c="abort")]
    with django_assert_num_queries(0):
        for name, packed in [*MALFORMED.items(), *enumerate(unknown)]:
            if name != "trailing byte":
                pair.arrive(packed)


@pytest.mark.django_db
@pytest.mark.slow
def test_fuzzed_moves_change_no_game():
    rng, pair = random.Random(10), Pair("chess.1").begin().play_chess("e2e4 e7e5")
    before = game_state(pair.game)
    illegal = {"m": "a1a8", "n": 2, "x": ""}
    values = [None, True, 1.0, -1, 2**63, "", "e2", "\0", "win", b"m", msgpack.ExtType(1, b"")]
    for _ in range(600):
        envelope = pair.envelope("move", illegal, n=rng.randbytes(8))
        if rng.random() < 0.2:
            envelope["c"] = rng.choice(["move", "accept", "resign", "draw_offer", "error"])
            envelope["p"] = illegal | {rng.choice("mnxrw"): rng.choice(values)}
            pair.arrive(envelope)
        else:
            packed = letter(pair.member.address, pair.contact.address, msgpack.packb(envelope))
            inbox.store(packed=packed[:96] + mutated(rng, packed[96:]), from_node=False, now=T0)
        if Incoming.objects.exists():
            judge_all(pair.contact)
    assert game_state(pair.game) == before
    assert Nonce.objects.count() > 100
    assert Note.objects.count() <= 32
    assert Outgoing.objects.filter(command="error").count() == 4


ADDRESS = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    "pasted",
    [
        ADDRESS.upper(),
        f"  <{ADDRESS}>\n",
        f"lxmf@{ADDRESS}",
        f"LXMF@<{ADDRESS}>",
        f"<lxmf@{ADDRESS}>",
        f"lxmf://{ADDRESS}",
        f"\u200e{ADDRESS[:16]}\u00a0{ADDRESS[16:]}",
    ],
)
def test_addresses_as_people_paste_them(pasted):
    assert parse_address(pasted) == ADDRESS


@pytest.mark.parametrize("pasted", ["", ADDRESS[1:], ADDRESS + "0", "g" * 32, "٣" * 32, "lxmf@"])
def test_what_is_no_address(pasted):
    assert parse_address(pasted) is None


def test_a_peers_text_cannot_hide_or_reorder_anything():
    assert printable(" A\u202e\0b\n\tc\ud800 ", 20) == "Ab c"
    assert printable("x" + "\u0301" * 50, 20) == "x\u0301\u0301"
    assert printable("Çağrı 李 " + "z" * 99, 10) == "Çağrı 李 zz"
