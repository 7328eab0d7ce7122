"""The board: a grid of buttons, its coordinates, and the strokes drawn over it."""

from page.actions.moving import refusal_to_move
from page.state import State
from page.views.drawing import drawing_of
from page.views.elements import tag
from tictactoe import phrases
from tictactoe.board import EMPTY
from tictactoe.shape import FILES, Shape

TYPE_CHECKING = False  # MicroPython has no typing module.
if TYPE_CHECKING:
    from typing import Any

    from page.views.elements import Element

ROOMY = 6  # Up to this many cells a side, a value fits in words.
VERBS = {"win": "wins", "loss": "loses"}

# A click on 20×20 changes one or two of 400 cells, so each is kept with what it was made from.
_made: "dict[int, tuple[Any, Element]]" = {}


def is_roomy(shape: Shape) -> bool:
    return max(shape.rows, shape.cols) <= ROOMY


def board(state: State) -> "Element":
    shape, marks, mover, drawing = state.shape, state.board.cells, state.board.mover, drawing_of(state)
    last = state.game.moves[state.at - 1] if state.at else None
    values, ghosts, rings, best, cursor = drawing.values, drawing.ghosts, drawing.rings, drawing.best, state.cursor
    size, cells = (shape.rows, shape.cols), []
    for cell, mark in enumerate(marks):
        value = values.get(cell)
        judged = value and (mover, value, value[:2] == best)
        key = size, mark, judged, ghosts.get(cell), rings.get(cell), cell == last, cell == cursor
        made = _made.get(cell)
        if made is None or made[0] != key:
            made = _made[cell] = key, _cell(shape, cell, *key[1:])
        cells.append(made[1])
    rows = [("div", {"role": "row"}, cells[start : start + shape.cols]) for start in range(0, shape.size, shape.cols)]
    turn = None if state.setup or refusal_to_move(state) else mover
    return tag(
        "div.board" + ("" if is_roomy(shape) else ".dense"),
        tag("div.ranks", *[tag("span", str(shape.rows - row)) for row in range(shape.rows)], aria_hidden="true"),
        tag("div.grid", *rows, role="grid", aria_label=f"Board, {shape}", data_turn=turn),
        _strokes(shape, drawing.strokes),
        tag("div.files", *[tag("span", letter) for letter in FILES[: shape.cols]], aria_hidden="true"),
        style=f"--rows:{shape.rows};--cols:{shape.cols}",
    )


def _cell(
    shape: Shape,
    cell: int,
    mark: str,
    judged: "Any",
    ghost: tuple[str, str] | None,
    ring: tuple[str, str] | None,
    is_last: bool,
    has_cursor: bool,
) -> "Element":
    spoken, classes, text = [shape.name(cell), "empty" if mark == EMPTY else mark], ["cell"], ""
    if mark != EMPTY:
        classes.append(mark.lower())
    if is_last:
        classes.append("last")
        spoken.append("last move")
    if judged:
        mover, (result, plies, exact), is_best = judged
        outcome = phrases.outcome(mover, result)
        spoken.append(f"{VERBS[outcome]} {phrases.distance(plies, exact)}" if plies else "draws")
        if is_best:
            spoken.append("best")
        if not ghost:
            classes.append(outcome + (" best" if is_best else ""))
            text = (phrases.label if is_roomy(shape) else phrases.short_label)(mover, result, plies, exact)
    if ghost:
        classes.append("ghost " + ghost[0].lower())
        text = ghost[1]
        spoken.append(f"{ghost[0]} would play here" + (f" as move {text}" if text else ""))
    if ring:
        classes.append(ring[0])
        spoken.append(ring[1])
    attributes = {
        "type": "button",
        "class": " ".join(classes),
        "aria-label": ", ".join(spoken),
        "tabindex": 0 if has_cursor else -1,
        "data-cell": cell,
    }
    return "div", {"role": "gridcell"}, (("button", attributes, (text,)),)


def _strokes(shape: Shape, strokes: list[tuple[str, int, int]]) -> "Element":
    paths = []
    for kind, first, last in strokes:
        (y1, x1), (y2, x2) = shape.row_col(first), shape.row_col(last)
        # A pair is bowed, so that it does not seem to include the cells that it passes.
        bend = f"Q{(x1 + x2) / 2 + (y2 - y1) / 5} {(y1 + y2) / 2 + (x1 - x2) / 5}" if kind == "pair" else "L"
        paths.append(tag("path." + kind, d=f"M{x1} {y1}{bend} {x2} {y2}"))
        if kind == "pair":
            paths.append(tag("path.ends", d=f"M{x1} {y1}h0M{x2} {y2}h0"))
    return tag("svg.strokes", *paths, viewBox=f"-0.5 -0.5 {shape.cols} {shape.rows}", aria_hidden="true")
