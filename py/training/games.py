"""Games of the engine against itself, under a budget of nodes, so that a seed always gives the same game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import tanh
from random import Random

from tictactoe.player.estimators import MEMORY
from tictactoe.player.gomoku import PatternEstimator
from tictactoe.player.gomoku.evaluation import Weights
from tictactoe.player.gomoku.layout import Planes
from tictactoe.player.search import DECIDED, FOREVER, SCORE_UNIT, Estimate, Recent, Search
from tictactoe.rules.game import Game
from tictactoe.rules.position import Position
from tictactoe.work import NodeCounter, Task

START = Position.empty(15, 15)
LONGEST_GAME = 90
"""A game that has this many marks and no winner counts as a draw."""
HINDSIGHT = 0.88
"""How much of a position's target comes from the rest of the game, and not from its own search."""


@dataclass(frozen=True)
class Sample:
    """A position and what its search found. `target` and `outcome` are the mover's share of the point."""

    position: Position
    planes: Planes
    recent: Recent
    best: Estimate
    played: int
    is_forced: bool
    """Whether the search settles the position, or its only move, without asking the weights."""
    target: float = 0.5
    outcome: float = 0.5


def opening(rng: Random) -> list[int]:
    """Two to six random moves within a square of five or seven cells a side, anywhere on the board."""
    side = rng.choice((5, 7))
    top, left = (round(rng.triangular(0, 15 - side)) for _ in range(2))
    cells = [START.shape.cell(top + row, left + col) for row in range(side) for col in range(side)]
    return rng.sample(cells, rng.randint(2, 6))


def self_play(weights: Sequence[Weights], rules: str, seed: str, games: int, nodes: int, slips: float) -> list[Sample]:
    """The positions of so many games. The share `slips` of the moves is picked at random from likely ones."""
    counter, start = NodeCounter(), Position(START, rules=rules)
    estimator = PatternEstimator(start, weights, counter, 10 * MEMORY)
    rngs = (Random(f"{seed}/{game}") for game in range(games))
    return [sample for rng in rngs for sample in _play(start, estimator, counter, rng, nodes, slips)]


def _play(
    start: Position, estimator: PatternEstimator, counter: NodeCounter, rng: Random, nodes: int, slips: float
) -> list[Sample]:
    """One game, until a side sees a quick win."""
    moves, samples = opening(rng), []
    search, board = Search(estimator, START.shape, counter, MEMORY), Game(start, moves).position
    while len(moves) < LONGEST_GAME:
        recent, limit = (moves[-1], moves[-2]), counter.nodes + nodes
        thinking = Task(search.estimates(board, board.legal_cells, 1, recent))
        while thinking.advance() and counter.nodes < limit:
            pass
        [best], state = thinking.answer(), estimator.of(board)
        move, planes, is_forced = best.line[0], state[3], abs(estimator.first_look(state).depth) == FOREVER
        if abs(best.score) < DECIDED and not is_forced and rng.random() < slips:
            move = rng.choice(estimator.policies[state[2]].rank(planes, board.legal_cells, False, recent, 8)[0])
        samples.append(Sample(board, planes, recent, best, move, is_forced))
        if best.score > DECIDED and is_forced:
            return _with_hindsight(samples, 1.0)
        moves.append(move)
        board = board.play(move)
    return _with_hindsight(samples, 0.5)


def _with_hindsight(samples: list[Sample], outcome: float) -> list[Sample]:
    """The samples with temporal-difference targets, worked back from the last mover's `outcome`.

    Where a random move was played, the rest of the game says nothing of the position, so only its own score counts.
    """
    labelled, later = [], outcome
    for sample in reversed(samples):
        own = (1 + tanh(sample.best.score / SCORE_UNIT / 2)) / 2
        target = HINDSIGHT * later + (1 - HINDSIGHT) * own if sample.played == sample.best.line[0] else own
        target = own if abs(sample.best.score) > DECIDED else target
        labelled.append(replace(sample, target=target, outcome=outcome))
        later, outcome = 1 - target, 1 - outcome
    return labelled[::-1]
