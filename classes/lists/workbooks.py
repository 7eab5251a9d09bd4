"""Reads .xls, .xlsx and .ods in a process of its own.

Calamine claims memory for every cell up to the farthest, and aborts its process if it gets none.
"""

import io
import os
import threading
from collections.abc import Iterator
from functools import partial

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from classes.lists.sheets import Fault, FaultError, Sheet, collect
from live.workers import run_apart

WITHIN_S = 10
MOST_MEMORY_BYTES = 256 * 1024 * 1024
AT_ONCE = 2
WAIT_FOR_TURN_S = 10

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_turns = threading.BoundedSemaphore(AT_ONCE)


def may_be_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_sheets(data: bytes) -> list[Sheet]:
    if not _turns.acquire(timeout=WAIT_FOR_TURN_S):
        raise FaultError(Fault.BUSY)
    try:
        answer = run_apart(partial(_answer, data), within_s=WITHIN_S, most_bytes=MOST_MEMORY_BYTES)
    finally:
        _turns.release()
    if not isinstance(answer, list):
        raise FaultError(answer or Fault.EXHAUSTING)
    return answer


def _answer(data: bytes) -> list[Sheet] | Fault:
    # Rust reports its panics there, and they can quote a cell.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return collect(
            (sheet.name, _lines(workbook.get_sheet_by_index(index)))
            for index, sheet in enumerate(workbook.sheets_metadata)
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
    except FaultError as error:
        return error.fault
    except PasswordError:
        return Fault.LOCKED
    except MemoryError:
        return Fault.EXHAUSTING
    except BaseException as error:  # A panic is no `Exception`.
        if "limit exceeded" in str(error):
            return Fault.EXHAUSTING
        return Fault.LOCKED if "EncryptedPackage".encode("utf-16-le") in data else Fault.DAMAGED


def _lines(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is not None:
        for line, values in enumerate(sheet.iter_rows(), start=1):
            if values.count("") < len(values):
                yield line, [_spelt(value) for value in values]


def _spelt(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
