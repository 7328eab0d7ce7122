"""Fit the weights of one rule set, and write them to player/gomoku/fitted.py.

The first games are played with the present weights. Renju has a set for each side.
"""

import argparse
import gc
import time
from dataclasses import replace
from pathlib import Path

from tictactoe.player.gomoku import fitted
from tictactoe.player.gomoku.evaluation import Weights
from tictactoe.player.gomoku.policy import CONTEXTS
from training.fit import fit, fit_confidence
from training.games import Sample, self_play

GENERATIONS = {
    "freestyle": ((1800, 150), (1800, 150), (3000, 200), (5000, 250)),
    "renju": ((1500, 120), (1500, 120), (2500, 150), (4000, 200)),
}
"""The games of each generation, and their nodes for a move. Each is played with weights fitted to the two before."""
SLIPS = 0.06
"""The share of random moves."""

LIKINGS = ((1, 1, 2, 1.5), (0.1, 0.3, 0, 0), (0.7, 0.7, 1.5, 1), (0.1, 0.2, 3, 0))
GUESS = Weights([[0] * 35], [[weight for row in LIKINGS for weight in (0, *row, *[0] * 10)] + [0] * 34] * CONTEXTS, 1)
"""No opinion of any position, and a policy that likes to make and to block twos, threes and fours."""

HEADER = '''"""Written by `python -m training`. Do not edit."""

from tictactoe.player.gomoku.evaluation import Weights

# ruff: noqa: E501
# fmt: off
'''


def train(weights: list[Weights], rules: str, seed: int) -> list[Weights]:
    sides, latest = ["X", "O"] if rules == "renju" else ["XO"], list[Sample]()
    for generation, (games, nodes) in enumerate(GENERATIONS[rules]):
        samples = latest + (latest := self_play(weights, rules, f"{seed}/{generation}", games, nodes, SLIPS))
        weights = [fit([each for each in samples if each.position.mover in side]) for side in sides]
        print(f"generation {generation}: {len(samples)} positions; {time.process_time():.0f} s of CPU", flush=True)
    confidence = fit_confidence(self_play(weights, rules, f"{seed}/confidence", 200, 1000, 0))
    return [replace(each, confidence=confidence) for each in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", choices=GENERATIONS, default="freestyle")
    parser.add_argument("--afresh", action="store_true", help="start from a rough guess; it takes a few runs")
    options = parser.parse_args()
    gc.disable()  # The games make no cycles, and each collection would go through all the samples.
    start = [GUESS] if options.afresh else fitted.FITTED.get(options.rules, fitted.FITTED["freestyle"])
    by_rules = fitted.FITTED | {options.rules: train(start, options.rules, options.seed)}
    source = f"FITTED = {by_rules}\n".replace("Weights(", "\n    Weights(").replace(" \n", "\n")
    Path(fitted.__file__).write_text(HEADER + source, encoding="utf-8")


if __name__ == "__main__":
    main()
