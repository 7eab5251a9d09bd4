"""Tables as an Excel workbook. CSV would leave separators, decimals and formulas to its reader."""

import re
from collections.abc import Sequence
from io import BytesIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from xlsxwriter import Workbook

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Rows = Sequence[Sequence[str | float | None]]


def spreadsheet_of(pages: Sequence[tuple[str, Rows]], *, name: str) -> HttpResponse:
    """Each page has a title, and a heading as its first row. Text is never read as a formula."""
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        bold, taken = book.add_format({"bold": True, "bottom": 1}), set()
        for number, (title, rows) in enumerate(pages, start=1):
            # Excel's rules for a tab's name.
            tab = re.sub(r"[\[\]:*?/\\']", " ", title)[:26].strip()
            tab = f"{tab} ({number})" if not tab or tab.lower() in taken else tab
            taken.add(tab.lower())
            page = book.add_worksheet(tab)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if cell not in (None, ""):
                        write = page.write_string if isinstance(cell, str) else page.write_number
                        write(row, column, cell, None if row else bold)
            page.freeze_panes(1, 0)
            page.autofit()
    disposition = content_disposition_header(True, f"{name}.xlsx") or ""
    return HttpResponse(
        content.getvalue(), CONTENT_TYPE, headers={"Content-Disposition": disposition}
    )
