"""Validate and solve tic-tac-toe and every k-in-a-row game up to gomoku."""

from tictactoe.api import valid_tic_tac_toe, validate
from tictactoe.errors import MalformedBoardError, UnreachablePositionError
from tictactoe.results import Analysis, MoveValue, Result
from tictactoe.validator import Problem, Status, Validation

__all__ = [
    "Analysis",
    "MalformedBoardError",
    "MoveValue",
    "Problem",
    "Result",
    "Status",
    "UnreachablePositionError",
    "Validation",
    "valid_tic_tac_toe",
    "validate",
]
