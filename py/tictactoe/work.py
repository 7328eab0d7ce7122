"""Long computations are generators, so that they can be paused, watched and dropped.

A `Work[T]` yields every few milliseconds and returns a T. It never reads the clock, so it does the same on every
machine; whoever drives it decides how long it may run.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


def finish(work: Generator[object, None, T]) -> T:
    """Run `work` to its end."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
