"""The library's functions: plain Python values in, typed results out.

Each takes a Position, or a board with `k`, `rules` and `first`.
"""

import json
from collections.abc import Iterator
from math import inf
from random import Random
from typing import TYPE_CHECKING

from tictactoe import oracle
from tictactoe.coach import review as game_review
from tictactoe.coach.explanations import explain_position
from tictactoe.coach.reasons import Explanation
from tictactoe.coach.review import Judgement, judgements
from tictactoe.engine import Engine
from tictactoe.errors import BrokenGamesError, MalformedBoardError, OutOfTimeError
from tictactoe.formats import reader
from tictactoe.formats.context import Settings
from tictactoe.player import Player, guided_solve
from tictactoe.player.levels import Level
from tictactoe.player.shortsighted import shortsighted_move
from tictactoe.proofs import checker
from tictactoe.proofs.results import Proof, Verification
from tictactoe.proofs.writer import write_proof
from tictactoe.results import Analysis, Move
from tictactoe.rules.game import Game
from tictactoe.rules.marks import OTHER
from tictactoe.rules.position import Position
from tictactoe.rules.rows import BoardLike, as_board
from tictactoe.rules.validation import Validation, validate_board
from tictactoe.rules.validator import is_reachable
from tictactoe.solvers.counter import DEFAULT_MEGABYTES, GameCount, count
from tictactoe.work import check_seconds, finish, run_for

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from os import PathLike

    from tictactoe.proofs.parts import Run


def valid_tic_tac_toe(
    board: BoardLike, k: int | None = None, *, rules: str | None = None, first: str | None = None
) -> bool:
    """Whether some game reaches `board`."""
    return is_reachable(as_board(board, k, rules, first))


def validate(
    board: BoardLike, k: int | None = None, *, rules: str | None = None, first: str | None = None
) -> Validation:
    """How the game stands and moves that reach `board`, or every reason why none do."""
    return validate_board(as_board(board, k, rules, first))


def solve(
    board: BoardLike,
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    seconds: float | None = None,
    executor: "Executor | None" = None,
    work: "str | PathLike[str] | None" = None,
) -> tuple[str, Move | None]:
    """The result of perfect play, "X", "O" or "draw", and a move that achieves it (None if the game is over).

    Up to 16 cells the move is the fastest win, else a draw, else the slowest loss, and the first in reading order among
    equals. It never guesses: if `seconds` pass without a proof it raises OutOfTimeError. The first plies of Connect
    Four are quoted from a book, and not proved here: `analyze` tells the `source`.

    A long search is split into parts if there is an `executor` to run them, or a folder, `work`, to keep them in.
    """
    check_seconds(seconds)
    position = Position(board, k, rules=rules, first=first)
    if position.shape.size <= oracle.TINY:
        result, cells = oracle.best_cells(position)
        return result, position.shape.row_col(cells[0]) if cells else None
    run = _run(executor, work, seconds)
    solving = run.solve(position) if run else guided_solve(oracle.engine_for(position), position)
    analysis, finished = run_for(solving, seconds)
    if not finished or analysis.result is None:
        raise OutOfTimeError(f"The position was not solved in {seconds} seconds.")
    return analysis.result.value, analysis.move


def analyze(
    board: BoardLike,
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    seconds: float | None = None,
) -> Analysis:
    """Every move's result and distance. If `seconds` pass first, what is not yet proved has the result None."""
    position = Position(board, k, rules=rules, first=first)
    analysis, _ = run_for(Player(oracle.engine_for(position)).analyze(position), seconds)
    return analysis


def best_move(
    board: BoardLike,
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    seconds: float | None = 1.0,
    level: int = Level.STRONGEST,
    seed: int | None = None,
) -> Move | None:
    """A move to play: a proved one if `seconds` are enough, and otherwise the best guess. None if the game is over.

    Levels 1 to 3 are the page's weaker opponents, which do not search. A `seed` chooses among equal moves.
    """
    check_seconds(seconds)
    if level not in tuple(Level):
        raise ValueError(f"The level is 1, 2, 3 or 4, not {level!r}.")
    position = Position(board, k, rules=rules, first=first)
    if position.is_over:
        return None
    rng = None if seed is None else Random(f"{seed} {position.cells}")  # Or one seed would favour one part of a board.
    if level != Level.STRONGEST:
        cell = shortsighted_move(position, level, rng.getrandbits(30) if rng else 0)
    elif position.shape.size <= oracle.TINY and (best := oracle.best_cells(position))[0] != OTHER[position.mover]:
        cell = rng.choice(best[1]) if rng else best[1][0]
    else:  # A lost position comes here too, since the player blocks even where that does not help.
        cell, _ = run_for(Player(oracle.engine_for(position)).choose(position, rng), seconds)
    return position.shape.row_col(cell)


