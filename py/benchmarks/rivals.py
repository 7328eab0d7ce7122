"""The solvers that Python programmers use today. Each is measured only if it is installed."""

import signal
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from benchmarks.measure import Figures
from tictactoe.rules.board import Board
from tictactoe.rules.game import Game
from tictactoe.rules.marks import EMPTY, X
from tictactoe.solvers.search_board import result_of

Solver = Callable[[Game, float], Figures]
"""Given a game and a limit in seconds: the `seconds` that it took, and the `result` or else the `failure`."""

OTHER_RULES = {"result": None, "failure": "n/a"}


def for_any_size() -> dict[str, Solver]:
    rivals = ("easyAI", "easyAI", easyai), ("OpenSpiel", "pyspiel", open_spiel)
    return {name: solve for name, module, solve in rivals if find_spec(module)}


class EasyAIGame:
    """What easyAI's Negamax asks of a game, with make and unmake, and a test of only the last move's lines."""

    def __init__(self, start: Board) -> None:
        self.lines = start.shape.lines_by_cell()
        self.board = [{EMPTY: 0, start.mover: 1}.get(mark, 2) for mark in start.cells]
        self.cols = start.shape.cols if start.rule_set.drops else None
        self.line_score = -100 if start.rule_set.line_wins else 100
        self.played: list[int] = []
        self.current_player = 1

    def possible_moves(self) -> list[int]:
        empty = [cell for cell, mark in enumerate(self.board) if not mark]
        return [cell for cell in empty if cell + self.cols not in empty] if self.cols else empty

    def make_move(self, cell: int) -> None:
        self.board[cell] = self.current_player
        self.played.append(cell)

    def unmake_move(self, cell: int) -> None:
        self.board[cell] = 0
        self.played.pop()

    def switch_player(self) -> None:
        self.current_player = 3 - self.current_player

    def has_line(self) -> bool:
        board, other = self.board, 3 - self.current_player
        lines = self.lines[self.played[-1]] if self.played else []
        return any(all(board[cell] == other for cell in line) for line in lines)

    def is_over(self) -> bool:
        return 0 not in self.board or self.has_line()

    def scoring(self) -> int:
        return self.line_score if self.has_line() else 0

    def ttentry(self) -> tuple[int, ...]:
        return tuple(self.board)


def easyai(game: Game, seconds: float) -> Figures:
    """Negamax with its transposition table."""
    if not game.board.rule_set.overline_counts:
        return OTHER_RULES
    package = import_module("easyAI")
    negamax = package.Negamax(game.board.cells.count(EMPTY), tt=package.TranspositionTable())

    def score() -> float:
        negamax(EasyAIGame(game.board))
        return float(negamax.alpha)

    return _timed(game, score, seconds)


def open_spiel(game: Game, seconds: float) -> Figures:
    """Alpha-beta, from the empty board. Its m,n,k game is freestyle."""
    rules, shape = game.board.rule_set, game.board.shape
    if not (rules.any_empty_cell and rules.line_wins and rules.overline_counts):
        return OTHER_RULES
    mnk = import_module("pyspiel").load_game("mnk", {"m": shape.cols, "n": shape.rows, "k": shape.k})
    search = import_module("open_spiel.python.algorithms.minimax").alpha_beta_search
    return _timed(game, lambda: search(mnk, maximum_depth=shape.size)[0], seconds)


def bitbully(game: Game) -> Figures:
    """A solver of Connect Four in C++, with its book."""
    if game.board.is_over:
        return {"result": game.board.result, "seconds": 0}
    board, solver = import_module("bitbully").Board([col for _, col in game.moves]), _bitbully_solver()
    return _timed(game, lambda: solver.mtdf(board), 600)


def bitbully_moves(game: Game) -> list[int]:
    """Its best moves."""
    scores = _bitbully_solver().score_all_moves(import_module("bitbully").Board([col for _, col in game.moves]))
    return [cell for cell in game.board.legal_cells if scores[cell % 7] == max(scores.values())]


@cache
def _bitbully_solver() -> Any:
    return import_module("bitbully").BitBully()


def out_of_time(seconds: float) -> Figures:
    return {"result": None, "failure": f">{seconds:g}", "seconds": seconds}


def _timed(game: Game, score: Callable[[], float], seconds: float) -> Figures:
    """`score` runs the rival's search, and is positive if the side to move wins."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, give_up)
    start = time.thread_time()  # While the timer runs, Linux moves the process's clock only by whole ticks.
    signal.setitimer(signal.ITIMER_PROF, max(seconds, 0.001))  # 0 would turn it off.
    try:
        result = result_of(score() * (1 if game.board.mover == X else -1))
        return {"result": result, "seconds": time.thread_time() - start}
    except TimeoutError:
        return out_of_time(seconds)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
