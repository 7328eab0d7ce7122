"""The question that every exact search answers, and the moves and lines that follow from its answers.

The question is: can the *attacker* force a win within so many plies? `attacking` says whether the attacker is the side
to move. The other side is the *defender*.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from tictactoe.engine.scores import last_winning_ply, plies_of, score_of
from tictactoe.rules.board import Board
from tictactoe.work import Work

ANY = 999
"""No limit: more plies than any game has."""

ANY_MOVE = -1
"""In place of a move: every legal move will do."""
NO_MOVE = -2
"""In place of a move: none is known."""


class Answer(NamedTuple):
    """The attacker `wins` within `plies`, or cannot win within `plies`.

    If that is what the mover wants, `move` achieves it. If the mover is a defender who loses, `move` is the longest
    defence found.

    Unless the `carrier` is 0, the answer still holds if the side that fails gets one more mark anywhere outside it.
    A defence by a pairing has one, and so has a win by threats.
    """

    wins: bool
    plies: int
    move: int = ANY_MOVE
    carrier: int = 0


class Search(Protocol):
    """An exact search of the unfinished boards of one shape and rule set."""

    deepens: bool
    """Whether it finds a short win far sooner than a long one, so that it is best asked for ever more plies."""
    polish_steps: int
    """The steps that `solve` spends on the distance of a win, on a board too large to prove it exactly."""
    nodes_per_slice: int
    """How many positions it visits in about a millisecond."""

    def bounds(self, board: Board) -> tuple[int, int]:
        """The least and the most that the mover's score can be, as far as that is known without a search."""

    def decide(self, board: Board, attacking: bool, plies: int) -> Work[Answer]:
        """The answer to the question. `plies` is ANY, or a ply on which the attacker could win. NO_MOVE is allowed."""

    def open_moves(self, board: Board, attacking: bool) -> tuple[int, list[int]]:
        """The plies of the latest question, and the moves that it has not ruled out, the most promising first.

        The plies are 0 if that question was about another board, or has not come to its moves.
        """

    def ranked(self, board: Board) -> list[int]:
        """The legal moves, the most promising first, with no search."""


def decide(search: Search, board: Board, attacking: bool, plies: int = ANY) -> Work[Answer]:
    """`search.decide` for any board and any number of plies."""
    if board.is_over:
        wins = plies >= 0 and board.winner is not None and (board.winner == board.mover) == attacking
        return Answer(wins, 0 if wins else plies, NO_MOVE)
    last = last_winning_ply(board, attacking, ANY)
    plies = ANY if plies >= last else last_winning_ply(board, attacking, plies)
    answer = yield from search.decide(board, attacking, plies)
    return answer._replace(plies=last) if answer.wins and answer.plies > last else answer


def decide_with_move(search: Search, board: Board, attacking: bool, plies: int) -> Work[Answer]:
    """`decide` for an unfinished board, with a move even if the search names none."""
    answer = yield from decide(search, board, attacking, plies)
    if answer.move != NO_MOVE:
        return answer
    cells, score = search.ranked(board), max(1, score_of(board, board.mover, plies))
    if answer.wins != attacking:
        return answer._replace(move=cells[0])
    return answer._replace(move=(yield from first_reaching(search, board, score if attacking else 1 - score, cells)))


def first_reaching(search: Search, board: Board, target: int, cells: Iterable[int], known: int = NO_MOVE) -> Work[int]:
    """The first of `cells` that scores at least `target`, as one of them must. `known` is a move that does."""
    attacking = target > 0  # Otherwise it is enough that the other side has no win that scores more than -target.
    plies = plies_of(board, target if attacking else 1 - target)
    for cell in cells:
        if known in (cell, ANY_MOVE):
            return cell
        if (yield from decide(search, board.play(cell), not attacking, plies - 1)).wins == attacking:
            return cell
    raise AssertionError("No move achieves the proved score.")


def winning_line(search: Search, board: Board, score: int, is_exact: bool) -> Work[list[int]]:
    """Play to the end of a game that is won or lost no later than `score` says.

    If the score is exact, the loser holds out as long as can be. Otherwise it plays the longest defence found.
    """
    cells = []
    while not board.is_over:
        plies = plies_of(board, score)
        holds_out = is_exact and score < 0 and plies > 2
        answer = yield from decide_with_move(search, board, score > 0, plies - 2 if holds_out else plies)
        if answer.wins:
            score = score_of(board, board.mover, answer.plies) * (1 if score > 0 else -1)
        move = search.ranked(board)[0] if answer.move == ANY_MOVE else answer.move
        cells.append(move)
        board, score = board.play(move), -score
    return cells
