"""Our own SVG pictures, which carry their position, and HTML tables. No other markup is interpreted."""

import re

from tictactoe.errors import MalformedBoardError
from tictactoe.reading.cells import from_rows, several_boards
from tictactoe.reading.request import Reading, Request

_SVG = re.compile(r"<svg\s")
_POSITION = re.compile(r"\sdata-board=[\"']([^\"'<>]{1,1000})[\"']")
_K = re.compile(r"\sdata-k=[\"']([0-9]{1,9})[\"']")
_TABLE = re.compile(r"<table\b", re.IGNORECASE)
_TAG = re.compile(r"<(/?[a-z]+)[^<>]*>", re.IGNORECASE)


def read_picture(text: str, request: Request) -> Reading | None:
    if not _SVG.search(text):
        return None
    positions = set(_POSITION.findall(text))
    if len(positions) > 1:
        raise several_boards()
    if not positions:
        if "</svg>" in text and text.lstrip().startswith(("<svg", "<?xml")):
            raise MalformedBoardError("This picture does not carry a position. Only those saved from this board do.")
        return None
    k = _K.search(text)
    request.stated_size, request.stated_k = None, int(k[1]) if k else None
    return request.position(from_rows([list(row) for row in positions.pop().split("/")], request))


def with_tables_drawn(text: str) -> str:
    """The text with each row of an HTML table as a line of cells between pipes."""
    if not _TABLE.search(text):
        return text
    drawn = {"tr": "\n|", "/td": " |", "/th": " |", "table": "\n", "/table": "\n\n"}
    return _TAG.sub(lambda tag: drawn.get(tag[1].lower(), ""), " ".join(text.split()))
