"""Unusual ways to frame cells, respelled as the usual ones."""

import re

_BRACKETED_CELLS = re.compile(r"([ \w:.]{0,12}?)((?:[\[(][^\[\]()]{0,3}[\])][ ,|]{0,3}){2,})([ \w]{0,12})")
_BRACKETED_CELL = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_LATTICE_ROW = re.compile(r"[ \w]{0,12}?[+XOxo●○](?:-+[+XOxo●○])+[ \w]{0,12}")


def with_bars(line: str) -> str:
    """Both "[X][ ][O]" and "[X| |O]" as "|X| |O|"."""
    if (found := _BRACKETED_CELLS.fullmatch(line)) and "," not in "".join(_BRACKETED_CELL.findall(found[2])):
        cells = [cell or " " for cell in _BRACKETED_CELL.findall(found[2])]
        return f"{found[1]}|{'|'.join(cells)}|{found[3]}"
    if "|" in line and line.count("[") == line.count("]") == 1 and line.rstrip().endswith("]"):
        return line.replace("[", "|").replace("]", "|")
    return line


def without_lattice(lines: list[str]) -> list[str]:
    """In "+-+-X-+" the dashes and the bars between rows only join the points."""
    rows = [line for line in lines if "-" in line]
    if any("+" in row and row.strip("+- ") for row in rows) and all(map(_LATTICE_ROW.fullmatch, rows)):
        return [line.replace("-", " ") for line in lines if line.strip(" |")]
    return lines
