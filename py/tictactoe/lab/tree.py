"""The search tree as far as a trace has come, kept small enough to draw."""

from dataclasses import dataclass, field
from itertools import count

MOST_DRAWN = 64
DEEPEST_DRAWN = 10


@dataclass
class Branch:
    """`kind` is "open" until the search returns, then "done" or "memo"; a move never tried is "cut"."""

    cells: str
    move: int | None
    kind: str = "open"
    label: str = ""
    size: int = 1
    children: list["Branch"] = field(default_factory=list)

    def close(self, kind: str, label: str) -> None:
        self.kind, self.label = kind, label
        self.size = 1 + sum(child.size for child in self.children)
        if self.size > MOST_DRAWN:
            for child in self.children:
                child.children = []  # They will never be drawn, so memory does not grow with the search.


@dataclass(frozen=True)
class DrawnBranch:
    """A small board at (`x`, `depth`) below number `parent`. `folded` positions under it are not drawn."""

    cells: str
    move: int | None
    kind: str
    label: str
    x: float
    depth: int
    parent: int | None
    folded: int
    is_current: bool


def lay_out(path: list[Branch]) -> tuple[DrawnBranch, ...]:
    """The path from the root to the current branch, its siblings, and the latest finished subtrees that fit."""
    path = path[-DEEPEST_DRAWN:]
    opened = {id(branch) for branch in path}
    room = MOST_DRAWN - sum(len(branch.children) for branch in path)
    for child in (child for branch in reversed(path) for child in reversed(branch.children)):
        if id(child) not in opened and child.size - 1 <= room:
            room -= child.size - 1
            opened |= _below(child)

    drawn: dict[int, DrawnBranch] = {}
    numbers, leaves = count(), count()

    def place(branch: Branch, depth: int, parent: int | None) -> float:
        number = next(numbers)
        xs = [place(child, depth + 1, number) for child in branch.children if id(branch) in opened]
        x = (xs[0] + xs[-1]) / 2 if xs else next(leaves)
        folded = 0 if xs else branch.size - 1
        drawn[number] = DrawnBranch(
            branch.cells, branch.move, branch.kind, branch.label, x, depth, parent, folded, branch is path[-1]
        )
        return x

    place(path[0], 0, None)
    return tuple(drawn[number] for number in sorted(drawn))


def _below(branch: Branch) -> set[int]:
    return {id(branch)}.union(*map(_below, branch.children))
