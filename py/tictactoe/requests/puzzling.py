"""Setting and judging puzzles. A request gives the starting board, the goal, and the moves made so far."""

from tictactoe.coach import explanations, judging, puzzles
from tictactoe.coach.puzzles import Goal, Puzzle
from tictactoe.errors import MalformedBoardError
from tictactoe.requests.bench import Answers, Bench, Request, game_of, position_of
from tictactoe.validator import reachable
from tictactoe.work import Work, limited

POSING_SLICES = 4000
HINT_SLICES = 400


def generate(_: Bench, request: Request) -> Answers:
    puzzle = yield from puzzles.generate(request["level"], request["seed"])
    return {"board": str(puzzle.position), "k": puzzle.position.shape.k, "goal": puzzle.goal}


def pose(bench: Bench, request: Request) -> Answers:
    return {"task": (yield from _posed(bench, request)).task}


def judge(bench: Bench, request: Request) -> Answers:
    game = game_of(request)
    puzzle = judging.remainder((yield from _posed(bench, request)), reachable(game.boards[-2]))
    return (yield from judging.judge(bench.engine, puzzle, game.moves[-1]))


def puzzle_hint(bench: Bench, request: Request) -> Answers:
    engine, position = bench.engine, reachable(game_of(request).board)
    puzzle = judging.remainder((yield from _posed(bench, request)), position)
    [cell] = yield from puzzles.solutions(engine, puzzle, 1)
    outcome = yield from limited(engine.solve(position.play(cell)), HINT_SLICES if puzzle.goal is Goal.WIN else 40)
    explanation = yield from explanations.explain_move(engine, position, cell, outcome)
    idea = explanations.idea(explanation) if puzzle.goal is Goal.WIN else "Ask what your opponent would play next."
    return {"cell": cell, "idea": idea, "explanation": explanation}


def _posed(bench: Bench, request: Request) -> Work[Puzzle]:
    posing = puzzles.pose(bench.engine, position_of(request), Goal(request["goal"]))
    if (puzzle := (yield from limited(posing, POSING_SLICES))) is None:
        raise MalformedBoardError("No short forced win, and no single saving move, was found in this position.")
    return puzzle
