"""Positions and games in forms to take elsewhere. `tictactoe.reading` reads every one of them back."""

from tictactoe.writing.embed import as_embed
from tictactoe.writing.sgf import as_sgf
from tictactoe.writing.svg import as_svg
from tictactoe.writing.text import as_emoji, as_python, as_text

__all__ = ["as_embed", "as_emoji", "as_python", "as_sgf", "as_svg", "as_text"]
