"""Positions coming in and going out."""

from binascii import a2b_base64

from tictactoe import reading, writing
from tictactoe.links import Link, write_link
from tictactoe.requests.bench import Bench, Request, game_of
from tictactoe.results import MoveValue


def read(_: Bench, request: Request) -> object:
    """The page sends pasted `text`, or a file's bytes as `base64`; the answer is a link."""
    source = request["text"] if "text" in request else a2b_base64(request["base64"])
    found = reading.read(source, size=request["size"] and tuple(request["size"]), k=request["k"])
    link = found.link if found.link and found.link.game == found.game else Link(found.game, found.at)
    return {"link": write_link(link), "notes": found.notes}


def write(_: Bench, request: Request) -> object:
    """Every form at once: a browser lets the page copy or download only in direct answer to a click."""
    game = game_of(request)
    shown = game.until(request["at"])
    board, last = shown.board, shown.moves[-1] if shown.moves else None
    values = [MoveValue((row, col), *value) for (row, col), *value in request["values"]]
    return {
        "text": writing.as_text(board),
        "python": writing.as_python(board),
        "emoji": writing.as_emoji(board),
        "sgf": writing.as_sgf(game),
        "svg": writing.as_svg(board, values, last),
        "embed": writing.as_embed(request["embed_url"], board),
    }
