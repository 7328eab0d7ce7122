"""The way in: any text or file that holds a position or games, to a Reading.

A format that announces itself goes to its own strict reader in `records/`. All else goes to `pasted/`, which looks for
a board or a list of moves.
"""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from tictactoe.errors import MalformedBoardError
from tictactoe.formats.context import BrokenRulesError, Context, Entry, Reading, Settings
from tictactoe.formats.decoding import decoded, text_of, unwrapped
from tictactoe.formats.pasted import read_pasted
from tictactoe.formats.records import pgn, renlib, rif, sgf
from tictactoe.formats.records.gomocup import read_board, read_psq
from tictactoe.formats.records.links import read_link_in, read_picture
from tictactoe.formats.records.research import read_openspiel, read_uci
from tictactoe.rules.rule_sets import UNKNOWN_RULES

MAX_BYTES, MAX_ARCHIVE_BYTES = 1_000_000, 100_000_000

_ARCHIVES = (sgf, pgn, rif)
"""The formats that hold many games. Each has a pattern, `START`, and a function, `entries`."""
_RECORDS = (read_picture, read_link_in, read_psq, read_board, read_openspiel, read_uci)
"""For each format that holds one game: its Reading, or None if the text is not in that format."""
_BARE_MOVES = re.compile(r"\s*+(?:[a-t][0-9]{1,2}[\s,;]*+){5,}+")
_OWN_NOTATION = re.compile(r"[XO.]{1,20}(?:/[XO.]{1,20}){1,19}\n?")


def read(source: str | bytes, *, number: int = 1, encoding: str | None = None, **given: Any) -> Reading:
    """The position or game in `source`, reachable or not. Raises MalformedBoardError, and nothing else.

    `number` chooses one of a file's several games, from 1. What is `given` are the fields of Settings.
    """
    settings, chosen, count = Settings(**given).checked(), None, 0
    for count, entry in enumerate(entries(source, encoding), 1):
        chosen = entry if count == number else chosen
    if chosen is None:
        raise MalformedBoardError(f"There is no game {number}: the file's last is number {count}.")
    return read_entry(chosen, settings, number, count)


def entries(source: str | bytes, encoding: str | None = None) -> Iterator[Entry]:
    """Each game in `source`, found but not yet read. There is always at least one."""
    if not isinstance(source, str | bytes):
        raise MalformedBoardError(f"Only text or bytes can be read, not {type(source).__name__}.")
    if len(source) > MAX_ARCHIVE_BYTES:
        raise MalformedBoardError("The file is over 100 MB, which is the limit for a file of games.")
    if isinstance(source, bytes) and source.startswith(renlib.START):
        return iter([Entry(dict, partial(renlib.read, source, encoding))])
    text = source if isinstance(source, str) else text_of(source, encoding)
    starts = {found.start(): form for form in _ARCHIVES if (found := form.START.search(text, 0, MAX_BYTES))}
    if starts:  # A comment may quote another format, so the earliest counts.
        archive: Iterator[Entry] = starts[min(starts)].entries(text)
        return archive
    if _has_a_game_to_a_line(text):
        return (Entry(dict, partial(_read_one, line[0])) for line in re.finditer(r"\S[^\r\n]*", text))
    if len(text) > MAX_BYTES:
        raise MalformedBoardError("The text is over 1 MB, which is the limit for one position.")
    return iter([Entry(dict, partial(_read_one, text))])


def _has_a_game_to_a_line(text: str) -> bool:
    """Whether the first lines are bare moves, and play several cells again. One game's lines would share none."""
    lines = [line for line in text[:5000].lower().splitlines() if line.strip()][:5]
    cells = [cell for line in lines for cell in set(re.findall("[a-t][0-9]+", line))]
    return all(map(_BARE_MOVES.fullmatch, lines)) and len(cells) - len(set(cells)) > 2


def read_entry(entry: Entry, given: Settings, number: int = 1, count: int = 1) -> Reading:
    """Game `number` of a file's `count`. One that breaks the rules it names is read under unknown ones."""
    notes = [f"Read {'the first' if number == 1 else f'number {number}'} of the file's {count:,} games."] * (count > 1)
    try:
        try:
            return entry.read(context := Context(given, notes=notes.copy()))
        except BrokenRulesError as error:
            if given.rules:
                raise
            header, notes = {"RU": context.rule_set.title}, [*notes, str(error)]
            return entry.read(Context(replace(given, rules=UNKNOWN_RULES), header=header, notes=notes))
    except MalformedBoardError as error:
        error.args = (f"Game {number:,} of the file's {count:,}: {error}",) if count > 1 else error.args
        raise


def _read_one(text: str, context: Context) -> Reading:
    if _OWN_NOTATION.fullmatch(text) and len(set(map(len, rows := text.rstrip().split("/")))) == 1:
        return context.position(rows)
    text = unwrapped(text)
    return next(filter(None, (record(text, context) for record in _RECORDS)), None) or read_pasted(text, context)


def lines_of(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The number (from 1) and the text of each line that is not blank, as soon as the line has arrived."""
    decoded(b"    ", encoding)  # An encoding that does not exist is refused at once.
    name = encoding or json.detect_encoding(stream.peek(4)[:4])
    lines = io.TextIOWrapper(stream, name, "surrogateescape" if name.startswith("utf-8") else "replace")
    for number, line in enumerate(iter(lambda: lines.readline(MAX_BYTES + 2), ""), 1):
        rest, line = line, line.removesuffix("\n")
        while len(line) > MAX_BYTES and rest and not rest.endswith("\n"):  # Skip the rest of a line that is too long.
            rest = lines.readline(MAX_BYTES)
        if not re.fullmatch(r"[\s\ufeff\u200b\x1a]*", line):
            yield number, line
