"""Tell a row of cells from words, and find one among them."""

import re

from tictactoe.reading.labels import is_header
from tictactoe.reading.moves import COORDINATES, PAIR
from tictactoe.reading.signs import has_word, is_sign

_DATE_OR_TIME = re.compile(
    r"[0-9]:[0-9]{2}|\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.]20[0-9]{2}\b|\b20[0-9]{2}-[0-9]{2}-|^ *#[0-9]"
)
_TOKEN = re.compile(r"[^\s,;|]+")
_LEAD_IN = re.compile(r"^(?:[0-9 ]{0,6}[:=?]+(?= )|[,;|\t])?")
_LEAD_OUT = re.compile(r"(?: (?:#|//|<-+|←|->|→|\?)|[,;\t]|(?<=[^ ])[?!])? ?$")
_LABEL = re.compile(r"[^\W\d]{3,}[:=](?=\S)")


def is_row(line: str) -> bool:
    """Whether the line could be part of a drawing: a row, a rule, or the labels of the columns."""
    if is_header(line):
        return True
    if has_word(line) or _DATE_OR_TIME.search(line) or _has_move(line):
        return False
    if line.strip().isalpha() and len(line.strip()) > 2 and is_sign(line):  # A lone "None" is a program's remark.
        return False
    return (
        any(char in "|;\t" or is_sign(char) for char in line if char not in " \"'")
        or "[ ]" in line
        or "[]" in line
        or any(map(is_sign, line.replace('"', " ").split()))
    )


def row_within(line: str) -> str | None:
    """The longest stretch of the line that has no words in it, if that can be cells."""
    line = _LABEL.sub(r"\g<0> ", line)
    words = [token for token in _TOKEN.finditer(line) if _is_word(token[0])]
    edges = [0, *(edge for word in words for edge in word.span()), len(line)]
    stretches = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    best = max(range(len(stretches)), key=lambda index: _weight(stretches[index]))
    row = stretches.pop(best)
    if _weight(row) < (8 if _has_move(line) else 3):
        return None
    if best > 0:
        row = _LEAD_IN.sub("", row.removeprefix(" "), count=1)
    if best < len(stretches):
        row = _LEAD_OUT.sub("", row.rstrip(" "), count=1)
    # With cells on both sides of it, the word is a mistake in the row.
    strays = sum(map(is_sign, _TOKEN.findall(" ".join(stretches))))
    if strays > 1 and len(_TOKEN.findall(row)) > 2 and "/" not in row:
        return line if 2 * len(words) < len(_TOKEN.findall(row)) else None
    slashed = [token for token in row.split() if token.count("/") > 1 and len(set(map(len, token.split("/")))) == 1]
    return slashed[0] if len(slashed) == 1 and len(slashed[0]) > 8 else row


def _is_word(token: str) -> bool:
    is_small_word = token in ("a", "A", "I") or (
        len(token) == 2 and token.isalpha() and not all(map(is_sign, token)) and token.islower()
    )
    return is_small_word or has_word(token) or _has_move(token) or bool(_DATE_OR_TIME.search(token))


def _has_move(text: str) -> bool:
    # "O2" and "X3" are as likely a mark beside a number.
    names = ("".join(filter(str.isalpha, found)).lower() for found in COORDINATES.findall(text))
    return any(name.strip("xo") for name in names) or PAIR.search(text) is not None


def _weight(text: str) -> int:
    return sum(char not in " \t,;|\"'" and is_sign(char) for char in text)
