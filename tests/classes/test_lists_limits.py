"""Files that are too much, or no list at all."""

import random
import socket
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPConnection

import pytest
from django.conf import settings

from classes.lists import workbooks
from classes.lists.reading import read_file, read_text
from classes.lists.readings import MOST_BYTES, MOST_ROWS, UnreadableListError
from live.adapter.requests import MAX_BODY_BYTES, MAX_LIST_BODY_BYTES
from live.workers import run_apart
from tests.classes.test_lists import CASES, listed, ods, workbook, zipped


def refusal(data):
    with pytest.raises(UnreadableListError) as raised:
        read_file(data)
    return str(raised.value)


def test_longest_list_is_read_and_one_row_more_is_not():
    rows = [f"{10_000 + 3 * at};Işıl Kaya\n\n" for at in range(MOST_ROWS + 1)]
    assert len(listed(read_text("".join(["Numara;İsim\n", *rows[1:]])))) == MOST_ROWS
    assert "5,000 rows" in refusal("".join(rows).encode())
    assert "5,000 rows" in refusal(workbook({"a": [["Ali"]] * 3000, "b": [["Can"]] * 3000}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"\n" * (MOST_BYTES + 1), "5 MB", id="large"),
        pytest.param(b"ab;" * 200_000, "too much", id="wide"),
        pytest.param(b" \n;;\n", "No pupil", id="blank"),
        pytest.param(b"No;Name\n1;\n2;", "No pupil", id="unused form"),
        pytest.param(b"Okul No\n785\n12", "No pupil", id="only numbers"),
        pytest.param(b"%PDF-1.4\nstream\nAli Kaya\nendstream", "isn't a list", id="pdf"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "isn't a list", id="picture"),
        pytest.param(b"<html>\nAli Kaya\n</html>", "isn't a list", id="html"),
        pytest.param(zipped({"word/document.xml": "Ali"}), "isn't a spreadsheet", id="docx"),
        pytest.param((CASES / "title-row.xlsx").read_bytes()[:3000], "damaged", id="cut xlsx"),
        pytest.param((CASES / "e-okul.xls").read_bytes()[:3000], "damaged", id="cut xls"),
    ],
)
def test_what_is_no_list_is_refused_with_its_cause(data, cause):
    assert cause in refusal(data)


def test_workbook_with_a_password_is_refused():
    assert "password" in refusal((CASES / "locked.xlsx").read_bytes())


@pytest.mark.parametrize(("row", "column"), [(1_048_575, 16_383), (100_000, 700)])
def test_one_distant_cell_is_refused_quietly(capfd, row, column):
    data = workbook({"a": {0: ["Ali Kaya"], row: [*[None] * column, "x"]}})
    assert len(data) < 10_000
    assert "too much memory" in refusal(data)
    assert capfd.readouterr().err == ""


def test_cell_that_repeats_without_end_is_refused():
    cell = '<table:table-cell table:number-columns-repeated="16000" office:value-type="string">'
    row = f"{cell}<text:p>{'Ali ' * 10_000}</text:p></table:table-cell>"
    assert "too much memory" in refusal(ods(f"<table:table-row>{row}</table:table-row>"))


@pytest.mark.slow
def test_zip_bomb_is_refused():
    assert "too much memory" in refusal(ods(" " * (workbooks.MOST_MEMORY_BYTES + 1)))


def test_job_that_takes_too_long_is_ended():
    started_s = time.monotonic()
    assert run_apart(partial(time.sleep, 600), within_s=0.1, most_bytes=2**28) is None
    assert time.monotonic() - started_s < 60


def test_only_a_few_workbooks_are_read_at_once(monkeypatch):
    monkeypatch.setattr(workbooks, "WAIT_FOR_TURN_S", 0)
    data = (CASES / "title-row.xlsx").read_bytes()
    with ExitStack() as others:
        for _ in range(workbooks.AT_ONCE):
            others.enter_context(workbooks._turns)
        assert "try again" in refusal(data)
    assert read_file(data)


def test_any_text_is_read_or_refused():
    pieces = [
        *("Ali", "IŞIL KAYA", "Can Su", "Adı", "Soyadı", "Adı Soyadı", "Soyadı Adı", "No", "Şube"),
        *("Okul No", "Sınıf", "Veli", "Veli Adı", "Toplam", "Kız", "4/A", "10-İ", "2.", "785"),
        *("12345678901", "03.04.2016", *"1²٣\"():-'\0\u0307\u202eßﬃ"),
    ]
    chance = random.Random(21)
    for _ in range(2000):
        gaps = ["\n", " ", *chance.choice(";,\t") * 2]
        text = "".join(
            chance.choice(pieces) + chance.choice(gaps) for _ in range(chance.randrange(24))
        )
        with suppress(UnreadableListError):
            readings = read_text(text)
            assert "12345678901" not in repr(readings)
            assert all(2 <= len(p.name) <= 60 for each in readings for p in each.pupils)
            assert len(readings) == 1 or all(each.meaning for each in readings)


@pytest.mark.parametrize(
    ("sample", "times"), [("e-okul.xls", 4), ("title-row.xlsx", 2), ("turkish-excel.csv", 200)]
)
def test_any_damaged_file_is_read_or_refused(sample, times):
    chance = random.Random(21)
    for _ in range(times):
        data = bytearray((CASES / sample).read_bytes())
        for _ in range(1 + len(data) // 200):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(UnreadableListError):
            read_file(bytes(data))


@pytest.mark.one_database
def test_only_a_class_list_may_have_a_large_body(site):
    def status_before_body(target, length):
        with socket.create_connection(("127.0.0.1", site.server.port), timeout=30) as client:
            client.sendall(
                f"{target} HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode()
            )
            return client.recv(12)[-3:]

    for target in ("POST /classes/", "POST /classes/list/x", "PUT /classes/list/"):
        assert status_before_body(target, MAX_BODY_BYTES + 1) == b"413"
    assert status_before_body("POST /classes/list/", MAX_LIST_BODY_BYTES + 1) == b"413"

    connection = HTTPConnection("127.0.0.1", site.server.port, timeout=30)
    connection.request("POST", "/classes/list/?class=1", b"x" * (MOST_BYTES + 10_000))
    # Django's own answer to a form without its token.
    assert connection.getresponse().status == 403
    connection.close()
    assert settings.FILE_UPLOAD_MAX_MEMORY_SIZE >= MAX_LIST_BODY_BYTES
