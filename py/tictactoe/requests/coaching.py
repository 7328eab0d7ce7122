"""The computer's move, hints, explanations and reviews."""

from random import Random

from tictactoe.coach import explanations, opponents
from tictactoe.coach import review as reviewing
from tictactoe.coach.opponents import Level
from tictactoe.requests.bench import Answers, Bench, Request, game_of, position_of
from tictactoe.work import latest_within, limited, showing

HINT_SLICES = 200


def move(bench: Bench, request: Request) -> Answers:
    level, rng = Level(request["level"]), Random(request["seed"])
    return opponents.choose(bench.engine, position_of(request), level, rng, request["within"])


def hint(bench: Bench, request: Request) -> Answers:
    engine, position = bench.engine, position_of(request)
    if (solution := (yield from limited(engine.solve(position), HINT_SLICES))) and solution.move:
        cell = position.shape.cell(*solution.move)
    else:
        cell = yield from latest_within(engine.choose(position), HINT_SLICES)
    outcome = yield from limited(engine.solve(position.play(cell)), HINT_SLICES * (10 if solution else 1) // 4)
    explanation = yield from explanations.explain_move(engine, position, cell, outcome)
    return {"cell": cell, "idea": explanations.idea(explanation), "explanation": explanation}


def why(bench: Bench, request: Request) -> Answers:
    """`proved` says that the analysis has settled this position or move, so solving it again is quick."""
    engine, position, cell = bench.engine, position_of(request), request["cell"]
    subject = position if cell is None else position.play(cell)
    solution = (yield from showing(None, engine.solve(subject))) if request["proved"] else None
    if cell is None:
        return (yield from explanations.explain_position(engine, position, solution))
    return (yield from explanations.explain_move(engine, position, cell, solution))


def threats(_: Bench, request: Request) -> object:
    return explanations.explain_threats(position_of(request))


def review(bench: Bench, request: Request) -> Answers:
    return reviewing.review(bench.engine, game_of(request))
