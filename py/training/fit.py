"""From samples to weights: the network by gradient descent, and the rest by Newton's method."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tictactoe.player.gomoku.evaluation import INPUTS, Rows, Weights
from tictactoe.player.gomoku.policy import CONTEXTS, FEATURES, Policy, context_of
from tictactoe.player.gomoku.threats import is_threatened, plausible_cells
from tictactoe.player.search import DECIDED, SCORE_UNIT
from training.games import START, Sample

Array = NDArray[np.float64]

UNITS, EPOCHS, BATCH, RATE, DECAY = 16, 40, 256, 0.01, 0.01
RIDGE, POLICY_SAMPLES = 3.0, 20_000


def fit(samples: Sequence[Sample]) -> Weights:
    """The policy of each context starts from that of them all, and leaves it only as far as its own samples show."""
    open_ended = [sample for sample in samples if not sample.is_forced]
    inputs = np.array([_rows(_INPUTS, sample.planes, slice(None)).sum(0) for sample in open_ended])
    units = _network(inputs, np.array([sample.target for sample in open_ended]))
    contexts: list[list[Sample]] = [[] for _ in range(CONTEXTS)]
    for sample in open_ended:
        if sample.best.score > -DECIDED:
            contexts[context_of(sample.planes, is_threatened(sample.planes))].append(sample)
    start = np.zeros(sum(table.shape[1] for table in _FEATURES))
    pooled = _softmax([sample for some in contexts[1:] for sample in some[-POLICY_SAMPLES // CONTEXTS :]], start)
    policy = [_softmax(some, pooled if context else start) for context, some in enumerate(contexts)]
    return Weights(_rounded(units, 3), _rounded(np.array(policy), 2), 1)


def fit_confidence(samples: Sequence[Sample]) -> float:
    """The factor that makes the scores of searches best predict the outcomes of their games."""
    undecided = [(each.best.score / SCORE_UNIT, each.outcome) for each in samples if abs(each.best.score) < DECIDED]
    scores, outcomes = np.array(undecided).T
    factors = np.arange(1, 200) / 100
    return float(min(factors, key=lambda factor: np.mean((_chances(factor * scores) - outcomes) ** 2)))


def _network(inputs: Array, targets: Array) -> Array:
    """Adam with weight decay, at a rate that falls to 0. It works on inputs that are scaled to a like range."""
    rng, mean, spread = np.random.default_rng(0), inputs.mean(0), inputs.std(0) + 0.5
    rows = np.column_stack([np.ones(len(inputs)), (inputs - mean) / spread])
    weights = rng.normal(0, 0.1, (rows.shape[1], UNITS))
    signs, steps = (-1) ** np.arange(UNITS), EPOCHS * len(rows) // BATCH
    momentum, variance = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        batch = rng.integers(len(rows), size=BATCH)
        hidden = rows[batch] @ weights
        errors = _chances(np.maximum(hidden, 0) @ signs) - targets[batch]
        slope = rows[batch].T @ (np.outer(errors, signs) * (hidden > 0))
        momentum += 0.1 * (slope - momentum)
        variance += 0.01 * (slope**2 - variance)
        change = momentum / np.sqrt(variance / (1 - 0.99**step) + 1e-9) + DECAY * weights
        weights -= RATE * (1 - step / steps) * change
    unscaled = weights[1:].T / spread
    return np.column_stack([weights[0] - unscaled @ mean, unscaled])


def _softmax(samples: Sequence[Sample], prior: Array) -> Array:
    """Weights near `prior`, under which each sample's best move is as likely as can be."""
    blocks, inputs = [], Policy(START.shape, []).inputs
    for sample in samples[-POLICY_SAMPLES:]:
        best, planes = sample.best.line[0], sample.planes
        cells = [best, *(cell for cell in plausible_cells(planes, is_threatened(planes)) if cell != best)]
        blocks.append(_rows(_FEATURES, inputs(planes, sample.recent), cells))
    sizes = [len(block) for block in blocks]
    rows, starts = np.concatenate(blocks), np.cumsum([0, *sizes[:-1]])
    weights, ridge = prior.copy(), RIDGE * np.eye(len(prior))
    for step in (0.5, 1, 1, 1) if prior.any() else (0.25, 0.5, 0.75, 1, 1, 1, 1):  # Full steps from afar overshoot.
        odds = np.exp(rows @ weights.astype(np.float32))
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
        expected = np.add.reduceat(weighted, starts)
        slope = (rows[starts] - expected).sum(axis=0) - ridge @ (weights - prior)
        weights += step * np.linalg.solve(rows.T @ weighted - expected.T @ expected + ridge, slope)
    return weights


def _table(rows: Mapping[int, Sequence[float]]) -> Array:
    return np.array([rows.get(byte, [0] * len(next(iter(rows.values())))) for byte in range(256)], np.float32)


_INPUTS, _FEATURES = list(map(_table, INPUTS)), list(map(_table, FEATURES))


def _rows(tables: list[Array], planes: Sequence[bytes], cells: list[int] | slice) -> Array:
    """A row for each of `cells`, with what each plane's table has for it."""
    return np.hstack(
        [table[np.frombuffer(plane, np.uint8)[cells]] for table, plane in zip(tables, planes, strict=True)]
    )


def _chances(scores: Array) -> Array:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def _rounded(rows: Array, digits: int) -> Rows:
    return [tuple(row) for row in (rows.round(digits) + 0.0).tolist()]
