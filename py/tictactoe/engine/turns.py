"""Ways to share time between pieces of work. They count steps, never seconds, so the outcome is reproducible."""

from collections.abc import Callable, Iterator
from itertools import repeat
from typing import TypeVar

from tictactoe.work import Work

T = TypeVar("T")


def pauses_for(items: int) -> Iterator[None]:
    """A *step* is the work between two yields. Going through many cells or lines takes as long as several steps, and
    owning up to that keeps turns fair and slices even.
    """
    return repeat(None, items // 8)


def race(*works: Work[T | None]) -> Work[T | None]:
    """A step of each in turn, until one returns something other than None or all have returned."""
    running = works
    while len(running) > 1:
        for work in running:
            try:
                next(work)
            except StopIteration as stop:
                result: T | None = stop.value
                if result is not None:
                    return result
                running = tuple(other for other in running if other is not work)
            yield
    return (yield from running[0]) if running else None


def until(is_done: Callable[[], bool], work: Work[T]) -> Work[T | None]:
    """`work`, dropped as soon as `is_done`."""
    try:
        while not is_done():
            yield next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result
    return None
