"""What a browser would save."""

from io import BytesIO

from asgiref.sync import async_to_sync
from python_calamine import CalamineWorkbook


def workbook(answer):
    book = CalamineWorkbook.from_filelike(BytesIO(answer.content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def text_of(answer):
    """Of a page, a spreadsheet or a download."""

    async def streamed():
        return b"".join([part async for part in answer.streaming_content])

    if "spreadsheet" in answer.get("Content-Type", ""):
        return str(workbook(answer))
    body = async_to_sync(streamed)() if getattr(answer, "is_async", False) else answer.getvalue()
    return body.decode(errors="replace")