def positions(
    board: BoardLike = ".../.../...", k: int | None = None, *, rules: str | None = None, first: str | None = None
) -> Iterator[Position]:
    """`board` and each position that can follow it, once. They come lazily, those with fewer marks first."""
    return Position(board, k, rules=rules, first=first).following()


def explain(
    board: BoardLike,
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    seconds: float | None = 10.0,
) -> Explanation:
    """The reason for the position's value. If `seconds` pass without a proof, it says that nothing is proved."""
    engine, position = Engine(), Position(board, k, rules=rules, first=first)
    solution, _ = run_for(guided_solve(engine, position), seconds)
    return finish(explain_position(engine, position, solution))


def read(
    text: str | bytes,
    k: int | None = None,
    *,
    size: tuple[int, int] | None = None,
    rules: str | None = None,
    first: str | None = None,
    encoding: str | None = None,
) -> Game:
    """The game in any text, or any file's bytes, that the command reads; of several, the first.

    A lone board is a game with no moves. `size` is (rows, columns), for text that shows none, and `encoding` is for
    bytes that declare none. Raises MalformedBoardError if the text cannot be read.
    """
    return reader.read(text, encoding=encoding, size=size, k=k, rules=rules, first=first).game


def read_all(
    text: str | bytes,
    k: int | None = None,
    *,
    size: tuple[int, int] | None = None,
    rules: str | None = None,
    first: str | None = None,
    encoding: str | None = None,
) -> Iterator[Game]:
    """Each game of a file, read only when it is asked for. The arguments are those of `read`.

    Broken games are passed over. After the last good one, BrokenGamesError names them.
    """
    given, faults, count = Settings(size, k, rules, first).checked(), {}, 0
    for count, entry in enumerate(reader.entries(text, encoding), 1):
        try:
            game = reader.read_entry(entry, given).game
        except MalformedBoardError as error:
            faults[count] = str(error)
        else:
            yield game
    if faults:
        named = " ".join(f"Game {number}: {faults[number]}" for number in list(faults)[:3])
        raise BrokenGamesError(f"Could not read {len(faults):,} of the file's {count:,} games. {named}", faults)


def review(game: Game | str) -> tuple[Judgement, ...]:
    """A judgement for each move of the main line of a Game, or of any text that `read` takes."""
    game = game if isinstance(game, Game) else read(game)
    Position(game.start)  # An impossible start, or unknown rules, can get no verdict.
    return tuple(judgements(game, finish(game_review.review(Player(), game))))


def count_games(
    board: BoardLike = ".../.../...",
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    megabytes: int = DEFAULT_MEGABYTES,
) -> GameCount:
    """Count the complete games from `board`. Raises TooLargeError rather than use more than about `megabytes`."""
    return finish(count(Position(board, k, rules=rules, first=first), megabytes))


def prove(
    board: BoardLike,
    k: int | None = None,
    *,
    rules: str | None = None,
    first: str | None = None,
    seconds: float | None = None,
    executor: "Executor | None" = None,
    work: "str | PathLike[str] | None" = None,
) -> Proof:
    """A proof of the result of perfect play. Raises OutOfTimeError if `seconds` pass first.

    `executor` and `work` are as in `solve`. Raises TooLargeError if the proof would be too large to verify.
    """
    position, run = Position(board, k, rules=rules, first=first), _run(executor, work, seconds)
    proof, _ = run_for(run.prove(position) if run else write_proof(Engine(), position), seconds)
    if not isinstance(proof, Proof):
        raise OutOfTimeError(f"The position was not proved in {seconds} seconds.")
    return proof


def verify(proof: Proof | str | bytes | checker.Json, *, seconds: float | None = checker.SECONDS) -> Verification:
    """Check a Proof, a proof file's contents, or its parsed JSON.

    Raises ProofFileError if that is no proof, or if checking it takes over `seconds`.
    """
    check_seconds(seconds)
    text = json.dumps(proof) if isinstance(proof, dict) else proof.text if isinstance(proof, Proof) else proof
    return Verification(*checker.verify(text, inf if seconds is None else seconds))


def _run(executor: "Executor | None", work: "str | PathLike[str] | None", seconds: float | None) -> "Run | None":
    if executor is None and work is None:
        return None
    from tictactoe.proofs.parts import Run  # Late, since it is slow to import, and the page does not have it.

    return Run(Engine(), executor, work, seconds)
